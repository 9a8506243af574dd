; A map's objects
;
; With `spawn = "*"` on a map in cart.toml, each object placed in Tiled names a kind of actor by
; its class. Its `fields` are in `Actor.variables` when its script starts, a word each.
;
;     create_objects map_caves_things, map_caves_object_size

    struct MapObject
kind        word            ; 0 ends the table
x           word
y           word            ; its fields follow
    ends

; A corner of a route that is drawn in Tiled, such as `map_caves_route_guard`.
    struct RoutePoint
x           word
y           word
next        word            ; a polygon's last leads to its first, and a polyline's is 0
    ends

    ; The build follows a table with `dw $`, which tells it from one that was written by hand, and
    ; then with one of these for each object, last first. Last is the bus address of their names.
    struct ObjectBanks
kind        byte
fields      byte            ; of the labels among them
    ends

    section ram, optional
objects_next:   ds 2        ; the first that `objects_update` has yet to make
objects_size:   ds 2
objects_banks:  ds 2        ; its `ObjectBanks`, or 0
objects_bank:   ds 1        ; switched in at `use_objects`

    section ram, optional
object_placed:  ds 2        ; the `Actor.placed` of the next object that is made

; Make an actor for every object of an object layer, at once. Uses a, bc, de, hl and iy.
    macro create_objects objects, size
    _load_objects objects, size
    call objects_create
    ensure nc, "no room for every object: raise ACTOR_LIMIT, or bring them in with use_objects"
    endm

; Choose the object layer that `objects_update` brings in: for a level with more than the pool holds.
; Uses a and hl.
    macro use_objects objects, size
    push de
    _load_objects objects, size
    call objects_use
    pop de
    endm

    macro _load_objects objects, size
    _reach objects
    _load_object_size size
    ld hl, objects
    endm

    macro _load_object_size size
    if isnumber(size)
        assert (size) <= MapObject + (ACTOR_VARIABLES), "these objects have ", (size) - MapObject, \
            " bytes of fields, more than an actor holds: raise ACTOR_VARIABLES"
    endif
    _load de, size
    endm

    section home, optional
; Make an actor for every object of a table.
; in:  hl = table, de = bytes of one object
; out: carry if the pool was full
; uses: bc, de, hl, iy
objects_create:
    call objects_find_banks
.next:
    call objects_ended
    ret z
    call object_create
    jr nc, .next
    ret

    section home, optional
; Choose the table at hl, of objects of de bytes.
objects_use:
    push bc
    ld (objects_next), hl
    ld (objects_size), de
    call objects_find_banks
    ld (objects_banks), bc
    in a, (PORT_BANK)
    ld (objects_bank), a
    pop bc
    ret

    section home, optional
; Make an actor for each object that the right of the view has come near, once. If the pool is
; full, they wait.
; uses: bc, de, hl, iy
; flow: restores a bank
objects_update:
    in a, (PORT_BANK)
    push af
    ld a, (objects_bank)
    call bank_switch
    call .next
    pop af
    out (PORT_BANK), a
    ret
.next:
    ld hl, (objects_next)
    ld a, h
    or l
    call nz, objects_ended
    ret z
    ld iy, hl
    call pool_full
    ret c
    ld hl, (camera.x)
    ld de, (terrain.x)
    add hl, de
    ld de, SCREEN_WIDTH + VIEW_MARGIN / 2
    add hl, de
    ld de, (iy + MapObject.x)
    call compare_signed
    ret c
    ld hl, (objects_next)
    ld de, (objects_size)
    ld bc, (objects_banks)
    call object_create
    ld (objects_next), hl
    ld (objects_banks), bc
    jr .next

    section home, optional
; z if hl is at the end of its table. No carry.
objects_ended:
    ld a, (hl)
    inc hl
    or (hl)
    dec hl
    ret

; bc = the `ObjectBanks` of the object at hl, of de bytes; or 0 if its table has none.
objects_find_banks:
    push hl
    ld hl, MapObject + (ACTOR_VARIABLES)
    sub hl, de
    ensure nc, "these objects have more fields than an actor holds: raise ACTOR_VARIABLES"
    pop hl
    push hl
    ld bc, 0
.count:
    call objects_ended
    jr z, .counted
    add hl, de
    .(ObjectBanks) inc bc
    jr .count
.counted:
    .2 inc hl
    push de
    ld de, hl
    call read_hl
    sub hl, de
    ld hl, 0
    jr nz, .found
    assert ObjectBanks == 2 ; so the mark makes up for the first object's own
    ex de, hl
    add hl, bc
.found:
    ld bc, hl
    pop de
    pop hl
    ret

; Make the object at hl, of de bytes, whose banks are at bc, and step hl and bc on to the next;
; carry if the pool is full. Keeps de.
object_create:
    push ix
    push de
    push hl
    ld ix, hl
    ld hl, 0
    ld a, b
    or c
    jr z, .banks_known
    ld hl, bc
    call read_hl
    .(ObjectBanks) dec bc
.banks_known:
    push bc
    in a, (PORT_BANK)
    push af
    call .make
    pop bc
    ld c, PORT_BANK
    out (c), b
    pop bc
    pop hl
    pop de
    pop ix
    ret c
    add hl, de
    ret

.make:                      ; l = the kind's bank, h = the fields'
    push hl
    ld hl, (ix + MapObject.kind)
    ld bc, -FRAME_VECTOR    ; without `spawn`, kinds are numbered from 1, where no kind can lie
    add hl, bc
    ensure c, "these objects name no actors: give their map a spawn key in cart.toml"
    ld hl, (ix + MapObject.kind)
    in a, (PORT_BANK)
    ld d, a                 ; d = the table's bank, e = the object's size
    pop bc
    ld a, b                 ; the build sees that these are the same bank, or that one is 0
    or c
    call bank_switch
    xor a
    call actor_new
    ret c
    ld a, d
    out (PORT_BANK), a
    if linked(room_objects)
    ld hl, (object_placed)
    ld (iy + Actor.placed), hl
    inc h
    dec h
    jr z, .in_no_room
    set ACTOR_CULLED, (iy + Actor.state)
    set_word object_placed, 0
.in_no_room:
    endif

    ld a, e
    ld hl, (ix + MapObject.x)
    ld de, (terrain.x)
    or a
    sbc hl, de
    ld (iy + Actor.x), hl
    ld hl, (ix + MapObject.y)
    ld (iy + Actor.y), hl
    sub MapObject
    jr z, .go
    ld hl, iy
    ld bc, Actor.variables
    add hl, bc
    ex de, hl
    ld hl, ix
    ld c, MapObject
    add hl, bc
    ld c, a
    ldir
.go:
    ld a, (iy + Actor.bank)
    out (PORT_BANK), a
    ld de, in_air
    jp actor_start
