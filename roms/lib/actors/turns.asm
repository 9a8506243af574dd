; The actors' turns
;
; An actor that ends keeps its slot until every turn is over, so that nothing that points at it
; can find another actor there in the same frame.

; Let no actor take a turn for some frames, up to 255, though all are drawn: for hit-stop. Actors
; miss any press in that time. Uses a.
    macro freeze frames
    set_byte pool.frozen, frames
    endm

; view: pool at = actors, size = Actor, count = actors.bytes / Actor, used = {pool.boxes.count},
;   kind = Actor.kind, bank = Actor.bank, alive = Actor.state, alive_mask = 1 << ACTOR_ALIVE,
;   free = pool.free, next = Actor.next
; view: boxes list = pool.boxes

    section home, optional
; Give every actor its turn, take back the slots of those that ended, and draw the rest.
; uses: bc, de, hl, ix, iy
actors_update:
    ld a, (pool.frozen)
    sub 1
    jr c, .turns
    ld (pool.frozen), a
    call actors_sweep
    jr .draw
.turns:
    ld hl, pool.phase
    inc (hl)
    in a, (PORT_BANK)
    push af
    ld hl, actor_turn
    call actors_each
    pop af
    out (PORT_BANK), a
    call actors_sweep
    ld hl, (pool.after_turns)
    call call_if_set
.draw:
    ld hl, actors
    ld de, Actor
    ld bc, (pool.boxes.count)
    jp sprites_draw

    section home, optional
; Call a routine for every living actor, in the order of their turns.
; in:  hl = routine, which gets the actor in ix and may change any register
; uses: bc, de, hl, iy
actors_each:
    push ix
    ex de, hl               ; de = routine
    ld hl, pool.queues
    ld b, ACTOR_PRIORITIES
.queue:
    push bc
    push hl
    call read_hl
.actor:
    ld a, h
    or a
    jr z, .next_queue
    push de
    push hl
    ld ix, hl
    ex de, hl
    bit ACTOR_ALIVE, (ix + Actor.state)
    call nz, call_hl
    pop ix
    pop de
    ld hl, (ix + Actor.next)
    jr .actor
.next_queue:
    pop hl
    pop bc
    .(Queue) inc hl
    djnz .queue
    pop ix
    ret

; Go on with one of the actor's threads, if its time has come. Returns if that ends the actor.
    macro _count_down offset
    ld a, (ix + offset + Thread.wait)
    or a
    jr z, .waiting
    dec (ix + offset + Thread.wait)
    jr nz, .waiting
    ld hl, offset
    call thread_resume
    bit ACTOR_ALIVE, (ix + Actor.state)
    ret z
.waiting:
    endm

    section home, optional
; flow: restores a bank
actor_turn:
    ld a, (ix + Actor.bank)
    out (PORT_BANK), a
    if linked(actor_extras)
    ld a, (ix + Actor.extras.guard)
    or a
    jr nz, .guarded
    endif
.scripts:
    _count_down Actor.script
    _count_down Actor.path

    ld hl, (ix + Actor.mover)
    call call_hl
    bit ACTOR_FACES, (ix + Actor.state)
    jr z, .turned
    ld a, (ix + Actor.heading + 1)
    ld (ix + Actor.angle), a
.turned:
    ld hl, (ix + Actor.each_frame)
    ld a, h
    or l
    call nz, call_hl
.animate:
    ld a, (ix + Actor.hold)
    or (ix + Actor.flash)
    call nz, actor_animate

    bit ACTOR_CULLED, (ix + Actor.state)
    jr z, .in_view
    ld a, (pool.phase)      ; a quarter of the pool each frame
    add a, (ix + Actor.stagger)
    and 3
    jr nz, .in_view
    call camera_sees
    jp nc, actor_remove
.in_view:
    ld a, (ix + Actor.touches)
    or a
    jp nz, actor_touch
    ret
    if linked(actor_extras)
.guarded:
    call actor_recover
    jp z, .scripts
    call actor_reel
    jr .animate
    endif

; Unlink the dead. A child is later in the order than its parent, so one pass takes whole families.
actors_sweep:
    ld iy, pool.queues
    ld b, ACTOR_PRIORITIES
.queue:
    ld de, 0                ; de = the last that lives
    ld hl, iy               ; hl = the link to the next
.actor:
    ld a, (hl)
    ld ixl, a
    inc hl
    ld a, (hl)
    dec hl
    or a
    jr z, .next_queue
    ld ixh, a
    ld a, (ix + Actor.parent + 1)
    or a
    call nz, .follow_parent
    bit ACTOR_ALIVE, (ix + Actor.state)
    jr z, .dead
    ld de, ix
    ld hl, Actor.next
    add hl, de
    jr .actor
.dead:
    ld a, (ix + Actor.next)
    ld (hl), a
    inc hl
    ld a, (ix + Actor.next + 1)
    ld (hl), a
    dec hl
    push hl
    call pool_give_back
    pop hl
    jr .actor
.next_queue:
    ld (iy + Queue.last), de
    .(Queue) inc iy
    djnz .queue
    ret
.follow_parent:
    push iy
    ld iyh, a
    ld a, (ix + Actor.parent)
    ld iyl, a
    bit ACTOR_ALIVE, (iy + Actor.state)
    call z, actor_remove
    pop iy
    ret

; Hide the actor at ix, and put its slot on the free list. Uses hl.
pool_give_back:
    set_field Actor.image, 0
    ld (ix + Actor.box.groups), 0       ; a callback may give a box to one that has ended
    if linked(room_objects)
    ld hl, (room.player)
    ld a, ixl
    cp l
    jr nz, .no_player
    ld a, ixh
    cp h
    jr nz, .no_player
    set_word room.player, ROOM_PLAYER_GONE
.no_player:
    ld hl, (ix + Actor.placed)
    inc h
    dec h
    jr z, .free
    sla (hl)                            ; from PLACED_MADE to PLACED_GONE, unless it was taken
.free:
    endif
    ld hl, (pool.free)
    ld (ix + Actor.next), hl
    ld (pool.free), ix
    ld hl, pool.count
    dec (hl)
    ret
