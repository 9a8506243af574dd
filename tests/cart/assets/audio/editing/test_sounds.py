from dataclasses import replace
from random import Random

import numpy as np
import pytest

from asm.diagnostics import Failure
from cart.assets.audio.editing import effects, presets
from cart.assets.audio.editing.sheet import Part, Sheet
from cart.assets.audio.editing.sounds import KNOBS, add_instrument, instrument_braces
from cart.build.builder import ROMS
from tests.cart.assets.audio.editing.sheets import comments, effect, source
from tests.listening import FRAME, loudness, note_of, tune


def turned(text, knob, value):
    file = source(text)
    return file.edited([instrument_braces(file, "a").setting(KNOBS[knob], value)])


@pytest.mark.parametrize(
    ("before", "knob", "after"),
    [
        ("saw envelope 0,  2, 3 4 ; soft\n", "envelope decay", "saw envelope 0,  9, 3 4 ; soft\n"),
        ("VIBRATO 20 note o2 a", "vibrato delay", "VIBRATO 20 6 9 note o2 a"),
        ("piano ; duty 3\n", "envelope attack", "piano  envelope 9 110 0 9 ; duty 3\n"),
        ('sample "duty 1.wav"', "duty width", 'sample "duty 1.wav"  duty 9 0'),
    ],
)
def test_a_slider_changes_one_number(before, knob, after):
    assert turned(f"instrument a {{ {before} }}", knob, 9).text == f"instrument a {{ {after} }}"


@pytest.mark.parametrize("name", KNOBS)
def test_every_slider_reaches_both_its_ends_and_changes_the_instrument(name):
    knob, sounds = KNOBS[name], set()
    for value in (knob.low, knob.high):
        file = turned("instrument a { brass }", name, value)
        braces = instrument_braces(file, "a")
        assert braces.value(knob) == value
        assert knob.read(braces.instrument) == pytest.approx(value, rel=0.01)
        sounds.add(braces.instrument)
    assert len(sounds) == 2


def test_harmonics_are_found_in_an_inherited_wave():
    file = source("instrument a { flute }")
    braces = instrument_braces(file, "a")
    assert braces.harmonics()[:5] == [100, 22, 10, 3, 0]
    edited = file.edited([braces.with_harmonics([100, 0, 50, 0])])
    assert edited.text == "instrument a { flute  harmonics 100 0 50 }"


def test_a_new_instrument_goes_before_the_tracks():
    file = add_instrument(source("t90\n\n; the tune\ntrack { c }\n"), "Lead", "flute")
    assert file.text == "t90\n\ninstrument lead { flute }\n; the tune\ntrack { c }\n"
    with pytest.raises(Failure, match="is taken"):
        add_instrument(file, "envelope", "saw")


@pytest.mark.parametrize("make", [*presets.PRESETS.values(), presets.anything])
def test_presets_and_their_mutations_always_play(make):
    texts = set()
    for seed in range(12):
        random = Random(seed)
        made = effects.add_effect(source("; effects\n"), "new", make(random))
        changed = effects.mutated(made, random)
        assert 4 <= changed.performance.frames <= 90
        assert changed.source.text != made.source.text
        texts.add(made.source.text)
    assert len(texts) > 9


@pytest.mark.parametrize(
    ("name", "rise"), [("coin", 1), ("jump", 1), ("power_up", 1), ("laser", -1)]
)
def test_presets_go_the_way_that_their_names_say(name, rise):
    samples = tune(presets.PRESETS[name](Random(3)))[:, 0]
    start, later = samples[: 2 * FRAME], samples[7 * FRAME : 9 * FRAME]
    assert np.sign(note_of(later) - note_of(start)) == rise
    assert loudness(start) > 1000


@pytest.mark.parametrize(
    ("before", "index", "change", "after"),
    [
        ("(o6c o3c)%8", 0, (84, 48, 20), "(o6c o3c)%20"),
        ("o5 g%3 b%3 >d%3", 1, (81, 81, 3), "o5 g%3 a%3 >d%3"),
        ("o5 g%3 b%3 >d%3", 1, (84, 84, 3), "o5 g%3 o6 c%3 d%3"),
        ("o5 g%3 o4 c", 0, (79, 91, 3), "(o5 g o6 g)%3 o4 c"),
        ("o5 g%2 _<<c%9", 1, (50, 50, 9), "o5 g%2 _o3 d%9"),
    ],
)
def test_a_notes_sliders_change_that_note(before, index, change, after):
    sheet = effect(f"effect a {{ {before} }}")
    edited = effects.set_note(sheet, effects.written_notes(sheet, 0)[index], *change)
    assert edited.source.text == f"effect a {{ {after} }}"


def test_a_longer_last_note_takes_longer_to_die_away():
    sheet = effect("effect a { @{ envelope 0 12 0 0 } c%3 g%10 }")
    first, last = effects.written_notes(sheet, 0)
    assert "0 32 0 0 } c%3 g%30" in effects.reshape_note(sheet, 0, last, 67, 67, 30).source.text
    assert "0 12 0 0 } c%9 g%10" in effects.reshape_note(sheet, 0, first, 60, 60, 9).source.text


def test_each_note_of_the_shooters_effects_moves_alone():
    file = source((ROMS / "shooter/music/effects.mml").read_text())
    for name in file.score.effects:
        sheet = Sheet(file, Part("effect", name))
        for step in effects.written_notes(sheet, 0)[:3]:
            first, last = step.pitches[0] - 7, step.pitches[-1] - 7
            edited = effects.set_note(sheet, step, first, last, round(step.frames))
            assert [each.pitches for each in edited.lanes[0].steps] == [
                tuple(pitch - 7 * (each.command is step.command) for pitch in each.pitches)
                for each in sheet.lanes[0].steps
            ]
            assert comments(edited) == comments(sheet)


@pytest.mark.parametrize(
    ("before", "after"),
    [("@bell c", "@bell{ duty 9 0 } c"), ("priority 2 c", "priority 2 @{ duty 9 0 } c")],
)
def test_a_voice_gets_braces_when_it_needs_them(before, after):
    sheet = effect(f"effect a {{ {before} }}")
    edited = effects.change_voice(sheet, 0, lambda braces: braces.setting(KNOBS["duty width"], 9))
    assert edited.source.text == f"effect a {{ {after} }}"
    old, new = (each.performance.tracks[0].notes[0].instrument for each in (sheet, edited))
    assert new == replace(old, duty=23)


def test_an_effect_is_replaced_renamed_and_removed_among_its_neighbours():
    sheet = effect("effect a   { c } ; first\neffect b { d }\n")
    sheet = effects.set_priority(effects.replace_effect(sheet, "priority 2 e"), 9)
    sheet = effects.rename_effect(sheet, "zap")
    assert sheet.source.text == "effect zap   { priority 9 e } ; first\neffect b { d }\n"
    last = Sheet(sheet.source, Part("effect", "b"))
    assert effects.remove_effect(last).text == "effect zap   { priority 9 e } ; first\n"


def test_a_file_that_is_one_effect_takes_no_other():
    with pytest.raises(Failure, match="is one piece"):
        effects.add_effect(source("c d"), "new", "e")
