; Pivots
;
; Two entries of the image table share the carp's pixels. One has its pivot at the top left corner
; and the other in the centre. Each is drawn at 64 angles, and all but the leader are dimmed.

ANGLES      equ 64
CORNER_X    equ 96
CENTRE_X    equ 240
PIVOTS_Y    equ 96

    section home
pivots_page:
    show_layer LAYER0, bitmap_waves_layer, LAYER_WRAP_X | LAYER_WRAP_Y, DEPTH_WAVES
    text CORNER_X / GLYPH_SIZE - 3, 23, INK_CYAN, "CORNER"
    text CENTRE_X / GLYPH_SIZE - 3, 23, INK_CYAN, "CENTRE"
    ld hl, .frame
    ret
.frame:
    slide LAYER0_SCROLL_X, 0.25
    ld hl, .by_corner
    call rosette
    ld hl, .by_centre
    jp rosette
.by_corner:
    upright img_carp_by_corner, CORNER_X, PIVOTS_Y, 0, DEPTH_SUBJECT
.by_centre:
    upright img_carp_by_centre, CENTRE_X, PIVOTS_Y, 0, DEPTH_SUBJECT

; Draw a sprite at every angle, and a pin through its pivot.
; in:  hl = `Sprite`
; uses: bc, de, hl
rosette:
    call brush_load
    ld a, (frame_count)
    ld c, a
    ld b, 0
.next:
    ld a, c
    sub b
    ld (brush.angle), a
    call .dim
    ld (brush.flags), de
    call brush_draw
    ld a, b
    add a, 256 / ANGLES
    ld b, a
    jr nc, .next

    set_word brush.image, img_tops + 1
    set_word brush.flags, pair(DEPTH_STRAP + 1, SPRITE_PALETTE_0)
    ld hl, SCALE_ONE / 3
    call brush_scale
    jp brush_draw

; e = flags and d = depth for the copy that is b behind the leader. Every eighth stands out.
.dim:
    assert Sprite.depth == Sprite.flags + 1
    ld de, pair(DEPTH_SUBJECT, SPRITE_PALETTE_0)
    ld a, b
    or a
    ret z
    ld de, pair(DEPTH_SUBJECT + 1, SPRITE_PALETTE_1)
    and 8 * 256 / ANGLES - 1
    ret z
    ld de, pair(DEPTH_SUBJECT + 2, SPRITE_PALETTE_2)
    ret
