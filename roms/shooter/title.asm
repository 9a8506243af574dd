; The title, the table of scores and the demonstration, which follow each other until a game starts.

TITLE_FRAMES    equ 7 * FRAMES_PER_SECOND
TABLE_FRAMES    equ 5 * FRAMES_PER_SECOND
DEMO_FRAMES     equ 22 * FRAMES_PER_SECOND
PICTURE_FLAGS   equ LAYER_PALETTE_1 | LAYER_WRAP_X
LOGO_Y          equ 46
TABLE_TOP       equ 13

; Fill the screen with a picture that has a palette of its own.
    macro show_picture palette, picture
    set_address VIDEO_PALETTE_1, palette
    show_layer LAYER0, picture, PICTURE_FLAGS, DEPTH_FAR
    endm

    section ram
demo_number:    ds 1

    section banked, bank 1
first_scores:
    high_score "HAL", 100000
    high_score "CYO", 70000
    high_score "NDI", 40000
    high_score "VE.", 20000
    high_score "K80", 10000

title:
    tune music_title
    show_picture palette_title, bitmap_title_layer
    show_lines .lines, .end
    create logo, SCREEN_WIDTH / 2, LOGO_Y
    centred 26, INK_CYAN, "A: FIRE   B: BUY POWER"
    centred 28, INK_CYAN, "SELECT: HIGH SCORES"
.frame:
    call actors_update
    call camera_update
    call ripple_the_sea
    ld e, 23
    call invite
    call scores_if_asked
    ld hl, TITLE_FRAMES
    call scene_older_than
    jr nc, .frame
    jr start_demonstration
.lines:
    rippling_sea
.end:

; Show the next of the demonstrations, with a ship worth watching.
start_demonstration:
    call reset_game
    ld hl, .power
    ld de, power
    ld bc, Power
    ldir
    set_byte demonstrating, 1
    ld hl, demo_number
    inc (hl)
    ld a, (hl)
    dec a
    and %11                 ; two for each of the first two stages: its opening, then its boss
    srl a
    jp nc, enter_stage
    push af
    call choose_stage
    pop af
    ld hl, .fights
    call table_word
    call stage_choose
    set_word stage_checkpoint.x, SCENERY_PERIOD         ; past the end of the map
    next_scene play
.power:
    Power 1, 1, 0, 2, SHIELD_HITS, 0
.fights:
    dw .star, .nautilus
.star:
    scroll 1 : fight star
.nautilus:
    scroll 1 : fight nautilus

; Carry if this scene has run for more than hl frames. Uses de and hl.
scene_older_than:
    ld de, (frame_count)
    sub hl, de
    ret

; End a frame with PRESS START blinking on row e, and start a game if asked.
invite:
    call blink_start
    call frame_wait
start_if_asked:
    pressed PAD_START | PAD_A
    ret z
    call music_stop
    sound sfx_select
    jp new_game

; Go to the table of scores if asked. It then stays until the player leaves it.
scores_if_asked:
    pressed PAD_SELECT
    ret z
    sound sfx_select
    next_scene .scene
.scene:
    call table_open
.frame:
    call table_frame
    jr .frame

blink_start:
    ld a, INK_GOLD
    call text_ink
    ld hl, .words
    ld a, (frame_count)
    and %110000
    cp %110000
    jp nz, text_centre
    ld b, 1
    jp text_clear_rows
.words:
    db "PRESS  START", 0

; It drops in from large, and lands with a flash.
logo:
    actor 0, DEPTH_HUD
    picture img_logo
    scale 3
    repeat 16
    ld de, -SCALE_ONE / 8
    call actor_grow
    wait 1
    again
    shake 3
    ld a, 160
    ld b, 20
    call fade_flash
.twinkle:
    wait_random 12, 40
    spawn spark, .on_the_logo
    jr .twinkle
.on_the_logo:
    ld (ix + Actor.depth), 0
    ld bc, pair(img_logo_height / 4, img_logo_width * 3 / 8)
    jp actor_scatter

; A frame of the demonstration.
demonstrate:
    call start_if_asked
    call scores_if_asked
    pressed PAD_B
    jp nz, back_to_title
    call headline_show
    ld a, (frame_count)
    and %1111               ; the words change no more often than this
    jr nz, .fly
    ld e, 24
    call blink_start
    centred 26, INK_CYAN, "B: BACK"
.fly:
    ld hl, DEMO_FRAMES
    call scene_older_than
    jp nc, autopilot
    ; falls through

end_demonstration:
    ld a, 8
    call music_fade_out
    next_scene score_table

score_table:
    call table_open
.frame:
    call table_frame
    ld hl, TABLE_FRAMES
    call scene_older_than
    jr nc, .frame
back_to_title:
    next_scene title

table_open:
    call show_table
    ld e, TABLE_TOP
    ld a, SCORE_ROWS
    call scores_write
    ld e, TABLE_TOP + 2 * SCORE_ROWS
    call scores_write_best
    centred 27, INK_CYAN, "B: BACK"
    ret

table_frame:
    ld e, 25
    call invite
    pressed PAD_B | PAD_SELECT
    jr nz, back_to_title
    ret

show_table:
    show_picture palette_scores, bitmap_scores_layer
    show_lines .lines, .end
    centred 7, INK_GOLD, "DEEPEST DIVERS"
    ret
.lines:
    headline_row 7
.end:
