; Actors
;
; An actor is a sprite with a life of its own. Its kind is a script, whose first
; lines say what it looks like and touches, and whose other lines say what it does:
;
;     rock:
;         actor 4, 100
;         picture img_rock
;         box 14, 14, GROUP_ROCK
;         vanish_outside
;         move ANGLE_LEFT, 1.5
;         stop
;
; Each frame, in order of priority and then of age, every actor runs its script and its path, moves,
; runs its `each_frame` routine, animates, and finds what it touches. In all of these ix is the actor.

    ifndef ACTOR_LIMIT
    if linked(room_objects) ; a room makes only the actors that are near, and needs RAM of its own
    define ACTOR_LIMIT 64
    else
    define ACTOR_LIMIT 96
    endif
    endif
    assert 0 < (ACTOR_LIMIT) && (ACTOR_LIMIT) < 256, "ACTOR_LIMIT is 1 to 255"

    ifndef ACTOR_VARIABLES
    define ACTOR_VARIABLES 8
    endif
    assert 8 <= (ACTOR_VARIABLES) && (ACTOR_VARIABLES) <= 128, "ACTOR_VARIABLES is 8 to 128"

ACTOR_PRIORITIES    equ 8
THREAD_LEVELS       equ 3   ; how deep `repeat` and `perform` may nest
THREAD_REPLACED     equ 7   ; a bit of Thread.used: the levels are those of a dropped script

; Bits of Actor.state.
ACTOR_ALIVE         equ 0
ACTOR_CULLED        equ 1   ; goes when it leaves the view
ACTOR_GROUNDED      equ 2   ; moves with the terrain
ACTOR_FACES         equ 3   ; its sprite turns with its heading
ACTOR_MIRRORED      equ 4   ; its scripts' angles are upside down
ACTOR_NEW           equ 5   ; its box has yet to take a step

    struct Level            ; one `repeat` or `perform` that is under way
count       byte
address     word
    ends

    struct Thread           ; a place in a script
wait        byte            ; frames until it goes on; 0 if it is running, or has stopped
resume      word
used        byte            ; bytes of `levels` in use
levels      block THREAD_LEVELS * Level
    ends

    struct Extras
placed      word
guard       byte
reel        byte
facing      byte
facings     word
blockers    byte
floors      byte
ride        word
ride_x      byte
footing     byte
grace       byte
    ends

; An actor's fields, as in `ld a, (ix + Actor.health)`.
    struct Actor
x_fraction  byte            ; it begins as a `Sprite` does, and is drawn as one
x           word
y_fraction  byte
y           word
image       word
angle       byte
scale_x     word
scale_y     word
flags       byte
depth       byte
ink         byte
box         Box             ; what others find: its size, stretched to cover its last step
half_width  byte
half_height byte
touches     byte            ; the groups that it looks for
on_touch    word
walls       byte            ; WALL_ bits, for the sides on which the terrain stopped it
health      byte
on_death    word
flash       byte            ; frames until it can flash again
state       byte
kind        word
bank        byte            ; switched in when it was made, and for each of its turns
priority    byte
next        word            ; in its priority's list, or in the free list
script      Thread
path        Thread
each_frame  word
mover       word            ; the routine that moves it
velocity_x  word            ; 8.8 pixels a frame
velocity_y  word
heading     word            ; 8.8: the high byte is an angle
speed       word
turn        word            ; added to the heading each frame
top_speed   word
thrust      word            ; how fast the speed approaches top_speed
gravity     word            ; added to velocity_y each frame
aim         byte            ; the angle that it fires at
animation   word            ; the next step
hold        byte            ; frames until then; 0 if it is still
parent      word
joint_angle byte            ; where on the parent it is fixed
joint_reach byte
bend        word            ; its heading less the parent's
stagger     byte            ; its slot's own number, which spreads work over frames
    if linked(actor_extras)
extras      Extras
    else
extras      block 0
    endif
variables   block ACTOR_VARIABLES       ; the game's own, zero at first
    final "for more room in Actor.variables, write `define ACTOR_VARIABLES 16` above the include"
    ends
    assert Actor.ink == Sprite.ink && Actor.box == Sprite

; More fields, for rooms, `hurt`, `top_down` and `on_foot`. They take room only if a game's code, or
; a routine that it calls, names one of them.
ACTOR_EXTRAS    equ Actor.extras + 0 * actor_extras
Actor.placed    equ ACTOR_EXTRAS + Extras.placed    ; a word: where a room keeps this object's state
Actor.guard     equ ACTOR_EXTRAS + Extras.guard     ; frames for which `hurt` leaves it alone
Actor.reel      equ ACTOR_EXTRAS + Extras.reel      ; frames for which it is still knocked back
Actor.facing    equ ACTOR_EXTRAS + Extras.facing    ; one of the four ANGLE_ names, if `top_down`
Actor.facings   equ ACTOR_EXTRAS + Extras.facings   ; a word: an animation for each
Actor.blockers  equ ACTOR_EXTRAS + Extras.blockers  ; the groups that stop it
Actor.floors    equ ACTOR_EXTRAS + Extras.floors    ; the groups of actors that it can stand on
Actor.ride      equ ACTOR_EXTRAS + Extras.ride      ; a word: the one under it; high byte 0 if none
Actor.ride_x    equ ACTOR_EXTRAS + Extras.ride_x    ; the low byte of that one's x, a frame ago
Actor.footing   equ ACTOR_EXTRAS + Extras.footing   ; FOOTING_ bits
Actor.grace     equ ACTOR_EXTRAS + Extras.grace     ; frames in which a mistimed press still jumps

    section ram, optional
actor_extras:   ds 1        ; `Actor.extras + Extras.name` is a field that does not link this

    struct Kind
launch      word            ; how a gun fires one
priority    byte
depth       byte            ; the script follows
    ends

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

; Begin a kind of actor. Priority 0 to 7 orders its update, 0 first; depth orders its drawing.
    macro actor priority, depth
    assert 0 <= (priority) && (priority) < ACTOR_PRIORITIES, \
        "a priority is 0 to 7; the depth comes second"
    dw actor_launch
    db priority, depth
    endm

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

; Make sure that this actor will see a label in its turns. Uses a.
    macro _actor_reach label
    _in_bank label, cpu_bank($)
    ld a, cpu_bank(label)
    call actor_require_bank
    endm

; Make an actor at a point, from outside any script. Leaves it in iy, or carry if the pool is full.
; Uses a, bc, de, hl and iy.
    macro create kind, x, y
    _load_two de, x, bc, y
    ld hl, kind
    _make actor_create, kind, 0
    endm

; Make an actor where this one is, and send it along a path: a second script, such as `in_air`.
; Uses a, bc, de, hl and iy.
    macro spawn kind, path
    ld hl, kind
    ld de, path
    _make actor_spawn, kind, path
    endm

; End this actor, and its script.
    macro vanish
    jp actor_remove
    endm

; From now on, vanish within four frames of getting VIEW_MARGIN pixels outside the camera's view.
    macro vanish_outside
    set ACTOR_CULLED, (ix + Actor.state)
    endm

; From now on, call a routine after each move; 0 for none. Uses a.
    macro each_frame routine
    _actor_reach routine
    set_field Actor.each_frame, routine
    endm

; Call a routine for the actor in iy, such as the one touched: ix and iy change places meanwhile.
; Uses a, de and hl.
    macro as_other routine
    call actors_swap
    call routine
    call actors_swap
    endm

; Set a word in this actor.
    macro set_field field, number
    _constant number
    ld (ix + field), low (number)
    ld (ix + field + 1), high (number)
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
; Fail unless a is 0, or the bank that the turns of the actor at ix run in.
actor_require_bank:
    or a
    ret z
    cp (ix + Actor.bank)
    ret z
    ld b, a
    call bank_print_needed
    print ", but the actor runs in bank "
    ld a, (ix + Actor.bank)
    call debug_print_decimal
    fail ": move the label home, or put the actor's kind in the same bank"

    section home, optional
; Exchange ix and iy. Keeps the flags.
; in:  ix, iy
; out: ix, iy
actors_swap:
    push ix
    ex (sp), iy
    pop ix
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
