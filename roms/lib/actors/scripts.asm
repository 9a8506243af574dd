; Scripts
;
; A script is Z80 code that can pause. Each macro is a few instructions, and `wait` puts the return
; address away in the actor until its turn comes again. So any Z80 code may stand between the
; macros, `call` calls it, `jp` loops for ever, and the debugger steps through it line by line.
;
; Only ix lasts through a wait. The stack does not: a part of a script that waits is called with
; `perform`.

; Refuse a register as an operand that is read again after a wait.
    macro _lasting operand
    assert !isregister(operand), "a register does not last through a wait: use a variable"
    endm

; Pause for some frames: 1 to 255, if they are in a register or a variable.
; Uses a, bc, de, hl and iy.
    macro wait frames
    if isregister(frames) || ispointer(frames) || addressof(frames) >= WINDOW_START
        ld a, frames
    else
        assert (frames) > 0, "wait takes 1 frame or more"
        dup ((frames) - 1) / 255
        ld a, 255
        call script_wait
        edup
        ld a, ((frames) - 1) % 255 + 1
    endif
    call script_wait
    endm

; Pause for between `least` and `most` frames, up to 255. Uses a, bc, de, hl and iy.
    macro wait_random least, most
    assert 0 < (least) && (least) <= (most) && (most) < 256, "wait_random takes 1 to 255 frames, least first"
    ld a, (most) - (least) + 1
    call random_below
    add a, least
    call script_wait
    endm

; Pause until one of these buttons goes down on pad 1. Uses a, bc, de, hl and iy.
    macro wait_for_press buttons
.waiting:
    wait 1
    pressed buttons
    jr z, .waiting
    endm

; Run the lines up to `again` this many times, up to 255. Uses a, bc, de and hl.
    macro repeat times
    if isnumber(times)
        assert (times) > 0, "repeat takes 1 to 255 times"
    endif
    _load a, times
    call script_repeat
    endm

; End the lines that `repeat` began. Uses a, bc, de and hl.
    macro again
    call script_again
    endm

; Run another script, which may wait, and go on from here when it says `done`.
; Uses a, bc, de, hl and iy.
    macro perform part
    _constant part
    _actor_reach part
    call script_perform
    jp part
    endm

; Go back to the line after `perform`, even from inside a `repeat`.
    macro done
    jp script_done
    endm

; End the script. The actor lives on, and moves as it was last told.
    macro stop
    ret
    endm

; Leave the path that this actor is on, and start another when the path's turn next comes, which is
; just after the script's. Uses a and de.
    macro follow new_path
    _actor_reach new_path
    ld de, new_path
    call actor_follow
    endm

    section home, optional
; The path that goes nowhere: the actor stays where it was spawned, or moves as its kind says.
; in:  ix = actor
in_air:
    stop

    section home, optional
; Pause the running script. Call it only from a script's own lines.
; in:  a = frames, 1 to 255
; uses: bc, de, hl, iy
; flow: pauses
script_wait:
    or a
    ensure nz, "a wait is 1 to 255 frames: jump past it for none"
    ld hl, 2
    add hl, sp
    ld de, (hl)             ; where the script's `stop` would go
    ld hl, thread_run.ended
    sbc hl, de
    ld hl, (pool.thread)
    jr z, .from_script
    call thread_running
    fail "the stack does not last through a wait: use `perform`, not `call`, and pop every push"
.from_script:
    pop de
    inc (hl)
    dec (hl)
    ret nz                  ; another script has been given this thread since it began to run
    ld (hl), a
    inc hl
    ld (hl), e
    inc hl
    ld (hl), d
    ret

    section home, optional
; hl = the `Thread` that is running; fail if there is none.
thread_running:
    ld hl, (pool.thread)
    inc h
    dec h
    ensure nz, "only a script can wait or repeat: not main, nor each_frame or on_touch routines"
    ret

    section home, optional
; Go on with the thread at offset hl in the actor.
thread_resume:
    ld de, ix
    add hl, de
    ld (pool.thread), hl
    inc hl
    ld e, (hl)
    inc hl
    ld d, (hl)
    inc hl
    bit THREAD_REPLACED, (hl)
    jr z, thread_run
    ld (hl), 0
    ; falls through

; Run the script at de as far as its next wait.
thread_run:
    ex de, hl
    call call_hl
.ended:
    set_word pool.thread, 0
    ret

    section home, optional
; Run the script at de, in the thread at offset hl in the actor.
thread_start:
    ld bc, ix
    add hl, bc
    ld (pool.thread), hl
    jp thread_run

    section home, optional
; Make an actor drop its script, and start another in its next turn. If the old script is the one
; that is running, it goes on as far as its next wait.
; in:  ix = actor, de = script
actor_become:
    ld (ix + Actor.script.resume), de
    ld (ix + Actor.script.wait), 1
    set THREAD_REPLACED, (ix + Actor.script.used)
    ret

    section home, optional
; Make an actor drop its path, and start another in its next turn. If the old path is the one
; that is running, it goes on as far as its next wait.
; in:  ix = actor, de = path
actor_follow:
    ld (ix + Actor.path.resume), de
    ld (ix + Actor.path.wait), 1
    set THREAD_REPLACED, (ix + Actor.path.used)
    ret

    section home, optional
; Begin a loop that `again` ends, with a count that is worked out as the game runs.
; in:  a = times, 1 to 255
; uses: bc, de, hl
script_repeat:
    or a
    ensure nz, "a loop runs 1 to 255 times: jump past it for none"
    pop de
    push de
    ; falls through

; Push a `Level` of count a and address de.
level_push:
    ld b, a
    ld c, Level
    call level_move
    cp THREAD_LEVELS * Level + 1
    ensure c, "repeat and perform nest too deeply"
    ld (hl), b
    inc hl
    ld (hl), e
    inc hl
    ld (hl), d
    ret

    section home, optional
script_again:
    call level_top
    ensure nz, "this `again` has no `repeat`"
    dec (hl)
    ld c, -Level
    jp z, level_move
    pop de                  ; back to the top, rather than to the caller
    inc hl
    call read_hl
    jp (hl)

    section home, optional
; A level with a count of 0 is a `perform`.
; Uses bc, de, hl and iy.
; flow: pauses, skips a jump
script_perform:
    pop de
    push de
    .3 inc de               ; past the jump
    xor a
    jp level_push

    section home, optional
; Loops that the part has left unfinished are dropped with it.
script_done:
    call level_top
    push hl
    push af
    ld c, -Level
    call level_move
    pop af
    pop hl
    jr nz, script_done
    inc hl
    call read_hl
    jp (hl)

    section home, optional
; hl = the level on top; z if it is a `perform`.
level_top:
    ld c, 0
    call level_move
    or a
    ensure nz, "this `again` or `done` has no `repeat` or `perform`"
    ld a, (hl)
    or a
    ret

    section home, optional
; Add c to the running thread's `used`, which is left in a. hl = the level that is then on top.
level_move:
    call thread_running
    .(Thread.used) inc hl
    ld a, (hl)
    add a, c
    ld (hl), a
    res THREAD_REPLACED, a
    ld c, a
    call add_hl_a
    .(Level - 1) dec hl
    ld a, c
    ret
