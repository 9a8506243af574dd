; What the shooter's tests share: a stage with nothing in it but the ship.

; Run some frames of play with these buttons held. Keeps ix.
    macro play_for count, buttons
    ld b, count
    ld de, buttons
    call play_frames
    endm

; Make a kind at a point, and leave it in ix.
    macro put kind, x, y
    create kind, x, y
    ld ix, iy
    endm

; Scroll to a stage's column, and bring the ship in, with no grace left.
    macro start_in number, column
    ld a, number
    ld hl, (column) * 16
    call start_empty_stage
    endm

start_empty_stage:
    push hl
    push af
    call reset_game
    pop af
    call choose_stage
    call scenery_start
    pop hl
    ld (terrain.x), hl
    put ship, SHIP_START_X, FIELD_MIDDLE
    play_for 40, 0
    place 60, FIELD_MIDDLE
    ld (ix + Ship.grace), 0
    ret

play_frames:
    push bc
    push de
    push ix
    ld ix, controls
    call pad_feed
    call play_frame
    ld hl, frame_count
    inc (hl)
    ld hl, stage_clock
    inc (hl)
    pop ix
    pop de
    pop bc
    djnz play_frames
    ret
