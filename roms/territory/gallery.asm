; What outlasts a game: the gallery and the high scores. And the ending, which tours the gallery.

SCORES_ROW      equ 12
SCORES_KEYS_ROW equ 25
CAPTION_TOP     equ 216
SLIDE_FRAMES    equ 200
DAWN_FRAMES     equ 8 * FRAMES_PER_SECOND
SCORES_FRAMES   equ 10 * FRAMES_PER_SECOND
CAPTION_FRAMES  equ 2 * FRAMES_PER_SECOND

    section ram
uncovered:      ds STAGE_COUNT              ; 1 for each stage that has been cleared

    section save
saved_gallery:  ds STAGE_COUNT + SAVE_CHECK_SIZE

    section banked, bank 1
first_scores:
    high_score "SUN", 200000
    high_score "ORB", 150000
    high_score "RAY", 100000
    high_score "LUX", 50000
    high_score "DIM", 20000

records_load:
    ld hl, first_scores
    call scores_load
    load_block saved_gallery, uncovered, STAGE_COUNT
    ret

; Put the present stage's picture in the gallery.
gallery_add:
    call gallery_entry
    ld (hl), 1
    save_block saved_gallery, uncovered, STAGE_COUNT
    ret

; hl = the present stage's place in `uncovered`
gallery_entry:
    ld hl, uncovered
    ld a, (stage_number)
    jp add_hl_a

gallery:
    set_byte stage_number, 0
.page:
    call gallery_entry
    ld a, (hl)
    or a
    jr z, .hidden
    call stage_show_picture
    jr .caption
.hidden:
    call stage_show_silhouette
    text 10, 14, INK_GOLD, "CLEAR STAGE "
    ld a, (stage_number)
    add a, '1'
    call text_char
    write " TO SEE"
.caption:
    text 1, 28, INK_CYAN, "<"
    text 38, 28, INK_CYAN, ">"
    prompt "LEFT, RIGHT: TURN   B: BACK"
.frame:
    prompt_strap
    ld de, CAPTION_FRAMES                   ; the caption soon gets out of the way
    call scene_younger
    call c, caption_draw
    call frame_wait
    pressed PAD_DRAW | PAD_START
    ld hl, title.again
    jp nz, scene_change
    pressed PAD_LEFT | PAD_RIGHT
    jr z, .frame
    and PAD_RIGHT
    ld a, 1
    jr nz, .turn
    ld a, STAGE_COUNT - 1
.turn:
    ld hl, stage_number
    add a, (hl)
    cp STAGE_COUNT
    jr c, .turned
    sub STAGE_COUNT
.turned:
    ld (hl), a
    sound sfx_cursor
    set_byte VIDEO_FADE, 255                ; a fade out would not hear the next press
    ld hl, .page
    jp scene_start

caption_draw:
    strap CAPTION_TOP, SCREEN_HEIGHT - CAPTION_TOP
    ld e, CAPTION_TOP + 4
    jp stage_headline

ending:
    tune music_ending
    set_byte stage_number, 0
.slide:
    call stage_show_picture
    create glitter, 0, 0
    prompt "A: GO ON"
    ld b, SLIDE_FRAMES
.frame:
    push bc
    prompt_strap
    call caption_draw
    call meadow_frame
    pop bc
    pressed PAD_DRAW | PAD_START
    jr nz, .next
    djnz .frame
.next:
    ld hl, stage_number
    inc (hl)
    ld a, (hl)
    cp STAGE_COUNT
    ld hl, .slide
    jp c, scene_change
    next_scene .dawn
.dawn:
    call meadow_show
    show_layer LAYER0, bitmap_dawn_layer, LAYER_PALETTE_1, DEPTH_NIGHT
    set_address VIDEO_PALETTE_1, palette_dawn
    centred 25, INK_WHITE, "SIX LAMPS ARE LIT, AND THE"
    centred 27, INK_WHITE, "FIREFLY MAY SLEEP. THANK YOU!"
    prompt "A: GO ON"
.rest:
    prompt_strap
    strap 194, 36
    headline 40, "THE NIGHT IS OVER"
    call meadow_frame
    pressed PAD_DRAW | PAD_START
    jr nz, .over
    ld de, DAWN_FRAMES
    call scene_younger
    jr c, .rest
.over:
    next_scene sign_scores

; Take initials if the score has earned a place, and show the table.
sign_scores:
    tune music_title
    call score_keep_best
    ld hl, best_score
    call scores_insert
    jp nc, show_scores
    ld e, SCORES_ROW
    call initials_open
    call meadow_show
    centred SCORES_KEYS_ROW, INK_WHITE, "UP, DOWN: LETTER   A: ENTER   B: BACK"
.frame:
    call scores_frame
    call initials_update
    jr nc, .frame
    sound sfx_choose
    next_scene show_scores

show_scores:
    call meadow_show
    ld e, SCORES_ROW
    ld a, SCORE_ROWS
    call scores_write
    ld e, SCORES_ROW + 2 * SCORE_ROWS + 1
    call scores_write_best
    centred SCORES_KEYS_ROW, INK_WHITE, "B: BACK"
.frame:
    call scores_frame
    pressed PAD_DRAW | PAD_START
    jr nz, .leave
    ld de, SCORES_FRAMES
    call scene_younger
    jr c, .frame
.leave:
    next_scene title.again

; Return carry if this scene has run for fewer than de frames. Uses hl.
scene_younger:
    ld hl, (frame_count)
    sub hl, de
    ret

scores_frame:
    strap 56, 160
    headline 66, "HIGH SCORES"
    jp meadow_frame
