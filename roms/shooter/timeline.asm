; What the stages' timelines share.

; A `Stage` record, from the assets that have its number. Its timeline follows.
    macro begin_stage number, caption, scenery
    dw .timeline, music_stage _ number, .name
    dw map_stage _ number _ _layer, bitmap_mid _ number _ _layer, bitmap_far _ number _ _layer
    d24 palette_sky _ number
    dw scenery
.name:
    db caption, 0
.timeline:
    endm

ENTRY_SCROLL equ TILE_SIZE / 2 - STAGE_ENTRY_X      ; at which column 0 would come in

; Pause a timeline that scrolls at 1 pixel a frame until this column of the map comes in.
    macro at_column column
    at (column) * TILE_SIZE + ENTRY_SCROLL
    endm

; A wave whose members are this many frames apart.
    macro trickle kind, count, gap, path
    wave_gap gap
    wave kind, count, path
    wave_gap WAVE_GAP
    endm

; Lone minnows at any height, to keep the screen alive between the set pieces.
    macro strays count, gap
    trickle minnow, count, gap, path_stray
    endm

    section banked, bank 1
; The opening of a timeline: the stage's number and name.
stage_title:
    call headline_show
    pen 16, HEADLINE_ROW, INK_GOLD
    write "STAGE  "
    ld a, (stage_number)
    add a, '1'
    call text_char
    ld a, INK_WHITE
    call text_ink
    ld hl, (stage.name)
    ld e, SUBTITLE_ROW
    call text_centre
    wait 110
    call headline_clear
    done

warn_of_ambush:
    sound sfx_alarm
    headline INK_RED, "<< BEHIND!"
    wait 60
    call headline_clear
    done
