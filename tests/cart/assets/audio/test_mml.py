"""MML, from text to samples."""

import random

import numpy as np
import pytest
from pytest import approx

from asm.diagnostics import Failure
from cart.assets.audio import stream
from cart.assets.audio.perform import Budget, perform
from console import Machine
from tests.listening import (
    FRAME,
    cart_of_files,
    frames_of,
    hertz,
    listen,
    loudness,
    note_of,
    performance_of,
    score_of,
    sine,
    spectrum,
    tune,
    wav_file,
)
from tests.manual import example, examples

EXAMPLES = examples("sound", "mml")
FRAME_LOOP = """
    im 1
    call start
.frame:
    call sound_update
    ei
    halt
    jr .frame
    org $38
    ret
"""


def notes(text, track=0):
    return [(n.frame, n.pitch / 256, n.off) for n in performance_of(text).tracks[track].notes]


def pitches(text):
    return [pitch for _, pitch, _ in notes(text)]


def heard_notes(samples, starts, frames=4):
    return [round(note_of(frames_of(samples, n, n + frames)), 1) for n in starts]


def test_a_whole_note_at_120_is_440_hertz_for_two_seconds():
    heard = tune("t120 o4 a1")
    assert hertz(heard[:96_000, 0]) == approx(440, abs=0.05)
    assert loudness(frames_of(heard, 119, 120)) == approx(loudness(heard[:FRAME]), rel=0.1)
    assert len(heard) == 121 * FRAME  # the last frame is its release


def test_letters_accidentals_octaves_and_transposition_give_the_pitch():
    assert pitches("c d e f g a b") == [60, 62, 64, 65, 67, 69, 71]
    assert pitches("c+ c# d- c- b++ >c <<c o0c o9g k-2 o4c") == [
        *(61, 61, 61, 59, 73, 72, 48, 12, 127, 58)
    ]


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("c", 30),
        ("c8.", 23),
        ("c2..", 105),
        ("c12", 10),
        ("c%7", 7),
        ("c2^8", 75),
        ("c2 | ^8", 75),
        ("l8. c.", 34),
        ("l%5 c^", 10),
        ("t60 c", 60),
        ("t112.5 c", 32),
    ],
)
def test_a_note_lasts_as_long_as_is_written(text, frames):
    assert notes(text) == [(0, 60, frames)]


def test_rounding_never_adds_up():
    tracks = performance_of("t133 track { [c16]1600 } track { [c12]1200 } track { [c1]100 }").tracks
    assert {track.frames for track in tracks} == {round(100 * 240 * 60 / 133)}


def test_a_change_of_tempo_reaches_every_track_even_inside_a_note():
    text = "track { c2 c } track { e t60 e e }"
    assert notes(text) == [(0, 60, 90), (90, 60, 150)]


def test_repeats_nest_break_and_start_in_the_same_octave():
    assert pitches("[c [d]3 : e]2") == [60, 62, 62, 62, 64, 60, 62, 62, 62]
    assert pitches("[c > c] c") == [60, 72, 60, 72, 72]


def test_a_pattern_transposes_and_keeps_its_settings_to_itself():
    text = "pattern p { c > l8 c } pattern q { $p+1 } $p $q+2 c"
    assert [(n[0], n[1]) for n in notes(text)] == [(0, 60), (30, 72), (45, 63), (75, 75), (90, 60)]


def test_blocks_of_one_name_are_one_track():
    text = "o5 track a { c } track b { g2 } track a { d }"
    assert (notes(text), notes(text, 1)) == ([(0, 72, 30), (30, 74, 60)], [(0, 79, 60)])


def test_the_gate_leaves_a_gap():
    heard = tune("q4 a a")
    assert [frames_of(heard, n, n + 14).any() for n in (0, 16, 30)] == [True, False, True]


def test_a_slur_changes_pitch_without_striking_again():
    heard = tune("@sine{ envelope 0 100 0 0 } o5 a & e e")
    assert heard_notes(heard, [20, 32, 62]) == [81, 76, 76]
    first, slurred, struck = (loudness(frames_of(heard, n, n + 4)) for n in (0, 30, 60))
    assert slurred < 0.6 * first
    assert struck == approx(first, rel=0.02)


def test_slides_and_sweeps_move_evenly():
    heard = tune("@sine o6 c _>c (c <c) c")
    assert heard_notes(heard, [20, 44, 74, 91], 2) == approx([84, 90, 90, 84], abs=0.1)


def test_volume_and_pan_jump_at_a_note_or_move_over_a_length():
    heard = tune("@sine o6 v15 c v-10 p8 c v15_4 p-8_4 c2")
    peaks = [heard[n * FRAME : (n + 1) * FRAME].max(axis=0) / 8192 for n in (9, 39, 75, 99)]
    assert np.array(peaks) == approx(
        np.array([[1, 1], [0, 1 / 3], [2 / 3, 2 / 3], [1, 0]]), abs=0.04
    )


def test_vibrato_is_in_cents_and_hertz():
    heard = tune("@sine o6 ~200,2.5 a1")
    wobble = np.array([note_of(frames_of(heard, n, n + 1)) - 93 for n in range(120)])
    assert (wobble.min(), wobble.max()) == approx((-2, 2), abs=0.08)
    assert np.abs(np.fft.rfft(wobble)).argmax() == 5


def test_a_wavetable_is_given_by_its_harmonics_or_its_levels():
    levels = spectrum(tune("@{ harmonics 100 0 50 } a")[:, 0])
    assert levels[[880, 1320]] / levels[440] == approx([0, 0.5], abs=0.02)
    levels = spectrum(tune("@{ wave 0 15 } a")[:, 0])
    assert levels[1320] / levels[440] == approx(1 / 9, abs=0.01)


def test_a_kit_plays_each_instrument_at_its_own_note():
    text = """instrument low { sine note o3 a }  instrument high { low note o5 a detune 50 }
              kit pair { c low, f+ high }  @pair c >f+ c"""
    assert heard_notes(tune(text), [2, 32, 62], 20) == [57, 81.5, 57]


@pytest.mark.parametrize("sound", ["bass", "pluck", "organ", "strings", "brass", "flute", "bell"])
def test_built_in_instruments_are_in_tune(sound):
    assert note_of(frames_of(tune(f"@{sound} a2"), 5, 50)) == approx(69, abs=0.15)


def test_every_drum_sounds_and_dies_away():
    heard = tune("@drums l1 c d e f g a b", 900)
    for start in range(0, 7 * 120, 120):
        assert loudness(frames_of(heard, start, start + 2)) > 500
        assert not frames_of(heard, start + 80, start + 120).any()


def test_a_tune_goes_round_from_its_loop_point_with_the_settings_that_it_had():
    text = "track { @sine p-8 c loop d @saw v4 e } track { @sine p8 r g a }"
    heard = tune(text, 220)
    assert heard_notes(heard, range(2, 200, 30), 20) == [60, 62, 64, 62, 64, 62, 64]
    assert (heard[91 * FRAME : 150 * FRAME] == heard[151 * FRAME : 210 * FRAME]).all()
    assert (frames_of(heard, 31, 90) == frames_of(heard, 91, 150)).all()


def test_a_note_may_be_held_over_the_loop_point():
    heard = tune("@sine o6 c loop _d8 _c8", 200)
    assert min(loudness(frames_of(heard, n, n + 1)) for n in range(1, 200)) > 4400
    assert heard_notes(heard, [44, 164], 2) == approx([85.9, 85.9], abs=0.1)


def test_the_last_note_of_a_loop_ends_before_a_rest_at_its_start():
    assert not frames_of(tune("loop r c", 90), 61, 90).any()


def test_a_file_of_effects_plays_each_in_turn():
    heard = tune("@sine effect a { p8 loop c } effect b { track { p-8 e } track { p8 g } }")
    assert [round(note_of(frames_of(heard, n, n + 20, 1))) for n in (2, 62)] == [60, 67]
    assert not frames_of(heard, 0, 60).any()
    assert (round(note_of(frames_of(heard, 60, 90))), len(heard)) == (64, 121 * FRAME)


def test_uneven_tracks_in_a_loop_are_pointed_out():
    [warning] = performance_of("track a { loop c1 } track b { c2. }").warnings
    assert warning.message.startswith("track b lasts 90 frames (3 quarter notes), but track a")
    [warning] = performance_of("track a { loop c%9 } track b { c%5 }").warnings
    assert warning.message == "track b lasts 5 frames, but track a lasts 9 frames"


def test_includes_and_samples_are_found_beside_the_file():
    files = {"kit.mml": 'instrument beep { sample "b.wav" }', "b.wav": wav_file(sine(440, 1))}
    heard = tune('include "kit.mml" include "kit.mml" @beep c >c', **files)
    assert heard_notes(heard, [2, 32], 20) == [69, 81]


@pytest.mark.parametrize(
    "save",
    [str.upper, lambda s: "\ufeff" + s.replace("\n", "\r\n"), lambda s: s.replace(" ", "\t\xa0")],
)
def test_the_way_a_file_is_saved_does_not_matter(save):
    roms = [
        cart_of_files({"t.mml": text}, "t.mml").rom for text in (EXAMPLES[0], save(EXAMPLES[0]))
    ]
    assert roms[0] == roms[1]


def test_the_manuals_examples_play():
    for text in EXAMPLES[:2]:
        assert loudness(tune(text, 120)) > 1000
    cart = cart_of_files(
        {
            "cart.toml": example("sound", "toml").replace("audio/", ""),
            "main.asm": FRAME_LOOP + example("sound", "z80"),
            "title.mml": EXAMPLES[0],
            "effects.mml": EXAMPLES[2],
            "hello.wav": wav_file(sine(440, 0.1)),
        }
    )
    assert cart.notes == ()
    assert loudness(listen(Machine(cart), 60)) > 1000
    assert "sfx_boom" not in cart.debug.symbols


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("c d\n  e x", "2:5: error: x is not a command"),
        ("c0", "1:2: error: the length must be from 1 to 192, not 0"),
        ("v16 c", "1:2: error: the volume must be from 0 to 15, not 16"),
        ("o c", "1:3: error: expected the octave"),
        ("o9 a", "1:4: error: this note is too high"),
        ("c [d e", "1:3: error: this [ is never closed"),
        ("track { c\ntrack { d }", "1:7: error: this { is never closed"),
        ("c ]", "1:3: error: this ] has nothing to close"),
        ("@flut c", "did you mean flute?"),
        ("@{ envelop 1 2 3 4 } c", "did you mean envelope?"),
        ("@drums c+", "1:8: error: the kit has no instrument"),
        ("pattern a { $a }", "1:14: error: there is no pattern a"),
        ("c track { d }", "1:1: error: this is played outside any track"),
        ("track a { c } t160 track a { d }", "1:15: error: this is outside any track or effect"),
        ("effect a { c } v5 effect b { d }", "1:16: error: this is outside any track or effect"),
        ("track { c }" * 9, "1:89: error: too many tracks"),
        ("r _c", "1:3: error: there is no note to slide from"),
        ("t30 c _d1", "1:8: error: this slide takes 480 frames"),
        ("meter 3/4 c c c | c c | c", "1:23: error: this bar is 1 quarter notes too short"),
        ("track { t90 c } track { t80 c }", "1:25: error: another track has a different tempo"),
        ("track { loop c c } track { c loop c }", "1:30: error: this loop point is 30 frames"),
        ("c loop", "1:3: error: nothing comes after this loop point"),
        ("; nothing", "error: there are no notes"),
        ('\ninclude "none.mml"', "t.mml:2:1: error: music.tune: there is no file none.mml"),
        ('include "../other.mml"', "outside the folders"),
        ("[" * 99, "1:17: error: this is nested more than 16 deep"),
        ("[[[[]9999]9999]9999]9999 c", "over 200,000 commands"),
        ("[c1]9999", "more than an hour"),
        ("[c32]9000", "compiles to more than 16,384 bytes"),
    ],
)
def test_errors_give_the_place_and_the_cause(text, error):
    with pytest.raises(Failure) as caught:
        cart_of_files({"t.mml": text}, "t.mml")
    assert error in str(caught.value)


def test_damaged_files_raise_only_failure():
    chance, compiled = random.Random(1), 0
    pieces = [*'cr[]{}()$@&_^%.:|<>+-~"/,;0199 \n\0İ', "loop", "track", "9" * 5000, "v0_1", "t999"]
    for _ in range(600):
        text = list(chance.choice(EXAMPLES))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text[at : at + chance.randint(0, 2)] = chance.choice(pieces)
        try:
            score = score_of("".join(text))
            for piece in score.effects.values() or [score.tune]:
                stream.blocks("t", perform(score, piece, 1, Budget()), bool(score.effects), str)
            compiled += 1
        except Failure as error:
            assert error.diagnostics[0].where.line
    assert compiled > 20
