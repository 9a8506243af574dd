; The firefly

ON_EDGE         equ 0       ; values of player_state
DRAWING         equ 1
CLOSED          equ 2       ; the line has met the edge, and is claimed as the next frame begins
DOWNED          equ 3

PAD_DRAW        equ PAD_A | PAD_B
PAD_DIRECTIONS  equ PAD_UP | PAD_DOWN | PAD_LEFT | PAD_RIGHT
CORNER_REACH    equ 4       ; steps that the player slides to take a corner
PLAYER_SWING    equ 24      ; steps of angle a frame
GRACE_FRAMES    equ 100     ; safe from sparks, on coming back

    section ram
player_at:      Point
player_heading: ds 1
player_state:   ds 1
player_newest:  ds 1        ; the direction button that was pressed last
player_grace:   ds 1
player_swift:   ds 1        ; not 0 with the wings pick-up
player_actor:   ds 2
scout:          Walker      ; goes ahead of the player, to look for a corner
scout_way:      ds 1

    section home
direction_buttons:
    db PAD_RIGHT, PAD_DOWN, PAD_LEFT, PAD_UP

firefly:
    actor TURN_PLAYER, DEPTH_PLAYER
    ld (player_actor), ix
    ld hl, ring + 2 * Point                 ; the third side is the bottom, in both modes
    ld (line_start.side), hl
    call side_read
    ld e, (FIELD_LEFT + FIELD_RIGHT) / 2
    ld (line_start.at), de
    call line_forget
    set_byte player_heading, UP
    ld (ix + Actor.angle), ANGLE_UP
.appear:
    set_word player_at, (line_start.at)
    set_byte player_state, ON_EDGE
    set_byte player_grace, GRACE_FRAMES
    set_byte player_swift, 0
    animate anim_firefly
    each_frame player_update
    call player_show
    spawn halo, closing_in
    stop

.downed:
    picture 0
    each_frame 0
    sound sfx_downed
    shake 4
    spawn halo, spreading
    ld b, 14
    call scatter_embers
    call bullets_clear
    wait 20
.retract:
    wait 1
    call line_retract
    jr nz, .retract
    wait 45
    ld hl, lives
    dec (hl)
    jp nz, .appear
    stop

; Cost a life, and the line.
player_hurt:
    ld a, (player_state)
    cp DOWNED
    ret z
    set_byte player_state, DOWNED
    push de, ix
    ld ix, (player_actor)
    ld de, firefly.downed
    call actor_become
    pop ix, de
    ret

player_update:
    ld a, (controls.pressed)
    and PAD_DIRECTIONS
    jr z, .steer
    ld (player_newest), a
.steer:
    push ix
    ld ix, line_start
    ld a, (player_swift)                    ; which is 1: an extra step every other frame
    ld hl, frame_count
    and (hl)
    call nz, player_step
    call player_step
    pop ix
    sbc a, a
    push af
    call player_show
    pop bc                                  ; b = not 0 if the player moved
    ld a, (player_state)
    cp DRAWING
    ret nz
    ld a, b
    or a
    jp z, fuse_wait
    call fuse_pause
    ld a, (frame_count)
    and 7
    ret nz
    sound sfx_draw
    jp shed_glint

; Take a step the way that the newest button says or, failing that, another. So holding two
; directions runs round a corner.
; in:  ix = line_start
; out: carry if the player moved
; uses: bc, de, hl
player_step:
    ld a, (player_state)
    cp CLOSED
    ret nc
    ld a, (controls.held)
    ld hl, player_newest
    and (hl)
    ld hl, player_try
    call each_direction
    ret c
    ld a, (controls.held)
    call each_direction
    ret c
    ld a, (player_state)
    or a
    ret nz
    ld a, (controls.held)
    ld hl, player_slide
    ; falls through

; Offer a routine each direction of some buttons, until it takes one.
; in:  a = buttons, hl = a routine that gets c = direction, and returns carry if it moved
; out: carry if it did
; uses: bc, de
each_direction:
    ld b, a
    ld c, UP
.direction:
    push bc, hl
    ex de, hl
    ld hl, direction_buttons
    ld a, c
    call add_hl_a
    ld a, (hl)
    ex de, hl
    and b
    call nz, call_hl
    pop hl, bc
    ret c
    dec c
    jp p, .direction
    ret

; in:  c = direction, ix = line_start
; out: carry if the player moved
player_try:
    ld a, (player_state)
    or a
    jr nz, .draw
    call walker_ahead
    cp c
    jr z, player_forward
    call walker_behind
    cp c
    jr z, player_backward
    test_buttons controls.held, PAD_DRAW
    ret z
    call walker_faces_open
    scf
    ccf
    ret nz
    call line_look
    ret nc
    call line_begin
.draw:
    call line_step
    ret nc
    set_byte player_heading, c
    ret

player_forward:
    call walker_ahead
    ld (player_heading), a
    call walker_forward
    jr player_backward.moved

player_backward:
    call walker_behind
    ld (player_heading), a
    call walker_backward
.moved:
    set_word player_at, (line_start.at)
    scf
    ret

; Return z if the ring's next turn, going one way, is within CORNER_REACH and is toward c.
    macro look_along way, move
    push ix
    call scout_send
    call way
    ld (scout_way), a
.step:
    call move
    call way
    ld hl, scout_way
    cp (hl)
    jr nz, .turns
    djnz .step
.turns:
    pop ix
    cp c
    ret
    endm

; Slide toward a corner nearby that turns the way a button says.
; in:  c = direction, ix = line_start
; out: carry if the player moved
player_slide:
    ld a, (controls.held)                   ; with two directions held, sliding could undo a step
    and PAD_DIRECTIONS
    ld b, a
    dec a
    and b
    ret nz
    call .look_ahead
    jr z, player_forward
    call .look_behind
    jr z, player_backward
    or a
    ret

.look_ahead:
    look_along walker_ahead, walker_forward
.look_behind:
    look_along walker_behind, walker_backward

; ix = a scout where the player is, b = the steps that it may take. Uses hl.
scout_send:
    set_word scout.at, (line_start.at)
    set_word scout.side, (line_start.side)
    ld ix, scout
    ld b, CORNER_REACH
    ret

; Put the sprite where the player is, and swing it toward the heading.
; in:  ix = the firefly
; uses: bc, de, hl
player_show:
    ld de, (player_at)
    call actor_to_point
    call actor_be_target
    ld a, (player_heading)
    .2 rrca
    ld b, PLAYER_SWING
    call actor_swing
    ld (ix + Actor.ink), 0
    ld hl, player_grace
    ld a, (hl)
    or a
    jr z, .glow
    dec (hl)
    and %1100
    jr nz, .glow
    ld (ix + Actor.ink), colour_white
.glow:
    ld hl, img_glow
    jp actor_glow
