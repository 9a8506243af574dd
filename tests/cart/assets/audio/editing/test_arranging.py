import pytest

from asm.diagnostics import Failure
from cart.assets.audio.editing import timeline, tracks
from cart.assets.audio.editing.sheet import Part, Sheet
from tests.cart.assets.audio.editing.sheets import BAR, sheet, source


@pytest.mark.parametrize(
    ("before", "tick", "after"),
    [
        ("track { loop c d >e }", 96, "track { c d loop >e }"),
        ("track { c loop d }", None, "track { c d }"),
        ("track { [c d]3 }", 96, "track { c d loop c d c d }"),
        ("track { c [c d]2 }", 48, "track { c loop [c d]2 }"),
        ("track { c1 }", 48, "track { c4 loop &2. }"),
        ("track { [c]4 } track { e2 g2 }", 96, "track { [c]4 } track { e2 loop g2 }"),
    ],
)
def test_the_loop_point_goes_where_it_disturbs_least(before, tick, after):
    assert timeline.set_loop(sheet(before), tick).source.text == after


def test_a_bar_added_and_taken_away_leaves_the_file_as_it_was():
    tune = sheet(tracks.NEW_TUNE)
    longer = timeline.extended(tune, 5 * BAR)
    assert [lane.end for lane in longer.lanes] == [5 * BAR] * 3
    assert timeline.shortened(longer, 4 * BAR).source.text == tracks.NEW_TUNE


def test_a_tune_is_not_cut_off_before_its_loop():
    with pytest.raises(Failure, match="nothing after the loop point"):
        timeline.shortened(sheet("c1 loop d1"), BAR)


@pytest.mark.parametrize(
    ("before", "tick", "after"),
    [
        ("t100 ; slow\ntrack { c }", 0, "t90 ; slow\ntrack { c }"),
        ("track { c }", 0, "t90\ntrack { c }"),
        ("track { t100 c t140 d }", 48, "track { t100 c t90 d }"),
        ('include "band.mml"\ntrack { c }', 0, 'include "band.mml"\nt90\ntrack { c }'),
    ],
)
def test_the_tempo_that_holds_is_the_one_changed(before, tick, after):
    assert timeline.set_tempo(sheet(before, band="t200"), tick, 90).source.text == after


def test_bars_follow_the_meters_and_ticks_the_tempos():
    tune = sheet("meter 3/4 c2. | meter 2/4 t60 d2 | e2 |")
    assert list(tune.bars(100, 300)) == [(1, 0, 144), (2, 144, 240), (3, 240, 336)]
    assert (tune.frame_at(192), tune.tick_at(150)) == (150, 192)


@pytest.mark.parametrize(
    ("before", "tick", "after"),
    [
        ("track { v9 c v3 d }", 48, "track { v9 c v5 d }"),
        ("track { c }", 0, "track { v5 c }"),
        ("; to do", 0, "; to do\nv5 "),
        ("v9 track { c } track { d }", 0, "v9 track { v5 c } track { d }"),
        ("track { v9 c v+2 d }", 48, "track { v9 c v-4 d }"),
        ("track { v0_1 c }", 0, "track { v5_1 c }"),
    ],
)
def test_a_volume_is_changed_where_it_is_set(before, tick, after):
    assert tracks.set_control(sheet(before), 0, tick, tracks.VOLUME, 5).source.text == after


def test_an_instrument_is_chosen_for_one_section():
    tune = tracks.set_sound(sheet("track { @saw c @flute d }"), 0, 48, "bell")
    assert tune.source.text == "track { @saw c @bell d }"


def test_a_track_is_added_renamed_and_removed():
    first = sheet("track lead { loop c1 } ; tune\n")
    tune = tracks.rename_track(tracks.add_track(first, "bass"), 1, "Low")
    assert tune.source.text == first.source.text + "track low {\n    @bass v10 l8\n    r1 |\n}\n"
    assert tracks.remove_track(tune, 1).source.text == first.source.text


def test_a_file_with_no_tracks_gets_one_round_its_notes():
    tune = tracks.add_track(sheet("t90 c d ; bare\n"), "drums")
    assert [(lane.name, len(lane.notes)) for lane in tune.lanes] == [("melody", 2), ("drums", 0)]


def test_the_loop_and_tempo_outlive_the_track_that_set_them():
    tune = tracks.remove_track(sheet("track a { t90 c loop d }\ntrack b { e f }\n"), 0)
    assert tune.source.text == "t90\ntrack b { e loop f }\n"


def test_a_pattern_is_a_sheet_of_its_own():
    riff = Sheet(source("pattern riff { c8 e }"), Part("pattern", "riff"))
    assert [(note.end, note.pitch) for note in riff.lanes[0].notes] == [(24, 60), (72, 64)]
