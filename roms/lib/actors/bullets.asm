; Bullets
;
; A bullet flies straight until it leaves the view or hits something. It has no script and no turn
; of its own, so it costs a fraction of an actor. Bullets lie packed at the start of their table:
; the last fills the place of one that goes. A bullet that must curve or burst is an actor.
; A fast bullet's box is as long as its step, and its first step is a half, so that it hits what is
; right at the muzzle.

    ifndef BULLET_LIMIT
    if linked(room_objects)
    define BULLET_LIMIT 128
    else
    define BULLET_LIMIT 240
    endif
    endif
    assert 0 < (BULLET_LIMIT) && (BULLET_LIMIT) < 256, "BULLET_LIMIT is 1 to 255"

BULLET_DEPTH        equ 8
BULLET_CULL_PERIOD  equ 8   ; one bullet in this many is checked against the view each frame

    struct Bullet
sprite      Sprite
box         Box
fresh       byte            ; 1 if it is fast, and has yet to move
velocity_x  word
velocity_y  word
    final "a bullet has no room for more: fire a kind of actor instead"
    ends
    assert Bullet.box == Actor.box

    struct BulletKind
launch      word
turn_mask   byte            ; $ff if its picture turns to its heading
image       word
flags       byte
half_size   byte
groups      byte
    ends

    section ram
bullets:        BoxList
bullet_phase:   ds 1
bullets_fresh:  ds 1        ; how many were launched `fresh` since the last update

; view: boxes list = bullets

    section ram, optional
bullet_table:   ds (BULLET_LIMIT) * Bullet

; A kind of round bullet, whose box is `size` pixels across, in some groups.
    macro bullet image, sprite_flags, size, groups
    BulletKind bullet_launch, 0, image, sprite_flags, (size) / 2, groups
    endm

; A kind of bullet that points the way it flies. Its picture should point right.
    macro pointed_bullet image, sprite_flags, size, groups
    BulletKind bullet_launch, $ff, image, sprite_flags, (size) / 2, groups
    endm

    section home, optional
; Fire one bullet from an actor's position.
; in:  ix = actor, hl = kind of bullet, a = angle, de = speed
; out: carry if the table is full
; uses: bc, de, hl, iy
bullet_launch:
    ld c, a
    ld a, (bullets.count)
    cp +(BULLET_LIMIT)
    jr c, .room
    _warn_once "the table of bullets was full, so one was not fired: raise BULLET_LIMIT"
    scf
    ret
.room:
    push ix
    push hl
    push de
    call bullet_address
    ld iy, hl
    inc a
    ld (bullets.count), a
    set_word bullets.first, bullet_table
    set_word bullets.stride, Bullet
    set_byte bullets.box, Bullet.box

    pop de
    ld a, c
    call from_polar
    ld (iy + Bullet.velocity_x), de
    ld (iy + Bullet.velocity_y), hl
    ld a, c
    ld hl, ix
    ld de, iy
    .(Sprite.image) ldi
    pop ix                  ; the kind
    and (ix + BulletKind.turn_mask)
    ld (iy + Sprite.angle), a
    ld hl, (ix + BulletKind.image)
    ld (iy + Sprite.image), hl
    ld hl, SCALE_ONE
    ld (iy + Sprite.scale_x), hl
    ld (iy + Sprite.scale_y), hl
    ld a, (ix + BulletKind.flags)
    ld (iy + Sprite.flags), a
    ld (iy + Sprite.depth), BULLET_DEPTH
    ld (iy + Sprite.ink), 0
    ld (iy + Bullet.fresh), 0
    ld a, (iy + Bullet.velocity_x + 1)
    call .side
    ld (iy + Bullet.box.half_width), a
    ld a, (iy + Bullet.velocity_y + 1)
    call .side
    ld (iy + Bullet.box.half_height), a
    ld a, (ix + BulletKind.groups)
    ld (iy + Bullet.box.groups), a
    pop ix
    or a
    ret
.side:                      ; a = half of the box's side, for the velocity whose high byte is a
    _step_length
    ld c, (ix + BulletKind.half_size)
    ld b, a
    srl a
    inc a
    cp c
    jr nc, .sized
    ld a, c
.sized:
    dec b
    cp b
    ret nc                  ; after a whole step, the box still reaches the muzzle
    bit 0, (iy + Bullet.fresh)
    ret nz
    inc (iy + Bullet.fresh)
    ld hl, bullets_fresh
    inc (hl)
    ret nz
    dec (hl)
    ret

    section home, optional
; hl = bullet number a. Uses de.
bullet_address:
    push af
    ld l, a
    ld h, 0
    ld de, Bullet
    call multiply
    ld de, bullet_table
    add hl, de
    pop af
    ret

    section home, optional
; Move every bullet, drop those that have left the view, and draw the rest.
; uses: bc, de, hl, ix
bullets_update:
    call bullets_cull
    ld a, (bullets.count)
    or a
    ret z
    call bullets_hold_back
    call bullets_move
    ld hl, bullet_table
    ld de, Bullet
    ld bc, (bullets.count)
    jp sprites_draw

; Take each fresh bullet half a step back. They are at or near the end of the table.
bullets_hold_back:
    ld a, (bullets_fresh)
    or a
    ret z
    ld a, (bullets.count)
    ld b, a
    call bullet_address
    ld ix, hl
.bullet:
    ld de, -Bullet
    add ix, de
    srl (ix + Bullet.fresh)
    jr nc, .next
    push bc
    ld hl, (ix + Bullet.velocity_y)
    call .half_back
    ld bc, de
    ld hl, (ix + Bullet.velocity_x)
    call .half_back
    call actor_advance
    pop bc
    ld hl, bullets_fresh
    dec (hl)
    ret z
.next:
    djnz .bullet
    set_byte bullets_fresh, 0           ; the rest have hit something already
    ret
.half_back:                             ; de = -hl / 2
    call negate_hl
    sra hl
    ex de, hl
    ret

; Add the velocity at de to the position at hl, and leave hl on the position's top byte. That byte
; changes only if the carry differs from the velocity's sign, which is seldom.
    macro _bullet_step
    ld a, (de)
    inc de
    add a, (hl)
    ld (hl), a
    inc hl
    ld a, (de)
    ld c, a
    adc a, (hl)
    ld (hl), a
    inc hl
    rra
    xor c
    call m, bullets_move.carry
    endm

bullets_move:
    ld a, (bullets.count)
    ld b, a
    ld hl, bullet_table
.bullet:
    ex de, hl
    ld hl, Bullet.velocity_x
    add hl, de
    ex de, hl
    _bullet_step
    inc de
    inc hl
    _bullet_step
    inc de
    ex de, hl               ; the velocity ends where the next bullet begins
    djnz .bullet
    ret
.carry:
    inc (hl)
    bit 7, c
    ret z
    dec (hl)
    dec (hl)
    ret

; Check every eighth bullet against the view.
bullets_cull:
    ld hl, bullet_phase
    inc (hl)
    ld a, (hl)
    and BULLET_CULL_PERIOD - 1
    ld c, a                 ; c = the bullet's number
    call bullet_address
    ld ix, hl
.bullet:
    ld a, (bullets.count)
    scf
    sbc a, c
    ret c
    call camera_sees
    call nc, bullet_remove
    ld de, BULLET_CULL_PERIOD * Bullet
    add ix, de
    ld a, c
    add a, BULLET_CULL_PERIOD
    ld c, a
    jr nc, .bullet
    ret

    section home, optional
; Remove a bullet. The last one takes its place.
; in:  ix = bullet
; uses: de, hl
bullet_remove:
    push bc
    ld hl, bullets.count
    dec (hl)
    ld a, (hl)
    call bullet_address
    ld de, ix
    ld bc, Bullet
    ldir
    pop bc
    ret

    section home, optional
; Remove every bullet.
; out: a = how many there were
bullets_clear:
    ld a, (bullets.count)
    push af
    set_byte bullets.count, 0
    pop af
    ret

    section home, optional
; Find a bullet of some groups that overlaps an actor.
; in:  ix = actor, a = groups
; out: nz if there is one, and then iy = it
; uses: hl
bullets_overlap:
    ld hl, bullets
    jp boxes_search

    section home, optional
; Find a bullet of some groups that overlaps an actor, and remove it.
; in:  ix = actor, a = groups
; out: nz if there was one
; uses: de, hl, iy
bullets_hit:
    call bullets_overlap
    ret z
    push ix
    ld ix, iy
    call bullet_remove
    pop ix
    or 1
    ret

    section home, optional
; Remove every bullet whose centre is in a solid tile or, if it is large or fast, whose box is.
; uses: bc, de, hl, ix
bullets_hit_terrain:
    ld a, (bullets.count)
    or a
    ret z
    ld b, a
    dec a
    call bullet_address
    ld ix, hl               ; from the last, so that whichever fills a gap has been looked at
    call terrain_point      ; check: ignore lost-value, empty-input (any point will do)
.bullet:
    ld a, (ix + Bullet.box.half_width)
    or (ix + Bullet.box.half_height)
    cp 4                    ; below this, its step is shorter than the smallest tile
    jr c, .point
    push bc
    call actor_in_terrain
    pop bc
    jr .looked
.point:
    ld hl, (terrain.x)
    ld de, (ix + Sprite.x)
    add hl, de
    ld (MATH_X), hl
    ld hl, (ix + Sprite.y)
    ld (MATH_Y), hl
    math MATH_MAP_POINT
    ld a, (MATH_HIT)
    or a
    jr z, .looked
    ld de, (ix + Sprite.x)  ; a tile's shape may not reach it
    ld hl, (ix + Sprite.y)
    call terrain_at
.looked:
    call nz, bullet_remove
    ld de, -Bullet
    add ix, de
    djnz .bullet
    ret
