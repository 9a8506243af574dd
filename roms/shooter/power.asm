; Capsules and the power meter. Each capsule lights the next slot, and B buys the one that is lit.

SHIELD_HITS     equ 3
CAPSULE_POINTS  equ 300
NOVA_SPEED      equ 10      ; pixels a frame

    struct Power            ; one level for each slot, in the meter's order
speed       byte
missile     byte
laser       byte
drones      byte
shield      byte            ; hits left
meter       byte            ; the slot that is lit, from 1; 0 for none
    ends

    section ram
power:      Power

    section home
power_limits:               ; a slot is for sale while its level is below this
    Power 3, 1, 1, 3, 1, 0

capsule:
    actor TURN_ENEMY, DEPTH_CAPSULE
    animate .pulse
    box 28, 28, GROUP_CAPSULE
    vanish_outside
    move ANGLE_LEFT, 0.75
    stop
.pulse:
    cycle img_capsule, img_capsule_count, 5

; The ship has touched the capsule at iy.
; uses: bc, de, hl, iy
capsule_collect:
    push ix
    ld ix, iy
    decorate spark, huge
    call actor_remove
    pop ix
    ld hl, power.meter
    ld a, (hl)
    inc (hl)
    cp POWER_COUNT
    jr c, .lit
    ld (hl), 1
    spawn nova, in_air
.lit:
    sound sfx_capsule
    ld de, CAPSULE_POINTS
    jp award

; The reward for running the meter past its end: a wave that sweeps away all but a boss.
nova:
    actor TURN_SHOT, DEPTH_EFFECT
    picture img_ring
    style SPRITE_BLEND_ADD
    on_touch GROUP_ENEMY, .sear
    sound sfx_boom
    shake 3
    ld a, 110
    ld b, 6
    call fade_flash
    repeat 24
    ld a, (ix + Actor.half_width)
    add a, NOVA_SPEED
    ld e, a
    ld d, a
    xor a
    call actor_set_box
    ld de, NOVA_SPEED * SCALE_ONE / (img_ring_width / 2)
    call actor_grow
    call bullets_clear
    wait 1
    again
    vanish
.sear:
    ld a, (iy + Actor.box.groups)
    and GROUP_BOSS
    ret nz
    inc a
    jp actor_hurt

; Ask whether a power can be bought.
; in:  a = slot, from 0
; out: carry if so, hl = its level
; uses: b
power_for_sale:
    ld b, a
    ld hl, power_limits
    call add_hl_a
    ld a, b
    ld b, (hl)
    ld hl, power
    call add_hl_a
    ld a, (hl)
    cp b
    ret

; Buy the power that is lit, if it is for sale.
; in:  ix = the ship
; uses: bc, de, hl, iy
power_buy:
    ld a, (power.meter)
    sub 1
    ret c
    call power_for_sale
    ret nc
    inc (hl)
    ld a, (power.meter)
    cp Power.shield + 1
    jr nz, .bought
    ld (hl), SHIELD_HITS
.bought:
    set_byte power.meter, 0
    set_byte hud_stale, 1
    sound sfx_power
    call actor_flash
    decorate shock_wave, in_air
    jp drones_launch

; A new ship has nothing but a capsule's worth of speed to buy.
power_lose:
    clear power, Power
    set_byte power.meter, Power.speed + 1
    ret
