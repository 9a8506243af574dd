import numpy as np
import pytest

from cart.assets.audio.editing.sheet import TUNE
from cart.assets.audio.instruments import Instrument
from console import Machine
from console.documents.project import AssetName, Project
from console.documents.sound.audition import Audition
from console.documents.sound.deck import single_note
from console.documents.sound.files import SoundFiles
from tests.cart.projects import write
from tests.listening import FRAME, cart_of_files, listen, loudness, note_of, sine, wav_file

TUNE_TEXT = """
instrument voice { sample "a.wav" }
track high { @flute p-3 o5 a8 _b8 loop c4 v9_2 (c g)4 }
track low { @saw o3 a2. }
track beat { @drums c8 d8 @voice c2 }
"""
FILES = {"tune.mml": TUNE_TEXT, "a.wav": wav_file(sine(300, 0.2) / 2)}


@pytest.fixture(scope="module")
def audition():
    return Audition()


@pytest.fixture
def playing(tmp_path, audition):
    write(tmp_path, FILES | {"cart.toml": '[music]\ntune = "tune.mml"\n'})
    project = Project(tmp_path)
    entry = project.entry(AssetName("music", "tune"))
    performance = SoundFiles(project).sheet(entry, TUNE).performance

    def play(frames, start=0, muted=()):
        audition.stop()
        audition.piece.muted = muted
        audition.piece.play(performance, audition.finder(entry), start)
        return np.concatenate([audition.step() for _ in range(frames)])

    return play


def test_it_is_sample_for_sample_what_a_built_cart_plays(playing, audition):
    assert np.array_equal(playing(200), listen(Machine(cart_of_files(FILES, "tune.mml")), 200))
    assert audition.piece.frame == 30 + (200 - 30) % 60


def test_it_starts_in_the_middle_of_a_note(playing):
    assert np.array_equal(playing(20, start=40), playing(60)[40 * FRAME :])


def test_a_muted_track_is_silent_from_the_first_frame(playing):
    assert not playing(10, muted={"high", "low", "beat"}).any()
    assert note_of(playing(10, muted={"high", "beat"})[:, 0]) == pytest.approx(57, abs=0.05)


def test_a_tried_note_sounds_in_its_first_frame_and_ends_by_itself(audition):
    audition.stop()
    audition.note.play(single_note(Instrument("sine", release=5), 69, 10), bytes)
    frames = []
    while audition.is_sounding:
        frames.append(audition.step()[:, 0].astype(float))
    assert note_of(np.concatenate(frames)) == pytest.approx(69, abs=0.05)
    assert loudness(frames[0]) > 1000 > loudness(frames[-1])
