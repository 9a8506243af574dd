; Pick-ups. They appear on open ground, and are gathered by claiming it.

PICKUP_FRAMES   equ 720
PICKUP_MARGIN   equ 12      ; steps
FROST_FRAMES    equ 300
EXTRA_SECONDS   equ 30
GEM_POINTS      equ 5000
MOST_LIVES      equ 6

; Begin a pick-up's script. What follows runs when it is gathered.
    macro pickup number
    actor TURN_PICKUP, DEPTH_PICKUP
    picture img_pickup + (number)
    scale 0                                 ; unseen, until it finds open ground
    health 1, .gathered
    jp lie_in_wait
.gathered:
    sound sfx_pickup
    spawn halo, spreading
    ld b, 6
    call scatter_glints
    endm

    section banked, bank 1
wings:                      ; half as fast again, until a life is lost or the stage ends
    pickup 0
    set_byte player_swift, 1
    vanish

frost:                      ; enemies stand still
    pickup 1
    set_word frozen, FROST_FRAMES
    call bullets_clear
    sound sfx_frost
    vanish

hourglass:
    pickup 2
    ld a, (seconds)
    ld bc, pair(EXTRA_SECONDS, 255)
    call approach
    ld (seconds), a
    vanish

heart:
    pickup 3
    call life_gain
    sound sfx_life
    vanish

gem:
    pickup 4
    ld de, GEM_POINTS
    call award
    vanish

; uses: bc
life_gain:
    ld a, (lives)
    ld bc, pair(1, MOST_LIVES)
    call approach
    ld (lives), a
    ret

lie_in_wait:
    wait 1
    ld bc, pair(FIELD_TOP + PICKUP_MARGIN, PICKUP_MARGIN)
    call place_anywhere
    call field_claimed_at
    jr nz, lie_in_wait
    box 2, 2, GROUP_PREY
    each_frame .shine
    sound sfx_appear
    repeat 8
    ld de, SCALE_ONE / 8
    call actor_grow
    wait 1
    again
    wait PICKUP_FRAMES
    warn 15
    vanish
.shine:
    ld a, (frame_count)
    and 31
    call z, shed_glint
    ld hl, img_glow
    jp actor_glow
