; Pads
;
; `frame_wait` reads both pads. Each is a `Buttons` record of PAD_ masks: `pad_1` and `pad_2`.

PAD_ANY             equ PAD_SELECT * 2 - 1     ; every button and direction
PAD_REPEAT_DELAY    equ 18  ; frames before a held button starts to repeat
PAD_REPEAT_PERIOD   equ 5

; The fields of `pad_1` and `pad_2`.
    struct Buttons
held        word
pressed     word            ; held now, and not a frame ago
repeated    word            ; pressed, and again and again while held: for menus
timer       byte            ; frames until the next repeat
    ends

; Test buttons in a field, such as `pad_2.held`: nz if any of them is set. Uses a.
    macro test_buttons field, buttons
    _constant buttons
    if (buttons) < $100
        ld a, (field)
        and buttons
    elseif low (buttons) == 0
        ld a, (field + 1)
        and high (buttons)
    else
        ld a, (field)
        and low (buttons)
        jr nz, .found
        ld a, (field + 1)
        and high (buttons)
.found:
    endif
    endm

; Set nz if any of these buttons is down on pad 1. Uses a.
    macro held buttons
    test_buttons pad_1.held, buttons
    endm

; Set nz if any of these buttons went down on pad 1 this frame. Uses a.
    macro pressed buttons
    test_buttons pad_1.pressed, buttons
    endm

; Set nz if any of these buttons went down on pad 1, or has been held long enough to repeat: for
; menus, and for moving a step at a time. Uses a.
    macro repeated buttons
    test_buttons pad_1.repeated, buttons
    endm

    section ram, optional
pad_1:  Buttons
pad_2:  Buttons

    section home, optional
; Read both pads, and the pointer if it has been started.
; uses: de, hl
pads_read:
    ld hl, (pointer_driver)
    ld a, h
    or l
    call nz, call_hl
    push ix
    ld ix, pad_1
    ld de, (PAD1_BUTTONS)
    call pad_feed
    ld ix, pad_2
    ld de, (PAD2_BUTTONS)
    call pad_feed
    pop ix
    ret

; Give a `Buttons` record this frame's buttons. A demonstration can feed one of its own.
; in:  ix = record, de = buttons held
; uses: hl
pad_feed:
    ld a, (ix + Buttons.held)
    cpl
    and e
    ld l, a
    ld a, (ix + Buttons.held + 1)
    cpl
    and d
    ld h, a                 ; hl = newly pressed
    ld (ix + Buttons.held), de
    ld (ix + Buttons.pressed), hl
    ld (ix + Buttons.repeated), hl
    or l
    jr z, .unchanged
    ld (ix + Buttons.timer), PAD_REPEAT_DELAY
    ret
.unchanged:
    dec (ix + Buttons.timer)
    ret nz
    ld (ix + Buttons.timer), PAD_REPEAT_PERIOD
    ld (ix + Buttons.repeated), de
    ret

    section home, optional
; Find which way the direction buttons point. Opposite buttons cancel out.
; in:  a = buttons
; out: carry if they point anywhere, and then a = angle
pad_angle:
    push hl
    and PAD_UP | PAD_DOWN | PAD_LEFT | PAD_RIGHT
    ld hl, .angles
    call add_hl_a
    ld a, (hl)
    pop hl
    cp .NONE
    ret
.NONE equ 255
.angles:
    ;  neither      up              down              both
    db .NONE,       ANGLE_UP,       ANGLE_DOWN,       .NONE         ; neither
    db ANGLE_LEFT,  ANGLE_UP - 32,  ANGLE_DOWN + 32,  ANGLE_LEFT    ; left
    db ANGLE_RIGHT, ANGLE_UP + 32,  ANGLE_DOWN - 32,  ANGLE_RIGHT   ; right
    db .NONE,       ANGLE_UP,       ANGLE_DOWN,       .NONE         ; both
