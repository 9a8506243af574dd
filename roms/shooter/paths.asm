; Paths for formations. Each is written for a high lane; in a low one it is mirrored.

    section banked, bank 1
path_straight:
    move ANGLE_LEFT, 2.25
    stop

path_sine:
    move ANGLE_LEFT - 32, 1.9
.swing:
    turn 1.6
    wait 40
    turn -1.6
    wait 40
    jr .swing

path_stray:
    ld a, 112
    call random_below
    add a, 48
    ld (ix + Actor.y), a
    move ANGLE_LEFT - 12, 1.5
.swing:
    turn 0.8
    wait 30
    turn -0.8
    wait 30
    jr .swing

; In along the lane, back toward the middle, and out again.
path_hook:
    move ANGLE_LEFT, 2.5
    wait 62
    turn -4
    wait 24
    turn 0
    wait 8
    turn -4
    wait 8
    turn 0
    stop

path_loop:
    move ANGLE_LEFT, 2.25
    wait 65
    turn -2.56
    wait 100
    turn 0
    stop

; Across to the other side of the screen.
path_cross:
    move ANGLE_LEFT, 2.25
    wait 25
    turn -1
    wait 30
    turn 0
    wait 20
    turn 1
    wait 30
    turn 0
    stop

; In from above the screen, and levelling out at the ship.
path_plunge:
    call rest_on_edge
    style TURNED_ROUND
    shift -60, -16
    move ANGLE_DOWN, 2.25
    wait 14
    turn 1
    wait 64
    turn 0
    stop

; From behind, along the lane, and then round to meet the ship.
path_ambush:
    set_field Actor.x, -20
    move ANGLE_RIGHT, 2.5
    wait 112
    turn 4
    wait 32
    turn 0
    stop
