; Writing in a font of your own
;
; These write with a picture from `[fonts]`, at any pixel, and give each letter its own width.
; The letters are sprites in front of everything, so write them again in each frame.
;
;     use_font font_story_face
;     draw_centred 40, "L'épée du héros"

LINE_GAP    equ 2           ; pixels

; A font in use. Change `face.flags` for another palette or blend, and `face.ink` for one colour.
    struct Face
image       word            ; the image of character 0
height      byte
flags       byte            ; SPRITE_ flags
pages       d24             ; the build's font_NAME_pages
spacing     byte            ; pixels to add after each letter, which may be negative
ink         byte            ; as a sprite's
    ends

    section ram, optional
face:       Face

    section ram, optional
face_entry: ds 3
face_letter: Sprite

; Write with this font from now on, as in `use_font font_story_face`. Uses bc, de and hl.
    macro use_font font
    _load_face face, font
    endm

    macro _load_face record, font
    assert cpu_bank(font) == 0 && (font) > FRAME_VECTOR, \
        "this is no font's record: its name ends in _face, as in font_story_face"
    ld hl, font
    ld de, record
    ld bc, Face
    ldir
    endm

; Write a string with its top left at a pixel. It may be text in quotes, a label or hl. Uses a, bc,
; de and hl.
    macro draw_text x, y, message
    _load_three _load_string, message, x, y
    call lettering_draw
    endm

; Write a string with each line in the middle of the screen. Uses a, bc, de and hl.
    macro draw_centred y, message
    _load_three _load_string, message, SCREEN_WIDTH / 2, y
    call lettering_centre
    endm

; Write an unsigned word in decimal, as in `draw_number 8, 8, (score)`. Uses a, bc, de and hl.
    macro draw_number x, y, number
    _load_three _load_hl, number, x, y
    call lettering_number
    endm

    section home, optional
; Write an unsigned word in decimal.
; in:  hl = number, de = x, bc = y
; uses: bc, de, hl
lettering_number:
    push bc, de
    ld de, 0
    call decimal_string
    pop de, bc
    jp lettering_draw

    section home, optional
; Write a string, and any further lines below it.
; in:  hl = string, de = x, bc = y
; uses: bc, hl
lettering_draw:
    push de
    call lettering_line
    pop de
    jr nz, lettering_draw
    ret

    section home, optional
; Write a string with the middle of each line at one x.
; in:  hl = string, de = x, bc = y
; uses: bc, hl
lettering_centre:
    push de, hl
    call lettering_width
    sra hl
    ex de, hl
    sub hl, de
    ex de, hl
    pop hl
    call lettering_line
    pop de
    jr nz, lettering_centre
    ret

    section home, optional
; Measure a string's first line.
; in:  hl = string
; out: hl = its width in pixels
lettering_width:
    push bc, de
    ld bc, 0
.letter:
    push bc
    call lettering_next
    pop bc
    jr c, .measured
    add a, c
    ld c, a
    jr nc, .letter
    inc b
    jr .letter
.measured:
    ld hl, bc
    pop de, bc
    ret

    section home, optional
; Write the line at hl from (de, bc). Gives hl and bc for the next line, and z if there is none.
; Uses de.
lettering_line:
    ld (face_letter.x), de
    ld (face_letter.y), bc
.letter:
    call lettering_next
    jr c, .ended
    push af, hl
    ld hl, face
    call face_draw
    pop hl, af
    ex de, hl
    ld hl, (face_letter.x)
    call add_hl_a
    ld (face_letter.x), hl
    ex de, hl
    jr .letter
.ended:
    push hl
    ld hl, (face_letter.y)
    ld a, (face.height)
    call add_hl_a
    .(LINE_GAP) inc hl
    ld bc, hl
    pop hl
    ld a, e
    or a
    ret

    section home, optional
; Read a letter from hl, and move hl on. Gives bc = its image and a = its advance; or at the end of
; a line, carry and e = 0 or 10. Uses de.
lettering_next:
    ld a, (face.height)
    or a
    ensure nz, "choose a font first, as in `use_font font_story_face`"
    call utf8_read_letter
    ld a, d
    or a
    jr nz, .letter
    or e
    scf
    ret z
    cp "\n"
    scf
    ret z
.letter:
    push hl
    ld hl, face
    call face_glyph
    pop hl
    or a
    ret

    section home, optional
; Look up code point de in the `Face` at hl. Gives bc = its image and a = its advance. Uses hl.
face_glyph:
    push ix
    ld ix, hl
    ld hl, (ix + Face.pages)
    ld a, (ix + Face.pages + 2)
    ld c, d
    call .entry
    ld c, e
    call .entry
    ld bc, (ix + Face.image)
    add hl, bc
    ld bc, hl
    or a
    jr z, .done             ; a character that takes no room takes no spacing
    add a, (ix + Face.spacing)
    bit 7, (ix + Face.spacing)
    jr z, .done
    jr c, .done
    xor a                   ; a letter never moves the pen back
.done:
    pop ix
    ret
.entry:                     ; a:hl = entry c of the table at a:hl
    ld b, 0
    dup 3
    add hl, bc
    adc a, b
    edup
    push de
    ld de, face_entry
    ld c, 3
    call bus_read
    pop de
    ld hl, (face_entry)
    ld a, (face_entry + 2)
    ret

    section home, optional
; Draw image bc as the `Face` at hl says, where `face_letter` is. Uses bc, de and hl.
face_draw:
    ld (face_letter.image), bc
    ld a, Face.flags
    call add_hl_a
    set_byte face_letter.flags, (hl)
    ld a, Face.ink - Face.flags
    call add_hl_a
    set_byte face_letter.ink, (hl)
    ld hl, SCALE_ONE
    ld (face_letter.scale_x), hl
    ld (face_letter.scale_y), hl
    ld hl, face_letter
    jp sprite_draw
