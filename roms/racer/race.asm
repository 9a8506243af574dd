; A race, from the grid to the flag.

COUNT_FRAMES    equ 60      ; for each of 3, 2, 1 and GO
COOLING_FRAMES  equ 200     ; from the end of the race to its results
CLOCK_LIMIT     equ 9 * 60 * 60

    section ram
players:    ds 1
racing:     ds 1            ; 0 holds the karts on the grid
countdown:  ds 1            ; frames until GO has gone
cooling:    ds 1            ; frames until the results

; Set nz if either player has pressed one of these buttons. Uses a.
    macro either_pressed buttons
    pressed buttons
    jr nz, .found
    test_buttons pad_2.pressed, buttons
.found:
    endm

    section home
race:
    call music_stop
    call world_open
    set_byte countdown, 4 * COUNT_FRAMES
    set_byte cooling, COOLING_FRAMES
    ld iy, (karts)
    ld hl, pad_1 : ld (iy + Kart.pad), hl
    call views_whole
    ld a, (players)
    cp 2
    jr c, .ready
    ld iy, (karts + 2)
    ld hl, pad_2 : ld (iy + Kart.pad), hl
    call views_split
.ready:
    call engines_start
    call text_clear
    call frame_wait         ; the end of loading
.frame:
    call world_update
    call countdown_update
    call hud_draw
    call engines_update
    call frame_wait
    either_pressed PAD_START
    call nz, pause
    call race_is_over
    jr nz, .frame
    ld hl, cooling
    dec (hl)
    jr nz, .frame
    jp results

; Show the island, with the karts on the grid.
; uses: all
world_open:
    xor a
    ld (racing), a
    ld (finishers), a
    ld (record_broken), a
    set_word race_clock, 0
    call island_open
    jp karts_create

; Move and draw everything on the island.
; uses: all
world_update:
    ld hl, (race_clock)
    ld de, CLOCK_LIMIT
    ld a, (racing)
    ld c, a
    ld b, 0
    call approach_word
    ld (race_clock), hl
    call actors_update
    ld a, (frame_count)
    and 3
    call z, places_update   ; in the frames that the HUD leaves free
    call island_update
    jp views_draw

; Count 3, 2, 1, GO. Each shrinks into place.
; uses: bc, de, hl
countdown_update:
    ld hl, countdown
    ld a, (hl)
    or a
    ret z
    dec (hl)
    ld a, 4 * COUNT_FRAMES - 1
    sub (hl)
    ld l, a
    ld h, 0
    ld de, 0
    ld bc, COUNT_FRAMES
    call divide             ; l = which, c = its frames so far
    push hl
    ld hl, .digit
    call brush_load
    ld a, (is_split)
    or a
    jr z, .placed
    set_byte brush.y, SCREEN_HEIGHT / 2
.placed:
    ld a, 6
    sub c
    jr c, .settled
    .5 add a, a
    ld (brush.scale_x), a
    ld (brush.scale_y), a
.settled:
    pop hl
    ld a, l
    ld de, img_countdown
    add hl, de
    ld (brush.image), hl
    ld b, a
    call brush_draw
    ld a, c
    or a
    ret nz
    ld hl, sfx_count
    ld a, b
    cp img_countdown_count - 1
    jp c, sfx_play
    set_byte racing, 1
    sound sfx_go
    tune music_race
    ret
.digit:
    upright 0, SCREEN_WIDTH / 2, 30, 0, 0

; out: z if no player is still driving, or only the last kart is
; uses: ix
race_is_over:
    ld a, (finishers)
    cp KART_COUNT - 1
    jr c, .players
    xor a
    ret
.players:
    ld ix, (karts)
    is_played
    ret nz
    ld ix, (karts + 2)
    is_played
    ret
