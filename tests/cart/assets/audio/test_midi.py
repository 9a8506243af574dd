"""MIDI files, from their events to what is heard."""

import io
import random

import mido
import pytest
from pytest import approx

from cart.assets.audio.midi.general import instrument_of
from cart.assets.audio.midi.notation import transcribe
from console import Machine
from tests.cart.projects import assert_damage_is_refused, built, refusal, write
from tests.commands import run_koma
from tests.listening import cart_of_files, frames_of, listen, note_of, performance_of
from tests.midi_files import band, control, event, midi, note

MANIFEST = '[music]\na = "a.mid"'


def performed(data, loop=None):
    return performance_of(transcribe(data, loop).mml)


def heard(data):
    """Each note's first frame, key and last frame."""
    return sorted((n.frame, n.pitch >> 8, n.off) for t in performed(data).tracks for n in t.notes)


def test_it_sounds_at_its_pitches():
    data = midi(event(0, "program_change", program=73) + note(0, 69) + note(1, 76))
    samples = listen(Machine(cart_of_files({"a.mid": data}, "a.mid")), 60)
    assert [note_of(frames_of(samples, n, n + 8)) for n in (4, 34)] == approx([69, 76], abs=0.1)


def test_notes_fall_where_mido_plays_them_through_changes_of_tempo_and_meter():
    chance, conductor, beat, tracks = random.Random(0), [], 0, [[], [], []]
    for n in range(12):
        conductor += event(2.3 * n, "set_tempo", tempo=chance.randrange(300_000, 800_000))
        conductor += event(2.5 * n, "time_signature", numerator=n + 1, denominator=8)
    for _ in range(90):
        beat += chance.uniform(0.15, 0.5)
        channel = chance.randrange(3)
        tracks[channel] += note(beat, chance.randrange(30, 90), 0.1, channel)
    data, now, wanted = midi(conductor, *tracks), 0, []
    for message in mido.MidiFile(file=io.BytesIO(data)):
        now += message.time
        if message.type == "note_on" and message.velocity:
            wanted.append((approx(60 * now, abs=1.5), message.note))
    assert [(frame, key) for frame, key, _ in heard(data)] == wanted


def test_lengths_and_the_pedal_hold():
    events = note(0, 60, 0.5) + note(1, 62, 5) + note(7, 64, 0.25) + note(10, 65)
    events += control(6.5, 64, 127) + control(9, 64)
    assert heard(midi(events)) == [(0, 60, 15), (30, 62, 180), (210, 64, 270), (300, 65, 330)]


def test_notes_under_the_pedal_ring_on_together():
    events = note(0, 60, 0.5) + note(1, 64, 0.5) + note(2, 67, 0.5) + note(4, 62)
    events += control(0, 64, 127) + control(4, 64)
    assert heard(midi(events)) == [(0, 60, 120), (30, 64, 120), (60, 67, 120), (120, 62, 150)]


def test_the_oldest_note_under_the_pedal_gives_way_when_the_voices_run_out():
    events = [each for n in range(10) for each in note(n, 60 + n, 0.5)]
    ends = [end for _, _, end in heard(midi(events + control(0, 64, 127) + control(12, 64)))]
    assert ends == [240, 270] + [360] * 8


def test_a_pedalled_run_rings_on_in_the_voices_of_an_earlier_chord():
    chord = [each for key in range(40, 48) for each in note(0, key, 0.5)]
    run = [each for n in range(4) for each in note(1 + n, 60 + n, 0.5)]
    played = heard(midi(chord + run + control(1, 64, 127) + control(6, 64)))
    assert [end for _, key, end in played if key >= 60] == [180] * 4


def test_a_pedalled_melody_keeps_the_voices_that_effects_borrow_last():
    melody = [each for n in range(4) for each in note(n, 72 + n)] + control(0, 64, 127)
    others = [note(0, 40 + n, 0.5, n) for n in range(1, 7)]
    tracks = performed(midi(melody + control(4, 64), *others)).tracks
    assert [[n.pitch >> 8 for n in track.notes] for track in tracks[:2]] == [[72, 74], [73, 75]]


def test_a_tempo_that_cannot_be_kept_is_reported():
    losses = [
        transcribe(midi(event(0, "set_tempo", tempo=tempo) + note(0, 60))).losses
        for tempo in (12_000_000, 6_000_000)
    ]
    assert losses == [["tempos are brought within 10 to 1,000"], []]


def test_a_key_struck_again_before_it_is_let_go_plays_twice():
    assert heard(midi(note(1, 60) + note(0, 60))) == [(0, 60, 30), (30, 60, 60)]


@pytest.mark.parametrize(("program", "name"), [(0, "piano"), (33, "bass"), (56, "brass")])
def test_a_program_is_the_nearest_instrument(program, name):
    track = performed(midi(event(0, "program_change", program=program) + note(0, 60))).tracks[0]
    assert track.notes[0].instrument == performance_of(f"@{name} c").tracks[0].notes[0].instrument


def test_every_program_has_an_instrument():
    text = " ".join(f"@{instrument_of(program)} c" for program in range(128))
    assert len(performance_of(text).tracks[0].notes) == 128


def test_channel_10_is_drums():
    data = midi(
        [e for n, key in enumerate((36, 38, 42, 46, 41, 50, 49)) for e in note(n, key, 0, 9)]
    )
    wanted = [n.instrument for n in performance_of("@drums cdefgab").tracks[0].notes]
    assert [n.instrument for n in performed(data).tracks[0].notes] == wanted


def test_velocity_and_expression_set_the_volume_and_pan_carries_over():
    events = note(0, 60, velocity=127) + note(1, 60, velocity=64) + control(1.9, 10, 0)
    events += control(2, 11, 0) + note(2, 60, velocity=127) + control(2.5, 11, 127)
    track = performed(midi(events)).tracks[0]
    assert [(level.frame, level.value) for level in track.volumes[1:]] == [
        (0, 13),
        (30, 5),
        (60, 13),
    ]
    assert track.pans[-1][:2] == (60, -8)


@pytest.mark.parametrize(
    ("marks", "loop", "span"),
    [
        ([], None, (None, 210)),
        ([], True, (0, 240)),
        (
            event(1, "marker", text="loopStart") + event(5, "marker", text="Loop End"),
            None,
            (30, 150),
        ),
        (event(1, "marker", text="[") + event(5, "marker", text="]"), False, (None, 210)),
        (control(4, 111), None, (120, 240)),
        (control(0, 110) + control(4, 111), None, (None, 210)),
        (control(2, 116) + control(6, 117), None, (60, 180)),
    ],
)
def test_loop_marks_hold(marks, loop, span):
    found = performed(midi(marks, note(0, 60, 3) + note(3, 62, 4)), loop)
    assert (found.loop_frame, found.frames, found.warnings) == (*span, [])


def test_a_chord_keeps_its_top_and_bottom_and_the_build_says_what_it_dropped(tmp_path):
    chord = [each for key in (60, 64, 67, 72) for each in note(0, key)]
    others = [note(0, 40 + n, channel=n) for n in range(1, 7)]
    data = midi(chord + event(0, "pitchwheel", pitch=5000), *others)
    assert [key for _, key, _ in heard(data)] == [*range(41, 47), 60, 72]
    assert built(tmp_path, MANIFEST, {"a.mid": data}).notes == (
        "music.a: a.mid: 2 of its 10 notes are dropped to fit 8 voices (2 of 4 in channel 1); "
        "pitch bends are left out of channel 1"
    )


def test_more_parts_than_voices_lose_nothing_if_they_take_turns():
    data = midi(*(note(n // 8, 60 + n, channel=n) for n in range(16) if n != 9))
    assert len(heard(data)) == 15 and not transcribe(data).losses


def test_a_loud_chord_is_turned_down_to_fit_the_mix():
    tracks = performed(midi(*(note(0, 60 + n, channel=n) for n in range(8)))).tracks
    assert [track.volumes[-1].value for track in tracks] == [7] * 8


def test_other_kinds_of_file_play_alike():
    first, second = note(0, 60), note(0, 62)
    plain = midi(first + note(1, 62), type=0)
    for data in (
        midi(first, second, type=2),
        b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + plain,
        plain[:14] + b"XFIH\0\0\0\1?" + plain[14:] + b"\0",
        plain[:12] + bytes([256 - 24, 40]) + plain[14:],  # 24 frames a second, of 40 ticks
    ):
        assert heard(data) == [(0, 60, 30), (30, 62, 60)]


def test_the_mml_written_out_builds_the_same_rom_and_edits_are_never_replaced(tmp_path):
    original = built(tmp_path, MANIFEST, {"a.mid": band()}, ["music_a"]).cart.rom
    arguments = ["mml", str(tmp_path / "a.mid"), "-o", str(tmp_path / "a.mml")]
    assert "pitch bends" in run_koma(*arguments).stderr
    assert built(tmp_path, MANIFEST.replace("mid", "mml"), uses=["music_a"]).cart.rom == original
    write(tmp_path, {"a.mml": "c"})
    assert run_koma(*arguments).exit_code == 1
    assert (tmp_path / "a.mml").read_text() == "c"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"c d e", "not a MIDI file"),
        (band()[:-9], "damaged: it is cut short"),
        (band()[:22] + b"\xff" * 500_000, "a number has no end"),
        (band() + bytes(1 << 20), "at most 1,048,576 bytes"),
        (midi([]), "no notes to play"),
        (midi(note(500_000, 60)), "more than 5,000 bars"),
        (midi(note(7300, 60)), "more than an hour long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_played_is_refused_at_the_line_that_names_it(tmp_path, data, words):
    message = refusal(tmp_path, MANIFEST, {"a.mid": data})
    assert words in message and "cart.toml:2:" in message


def test_damage_raises_only_failure(tmp_path):
    assert_damage_is_refused(
        lambda damaged: built(tmp_path, MANIFEST, {"a.mid": damaged}), band(), 30
    )
