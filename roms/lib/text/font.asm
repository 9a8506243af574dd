; The font
;
; The shapes are drawn once, here. `font_build` has the blitter paint them in each ink, shaded from
; top to bottom over a shadow, as a tile set in far RAM. The inks have a palette of their own, so
; they suit any game's art.

; The inks.
INK_WHITE   equ 0
INK_GOLD    equ 1
INK_CYAN    equ 2
INK_RED     equ 3
INK_GREEN   equ 4
INK_GREY    equ 5
INK_COUNT   equ 6

FONT_CODES          equ 128         ; tiles for each ink; a character's code is its tile
FONT_FIRST          equ ' '
FONT_GLYPHS         equ FONT_CODES - FONT_FIRST
FONT_HEART          equ 127
GLYPH_SIZE          equ 8
GLYPH_BYTES         equ GLYPH_SIZE * GLYPH_SIZE
GLYPH_INKED_ROWS    equ 7
FONT_SHEET_WIDTH    equ 8 * GLYPH_SIZE
FONT_SHADOW         equ 1           ; in the palette; each ink's shades follow it

    section far_ram, optional
font_shapes:    ds FONT_GLYPHS * GLYPH_BYTES
font_tiles:     ds INK_COUNT * FONT_CODES * GLYPH_BYTES

    section home, optional
; Paint the tile set. Uses bc, de and hl.
font_build:
    call font_cut_sheet
    set_address BLIT_SOURCE, font_shapes        ; from here on, a bitmap's row is a whole glyph
    set_address BLIT_TARGET, font_tiles
    ld hl, GLYPH_BYTES
    ld (BLIT_SOURCE_STRIDE), hl
    ld (BLIT_TARGET_STRIDE), hl
    ld (BLIT_TARGET_WIDTH), hl
    set_word BLIT_SOURCE_Y, 0
    set_word BLIT_HEIGHT, FONT_GLYPHS
    ld de, FONT_FIRST                           ; de = the ink's first tile
    ld c, FONT_SHADOW + 1                       ; c = the next shade
.ink:
    ld (BLIT_Y), de
    set_byte BLIT_COLOUR, FONT_SHADOW
    set_word BLIT_SOURCE_X, 0
    set_word BLIT_WIDTH, GLYPH_BYTES
    ld l, 1                                     ; the shadow falls right, down, and both
    call .paint
    ld l, GLYPH_SIZE
    call .paint
    inc l
    call .paint
    set_word BLIT_WIDTH, GLYPH_SIZE
    ld l, 0
    ld b, GLYPH_INKED_ROWS
.row:
    ld (BLIT_SOURCE_X), hl
    set_byte BLIT_COLOUR, c
    call .paint
    inc c
    ld a, GLYPH_SIZE
    call add_hl_a
    djnz .row
    ld hl, FONT_CODES
    add hl, de
    ex de, hl
    ld a, c
    cp FONT_SHADOW + 1 + INK_COUNT * GLYPH_INKED_ROWS
    jr nz, .ink
    ret
.paint:
    ld (BLIT_X), hl
    blit BLIT_IMAGE | BLIT_KEYED | BLIT_INK
    ret

; Copy the sheet's glyphs into `font_shapes`, one below another.
font_cut_sheet:
    set_address BLIT_SOURCE, font_sheet
    set_address BLIT_TARGET, font_shapes
    set_word BLIT_SOURCE_STRIDE, FONT_SHEET_WIDTH
    set_word BLIT_TARGET_HEIGHT, INK_COUNT * FONT_CODES
    ld hl, GLYPH_SIZE
    ld (BLIT_TARGET_STRIDE), hl
    ld (BLIT_TARGET_WIDTH), hl
    ld (BLIT_WIDTH), hl
    ld (BLIT_HEIGHT), hl
    set_word BLIT_X, 0
    ld b, FONT_GLYPHS
.glyph:
    ld h, 0
    ld l, b
    dec l
    ld a, l
    and -8
    ld e, a
    ld d, h
    ld (BLIT_SOURCE_Y), de
    .3 add hl, hl
    ld (BLIT_Y), hl
    ld a, l
    and FONT_SHEET_WIDTH - 1
    ld e, a
    ld (BLIT_SOURCE_X), de
    blit BLIT_IMAGE
    djnz .glyph
    ret

    macro _font_colour rgb
    db (rgb) >> 16, high (rgb), low (rgb)
    endm

; Like polished metal: light from the sky, a bright horizon, then the ground's darker reflection.
    macro _font_ink sky, bright, middle, dark
    _font_colour sky
    _font_colour sky
    _font_colour bright
    _font_colour bright
    _font_colour dark
    _font_colour middle
    _font_colour sky
    endm

    section data, optional
font_palette:
    _font_colour $000000
    _font_colour $100820
    _font_ink $e8f0ff, $ffffff, $c8d4f4, $a8b4e0     ; white
    _font_ink $ffe060, $fffcd0, $ffb030, $f08020     ; gold
    _font_ink $80f0ff, $e8ffff, $48c0f8, $3090e8     ; cyan
    _font_ink $ff8078, $ffd8c0, $ff4860, $d82860     ; red
    _font_ink $a0f870, $f0ffd0, $58d868, $28b070     ; green
    _font_ink $a0a8c8, $c0c8e0, $8890b8, $7078a0     ; grey
    ds font_palette + 256 * 3 - $

    macro _pixels row
    abyte -'.' row
    endm

    section data, optional
font_sheet:
    _pixels "..........XXX....XX.XX...XX.XX.....X....XX...XX..XXX......XX...."
    _pixels "..........XXX....XX.XX..XXXXXXX..XXXXXX.XX..XXX.XX.XX.....XX...."
    _pixels "..........XXX....X..X....XX.XX..XX.X.......XXX...XXX.....XX....."
    _pixels "..........XX.............XX.XX...XXXXX....XXX...XXXX.XX........."
    _pixels ".........................XX.XX.....X.XX..XXX....XX.XXX.........."
    _pixels "..........XX............XXXXXXX.XXXXXX..XXX..XX.XX..XX.........."
    _pixels "..........XX.............XX.XX.....X....XX...XX..XXX.XX........."
    ds FONT_SHEET_WIDTH
    _pixels "...XXX...XXX.......X.........................................XX."
    _pixels "..XX.......XX.....XXX.....XX................................XXX."
    _pixels ".XX.........XX..XXXXXXX...XX...............................XXX.."
    _pixels ".XX.........XX...XXXXX..XXXXXX..........XXXXXX............XXX..."
    _pixels ".XX.........XX....XXX.....XX......XX.....................XXX...."
    _pixels "..XX.......XX....XX.XX....XX......XX..............XX....XXX....."
    _pixels "...XXX...XXX.....X...X...........XX...............XX....XX......"
    ds FONT_SHEET_WIDTH
    _pixels ".XXXXX.....XX...XXXXXX..XXXXXX..XX..XX..XXXXXXX...XXXX..XXXXXXX."
    _pixels "XX...XX..XXXX........XX......XX.XX..XX..XX.......XX..........XX."
    _pixels "XX..XXX....XX........XX......XX.XX..XX..XXXXXX..XX..........XX.."
    _pixels "XX.X.XX....XX....XXXXX....XXXX..XX..XX.......XX.XXXXXX.....XX..."
    _pixels "XXX..XX....XX...XX...........XX.XXXXXXX......XX.XX...XX...XX...."
    _pixels "XX...XX....XX...XX...........XX.....XX.......XX.XX...XX...XX...."
    _pixels ".XXXXX...XXXXXX.XXXXXXX.XXXXXX......XX..XXXXXX...XXXXX....XX...."
    ds FONT_SHEET_WIDTH
    _pixels ".XXXXX...XXXXX......................XX...........XX.....XXXXXX.."
    _pixels "XX...XX.XX...XX...XX......XX.......XXX...........XXX.........XX."
    _pixels "XX...XX.XX...XX...XX......XX......XXXX..XXXXXX...XXXX........XX."
    _pixels ".XXXXX...XXXXXX..................XXXXX...........XXXXX....XXXX.."
    _pixels "XX...XX......XX...XX......XX......XXXX..XXXXXX...XXXX.....XX...."
    _pixels "XX...XX.....XX....XX......XX.......XXX...........XXX............"
    _pixels ".XXXXX...XXXX............XX.........XX...........XX.......XX...."
    ds FONT_SHEET_WIDTH
    _pixels ".XXXXX....XXXXX.XXXXXX....XXXXX.XXXXX.....XXXXX...XXXXX...XXXXX."
    _pixels "X.....X..XX..XX.XX...XX..XX.....XX..XX...XX......XX......XX....."
    _pixels "X.XXX.X.XX...XX.XX...XX.XX......XX...XX.XX......XX......XX......"
    _pixels "X.X...X.XX...XX.XX.XXX..XX......XX...XX.XXXXXX..XXXXXX..XX..XXX."
    _pixels "X.XXX.X.XXXXXXX.XX...XX.XX......XX...XX.XX......XX......XX...XX."
    _pixels "X.....X.XX...XX.XX...XX.XXX.....XX...XX.XX......XX......XX...XX."
    _pixels ".XXXXX..XX...XX.XXXXXX...XXXXXX.XXXXXX..XXXXXXX.XX.......XXXXXX."
    ds FONT_SHEET_WIDTH
    _pixels "XX...XX.XXXXXX.....XXXX.XX...XX.XX......XX...XX.XX...XX...XXXX.."
    _pixels "XX...XX...XX.........XX.XX..XX..XX......XXX.XXX.XXX..XX..XX..XX."
    _pixels "XX...XX...XX.........XX.XX.XX...XX......XXXXXXX.XXXX.XX.XX...XX."
    _pixels "XXXXXXX...XX.........XX.XXXXX...XX......XX.X.XX.XX.XXXX.XX...XX."
    _pixels "XX...XX...XX....XX...XX.XX..XX..XX......XX...XX.XX..XXX.XX...XX."
    _pixels "XX...XX...XX....XX..XX..XX...XX.XX......XX...XX.XX...XX.XX..XX.."
    _pixels "XX...XX.XXXXXX...XXXX...XX...XX.XXXXXXX.XX...XX.XX...XX..XXXX..."
    ds FONT_SHEET_WIDTH
    _pixels "XXXXXX....XXXX..XXXXXX....XXXXX.XXXXXXX.XX...XX.XX...XX.XX...XX."
    _pixels "XX...XX..XX..XX.XX...XX..XX.......XX....XX...XX.XX...XX.XX...XX."
    _pixels "XX...XX.XX...XX.XX...XX.XXX.......XX....XX...XX.XX...XX.XX...XX."
    _pixels "XX..XX..XX...XX.XX.XXX...XXXXX....XX....XX...XX.XX..XX..XX.X.XX."
    _pixels "XXXXX...XX.X.XX.XX..XX......XXX...XX....XX...XX.XX.XX...XXXXXXX."
    _pixels "XX......XX..XX..XX...XX.....XX....XX....XX...XX.XXXX....XXX.XXX."
    _pixels "XX.......XXX.XX.XX...XX.XXXXX.....XX.....XXXXX..XXX.....XX...XX."
    ds FONT_SHEET_WIDTH
    _pixels "XX...XX.XX..XX..XXXXXXX..XXXXX..XX.......XXXXX.....X............"
    _pixels "XX...XX.XX..XX......XX...XX.....XXX.........XX....XXX..........."
    _pixels ".XX.XX..XX..XX.....XX....XX......XXX........XX...XXXXX.........."
    _pixels "..XXX....XXXX.....XX.....XX.......XXX.......XX..XXXXXXX........."
    _pixels ".XX.XX....XX.....XX......XX........XXX......XX.................."
    _pixels "XX...XX...XX....XX.......XX.........XXX.....XX.................."
    _pixels "XX...XX...XX....XXXXXXX..XXXXX.......XX..XXXXX..........XXXXXXX."
    ds FONT_SHEET_WIDTH
    _pixels "..XX............XX...................XX............XXXX........."
    _pixels "..XX............XX...................XX...........XX............"
    _pixels "...XX.....XXXXX.XXXXXX....XXXXX...XXXXX...XXXX..XXXXXX...XXXXXX."
    _pixels ".........XX..XX.XX...XX..XX......XX..XX..XX..XX...XX....XX...XX."
    _pixels "........XX...XX.XX...XX.XX......XX...XX.XXXXXXX...XX.....XXXXXX."
    _pixels "........XX..XXX.XX..XX..XX......XX...XX.XX........XX.........XX."
    _pixels ".........XXX.XX.XXXXX....XXXXXX..XXXXXX..XXXXX....XX....XXXXXX.."
    ds FONT_SHEET_WIDTH
    _pixels "XX........XX........XX..XX.......XXX............................"
    _pixels "XX......................XX........XX............................"
    _pixels "XXXXXX...XXX.......XXX..XX..XXX...XX....XXXXXX..XXXXXX....XXXX.."
    _pixels "XX...XX...XX........XX..XX.XX.....XX....XX.X.XX.XX...XX..XX..XX."
    _pixels "XX...XX...XX........XX..XXXXX.....XX....XX.X.XX.XX...XX.XX...XX."
    _pixels "XX...XX...XX........XX..XX..XX....XX....XX.X.XX.XX...XX.XX..XX.."
    _pixels "XX...XX.XXXXXX..XXXXX...XX...XX....XXX..XX...XX.XX...XX..XXXX..."
    ds FONT_SHEET_WIDTH
    _pixels "..................................XX............................"
    _pixels "..................................XX............................"
    _pixels "XXXXXX...XXXXXX.XX.XXXX..XXXXXX.XXXXXX..XX...XX.XX...XX.XX...XX."
    _pixels "XX...XX.XX...XX.XXXX....XXX.......XX....XX...XX.XX..XX..XX.X.XX."
    _pixels "XX...XX.XX...XX.XXX......XXXXX....XX....XX...XX.XX.XX...XX.X.XX."
    _pixels "XXXXXX...XXXXXX.XX..........XXX...XX....XX...XX.XXXX....XX.X.XX."
    _pixels "XX...........XX.XX......XXXXXX.....XXXX..XXXXXX.XXX......XXXXXX."
    ds FONT_SHEET_WIDTH
    _pixels "...........................XXX....XX.....XXX.............XX.XX.."
    _pixels "..........................XX......XX.......XX...........XXXXXXX."
    _pixels "XX...XX.XX...XX.XXXXXXX...XX......XX.......XX....XXX.XX.XXXXXXX."
    _pixels ".XX.XX..XX...XX....XXX..XXX.......XX........XXX.XX.XXX..XXXXXXX."
    _pixels "..XXX....XXXXXX...XXX.....XX......XX.......XX............XXXXX.."
    _pixels ".XX.XX.......XX..XXX......XX......XX.......XX.............XXX..."
    _pixels "XX...XX.XXXXXX..XXXXXXX....XXX....XX.....XXX...............X...."
    ds FONT_SHEET_WIDTH
