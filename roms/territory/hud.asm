; The panel at the top: score, lives, the share claimed and its gauge, and the clock

GAUGE_X         equ 154
GAUGE_Y         equ 6
GAUGE_WIDTH     equ 100
GAUGE_HEIGHT    equ 6
SHARE_RIGHT     equ 122     ; where the whole percents end
COUNT_UP        equ 1       ; tenths of a percent a frame, at least
HURRY_SECONDS   equ 15

    section ram
shown_share:    ds 2

    section home
; uses: bc, de, hl
hud_draw:
    ld hl, .panel
    call brush_load
    call brush_draw
    set_word brush.x, img_panel_width
    set_word brush.image, img_panel + 1
    call brush_draw
    pen 0, 0, INK_WHITE
    ld hl, score
    call score_write
    set_word LAYER3_SCROLL_Y, -1
    call hud_lives
    call hud_count_up
    call hud_share
    call hud_gauge
    jp hud_clock
.panel:
    upright img_panel, 0, 0, SPRITE_ON_SCREEN, DEPTH_PANEL

hud_lives:
    ld hl, .icon
    call brush_load
    ld a, (lives)
    or a
    ret z
    ld b, a
.life:
    call brush_draw
    ld a, (brush.x)
    sub img_life_width
    ld (brush.x), a
    djnz .life
    ret
.icon:
    upright img_life, 60, 13, SPRITE_ON_SCREEN, DEPTH_HEADLINE

hud_count_up:
    ld hl, (shown_share)
    ld de, (claimed_share)
    sub hl, de
    ret z
    call negate_hl
    .4 srl hl                               ; faster, the further it has to go
    ld bc, COUNT_UP
    add hl, bc
    ld bc, hl
    ld hl, (shown_share)
    call approach_word
    ld (shown_share), hl
    ld a, (frame_count)
    and 3
    ret nz
    sound sfx_count
    ret

hud_share:
    ld hl, letter_sprite
    call brush_load
    set_byte brush.y, 1
    ld hl, (shown_share)
    call divide_by_ten
    push bc
    call number_text
    push hl
    ld e, b                                 ; how many digits
    ld a, '0'
    call letter_width
    ld hl, SHARE_RIGHT - 2
.back:
    sub hl, bc
    dec e
    jr nz, .back
    ld (brush.x), hl
    pop hl
    call letters_draw
    ld hl, .tenth
    call brush_load
    pop hl
    ld de, img_numeral
    add hl, de
    ld (brush.image), hl
    jp brush_draw
.tenth:
    upright 0, SHARE_RIGHT + 4, 8, SPRITE_ON_SCREEN, DEPTH_HEADLINE

hud_gauge:
    ld hl, .bar
    call brush_load
    ld hl, (shown_share)
    ld de, GOAL
    call compare_signed
    jr c, .measure
    ld de, img_swatch + SWATCH_GOAL
    ld (brush.image), de
.measure:
    ld de, 0
    ld bc, WHOLE / GAUGE_WIDTH
    call divide
    ld de, GAUGE_HEIGHT
    jp brush_fill
.bar:
    upright img_swatch + SWATCH_GAUGE, GAUGE_X, GAUGE_Y, SPRITE_ON_SCREEN, DEPTH_PANEL - 1

hud_clock:
    ld hl, .place
    call brush_load
    ld a, (seconds)
    cp HURRY_SECONDS
    jr nc, .write
    ld a, (clock_frames)
    and 16
    jr z, .write
    set_byte brush.ink, colour_alarm
.write:
    ld hl, (seconds)
    ld h, 0
    call number_text
    jp letters_draw
.place:
    upright 0, 280, 1, SPRITE_ON_SCREEN, DEPTH_HEADLINE
