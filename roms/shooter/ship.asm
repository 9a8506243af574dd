; The player's ship: flying it, losing it, and the trail that its drones follow.

SHIP_START_X    equ -24
SHIP_GRACE      equ 150     ; frames of safety from enemies at the start of a life
SHIELD_GRACE    equ 45      ; and after the shield takes a hit
BANK_STEP       equ 4       ; frames for each picture of a roll
BANK_LEVEL      equ 2 * BANK_STEP + BANK_STEP / 2
SHIP_LEVEL      equ img_ship + BANK_LEVEL / BANK_STEP
TRAIL_LENGTH    equ 64      ; places that the ship remembers; a power of two
DRONE_SPACING   equ 14      ; places between drones

    struct Ship, Actor.variables
bank        byte            ; BANK_STEP for each picture
grace       byte
    ends

    struct Point
x           word
y           word
    ends

    section ram
player:     ds 2            ; the ship's actor
ship_lost:  ds 1
trail:      ds TRAIL_LENGTH * Point
trail_head: ds 1

    section home
ship:
    actor TURN_SHIP, DEPTH_SHIP
    ld (player), ix
    set_byte ship_lost, 0
    clear guns, Guns
    picture SHIP_LEVEL
    box 14, 6, 0
    ld (ix + Ship.bank), BANK_LEVEL
    ld (ix + Ship.grace), SHIP_GRACE
    attach flame, ANGLE_LEFT, 13
    attach shield, 0, 0
    ld b, TRAIL_LENGTH
.fill_trail:
    call trail_extend
    djnz .fill_trail
    call drones_launch

    move ANGLE_RIGHT, 4     ; sweep in from the left
    accelerate 0, 0.1
    each_frame ship_mark
    wait 36
    on_touch GROUP_ENEMY | GROUP_CAPSULE, ship_touch
    each_frame ship_fly
    speed 0
    stop

; A frame under the player's control.
ship_fly:
    call ship_steer
    call ship_bank
    call actor_be_target
    test_buttons controls.pressed, PAD_B | PAD_Y
    call nz, power_buy
    call guns_update

    call actor_in_terrain
    jp nz, ship_wreck
    ld a, (ix + Ship.grace)
    or a
    jr nz, .safe
    call shell_at
    jr nz, ship_hit
    ld a, GROUP_BULLET
    call bullets_hit
    jr nz, ship_hit
    ret
.safe:
    dec a                   ; shimmer, ending solid
    ld (ix + Ship.grace), a
    and %100
    jr z, .show
    ld a, SPRITE_BLEND_HALF
.show:
    ld (ix + Actor.flags), a
    ret

ship_touch:
    ld a, (iy + Actor.box.groups)
    and GROUP_CAPSULE
    jp nz, capsule_collect
    ld a, (iy + Actor.box.groups)
    and GROUP_CRUSHER
    jr nz, ship_wreck
    ld a, (ix + Ship.grace)
    or a
    ret nz
    ld a, RAM_DAMAGE
    call enemy_hurt
    ; falls through

ship_hit:
    ld hl, power.shield
    ld a, (hl)
    or a
    jr z, ship_wreck
    dec (hl)
    ld (ix + Ship.grace), SHIELD_GRACE
    set_byte hud_stale, 1
    shake 2
    sound sfx_shield
    ret

ship_wreck:
    each_frame 0
    ld (ix + Actor.touches), 0
    set_byte ship_lost, 1
    ld de, .burning
    jp actor_become
.burning:
    picture 0
    call music_stop
    sound sfx_die
    shake 5
    ld a, 140
    ld b, 12
    call fade_flash
    spawn shock_wave, in_air
    spawn fireball, huge
    repeat 6
    decorate debris, in_air
    decorate debris, in_air
    decorate fireball, nearby
    wait 4
    again
    wait 70
    jp life_lost

; The ship moves itself, so that its heading stays to the right for the sake of its children.
ship_steer:
    ld a, (power.speed)
    ld hl, .speeds
    call table_word
    ex de, hl
    ld a, (controls.held)
    call pad_angle
    ret nc
    call from_polar
    ld bc, hl
    call actor_advance
    ld hl, (ix + Actor.x)
    ld de, img_ship_width / 2
    ld bc, SCREEN_WIDTH - img_ship_width / 2
    call clamp
    ld (ix + Actor.x), hl
    ld hl, (ix + Actor.y)
    ld de, img_ship_height / 2
    ld bc, FIELD_HEIGHT - img_ship_height / 2
    call clamp
    ld (ix + Actor.y), hl
    jr trail_extend
.speeds:
    dw round(1.75 * 256), round(2.25 * 256), round(2.75 * 256), round(3.25 * 256)

ship_mark:
    call actor_be_target
    ; falls through

; Remember where the ship is. Drones follow where it has been, so they stand still when it does.
; uses: de, hl, iy
trail_extend:
    ld hl, trail_head
    inc (hl)
    xor a
    call trail_point
    ld de, (ix + Actor.x)
    ld (iy + Point.x), de
    ld de, (ix + Actor.y)
    ld (iy + Point.y), de
    ret

; iy = where the ship was a moves ago. Uses hl.
trail_point:
    ld hl, trail_head
    neg
    add a, (hl)
    and TRAIL_LENGTH - 1
    assert Point == 4
    .2 add a, a
    ld hl, trail
    call add_hl_a
    ld iy, hl
    ret

; Roll toward the way that the ship is climbing or diving.
ship_bank:
    ld c, 0
    test_buttons controls.held, PAD_UP
    jr nz, .roll
    ld c, img_ship_count * BANK_STEP - 1
    test_buttons controls.held, PAD_DOWN
    jr nz, .roll
    ld c, BANK_LEVEL
.roll:
    ld a, (ix + Ship.bank)
    ld b, 1
    call approach
    ld (ix + Ship.bank), a
    assert BANK_STEP == 4
    .2 srl a
    ld hl, img_ship
    call add_hl_a
    ld (ix + Actor.image), hl
    ret

; The boss is dead: take the controls away, and go deeper.
ship_leave:
    each_frame ship_mark
    set_word guns.shots, 0  ; or the drones would go on firing
    ld (ix + Actor.touches), 0
    style 0
    picture SHIP_LEVEL
    wait 30
    move ANGLE_RIGHT, 0.5   ; pull up, wing over, and dive
    face_forward
    accelerate 7, 0.06
    turn -1.5
    wait 26
    turn 3.5
    wait 27
    turn 0
    repeat 14
    decorate spark, nearby
    wait 3
    again
    jp stage_cleared
