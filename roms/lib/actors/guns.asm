; Aiming and firing
;
; An actor fires along its `aim`, an angle that is separate from its heading. What it fires is a kind
; of bullet or, for one with a script of its own, a kind of actor.

    struct Volley           ; follows the call in a script
kind        word
speed       word
count       byte
first       word            ; 8.8 angles: the first shot's from the aim, and the step to the next
step        word
    ends

; Aim at the target. Uses a, bc, de and hl.
    macro aim
    call actor_aim
    ld (ix + Actor.aim), a
    endm

; Aim at an angle. Uses a and hl.
    macro aim_at angle
    _load_angle angle
    ld h, a
    ld l, 0
    call actor_mirror
    ld (ix + Actor.aim), h
    endm

; Turn the aim by some steps: in a loop, this makes a spiral. Uses a.
    macro aim_by steps
    _load_angle steps
    add a, (ix + Actor.aim)
    ld (ix + Actor.aim), a
    endm

; Fire one shot along the aim. Uses a, b, de, hl and iy.
    macro fire kind, pixels
    fan kind, 1, 0, pixels
    endm

; Fire some shots, `apart` steps from each other and centred on the aim. Uses a, b, de, hl and iy.
    macro fan kind, count, apart, pixels
    _constant_or apart, "call actor_fire"
    _volley kind, count, -(apart) * ((count) - 1) * 128, (apart) * 256, pixels
    endm

; Fire some shots evenly all the way round, the first along the aim. Uses a, b, de, hl and iy.
    macro ring kind, count, pixels
    _volley kind, count, 0, $10000 / (count), pixels
    endm

    macro _volley kind, count, first, step, pixels
    _constant_or kind, "call actor_fire"
    _constant_or count, "call actor_fire"
    assert (count) > 0, "fire at least one shot"
    _signed_fixed pixels, "call actor_fire, with the speed in 8.8"
    _reach kind
    call script_volley
    Volley kind, round((pixels) * 256), count, round(first) & $ffff, round(step) & $ffff
    endm

    section home, optional
script_volley:
    pop iy
    ld hl, Volley
    ld de, iy
    add hl, de
    push hl                 ; the script goes on after the record
    ld hl, (iy + Volley.first)
    ld d, (ix + Actor.aim)
    ld e, $80               ; so that angles round to the nearest step
    add hl, de
    ld b, (iy + Volley.count)
.shot:
    push bc
    push hl
    push iy
    ld a, h
    ld hl, (iy + Volley.kind)
    ld de, (iy + Volley.speed)
    call actor_fire
    pop iy
    pop hl
    pop bc
    ld de, (iy + Volley.step)
    add hl, de
    djnz .shot
    ret

    section home, optional
; Fire a bullet or an actor from an actor's position.
; in:  ix = actor, hl = kind of either, a = angle, de = speed
; out: carry if there was no room for it
; uses: bc, de, hl, iy
actor_fire:
    assert Kind.launch == 0 && BulletKind.launch == 0
    ld c, (hl)
    inc hl
    ld b, (hl)
    dec hl
    push bc
    ret

    section home, optional
; How an actor is fired: it is already moving when its script starts.
actor_launch:
    ld c, a
    xor a
    call actor_new_here
    ret c
    push ix
    ld ix, iy
    ld a, c
    ld (ix + Actor.aim), a
    call actor_move
    pop ix
    ld de, in_air
    jp actor_start
