; The pointer
;
; The mouse, or a finger on the picture. Once it has been started, `frame_wait` keeps `pointer` up to
; date. Everything here starts it, and so do menus and dialogue. A finger cannot hover, so do not
; make a game depend on that. Actors can also be clicked and dragged: see `wait_for_click`.
;
;     pointing_at 100, 80, 48, 64
;     jr nc, .elsewhere
;     clicked POINTER_LEFT
;     call nz, turn_card

POINTER_ANY equ POINTER_LEFT | POINTER_RIGHT | POINTER_MIDDLE
POINTER_UNREAD equ POINTER_ANY  ; as `pointer_before`, so that a button that is down already is no press

; The fields of `pointer`. Its buttons are POINTER_LEFT, POINTER_RIGHT and POINTER_MIDDLE.
    struct PointerState
x           word
y           word
held        byte            ; with POINTER_PRESENT, unless it is off the picture
pressed     byte            ; held now, and not a frame ago
released    byte            ; let go in this frame
moved       byte            ; not 0 if it has moved over the picture, or arrived at a new place on it
    ends

    section ram, optional
pointer:        PointerState
pointer_before: ds 1        ; the buttons of a frame ago
pointer_seen:   ds 1        ; those whose presses were reported, so that their releases will be

    section ram, optional
pointer_driver: ds 2        ; `pointer_read`, once it has been started

; Set nz if any of these buttons went down this frame. Uses a.
    macro clicked buttons
    _test_pointer pointer.pressed, buttons
    endm

; Set nz if any of these buttons is down. Uses a.
    macro holding buttons
    _test_pointer pointer.held, buttons
    endm

; Set nz if any of these buttons was let go this frame. Uses a.
    macro released buttons
    _test_pointer pointer.released, buttons
    endm

    macro _test_pointer field, buttons
    assert !isregister(buttons, a), "this needs a for the pointer: give the buttons another way"
    call pointer_start
    ld a, (field)
    and buttons
    endm

; Set carry if the pointer is in this box on the screen, and then hl = how far across it, a = how far
; down. Uses bc and de.
    macro pointing_at left, top, width, height
    _load a, height
    _load_three _load_hl, left, top, width
    call pointer_in
    endm

    section home, optional
; Switch the pointer on, unless it is on already. It is read from the next frame.
; uses: af
pointer_start:
    ld a, (pointer_driver + 1)
    push hl
    ld hl, pointer_driver
    or (hl)
    ld hl, pointer_read
    ld (pointer_driver), hl
    pop hl
    ret nz
    ld a, POINTER_UNREAD
    ld (pointer_before), a
    ld a, POINTER_ON
    out (PORT_POINTER), a
    ret

    section home, optional
; Hide the host's cursor over the picture, for a game that draws its own.
; uses: af
pointer_own_cursor:
    call pointer_start
    ld a, POINTER_OWN_CURSOR
    out (PORT_POINTER), a
    ret

    section home, optional
; Drop the click that is under way, so that whatever opens under the pointer does not take it.
; uses: af
pointer_forget:
    xor a
    ld (pointer.pressed), a
    ld (pointer.released), a
    ld (pointer.moved), a
    ld (pointer_seen), a
    jp pointer_start

    section home, optional
; Find whether the pointer is in a box on the screen.
; in:  hl = left, de = top, bc = width, a = height
; out: carry if it is, and then hl = how far across the box, a = how far down
; uses: bc, de, hl
pointer_in:
    _go_far pointer_in_far
    push af
    call pointer_start
    push hl
    ld hl, (pointer.y)
    sub hl, de
    ex (sp), hl
    ex de, hl
    ld hl, (pointer.x)
    sub hl, de
    sub hl, bc              ; unsigned, so a place left of the box is a great way across it
    add hl, bc
    pop de                  ; de = how far down
    pop bc                  ; b = height
    ret nc
    ld a, (pointer.held)
    and POINTER_PRESENT
    ret z
    ld a, d
    or a
    ret nz
    ld a, e
    cp b
    ret

    section banked, optional, together
; As `pointer_in`, but no carry if the pointer is at rest: so a mouse left on a list does not hold
; its cursor against the pad.
pointer_stirs_in:
    call pointer_in_far
    ret nc
    ld b, a
    ld a, (pointer.pressed)
    ld c, a
    ld a, (pointer.released)
    or c
    and POINTER_LEFT
    ld c, a
    ld a, (pointer.moved)
    or c
    ret z
    ld a, b
    scf
    ret

    section home, optional
; Take in this frame's registers. Uses de and hl.
pointer_read:
    _go_far pointer_read_far
    push bc
    ld hl, (pointer.x)
    ld de, (POINTER_X)
    ld (pointer.x), de
    sub hl, de
    ld a, h
    or l
    ld hl, (pointer.y)
    ld de, (POINTER_Y)
    ld (pointer.y), de
    sub hl, de
    or l
    ld e, a                 ; e = not 0 if its place has changed
    ld a, (POINTER_BUTTONS)
    ld b, a                 ; b = held now
    ld (pointer.held), a
    ld hl, pointer_before
    ld c, (hl)              ; c = held a frame ago
    ld (hl), b
    ld a, c
    sub POINTER_UNREAD      ; where it lay before it was switched on is no move
    jr z, .compared
    ld a, b
    assert POINTER_PRESENT == $80
    rla
    sbc a, a
    and e
.compared:
    ld (pointer.moved), a
    ld a, c
    cpl
    and b
    and POINTER_ANY
    ld (pointer.pressed), a
    ld hl, pointer_seen
    or (hl)
    ld e, a
    and b
    ld (hl), a
    xor e
    ld (pointer.released), a
    pop bc
    ret
