; The batter: aiming, swinging, and what the bat does to the ball.
;
; Timing turns the hit: early pulls it to the left. Aim lifts it: under the ball is a fly, and over
; it a grounder. Any error in either takes speed off it. replays/balance.py measures the two swings.

SWING_FRAMES    equ 8       ; from the button to the ball, in motion_swing_low and _high
TIMING_WINDOW   equ 7       ; frames either way
AIM_STEP        equ 2       ; centimetres a frame
AIM_HALF_WIDTH  equ 36
AIM_HALF_TALL   equ 40
SOLID_HIT       equ 24      ; an error below this rings
NEAR_MISS       equ 64      ; the error of a ball at the rim of a swing's reach
SPEED_LOSS      equ 48      ; 8.8 units a frame, for each point of error
YAW_A_FRAME     equ 6       ; early or late
YAW_SPREAD      equ 3
LOWEST_LOFT     equ -9      ; angles of climb
HIGHEST_LOFT    equ 50
REMARK_FRAMES   equ 3       ; the least faults of timing and of aim that are remarked on
REMARK_AIM      equ 6
FACING_PLATE    equ -64

    struct Swing
reach       word            ; centimetres from the aim, sideways; two thirds of that up and down
top_speed   word            ; 8.8 units a frame
loft        byte            ; of a ball that is hit dead centre
strictness  byte            ; what a frame early or late adds to the error
leverage    byte            ; how many times the batter's power is added to the speed
    ends

    section ram
batter:         ds 2
sights:         Point
swing:          Swing
swing_frame:    ds 1        ; frames since the button; 0 if he has not swung
swing_early:    ds 1        ; by how many frames; negative if late
hit_yaw:        ds 1
hit_error:      ds 1

    section banked, bank 1
plain_swing:    Swing 28, 58 * 256, 13, 7, 1
full_swing:     Swing 17, 51 * 256, 30, 12, 2      ; an uppercut: it needs a strong batter
zone_middle:    point 0, ZONE_MIDDLE / 100.0, 0

; Stand the batter in his box.
; uses: bc, de, hl, ix, iy
batter_step_in:
    ld ix, (batter)
    ld iy, batters_box
    load_address motion_stance
    call person_place
    ld a, FACING_PLATE
    call person_point
    ld (ix + Person.carries), CARRIES_BAT
    ld (ix + Detail.weight), WEIGHT_HIGH
    copy_point sights, zone_middle
    set_byte swing_frame, 0
    ret

; Move the sights by the pad, and the batter a little with them.
; uses: bc, de, hl, ix
batter_aim:
    ld a, (pad_1.held)
    call pad_angle
    jr nc, .shuffle
    ld de, -AIM_STEP
    call from_polar         ; the world's x and y both run against the screen's
    ld bc, (sights.y)
    add hl, bc
    push de
    ld de, ZONE_MIDDLE - AIM_HALF_TALL
    ld bc, ZONE_MIDDLE + AIM_HALF_TALL
    call clamp
    ld (sights.y), hl
    pop de
    ld hl, (sights.x)
    add hl, de
    ld de, -AIM_HALF_WIDTH
    ld bc, AIM_HALF_WIDTH
    call clamp
    ld (sights.x), hl
.shuffle:
    ld hl, (sights.x)
    times 0.4
    ld de, (batters_box + Point.x)
    add hl, de
    ld ix, (batter)
    ld (ix + Instance.x), hl
    ret

; Run the batter for a frame of a pitch: aim until A or B, and then swing.
; uses: bc, de, hl, ix
batter_update:
    ld hl, swing_frame
    ld a, (hl)
    or a
    jr nz, .swinging
    call batter_aim
    ld a, (ball.state)
    cp BALL_THROWN
    ret nz
    ld hl, plain_swing
    pressed PAD_A
    jr nz, .start
    ld hl, full_swing
    pressed PAD_B
    ret z
.start:
    ld de, swing
    ld bc, Swing
    ldir
    ld a, (pitch_due)
    sub SWING_FRAMES
    ld (swing_early), a
    sound sfx_swing
    ld hl, swing_frame
.swinging:
    inc (hl)
    ; falls through

; Pose the batter at `swing_frame`, between the low swing and the high as the sights are.
; uses: de, hl, ix
batter_pose:
    ld ix, (batter)
    ld a, (swing_frame)
    ld l, a
    ld h, 0
    ld (ix + Instance.other_time), hl
    dec hl                  ; `people_update` is about to add one, and to lower the blend
    ld (ix + Instance.time), hl
    load_address motion_swing_low
    ld (ix + Instance.motion), hl
    ld (ix + Instance.motion + 2), a
    load_address motion_swing_high
    ld (ix + Instance.other_motion), hl
    ld (ix + Instance.other_motion + 2), a
    ld hl, (sights.y)
    ld de, AIM_HALF_TALL - ZONE_MIDDLE
    add hl, de
    times (255.0 - BLEND_STEP) / (2 * AIM_HALF_TALL + 1)
    ld a, l
    add a, BLEND_STEP
    ld (ix + Instance.blend), a
    ret

; Draw the strike zone and the sights.
; uses: bc, de, hl
batter_draw_sights:
    copy_point GEOMETRY_X_FRACTION, sights
    ld bc, img_sights
    call mark_point
    call hud_draw_stamp
    copy_point GEOMETRY_X_FRACTION, zone_middle
    ld bc, img_zone
    call mark_point
    set_byte stamp.flags, SPRITE_PALETTE_2 | SPRITE_BLEND_HALF
    jp hud_draw_stamp

; As the pitch reaches the plate, find whether the bat meets it.
; out: carry if so, and then `hit_error` is set
; uses: bc, de, hl
batter_connects:
    ld a, (swing_frame)
    or a
    ret z
    ld a, (swing_early)
    call magnitude
    cp TIMING_WINDOW + 1
    ret nc
    ld b, a
    call batter_under
    times 1.5
    push hl
    ld hl, (pitch_target.x)
    ld de, (sights.x)
    sub hl, de
    pop de
    call to_polar
    ld hl, (swing.reach)
    ex de, hl
    call compare_signed
    ret nc
    call divided            ; 256ths of the reach
    ld a, l
    assert NEAR_MISS == 256 / 4
    .2 srl a
    ld hl, swing.strictness
    inc b
    sub (hl)
.late:
    add a, (hl)
    djnz .late
    ld (hit_error), a
    scf
    ret

; hl = how far below the pitch the sights are. Uses de.
batter_under:
    ld hl, (pitch_target.y)
    ld de, (sights.y)
    sub hl, de
    ret

; Say what the hit was like, so that the next can be better.
; uses: de, hl
batter_remark:
    pen 23, NOTE_ROW + 1, INK_GOLD
    ld a, (hit_error)
    cp SOLID_HIT
    ld hl, .solid
    jr c, .say
    ld a, (swing_early)
    call magnitude
    cp REMARK_FRAMES
    jr c, .aim
    ld a, (swing_early)
    ld hl, .early
    ld de, .late
    jr .by_sign
.aim:
    call batter_under
    ld a, l
    call magnitude
    cp REMARK_AIM
    ret c
    ld a, l
    ld hl, .under
    ld de, .over
.by_sign:
    or a
    jp p, .say
    ex de, hl
.say:
    jp text_write
.solid: dz "SWEET SPOT!"
.early: dz "EARLY"
.late:  dz "LATE"
.under: dz "UNDER IT"
.over:  dz "ON TOP"

; Send the ball off the bat.
; uses: bc, de, hl, ix
batter_hit:
    ld a, YAW_SPREAD
    call random_spread
    ld a, (pitch_target.x)  ; an inside pitch is pulled
    .3 sra a
    add a, l
    ld hl, swing_early
    .(YAW_A_FRAME) add a, (hl)
    ld (hit_yaw), a

    call batter_under
    times 1.4
    ld a, (swing.loft)
    call add_hl_a
    ld de, LOWEST_LOFT
    ld bc, HIGHEST_LOFT
    call clamp
    push hl                 ; l = the angle of its climb

    ld a, (hit_error)
    ld l, a
    ld h, 0
    times -SPEED_LOSS
    ld de, (swing.top_speed)
    add hl, de
    ld ix, (batter)
    ld a, (swing.leverage)
    ld b, a
    ld a, h
.power:
    add a, (ix + Person.power)
    djnz .power
    ld d, a
    ld e, l
    pop hl
    ld a, l
    call from_polar
    ld (ball.velocity.y), hl
    ld a, (hit_yaw)
    call from_polar
    ld (ball.velocity.z), de
    ld (ball.velocity.x), hl
    set_byte ball.past, 0
    set_byte trail_ink, ramp_gold + 5
    ld a, BALL_BATTED
    jp ball_release
