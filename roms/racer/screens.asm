; The title, the pause and the results. The computer races on behind the first and the last.

PAUSE_ROW       equ 14
RESULTS_TOP     equ 52      ; the middle line of the winner's plate
RESULTS_STEP    equ 40

    section home
title:
    call sfx_stop_all
    tune music_title
    call world_open
    set_byte racing, 1
    ld iy, (karts)
    call views_whole
    ld hl, .choices
    call menu_open
    centred 28, INK_WHITE, "A: ACCELERATE   B: BRAKE"
    ld hl, (lap_record)
    ld a, h
    or l
    jr z, .frame
    text 11, 1, INK_CYAN, "LAP RECORD "
    ld hl, (lap_record)
    call time_write
.frame:
    call world_update
    ld hl, .sprites : ld de, Sprite : ld bc, 2
    call sprites_draw
    call frame_wait
    call menu_update
    jr c, .chosen
    ld hl, sfx_move
    call nz, sfx_play
    jr .frame
.chosen:
    set_byte players, l
    sound sfx_choose
    next_scene race
.choices:
    menu 16, 15
    item "1 PLAYER", 1
    item "2 PLAYERS", 2
    end_menu
.sprites:
    upright img_logo, SCREEN_WIDTH / 2, 62, 0, BANNER_DEPTH
    Sprite 0, SCREEN_WIDTH / 2, 0, 132, img_plate, 0, SCALE_ONE / 2, SCALE_ONE, 0, BANNER_DEPTH

; Hold the race until start is pressed again, or leave it for the title.
; uses: bc, de, hl
pause:
    call music_pause
    call sfx_stop_all
    call sprites_reopen
    ld hl, .plate
    call sprite_draw
    call frame_wait
.paused:
    call .erase
    centred PAUSE_ROW - 1, INK_GOLD, "PAUSED"
    centred PAUSE_ROW + 1, INK_WHITE, "START: GO ON   SELECT: QUIT"
.wait:
    call frame_hold
    either_pressed PAD_START
    jr nz, .go_on
    either_pressed PAD_SELECT
    jr z, .wait
    call .erase
    centred PAUSE_ROW - 1, INK_GOLD, "QUIT THE RACE?"
    centred PAUSE_ROW + 1, INK_WHITE, "A: YES   B: NO"
.ask:
    call frame_hold
    either_pressed PAD_B | PAD_START
    jr nz, .paused
    either_pressed PAD_A
    jr z, .ask
    next_scene title
.go_on:
    call music_resume
    call engines_start
.erase:
    ld e, PAUSE_ROW - 1
    ld b, 3
    jp text_clear_rows
.plate:
    upright img_plate, SCREEN_WIDTH / 2, PAUSE_ROW * 8 + 4, 0, 1

; The camera follows the winner, while any stragglers come in.
results:
    call sfx_stop_all
    tune music_finish
    call text_clear
    ld hl, .take_over
    call karts_each
    centred 27, INK_WHITE, "A: AGAIN   B: TITLE"
    ld a, (record_broken)
    or a
    jr z, .frame
    text 9, 2, INK_GOLD, "NEW LAP RECORD "
    ld hl, (lap_record)
    call time_write
.frame:
    call world_update
    ld hl, result_draw
    call karts_each
    ld a, (frame_count)     ; text is slow, so one line a frame
    and KART_COUNT - 1
    call kart_select
    call result_write
    call frame_wait
    either_pressed PAD_B
    jr nz, .title
    either_pressed PAD_A | PAD_START
    jr z, .frame
    next_scene race
.title:
    next_scene title
.take_over:
    set_field Kart.pad, 0
    ld a, (ix + Kart.place)
    or a
    ret nz
    ld iy, ix
    jp views_whole

; Draw a kart's line of the results: its place and its picture.
; in:  ix = kart
; uses: bc, de, hl, iy
result_draw:
    ld hl, (ix + Kart.driver)
    ld iy, hl
    call result_line
    ld c, a
    ld hl, .plate
    call brush_load
    set_byte brush.y, c
    call brush_draw

    set_byte brush.depth, 1
    ld a, (ix + Kart.place)
    ld hl, img_places
    call add_hl_a
    ld (brush.image), hl
    set_word brush.x, 70
    call brush_draw

    ld a, (frame_count)     ; it turns round
    .2 rrca
    and FLOOR_FACINGS - 1
    ld hl, (iy + Driver.image)
    call add_hl_a
    ld (brush.image), hl
    set_word brush.x, 122
    ld a, c
    add a, 11
    ld (brush.y), a
    ld hl, round(0.625 * SCALE_ONE)
    ld (brush.scale_x), hl
    ld (brush.scale_y), hl
    jp brush_draw
.plate:
    upright img_plate, SCREEN_WIDTH / 2, 0, 0, BANNER_DEPTH

; Write a kart's driver and, once it has finished, its time.
; in:  ix = kart
; uses: bc, de, hl, iy
result_write:
    ld hl, (ix + Kart.driver)
    ld iy, hl
    call result_line
    ld e, a
    .3 srl e
    ld b, 1
    push de
    call text_clear_rows
    pop de
    ld d, 19
    call text_goto
    ld a, INK_GOLD
    call text_ink
    ld hl, (iy + Driver.name)
    call text_write
    ld a, (ix + Kart.lap)
    cp LAPS + 1
    ret c
    ld d, 27
    call text_goto
    ld a, INK_WHITE
    call text_ink
    ld hl, (ix + Kart.time)
    jp time_write

; in:  ix = kart
; out: a = the middle line of its plate
; uses: de, hl
result_line:
    ld l, (ix + Kart.place)
    ld h, 0
    ld de, RESULTS_STEP
    call multiply
    ld a, RESULTS_TOP
    add a, l
    ret
