"""The Sound workspace's work for one edit, and for one sound."""

import shutil
import statistics
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.sheet import TUNE, RollNote, Sheet
from cart.assets.audio.editing.source import MmlSource
from cart.assets.audio.instruments import Instrument
from cart.build.builder import ROMS
from console.documents.project import AssetName
from console.documents.sound.deck import Deck, driver_cart, single_note
from tests.benchmarks.bench_edit_maps import playing
from tests.benchmarks.harness import FRAME_MS, Row, seconds
from tests.console.ui.stage import Stage

BARS = 100
LONG_TUNE = "meter 4/4 l8\n" + "".join(
    f"track voice{number} {{\n" + "    c d e f g a b >c< |\n" * BARS + "}\n" for number in range(8)
)


def sheet_of(path, data):
    return Sheet(MmlSource(path, data, lambda included: (included, included.read_bytes())))


def rows():
    deck, isle = Deck(driver_cart()), ROMS / "adventure/audio/isle.mml"
    key = single_note(Instrument(), 60, 16)
    taken = seconds(lambda: deck.play(key, bytes), calls=20)
    yield Row("A key of the piano, to its sound", "ms", taken * 1000, target=FRAME_MS)
    for name, sheet in (
        ("the adventure's tune", sheet_of(isle, isle.read_bytes())),
        (f"a tune of {64 * BARS:,} notes", sheet_of(Path("long.mml"), LONG_TUNE.encode())),
    ):
        taken = seconds(lambda sheet=sheet: edit_while_playing(sheet, deck), rounds=3)
        yield Row(
            f"Moving a note of {name}, to hearing it", "ms", taken * 1000, target=2 * FRAME_MS
        )
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        author = playing(
            shutil.copytree(ROMS / "adventure", Path(folder, "a")), stage := Stage(), patch
        )
        for work, lengthens in (
            ("A note of the adventure's tune, to the running game", False),
            ("One that adds a bar to every track", True),
        ):
            yield Row(work, "ms", note_ms(author, lengthens), target=2 * FRAME_MS)
        author.close()
        stage.close()


def note_ms(author, lengthens):
    author.context.open(asset := AssetName("music", "isle"))
    author.wait()
    studio, times = author.shell.front.studio, []
    for pitch in range(60, 68):
        sheet = studio.files.sheet(author.project.entry(asset), TUNE)
        start = sheet.end if lengthens else 24 * pitch
        note, began = RollNote(start, start + 12, pitch), time.process_time()
        assert studio.edit("", partial(change_notes, sheet, 0, add=[note]))
        author.wait(1)
        times.append(time.process_time() - began)
    assert not author.game.builds.error, author.game.builds.error
    return statistics.median(times) * 1e3


def edit_while_playing(sheet, deck):
    note = sheet.lanes[0].notes[9]
    edited = change_notes(sheet, 0, [note], [note.moved(semitones=1)])
    deck.play(edited.performance, bytes, edited.performance.frames // 2)
