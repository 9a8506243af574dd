; Stage timelines
;
; A timeline is the path of an unseen actor, so every script macro works in it. That actor stands
; just beyond the right of the screen, which is where whatever it spawns comes in. It is meant for a
; terrain that scrolls, and does not move with the camera.
;
;     stage_caves:
;         scroll 1
;         at 120 : lane 60 : wave drone, 6, path_sine
;         at 480 : spawn turret, on_floor
;         at 900 : scroll_stop : spawn boss, in_air
;         stop

STAGE_ENTRY_X   equ SCREEN_WIDTH + 24
WAVE_GAP        equ 12      ; frames between the members of a wave, until `wave_gap` changes it

    struct Checkpoint
resume      word
bank        byte
clock       word
x           word
speed       word
lane        word
state       byte            ; the timeline's actor's, for its mirroring
wave_gap    byte
levels      block Thread - Thread.used      ; the loops and parts that were under way
    ends

    struct Wave, Actor.variables
gap         byte
count       byte
kind        word
path        word
    ends

    section ram, optional
; Frames since the timeline began.
stage_clock:        ds 2

stage_checkpoint:   Checkpoint

; Pause until the stage's clock reaches this frame. Uses a, bc, de, hl and iy.
    macro at frame
.load:
    _load hl, frame
    ld a, isregister(frame) ? 0 : .end - .load
    call stage_wait
.end:
    endm

; Bring what follows in at this height. In the lower half of the screen it is mirrored.
    macro lane height
    _constant_or height, "use set_field on Actor.y"
    set_field Actor.y, height
    if (height) > SCREEN_HEIGHT / 2
        set ACTOR_MIRRORED, (ix + Actor.state)
    else
        res ACTOR_MIRRORED, (ix + Actor.state)
    endif
    endm

; Send some actors of a kind along a path, one after another. The timeline goes on meanwhile.
; Uses a, bc, de, hl and iy.
    macro wave kind, count, path
    if isnumber(count)
        assert (count) > 0, "a wave has 1 to 255 members"
    endif
    _load a, count
    ld hl, kind
    ld de, path
    _make stage_wave, kind, path
    endm

; Set the frames between the members of later waves. Uses a.
    macro wave_gap frames
    _load a, frames
    xor WAVE_GAP
    ld (pool.wave_gap), a
    endm

; Mark the place that `stage_resume` starts from. Uses a, bc, de and hl.
    macro checkpoint
    call stage_mark
    endm

    section home, optional
; Start a timeline.
; in:  hl = timeline
; uses: bc, de, hl, iy
stage_start:
    call stage_choose
    jp stage_resume

    section home, optional
; Make a timeline's beginning the checkpoint, without starting it.
; in:  hl = timeline
; uses: bc, hl
stage_choose:
    push hl
    clear stage_checkpoint, Checkpoint
    pop hl
    ld (stage_checkpoint.resume), hl
    in a, (PORT_BANK)
    ld (stage_checkpoint.bank), a
    set_word stage_checkpoint.lane, SCREEN_HEIGHT / 2
    set_byte stage_checkpoint.state, 1 << ACTOR_ALIVE
    ret

    section home, optional
; Start from the last checkpoint, with the bank, clock, scroll, lane and wave gap as they were there.
; uses: bc, de, hl, iy
; flow: restores a bank
stage_resume:
    in a, (PORT_BANK)
    push af
    ld a, (stage_checkpoint.bank)
    out (PORT_BANK), a
    set_word stage_clock, (stage_checkpoint.clock)
    set_word terrain.x, (stage_checkpoint.x)
    set_word terrain.speed, (stage_checkpoint.speed)
    ld hl, .director
    xor a
    call actor_new
    ensure nc, "no room for the stage's actor"
    ld de, (stage_checkpoint.resume)
    call actor_start
    pop af
    out (PORT_BANK), a
    ret
.director:
    actor 0, 0
    set_field Actor.x, STAGE_ENTRY_X
    ld hl, (stage_checkpoint.lane)
    ld (ix + Actor.y), hl
    ld a, (stage_checkpoint.state)
    ld (ix + Actor.state), a
    set_byte pool.wave_gap, (stage_checkpoint.wave_gap)
    ld hl, Actor.path.used
    ld de, ix
    add hl, de
    ex de, hl
    ld hl, stage_checkpoint.levels
    ld bc, Thread - Thread.used
    ldir
.tick:
    wait 1
    ld hl, (stage_clock)
    inc hl
    ld (stage_clock), hl
    jr .tick

    section home, optional
stage_mark:
    pop de
    push de
    ld (stage_checkpoint.resume), de
    set_byte stage_checkpoint.bank, (ix + Actor.bank)
    set_word stage_checkpoint.clock, (stage_clock)
    set_word stage_checkpoint.x, (terrain.x)
    set_word stage_checkpoint.speed, (terrain.speed)
    set_word stage_checkpoint.lane, (ix + Actor.y)
    set_byte stage_checkpoint.state, (ix + Actor.state)
    set_byte stage_checkpoint.wave_gap, (pool.wave_gap)
    call thread_running
    .(Thread.used) inc hl
    ld de, stage_checkpoint.levels
    ld bc, Thread - Thread.used
    ldir
    ret

    section home, optional
; Wait for frame hl. If it is too far off for one wait, the line `at`, of a bytes, runs again after
; this one. a is 0 if the frame came from a register, which would not last.
stage_wait:
    ld c, a
    ld de, (stage_clock)
    or a
    sbc hl, de
    ret c
    ret z
    ld a, h
    or a
    ld a, l
    jp z, script_wait
    ld a, c
    or a
    ensure nz, "`at` with a register reaches 255 frames ahead: keep the frame in a variable"
    pop hl
    ld b, 0
    sbc hl, bc
    push hl
    ld a, 255
    jp script_wait

    section home, optional
; Start a wave of a actors of kind hl on path de.
stage_wave:
    or a
    ret z
    push af
    ld bc, hl
    ld hl, .wave
    xor a
    call actor_new_here
    pop hl
    ret c
    ld (iy + Wave.count), h
    ld (iy + Wave.kind), bc
    ld (iy + Wave.path), de
    ld a, (pool.wave_gap)
    xor WAVE_GAP
    ld (iy + Wave.gap), a
    ld de, in_air
    jp actor_start
.wave:
    actor 0, 0
.member:
    ld hl, (ix + Wave.kind)
    ld de, (ix + Wave.path)
    call actor_spawn
    dec (ix + Wave.count)
    jp z, actor_remove
    ld a, (ix + Wave.gap)
    or a
    call nz, script_wait
    jr .member
