; The runners. Each claims the base that he is running to, so none can pass another.

SLIDE_STEPS     equ 22      ; from a base, where a runner decides whether to stop at it
SLIDE_FRAMES    equ SLIDE_STEPS + 16    ; until he gets up
HURRY_PERIOD    equ 6       ; a press of A or B is worth an extra step, this often at most
JOG_PACE        equ 7 * 256

    section ram
claims:         ds 2 * (HOME + 1)       ; by base, the runner who has it, or 0
runners_free:   ds 1        ; not 0 while they may try for another base
daring:         ds 2        ; frames by which they misjudge this play
hurry_wait:     ds 1

; Call a routine with each runner in ix, the leading one first. It may change any register.
    macro for_each_runner routine
    ld hl, routine
    call runners_each
    endm

    section banked, bank 1
runners_each:
    ld b, HOME
.next:
    push bc, hl
    ld a, b
    push hl
    call runner_at
    pop hl
    call nz, call_hl
    pop hl, bc
    dec b
    jp p, .next
    ret

; in:  a = base
; out: nz if it is claimed, and ix = by whom
; uses: de, hl
runner_at:
    call claim_on
    ld de, (hl)
    ld ixl, e
    ld ixh, d
    ld a, d
    or e
    ret

; hl = the claim on base a.
claim_on:
    add a, a
    ld hl, claims
    jp add_hl_a

; uses: bc, de, hl, ix, iy
bases_empty:
    clear claims, 2 * (HOME + 1)
    ; falls through

; Between plays: stand each runner on his base, and take everyone else off the field.
; uses: bc, de, hl, ix, iy
runners_take_posts:
    for_each runners, RUNNERS, .leave
    for_each_runner .stand
    ret
.leave:
    ld (ix + Detail.weight), WEIGHT_ABSENT
    xor a
    ld (ix + Person.carries), a
    ld (ix + Person.forced), a
    ld (ix + Person.settled), a
    ld (ix + Person.base), a
    ld (ix + Person.steps), a
    ld (ix + Person.steps + 1), a
    ret
.stand:
    ld (ix + Detail.weight), WEIGHT_NORMAL
    ld (ix + Person.base), b
    ld a, b
    call base_point
    load_address motion_ready
    call person_place
    ld iy, pitcher
    call way_to
    jp person_point

; Bring on a new batter, who claims base 0.
; in:  a = his place in the order
; uses: bc, de, hl, ix
runners_add_batter:
    ld ix, runners - Person
    ld de, Person
    ld b, RUNNERS + 1
.search:
    dec b
    ensure nz, "there are five on the batting side"
    add ix, de
    inc (ix + Detail.weight)
    dec (ix + Detail.weight)
    jr nz, .search
    ld (batter), ix
    ld (claims), ix
    jp teams_dress_batter

; The runner at ix gives up his claim. Uses hl.
runner_unclaim:
    ld a, (ix + Person.base)
    call claim_on
    ldi (hl), 0
    ld (hl), 0
    ret

; Send a runner on to the next base, which must be free.
; in:  ix = runner
; uses: de, hl, iy
runner_advance:
    call runner_unclaim
    inc (ix + Person.base)
    ld a, (ix + Person.base)
    call runner_next_claim.on
    ensure z, "two runners claim one base"
    ld de, ix
    ld (hl), de
    ld (ix + Person.carries), CARRIES_NOTHING
    ld (ix + Person.forced), 0
    ld a, (ix + Person.base)
    call base_point
    jp person_run

; hl = the claim on the base after that of ix, and z if it is free.
runner_next_claim:
    ld a, (ix + Person.base)
    inc a
.on:
    call claim_on
    ldi a, (hl)
    or (hl)
    dec hl
    ret

; Start the batter for first base, and everyone whom that forces on.
; uses: bc, de, hl, ix, iy
runners_force:
    ld b, -1
.count:
    inc b
    ld a, b
    call runner_at
    jr nz, .count
.send:
    ld a, b
    dec a
    call runner_at
    call runner_advance
    inc (ix + Person.forced)
    djnz .send
    ret

; Take a runner out of the play. He jogs off.
; in:  ix = runner
; uses: de, hl, iy
runner_retire:
    call runner_unclaim
    ld (ix + Person.base), 0
    ld (ix + Person.carries), CARRIES_NOTHING
    ld a, (ix + Person.settled)
    or a
    ret nz                  ; he is lying in the dirt
    ld iy, dugout
    ld de, JOG_PACE
    jp person_run_at

; out: nz if any runner is between bases, and then b = where the leading one is going
; uses: de, hl, ix
runners_moving:
    ld b, HOME
.next:
    ld a, b
    call runner_at
    call nz, person_running
    ret nz
    djnz .next
    ret

; Run the runners for a frame of a play.
; uses: bc, de, hl, ix, iy
runners_update:
    ld hl, hurry_wait
    ld a, (hl)
    or a
    jr nz, .rest
    pressed PAD_A | PAD_B
    jr z, .decide
    ld (hl), HURRY_PERIOD
    for_each_runner person_step
    jr .decide
.rest:
    dec (hl)
.decide:
    ld hl, runner_update
    jp runners_each

runner_update:
    ld a, (ix + Person.base)
    or a
    ret z
    call person_running
    jr z, .on_base
    ld a, (ix + Person.settled)
    or a
    jr nz, .sliding
    ld hl, (ix + Person.steps)
    ld de, -SLIDE_STEPS
    add hl, de
    ret c
    ld a, (ix + Person.base)
    cp FIRST_BASE
    ret z
    call runner_would_go_on
    ret c
    inc (ix + Person.settled)
    act motion_slide
    ld hl, sfx_slide
    jp sfx_play
.sliding:
    ld a, (frame_count)
    and 3
    ret nz
    ld hl, dust
    jp puff_raise

.on_base:
    ld a, (ix + Person.base)
    cp HOME
    jr z, .score
    ld a, (ix + Person.settled)
    or a
    jr nz, .get_up
    call runner_next_claim
    ret nz
    call runner_would_go_on
    ret nc
    jp runner_advance
.get_up:
    dec a
    ret nz
    ld a, (ix + Instance.time)
    cp SLIDE_FRAMES
    ret c
    inc (ix + Person.settled)
    jp person_halt
.score:
    call runner_retire
    jp game_score_run

; Carry if the runner at ix thinks that he can reach the base after his own before the ball can.
runner_would_go_on:
    ld a, (runners_free)
    or a
    ret z
    ld a, (ix + Person.base)
    cp HOME
    ret nc
    inc a
    call fielding_time_to
    ld de, (daring)
    add hl, de
    push hl
    ld hl, BASE_PATH
    ld de, (ix + Person.pace)
    call divided
    ld de, (ix + Person.steps)
    add hl, de
    pop de
    jp compare_signed
