; The driver's bookkeeping. What it sounds like is measured by tests/roms/lib/test_sound_driver.py.

    include "../sound.asm"
    section home

NOTE_C4         equ 60
NOTE_D4         equ 62
NOTE_A5         equ 81
QUARTER_FRAMES  equ 30

; b = how many
play_frames:
    push bc
    call sound_update
    pop bc
    djnz play_frames
    ret

    macro play frames
    ld b, frames
    call play_frames
    endm

before_each:
    call sound_init
    ld hl, music_two_notes
    call music_play
    jp sound_update

test_a_tune_plays_its_notes_and_ends:
    expect_byte (VOICE0_PITCH + 1), NOTE_C4
    play QUARTER_FRAMES
    expect_byte (VOICE0_PITCH + 1), NOTE_D4
    call music_playing
    expect_flag nz
    play QUARTER_FRAMES
    call music_playing
    expect_flag z
    ret

test_stopping_ends_the_tune:
    call music_stop
    call music_playing
    expect_flag z
    ret

test_a_pause_holds_the_tune:
    call music_pause
    play 2 * QUARTER_FRAMES
    expect_byte (VOICE0_FADE), 255
    call music_resume
    expect_byte (VOICE0_FADE), 0
    expect_byte (VOICE0_PITCH + 1), NOTE_C4
    ret

test_a_fade_goes_on_from_the_volume:
    ld a, 100
    call music_volume
    ld a, 40
    call music_fade_out
    play 2
    expect_byte (VOICE0_FADE), 255 - 20
    play 1
    call music_playing
    expect_flag z
    ret

test_an_effect_takes_the_last_voice:
    ld hl, sfx_drone
    ld a, 50
    call sfx_play_at
    ld hl, sfx_drone
    ld a, 55
    call sfx_volume
    play 1
    expect_byte (VOICE7_PITCH + 1), NOTE_A5
    expect_byte (VOICE7_PAN), 50
    expect_byte (VOICE7_FADE), 200
    ret

test_a_pitch_outlasts_the_notes_but_not_the_effect:
    sound sfx_drone
    sound sfx_hum
    ld hl, sfx_drone
    ld de, NOTE_C4 << 8 | $80
    call sfx_pitch
    play QUARTER_FRAMES + 1     ; as the note is struck again
    expect_word VOICE7_PITCH, NOTE_C4 << 8 | $80
    expect_word VOICE6_PITCH, (NOTE_A5 - 24) << 8
    sound sfx_drone
    play 1
    expect_word VOICE7_PITCH, NOTE_A5 << 8
    ret

test_stopping_an_effect_frees_only_its_voice:
    ld hl, sfx_drone
    call sfx_play
    ld hl, sfx_hum
    call sfx_play
    ld hl, sfx_drone
    call sfx_stop
    play 2
    expect_byte (sfx_voices), %01000000
    call sfx_stop_all
    play 2
    expect_byte (sfx_voices), 0
    ret

test_the_bank_window_and_index_registers_are_kept:
    ld a, 9
    out (PORT_BANK), a
    ld a, $42
    out (PORT_WINDOW_HIGH), a
    ld ix, $1234
    ld iy, $5678
    ld hl, sfx_drone
    call sfx_play
    play 3 * QUARTER_FRAMES
    in a, (PORT_BANK)
    expect_byte a, 9
    in a, (PORT_WINDOW_HIGH)
    expect_byte a, $42
    expect_pair ix, $1234
    expect_pair iy, $5678
    ret
