; What is shown over the game: scores, lives, the power meter, a boss's health and headlines.

METER_LEFT      equ 20
METER_STEP      equ 57
METER_LIT       equ POWER_COUNT         ; from img_meter: the pictures of each state
METER_USED      equ 2 * POWER_COUNT
SCORES_HEIGHT   equ 20
BAR_WIDTH       equ img_panel_width     ; so that its scale is the fraction that is left
BAR_LEFT        equ (SCREEN_WIDTH - BAR_WIDTH) / 2
BAR_TOP         equ 24
BAR_PARTS       equ 4                   ; shine and fill, which shrink; then track and frame

    section ram
hud_stale:      ds 1        ; 1 when the scores, lives or meter have changed
hud_meter:      ds POWER_COUNT * Sprite
hud_bar:        ds BAR_PARTS * Sprite

    section home
    macro hud_sprite x, y, image, depth
    upright image, x, y, SPRITE_ON_SCREEN, depth
    endm

; A plain rectangle: the panel, stretched and inked.
    macro slab x, y, width, height, flags, depth, colour
    db 0 : dw x
    db 0 : dw y
    dw img_panel
    db 0
    dw (width) * SCALE_ONE / img_panel_width, (height) * SCALE_ONE / img_panel_height
    db SPRITE_ON_SCREEN | (flags), depth, colour
    endm

; A dark band for text to lie on.
    macro shade top, height
    slab 0, top, SCREEN_WIDTH, height, SPRITE_BLEND_HALF, DEPTH_HUD + 1, colour_ink
    endm

; Part of the health bar, this many pixels larger all round than a full one.
    macro bar_part rim, height, depth, colour
    slab BAR_LEFT - rim, BAR_TOP - rim, BAR_WIDTH + 2 * rim, height + 2 * rim, 0, depth, colour
    endm

hud_fixtures:
    hud_sprite 0, FIELD_HEIGHT, img_panel, DEPTH_HUD + 1
    hud_sprite img_panel_width, FIELD_HEIGHT, img_panel + 1, DEPTH_HUD + 1
    shade 0, SCORES_HEIGHT
    hud_sprite 152, 12, img_life, DEPTH_HUD
.end:

hud_template:
    dup POWER_COUNT, slot
    hud_sprite METER_LEFT + slot * METER_STEP, FIELD_HEIGHT + 3, 0, DEPTH_HUD
    edup
    bar_part 0, 1, DEPTH_HUD, colour_white
    bar_part 0, 4, DEPTH_HUD, colour_amber
    bar_part 1, 4, DEPTH_HUD + 1, colour_ink
    bar_part 2, 4, DEPTH_HUD + 2, colour_amber
.end:

hud_lines:
    line_table 0, FIELD_HEIGHT, LAYER0_ORIGIN_X + 2, 2, bus(scenery_lines)
.headline:
    headline_row HEADLINE_ROW
.end:

hud_start:
    ld hl, hud_template
    ld de, hud_meter
    ld bc, hud_template.end - hud_template
    ldir
    call headline_clear
    text 1, 1, INK_CYAN, "1UP"
    text 28, 1, INK_RED, "TOP"
    ; falls through

; uses: bc, de, hl, iy
hud_refresh:
    set_byte hud_stale, 0
    pen 20, 1, INK_WHITE
    ld a, (lives)
    add a, '0'
    call text_char
    pen 4, 1, INK_WHITE
    ld hl, score
    call score_write
    pen 31, 1, INK_WHITE
    ld hl, score
    ld de, high_scores
    call score_beats
    jr c, .top
    ex de, hl
.top:
    call score_write

    ld iy, hud_meter
    ld c, 0                 ; c = slot
.slot:
    ld a, (power.meter)
    dec a
    cp c
    ld b, METER_LIT
    jr z, .chosen
    ld a, c
    call power_for_sale
    ld b, METER_USED
    jr nc, .chosen
    ld b, 0
.chosen:
    ld a, b
    add a, c
    ld hl, img_meter
    call add_hl_a
    ld (iy + Sprite.image), hl
    ld de, Sprite
    add iy, de
    inc c
    ld a, c
    cp POWER_COUNT
    jr nz, .slot
    ret

; uses: bc, de, hl, iy
hud_update:
    has_room_for ROOM_CHORES
    sbc a, a
    ld hl, hud_stale
    and (hl)
    call nz, hud_refresh
    ld a, (boss.health)
    or a
    call nz, hud_health_bar
    ld hl, hud_meter
    ld de, Sprite
    ld bc, POWER_COUNT
    call sprites_draw
    ld hl, hud_fixtures
    ld de, Sprite
    ld bc, (hud_fixtures.end - hud_fixtures) / Sprite
    jp sprites_draw

; in:  a = the boss's health
; uses: bc, de, hl
hud_health_bar:
    ld h, a
    ld l, 0
    ld de, 0
    ld a, (boss.full_health)
    ld c, a
    ld b, d
    call divide
    ld (hud_bar + Sprite.scale_x), hl
    ld (hud_bar + Sprite + Sprite.scale_x), hl
    ld hl, hud_bar
    ld de, Sprite
    ld bc, BAR_PARTS
    jp sprites_draw

; Hold the picture, with an empty dark band across it for a headline.
; uses: bc, de, hl
hud_freeze:
    call headline_clear
    call headline_show
    call sprites_reopen
    ld hl, .band
    ld de, 0                ; the same one twice
    ld bc, 2
    call sprites_draw
    jp sprites_show
.band:
    shade (HEADLINE_ROW - 1) * GLYPH_SIZE, (HEADLINE_ROWS + 2) * GLYPH_SIZE

; Erase the headline and the line of small text under it.
; uses: b, de, hl
headline_clear:
    ld e, HEADLINE_ROW
    ld b, HEADLINE_ROWS
    call text_clear_rows
    ; falls through

; Text is mostly only the scores, and the rest of its layer is then left undrawn.
; uses: b, hl
headline_hide:
    show_lines hud_lines, hud_lines.headline
    set_byte LAYER3_CLIP_BOTTOM, SCORES_HEIGHT
    ret

; uses: b, hl
headline_show:
    show_lines hud_lines, hud_lines.end
    set_byte LAYER3_CLIP_BOTTOM, SCREEN_HEIGHT
    ret
