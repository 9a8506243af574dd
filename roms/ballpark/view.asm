; The camera and the sky
;
; The camera drifts toward the post of `shot`, and the point that it looks at toward the shot's
; focus. The sky is a flat panorama behind the polygons, and the ground is the backdrop below it.

FOCAL           equ 407     ; the panorama then goes round exactly twice
STEEPEST_LOOK   equ -17     ; upward, where the panorama ends
STEEPEST_STOOP  equ 60
WATCH_HASTE     equ 64
FAR_GROUND      equ 16000   ; beyond this the backdrop is not grass
CHASE_BEHIND    equ 1150
CHASE_HEIGHT    equ 250
CHEST_HEIGHT    equ 130
DEPTH_PARK      equ 100

    struct Shot
post        Point
focus       Point
    ends

    section ram
shot:           Shot
view_focus:     Point
view_haste:     ds 1        ; 256ths of the way that the camera goes each frame
eye_haste:      ds 1        ; and the point that it looks at
grass_line:     LineEntry

    section far_ram
view_pixels:    ds SCREEN_WIDTH * SCREEN_HEIGHT
view_depths:    ds SCREEN_WIDTH * SCREEN_HEIGHT * 2

    macro cut_to place
    ld hl, place
    call view_cut
    endm

    macro drift_to place, haste
    ld hl, place
    ld a, haste
    call view_drift
    endm

    section home
shot_batting:   point 0, 2, -4.6     : point 0, 1.35, 0
shot_pull_back: point 0, 6, -14      : point 0, 1, 10
shot_river:     point 16, 11, -17    : point -30, 0, 40
shot_whole:     point 0, 22, -34     : point 0, 0, 23

; Point the geometry unit and layer 0 at one bitmap.
; uses: bc, de, hl
view_open:
    set_address GEOMETRY_TARGET, view_pixels
    set_address GEOMETRY_DEPTHS, view_depths
    set_word GEOMETRY_FOCAL, FOCAL
    set_byte GEOMETRY_SHADOW_COLOUR, colour_shadow
    set_byte GEOMETRY_LIGHT_X, -45
    set_byte GEOMETRY_LIGHT_Y, 90
    set_byte GEOMETRY_LIGHT_Z, -60
    show_layer LAYER0, .layer, 0, DEPTH_PARK
    set_byte grass_line.size, 3
    set_word grass_line.target, VIDEO_BACKDROP
    ld hl, grass_line
    ld b, 1
    jp lines_show
.layer:
    screen_bitmap view_pixels

; in:  hl = a `Shot`, a = haste
; uses: bc, de, hl
view_drift:
    ld (view_haste), a
    ld (eye_haste), a
    ld de, shot
    ld bc, Shot
    ldir
    ret

; in:  hl = a `Shot`
; uses: bc, de, hl, ix
view_cut:
    ld a, WATCH_HASTE
    call view_drift
    copy_point GEOMETRY_CAMERA_X_FRACTION, shot.post
    copy_point view_focus, shot.focus
    jp figures_forget

; Stand off from the shot's focus.
; in:  hl = the yaw from it to the camera, with a fraction; de = distance, bc = height
; uses: de, hl
view_circle:
    ld (MATH_ANGLE_FRACTION), hl
    ld (MATH_LENGTH), de
    ld (shot.post.y), bc
    math MATH_FROM_POLAR | MATH_FINE
    ld hl, (MATH_X)
    ld de, (shot.focus.z)
    add hl, de
    ld (shot.post.z), hl
    ld hl, (MATH_Y)
    ld de, (shot.focus.x)
    add hl, de
    ld (shot.post.x), hl
    ret

; Fly after a batted ball, on home plate's side of it, and close in once it is fielded. For a
; throw, go ahead to the base, to see the runner race it there.
; uses: bc, de, hl
view_chase:
    call view_watch
    ld a, (ball.state)
    cp BALL_THROWN
    jr c, .close
    jr z, .ahead
    ld bc, CHASE_HEIGHT * 2
    ld hl, (ball.z)
    times 0.84
    jr .stand
.ahead:
    set_byte eye_haste, (view_haste)    ; or it would overtake the camera, and swing it round
    copy_point shot.focus, throw_target
.close:
    set_word shot.focus.y, CHEST_HEIGHT
    ld bc, CHASE_HEIGHT
    ld hl, (shot.focus.z)
.stand:
    ld de, -CHASE_BEHIND
    add hl, de
    ld (shot.post.z), hl
    ld hl, (shot.focus.x)
    times 0.8
    ld (shot.post.x), hl
    ld hl, (shot.focus.y)
    times 0.5
    add hl, bc
    ld (shot.post.y), hl
    ret

; Look at the ball, or a little below it so as to keep the ground in sight.
; uses: bc, de, hl
view_watch:
    set_byte eye_haste, WATCH_HASTE
    copy_point shot.focus, ball
    ld hl, (ball.y)
    times 0.72
    ld de, 50
    add hl, de
    ld (shot.focus.y), hl
    ret

; uses: bc, de, hl, ix, iy
view_update:
    ld ix, GEOMETRY_CAMERA_X_FRACTION
    ld iy, shot.post
    ld a, (view_haste)
    call point_ease
    ld ix, view_focus
    ld iy, shot.focus
    ld a, (eye_haste)
    call point_ease
    copy_point GEOMETRY_X_FRACTION, view_focus
    geometry GEOMETRY_LOOK_AT
    ld hl, (GEOMETRY_CAMERA_PITCH_FRACTION)
    ld de, STEEPEST_LOOK * 256
    ld bc, STEEPEST_STOOP * 256
    call clamp
    ld (GEOMETRY_CAMERA_PITCH_FRACTION), hl

    ; Scroll the panorama. The horizon is FOCAL * tan(pitch) above the middle of the screen.
    ld (MATH_ANGLE_FRACTION), hl
    set_word MATH_LENGTH, 16384
    math MATH_FROM_POLAR | MATH_FINE
    ld hl, (MATH_X)
    times 256.0 / FOCAL
    ex de, hl
    ld hl, (MATH_Y)
    call divided
    push hl
    ld de, bitmap_day_height - SCREEN_HEIGHT / 2
    add hl, de
    ld (LAYER1_SCROLL_Y), hl

    ld hl, (GEOMETRY_CAMERA_Y)
    times FOCAL * 1.0 / FAR_GROUND
    pop de
    sub hl, de
    ld de, -SCREEN_HEIGHT / 2
    ld bc, SCREEN_HEIGHT / 2
    call clamp
    add hl, bc
    set_byte grass_line.line, l

    ld hl, (GEOMETRY_CAMERA_YAW_FRACTION)
    ld de, -2 * bitmap_day_width / 256
    call scaled
    ld de, (bitmap_day_width - SCREEN_WIDTH) / 2
    add hl, de
    ld (LAYER1_SCROLL_X), hl
    ret
