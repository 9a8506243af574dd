; The camera
;
; Actors and bullets live in world coordinates. The camera is the world's point at the screen's top
; left; it starts at (0, 0), and a game that never moves it can think in screen coordinates.

VIEW_MARGIN equ 64          ; how far outside the screen still counts as in view
CAMERA_DRIFT equ 2          ; pixels a frame

; The fields of the variable `camera`.
    struct Camera
x           word
y           word
shake       byte            ; quarters of a pixel; it dies away by one a frame
scroller    word            ; the routine that scrolls a whole map's layers, or 0
    ends

    section ram
camera:     Camera

; Shake the screen by up to this many pixels, for four frames a pixel. Uses a.
    macro shake pixels
    _constant_or pixels, "use set_byte on camera.shake, in quarters of a pixel"
    set_byte camera.shake, (pixels) * 4
    endm

; Keep this actor within a dead zone of up to 510 pixels each way, in the middle of the view.
; Uses a, bc, de and hl.
    macro track width, height
    _constant_or width, "call camera_track"
    _constant_or height, "call camera_track"
    assert 0 <= ((width) <? (height)) && ((width) >? (height)) < 512, \
        "a dead zone is 0 to 510 pixels each way"
    ld bc, ((height) / 2) << 8 | ((width) / 2)
    call camera_track
    endm

; Scroll a layer at a fraction of the terrain's rate, as in `parallax LAYER0, 0.25`.
; Uses a, bc, de, hl and iy.
    macro parallax layer, ratio
    ld iy, layer
    load_fixed bc, ratio
    call camera_parallax
    endm

    section home, optional
; Point the sprites, and the terrain's layer or all of a whole map's, at the camera's view. Call it
; after the actors' update.
; uses: bc, de, hl, iy
camera_update:
    ld hl, camera.shake
    ld a, (hl)
    or a
    jr z, .still
    dec (hl)
.still:
    ld de, (camera.x)
    call .jolt
    ld (VIDEO_CAMERA_X), hl
    ld de, (camera.y)
    call .jolt
    ld (VIDEO_CAMERA_Y), hl
    ld iy, (terrain.layer)
    ld a, iyh
    or a
    load_fixed bc, 1
    call nz, camera_parallax
    ld hl, (camera.scroller)
    jp call_if_set
.jolt:
    ld a, (camera.shake)
    add a, 3
    rra
    srl a
    ld hl, 0
    call nz, random_spread
    add hl, de
    ret

    section home, optional
; Scroll a layer at a multiple of the terrain's rate. Call it after `camera_update`.
; in:  iy = layer, bc = the multiple, 8.8
; uses: de, hl
camera_parallax:
    ld hl, (VIDEO_CAMERA_X)
    ld de, (terrain.x)
    add hl, de
    call camera_scale
    ld (iy + Layer.scroll_x), hl
    ld hl, (VIDEO_CAMERA_Y)
    call camera_scale
    ld (iy + Layer.scroll_y), hl
    ret

; hl = hl times bc, which is 8.8. Uses de.
camera_scale:
    ld de, bc
    call multiply_signed
    ld hl, (MATH_PRODUCT + 1)
    ret

    section home, optional
; Put an actor in the middle of the view, as nearly as the terrain's edges allow.
; in:  ix = actor
; uses: bc, de, hl
camera_follow:
    ld bc, 0
    ; falls through

; Move the view only as far as keeps an actor in a dead zone about its middle, and within the terrain.
; While the actor stands on the ground, the view also drifts up or down to centre it.
; in:  ix = actor, c = half the zone's width, b = half its height
; uses: bc, de, hl
camera_track:
    push bc
    ld hl, (ix + Actor.x)
    ld de, -SCREEN_WIDTH / 2
    add hl, de
    ex de, hl
    ld hl, (camera.x)
    call .in_zone
    ld bc, (terrain.width)
    ld de, -SCREEN_WIDTH
    call .in_terrain
    ld (camera.x), hl
    ld hl, (ix + Actor.y)
    ld de, -SCREEN_HEIGHT / 2
    add hl, de
    ex de, hl
    ld hl, (camera.y)
    if linked(actor_tread)  ; seen from above, a wall below is not the ground
    ld a, (ix + Actor.mover)
    xor low actor_tread
    jr nz, .side_on
    ld a, (ix + Actor.mover + 1)
    xor high actor_tread
    jr z, .drifted
.side_on:
    endif
    ld bc, CAMERA_DRIFT
    bit WALL_BELOW_SHIFT, (ix + Actor.walls)
    call nz, approach_word
.drifted:
    pop bc
    ld c, b
    call .in_zone
    ld bc, (terrain.height)
    ld de, -SCREEN_HEIGHT
    call .in_terrain
    ld (camera.y), hl
    ret
.in_zone:                   ; hl = the nearest point to hl that is within c of de
    ex de, hl
    ld b, 0
    jp approach_word
.in_terrain:
    ld a, b
    or c
    ret z                   ; no terrain, so no edges
    ex de, hl
    add hl, bc
    ld bc, hl               ; the furthest that the camera may go
    ex de, hl
    ld de, 0
    bit 7, b
    jp z, clamp
    ex de, hl               ; the terrain is smaller than the screen
    ret

    macro _sees_along axis, corner, size
    ld hl, (ix + axis)
    ld de, (corner)
    or a
    sbc hl, de
    ld de, VIEW_MARGIN
    add hl, de
    ld de, (size) + 2 * VIEW_MARGIN
    or a
    sbc hl, de
    endm

    section home, optional
; Ask whether something is on the screen, or within VIEW_MARGIN of it.
; in:  ix = an actor, or any record that starts with a position
; out: carry if so
; uses: de, hl
camera_sees:
    _sees_along Actor.x, camera.x, SCREEN_WIDTH
    ret nc
    _sees_along Actor.y, camera.y, SCREEN_HEIGHT
    ret

    macro _keep_along axis, half_size, corner, size
    ld c, (ix + half_size)
    ld b, 0
    ld hl, (corner)
    add hl, bc
    ex de, hl               ; the lowest
    ld hl, size
    add hl, de
    sla c
    rl b
    sbc hl, bc
    ld bc, hl               ; the highest
    ld hl, (ix + axis)
    call clamp
    ld (ix + axis), hl
    endm

    section home, optional
; Push an actor back until its whole box is on the screen.
; in:  ix = actor
; uses: bc, de, hl
actor_keep_in_view:
    _keep_along Actor.x, Actor.half_width, camera.x, SCREEN_WIDTH
    _keep_along Actor.y, Actor.half_height, camera.y, SCREEN_HEIGHT
    ret
