; Making and ending actors
;
; Actors are taken from a pool of ACTOR_LIMIT slots, which is emptied when a scene starts. A new
; actor's script runs at once, as far as its first wait.

    ifndef ACTOR_LIMIT
    if linked(room_objects) ; a room makes only the actors that are near, and needs RAM of its own
    define ACTOR_LIMIT 64
    else
    define ACTOR_LIMIT 96
    endif
    endif
    assert 0 < (ACTOR_LIMIT) && (ACTOR_LIMIT) < 256, "ACTOR_LIMIT is 1 to 255"

    struct Queue
first       word
last        word
    ends

    struct Pool
boxes       BoxList         ; every slot that has been used
free        word            ; the last slot to be given back
count       byte            ; slots in use
thread      word            ; the `Thread` that is running, or 0
wave_gap    byte            ; xored with WAVE_GAP, so that 0 is the usual one
phase       byte            ; counts updates
stagger     word            ; grows with each slot that is first used
frozen      byte            ; updates in which nobody takes a turn
meetings    byte            ; in `meetings`
after_turns word            ; a routine, or 0
search      byte            ; not 0 once `actor_hunt` has begun a search in this scene
target_x    word            ; what `aim` aims at
target_y    word
queues      block ACTOR_PRIORITIES * Queue
    ends

    section ram
pool:       Pool

    section ram, optional
actors:     ds (ACTOR_LIMIT) * Actor

; Call a routine that makes an actor, with the kind's bank switched in. If the kind is at home, the
; actor takes the bank that is in already, which must then be the path's.
    macro _make routine, kind, path
    _visible kind
    _in_bank path, cpu_bank(kind) ? cpu_bank(kind) : cpu_bank($)
    if $ < BANK_START
        push af
        ld a, cpu_bank(kind) ? 0 : cpu_bank(path)
        call bank_require
        pop af
    endif
    call far_call
    db cpu_bank(kind)
    dw routine
    endm

; Make an actor at a point, from outside any script. Leaves it in iy, or carry if the pool is full.
; Uses a, bc, de, hl and iy.
    macro create kind, x, y
    _load_two de, x, bc, y
    ld hl, kind
    _make actor_create, kind, 0
    endm

; Make an actor where this one is, and send it along a path: a second script, such as `in_air`.
; Leaves it in iy, or carry if the pool is full. Uses a, bc, de, hl and iy.
    macro spawn kind, path
    ld hl, kind
    ld de, path
    _make actor_spawn, kind, path
    endm

; End this actor, and its script.
    macro vanish
    jp actor_remove
    endm

    section home, optional
; Make an actor at a point, and run its script up to the first wait.
; in:  hl = kind, de = x, bc = y
; out: iy = the actor, or carry if the pool is full
; uses: bc, de, hl
; flow: starts hl as a script
actor_create:
    xor a
    call actor_new
    ret c
    ld (iy + Actor.x), de
    ld (iy + Actor.y), bc
    ld de, in_air
    jp actor_start

    section home, optional
; As `actor_create`, with the point in the registers that every other routine takes one in.
; in:  bc = kind, de = x, hl = y
; out: iy = the actor, or carry if the pool is full
; uses: bc, de, hl
actor_create_at:
    push bc
    ex (sp), hl
    pop bc
    jp actor_create

    section home, optional
; Make an actor with another's position and heading. Its script runs up to the first wait, and
; then its path does.
; in:  ix = the other, hl = kind, de = path
; out: iy = the actor, or carry if the pool is full
; uses: bc, de, hl
; flow: starts hl as a script
actor_spawn:
    xor a
    call actor_new_here
    ret c
    jp actor_start

    section home, optional
; As `actor_new`, with another actor's position, heading and mirroring.
; in:  ix = the other, hl = kind, a = the earliest priority that it may have
; out: iy = the actor, or carry if the pool is full
; uses: hl
actor_new_here:
    call actor_new
    ret c
    push bc
    push de
    ld hl, ix
    ld de, iy
    ld bc, Actor.image
    ldir
    pop de
    pop bc
    ld hl, (ix + Actor.heading)
    ld (iy + Actor.heading), hl
    ld a, (ix + Actor.state)
    and 1 << ACTOR_MIRRORED
    or (iy + Actor.state)
    ld (iy + Actor.state), a
    ret

    section home, optional
; Take a blank actor from the pool, to be filled in before `actor_start`.
; in:  hl = kind, a = the earliest priority that it may have
; out: iy = the actor, or carry if the pool is full
; uses: hl
actor_new:
    push bc
    push de
    push hl
    ld e, a
    call read_hl
    ld bc, actor_launch
    or a
    sbc hl, bc
    pop hl
    jr nz, actor_refuse_kind
    push hl
    call pool_take
    pop hl
    jr c, .done
    ld (iy + Actor.kind), hl
    in a, (PORT_BANK)
    ld (iy + Actor.bank), a
    .(Kind.priority) inc hl
    ld a, (hl)
    cp e
    jr nc, .late_enough
    ld a, e
.late_enough:
    ld (iy + Actor.priority), a
    inc hl
    ld b, (hl)
    ld (iy + Actor.depth), b
    call queue_append
    ld (iy + Actor.state), 1 << ACTOR_ALIVE | 1 << ACTOR_NEW
    ld (iy + Actor.scale_x + 1), high SCALE_ONE
    ld (iy + Actor.scale_y + 1), high SCALE_ONE
    ld (iy + Actor.mover), low actor_fly
    ld (iy + Actor.mover + 1), high actor_fly
    or a
.done:
    pop de
    pop bc
    ret

; Fail, because hl is no kind.
actor_refuse_kind:
    print "this is no kind of actor"
    ld a, h
    and high -BANK_SIZE
    cp high BANK_START
    jr nz, .anywhere
    print " in bank "
    in a, (PORT_BANK)
    call debug_print_decimal
    print ", which is switched in"
.anywhere:
    fail ": a kind's first line is `actor priority, depth`"

; iy = a zeroed slot, or carry. Uses bc and hl.
pool_take:
    call pool_full
    jr nc, .room
    _warn_once "the pool of actors was full, so one was not made: raise ACTOR_LIMIT"
    ret
.room:
    inc (hl)
    ld hl, (pool.free)
    ld a, h
    or l
    jr z, .never_used
    ld iy, (pool.free)
    ld bc, (iy + Actor.next)
    ld (pool.free), bc
    ld a, (iy + Actor.stagger)
    jr .zero
.never_used:
    set_word pool.boxes.first, actors
    set_byte pool.boxes.box, Actor.box
    ld hl, (pool.boxes.count)
    inc hl
    ld (pool.boxes.count), hl
    push de
    ld de, Actor
    ld (pool.boxes.stride), de
    call multiply
    pop de
    ld bc, actors - Actor
    add hl, bc
    ld iy, hl
    push hl
    ld hl, (pool.stagger)
    ld bc, .STAGGER_STEP
    add hl, bc
    ld (pool.stagger), hl
    ld a, l
    add a, low (.STAGGER_FIRST - .STAGGER_STEP)
    ld a, h
    adc a, high (.STAGGER_FIRST - .STAGGER_STEP)
    pop hl
.zero:
    push af
    ld bc, Actor
    call ram_clear
    pop af
    ld (iy + Actor.stagger), a
    or a
    ret
    ; In 8.8. Any would do, but games' replays depend on these, so they owe nothing to the size of an
    ; actor or to where the pool lies.
.STAGGER_FIRST  equ $30c
.STAGGER_STEP   equ 100

; Carry if every slot is in use. Leaves hl at pool.count.
pool_full:
    ld hl, pool.count
    ld a, (ACTOR_LIMIT) - 1
    cp (hl)
    ret

; Put iy at the end of priority a's list. Uses bc, de and hl.
queue_append:
    assert Queue == 4
    add a, a
    add a, a
    ld hl, pool.queues + Queue.last
    call add_hl_a
    ld de, iy
    ld c, (hl)
    ld (hl), e
    inc hl
    ld b, (hl)
    ld (hl), d
    .3 dec hl               ; Queue.first
    ld a, b
    or c
    jr z, .link
    ld hl, Actor.next
    add hl, bc
.link:
    ld (hl), e
    inc hl
    ld (hl), d
    ret

    section home, optional
; Run a new actor's script up to the first wait, and then its path.
; in:  iy = actor, de = path
; out: no carry
; uses: bc, de, hl
actor_start:
    push ix
    ld ix, iy
    ld hl, (pool.thread)         ; a script that spawns is still running
    push hl
    push de
    ld de, (ix + Actor.kind)
    .(Kind) inc de
    ld hl, Actor.script
    call thread_start
    pop de
    ld hl, Actor.path
    bit ACTOR_ALIVE, (ix + Actor.state)
    call nz, thread_start
    pop hl
    ld (pool.thread), hl
    ld iy, ix
    pop ix
    or a
    ret

    section home, optional
; End an actor. It leaves the screen this frame, and so do its children.
; in:  ix = actor
actor_remove:
    xor a
    ld (ix + Actor.state), a
    ld (ix + Actor.box.groups), a
    ld (ix + Actor.touches), a
    ld (ix + Actor.script.wait), a
    ld (ix + Actor.path.wait), a
    ret
