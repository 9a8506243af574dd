; Pistons and shutters: armour that moves, and crushes.

PISTON_STROKE_START     equ 44      ; pixels of it that show at rest
PISTON_STROKE           equ 112
SHUTTER_STROKE_START    equ 32
SHUTTER_STROKE          equ FIELD_MIDDLE - SHUTTER_STROKE_START

    section banked, bank 1
; It slams out of the ceiling, or out of the floor in a low lane, and winds back.
piston:
    actor TURN_ENEMY, DEPTH_SUNK
    picture img_piston
    box 28, 124, GROUP_ENEMY | GROUP_CRUSHER
    grounded
    call rest_on_edge
    shift 0, PISTON_STROKE_START - img_piston_height / 2
    wait 30
    repeat 3
    repeat 6                ; a shudder, as a warning
    shift 0, 2
    wait 2
    shift 0, -2
    wait 2
    again
    move ANGLE_DOWN, 4
    wait PISTON_STROKE / 4
    speed 0
    call slam
    wait 14
    speed -2
    wait PISTON_STROKE / 2
    speed 0
    wait 10
    again
    vanish

; Go to the top edge of the field; or if mirrored, to the bottom edge, upside down.
rest_on_edge:
    set_field Actor.y, 0
    bit ACTOR_MIRRORED, (ix + Actor.state)
    ret z
    set_field Actor.y, FIELD_HEIGHT
    style SPRITE_FLIP_Y
    ret

slam:
    shake 2
    sound sfx_slam
    ret

; Half of a door. It stands open, and from when it comes into sight it closes at its own speed.
shutter:
    actor TURN_ENEMY, DEPTH_SUNK
    picture img_shutter
    box 28, img_shutter_height, GROUP_ENEMY | GROUP_CRUSHER
    grounded
    vanish_outside
    call rest_on_edge
    shift 0, SHUTTER_STROKE_START - img_shutter_height / 2
    stop

; A path for a shutter, which shuts in this many frames.
    macro shut_in time
    move ANGLE_DOWN, SHUTTER_STROKE * 1.0 / (time)
    wait time
    speed 0
    jp slam
    endm

; Both halves of a door.
    macro door path
    lane 0
    spawn shutter, path
    lane FIELD_HEIGHT
    spawn shutter, path
    endm
