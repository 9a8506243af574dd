"""The Sound workspace's work for one edit, and for one sound."""

from pathlib import Path

from cart.assets.audio.editing.notes import change_notes
from cart.assets.audio.editing.sheet import Sheet
from cart.assets.audio.editing.source import Source
from cart.assets.audio.instruments import Instrument
from cart.build.builder import ROMS
from console.documents.sound.deck import Deck, driver_cart, single_note
from tests.benchmarks.harness import FRAME_MS, Row, seconds

BARS = 100
LONG_TUNE = "meter 4/4 l8\n" + "".join(
    f"track voice{number} {{\n" + "    c d e f g a b >c< |\n" * BARS + "}\n" for number in range(8)
)


def sheet_of(path, data):
    return Sheet(Source(path, data, lambda included: (included, included.read_bytes())))


def rows():
    deck, isle = Deck(driver_cart()), ROMS / "adventure/audio/isle.mml"
    key = single_note(Instrument(), 60, 16)
    taken = seconds(lambda: deck.play(key, bytes), calls=20)
    yield Row("A key of the piano, to its sound", "ms", taken * 1000, target=FRAME_MS)
    for name, sheet, target in (
        ("the adventure's tune", sheet_of(isle, isle.read_bytes()), 2 * FRAME_MS),
        (f"a tune of {64 * BARS:,} notes", sheet_of(Path("long.mml"), LONG_TUNE.encode()), None),
    ):
        taken = seconds(lambda sheet=sheet: edit_while_playing(sheet, deck), rounds=3)
        yield Row(f"Moving a note of {name}, to hearing it", "ms", taken * 1000, target=target)


def edit_while_playing(sheet, deck):
    note = sheet.lanes[0].notes[9]
    edited = change_notes(sheet, 0, [note], [note.moved(semitones=1)])
    deck.play(edited.performance, bytes, edited.performance.frames // 2)
