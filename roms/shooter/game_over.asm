; How a game ends: the offer to continue, the ending, and signing the table of scores.

CONTINUE_SECONDS    equ 9
GAME_OVER_FRAMES    equ 200
SIGNING_SECONDS     equ 45
LIFE_BONUS          equ 10000

    section banked, bank 1
; Count down over the frozen stage. Start goes back to the checkpoint, select gives up, and B
; hurries the count.
offer_continue:
    call keep_score
    call hud_refresh
    call hud_freeze
    centred SUBTITLE_ROW, INK_GOLD, "START: GO ON   SELECT: QUIT"
    ld c, CONTINUE_SECONDS
.second:
    push bc
    text 14, HEADLINE_ROW, INK_WHITE, "CONTINUE?  "
    ld a, c
    add a, '0'
    call text_char
    sound sfx_select
    pop bc
    ld b, FRAMES_PER_SECOND
.frame:
    push bc
    call frame_hold
    pop bc
    pressed PAD_START
    jr nz, .continue
    pressed PAD_SELECT
    jr nz, .over
    pressed PAD_B
    jr nz, .next
    djnz .frame
.next:
    dec c
    jp p, .second
.over:
    call headline_clear
    headline INK_RED, "GAME  OVER"
    centred SUBTITLE_ROW, INK_GOLD, "START: HIGH SCORES"
    tune music_game_over
    ld b, GAME_OVER_FRAMES
    call hold_until_start
    next_scene sign_table

.continue:
    set_byte lives, STARTING_LIVES
    ld de, 1                ; so a score's last digit counts its continues
    call award
    next_scene play

; Hold the picture for b frames, or until start is pressed.
hold_until_start:
    push bc
    call frame_hold
    pop bc
    pressed PAD_START
    ret nz
    djnz hold_until_start
    ret

ending:
    show_picture palette_ending, bitmap_ending_layer
    show_lines .lines, .end
    set_colour VIDEO_BACKDROP, $081848  ; which darkens the sea, under the words
    tune music_ending
    ld a, (lives)
    ld b, a
.bonus:
    ld hl, score
    ld de, LIFE_BONUS
    call score_add
    djnz .bonus
    call keep_score
    create story, 0, 0
.frame:
    call actors_update
    call ripple_the_sea
    call frame_wait
    pressed PAD_START
    jr z, .frame
    next_scene sign_table
.lines:
    headline_row 2
    rippling_sea
    line_value SEA_TOP, LAYER0_CONTROL, 1, LAYER_KIND_BITMAP | PICTURE_FLAGS | LAYER_BLEND_HALF
.end:

; Type a line, a letter at a time.
    macro narrate row, message
    ld hl, .text
    ld e, row
    call story_line
    perform story.type
    section banked, bank 1
.text:
    db message, 0
    endsection
    endm

    struct Story, Actor.variables
letter      word
    ends

story:
    actor 0, 0
    centred 28, INK_GREY, "START: GO ON"
    wait 60
    narrate 22, "THE REEF FALLS SILENT."
    narrate 24, "THE SEA LIES CALM AGAIN,"
    narrate 26, "AND THE HALCYON FLIES HOME."
    wait 120
    ld e, 22
    ld b, 5
    call text_clear_rows
    centred 2, INK_GOLD, "THE  END"
    text 10, 23, INK_CYAN, "SHIP BONUS"
    text 10, 25, INK_CYAN, "SCORE"
    pen 22, 23, INK_WHITE
    ld hl, (lives)
    ld h, 0
    ld de, LIFE_BONUS
    call multiply
    ld bc, SCORE_DIGITS << 8 | ' '
    call text_long
    pen 22, 25, INK_WHITE
    ld hl, score
    call score_write
    sound sfx_extra
    wait 400
    next_scene sign_table

.type:
    ld hl, (ix + Story.letter)
    ld a, (hl)
    inc hl
    ld (ix + Story.letter), hl
    or a
    jr z, .typed
    call text_char
    wait 4
    jr .type
.typed:
    wait 40
    done

; Put the pen where the string at hl will be in the middle of row e.
story_line:
    ld (ix + Story.letter), hl
    ld a, INK_WHITE
    call text_ink
    call text_centre        ; which finds the column
    push de
    ld b, 1
    call text_clear_rows
    pop de
    jp text_goto

sign_table:
    ld hl, score
    call scores_insert
    jp nc, score_table
    ld e, TABLE_TOP
    call initials_open
    call show_table
    centred 25, INK_WHITE, "UP, DOWN AND A TO SIGN"
    centred 27, INK_CYAN, "B: BACK A LETTER"
.frame:
    call frame_wait
    test_buttons pad_1.repeated, $ff
    ld hl, sfx_select
    call nz, sfx_play
    call initials_update
    jr c, .signed
    ld hl, SIGNING_SECONDS * FRAMES_PER_SECOND
    call scene_older_than
    jr nc, .frame
    call scores_save
.signed:
    ld b, 90
    call frames_hold
    next_scene title
