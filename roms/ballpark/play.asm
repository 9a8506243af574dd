; A play, from the crack of the bat to the umpire's call.

HIT_STOP        equ 10      ; frames for which the picture freezes, while the fielders think
GLOVE_LEAD      equ 7       ; frames before he has the ball at which the chaser reaches for it
MOST_DARING     equ 16
TAG_STEPS       equ 4       ; from the base, where a runner meets the tag
CLOSE_PLAY      equ 50      ; frames since he slid or arrived, within which a runner is called safe
SAFE_FRAMES     equ 36
LINGER_FRAMES   equ 45      ; after the play
FOUL_ROOM       equ 1300    ; how far to the side of a foul line a fielder will go for a catch
FOUL_GONE       equ 1600    ; and where the stands begin
FOUL_LEAST      equ 30      ; frames for which a foul is watched, before the call and after it

    section ram
play_outs:      ds 1        ; as the play began
play_runs:      ds 1
watcher:        ds 1        ; whose turn it is to look at the ball

    section banked, bank 1
; Hit the pitch, and play it out.
; out: carry if it was foul
; uses: bc, de, hl, ix, iy
play_hit:
    call play_contact
    call play_is_live
    jr nc, play_foul
    ld a, (chaser + 1)
    or a
    ensure nz, "nobody can reach the ball"
    excite HOPEFUL
    set_byte play_outs, (outs)
    set_byte play_runs, (runs)
    ld b, REACTION
    call play_watch
    ld hl, (chase_left)
    ld de, -REACTION
    add hl, de
    ld (chase_left), hl
    call hud_clear_note
    call fielding_react
    ld a, (ghost.past)
    bit PAST_FENCE, a
    jp nz, play_home_run
    call play_field
    or a
    ret

; A ball is judged where it is fielded or leaves the park. A foul is live only if it is caught.
; out: carry if it is live
; uses: de, hl, ix
play_is_live:
    ld ix, ghost
    call foul_by
    ld de, 0
    ld a, (ghost.past)
    or a
    jp nz, compare_signed
    ld de, FOUL_ROOM
    jp compare_signed

; Watch a foul until it has come down or reached the stands, and call it.
; out: carry
; uses: bc, de, hl, ix
play_foul:
    ld b, FOUL_LEAST
    call play_watch
    call hud_clear_note
.flight:
    ld b, 1
    call play_watch
    ld a, (ball.past)
    or a
    jr nz, .call
    ld ix, ball
    call foul_by
    ld de, FOUL_GONE
    call compare_signed
    jr c, .flight
.call:
    announce CALL_FOUL
    sound sfx_ball
    ld b, FOUL_LEAST
    call play_watch
    scf
    ret

; Freeze on the moment of contact.
play_contact:
    set_byte swing_frame, SWING_FRAMES
    call batter_pose
    call batter_hit
    call fielding_begin
    ld hl, sfx_tap
    ld de, SCALE_ONE * 2 / 3
    ld a, (hit_error)
    cp SOLID_HIT
    jr nc, .show
    ld a, 110
    ld b, 16
    call fade_flash
    ld hl, sfx_crack
    ld de, SCALE_ONE * 3 / 2
.show:
    push de
    call sfx_play
    copy_point GEOMETRY_X_FRACTION, pitch_target
    ld bc, img_spark
    call mark_point
    pop hl
    call hud_stamp_scale
    call hud_draw_stamp
    call tick
    call batter_remark
    call frame_hold
    ld b, HIT_STOP
.think:
    push bc
    ld a, (hit_error)       ; a solid hit shakes the picture
    cp SOLID_HIT
    sbc a, a
    dec b
    and b
    and 2
    neg
    call sign_extend
    ld (LAYER0_SCROLL_Y), hl
    call fielding_foresee
    call frame_hold
    pop bc
    djnz .think
    ld hl, (chase_left)
    dec hl                  ; the ball has had one frame already
    ld (chase_left), hl
    set_byte runners_free, 0
    drift_to shot_pull_back, 16
    ret

; Watch the ball from behind the plate for b frames, as the batter follows through.
play_watch:
    push bc
    ld hl, swing_frame
    inc (hl)
    jr nz, .pose
    dec (hl)                ; he holds his finish for as long as a foul hangs
.pose:
    call batter_pose
    call view_watch
    call tick
    pop bc
    djnz play_watch
    ret

; Let a frame of the play pass.
; uses: bc, de, hl
play_tick:
    push ix, iy
    call runners_update
    call play_turn_heads
    call view_chase
    pop iy, ix
    jp tick

; Let b frames of the play pass.
; uses: bc, de, hl
play_ticks:
    push bc
    call play_tick
    pop bc
    djnz play_ticks
    ret

; One fielder or umpire a frame turns to the ball, unless he is busy.
; uses: de, hl, ix, iy
play_turn_heads:
    ld a, (watcher)
    sub 1
    jr nc, .found
    ld a, FIELDERS + UMPIRES - 1
.found:
    ld (watcher), a
    ld hl, people
    ld de, Person
    call record_numbered
    ld ix, hl
    call person_running
    ret nz
    ld a, (ix + Detail.weight)
    cp WEIGHT_HIGH
    ret z
    ld iy, ball
    jp person_face

; A live ball that stays in the park.
play_field:
    ld a, MOST_DARING
    call random_spread
    ld (daring), hl
    ld a, (ghost.past)
    or a
    jr z, .fly
    ld (runners_free), a
    call runners_force
    call play_chase
    jr .throws
.fly:                       ; the runners can see that it will be caught, and wait to tag up
    ld ix, (batter)
    ld (ix + Person.carries), CARRIES_NOTHING
    ld a, FIRST_BASE
    call base_point
    call person_run
    call play_chase
    ld ix, (batter)
    ld b, SECOND_BASE
    call play_out
    jr z, .over
    ld (runners_free), a
.throws:
    ld b, GATHER_FRAMES
    call play_ticks
    call fielding_gather
    jr c, .choose
    ld ix, (chaser)
    act motion_set
    ld b, LONG_GATHER - GATHER_FRAMES
    call play_ticks
.choose:
    call fielding_find_out
    jr c, .throw
    call play_idle_throw
    jr nc, .over
.throw:
    call fielding_throw
    call play_judge
    jr z, .over
    ld b, GATHER_FRAMES / 2
    call play_ticks
    call fielding_find_out
    jr c, .throw
.run_out:
    call play_tick
    call runners_moving
    jr nz, .run_out
    call play_name_hit
.over:
    set_byte runners_free, 0
    ld ix, (ball_holder)
    act motion_stand
    ld b, LINGER_FRAMES
.linger:
    push bc
    call view_chase
    ld a, (outs)
    cp INNING_OUTS
    call c, runners_update
    call tick
    pop bc
    djnz .linger
    ret

; With nobody to get, he throws to the leading runner's base, or else to second. Only an infielder
; throws to first, and a catch with nobody running needs no throw.
; out: carry if he throws at all, and b = where
; uses: de, hl, ix
play_idle_throw:
    call runners_moving
    jr nz, .runner
    ld a, (ghost.past)
    or a
    ret z
    jr .second
.runner:
    ld a, FIRST_BASE
    cp b
    ret c
    call fielding_gather
    ret c
.second:
    ld b, SECOND_BASE
    scf
    ret

; Wait until the chaser has the ball.
play_chase:
    ld ix, (chaser)
.frame:
    ld hl, (chase_left)
    bit 7, h
    jr nz, .take
    ld a, h
    or l
    jr z, .take
    dec hl
    ld (chase_left), hl
    ld de, -GLOVE_LEAD
    add hl, de
    ld a, h
    or l
    call z, .reach
    call person_running
    ld iy, home_plate
    call z, person_face
    call play_tick
    jr .frame
.take:
    set_word chase_left, 0
    jp fielder_take
.reach:
    inc (ix + Person.settled)           ; so that arriving does not end the motion
    ld a, (ghost.y)
    cp GLOVE_HEIGHT / 2
    jp nc, fielder_reach
    load_address motion_scoop
    jp person_act

; The ball has reached base b. Call its runner out, unless he got there first.
; out: z if that ends the inning
; uses: bc, de, hl, ix, iy
play_judge:
    ld a, b
    call runner_at
    jr z, .nobody
    call person_running
    jr z, .safe
    ld a, (ix + Person.forced)
    or a
    jr nz, .force
    push ix
    ld ix, (ball_holder)
    act motion_scoop
    pop ix
.tag:
    ld a, (ix + Person.steps)
    cp TAG_STEPS
    jr c, play_out
    push bc
    call play_tick
    pop bc
    jr .tag
.force:
    call play_out
    ret nz
    set_byte runs, (play_runs)          ; no run scores on a third out that was forced
    ret
.safe:
    ld a, (ix + Instance.time + 1)
    or a
    jr nz, .nobody
    ld a, (ix + Instance.time)
    cp CLOSE_PLAY
    jr nc, .nobody
    call umpire_at
    act motion_call_safe
    announce CALL_SAFE
    sound sfx_safe
    ld b, SAFE_FRAMES
    call play_ticks
.nobody:
    or 1
    ret

; The runner at ix is out, by the umpire at base b.
; out: z if that ends the inning, and otherwise a is not 0
; uses: bc, de, hl, ix, iy
play_out:
    call runner_retire
    call umpire_at
    act motion_call_out
    announce CALL_OUT
    jp game_out

; ix = the umpire at base b. Uses de and hl.
umpire_at:
    ld a, b
    and UMPIRES - 1         ; home's is the first
    ld hl, umpires
    ld de, Person
    call record_numbered
    ld ix, hl
    ret

; Say what the batter got, if nobody was put out.
play_name_hit:
    ld a, (outs)
    ld hl, play_outs
    cp (hl)
    ret nz
    ld ix, (batter)
    ld a, (ix + Person.base)
    dec a
    cp THIRD_BASE           ; he has no base if he came all the way round
    jr c, .named
    ld a, CALL_HOME_RUN - CALL_SINGLE
.named:
    ld hl, CALL_SINGLE
    call add_hl_a
    call hud_announce
    excite PLEASED
    ld hl, sfx_hit
    jp sfx_play
