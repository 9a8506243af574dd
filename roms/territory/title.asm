; The title, and its menu

TITLE_PATIENCE  equ 12 * FRAMES_PER_SECOND  ; before the demonstration
HINT_ROW        equ 26
FAR_FIREFLIES   equ 24

    section ram
title_idle:     ds 2

    section banked, bank 1
title_menu:
    menu 16, 17
    item "INWARD", start_inward
    item "OUTWARD", start_outward
    item "GALLERY", gallery
    item "SCORES", show_scores
    end_menu

hints:
    dw .inward, .outward, .gallery, .scores
.inward:    db "FENCE IN THE NIGHT FROM ITS FRAME", 0
.outward:   db "GROW AN ISLAND OF LIGHT", 0
.gallery:   db "THE PICTURES YOU HAVE UNCOVERED", 0
.scores:    db "THE FIVE BRIGHTEST FIREFLIES", 0

title:
    tune music_title
.again:
    call meadow_show
    ld hl, title_menu
    call menu_open
    centred HINT_ROW + 2, INK_WHITE, "UP, DOWN: MOVE   A: CHOOSE"
.chosen:
    set_word title_idle, TITLE_PATIENCE
    ld e, HINT_ROW
    ld b, 1
    call text_clear_rows
    ld a, INK_CYAN
    call text_ink
    ld hl, hints
    ld a, (menu_choice)
    call table_word
    ld e, HINT_ROW
    call text_centre
.frame:
    ld hl, .logo
    call brush_load
    ld a, (frame_count)
    add a, a
    ld de, 2
    call from_polar
    ld de, (brush.y)
    add hl, de
    ld (brush.y), hl
    call brush_draw
    strap HINT_ROW * GLYPH_SIZE - 6, 38
    call meadow_frame
    call menu_update
    jr c, .go
    jr z, .wait
    sound sfx_cursor
    jr .chosen
.wait:
    ld hl, (title_idle)
    dec hl
    ld (title_idle), hl
    ld a, h
    or l
    jr nz, .frame
    next_scene demo
.go:
    push hl
    sound sfx_choose
    set_word game_seed, (frame_count)
    pop hl
    jp scene_change
.logo:
    upright img_logo, SCREEN_WIDTH / 2, 50, 0, DEPTH_PANEL

start_inward:
    xor a
    jr start_outward.start
start_outward:
    ld a, 1
.start:
    ld hl, (game_seed)
    call game_begin
    jp play

; The night meadow behind the title and the scores.
meadow_show:
    show_layer LAYER0, bitmap_meadow_layer, LAYER_PALETTE_1, DEPTH_NIGHT
    set_address VIDEO_PALETTE_1, palette_meadow
    ld b, FAR_FIREFLIES
.firefly:
    push bc
    create far_firefly, 0, 0
    pop bc
    djnz .firefly
    ret

meadow_frame:
    call actors_update
    jp frame_wait

far_firefly:
    actor TURN_EFFECT, DEPTH_EFFECT
    ld bc, pair(50, 8)
    call place_anywhere
    style SPRITE_BLEND_ADD
    box 2, 2, 0
    each_frame actor_keep_in_view
.drift:
    wait_random 1, 60
    animate anim_twinkle
    ld b, 1
    call fly_anywhere
    speed 0.3
    turn 0.8
    wait anim_twinkle_frames
    jp .drift
