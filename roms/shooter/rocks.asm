; How swimmers keep out of the rock, whatever their paths say. Each has a pair of feelers, above and
; below the place that it will soon reach, and slides away from the one that touches.

SWERVE          equ 1       ; pixels a frame: slow enough to be dodged
FEELER_GAP      equ 10      ; above and below
FEELER_STRETCH  equ 16      ; while both touch, they reach this much further
FEELER_LONGEST  equ 80
FEEL_PERIOD     equ 4       ; frames; a power of two

    struct Swimmer, Enemy
swerve      byte            ; signed pixels a frame, downward
feel_clock  byte
    ends

    section banked, bank 1
; A swimmer's `each_frame`.
avoid_rock:
    inc (ix + Swimmer.feel_clock)
    ld a, (ix + Swimmer.feel_clock)
    and FEEL_PERIOD - 1
    call z, choose_swerve
    ld a, (ix + Swimmer.swerve)
    or a
    ret z
    call sign_extend
    ld de, (ix + Actor.y)
    add hl, de
    ld (ix + Actor.y), hl
    ret

; The `each_frame` of one that is too headstrong for that.
burst_on_rock:
    ld de, (ix + Actor.x)
    xor a
    call rock_at
    ret z
    decorate spark, in_air
    vanish

choose_swerve:
    ld (ix + Swimmer.swerve), 0
    call place_ahead
    ld b, FEELER_GAP
.feel:
    ld a, b
    call rock_at
    jr nz, .rock_below
    call .feel_above
    ret z
    ld (ix + Swimmer.swerve), SWERVE
    ret
.rock_below:
    call .feel_above
    jr nz, .stretch
    ld (ix + Swimmer.swerve), -SWERVE
    ret
.stretch:
    ld (ix + Swimmer.swerve), SWERVE    ; in case both come free at once
    ld a, b
    add a, FEELER_STRETCH
    ld b, a
    cp FEELER_LONGEST
    jr c, .feel
    ret
.feel_above:
    xor a
    sub b
    ; falls through

; Feel above or below a swimmer. Soft cells do not count, for it can slip between those.
; in:  ix = swimmer, de = x, a = signed pixels down
; out: nz if there is rock
; uses: hl
rock_at:
    push bc
    push de
    call sign_extend
    ld de, (ix + Actor.y)
    add hl, de
    ld de, 0
    ld bc, FIELD_HEIGHT - 1
    call clamp
    pop de
    pop bc
    call terrain_at
    ret z
    cpl
    and tile_soft
    ret

; Find what part of the terrain a swimmer will be passing in 32 frames.
; in:  ix = swimmer
; out: de = where that is now, across the screen
; uses: hl
place_ahead:
    ld hl, (ix + Actor.velocity_x)
    ld de, (terrain.speed)
    bit ACTOR_GROUNDED, (ix + Actor.state)
    jr nz, .against_terrain
    add hl, de
.against_terrain:
    .5 add hl, hl
    ld a, h                 ; which holds for speeds under 4
    call sign_extend
    ld de, (ix + Actor.x)
    add hl, de
    ex de, hl
    ret
