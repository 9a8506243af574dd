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

; Begin a kind of actor. Priority 0 to 7 orders its update, 0 first; depth orders its drawing.
    macro actor priority, depth
    assert 0 <= (priority) && (priority) < ACTOR_PRIORITIES, \
        "a priority is 0 to 7; the depth comes second"
    dw actor_launch
    db priority, depth
    endm

; Make sure that this actor will see a label in its turns. Uses a.
    macro _actor_reach label
    _constant_or label, "name the label itself"
    _in_bank label, cpu_bank($)
    ld a, cpu_bank(label)
    call actor_require_bank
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

; Set a word in this actor to a constant, a register pair or a variable.
    macro set_field field, number
    if isregister(number) || ispointer(number) || addressof(number) >= WINDOW_START
        push hl
        ld hl, number
        ld (ix + field), hl
        pop hl
    else
        ld (ix + field), low (number)
        ld (ix + field + 1), high (number)
    endif
    endm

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
