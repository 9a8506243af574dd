; What lies over the picture: the score, the count, the runners, and the umpire's calls.

PANEL_COLUMN    equ 25
PANEL_ROW       equ 26
PANEL_X         equ PANEL_COLUMN * GLYPH_SIZE - 6
PANEL_Y         equ PANEL_ROW * GLYPH_SIZE - 5
PANEL_SPRITES   equ 1 + (WALK_BALLS - 1) + (OUT_STRIKES - 1) + (INNING_OUTS - 1)    ; with its lamps
RUNS_COLUMN     equ PANEL_COLUMN + 3
COUNT_COLUMN    equ PANEL_COLUMN + 6
LAMP_PITCH      equ 8
DIAMOND_X       equ PANEL_X + 107       ; home plate, on the panel's map
DIAMOND_Y       equ PANEL_Y + 27
MAP_SCALE       equ -10.0 / 1700        ; pixels a centimetre; doubled, it is near a whole 256th
CALL_Y          equ 52
CALL_FRAMES     equ 60
NOTE_ROW        equ 10
DEPTH_NOTICE    equ 1                   ; just behind the text
DEPTH_MARK      equ 2
DEPTH_PANEL     equ 3

LAMP_OFF        equ img_lamps
LAMP_GREEN      equ img_lamps + 1
LAMP_GOLD       equ img_lamps + 2
LAMP_RED        equ img_lamps + 3

; In the order of art/calls.png.
call_number = img_calls
    irp word, STRIKE, STRIKE_OUT, OUT, YOU_LOSE, BALL, WALK, SAFE, FOUL, PLAY_BALL, CHANGE, SINGLE, DOUBLE, TRIPLE, HOME_RUN, SMASH, YOU_WIN
CALL_ _ word equ call_number
call_number = call_number + 1
    endm

    section ram
hud_shown:      ds 1
hud_stale:      ds 1
call_sprite:    Sprite
call_left:      ds 1        ; frames
panel_sprites:  ds Sprite * PANEL_SPRITES
stamp:          Sprite

; Show one of the calls for a second. Uses hl.
    macro announce words
    ld hl, words
    call hud_announce
    endm

; Draw an image of palette 2 for this frame. Uses bc, de and hl.
    macro overlay image, x, y
    ld bc, image
    ld de, x
    ld hl, y
    call hud_put
    endm

; The same for a plate under some words, which nothing but a call may cover.
    macro notice image, x, y
    ld bc, image
    ld de, x
    ld hl, y
    call hud_put_notice
    endm

; Draw a bar across the screen behind a row of text, for this frame. Uses bc, de and hl.
    macro bar_behind row
    dup img_bar_count, half
    notice img_bar + half, half * img_bar_width + img_bar_width / 2, (row) * GLYPH_SIZE + 4
    edup
    endm

    section home
; Draw an image for this frame.
; in:  bc = image, de = x, hl = y
; uses: bc, de, hl
hud_put:
    call hud_stamp
    ; falls through

; uses: bc, de, hl
hud_draw_stamp:
    ld hl, stamp
    jp sprite_draw

; As `hud_put`, in front of the rest.
hud_put_notice:
    call hud_stamp
    set_byte stamp.depth, DEPTH_NOTICE
    jr hud_draw_stamp

; Make `stamp` the image bc at (de, hl), life size and behind the text.
; uses: hl
hud_stamp:
    ld (stamp.image), bc
    ld (stamp.x), de
    ld (stamp.y), hl
    set_byte stamp.flags, SPRITE_PALETTE_2
    set_byte stamp.depth, DEPTH_MARK
    ld hl, SCALE_ONE
    ; falls through

; in:  hl = the scale for `stamp`
hud_stamp_scale:
    ld (stamp.scale_x), hl
    ld (stamp.scale_y), hl
    ret

; Show a call for CALL_FRAMES.
; in:  hl = its image
; uses: hl
hud_announce:
    ld (call_sprite.image), hl
    set_word call_sprite.x, SCREEN_WIDTH / 2
    set_word call_sprite.y, CALL_Y
    set_word call_sprite.scale_x, 2 * SCALE_ONE
    set_word call_sprite.scale_y, 0
    set_byte call_sprite.flags, SPRITE_PALETTE_2
    set_byte call_left, CALL_FRAMES
    ret

; Erase the words under the call.
; uses: bc, de, hl
hud_clear_note:
    ld e, NOTE_ROW
    ld b, 3
    jp text_clear_rows

; Write a byte at the pen.
; in:  a = number, b = width
; uses: bc, de, hl
text_byte:
    ld l, a
    ld h, 0
    ld c, ' '
    jp text_number

; Show the panel.
; uses: bc, de, hl
hud_open:
    pen PANEL_COLUMN, PANEL_ROW, INK_GOLD
    ld hl, (team.name)
    call .short_name
    pen PANEL_COLUMN, PANEL_ROW + 1, INK_WHITE
    ld hl, (rival.name)
    call .short_name
    ld a, (team.to_beat)
    ld b, 2
    call text_byte
    text PANEL_COLUMN + 1, PANEL_ROW + 2, INK_CYAN, "TH"
    text COUNT_COLUMN, PANEL_ROW, INK_GREY, "B\nS\nO"
    set_byte hud_shown, 1
    jr hud_refresh
.short_name:
    dup RUNS_COLUMN - PANEL_COLUMN
    ldi a, (hl)
    call text_char
    edup
    ret

; Have the panel brought up to date when it is next drawn.
hud_refresh:
    set_byte hud_stale, 1
    ret

hud_rebuild:
    set_byte hud_stale, 0
    pen RUNS_COLUMN, PANEL_ROW, INK_GOLD
    ld a, (runs)
    ld b, 2
    call text_byte
    pen PANEL_COLUMN, PANEL_ROW + 2, INK_CYAN
    ld a, (inning)
    add a, '0'
    call text_char

    ld bc, img_score_panel
    ld de, PANEL_X
    ld hl, PANEL_Y
    call hud_stamp
    set_byte stamp.depth, DEPTH_PANEL
    ld de, panel_sprites
    call .keep
    set_byte stamp.depth, DEPTH_MARK
    set_word stamp.y, PANEL_ROW * GLYPH_SIZE + 4
    ld a, (balls)
    ld b, WALK_BALLS - 1
    ld hl, LAMP_GREEN
    call .lamps
    ld a, (strikes)
    ld b, OUT_STRIKES - 1
    ld hl, LAMP_GOLD
    call .lamps
    ld a, (outs)
    ld b, INNING_OUTS - 1
    ld hl, LAMP_RED
.lamps:                     ; a row of b, of which a are lit with image hl
    ld (stamp.image), hl
    ld hl, COUNT_COLUMN * GLYPH_SIZE + 5
.lamp:
    push bc, hl
    sub 1
    jr nc, .lit
    set_word stamp.image, LAMP_OFF      ; for the rest of the row
.lit:
    pop hl
    ld bc, LAMP_PITCH
    add hl, bc
    ld (stamp.x), hl
    push hl
    call .keep
    pop hl, bc
    djnz .lamp
    ld a, (stamp.y)
    add a, GLYPH_SIZE
    ld (stamp.y), a
    ret
.keep:
    ld hl, stamp
    ld bc, Sprite
    ldir
    ret

; uses: bc, de, hl, ix
hud_draw:
    ld a, (call_left)
    or a
    call nz, .call
    ld a, (hud_shown)
    or a
    ret z
    ld a, (hud_stale)
    or a
    call nz, hud_rebuild
    ld hl, panel_sprites
    ld de, Sprite
    ld bc, PANEL_SPRITES
    call sprites_draw
    for_each runners, RUNNERS, .runner
    ret

.runner:                    ; a dot on the map
    ld a, (ix + Person.base)
    or a
    ret z
    ld hl, (ix + Instance.x)
    times 2 * MAP_SCALE
    sra hl
    ld de, DIAMOND_X
    add hl, de
    push hl
    ld hl, (ix + Instance.z)
    times 2 * MAP_SCALE
    sra hl
    ld de, DIAMOND_Y
    add hl, de
    pop de
    ld bc, LAMP_GOLD
    jp hud_put

.call:                      ; it snaps open, from wide and flat
    dec a
    ld (call_left), a
    ld de, SCALE_ONE
    ld bc, SCALE_ONE / 5
    irp size, call_sprite.scale_x, call_sprite.scale_y
    ld hl, (size)
    call approach_word
    ld (size), hl
    endm
    ld hl, call_sprite
    jp sprite_draw
