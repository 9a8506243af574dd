; Sprites
;
; The sprite table is made afresh each frame: whatever is drawn between two calls of `frame_wait`
; appears for one frame. There are two tables, so a late frame never shows half of its sprites.
; Sprites past MAX_SPRITES are left out, with a warning.

SPRITE_TABLE_SIZE equ MAX_SPRITES * Sprite

    section far_ram, align 2 * SPRITE_TABLE_SIZE
sprite_tables:  ds 2 * SPRITE_TABLE_SIZE

    section ram
sprites_drawn:  ds 2
sprites_offset: ds 2        ; of the table being filled: 0 or SPRITE_TABLE_SIZE

    section ram, optional
sprite_scratch: Sprite

    section ram, optional
brush:          Sprite      ; to load, change and draw, again and again

; A `Sprite` record at life size.
    macro upright image, x, y, sprite_flags, depth
    irp upright_field, image, x, y
    _constant_or upright_field, "copy the record to RAM, and change it there"
    edup
    Sprite 0, x, 0, y, image, 0, SCALE_ONE, SCALE_ONE, sprite_flags, depth
    endm

    section home, optional
; Draw an image at life size, in front of everything.
; in:  bc = image, de = x, hl = y, a = SPRITE_ flags
; uses: bc, de, hl
sprite_put:
    ld (sprite_scratch.image), bc
    ld (sprite_scratch.x), de
    ld (sprite_scratch.y), hl
    ld (sprite_scratch.flags), a
    ld hl, SCALE_ONE
    ld (sprite_scratch.scale_x), hl
    ld (sprite_scratch.scale_y), hl
    ld hl, sprite_scratch
    jp sprite_draw

    section home, optional
; Start `brush`, a `Sprite` in RAM, as a copy of a record.
; in:  hl = record
brush_load:
    push bc, de, hl
    ld de, brush
    ld bc, Sprite
    ldir
    pop hl, de, bc
    ret

    section home, optional
; Draw `brush` as it now stands.
; in:  `brush` = the sprite
brush_draw:
    push bc, de, hl
    ld hl, brush
    call sprite_draw
    pop hl, de, bc
    ret

    section home, optional
; Draw one `Sprite` record. It ignores de.
; in:  hl = record
; uses: bc, de, hl
sprite_draw:
    ld bc, 1
    ; falls through

; Draw a table of records that each begin with a `Sprite`.
; in:  hl = first record, de = bytes from one to the next, bc = count
; uses: bc, de, hl
sprites_draw:               ; to the blitter the table is a bitmap, of which 16 columns are wanted
    call bus_address
    store_address BLIT_SOURCE
    ld (BLIT_SOURCE_STRIDE), de
    ld (BLIT_HEIGHT), bc
    call sprites_table
    store_address BLIT_TARGET
    ld hl, Sprite
    ld (BLIT_TARGET_STRIDE), hl
    ld (BLIT_TARGET_WIDTH), hl
    ld (BLIT_WIDTH), hl
    set_word BLIT_TARGET_HEIGHT, MAX_SPRITES
    ld hl, 0
    ld (BLIT_SOURCE_X), hl
    ld (BLIT_SOURCE_Y), hl
    ld (BLIT_X), hl
    ld hl, (sprites_drawn)
    ld (BLIT_Y), hl
    add hl, bc
    ld (sprites_drawn), hl
    blit BLIT_IMAGE
    ld bc, -(MAX_SPRITES + 1)
    add hl, bc
    ret nc
    _warn_once "a frame drew more than MAX_SPRITES sprites, so the last were left out"
    ret

    section home, optional
; Put this frame's table on the screen, and begin the other.
sprites_show:
    call sprites_table
    store_address VIDEO_SPRITES
    ld hl, (sprites_drawn)
    ld (VIDEO_SPRITE_COUNT), hl
    set_word sprites_drawn, 0
.swap:
    ld a, (sprites_offset + 1)
    xor high SPRITE_TABLE_SIZE
    ld (sprites_offset + 1), a
    ret

    section home, optional
; Drop what this frame has drawn, and go on from the sprites on the screen: to add to a held picture.
; uses: hl
sprites_reopen:
    set_word sprites_drawn, (VIDEO_SPRITE_COUNT)
    jp sprites_show.swap

    section home, optional
; a:hl = the table being filled. Uses de.
sprites_table:
    load_address sprite_tables
    ld de, (sprites_offset)
    add hl, de
    ret
