; The cart that `koma run tune.mml` builds round a tune. Notes rise from the keys that play them,
; in a colour for each track.

    include "koma.inc"

LOWEST_KEY  equ 24              ; o1 c. A note beyond the keyboard is shown at its end.
KEY_WIDTH   equ 4
KEYS        equ SCREEN_WIDTH / KEY_WIDTH
ROLL_LINES  equ 204
KEYS_TOP    equ ROLL_LINES + 2
FRONTS_TOP  equ KEYS_TOP + 20   ; where the black keys end
GLOW_SIDE   equ 16

; Colours
IVORY       equ 1
EBONY       equ 2
CRACK       equ 3
LANE        equ 4
OCTAVE_LINE equ 5
HELD        equ 6               ; one for each track
STRUCK      equ HELD + VOICE_COUNT
GLOW        equ STRUCK + VOICE_COUNT

    struct Finger               ; what is shown for one track
key         Sprite
glow        Sprite
    ends

    org 0
    ld sp, 0
    im 1
    ld hl, music_tune
    call music_play
    jp play

    org $38
    ei
    ret

    include "sound.asm"

    section ram
roll:       ds KEYS * ROLL_LINES ; a ring of lines, with a byte for each key
newest:     ds 2                ; its line that touches the keys
streams:    ds 2 * VOICE_COUNT  ; where each track had got to a frame ago
fingers:    ds Finger * VOICE_COUNT

    section home
play:
    call set_up_picture
    ei
.frame:
    call sound_update
    call show_notes
    call music_playing
    halt
    jr nz, .frame
    xor a
    out (PORT_EXIT), a

set_up_picture:
    ld hl, screen : ld de, VIDEO : ld bc, Video : ldir
    ld hl, notes : ld de, LAYER0 : ld bc, Layer : ldir
    ld hl, key_tops : ld de, LAYER1 : ld bc, Layer : ldir
    ld hl, key_fronts : ld de, LAYER2 : ld bc, Layer : ldir
    ld hl, lanes : ld de, LAYER3 : ld bc, Layer : ldir
    ld hl, first_fingers : ld de, fingers : ld bc, Finger * VOICE_COUNT : ldir
    ld hl, roll : ld (newest), hl
    ret

; Add a line to the roll, and light the keys that are held.
show_notes:
    call next_line
    ld ix, sound_slots + SoundSlot.music
    ld iy, fingers
    ld hl, streams
    ld c, 0
.track:
    push hl
    call note_colour
    call show_note
    pop hl
    inc hl : inc hl
    ld de, SoundSlot : add ix, de
    ld de, Finger : add iy, de
    inc c
    ld a, c : cp VOICE_COUNT
    jr c, .track
    ret

; Scroll the roll up, and empty the line that comes in.
next_line:
    ld hl, (newest) : ld de, KEYS : add hl, de
    ld a, (LAYER0_SCROLL_Y) : inc a
    cp ROLL_LINES
    jr c, .scroll
    xor a
.scroll:
    ld (LAYER0_SCROLL_Y), a
    dec a
    jr nz, .empty
    ld hl, roll
.empty:
    ld (newest), hl
    ld d, h : ld e, l : inc de
    ld (hl), 0 : ld bc, KEYS - 1 : ldir
    ret

; in:  ix = channel, hl = its word of streams, c = its number
; out: b = colour
note_colour:
    ld b, HELD
    ld e, (ix + SoundChannel.stream) : ld d, (ix + SoundChannel.stream + 1)
    ld a, e : cp (hl)
    ld (hl), e
    jr z, .known
    ld a, (ix + SoundChannel.bank) : out (PORT_BANK), a
    dec de : dec de
    ld a, (de)                  ; before the wait: a note, a preset's address, or another command
    cp STREAM_SET
    jr nc, .known
    ld b, STRUCK
.known:
    ld a, b : add a, c : ld b, a
    ret

; in:  ix = channel, iy = its finger, b = colour
show_note:
    ld a, (ix + SoundChannel.held)
    ld (iy + Finger.key.image), a
    add a, a
    ld (iy + Finger.glow.image), a
    ret z
    ld l, (ix + SoundChannel.registers) : ld h, (ix + SoundChannel.registers + 1)
    ld a, (hl) : inc hl
    add a, a                    ; to the nearest semitone
    ld a, (hl) : adc a, 0
    sub LOWEST_KEY
    jr nc, .above
    xor a
.above:
    cp KEYS
    jr c, .key
    ld a, KEYS - 1
.key:
    ld e, a : ld d, 0
    ld hl, (newest) : add hl, de
    ld (hl), b
    ex de, hl
    assert KEY_WIDTH == 4
    add hl, hl : add hl, hl
    ld (iy + Finger.key.x), l : ld (iy + Finger.key.x + 1), h
    ld (iy + Finger.glow.x), l : ld (iy + Finger.glow.x + 1), h
    ret

    macro band pixels, depth, top, bottom
    Layer LAYER_KIND_BITMAP | LAYER_WRAP_X, depth, pixels, 0, 0, 12 * KEY_WIDTH, SCREEN_HEIGHT, 0, 0, 0, 0, 0, 1 << 16, 0, 0, 1 << 16, 0, top, SCREEN_WIDTH, bottom
    endm

screen:     Video colours, 0, 0, 0, pictures, bus(fingers), 2 * VOICE_COUNT, 0, 0, shading, SHADES
notes:      Layer LAYER_KIND_BITMAP | LAYER_WRAP_Y, 2, bus(roll), 0, 0, KEYS, ROLL_LINES, KEYS, 0, 0, 0, 0, (1 << 16) / KEY_WIDTH, 0, 0, 1 << 16, 0, 0, SCREEN_WIDTH, ROLL_LINES
key_tops:   band top_pixels, 2, KEYS_TOP, FRONTS_TOP
key_fronts: band front_pixels, 2, FRONTS_TOP, SCREEN_HEIGHT - 1
lanes:      band lane_pixels, 3, 0, ROLL_LINES

first_fingers:
    dup VOICE_COUNT, track
    Sprite 0, 0, 0, KEYS_TOP, 0, 0, SCALE_ONE, SCALE_ONE, 0, 1, HELD + track
    Sprite 0, 0, 0, ROLL_LINES, 0, 0, SCALE_ONE, SCALE_ONE, SPRITE_BLEND_ADD, 0, 0
    edup

pictures:   Image
    Image key_pixels, 0, KEY_WIDTH, FRONTS_TOP - KEYS_TOP, 0, 0
    Image glow_pixels, 0, GLOW_SIDE, GLOW_SIDE, (GLOW_SIDE - KEY_WIDTH) / 2, GLOW_SIDE / 2

key_pixels: ds KEY_WIDTH * (FRONTS_TOP - KEYS_TOP), IVORY
glow_pixels:
    dup GLOW_SIDE * GLOW_SIDE, pixel
.across = 2 * (pixel % GLOW_SIDE) + 1 - GLOW_SIDE
.down = 2 * (pixel / GLOW_SIDE) + 1 - GLOW_SIDE
    db GLOW + ((.across * .across + .down * .down) / 32 <? 7)
    edup

; One octave of each band.
BLACK_KEYS  equ %010101001010
top_pixels:
    dup 12, key
    if (BLACK_KEYS >> key) & 1
    db EBONY, EBONY, EBONY, EBONY
    elseif key == 0 || key == 5
    db CRACK, IVORY, IVORY, IVORY
    else
    db IVORY, IVORY, IVORY, IVORY
    endif
    edup
front_pixels:
    irp width, 6, 7, 7, 6, 7, 8, 7
    db CRACK
    ds width - 1, IVORY
    endr
lane_pixels:
    db OCTAVE_LINE, LANE, LANE, LANE
    dup 11, key
    ds KEY_WIDTH, LANE * (1 - ((BLACK_KEYS >> (key + 1)) & 1))
    edup

    macro hues white
    irp rgb, $FFC454, $70B2FF, $FF6B76, $86D68F, $C59CFF, $6ED6D8, $FF9A5C, $F08CD0
    db (rgb >> 16) + (255 - (rgb >> 16)) * white / 4
    db high rgb + (255 - high rgb) * white / 4
    db low rgb + (255 - low rgb) * white / 4
    endr
    endm

colours:
    db 0,0,0, 226,229,240, 22,23,36, 110,116,146, 26,28,46, 48,52,80
    hues 0
    hues 3
    dup 8, ring
    db 3 * (7 - ring) * (7 - ring), 3 * (7 - ring) * (7 - ring), 3 * (7 - ring) * (7 - ring)
    edup

shading:
    LineEntry 0, 0, 3, VIDEO_BACKDROP, $221412
    LineEntry 0, 128, 1, VIDEO_FADE, distance
    LineEntry ROLL_LINES, 0, 3, VIDEO_BACKDROP, $4838B8 ; the felt
    LineEntry KEYS_TOP, SCREEN_HEIGHT - KEYS_TOP, 3, LINE_COLOURS + 3 * IVORY, ivories
    LineEntry FRONTS_TOP - 3, 0, 3, LINE_COLOURS + 3 * EBONY, $584440
    LineEntry SCREEN_HEIGHT - 1, 0, 3, VIDEO_BACKDROP, $221412
SHADES      equ ($ - shading) / LineEntry

distance:
    dup 128, line
    db (127 - line) * (127 - line) / 80
    edup
ivories:                        ; in shadow under the felt, and at the front edge
    dup SCREEN_HEIGHT - KEYS_TOP, line
.light = (line * 14 <? 56) - 50 * (line / 31)
    db 176 + .light, 178 + .light, 196 + .light * 3 / 4
    edup
