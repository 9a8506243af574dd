import codecs
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asm.diagnostics import Failure
from cart.assets.audio import stream
from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.sharing import make_unique
from cart.assets.audio.editing.sheet import Sheet
from cart.assets.audio.editing.source import MmlSource, Splice
from cart.assets.audio.editing.timeline import set_loop, shortened
from cart.build.builder import ROMS
from tests.cart.assets.audio.editing.sheets import (
    BAR,
    C4,
    C5,
    D4,
    E4,
    EIGHTH,
    G4,
    QUARTER,
    comments,
    heard,
    note,
    sheet,
)

PLACED = {
    "in place of another": ("c d e", note(48, 48, G4), "c g e"),
    "in a rest": ("r1", note(48, 48, E4), "r e r2"),
    "cutting one short": ("c2 d", note(48, 24, E4), "c e8 r8 d"),
    "over several": ("c d e f", note(0, 144, G4), "g2. f"),
    "an octave up": ("c d e", note(48, 48, C5), "c >c <e"),
    "back from an octave up": ("c >c <e", note(48, 48, D4), "c d e"),
    "with no spaces": ("cdef", note(48, 48, G4), "cgef"),
    "over a bar line": ("c2 d2 | e2 f2", note(96, 192, G4), "c2 g2 | ^2 f2"),
    "over a change of length": ("c l8 d e", note(0, 72, G4), "g l8 &8 e"),
    "before a tied rest": ("r v9 ^4 c", note(0, 48, G4), "g v9 r c"),
    "transposed": ("k2 c d", note(0, 48, G4), "k2 f d"),
    "among flats": ("e- b- c", note(96, 48, 68), "e- b- a-"),
    "after a name": ("@saw(c g) e", note(0, 48, D4), "@saw d e"),
    "round a comment": ("c4 ; held\n^4 d", note(0, 96, G4), "g2 ; held\nd"),
    "on a drum": ("@drums c r", note(48, 48, 2), "@drums c d"),
    "in a repeat": ("[c d]4", note(144, 48, G4), "[c g]4"),
    "in a pattern": ("pattern p { c d } $p $p+2", note(96, 48, G4), "pattern p { f d } $p $p+2"),
    "among fifths": ("c5 d5", note(38.4, 38.4, G4), "c5 g5"),
    "past the end": ("c1", note(192, 48, G4), "c1 g r2."),
}


@pytest.mark.parametrize("name", PLACED)
def test_a_placed_note_changes_only_its_own_text(name):
    before, new, after = PLACED[name]
    assert change_notes(sheet(before), 0, add=[new]).source.text == after


@pytest.mark.parametrize(
    ("before", "index", "after"),
    [
        ("c d8 e", 1, "c r8 e"),
        ("c _g e", 0, "r g e"),
        ("c & d e", 1, "c r e"),
        ("c&c d", 0, "r2 d"),
    ],
)
def test_a_removed_note_leaves_a_rest_and_no_loose_join(before, index, after):
    tune = sheet(before)
    assert change_notes(tune, 0, remove=[tune.lanes[0].notes[index]]).source.text == after


def test_slides_and_sweeps_stay_when_they_are_transposed():
    tune = sheet("c _g8 (c e)2")
    notes = tune.lanes[0].notes
    raised = change_notes(tune, 0, notes, [each.moved(semitones=2) for each in notes])
    assert raised.source.text == "d _a8 (d f+)2"


def test_an_unlinked_change_writes_out_only_its_own_pass():
    tune = change_notes(sheet("[c d : >e]5"), 0, add=[note(288, 48, G4)], linked=False)
    assert tune.source.text == "[c d >e]2 <g d >e <[c d : >e]2"


def test_every_call_of_a_pattern_of_another_file_goes_to_its_copy():
    text = 'include "band.mml"\ntrack { $beat $beats $BEAT+2 } ; $beat\n'
    tune = sheet(text, band="pattern beat { c d } pattern beats { g }")
    assert change_notes(tune, 0, add=[note(48, 48, E4)]).source.text == (
        'include "band.mml"\npattern beat_2 { c e }\ntrack { $beat_2 $beats $beat_2+2 } ; $beat\n'
    )


def test_a_pattern_of_another_file_is_copied_and_the_repeat_stays():
    band = "pattern beat { @drums c d } ; shared"
    tune = sheet('include "band.mml"\ntrack { [$beat]4 }\n', band=band)
    assert change_notes(tune, 0, add=[note(48, 48, 4)]).source.text == (
        'include "band.mml"\npattern beat_2 { @drums c e }\ntrack { [$beat_2]4 }\n'
    )


def test_a_pattern_is_not_copied_to_where_its_instrument_is_another():
    text = 'include "band.mml" instrument bell { saw } track { $chime }'
    with pytest.raises(Failure, match="would sound different"):
        change_notes(sheet(text, band="pattern chime { @bell c d }"), 0, add=[note(0, 48, G4)])


def test_a_note_past_the_end_lengthens_every_track_by_whole_bars():
    tune = sheet("meter 3/4\ntrack { loop c2. | }\ntrack {\n  e2. | ; one\n}\n")
    longer = change_notes(tune, 0, add=[note(192, 48, G4)])
    assert longer.source.text == (
        "meter 3/4\ntrack { loop c2. | r g r | }\ntrack {\n  e2. | ; one\n  r2. |\n}\n"
    )
    assert not longer.performance.warnings


def test_the_files_own_bytes_stay():
    data = codecs.BOM_UTF8 + b"; caf\xe9\r\nTRACK {\r\n\tC D\r\tE\n}"
    edited = change_notes(sheet(data), 0, add=[note(96, 48, G4)])
    assert edited.source.data == data.replace(b"\tE", b"\tg")


@pytest.mark.parametrize(
    ("text", "new", "message"),
    [
        ("@drums c", note(0, 48, C4), "plays drums here"),
        ("@drums c", note(0, 48, 1), "kit has no instrument"),
        ("c", note(0, 48, 128), "too high"),
        ("c", note(-48, 48, C4), "before the tune"),
        ('include "band.mml"', note(0, 48, D4), "written in band.mml"),
    ],
)
def test_what_cannot_be_written_is_refused(text, new, message):
    with pytest.raises(Failure, match=message):
        change_notes(sheet(text, band="track { c }"), 0, add=[new])


# Hypothesis makes tunes of these.

_LENGTHS = st.sampled_from(["", "", "4", "8", "8.", "2", "12", "4^16"])
_NOTES = st.tuples(st.sampled_from(["c", "D", "e-", "f+", "g", "b", "r", "r"]), _LENGTHS).map(
    "".join
)
_PHRASES = st.sampled_from(
    [
        ">c<",
        "<g8 >",
        "c & d",
        "e _g8",
        "(c >e<)8",
        "g4&8",
        "c | ^8",
        "v9",
        "q5",
        "l8",
        "l4",
        "@saw ",
        "p3",
        "o4",
        "k2",
        "; a [note] : c $p\n",
        "\n",
        "|",
        "a ; tied\n ^8",
    ]
)


def _passage(*more):
    def joined(parts):
        return st.lists(parts, min_size=1, max_size=5).map(" ".join)

    def repeat(inner):
        ending = st.one_of(st.just(""), joined(inner).map(" : {} ".format))
        return st.builds("[{} {}]{}".format, joined(inner), ending, st.integers(1, 3))

    return joined(st.recursive(st.one_of(_NOTES, _PHRASES, *more), repeat, max_leaves=5))


_CALLS = st.sampled_from(["$p ", "$p+3 ", "$shared "])
TUNES = st.builds(
    (
        '; top\ninclude "band.mml"\npattern p {{ {} }} ; riff\n'
        "track one {{ c {} }}\ntrack two {{ e {} }}\n"
    ).format,
    _passage(),
    _passage(_CALLS),
    _passage(_CALLS),
).map(lambda text: sheet(text, band="pattern shared { l8 c >d e }"))


@settings(max_examples=50)
@given(TUNES, st.data())
def test_an_unlinked_note_leaves_all_the_others_and_every_comment(tune, data):
    start = 12 * data.draw(st.integers(0, int(tune.lanes[0].end) // 12 - 1))
    end = min(start + 12 * data.draw(st.integers(1, 10)), tune.lanes[0].end)
    new = note(start, end - start, data.draw(st.integers(40, 90)))
    edited = change_notes(tune, 0, add=[new], linked=False)

    assert new in edited.lanes[0].notes
    assert comments(edited) == comments(tune)
    assert heard(edited, 1) == heard(tune, 1)
    assert edited.source.text.endswith(tune.source.text[tune.source.text.index("track two") :])
    # The notes on either side may lose a join to one that has gone.
    near = [*tune.lanes[0].notes_in(start - 1, end + 1), new]
    near = tune.lanes[0].notes_in(min(n.start for n in near) - 1, max(n.end for n in near) + 1)
    first = tune.frame_at(min(n.start for n in [*near, new])) - 1
    last = tune.frame_at(max(n.end for n in [*near, new])) - 1
    before, after = (
        [n[:2] + n[3:] for n in heard(each, 0) if not first < n[0] < last]
        for each in (tune, edited)
    )
    assert after == before


def all_that_is_known(tune):
    lanes = [
        (lane.notes, lane.marks("bar_line"), [(x.command, x.start, x.settings) for x in lane.steps])
        for lane in tune.lanes
    ]
    return lanes, stream.blocks("tune", tune.performance, False, str)


@settings(max_examples=25)
@given(TUNES, st.data())
def test_tracks_that_edits_leave_alone_are_as_if_read_afresh(tune, data):
    for _ in range(3):
        stream.blocks("tune", tune.performance, False, str)
        track = data.draw(st.integers(0, 1))
        start = 12 * data.draw(st.integers(0, int(tune.end) // 12))
        with suppress(Failure):
            tune = change_notes(tune, track, add=[note(start, 12, data.draw(st.integers(40, 90)))])
    assert all_that_is_known(tune) == all_that_is_known(Sheet(replace(tune.source)))


def test_another_track_is_played_again_only_if_an_edit_reaches_it():
    text = "pattern a { c } pattern b { $a }\ntrack { c t90 d $a } track { $b e f } track { g2. }"
    tune = sheet(text)

    def kept(old, new):
        at = text.index(old)
        edited = tune.edited([Splice(at, at + len(old), new)])
        assert all_that_is_known(edited) == all_that_is_known(sheet(edited.source.text))
        return [a.played is b.played for a, b in zip(tune.lanes, edited.lanes, strict=True)]

    assert kept("e f", "e+ f") == [True, False, True]
    assert kept("c ", "d ") == [False, False, True]
    assert kept("c t90", "c2 t90") == [False, False, False]


def test_a_warning_has_its_new_line_after_an_edit_above_it():
    tune = sheet("track { loop c d }\ntrack { e }")
    at = tune.source.text.index("d")
    assert tune.edited([Splice(at, at, "\n")]).performance.warnings[0].where.line == 3


@settings(max_examples=30)
@given(TUNES, st.data())
def test_a_new_pitch_changes_one_word_and_leaves_patterns_and_repeats(tune, data):
    plain = [
        each
        for each in tune.lanes[0].notes
        if len(steps := tune.lanes[0].steps_in(each.start, each.end)) == 1
        and not each.join
        and tune.source.holds(steps[0].command.place)
    ]
    old = data.draw(st.sampled_from(plain))
    new = old.moved(semitones=data.draw(st.sampled_from([-17, 6, 18])))
    edited = change_notes(tune, 0, [old], [new])

    assert new in edited.lanes[0].notes
    assert comments(edited) == comments(tune)
    command, text = tune.lanes[0].first_step(old).command, tune.source.text
    assert edited.source.text.startswith(text[: command.place.offset].rstrip("<> "))
    assert edited.source.text.endswith(text[command.end :].lstrip("<> "))


@settings(max_examples=30)
@given(TUNES, st.data())
def test_structure_changes_without_changing_the_sound(tune, data):
    tick = 12 * data.draw(st.integers(1, int(tune.end) // 12 - 1))
    unique = make_unique(tune, 0, tick, tick + BAR)
    assert [heard(unique, n) for n in (0, 1)] == [heard(tune, n) for n in (0, 1)]
    looped, cut = set_loop(tune, tick), shortened(tune, tick)
    assert (looped.loop, cut.end) == (tick, tick)
    for old, same, shorter in zip(tune.lanes, looped.lanes, cut.lanes, strict=True):
        assert same.notes == old.notes
        kept = [each.moved(longer=min(tick - each.end, 0)) for each in old.notes_in(0, tick)]
        assert shorter.notes == kept
    assert comments(unique) == comments(looped) == comments(tune)
    assert sorted(comments(cut)) == sorted(comments(tune))


@pytest.mark.parametrize(
    "name", ["shooter/music/stage1", "territory/audio/deep", "spin/audio/dusk"]
)
def test_a_bundled_tune_takes_a_run_of_edits(name):
    path, random = ROMS / f"{name}.mml", Random(1)
    tune = Sheet(MmlSource(path, path.read_bytes(), lambda p: (p, Path(p).read_bytes())))
    first, lengths = comments(tune), [lane.end for lane in tune.lanes]
    for _ in range(6):
        track = random.randrange(len(tune.lanes))
        old = random.choice(tune.lanes[track].notes[1:-4])
        new = note(old.start + random.choice((0, EIGHTH)), QUARTER, old.pitch)
        tune = change_notes(tune, track, [old], [new], linked=random.random() < 0.5)
        assert new in tune.lanes[track].notes
    assert (comments(tune), [lane.end for lane in tune.lanes]) == (first, lengths)
