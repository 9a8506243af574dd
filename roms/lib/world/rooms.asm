; Rooms and doors
;
; A room is a map with its objects, and a scene of its own. An object becomes an actor as the view
; comes near it from any side, and that actor vanishes once it is far outside. Unless it is taken, the
; object comes back when its place has been out of view. The view scrolls, or flips a screen at a time.
;
;     cave:
;         show_map map_cave_whole
;         use_room map_cave_things, map_cave_object_size
;         create hero, 0, 0           ; whose script calls room_arrive
;     .frame:
;         call actors_update
;         call room_flip              ; to scroll: move the camera, and call room_update
;         call camera_update
;         call frame_wait
;         jr .frame
;
; For doors, the map's `fields` begin with "to" and "gate". A door leads to the scene that its `to`
; names, where the player arrives on the object that has the same `gate`, from 1 to 255: usually the
; door that leads back. A save point or checkpoint is an object with a gate, which sets `room_gate`.

    ifndef ROOM_OBJECTS
    define ROOM_OBJECTS 256
    endif
    assert 0 < (ROOM_OBJECTS) && (ROOM_OBJECTS) <= 2048, "ROOM_OBJECTS is 1 to 2,048"

ROOM_NEAR       equ 32      ; objects this far outside a scrolling view come in
ROOM_FAR        equ 48      ; and those this far outside may come back
FLIP_STEP       equ 12      ; pixels a frame

; An object's states. They are groups of a box, so that the math unit finds the objects in each.
PLACED_TAKEN    equ 0
PLACED_WAITING  equ %0001
PLACED_MADE     equ %0010
PLACED_GONE     equ %0100   ; its actor has ended, and its place has been in view ever since
PLACED_HELD     equ %1000   ; the same, while the rest are told from it

    struct Placed           ; it begins as a `Sprite` does
x_fraction  byte
x           word
y_fraction  byte
y           word
box         Box
    ends

ROOM_PLAYER_GONE equ 1      ; as `room.player`, once another actor may have its slot

    struct Room
placed      BoxList
table       word
size        word            ; of one object
banks       word            ; the first object's `ObjectBanks`
bank        byte            ; switched in at `use_room`
names       d24             ; a dword for each object, the same from one build to the next
player      word
flips       byte            ; not 0 if the view moves a screen at a time
sliding     byte
    ends

; The first two fields of a door, as in `ld a, (ix + Door.gate)`.
    struct Door, Actor.variables
to          word
gate        word
    ends

    section ram
room:           Room

    section ram, optional
; The gate at which the player arrives in the next room, or 0 for none.
room_gate:      ds 1

    section ram, optional
room_objects:   ds (ROOM_OBJECTS) * Placed

; Choose the object layer of this scene's room. It may lie in any bank. Uses a, bc, de and hl.
    macro use_room objects, size
    _visible objects
    _load_object_size size
    ld hl, objects
    call far_call
    db cpu_bank(objects)
    dw room_use
    endm

; Keep this object's actor, however far it is from the view.
    macro stay_outside
    res ACTOR_CULLED, (ix + Actor.state)
    endm

; From now on, be a door for actors of these groups. One that has arrived here must step off first.
; Uses a, bc, de, hl and iy.
    macro doorway groups
    _lasting groups
.occupied:
    wait 1
    ld a, groups
    call actor_overlap
    jr nz, .occupied
    on_touch groups, door_enter
    endm

    section home, optional
; Choose the object layer of this scene's room.
; in:  hl = the table of a map that has `spawn`, de = bytes of one object
; uses: bc, de, hl
room_use:
    ld (room.table), hl
    ld (room.size), de
    ld bc, (room.placed.first)
    inc b
    dec b
    ensure z, "a scene has one room: go to another with next_scene"
    call objects_find_banks
    ld (room.banks), bc
    ld a, b
    or c
    ensure nz, "a room's objects come from a map that has a spawn key in cart.toml"
    in a, (PORT_BANK)
    ld (room.bank), a
    push hl
    ld hl, ObjectBanks
    add hl, bc
    ld de, room.names
    ld bc, 3
    ldir
    set_word room.placed.first, room_objects
    set_word room.placed.stride, Placed
    set_byte room.placed.box, Placed.box
    pop hl
    push ix
    ld ix, room_objects
.next:
    call objects_ended
    jr z, .listed
    push hl
    call .list
    pop hl
    ld de, (room.size)
    add hl, de
    jr .next
.listed:
    pop ix
    ret

.list:                      ; the object at hl, in the `Placed` at ix, which is then stepped on
    ld bc, (room.placed.count)
    push hl
    ld hl, -(ROOM_OBJECTS)
    add hl, bc
    pop hl
    ensure nc, "this room has too many objects: raise ROOM_OBJECTS"
    .(MapObject.x) inc hl
    ldi de, (hl)
    ld (ix + Placed.x), de
    ld de, (hl)
    ld (ix + Placed.y), de
    _go_far room_list_far
    set_field Placed.box.half_width, 0
    ld hl, bc
    inc bc
    ld (room.placed.count), bc
    call taken_find
    and (hl)
    ld (ix + Placed.box.groups), PLACED_WAITING
    jr z, .stated
    ld (ix + Placed.box.groups), PLACED_TAKEN
.stated:
    ld de, Placed
    add ix, de
    ret

    section home, optional
; Fail unless this scene has a room. Uses hl.
room_require:
    ld hl, (room.placed.first)
    inc h
    dec h
    ensure nz, "there is no room: this scene needs use_room"
    ret

    section home, optional
; Make an actor the room's player, and put it on the object whose gate is `room_gate`, unless that is 0.
; in:  ix = actor
; uses: bc, de, hl
; flow: restores a bank
room_arrive:
    ld (room.player), ix
    ld a, (room_gate)
    or a
    ret z
    call room_require
    push iy
    in a, (PORT_BANK)
    push af
    ld a, (room.bank)
    out (PORT_BANK), a
    ld iy, (room.table)
    ld de, (room.size)
    ld hl, MapObject + Door.gate - Door.to
    or a
    sbc hl, de
    ensure c, "a map with doors has fields = [\"to\", \"gate\"] in cart.toml, before any others"
.next:
    ld hl, iy
    call objects_ended
    jr z, .no_such_gate
    ld a, (room_gate)
    sub (iy + MapObject + Door.gate - Door.to)
    or (iy + MapObject + Door.gate + 1 - Door.to)
    jr z, .found
    add iy, de
    jr .next
.found:
    ld hl, (iy + MapObject.x)
    ld de, (terrain.x)
    sbc hl, de
    ld (ix + Actor.x), hl
    ld hl, (iy + MapObject.y)
    ld (ix + Actor.y), hl
    pop af
    out (PORT_BANK), a
    pop iy
    ret
.no_such_gate:
    print "no object in this room has gate "
    ld a, (room_gate)
    call debug_print_decimal
    fail ": give that property to the one that the player arrives on"

    section home, optional
; Go through a door: fade out, and start the scene that it names. Never returns.
; in:  ix = an actor with the fields of a `Door`, in its own turn
; flow: never returns
door_enter:
    ld a, (ix + Door.gate + 1)
    or a
    ensure z, "a gate is 1 to 255"
    set_byte room_gate, (ix + Door.gate)
    ld hl, (ix + Door.to)
    ld a, h
    or l
    ensure nz, "this door leads nowhere: give it a `to` property that names a scene"
    jp scene_change

    section home, optional
; Bring in the objects that the view has come near. Call it each frame, once the camera has moved.
; If the pool is full, they wait.
; uses: bc, de, hl, iy
room_update:
    _go_far room_update_far
    call room_require
    ld a, ROOM_FAR
    call room_look
    ld bc, PLACED_GONE << 8 | PLACED_HELD
    call .change
    ld hl, $ffff
    ld (MATH_HALF_WIDTH), hl
    ld (MATH_HALF_HEIGHT), hl
    ld bc, PLACED_GONE << 8 | PLACED_WAITING
    call .change
    ld bc, PLACED_HELD << 8 | PLACED_GONE
    call .change
.next:
    call pool_full
    ret c
    ld a, ROOM_NEAR
    call room_look          ; afresh, as an object's script may search too
    set_byte MATH_GROUPS, PLACED_WAITING
    math MATH_FIND_BOX
    call boxes_found
    ret z
    call room_make
    jr .next

.change:                    ; every object found in state b, to state c
    set_byte MATH_GROUPS, b
    ld a, MATH_FIND_BOX
.search:
    out (PORT_MATH), a
    call boxes_found
    ret z
    ld (iy + Placed.box.groups), c
    ld a, MATH_FIND_NEXT
    jr .search

; Get ready to search the objects in the view, with a margin of a if it scrolls. Uses de and hl.
room_look:
    ld hl, room.flips
    inc (hl)
    dec (hl)
    jr z, .margin_known
    xor a
.margin_known:
    ld e, a
    ld d, 0
    ld hl, SCREEN_WIDTH / 2 + 1         ; so an object on a line between screens is in both
    add hl, de
    ld (MATH_HALF_WIDTH), hl
    ld hl, SCREEN_HEIGHT / 2 + 1
    add hl, de
    ld (MATH_HALF_HEIGHT), hl
    ld hl, (camera.x)
    ld de, (terrain.x)
    add hl, de
    ld de, SCREEN_WIDTH / 2
    add hl, de
    ld (MATH_X), hl
    ld hl, (camera.y)
    ld de, SCREEN_HEIGHT / 2
    add hl, de
    ld (MATH_Y), hl
    set_word MATH_LIST, room.placed
    ret

    section home, optional
; Make the object that a search has found, whose `Placed` is at iy. Uses bc, de, hl and iy.
; flow: restores a bank
room_make:
    ld (iy + Placed.box.groups), PLACED_MADE
    ld de, Placed.box.groups
    add iy, de
    ld (object_placed), iy
    ld de, (MATH_INDEX)
    ld hl, (room.banks)
    .(ObjectBanks) sub hl, de
    ld bc, hl
    ld hl, (room.size)
    call multiply
    ld de, (room.table)
    add hl, de
    ld de, (room.size)
    in a, (PORT_BANK)
    push af
    ld a, (room.bank)
    out (PORT_BANK), a
    call object_create
    pop af
    out (PORT_BANK), a
    ret

    section home, optional
; Show the screen of the map that the room's player is in, with its objects. When the player leaves it,
; the actors stand still while the view slides to the next; bullets, and actors that vanish outside,
; are left behind. Call it each frame, after `actors_update`.
; out: nz while the view slides
; uses: bc, de, hl, ix, iy
room_flip:
    _go_far room_flip_far
    ld ix, (room.player)
    ld a, ixh
    or ixl
    ensure nz, "the room has no player: its script must call room_arrive"
    ld a, ixh
    or a
    jr z, .still            ; the player has gone
    call .screen
    ld hl, room.flips
    ld a, (hl)
    ld (hl), 1
    or a
    jr nz, .shown
    ld (camera.x), de
    ld (camera.y), bc
.shown:
    call .arrived
    jr nz, .slide
.still:
    call room_update_far
    xor a
    ret

.slide:
    ld hl, room.sliding
    ld a, (hl)
    ld (hl), 1
    or a
    call z, .set_off
    freeze 1
    push bc, de
    push bc
    ld bc, FLIP_STEP
    ld hl, (camera.x)
    call approach_word
    ld (camera.x), hl
    pop de
    ld hl, (camera.y)
    call approach_word
    ld (camera.y), hl
    pop de, bc
    call .arrived
    ret nz
    ld (room.sliding), a
    ld hl, .leave_behind
    call actors_each
    or 1
    ret

.set_off:                   ; fill the next screen, so that it slides in whole
    ld hl, (camera.x)
    push hl
    ld hl, (camera.y)
    push hl, bc, de
    ld (camera.x), de
    ld (camera.y), bc
    call actor_keep_in_view
    set_word bullets.count, 0
    call room_update_far
    pop de, bc, hl
    ld (camera.y), hl
    pop hl
    ld (camera.x), hl
    ret

.leave_behind:
    bit ACTOR_CULLED, (ix + Actor.state)
    ret z
    ld hl, (ix + Actor.x)
    ld de, (camera.x)
    ld bc, -(SCREEN_WIDTH + 1)
    call .outside
    ld hl, (ix + Actor.y)
    ld de, (camera.y)
    ld bc, -(SCREEN_HEIGHT + 1)
    call nc, .outside
    jp c, actor_remove
    ret
.outside:
    sub hl, de
    add hl, bc
    ret

.arrived:                   ; z, and a = 0, if the camera is at (de, bc)
    ld hl, (camera.x)
    xor a
    sbc hl, de
    ret nz
    ld hl, (camera.y)
    sbc hl, bc
    ret

.screen:                    ; (de, bc) = the corner of the player's screen
    ld hl, (ix + Actor.x)
    ld de, (terrain.width)
    ld bc, SCREEN_WIDTH
    call .round_down
    push hl
    ld hl, (ix + Actor.y)
    ld de, (terrain.height)
    ld bc, SCREEN_HEIGHT
    call .round_down
    ld bc, hl
    pop de
    ret
.round_down:                ; hl, kept below de unless that is 0, to a multiple of bc
    push bc
    dec de
    res 7, d
    ld bc, de
    ld de, 0
    call clamp
    pop bc
    push hl
    call divide
    pop hl
    sub hl, bc
    ret
