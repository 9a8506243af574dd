"""What the Sound workspace plays: a piece, and over it the note that is being tried."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cart.assets.audio.importers import import_sample
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.performance import Performance
from cart.assets.entry import Entry
from cart.cart import Cart
from cart.hardware import NAMES
from console.documents.sound.deck import Deck, SampleFinder, driver_cart, single_note

LONGEST_RECORDING = 600  # frames


class Audition:
    def __init__(self) -> None:
        self._samples: dict[object, bytes] = {}

    @cached_property
    def piece(self) -> Deck:
        return Deck(self._driver)

    @cached_property
    def note(self) -> Deck:
        return Deck(self._driver)

    @property
    def is_sounding(self) -> bool:
        return bool(self.piece.performance or self.note.performance)

    def stop(self) -> None:
        self.piece.stop()
        self.note.stop()

    def step(self) -> NDArray[np.int16]:
        """One frame of both, while either is sounding."""
        heard = [deck.step() for deck in (self.piece, self.note) if deck.performance]
        mixed: NDArray[np.int32] = np.sum(heard, axis=0, dtype=np.int32)
        return mixed.clip(-32768, 32767).astype(np.int16)

    def record(self, performance: Performance, entry: Entry) -> NDArray[np.int16]:
        """One pass, in mono, without its being heard."""
        deck, frames = self._recorder, list[NDArray[np.int16]]()
        deck.play(performance, self.finder(entry))
        looped = performance.frames if performance.loop_frame is not None else LONGEST_RECORDING
        while deck.performance and len(frames) < min(looped, LONGEST_RECORDING):
            frames.append(deck.step())
        both = np.concatenate(frames)
        mono: NDArray[np.int16] = both[:, 0] // 2 + both[:, 1] // 2
        return mono

    def envelope(self, instrument: Instrument, held_frames: int) -> list[float]:
        """The chip's level in each frame of a note, from 0 to 1."""
        shape = replace(instrument, wave="sine", source=None, volume=1.0)
        deck, levels = self._recorder, []
        deck.play(single_note(shape, 60, held_frames, volume=15), lambda _: b"")
        while deck.performance:
            deck.step()
            levels.append(deck.levels().get("", 0.0))
        return levels

    def cycles(self, instrument: Instrument, entry: Entry) -> NDArray[np.int16]:
        """Two cycles of its bare wave, or all of its sample."""
        bare = Instrument(instrument.wave, instrument.duty, source=instrument.source)
        if bare.wave == "sample":
            return np.trim_zeros(self.record(single_note(bare, 60, 120), entry), "b")
        cycle = round(NAMES["SAMPLE_RATE"] / 110)
        return self.record(single_note(bare, 45, 4), entry)[2 * cycle : 4 * cycle]

    def finder(self, entry: Entry) -> SampleFinder:
        def find(source: str | Path) -> bytes:
            from cart.assets.audio.samples import read_recording, sample_bytes

            if isinstance(source, Path):
                key: object = entry.digest(source)
                if key not in self._samples:
                    self._samples[key] = sample_bytes(
                        read_recording(entry.read(source), str(source))
                    )
            else:
                sample = entry.others("samples")[source.removeprefix("sample_")]
                key = sample.digest(), repr(sample.table)
                if key not in self._samples:
                    data = import_sample(sample).blocks[0].parts[0]
                    assert isinstance(data, bytes)
                    self._samples[key] = data
            return self._samples[key]

        return find

    @cached_property
    def _recorder(self) -> Deck:
        return Deck(self._driver)

    @cached_property
    def _driver(self) -> Cart:
        return driver_cart()
