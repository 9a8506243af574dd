; Parents and children
;
; A child is fixed to its parent at a joint: a distance, at an angle from the parent's heading. Its
; own heading is that direction plus its `bend`. It moves after its parent does, and goes when its
; parent goes. A chain of children is a limb.

; Make a child, `reach` pixels (up to 127) from this actor, at an angle from this actor's heading.
; Uses a, bc, de, hl and iy.
    macro attach kind, angle, reach
    _constant_or angle, "call actor_attach"
    assert 0 <= (reach) && (reach) < 128, "a joint is 0 to 127 pixels from its parent"
    ld hl, kind
    ld de, (reach) << 8 | ((angle) & $ff)
    _make actor_attach, kind, 0
    endm

; For some frames, carry this child round its parent by `rate` whole steps a frame, clockwise.
; It nests as a `repeat` does. Uses a, bc, de, hl and iy.
    macro swing frames, rate
    _constant rate
    _lasting rate
    repeat frames
    wait 1
    ld a, (ix + Actor.joint_angle)
    add a, rate
    ld (ix + Actor.joint_angle), a
    again
    endm

; Be drawn just behind the parent. Leaves the parent in iy. Uses a.
    macro behind_parent
    call actor_parent
    ld a, (iy + Actor.depth)
    cp 255
    adc a, 0
    ld (ix + Actor.depth), a
    endm

    section home, optional
; Make a child, and run its script up to the first wait.
; in:  ix = parent, hl = kind, e = the joint's angle, d = its distance
; out: iy = the child, or carry if the pool is full
; uses: bc, de, hl
; flow: starts hl as a script
actor_attach:
    ld a, (ix + Actor.priority)
    call actor_new_here
    ret c
    ld (iy + Actor.joint_angle), de
    ld de, ix
    ld (iy + Actor.parent), de
    push ix
    ld ix, iy
    set_field Actor.mover, actor_follow_joint
    call actor_place_on_joint
    ld iy, ix
    pop ix
    ld de, in_air
    jp actor_start

    section home, optional
; Find an actor's parent.
; in:  ix = actor
; out: iy = parent, or z if it has none
actor_parent:
    ld a, (ix + Actor.parent)
    ld iyl, a
    ld a, (ix + Actor.parent + 1)
    ld iyh, a
    or a
    ret

    section home, optional
; Free a child from its parent. It flies on along its heading, and keeps its own children.
; in:  ix = actor, de = speed
; uses: de, hl
actor_detach:
    set_field Actor.parent, 0
    set_field Actor.mover, actor_fly
    jp actor_set_speed

    section home, optional
; A child's mover. Its `turn` changes its bend.
actor_follow_joint:
    ld a, (ix + Actor.half_width)
    or a
    jr z, actor_place_on_joint          ; it has no box
    ld hl, (ix + Actor.x)
    push hl
    ld hl, (ix + Actor.y)
    push hl
    call actor_place_on_joint
    pop bc
    ld hl, (ix + Actor.y)
    call .step
    ld d, a
    pop bc
    ld hl, (ix + Actor.x)
    call .step
    ld e, a
    jp actor_cover_step
.step:                                  ; a = hl - bc, or 0 if that is too far to be a step
    sub hl, bc
    ld a, l
    add a, a
    sbc a, a
    cp h
    ld a, l
    ret z
    xor a
    ret

actor_place_on_joint:
    call actor_parent
    ld hl, iy
    ld de, ix
    .(Actor.image) ldi      ; start from the parent's position

    ld hl, (ix + Actor.bend)
    ld de, (ix + Actor.turn)
    add hl, de
    ld (ix + Actor.bend), hl
    ld a, (iy + Actor.heading + 1)
    add a, (ix + Actor.joint_angle)
    ld d, a
    ld e, (iy + Actor.heading)
    ld (MATH_ANGLE_FRACTION), de
    add hl, de
    ld (ix + Actor.heading), hl

    ld h, (ix + Actor.joint_reach)
    ld l, 0
    ld (MATH_LENGTH), hl
    math MATH_FROM_POLAR | MATH_FINE
    ld de, (MATH_X)
    ld bc, (MATH_Y)
    jp actor_advance
