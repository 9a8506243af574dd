; Collisions between actors
;
; An actor has a box, centred on it, in any of eight groups that the game names with one bit each.
; A fast actor's box is stretched to the length of its step, so the boxes of one frame and the next
; leave no gap, and nothing that flies or is carried passes through anything. `place` and `shift`
; are jumps, which touch nothing on the way; but to a child, a jump of under 128 pixels is a step.

MEETING_LIMIT   equ 64

    struct Meeting          ; two actors that touch, of which the first has been told
first       word
second      word
touching    byte            ; in this update
    ends

    section ram, optional
meetings:   ds MEETING_LIMIT * Meeting

; Give this actor a box of 2 to 510 pixels each way, and put it in some groups, or in none.
; Uses a and de.
    macro box width, height, groups
    _constant width
    _constant height
    assert 0 <= ((width) <? (height)) && ((width) >? (height)) < 512, \
        "a box is up to 510 pixels each way"
    _load a, groups
    ld de, ((height) / 2) << 8 | ((width) / 2)
    call actor_set_box
    endm

; From now on, call a routine for each actor of these groups that this one overlaps, with it in iy.
; Uses a.
    macro on_touch groups, routine
    ld (ix + Actor.touches), groups
    _actor_reach routine
    set_field Actor.on_touch, routine
    endm

; As `on_touch`, but once for each actor, until the two have been apart again. Up to 64 pairs may
; be meeting at once. Uses a.
    macro on_meet groups, routine
    on_touch groups, .touched
    _actor_reach routine
    jr .set
.touched:
    call actors_meet
    jp nz, routine
    ret
.set:
    endm

; Pause until no actor is in any of these groups.
    macro wait_for_none groups
    _lasting groups
.check:
    wait 1
    _load a, groups
    call actors_find
    jr nz, .check
    endm

; Change a side of the box, without undoing this frame's stretch.
    macro _resize half, box_half, new_half
    ld a, (ix + box_half)
    cp (ix + half)
    jr z, .plain
    cp new_half
    jr nc, .resized
.plain:
    ld (ix + box_half), new_half
.resized:
    ld (ix + half), new_half
    endm

    section home, optional
; Set an actor's box.
; in:  ix = actor, e = half its width, d = half its height, a = groups
actor_set_box:
    ld (ix + Actor.box.groups), a
    _resize Actor.half_width, Actor.box.half_width, e
    _resize Actor.half_height, Actor.box.half_height, d
    ret

; Turn the high byte of an 8.8 step, in a, into the most whole pixels that it can cover.
    macro _step_length
    or a
    jp p, .forward
    cpl
.forward:
    inc a
    endm

; Fit a side of the box to the step in a.
    macro _fit_side half, box_half
    _step_length
    ld c, (ix + half)
    cp c
    jr c, .fitted
    ld b, (ix + box_half)
    call box_stretch
.fitted:
    ld (ix + box_half), c
    endm

    section home, optional
; Stretch the box to cover a step by the actor's velocity. Uses bc and de.
actor_fit_box:
    ld e, (ix + Actor.velocity_x + 1)
    ld d, (ix + Actor.velocity_y + 1)
    bit ACTOR_GROUNDED, (ix + Actor.state)
    jr z, actor_cover_step
    ld a, (terrain.drift)
    add a, e
    ld e, a
    ; falls through

; Stretch an actor's box to cover this frame's step. For a game's own `Actor.mover`.
; in:  ix = actor, e = pixels right, d = pixels down, both signed and rounded down
; uses: bc
actor_cover_step:
    ld a, (ix + Actor.half_width)
    or a
    ret z                   ; it has no box
    ld a, e
    _fit_side Actor.half_width, Actor.box.half_width
    ld a, d
    _fit_side Actor.half_height, Actor.box.half_height
    res ACTOR_NEW, (ix + Actor.state)
    ret

; Grow c, half of a side, to half of the step a; and further if it must, to meet the last frame's
; half side b. A new actor has no last frame, so its box reaches back to where it began.
box_stretch:
    bit ACTOR_NEW, (ix + Actor.state)
    jr nz, .at_least
    push af
    sub b
    call nc, .at_least
    pop af
    srl a
    inc a
.at_least:
    cp c
    ret c
    ld c, a
    ret

    section home, optional
; Find the first actor of some groups that overlaps this one.
; in:  ix = actor, a = groups
; out: nz if there is one, and then iy = it
; uses: hl
actor_overlap:
    ld hl, pool.boxes
    ; falls through

; The same, in the list at hl.
boxes_search:
    call boxes_prepare
    math MATH_FIND_BOX | MATH_OF_SUBJECT
    jp boxes_found

    section home, optional
; Find any actor of some groups, wherever it is.
; in:  a = groups
; out: nz if there is one, and then iy = it
; uses: hl
actors_find:
    ld hl, pool.boxes
    call boxes_prepare
    ld hl, $ffff
    ld (MATH_HALF_WIDTH), hl
    ld (MATH_HALF_HEIGHT), hl
    math MATH_FIND_BOX
    jp boxes_found

    section home, optional
; Get ready to search the list at hl for boxes of groups a that overlap the actor.
boxes_prepare:
    ld (MATH_LIST), hl
    ld (MATH_GROUPS), a
    ld (MATH_SUBJECT), ix
    set_byte MATH_SUBJECT_BOX, Actor.box
    ret

boxes_found:
    ld iy, (MATH_FOUND)
    ld a, (MATH_HIT)
    or a
    ret

    section home, optional
; Call the actor's `on_touch` for everything of groups a that it overlaps, while it still cares.
actor_touch:
    call actor_overlap
.found:
    ret z
    ld hl, (MATH_INDEX)     ; the routine may search too
    push hl
    ld hl, (ix + Actor.on_touch)
    call call_hl
    pop hl
    ld (MATH_INDEX), hl
    ld a, (ix + Actor.touches)
    ld hl, pool.boxes
    call boxes_prepare
    math MATH_FIND_NEXT | MATH_OF_SUBJECT
    call boxes_found
    jr .found

    section home, optional
; Note that ix touches iy in this update; nz if it did not in the last. Uses bc, de and hl.
actors_meet:
    _go_far actors_meet_far
    set_word pool.after_turns, meetings_prune
    ld de, ix
    ld bc, iy
    push ix
    ld ix, meetings
    ld a, (pool.meetings)
.next:
    or a
    jr z, .new
    ld hl, (ix + Meeting.first)
    sbc hl, de
    jr nz, .other
    ld hl, (ix + Meeting.second)
    sbc hl, bc
    jr z, .note
.other:
    .(Meeting) inc ix
    dec a
    jr .next
.new:
    ld hl, pool.meetings
    ld a, (hl)
    cp MEETING_LIMIT
    jr z, .full
    inc (hl)
    ld (ix + Meeting.first), de
    ld (ix + Meeting.second), bc
.note:
    ld (ix + Meeting.touching), 1
    pop ix
    ret
.full:
    _warn_once "more than 64 pairs of actors met at once, so the rest had to wait"
    pop ix
    ret

    section home, optional
; Forget the pairs that have parted, and those with a slot that a new actor may now take.
meetings_prune:
    ld a, (pool.meetings)
    or a
    ret z
    _go_far meetings_prune_far
    ld b, a
    ld c, 0                 ; how many are kept, at de
    ld de, meetings
    ld ix, meetings
.next:
    srl (ix + Meeting.touching)
    jr nc, .dropped
    ld hl, (ix + Meeting.first)
    call .alive
    ld hl, (ix + Meeting.second)
    call nz, .alive
    jr z, .dropped
    push bc
    ld hl, ix
    ld bc, Meeting
    ldir
    pop bc
    inc c
.dropped:
    .(Meeting) inc ix
    djnz .next
    set_byte pool.meetings, c
    ret
.alive:
    ld iy, hl
    bit ACTOR_ALIVE, (iy + Actor.state)
    ret
