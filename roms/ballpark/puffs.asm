; Dust, smoke and fireworks: pictures that drift and swell. Dust and smoke are see-through.

PUFF_LIMIT      equ 16
PUFF_LARGEST    equ 48      ; its radius in pixels: larger would hide the play, and cost too much
PUFF_DRIFT      equ 400     ; 8.8 units a frame over the ground, at most

FIREWORK_RANGE  equ 13000   ; from home plate
FIREWORK_SPREAD equ 9       ; steps of yaw either way
FIREWORK_LOWEST equ $0800
FIREWORK_TIERS  equ 4       ; heights, 256 units apart

    struct Puff, Instance
velocity    Velocity
growth      word
life        byte            ; frames left; 0 if unused
    ends

    struct PuffKind
image       word
size        word            ; 8.8 centimetres a pixel
growth      word
height      word            ; above where it is raised
rise        word
life        byte
    ends

    section ram
puffs:      ds Puff * PUFF_LIMIT

    section home
dust:       PuffKind img_puffs,     $0180, $0018,   18, $0100, 32
smoke:      PuffKind img_puffs + 1, $0480, $0024,  150, $0800, 64
burst:      PuffKind img_fireworks, $0400, $00f0,    0, -$0300, 34

; Start a puff, unless all are in use.
; in:  ix = where, hl = a `PuffKind`
; out: iy = the puff, or carry
; uses: bc, de, hl
puff_raise:
    ld iy, puffs
    ld de, Puff
    ld b, PUFF_LIMIT
.search:
    ld a, (iy + Puff.life)
    or a
    jr z, .found
    add iy, de
    djnz .search
    scf
    ret
.found:
    push hl
    copy_point iy, ix
    pop hl
    irp field, Instance.image, Instance.scale, Puff.growth
    ldi de, (hl)
    ld (iy + field), de
    endm
    ldi de, (hl)
    push hl
    ld hl, (iy + Instance.y)
    add hl, de
    ld (iy + Instance.y), hl
    pop hl
    ldi de, (hl)
    ld (iy + Puff.velocity.y), de
    set_byte iy + Puff.life, (hl)
    ld (iy + Instance.flags), INSTANCE_MESH
    irp axis, Puff.velocity.x, Puff.velocity.z
    ld a, PUFF_DRIFT / 4
    call random_spread
    .2 add hl, hl
    ld (iy + axis), hl
    endm
    or a
    ret

; Burst a firework over the stands, near where the camera is looking.
; uses: bc, de, hl, ix, iy
puff_firework:
    ld ix, home_plate
    ld hl, burst
    call puff_raise
    ret c
    ld (iy + Instance.flags), 0
    ld a, img_fireworks_count
    call random_below
    ld hl, img_fireworks
    call add_hl_a
    ld (iy + Instance.image), hl
    ld a, FIREWORK_TIERS
    call random_below
    add a, high FIREWORK_LOWEST
    ld (iy + Instance.y + 1), a
    ld a, FIREWORK_SPREAD
    call random_spread
    ld a, (GEOMETRY_CAMERA_YAW)
    add a, l
    ld de, FIREWORK_RANGE
    call from_polar
    ld (iy + Instance.z), de
    ld (iy + Instance.x), hl
    ld hl, sfx_firework
    jp sfx_play

; Move and draw every puff.
; uses: bc, de, hl, ix
puffs_draw:
    ld ix, puffs
    ld b, PUFF_LIMIT
.next:
    ld a, (ix + Puff.life)
    or a
    call nz, .one
    ld de, Puff
    add ix, de
    djnz .next
    ret
.one:
    dec (ix + Puff.life)
    ld hl, (ix + Instance.scale)
    ld de, (ix + Puff.growth)
    add hl, de
    ld (ix + Instance.scale), hl
    ld hl, Puff.velocity
    call point_glide
    ld (GEOMETRY_INSTANCE), ix
    ld a, (ix + Instance.flags)
    and INSTANCE_MESH
    jr z, .draw             ; a firework, which is far off
    geometry GEOMETRY_TEST
    ld a, (GEOMETRY_SIZE + 1)
    cp PUFF_LARGEST
    ret nc
.draw:
    geometry GEOMETRY_DRAW
    ret
