; Collisions between actors
;
; An actor has a box, centred on it, in any of eight groups that the game names with one bit each.
; A fast actor's box is stretched to the length of its step, so the boxes of one frame and the next
; leave no gap, and nothing passes through anything.

; Give this actor a box of 2 to 510 pixels each way, and put it in some groups, or in none.
    macro box width, height, groups
    ld de, ((height) / 2) << 8 | ((width) / 2)
    ld a, groups
    call actor_set_box
    endm

; From now on, call a routine for each actor of these groups that this one overlaps, with it in iy.
    macro on_touch groups, routine
    ld (ix + Actor.touches), groups
    set_field Actor.on_touch, routine
    endm

; Give this actor up to 255 points of health, and the script that it changes to when they are gone.
    macro health points, last_script
    ld (ix + Actor.health), points
    set_field Actor.on_death, last_script
    endm

; Pause until no actor is in any of these groups.
    macro wait_for_none groups
.check:
    wait 1
    ld a, groups
    call actors_find
    jr nz, .check
    endm

    section home, optional
; Set an actor's box.
; in:  ix = actor, e = half its width, d = half its height, a = groups
actor_set_box:
    ld (ix + Actor.half_width), de
    ld (ix + Actor.box.groups), a
    jp actor_fit_box

; Given a velocity's high byte in a, leave half of the box's side there: at least half of the step.
    macro _half_side least
    or a
    jp p, .forward
    cpl
.forward:
    inc a                   ; the most whole pixels that a step can cover
    rra                     ; the carry is clear
    inc a
    cp least
    jr nc, .fast
    ld a, least
.fast:
    endm

    section home, optional
; Make the box as large as the actor's size or its step, whichever is more.
actor_fit_box:
    ld a, (ix + Actor.half_width)
    or a
    ret z                   ; it has no box
    ld a, (ix + Actor.velocity_x + 1)
    _half_side (ix + Actor.half_width)
    ld (ix + Actor.box.half_width), a
    ld a, (ix + Actor.velocity_y + 1)
    _half_side (ix + Actor.half_height)
    ld (ix + Actor.box.half_height), a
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
; Take health from an actor, and flash it. When none is left it stops touching and being touched,
; leaves its path, and starts its last script. An actor that was given no health cannot be hurt.
; in:  iy = the actor, a = points
; out: carry if this killed it
; uses: de
actor_hurt:
    ld e, a
    ld a, (iy + Actor.health)
    or a
    ret z
    push ix
    ld ix, iy
    sub e
    jr z, .killed
    jr c, .killed
    ld (ix + Actor.health), a
    call actor_flash
    pop ix
    ret
.killed:
    xor a
    ld (ix + Actor.health), a
    ld (ix + Actor.box.groups), a
    ld (ix + Actor.touches), a
    ld de, in_air
    call actor_follow
    ld de, (ix + Actor.on_death)
    call actor_become
    pop ix
    scf
    ret
