; Health, knock-back and invulnerability
;
; A hero that loses a point to an enemy's touch, is thrown back, and is then safe for a second:
;
;         health 6, .fallen
;         on_touch GROUP_ENEMY, .wounded
;         ...
;     .wounded:
;         hurt 1, 3, 60
;         ret z
;         sound sfx_ouch
;         ret
;
; While an actor is knocked back, its script, path and `each_frame` routine wait. Then it moves by its
; heading and speed again. While it is invulnerable, it blinks in `flash_ink`.

KNOCK_FRAMES    equ 10

; Give this actor up to 255 points of health, and the script that it changes to when they are gone.
; Uses a.
    macro health points, last_script
    _load a, points
    ld (ix + Actor.health), a
    _actor_reach last_script
    set_field Actor.on_death, last_script
    endm

; Hurt this actor, knock it away from the one in iy at a speed, and spare it for up to 255 frames.
; Sets z if it was being spared, and carry if this killed it. Uses a, bc, de and hl.
    macro hurt points, pixels, frames
    _constant frames
    _load a, points
    ld b, frames
    _load_speed de, pixels, "call actor_hit, with the speed in 8.8"
    call actor_hit
    endm

    section home, optional
; As `actor_damage`, for the actor in iy: the one that an `on_touch` routine has found.
; in:  iy = the actor, a = points
; out: carry if this killed it
; uses: de
actor_hurt:
    push ix
    ld ix, iy
    call actor_damage
    pop ix
    ret

; Take health from an actor, and flash it. When none is left it stops touching and being touched,
; leaves its path, and starts its last script. An actor that was given no health cannot be hurt.
; in:  ix = actor, a = points
; out: carry if this killed it
; uses: de
actor_damage:
    ld e, a
    ld a, (ix + Actor.health)
    or a
    ret z
    sub e
    jr z, .killed
    jr c, .killed
    ld (ix + Actor.health), a
    jp actor_flash
.killed:
    xor a
    ld (ix + Actor.health), a
    ld (ix + Actor.box.groups), a
    ld (ix + Actor.touches), a
    if linked(actor_extras)
    cp (ix + Actor.extras.reel)
    rla                     ; a knock-back ends in the next turn
    ld (ix + Actor.extras.guard), a
    ld (ix + Actor.extras.reel), a
    endif
    ld de, in_air
    call actor_follow
    ld de, (ix + Actor.on_death)
    call actor_become
    scf
    ret

    section home, optional
; Give an actor health, up to a maximum. One that has none left cannot be healed.
; in:  ix = actor, b = points, c = the maximum
actor_heal:
    ld a, (ix + Actor.health)
    or a
    ret z
    cp c
    call c, approach
    ld (ix + Actor.health), a
    ret

    section home, optional
; Unless an actor is invulnerable or has no health: damage it, knock it away from its attacker, and
; make it invulnerable.
; in:  ix = actor, iy = the attacking actor or bullet, a = points, de = speed or 0, b = frames
; out: z if nothing happened; otherwise carry if this killed it
; uses: bc, de, hl
actor_hit:
    _go_far actor_hit_far
    ld c, a
    ld a, (ix + Actor.guard)
    or a
    jr nz, .spared
    or (ix + Actor.health)
    ret z
    ld (ix + Actor.guard), b
    push de
    ld a, c
    call actor_damage
    pop de
    jr c, .done
    ld a, d
    or e
    jr z, .done
    push de
    ld de, (iy + Actor.x)
    ld hl, (iy + Actor.y)
    call actor_angle_to
    pop de
    add a, ANGLE_LEFT - ANGLE_RIGHT         ; the opposite way
    call actor_knock_back_far
    or a
.done:
    ld a, 0
    inc a                   ; nz, with the carry kept
    ret
.spared:
    xor a
    ret

    section home, optional
; Throw an actor for KNOCK_FRAMES frames, in which it is invulnerable. One with gravity hops to the
; left or right.
; in:  ix = actor, a = angle, de = speed
; uses: de, hl
actor_knock_back:
    _go_far actor_knock_back_far
    ld h, a
    ld a, (ix + Actor.gravity)
    or (ix + Actor.gravity + 1)
    ld a, h
    jr z, .throw
    add a, ANGLE_DOWN                       ; positive if it points to the right
    ld a, ANGLE_UP + 32
    jp p, .throw
    ld a, ANGLE_UP - 32
.throw:
    call from_polar
    ld (ix + Actor.velocity_x), de
    ld (ix + Actor.velocity_y), hl
    ld a, KNOCK_FRAMES + 1
    ld (ix + Actor.reel), a
    cp (ix + Actor.guard)
    ret c
    ld (ix + Actor.guard), a
    ret

    section home, optional
; A frame of being invulnerable; nz if the actor is still knocked back. Uses de and hl.
actor_recover:
    dec (ix + Actor.extras + Extras.guard)
    call actor_flash
    ld a, (ix + Actor.extras + Extras.reel)
    or a
    ret z
    dec (ix + Actor.extras + Extras.reel)
    ret nz
    ld de, (ix + Actor.velocity_y)
    call actor_set_velocity
    ld a, (ix + Actor.gravity)
    or (ix + Actor.gravity + 1)
    ret z
    ld (ix + Actor.velocity_y), de      ; it goes on falling
    xor a
    ret

; Move an actor that is knocked back, without the turning or thrust that would take over.
actor_reel:
    ld hl, (ix + Actor.turn)
    ld de, (ix + Actor.thrust)
    push hl, de
    set_field Actor.turn, 0
    set_field Actor.thrust, 0
    ld hl, (ix + Actor.mover)
    call call_hl
    pop de, hl
    ld (ix + Actor.thrust), de
    ld (ix + Actor.turn), hl
    ret
