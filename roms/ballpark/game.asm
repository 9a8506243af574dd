; A game: the last three innings, batter by batter and pitch by pitch.

FIRST_INNING    equ 7
LAST_INNING     equ 9
MOST_RUNS       equ 99

SWOOP_FRAMES    equ 110     ; down to the plate, as an inning opens
AIM_FRAMES      equ 24      ; before the wind-up
CARRY_FRAMES    equ 4       ; from the plate to the catcher
REVIEW_FRAMES   equ 50      ; after a pitch that is not hit
WALK_FRAMES     equ 70
SLUMP_FRAMES    equ 45

    section ram
tally:
inning:         ds 1
runs:           ds 1
outs:           ds 1
balls:          ds 1
strikes:        ds 1
batting_order:  ds 1
beaten_best:    ds 1        ; 1 once this game has set the record for runs
TALLY_SIZE      equ $ - tally

    section banked, bank 1
game:
    call screen_open
    clear tally, TALLY_SIZE
    set_byte inning, FIRST_INNING
    call hud_open
    tune music_innings
    ld hl, CALL_PLAY_BALL
.inning:
    push hl
    call game_inning_open
    pop hl
    call hud_announce
    ld b, CALL_FRAMES
    call ticks
    drift_to shot_batting, 13
    ld b, SWOOP_FRAMES
    call ticks
    call hud_clear_note
.batter:
    call game_at_bat
    ld a, (outs)
    cp INNING_OUTS
    jr nc, .side_out
    call game_next_batter
    jr .batter
.side_out:
    ld hl, inning
    ld a, (hl)
    inc (hl)
    cp LAST_INNING
    ld hl, CALL_CHANGE
    jr c, .inning
    next_scene result

; Clear the bases, and look down on the park.
game_inning_open:
    set_byte outs, 0
    call bases_empty
    call game_next_batter
    cut_to (park.opening)
    ld a, (team.to_beat)
    ld hl, runs
    sub (hl)
    ret c
    inc a
    push af
    text 13, NOTE_ROW, INK_WHITE, "RUNS TO WIN:"
    pop af
    ld b, 2
    jp text_byte

game_next_batter:
    xor a
    ld (balls), a
    ld (strikes), a
    call runners_take_posts
    ld hl, batting_order
    ld a, (hl)
    inc (hl)
    call runners_add_batter
    ; falls through

; Put everyone back for a pitch.
game_reset_field:
    call teams_take_posts
    call batter_step_in
    ld ix, pitcher
    ld a, joint_person_hand_r
    call ball_give
    set_byte call_left, 0
    call hud_refresh
    jp frame_hold           ; that was a frame's work, and a cut hides the wait

; Pitch to one batter until he is out or on his way.
game_at_bat:
    cut_to shot_batting
.pitch:
    call game_pitch
    jr c, .contact
    call game_take_pitch
    ld a, (swing_frame)
    or a
    jr nz, .strike
    call pitch_in_zone
    jr c, .strike

    sound sfx_ball
    ld hl, balls
    inc (hl)
    ld a, (hl)
    cp WALK_BALLS
    jr z, game_walk
    announce CALL_BALL
    jr .next
.strike:
    ld hl, strikes
    inc (hl)
    ld a, (hl)
    cp OUT_STRIKES
    jr z, game_strike_out
    sound sfx_strike
    announce CALL_STRIKE
.next:
    call game_show_pitch
    ld ix, (batter)
    act motion_stance
    set_byte swing_frame, 0
    ld ix, pitcher
    act motion_set
    ld a, joint_person_hand_r
    call ball_give
    jr .pitch

.contact:
    call play_hit
    ret nc
    ld hl, strikes          ; a foul is a strike, but never the third
    ld a, (hl)
    cp OUT_STRIKES - 1
    adc a, 0
    ld (hl), a
    call game_reset_field
    jp game_at_bat

game_walk:
    announce CALL_WALK
    call game_show_pitch
    set_byte runners_free, 0
    call runners_force
    drift_to shot_whole, 3
    ld b, WALK_FRAMES
    call ticks
    ld a, HOME
    call runner_at
    ret z
    call runner_unclaim
    jp game_score_run

game_strike_out:
    announce CALL_STRIKE_OUT
    call game_out
    call game_show_pitch
    ld ix, pitcher
    act motion_cheer
    ld ix, (batter)
    call runner_unclaim
    act motion_slump
    ld b, SLUMP_FRAMES
    jp ticks

; Wait a moment, and pitch. Returns as the ball reaches the plate, with carry if it is hit.
game_pitch:
    ld b, AIM_FRAMES
.wait:
    push bc
    call batter_aim
    call batter_draw_sights
    call tick
    pop bc
    djnz .wait
    call pitch_begin
.frame:
    call batter_update
    call pitch_update
    call pitch_draw_ring
    call batter_draw_sights
    call tick
    ld a, (pitch_due)
    or a
    jr nz, .frame
    jp batter_connects

; The ball goes on into the catcher's glove. A swing begun meanwhile is just late.
game_take_pitch:
    ld b, CARRY_FRAMES
.frame:
    push bc
    call batter_update
    call batter_draw_sights
    call tick
    pop bc
    djnz .frame
    ld ix, catcher
    jp fielder_take

; Show what the pitch was, where it went, and what was wrong with the swing.
game_show_pitch:
    call hud_refresh
    pen 22, NOTE_ROW, INK_WHITE
    ld hl, (pitch.name)
    call text_write
    call game_advise
    ld b, REVIEW_FRAMES
.frame:
    push bc
    ld a, (swing_frame)
    or a
    call nz, batter_update
    call pitch_draw_ring
    call batter_draw_sights
    call tick
    pop bc
    djnz .frame
    jp hud_clear_note

game_advise:
    ld a, (swing_frame)
    or a
    ret z
    pen 22, NOTE_ROW + 2, INK_GOLD
    ld a, (swing_early)
    add a, TIMING_WINDOW
    jp m, .late
    cp 2 * TIMING_WINDOW + 1
    jr nc, .early
    write "AIM AT THE RING"
    ret
.late:
    write "TOO LATE"
    ret
.early:
    write "TOO EARLY"
    ret

; Count an out.
; out: z if it is the third, and otherwise a is not 0
; uses: bc, de, hl
game_out:
    ld hl, outs
    inc (hl)
    call hud_refresh
    sound sfx_out
    ld a, (outs)
    sub INNING_OUTS
    ret

; uses: bc, de, hl
game_score_run:
    ld hl, runs
    ld a, (hl)
    cp MOST_RUNS
    adc a, 0
    ld (hl), a
    call best_note_runs
    excite DELIGHTED
    sound sfx_run
    jp hud_refresh
