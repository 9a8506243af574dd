; A tour of the video hardware. Right, A or start turns the page, and left or B turns it back.
    include "lib.asm"

; A page's code sets up the screen and returns hl = the routine that draws each frame.
    struct Page
set_up      word
title       word
caption     word
    ends

    macro page code, heading, remark
    Page code, .title, .caption
    section home
.title:     db heading, 0
.caption:   db remark, 0
    endsection
    endm

CAPTION_ROW     equ 27
TEXT_RISE       equ 4       ; pixels by which all text is moved up
CAPTION_TOP     equ CAPTION_ROW * GLYPH_SIZE - TEXT_RISE - 4
VIEW_MIDDLE_X   equ SCREEN_WIDTH / 2
VIEW_MIDDLE_Y   equ CAPTION_TOP / 2

DEPTH_STRAP     equ 1
DEPTH_SUBJECT   equ 10
DEPTH_SHORE     equ 100
DEPTH_SHADOW    equ 200
DEPTH_HILLS     equ 210     ; and the haze
DEPTH_MOUNTAINS equ 220
DEPTH_CLOUDS    equ 230
DEPTH_FLOOR     equ 240
DEPTH_SUN       equ 250
DEPTH_WAVES     equ 255

; A `Sprite` record: a dark band across the screen, just behind the text.
    macro strap y, lines, flags
.scale_x equ SCALE_ONE * SCREEN_WIDTH / img_plate_width
.scale_y equ SCALE_ONE * (lines) / img_plate_height
    Sprite 0, 0, 0, y, img_plate, 0, .scale_x, .scale_y, flags | SPRITE_ON_SCREEN, DEPTH_STRAP
    endm

; Scroll something at a speed in pixels a frame. Uses a, de and hl.
    macro slide place, speed
    load_fixed de, speed
    call travelled
    ld (place), hl
    endm

; Entries of a line list: from this line on, a layer shows another of the build's bitmaps.
    macro line_picture line, layer, record
    line_table line, 1, layer + Layer.map, Layer.scroll_x - Layer.map, bus(record) + Layer.map
    line_value line, layer + Layer.scroll_y, 2, -(line) & $ffff
    endm

    section ram
page_number:    ds 1
page_frame:     ds 2        ; the routine that draws this page

    section home
pages:
    page lake_page,     "PARALLAX",    "THE NEARER A BAND, THE FASTER IT MOVES"
    page floor_page,    "PERSPECTIVE", "ONE LAYER, A NEW SCALE ON EACH LINE"
    page swarm_page,    "256 SPRITES", "EACH WITH ITS OWN ANGLE AND SCALE"
    page pivots_page,   "PIVOTS",      "ONE PICTURE AT 64 ANGLES"
    page lanterns_page, "BLENDING",    "FOR ANY SPRITE OR LAYER"
PAGE_COUNT equ ($ - pages) / Page

main:
    tune music_dusk
    ; falls through

show_page:
    ld ix, pages - Page
    ld de, Page
    ld a, (page_number)
    ld b, a
    inc b
.find:
    add ix, de
    djnz .find
    call write_caption
    ld hl, (ix + Page.set_up)
    call call_hl
    ld (page_frame), hl
.frame:
    ld hl, (page_frame)
    call call_hl
    ld hl, .plate
    call sprite_draw
    call frame_wait
    ld b, 1
    pressed PAD_RIGHT | PAD_A | PAD_START
    jr nz, .turn
    ld b, PAGE_COUNT - 1
    pressed PAD_LEFT | PAD_B
    jr z, .frame
.turn:
    ld a, (page_number)
    add a, b
    cp PAGE_COUNT
    jr c, .in_range
    sub PAGE_COUNT
.in_range:
    ld (page_number), a
    sound sfx_turn
    set_byte VIDEO_FADE, 255                ; a fade out would not hear the next press
    ld hl, show_page
    jp scene_start
.plate:
    strap CAPTION_TOP, SCREEN_HEIGHT - CAPTION_TOP, SPRITE_BLEND_HALF

; in:  ix = page
; uses: de, hl
write_caption:
    text TEXT_COLUMNS - 19, CAPTION_ROW, INK_CYAN, "< LEFT "
    ld a, (page_number)
    add a, '1'
    call text_char
    write "/"
    ld a, '0' + PAGE_COUNT
    call text_char
    write " RIGHT >"
    pen 1, CAPTION_ROW, INK_GOLD
    ld hl, (ix + Page.title)
    call text_write
    pen 1, CAPTION_ROW + 2, INK_WHITE
    ld hl, (ix + Page.caption)
    call text_write
    set_word LAYER3_SCROLL_Y, TEXT_RISE
    ret

; in:  hl = scale, for both x and y
brush_scale:
    ld (brush.scale_x), hl
    ld (brush.scale_y), hl
    ret

; Find how far something has gone since the page began.
; in:  de = speed, 8.8 a frame
; out: hl = whole distance, a = its fraction
; uses: de
travelled:
    ld hl, (frame_count)
    call multiply
    ld a, l
    ld l, h
    ld h, e
    ret

    include "sky.asm"
    include "lake.asm"
    include "floor.asm"
    include "swarm.asm"
    include "pivots.asm"
    include "lanterns.asm"
