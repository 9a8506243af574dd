; Playing a stage

FIRST_LIVES     equ 3
STAGE_SECONDS   equ 150
SPARE_SECONDS   equ 60      ; on the clock after it has run out and cost a life
READY_FRAMES    equ 130
READY_AT_LEAST  equ 50      ; frames for which the enemies spread out, however eager the player
FROST_TINT      equ 64
OVER_FRAMES     equ 8 * FRAMES_PER_SECOND
BANNER_Y        equ 174
BANNER_LINES    equ 36
BANNER_ROW      equ 24      ; the row of text just under a banner's headline

    section ram
outward:        ds 1        ; the mode: 1 starts from an island
score:          ds SCORE_SIZE
best_score:     ds SCORE_SIZE   ; of this game's tries
lives:          ds 1
seconds:        ds 1
clock_frames:   ds 1
game_seed:      ds 2
goal:           ds 2        ; the share that clears this stage
controls:       Buttons     ; pad 1, or the demonstration

    section home
; in:  a = 1 for the outward mode, hl = seed
; uses: bc, hl
game_begin:
    ld (outward), a
    ld (game_seed), hl
    set_byte stage_number, 0
    set_byte lesson_wanted, 1
    clear best_score, SCORE_SIZE
    ; falls through

try_begin:
    clear score, SCORE_SIZE
    set_byte lives, FIRST_LIVES
    ret

play:
    call stage_open
    call stage_ready
.frame:
    ld a, (player_state)
    cp CLOSED
    jr nz, .move
    call claim
    call lesson_end
    ld hl, (claimed_share)
    ld de, (goal)
    call compare_signed
    jp nc, stage_clear
.move:
    call world_update
    call clock_update
    call lesson_update
    call play_frame
    pressed PAD_START
    call nz, pause
    ld a, (lives)
    or a
    jr nz, .frame
    jp game_over

stage_open:
    ld hl, (game_seed)
    ld a, (stage_number)
    call add_hl_a
    call random_seed
    clear controls, Buttons
    xor a
    ld (clock_frames), a
    ld (player_newest), a
    ld (lesson_step), a
    set_word frozen, 0
    set_word goal, GOAL
    set_byte seconds, STAGE_SECONDS
    call field_open
    set_word shown_share, (claimed_share)
    create firefly, 0, 0
    create director, 0, 0
    call stage_record
    ld a, (outward)
    neg
    and ISLAND_GRACE
    add a, (iy + Stage.lure)
    ld (lure_frames), a
    ld hl, (iy + Stage.music)
    jp music_play

; Show the title and the tip, until the player sets out or they have had their time.
stage_ready:
    ld a, INK_CYAN
    call text_ink
    call stage_record
    ld hl, (iy + Stage.tip)
    ld e, BANNER_ROW
    call text_centre
    ld b, READY_FRAMES
.frame:
    push bc
    call banner_strap
    call stage_record
    ld hl, (iy + Stage.title)
    ld e, BANNER_Y
    call headline_draw
    clear controls, Buttons                 ; the enemies spread out, but the player waits
    call world_update
    call lesson_update
    call play_frame
    pop bc
    ld a, READY_FRAMES - READY_AT_LEAST
    cp b
    jr c, .wait
    test_buttons controls.held, PAD_DIRECTIONS
    jr nz, .go
.wait:
    djnz .frame
.go:
    ; falls through

banner_clear:
    ld e, BANNER_ROW
    ld b, 1
    jp text_clear_rows

; Darken the screen behind a banner, for a frame.
banner_strap:
    strap BANNER_Y - 5, BANNER_LINES
    ret

; uses: bc, de, hl, ix, iy
world_update:
    call actors_update
    call bullets_stop
    jp bullets_update

; End a frame in which nothing has moved.
; uses: bc, de, hl, ix, iy
still_frame:
    ld hl, actors
    ld de, Actor
    ld bc, (pool.boxes.count)
    call sprites_draw
    ld hl, bullet_table
    ld de, Bullet
    ld bc, (bullets.count)
    call sprites_draw
    ; falls through

; End a frame of a stage, and read the controls for the next.
; uses: bc, de, hl, ix, iy
play_frame:
    call field_draw
    call hud_draw
    call score_keep_best
    call frame_wait
    ld de, (pad_1.held)
    ld a, (demo_running)
    or a
    call nz, demo_buttons
    ld ix, controls
    jp pad_feed

; A frame of the frost and the clock. The clock stops for the frost, and while the player is down.
clock_update:
    call frost_lasts
    jr nz, .frost
    ld a, (player_state)
    cp DOWNED
    ret z
    ld hl, clock_frames
    inc (hl)
    ld a, (hl)
    sub FRAMES_PER_SECOND
    ret nz
    ld (hl), a
    ld hl, seconds
    dec (hl)
    jr z, .run_out
    ld a, (hl)
    cp HURRY_SECONDS
    ret nc
    sound sfx_tick
    ret
.run_out:
    ld (hl), SPARE_SECONDS
    jp player_hurt
.frost:
    dec hl
    ld (frozen), hl
    ld a, FROST_TINT                        ; the screen is tinted, and clears as the frost ends
    inc h
    dec h
    jr nz, .tint
    cp l
    jr c, .tint
    ld a, l
.tint:
    ld (VIDEO_FADE), a
    fade_colour $80c8ff
    ret

pause:
    call music_pause
    sound sfx_choose
.show:
    centred BANNER_ROW, INK_CYAN, "START: GO ON   SELECT: QUIT"
.frame:
    call banner_strap
    headline BANNER_Y, "PAUSED"
    call still_frame
    pressed PAD_SELECT
    jr nz, .ask
    pressed PAD_START
    jr z, .frame
    call banner_clear
    jp music_resume
.ask:
    call banner_clear
    centred BANNER_ROW, INK_CYAN, "A: YES   B: NO"
.answer:
    call banner_strap
    headline BANNER_Y, "QUIT THIS GAME"
    call still_frame
    pressed PAD_B | PAD_START
    jr nz, .show
    pressed PAD_A
    jr z, .answer
    next_scene sign_scores

; The player may try the stage again from no score. The best of the tries goes to the table.
game_over:
    set_word frozen, 0
    set_byte VIDEO_FADE, 0
    tune music_over
    call lesson_erase
    centred BANNER_ROW, INK_CYAN, "START: TRY AGAIN   SELECT: QUIT"
    ld bc, OVER_FRAMES
.frame:
    push bc
    call world_update
    call banner_strap
    headline BANNER_Y, "GAME OVER"
    call play_frame
    pop bc
    pressed PAD_START
    jr nz, .again
    pressed PAD_SELECT
    jr nz, .quit
    dec bc
    ld a, b
    or c
    jr nz, .frame
.quit:
    next_scene sign_scores
.again:
    call try_begin
    next_scene play

; uses: bc, de, hl
score_keep_best:
    ld a, (demo_running)
    or a
    ret nz
    ld hl, score
    ld de, best_score
    call score_raise
    jp c, scores_note
    ret
