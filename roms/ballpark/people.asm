; The seventeen people on the field, and how they move.

FIELDERS        equ 9
OUTFIELDERS     equ 3
UMPIRES         equ 4
RUNNERS         equ 4       ; the batter is one
PEOPLE          equ FIELDERS + UMPIRES + RUNNERS

BLEND_STEP      equ 36      ; a change of motion takes eight frames
TURN_STEP       equ 9       ; steps of yaw a frame

CARRIES_NOTHING equ 0
CARRIES_GLOVE   equ 1
CARRIES_BAT     equ 2

    struct Person, Detail
velocity    Velocity
steps       word            ; frames still to run
pace        word            ; 8.8 units a frame
heading     byte            ; the yaw that he is turning to
carries     byte
power       byte            ; a batter's: added to the ball's speed
base        byte            ; a runner's: the base that he holds, or is running to
forced      byte            ; not 0 if he had to run to it
settled     byte            ; 1 while he slides or reaches for the ball; 2 once a runner is up
    ends

    section ram
people:
pitcher:        Person
catcher:        Person
first_baseman:  Person
second_baseman: Person
third_baseman:  Person
shortstop:      Person
left_fielder:   Person
centre_fielder: Person
right_fielder:  Person
umpires:        ds Person * UMPIRES
runners:        ds Person * RUNNERS

; Start the person at ix on a motion. Uses hl.
    macro act motion
    load_address motion
    call person_act
    endm

; Call a routine with each of some people in ix. It may change any other register.
    macro for_each first, count, routine
    ld ix, first
    ld b, count
    ld hl, routine
    call people_each
    endm

    section home
; in:  ix = the first, b = how many, hl = routine
; uses: b, de, ix, and what the routine does
people_each:
    push bc, hl
    call call_hl
    pop hl, bc
    ld de, Person
    add ix, de
    djnz people_each
    ret

; Blend from what a person is doing into a new motion.
; in:  ix = person, a:hl = motion
; uses: hl
person_act:
    push af
    dup Instance.other_motion - Instance.motion, n
    set_byte ix + Instance.other_motion + n, (ix + Instance.motion + n)
    edup
    pop af
    ld (ix + Instance.motion), hl
    ld (ix + Instance.motion + 2), a
    ld hl, 0
    ld (ix + Instance.time), hl
    ld (ix + Instance.blend), 255
    ret

; Put a person at a point, at rest and facing home plate, at no particular moment of a motion.
; in:  ix = person, iy = point, a:hl = motion
; uses: bc, de, hl
person_place:
    call person_act
    call random
    ld (ix + Instance.time), a
    xor a
    ld (ix + Instance.blend), a
    ld (ix + Person.steps), a
    ld (ix + Person.steps + 1), a
    copy_point ix, iy
    push iy
    ld iy, home_plate
    call way_to
    pop iy
    ; falls through

; Turn a person at once.
; in:  ix = person, a = yaw
person_point:
    ld (ix + Instance.yaw), a
    ld (ix + Person.heading), a
    ret

; Have a person turn toward a point.
; in:  ix = person, iy = point
; out: hl = its distance
person_face:
    call way_to
    ld (ix + Person.heading), a
    ret

; Send a person to a point at his own pace. He stands ready when he gets there.
; in:  ix = person, iy = point
; uses: de, hl
person_run:
    ld de, (ix + Person.pace)
    ; falls through

; The same, at the pace in de.
; uses: hl
person_run_at:
    ld (MATH_LENGTH), de
    call person_face
    call divided
    ld a, h
    or l
    jr z, person_halt
    call person_running
    ld (ix + Person.steps), hl
    ld hl, (MATH_X)
    ld (ix + Person.velocity.z), hl
    ld hl, (MATH_Y)
    ld (ix + Person.velocity.x), hl
    ret nz
    load_address motion_run
    jp person_act

; in:  ix = person
; out: nz if he is on his way somewhere
person_running:
    ld a, (ix + Person.steps)
    or (ix + Person.steps + 1)
    ret

; in:  ix = person
; uses: hl
person_halt:
    ld hl, 0
    ld (ix + Person.steps), hl
    load_address motion_ready
    jp person_act

; Take one step, if he is running.
; in:  ix = person
; uses: c, de, hl
person_step:
    call person_running
    ret z
    ld hl, Person.velocity
    call point_glide
    ld hl, (ix + Person.steps)
    dec hl
    ld (ix + Person.steps), hl
    ld a, h
    or l
    ret nz
    ld a, (ix + Person.settled)
    or a
    ret nz                  ; let him finish what he is doing
    jr person_halt

; uses: bc, de, hl, ix
people_update:
    ld ix, people
    ld b, PEOPLE
.next:
    inc (ix + Instance.time)
    jr nz, .blend
    inc (ix + Instance.time + 1)
.blend:
    ld a, (ix + Instance.blend)
    sub BLEND_STEP
    jr nc, .blended
    xor a
.blended:
    ld (ix + Instance.blend), a
    ld a, (ix + Person.heading)
    sub (ix + Instance.yaw)
    call nz, .turn
    ld a, (ix + Person.steps)
    or (ix + Person.steps + 1)
    call nz, person_step
    ld de, Person
    add ix, de
    djnz .next
    ret

.turn:                      ; a = how far there is to go
    jp m, .right
    cp TURN_STEP
    jr c, .by
    ld a, TURN_STEP
    jr .by
.right:
    cp -TURN_STEP
    jr nc, .by
    ld a, -TURN_STEP
.by:
    add a, (ix + Instance.yaw)
    ld (ix + Instance.yaw), a
    ret
