; Clicking and dragging actors
;
; The pointer finds an actor by its `box`, wherever the camera is. This piece can be dragged about,
; and slides home when it is let go:
;
;     piece:
;         actor 0, 50
;         picture img_gem
;         box 16, 16, 0
;     .idle:
;         wait_for_click
;         drag
;         glide 160, 120, 8
;         jp .idle

    struct Grip             ; from the pointer to the middle of what it holds
x           word
y           word
    ends

    section ram, optional
pointer_grip:   Grip

; Pause until this actor is clicked or tapped where no other's box is in front of it. The click is
; then used up. Uses a, bc, de, hl and iy.
    macro wait_for_click
.waiting:
    wait 1
    call actor_clicked
    jr z, .waiting
    endm

; Follow the pointer until its left button is let go. Uses a, bc, de, hl and iy.
    macro drag
    call actor_grip
.held:
    call actor_hover
    wait 1
    call pointer_drag
    ld (ix + Actor.x), de
    ld (ix + Actor.y), hl
    jr nz, .held
    endm

    section home, optional
; Ask whether the pointer is in an actor's box.
; in:  ix = actor
; out: carry if so
; uses: de, hl
actor_pointed_at:
    _go_far actor_pointed_at_far
    call pointer_start
    ld a, (pointer.held)
    and POINTER_PRESENT
    ret z
    call pointer_for_actor
    push hl
    ld hl, (ix + Actor.x)
    ex de, hl
    ld a, (ix + Actor.half_width)
    call .within
    pop hl
    ret nc
    ld de, (ix + Actor.y)
    ld a, (ix + Actor.half_height)
.within:                    ; carry if hl is from de - a up to, but not at, de + a
    sub hl, de
    ld e, a
    ld d, 0
    add hl, de
    sla de
    sub hl, de
    ret

    section home, optional
; Find the frontmost actor of some groups that has the pointer in its box.
; in:  a = groups, or 0 for every actor with a box
; out: nz if there is one, and then iy = it
; uses: bc, de, hl
actors_pointed_at:
    _go_far actors_pointed_at_far
    push ix
    ld c, a
    ld iy, 0
    ld ix, actors
    ld hl, (pool.boxes.count)
    jr .count
.actor:
    push hl
    call .is_nearer
    call c, actor_pointed_at_far
    jr nc, .next
    ld iy, ix
.next:
    ld de, Actor
    add ix, de
    pop hl
    dec hl
.count:
    ld a, h
    or l
    jr nz, .actor
    pop ix
    ld a, iyh
    or a
    ret
.is_nearer:                 ; carry if ix is wanted, and drawn in front of iy
    ld a, (ix + Actor.state)
    and 1 << ACTOR_ALIVE
    ret z
    ld a, c
    or a
    jr z, .wanted
    and (ix + Actor.box.groups)
    ret z
.wanted:
    ld a, iyh
    cp 1
    ret c
    ld a, (ix + Actor.depth)
    cp (iy + Actor.depth)
    ret

    section home, optional
; Ask whether the left button has just gone down on an actor, with no other's box in front of it.
; If so, the click is used up, and nothing else sees it.
; in:  ix = actor
; out: nz if so
; uses: bc, de, hl, iy
actor_clicked:
    clicked POINTER_LEFT
    ret z
    call actor_pointed_at
    sbc a, a
    ret z
    xor a
    call actors_pointed_at
    ld hl, iy
    ld de, ix
    sub hl, de
    ld a, 0
    jr nz, .answer
    ld hl, pointer.pressed
    ld a, (hl)
    and ~POINTER_LEFT
    ld (hl), a
    ld a, POINTER_LEFT
.answer:
    or a
    ret

    section home, optional
; Find the point of the world that the pointer is on.
; out: de = x, hl = y
pointer_world:
    call pointer_start
    ld hl, (pointer.x)
    ld de, (camera.x)
    add hl, de
    push hl
    ld hl, (pointer.y)
    ld de, (camera.y)
    add hl, de
    pop de
    ret

    section home, optional
; As `pointer_world`, but on the screen if the actor at ix ignores the camera.
pointer_for_actor:
    call pointer_world
    ld a, (ix + Actor.flags)
    and SPRITE_ON_SCREEN
    ret z
    ld de, (pointer.x)
    ld hl, (pointer.y)
    ret

    section home, optional
; Take hold of an actor at the place where the pointer is, for `pointer_drag`.
; in:  ix = actor
; uses: de, hl
actor_grip:
    call pointer_for_actor
    push hl
    ld hl, (ix + Actor.x)
    sub hl, de
    ld (pointer_grip.x), hl
    pop de
    ld hl, (ix + Actor.y)
    sub hl, de
    ld (pointer_grip.y), hl
    ret

    section home, optional
; Find where the pointer would carry the actor that it has gripped: for a drag with rules of its own.
; in:  ix = actor
; out: de = x, hl = y, nz while the left button is held
pointer_drag:
    call pointer_for_actor
    push hl
    ld hl, (pointer_grip.x)
    add hl, de
    ex (sp), hl
    ld de, (pointer_grip.y)
    add hl, de
    pop de
    holding POINTER_LEFT
    ret
