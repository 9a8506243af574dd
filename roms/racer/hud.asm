; What lies flat over a race: each player's lap and place, the clock, and a chart of the island.

CHART_SHIFT     equ 5       ; a pixel of the chart is 32 of the map
CHART_X         equ SCREEN_WIDTH - img_chart_width
BANNER_DEPTH    equ 2       ; behind the text

    section home
; uses: all
hud_draw:
    call hud_write
    ld ix, view_1
    call hud_draw_place
    ld ix, view_2
    ld a, (is_split)
    or a
    call nz, hud_draw_place
    ld hl, SCREEN_HEIGHT - img_chart_height
    ld a, (is_split)
    or a
    jr z, hud_draw_chart
    ld hl, (SCREEN_HEIGHT - img_chart_height) / 2
    ; falls through

; in:  hl = its top
; uses: all
hud_draw_chart:
    ld b, KART_COUNT
.dot:
    push bc, hl
    ld a, KART_COUNT
    sub b
    call kart_select
    ld de, (ix + Actor.y)
    .(CHART_SHIFT) sra de
    add hl, de
    push hl
    ld de, (ix + Actor.x)
    .(CHART_SHIFT) sra de
    ld hl, CHART_X
    add hl, de
    ex de, hl
    ld a, KART_COUNT
    sub b
    ld hl, img_dots
    call add_hl_a
    ld bc, hl
    pop hl
    xor a
    call sprite_put
    pop hl, bc
    djnz .dot
    ld bc, img_chart
    ld de, CHART_X
    xor a
    jp sprite_put

; in:  ix = view
; uses: bc, de, hl, iy
hud_draw_place:
    ld hl, (ix + View.kart)
    ld iy, hl
    ld a, (iy + Kart.place)
    ld hl, img_places
    call add_hl_a
    ld bc, hl
    ld a, (ix + FloorView.bottom)
    sub img_places_height / 2 + 2
    ld l, a
    ld h, 0
    ld de, img_places_width / 2 + 4
    xor a
    call sprite_put
    ld a, (iy + Kart.lap)
    cp LAPS + 1
    ret c
    ld bc, img_finish
    ld de, SCREEN_WIDTH / 2
    ld l, (ix + FloorView.horizon)
    ld h, 0
    xor a
    jp sprite_put

; Text is slow to write, so the clock and each view's words take turns, one frame in four.
; uses: bc, de, hl, ix, iy
hud_write:
    ld a, (frame_count)
    and 3
    ret z
    rrca
    jr c, .words
    pen 32, 1, INK_WHITE
    ld hl, (race_clock)
    jp time_write
.words:
    ld hl, is_split
    and (hl)
    ld ix, view_1
    jr z, hud_write_lap
    ld ix, view_2
    ; falls through

; in:  ix = view
; uses: bc, de, hl, iy
hud_write_lap:
    ld hl, (ix + View.kart)
    ld iy, hl
    ld a, (ix + FloorView.top)
    add a, 12
    .3 srl a
    ld e, a
    ld d, 1
    call text_goto
    ld a, INK_GOLD
    call text_ink
    write "LAP "
    ld a, (iy + Kart.lap)
    cp LAPS + 1
    adc a, -1               ; after the finish, it is still the last
    cp 1
    adc a, '0'              ; on the grid, it is already the first
    call text_char
    write "/"
    ld a, '0' + LAPS
    call text_char
    inc e
    ld a, INK_WHITE
    call text_ink
    ld a, (iy + Kart.distance + 1)
    cp high ASTRAY_DISTANCE
    ld hl, .astray
    jr nc, .tell
    ld hl, (race_clock)
    ld bc, (iy + Kart.lap_began)
    sub hl, bc
    ld a, (iy + Kart.lap)
    xor LAPS
    or h                    ; for its first four seconds
    ld hl, .last_lap
    jr z, .tell
    ld hl, .nothing
.tell:
    jp text_centre
.astray:    dz "TURN BACK"
.last_lap:  dz "FINAL LAP"
.nothing:   dz "         "

; Write a time as minutes, seconds and hundredths.
; in:  hl = frames
; uses: bc, de, hl
time_write:
    ld bc, 60 * 60
    call .part
    write "'"
    ld hl, bc
    ld bc, 60
    call .two_digits
    write '"'
    ld hl, bc
    ld de, 100
    call multiply
    ld bc, 60
.two_digits:
    ld de, 0
    call divide
    push bc
    ld bc, 10
    call .part
    ld a, c
    pop bc
    jr .digit
.part:                      ; Write hl / bc, and leave the rest in bc.
    ld de, 0
    call divide
    ld a, l
.digit:
    add a, '0'
    jp text_char
