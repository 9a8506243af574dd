; Blend modes
;
; Four lanterns swing from their pivots in front of the lake, one in each mode.

LANTERN_SPACING equ SCREEN_WIDTH / 4
LANTERN_TOP     equ 15
LABEL_ROW       equ 1

    section home
lanterns_page:
    call lake_show
    text 2, LABEL_ROW, INK_WHITE, "OPAQUE"
    text 13, LABEL_ROW, INK_WHITE, "HALF"
    text 24, LABEL_ROW, INK_WHITE, "ADD"
    text 33, LABEL_ROW, INK_WHITE, "MESH"
    ld hl, .frame
    ret
.frame:
    call lake_move
    ld hl, .label_plate
    call sprite_draw
    ld hl, .lantern
    call brush_load
    ld b, SPRITE_BLEND_OPAQUE
.next:
    set_byte brush.flags, b
    ld a, (frame_count)
    add a, a
    .2 add a, b
    ld de, 9
    call from_polar
    set_byte brush.angle, l
    call brush_draw
    ld hl, (brush.x)
    ld de, LANTERN_SPACING
    add hl, de
    ld (brush.x), hl
    ld a, b
    add a, 1 << SPRITE_BLEND_SHIFT
    and SPRITE_BLEND
    ld b, a
    jr nz, .next
    ret
.lantern:
    upright img_lantern, LANTERN_SPACING / 2, LANTERN_TOP, 0, DEPTH_SUBJECT
.label_plate:
    strap 0, LANTERN_TOP, SPRITE_BLEND_OPAQUE
