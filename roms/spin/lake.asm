; Parallax
;
; The line list makes three layers do the work of eight. Layer 0 is three banks of cloud, and
; lower down the near shore. Layers 1 and 2 are mountains and hills, and below the waterline their
; own reflections: upside down, tinted, and pushed sideways by a table of ripples.

WATERLINE       equ SKY_LINES
WATER_LINES     equ SCREEN_HEIGHT - WATERLINE
CLOUD_BANK      equ bitmap_clouds_height / 3
GRASS_LINES     equ 12                  ; the shore's last lines are shown twice
SHORE_END       equ SCREEN_HEIGHT - GRASS_LINES
SHORE_TOP       equ SHORE_END - bitmap_shore_height
RIPPLE_PERIOD   equ 32                  ; lines
PANORAMA        equ LAYER_KIND_BITMAP | LAYER_WRAP_X

    section home
first_lake_lines:
    line_value 0, LAYER0_SCROLL_X, 2, 0
    line_value CLOUD_BANK, LAYER0_SCROLL_X, 2, 0
    line_value 2 * CLOUD_BANK, LAYER0_SCROLL_X, 2, 0
    line_value SHORE_TOP, LAYER0_SCROLL_X, 2, 0
    line_table WATERLINE, WATER_LINES, LAYER1_ORIGIN_X, 4, ripples
    line_table WATERLINE, WATER_LINES, LAYER2_ORIGIN_X, 4, ripples

    line_table 0, SCREEN_HEIGHT, VIDEO_BACKDROP, 3, sky_colours
    line_picture SHORE_TOP, LAYER0, bitmap_shore_layer
    line_value SHORE_TOP, LAYER0_DEPTH, 1, DEPTH_SHORE
    line_value SHORE_END, LAYER0_SCROLL_Y, 2, -(SHORE_TOP + GRASS_LINES) & $ffff
    line_value WATERLINE, LAYER1_CONTROL, 1, PANORAMA | LAYER_BLEND_HALF
    line_value WATERLINE, LAYER2_CONTROL, 1, PANORAMA | LAYER_PALETTE_1
    line_table WATERLINE, 1, LAYER1_LINE_STEP_Y, 4, upside_down
    line_table WATERLINE, 1, LAYER2_LINE_STEP_Y, 4, upside_down
    line_value WATERLINE, LAYER1_SCROLL_Y, 2, 2 * WATERLINE + bitmap_mountains_height - 1
    line_value WATERLINE, LAYER2_SCROLL_Y, 2, 2 * WATERLINE + bitmap_hills_height - 1
LAKE_LINES_SIZE equ $ - first_lake_lines

    section ram
lake_lines:                             ; the entries that change, and then the rest
.banks:     ds 3 * LineEntry
.shore:     LineEntry
.ripples:   ds 2 * LineEntry
.fixed:     ds LAKE_LINES_SIZE - 6 * LineEntry

    section data
upside_down:
    dd -2 * $10000
ripples:
    dup WATER_LINES + RIPPLE_PERIOD, line
    dd (1.5 * sin(line * 5 * 256 / RIPPLE_PERIOD) + sin(line * 2 * 256 / RIPPLE_PERIOD)) * $10000
    edup

    section home
lake_page:
    call lake_show
    ld hl, .frame
    ret
.frame:
    call lake_move
    ld hl, .logo
    call brush_load
    ld a, (frame_count)
    add a, a
    ld de, 3
    call from_polar
    ld de, (brush.y)
    add hl, de
    ld (brush.y), hl
    jp brush_draw
.logo:
    upright img_logo, VIEW_MIDDLE_X, 40, 0, DEPTH_SUBJECT

; uses: bc, de, hl
lake_show:
    show_layer LAYER0, bitmap_clouds_layer, LAYER_WRAP_X, DEPTH_CLOUDS
    show_layer LAYER1, bitmap_mountains_layer, LAYER_WRAP_X, DEPTH_MOUNTAINS
    show_layer LAYER2, bitmap_hills_layer, LAYER_WRAP_X, DEPTH_HILLS
    set_word LAYER1_SCROLL_Y, bitmap_mountains_height - WATERLINE
    set_word LAYER2_SCROLL_Y, bitmap_hills_height - WATERLINE
    ld hl, first_lake_lines
    ld de, lake_lines
    ld bc, LAKE_LINES_SIZE
    ldir
    ld hl, lake_lines
    ld b, LAKE_LINES_SIZE / LineEntry
    jp lines_show

; uses: bc, de, hl
lake_move:
    slide lake_lines.banks + LineEntry.data, 0.5
    slide lake_lines.banks + LineEntry + LineEntry.data, 0.25
    slide lake_lines.banks + 2 * LineEntry + LineEntry.data, 0.125
    slide LAYER1_SCROLL_X, 0.125
    slide LAYER2_SCROLL_X, 0.5
    slide lake_lines.shore.data, 1

    load_fixed de, 0.125                ; the ripples move because their table starts further on
    call travelled
    ld a, l
    and RIPPLE_PERIOD - 1
    .2 add a, a
    ld e, a
    ld d, 0
    load_address ripples
    add hl, de
    adc a, d
    store_address lake_lines.ripples + LineEntry.data
    store_address lake_lines.ripples + LineEntry + LineEntry.data

    ld hl, .sun
    jp sprite_draw
.sun:
    upright img_sun, 76, 114, 0, DEPTH_SUN
