; Moving in the open, and touching the line
;
; The edge is a closed thread, and the blitter traces every pixel of a step, so nothing gets past it
; at any speed. An enemy's radius is half the width of its `box`.

PLAYER_RADIUS   equ 3

    section ram
frozen:     ds 2            ; frames for which enemies stay still

; From now on, bounce about the open ground and cut the line.
    macro roam
    set_field Actor.mover, roam_move
    endm

    section home
; The mover: across, and then down.
; in:  ix = actor
; uses: bc, de, hl, iy
roam_move:
    call enemy_held
    jr nz, enemy_touch
    call actor_apply_forces
    ld iy, ix
    ld de, (ix + Actor.velocity_x)
    ld hl, BLIT_X2
    call roam_axis
    ld a, ANGLE_LEFT
    call nz, .bounce
    ld de, Actor.y - Actor.x
    add iy, de
    ld de, (ix + Actor.velocity_y)
    ld hl, BLIT_Y2
    call roam_axis
    ld a, ANGLE_RIGHT
    call nz, .bounce
    jr enemy_touch
.bounce:
    sub (ix + Actor.heading + 1)
    ld (ix + Actor.heading + 1), a
    jp actor_set_velocity

; The mover of something that has been caught.
stay_put:
    ret

; Cut the line if it is within an enemy's radius, with no edge between.
; in:  ix = actor
; uses: bc, de, hl
enemy_touch:
    ld a, (player_state)
    or a
    ret z
    ld c, (ix + Actor.half_width)
    ld b, 0
    call .both_axes
    ld hl, bc
    call negate_hl
    ld bc, hl
    call .both_axes
    jr touch_player
.both_axes:
    ld de, bc
    ld hl, 0
    call trace_by
    ld de, 0
    ld hl, bc
    jr trace_by

; Hurt a player who is on the line, within reach, and with no edge between.
; in:  ix = an actor or a bullet
; uses: bc, de, hl
touch_player:
    call actor_aim
    ld a, (ix + Actor.box.half_width)
    add a, PLAYER_RADIUS
    ld l, a
    ld h, 0
    sub hl, de
    ret c
    call trace_begin
    set_word BLIT_X2, (pool.target_x)
    set_word BLIT_Y2, (pool.target_y)
    jr trace_run

; Trace from a position, and cut the line if that is the first thread met.
; in:  ix = an actor or a bullet, de = pixels right, hl = pixels down
; out: nz if there was a thread
; uses: de, hl
trace_by:
    push hl
    call trace_begin
    pop hl
    call trace_extend
    ; falls through

trace_run:
    blit BLIT_TRACE
    ld a, (BLIT_RESULT)
    or a
    ret z
    ld a, (BLIT_HIT_PIXEL)
    and THREAD_LINE
    call nz, player_hurt
    or 1
    ret

; Set up a trace of no length through the threads, at the position of the record at ix. Uses hl.
trace_begin:
    set_address BLIT_SOURCE, threads
    set_word BLIT_SOURCE_STRIDE, SCREEN_WIDTH
    ld (BLIT_SOURCE_WIDTH), hl
    set_word BLIT_SOURCE_HEIGHT, SCREEN_HEIGHT
    ld hl, (ix + Sprite.x)
    ld (BLIT_X), hl
    ld (BLIT_X2), hl
    ld hl, (ix + Sprite.y)
    ld (BLIT_Y), hl
    ld (BLIT_Y2), hl
    ret

; Make that trace end de pixels to the right, and hl down. Uses de and hl.
trace_extend:
    push hl
    ld hl, (BLIT_X)
    add hl, de
    ld (BLIT_X2), hl
    pop de
    ld hl, (BLIT_Y)
    add hl, de
    ld (BLIT_Y2), hl
    ret

; Move along one axis, as far as the actor's rim can go.
; in:  ix = actor, iy = its position on that axis, de = velocity, hl = BLIT_X2 or BLIT_Y2
; out: nz if it met a thread
; uses: bc, de, hl
roam_axis:
    push hl
    call trace_begin
    ld bc, (iy + Sprite.x)                  ; bc = where it was
    ld hl, iy
    call position_add
    ld a, (ix + Actor.half_width)
    bit 7, d
    jr z, .leading
    neg
.leading:
    call sign_extend
    ex de, hl                               ; de = from its middle to its leading rim
    ld hl, (iy + Sprite.x)
    add hl, de
    ex de, hl
    ex (sp), hl
    ld (hl), de
    call trace_run
    pop de
    ret z

    push bc
    ld bc, BLIT_LAST_X - BLIT_X2
    add hl, bc
    call read_hl
    sub hl, de
    pop bc
    ld (iy + Sprite.x), hl                  ; with its rim against the thread,
    sub hl, bc
    ld a, (ix + Actor.half_width)
    or a
    jr z, .stopped
    ld a, h
    xor d
    jp p, .stopped
    ld (iy + Sprite.x), bc                  ; unless it has no room, and that would be a step back
.stopped:
    or 1
    ret

; out: nz while enemies are frozen, hl = the frames left
frost_lasts:
    ld hl, (frozen)
    ld a, h
    or l
    ret

; Keep an enemy's scripts waiting while the frost lasts.
; in:  ix = actor
; out: nz if it is frozen
; uses: hl
enemy_held:
    call frost_lasts
    ret z
    irp which, Actor.script, Actor.path
    ld a, (ix + which + Thread.wait)
    call .one_more
    ld (ix + which + Thread.wait), a
    endm
    or 1
    ret
.one_more:                                  ; 0 means stopped, and 255 is the most
    or a
    ret z
    inc a
    ret nz
    dec a
    ret

; Call a routine for each bullet, from the last, so that it may remove the one that it is given.
; in:  hl = routine, which gets the bullet in ix and keeps it there
; uses: bc, de, hl, ix
bullets_each:
    ld a, (bullets.count)
    or a
    ret z
    ld b, a
    dec a
    push hl
    call bullet_address
    ld ix, hl
    pop hl
.bullet:
    push bc, hl
    call call_hl
    pop hl, bc
    ld de, -Bullet
    add ix, de
    djnz .bullet
    ret

; Remove each bullet whose next step would meet a thread.
; uses: bc, de, hl, ix
bullets_stop:
    ld hl, .bullet
    jr bullets_each
.bullet:
    ld a, (player_state)
    or a
    call nz, touch_player
    ld a, (ix + Sprite.x_fraction)
    add a, (ix + Bullet.velocity_x)
    ld a, (ix + Bullet.velocity_x + 1)
    call .whole_pixels
    ex de, hl
    ld a, (ix + Sprite.y_fraction)
    add a, (ix + Bullet.velocity_y)
    ld a, (ix + Bullet.velocity_y + 1)
    call .whole_pixels
    call trace_by
    ret z
    jp bullet_remove
.whole_pixels:
    adc a, 0
    jp sign_extend
