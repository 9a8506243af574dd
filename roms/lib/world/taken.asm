; What has been taken
;
; A room's object that is taken never comes back: a key, a door that was unlocked, a boss. It is known
; by its map's name and its id in Tiled, so a saved game still fits a map that has been edited. In a map
; that is typed as text, it is known by its column and row.
;
;         section save
;     saved_taken:    ds TAKEN_SIZE + SAVE_CHECK_SIZE

    ifndef TAKEN_LIMIT
    define TAKEN_LIMIT 128
    endif
    assert 0 < (TAKEN_LIMIT) && (TAKEN_LIMIT) < 256, "TAKEN_LIMIT is 1 to 255"

    struct TakenRun         ; eight objects whose names are neighbours
name        dword           ; the first one's
bits        byte            ; 0 in a record that is free, and in all after it
    ends

TAKEN_SIZE  equ (TAKEN_LIMIT) * TakenRun

    section ram, optional
; Every object that has been taken. Keep it in a saved game with `save_write` and `save_read`.
taken:          ds TAKEN_SIZE

taken_spare:    TakenRun    ; the name that is looked for; always free, so every search ends here

    section home, optional
; Remember that a room's object is taken. Its actor lives on until it vanishes. Any other actor is
; left alone, so one kind serves for a heart in the map and for one that an enemy drops.
; in:  ix = actor
; uses: bc, de, hl
actor_take:
    _go_far actor_take_far
    ld hl, (ix + Actor.placed)
    inc h
    dec h
    ret z
    ld (hl), PLACED_TAKEN
    ld de, -room_objects
    add hl, de
    ld de, 0
    ld bc, Placed
    call divide
    call taken_find
    ld bc, taken_spare.bits
    push hl
    sub hl, bc
    pop hl
    ensure nz, "too many objects have been taken: raise TAKEN_LIMIT"
    or (hl)
    ld (hl), a
    dec hl
    ex de, hl
    ld hl, taken_spare.bits - 1
    ld bc, TakenRun.bits
    lddr
    ret

    section home, optional
; Forget what has been taken, for a new game. A room that is in use shows it on the next visit.
; uses: bc, hl
taken_clear:
    clear taken, TAKEN_SIZE
    ret

    section banked, optional, together
; For the room's object number hl: a = its bit, and hl = the `bits` of its record or else of the first
; free one. Uses bc and de.
taken_find:
    .2 add hl, hl
    ld de, (room.names)
    add hl, de
    ld a, (room.names + 2)
    adc a, 0
    ld de, taken_spare.name
    ld bc, TakenRun.bits
    call bus_read
    ld a, (de)
    and 7
    ld b, a
    ld a, (de)
    xor b
    ld (de), a
    inc b
    ld c, $80
.bit:
    rlc c
    djnz .bit
    ld hl, taken
.record:
    ld de, taken_spare.name
    ld b, TakenRun.bits
    push bc
    ld c, 0                 ; the bits in which the names differ
.byte:
    ld a, (de)
    xor (hl)
    or c
    ld c, a
    inc de
    inc hl
    djnz .byte
    pop bc
    or a
    jr z, .found
    ld a, (hl)
    or a
    jr z, .found
    inc hl
    jr .record
.found:
    ld a, c
    ret
