; The two parks. Each is a list of props, in the order that they are drawn, given in metres.

    struct Park
name        word
grass       d24
far_ground  d24
sky         word            ; its layer
sky_palette d24
fence       word            ; its height
bank_foot   word            ; the distance at which the ground beyond the fence starts to rise,
bank_slope  word            ; how steeply, as 8.8,
bank_top    word            ; and to what height
props       d24
prop_count  byte
car_count   byte            ; cars are the first props,
fan_count   byte            ; and fans the last
opening     word            ; the `Shot` that an inning starts from
life        word            ; a routine for each frame
    ends

    macro _prop left, up, out, yaw, model, motion, size, image, ramp_1, ramp_2
    point left, up, out
    db 0, (yaw) & 255, 0, 0, 0, 0
    d24 model, motion
    ds Instance.scale - Instance.time_fraction, 0
    dw round((size) * 256), image
    db 0, 0, ramp_1, ramp_2, 0, 0
    endm

    macro plain_mesh mesh
    _prop 0, 0, 0, 0, mesh, 0, 0, 0, 0, 0
    endm

; A picture whose pixels are `size` centimetres.
    macro cutout image, size, left, up, out
    _prop left, up, out, 0, 0, 0, size, image, 0, 0
    endm

; The same, at a yaw and a distance from home plate.
    macro cutout_at image, size, yaw, distance, up
    cutout image, size, sin(yaw) * (distance), up, cos(yaw) * (distance)
    endm

; The same, some way along a foul line and back from it. Side 1 is third base's, and -1 first's.
    macro cutout_beside image, size, side, along, back, up
    cutout image, size, (side) * ((along) + (back)) * 0.707, up, ((along) - (back)) * 0.707
    endm

    macro car yaw, paint
    _prop sin(yaw) * 95.5, 3.5, cos(yaw) * 95.5, yaw, mesh_car, 0, 0, 0, paint, 0
    endm

    macro picnicker yaw, figure, shirt, hat
    _prop sin(yaw) * 89.5, 2.1, cos(yaw) * 89.5, (yaw) + 118, figure, motion_sit, 1.5, 0, shirt, hat
    endm

    section data
stadium_props:
    plain_mesh mesh_stadium_ground
    plain_mesh mesh_stadium_outfield
    plain_mesh mesh_stadium_grandstand
    irp yaw, -27, -13, 13, 27
    cutout_at img_floodlight, 22, yaw, 100, 16
    endm
    dup 6, n
    cutout_at img_signs + n % 4, 21.5, n * 10 - 25, 83.8, 0.35
    edup
    cutout_at img_scoreboard, 25.2, 0, 98, 8
.fans:
    dup 15, n
    cutout_at img_crowd + n % 3 * 2, 10, (n - 7) * 4.4, 87.5, 2.9
    edup
    irp side, 1, -1
    dup 10, n
    cutout_beside img_crowd + n % 3 * 2, 10.4, side, 72 - n * 9.4, 17 - (n == 0 & 3), 2.5
    cutout_beside img_crowd + (n + 1) % 3 * 2, 11, side, 72 - n * 10, 27 - (n == 0 & 3), 10.6
    edup
    cutout img_crowd, 10.4, side * 4.8, 2.5, -25
    cutout img_crowd + 2, 11, side * 5.4, 10.6, -37
    endm
.end:

riverside_props:
    car -22, ramp_gold
    car -14.5, ramp_white
    car -7, ramp_red
    car 2, ramp_blue
    car 9.5, ramp_gold
    car 16, ramp_red
    car 24, ramp_teal
.cars_end:
    plain_mesh mesh_riverside_ground
    plain_mesh mesh_riverside_bank
    plain_mesh mesh_riverside_bridge
    plain_mesh mesh_riverside_backstop
    dup 14, n
    cutout_at img_trees + (n % 4 == 3 & 1), 10 + n * 7 % 4, n * 7.7 - 34, 103, 3.2
    edup
    dup 9, n
    cutout_at img_trees + (n % 3 != 1 & 1), 11 + n * 7 % 4, n * 11 + 66, 52 - n % 2 * 9, 0
    edup
.fans:
    picnicker -10.8, billboard_stout, ramp_white, ramp_gold
    picnicker -9.9, billboard_thin, ramp_plum, ramp_white
    picnicker 6.2, billboard_broad, ramp_red, ramp_white
    picnicker 7.2, billboard_thin, ramp_gold, ramp_red
    picnicker 19, billboard_heavy, ramp_blue, ramp_red
    picnicker 20, billboard_stout, ramp_teal, ramp_gold
.end:

MOST_PROPS equ ((stadium_props.end - stadium_props) >? (riverside_props.end - riverside_props)) / Instance

    section home
stadium:
    dw .name
    db $30, $88, $40,  $20, $1c, $48
    dw bitmap_night_layer
    d24 palette_night
    dw 280, 7800, round(0.46 * 256), 900
    d24 stadium_props
    db (stadium_props.end - stadium_props) / Instance
    db 0
    db (stadium_props.end - stadium_props.fans) / Instance
    dw shot_whole, stadium_life
.name:
    dz "LANTERN STADIUM"

riverside:
    dw .name
    db $70, $ac, $40,  $80, $b0, $78
    dw bitmap_day_layer
    d24 palette_day
    dw 120, 8600, round(0.5 * 256), 350
    d24 riverside_props
    db (riverside_props.end - riverside_props) / Instance
    db (riverside_props.cars_end - riverside_props) / Instance
    db (riverside_props.end - riverside_props.fans) / Instance
    dw shot_river, riverside_life
.name:
    dz "WILLOW BANK"
