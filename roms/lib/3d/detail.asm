; Level of detail
;
; Figures for the geometry unit share DETAIL_BUDGET vertices. Each has three forms: full, matchbox
; and billboard. Only those in view count, and their priority is their size on screen times a weight.
;
; The classic rule makes matchboxes by priority, leaving the rest billboards; if all are matchboxes,
; what is left over makes them full, by priority. The steady rule, which is the default, first makes
; giants full, largest first. It also favours the form that a figure has, and makes any other figure
; wait for a better form until it has deserved one for DETAIL_PATIENCE frames on end.

    ifndef DETAIL_BUDGET
    define DETAIL_BUDGET 700
    endif

DETAIL_GIANT        equ 22  ; the radius in pixels of a giant's sphere
DETAIL_PATIENCE     equ 20
DETAIL_GIANT_BIT    equ 7   ; in a priority's high byte, so that giants sort first

; The values of Detail.form.
FORM_NONE           equ 0   ; out of view. Set it at a cut, and the next form is taken at once.
FORM_BILLBOARD      equ 1
FORM_MATCHBOX       equ 2
FORM_FULL           equ 3

; The values of Detail.weight.
WEIGHT_ABSENT       equ 0
WEIGHT_LOW          equ 2
WEIGHT_NORMAL       equ 4
WEIGHT_HIGH         equ 8   ; the most

    struct Form
vertices    word
model       d24
    ends

; A figure: an `Instance`, and then these fields. The game sets `forms` and `weight`.
    struct Detail, Instance
forms       word            ; a `detail_forms` line
weight      byte
form        byte
deserved    byte            ; the form that the budget has room for
waited      byte            ; frames for which that has been better than `form`
next        word            ; the figure in view with the next lower priority, or 0
priority    word
    ends

; A figure's three forms, each named as in cart.toml. The billboard is the full figure's.
    macro detail_forms full, matchbox
    Form 1, billboard_ _ full
    Form figure_ _ matchbox _ _vertices, figure_ _ matchbox
    Form figure_ _ full _ _vertices, figure_ _ full
    endm

    section ram, optional
detail_classic:     ds 1    ; not 0 for the classic rule
detail_in_view:     ds 1
detail_vertices:    ds 2    ; what the chosen forms cost
detail_first:       ds 2    ; the figure in view with the highest priority, or 0
detail_left:        ds 2    ; of the budget

    section home, optional
; Choose every figure's form and model, for the camera as it stands. Sets `detail_in_view` and
; `detail_vertices`, and links those in view from `detail_first`.
; in:  ix = the first of some records that begin with a `Detail`, de = bytes to the next, b = count
; uses: bc, de, hl, ix
detail_choose:
    ld hl, 0
    ld (detail_first), hl
    ld (detail_vertices), hl
    set_word detail_left, +(DETAIL_BUDGET)
    set_byte detail_in_view, 0
    or b
    ret z
.measure:
    push bc, de
    call detail_measure
    pop de, bc
    add ix, de
    djnz .measure

    ld hl, .giant
    call detail_each
    ld hl, .matchbox
    call detail_each
    ld hl, .full
    call nc, detail_each
    ld hl, detail_settle
    jr detail_each

.giant:
    bit DETAIL_GIANT_BIT, (ix + Detail.priority + 1)
    scf
    ret z
.full:
    ld c, FORM_FULL
    jr detail_buy
.matchbox:
    ld c, FORM_MATCHBOX
    ; falls through

; Raise the form that ix deserves to c, or return carry if the budget has no room.
detail_buy:
    ld a, (ix + Detail.deserved)
    cp c
    ret nc
    call detail_form
    ld de, (hl)
    ld hl, (detail_left)
    add hl, de
    push hl
    ld a, c
    call detail_form
    ld de, (hl)
    pop hl
    sub hl, de
    ret c
    ld (detail_left), hl
    ld (ix + Detail.deserved), c
    ret

; Call a routine for each figure in view, by priority, until it returns carry.
; in:  hl = routine, which gets the figure in ix and must keep it
; out: carry if it stopped so
; uses: bc, de, ix
detail_each:
    ld de, (detail_first)
.next:
    ld a, d
    or e
    ret z
    ld ix, de
    push hl
    call call_hl
    pop hl
    ret c
    ld de, (ix + Detail.next)
    jr .next

; hl = form a of the figure at ix.
detail_form:
    assert Form == 5
    dec a
    ld l, a
    add a, a
    add a, a
    add a, l
    ld hl, (ix + Detail.forms)
    jp add_hl_a

; Give a figure the model of any of its forms, until the next choice: to cast a shadow, say.
; in:  ix = a `Detail`, a = form
; out: de = its vertices
; uses: hl
detail_wear:
    call detail_form
    ldi de, (hl)
    dup 3, address_byte
    ldi a, (hl)
    ld (ix + Instance.model + address_byte), a
    edup
    ret

; If ix is in view, pay for its billboard and link it in by priority.
detail_measure:
    ld a, (ix + Detail.weight)
    or a
    jr z, .unseen
    ld a, FORM_FULL         ; always the same sphere, or a change of form would change the size
    call detail_wear
    ld (GEOMETRY_INSTANCE), ix
    ld a, GEOMETRY_TEST
    out (PORT_GEOMETRY), a
    ld a, (GEOMETRY_VISIBLE)
    or a
    jr z, .unseen

    ld (ix + Detail.deserved), FORM_BILLBOARD
    ld hl, detail_in_view
    inc (hl)
    ld hl, (detail_left)
    ld a, h
    or l
    jr z, .paid             ; a billboard is the least, even past the budget
    dec hl
    ld (detail_left), hl
.paid:
    call detail_priority
    ld (ix + Detail.priority), hl
    ld bc, hl

    assert Detail.priority == Detail.next + 2
    ld hl, detail_first     ; hl = the link that may come to point at ix
.walk:
    ld de, (hl)
    ld a, d
    or e
    jr z, .link
    push hl
    ld hl, Detail.priority
    add hl, de
    ldi a, (hl)
    sub c
    ld a, (hl)
    sbc a, b
    jr c, .lower
    pop af
    .3 dec hl
    jr .walk
.lower:
    pop hl
.link:
    ld (ix + Detail.next), de
    ld de, ix
    ld (hl), de
    ret
.unseen:
    ld (ix + Detail.form), FORM_NONE
    ret

; hl = the priority of ix, which has just been tested.
detail_priority:
    ld hl, (GEOMETRY_SIZE)
    xor a
    dup 4
    add hl, hl
    rla
    edup
    ld l, h
    ld h, a                 ; hl = its radius, in 16ths of a pixel
    ld a, (detail_classic)
    or a
    jr nz, .weigh

    ld a, (ix + Detail.form)
    cp FORM_MATCHBOX
    jr c, .judge
    ld de, hl
    .3 srl de
    add hl, de              ; a matchbox seems an eighth larger,
    cp FORM_FULL
    jr c, .judge
    add hl, de              ; and a full figure a quarter
.judge:
    ld de, -DETAIL_GIANT * 16
    add de, hl
    jr nc, .weigh
    set DETAIL_GIANT_BIT, h
    ret
.weigh:
    ld e, (ix + Detail.weight)
    ld d, 0
    jp multiply

; Give ix the form that it deserves, unless it must wait for it. Returns no carry.
detail_settle:
    ld a, (detail_classic)
    or a
    jr nz, .take
    bit DETAIL_GIANT_BIT, (ix + Detail.priority + 1)
    jr nz, .take
    ld a, (ix + Detail.form)
    or a
    jr z, .take
    cp (ix + Detail.deserved)
    jr nc, .take
    inc (ix + Detail.waited)
    ld a, (ix + Detail.waited)
    cp DETAIL_PATIENCE
    jr c, .wear
.take:
    ld a, (ix + Detail.deserved)
    ld (ix + Detail.form), a
    ld (ix + Detail.waited), 0
.wear:
    ld a, (ix + Detail.form)
    call detail_wear
    ld hl, (detail_vertices)
    add hl, de
    ld (detail_vertices), hl
    ret

    section home, optional
; Draw a figure in its chosen form, if it is in view. The classic rule's billboards do not move.
; in:  ix = a `Detail`
; uses: c, hl
detail_draw:
    ld a, (ix + Detail.form)
    or a
    ret z
    ld hl, (ix + Instance.motion)
    ld c, (ix + Instance.motion + 2)
    cp FORM_BILLBOARD
    jr nz, .draw
    ld a, (detail_classic)
    or a
    jr z, .draw
    dup 3, address_byte
    ld (ix + Instance.motion + address_byte), 0
    edup
.draw:
    ld (GEOMETRY_INSTANCE), ix
    ld a, GEOMETRY_DRAW
    out (PORT_GEOMETRY), a
    ld (ix + Instance.motion), hl
    ld (ix + Instance.motion + 2), c
    ret
