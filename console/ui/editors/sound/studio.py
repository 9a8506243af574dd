"""What the sound panels work with: the open asset, its files, and the speaker."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from cart.assets.audio.editing.sheet import RollNote, Sheet
from cart.assets.audio.editing.source import MmlSource
from cart.assets.audio.instruments import Instrument, Kit
from cart.assets.audio.performance import Performance
from cart.assets.entry import Entry
from console.documents.sound.audition import Audition
from console.documents.sound.deck import single_note
from console.documents.sound.files import SoundFiles
from console.ui.editors.context import EditorContext

TRIED_FRAMES = 16


class Wanted(NamedTuple):
    """A track asks to have its instrument opened."""

    name: str
    adopt: Callable[[str], object]  # gives the track a new one that is made from it


class Studio:
    def __init__(self, context: EditorContext, entry: Entry) -> None:
        self.context, self.entry = context, entry
        self.files, self.audition, self.random = SoundFiles(context.project), Audition(), Random()
        self.clipboard: list[RollNote] = []
        self.octave = 4  # of the lower row of the computer's keyboard
        self.tried_pitch = 0  # while `audition.note` plays
        self.wanted: Wanted | None = None

    @property
    def source(self) -> MmlSource:
        return self.files.source(self.entry)

    def edit(self, label: str, change: Callable[[], Sheet | MmlSource]) -> bool:
        """One that is refused is explained on the status line."""
        return self.context.attempt(lambda: self.files.commit(self.entry, change(), label))

    def play(self, performance: Performance | None, frame: int = 0) -> None:
        deck, find = self.audition.piece, self.audition.finder(self.entry)
        deck.stop()
        deck.muted = ()
        if performance:
            start = frame if frame < performance.frames else 0
            self.context.attempt(lambda: deck.play(performance, find, start))
            self.context.game.stage.speaker.cut()

    def try_note(
        self, sound: Instrument | Kit, pitch: int, volume: int = 12, frames: int = TRIED_FRAMES
    ) -> None:
        self.tried_pitch = pitch
        if not isinstance(sound, Instrument):
            if pitch not in sound:
                return
            sound = sound[pitch]
            pitch = sound.note
        note = single_note(sound, pitch, max(frames, sound.attack + 4), volume)
        find = self.audition.finder(self.entry)
        self.context.attempt(lambda: self.audition.note.play(note, find))
        self.context.game.stage.speaker.cut()

    def is_trying(self, pitch: int) -> bool:
        return pitch == self.tried_pitch and self.audition.note.performance is not None
