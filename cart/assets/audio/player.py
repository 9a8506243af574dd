"""The cart that `koma run tune.mml` builds round a tune."""

PLAYER_SOURCE = """\
    include "koma.inc"

    org 0
    ld sp, 0
    im 1
    ld hl, music_tune
    call music_play
    ei
.frame:
    call sound_update
    call music_playing
    halt
    jr nz, .frame
    xor a
    out (PORT_EXIT), a

    org $38
    ei
    ret

    include "sound.asm"
"""
