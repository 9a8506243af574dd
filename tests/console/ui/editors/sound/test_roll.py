from pytest import approx

from tests.listening import note_of
from tests.midi_files import midi, note

C4, E4, G4 = 60, 64, 67
SNARE = 2


def test_the_mouse_adds_moves_stretches_and_erases(compose):
    user = compose("track { l8 c4 r2. } ; kept\n")
    user.click_at(*user.spot(96, E4))
    assert user.text() == "track { l8 c4 r4 e r4. } ; kept\n"
    assert note_of(user.listen(8)) == approx(E4, abs=0.05)
    user.drag(user.spot(96, E4), user.spot(120, G4))
    user.drag(user.spot(138, G4), user.spot(186, G4))
    user.click_at(*user.spot(10, C4), button=1)
    assert user.text() == "track { l8 r4 r4 r g4. } ; kept\n"
    user.keys("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
    assert user.text() == "track { l8 c4 r2. } ; kept\n"


def test_keys_only_sound_until_typing_is_on(compose):
    user = compose("track { l8 r1 }")
    user.shell.front.studio.octave = 4
    user.keys("c")
    assert (user.text(), round(note_of(user.listen(8)))) == ("track { l8 r1 }", E4)
    user.keys("enter", "z", "minus", "right_arrow", "q", "x", "backspace")
    notes = user.pages.tune.follow().lanes[0].notes
    assert [(n.start, n.end, n.pitch) for n in notes] == [(0, 48, C4), (72, 96, C4 + 12)]


def test_a_selection_is_transposed_duplicated_and_pasted_in_another_track(compose):
    user = compose("track { c2 e2 } track { r1 }")
    user.hold("mod_shift")
    user.drag(user.spot(5, G4), user.spot(150, C4 - 2))
    user.hold("mod_shift", False)
    user.keys("up_arrow", "up_arrow", "ctrl+d", "ctrl+c", "tab", "home", "ctrl+v")
    assert user.text() == "track { d2 f+2 d2 f+2 } track { d2 f+2 r1 }"


def test_an_edit_is_heard_without_stopping(compose):
    user = compose("track { loop c1 } track { o3 g1 }")
    user.click("Solo #1")
    user.keys("space")
    assert note_of(user.listen(30)) == approx(C4, abs=0.05)
    user.keys("ctrl+a", "up_arrow")
    user.listen(25)  # the note that was tried
    assert note_of(user.listen(20)) == approx(C4 + 1, abs=0.05)
    assert user.shell.front.studio.audition.piece.frame == 75
    user.click("Solo #1")
    user.click("Mute #1")
    assert note_of(user.listen(20)) == approx(G4 - 12, abs=0.05)
    user.keys("space")
    assert not len(user.listen(2))


def test_drums_of_an_included_pattern_are_changed_for_this_tune_alone(compose):
    band = "pattern beat { @drums c2 c2 }"
    user = compose('include "band.mml"\ntrack { [$beat]2 }\n', band=band)
    user.click_at(*user.spot(48, SNARE))
    user.click_at(*user.spot(384, SNARE))
    assert user.text("band.mml") == band
    assert user.text().splitlines()[1:] == [
        "pattern beat_2 { @drums c d8 r8 c2 }",
        "track { [$beat_2]2 @drums d8 r2.^8 }",
    ]


def test_the_rows_follow_the_cursor_from_notes_to_drums(compose):
    user = compose("track { c1 @drums c1 }")
    user.click_at(user.spot(192, C4)[0], user.find("ruler")[1] + 5)
    user.click_at(*user.spot(192, SNARE))
    assert user.text() == "track { c1 @drums d8 r2.^8 }"


def test_the_loop_flag_is_dragged_and_the_sliders_write_commands(compose):
    user = compose("t100\ntrack { loop v9 c1 d1 }")
    x, top = user.spot(0, C4)[0], user.find("ruler")[1]
    user.drag((x + 5, top + 5), (user.spot(192, C4)[0] + 5, top + 5))
    user.slide("Volume", 1)
    user.slide("Tempo", 0)
    user.keys("ctrl+s")
    assert user.game.session.machine.symbols["music_it_loop_frames"] == 240
    assert user.text() == "t60\ntrack { v15 c1 loop d1 }"


def test_a_midi_file_is_read_only_until_it_is_copied(compose, tmp_path):
    data = midi(note(0, C4, 4))
    user = compose(data, file="it.mid", keys=", loop = true")
    user.click_at(*user.spot(96, E4))
    assert "read-only" in user.context.news[0] and not user.project.unsaved
    user.click("Edit a copy")
    user.click_at(*user.spot(96, E4))
    user.keys("ctrl+s")
    assert (tmp_path / "it.mid").read_bytes() == data
    assert "loop" not in (tmp_path / "cart.toml").read_text()
    assert all(words in (tmp_path / "it.mml").read_text() for words in ("loop", "c2 e8"))
    assert user.game.builds.error is None


def test_a_fault_in_the_file_is_shown_until_it_is_mended(compose, tmp_path):
    user = compose("track { c }")
    (tmp_path / "it.mml").write_text("track { c z }")
    user.wait()
    assert "z is not a command" in user.words("Sound")
    (tmp_path / "it.mml").write_text("track { c d e }")
    user.wait()
    assert len(user.pages.tune.follow().lanes[0].notes) == 3
