"""Hearing a performance at once, through the real driver and chip, on a machine of its own."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from asm.diagnostics import failure
from cart.assets.audio import stream
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.perform import frame_at
from cart.assets.audio.performance import Level, Note, Performance, Track
from cart.assets.audio.scanner import Place
from cart.assets.imported import RomBlock
from cart.build.builder import Builder, Recipe
from cart.build.manifest import Manifest
from cart.cart import MAX_ROM_BYTES, Cart
from cart.hardware import NAMES
from cart.hardware.sound import VOICE, VOICE_COUNT
from cart.sources import LIBRARY
from console.machine import Machine
from console.voices import voices

BANK_SIZE = NAMES["BANK_SIZE"]
HEADER_AT = 0x3F00  # in the home bank, after the driver
TAIL_FRAMES = 2  # in which the last note fades

_DRIVER = f"""\
    include "koma.inc"
    org 0
    ld sp, 0
    im 1
    ld hl, {HEADER_AT}
    call music_play
    ei
    halt                        ; for the interrupt of power-on, which is already waiting
.frame:
    ei
    halt
    call sound_update
    jr .frame
    org $38
    ret
    include "sound.asm"
"""
_REFERENCE = re.compile(r"(db|dw|d24) (?:bank\(|bus\()?([\w.]+)\)?")
_SIZES = {"db": 1, "dw": 2, "d24": 3}

SampleFinder = Callable[[str | Path], bytes]  # given an instrument's `source`


def driver_cart() -> Cart:
    """The library's driver, with no tune. Building it takes a moment, so keep it."""
    main = LIBRARY / "<deck>"
    return Builder().build(
        Recipe(Manifest(main), main, generated={main.name: _DRIVER.encode()}, main=main)
    )


def single_note(instrument: Instrument, pitch: int, frames: int, volume: int = 12) -> Performance:
    place, fine = Place("", "", 0), min(max(256 * pitch + instrument.detune, 0), 256 * 128 - 1)
    note = Note(0, instrument, fine, instrument.bend, instrument.bend_frames, off=frames)
    track = Track("", place, 1, [note], [Level(0, volume, False)], frames=frames)
    return Performance([track], None, frames, [])


class Deck:
    def __init__(self, driver: Cart) -> None:
        self._driver, self._machine = driver, Machine(driver)
        self.performance: Performance | None = None  # while it plays
        self.frame = 0  # the next to be heard, counted from the start of the piece
        self.muted: Collection[str] = ()  # names of tracks
        self._ends = 0
        self._lag = 0.0  # the part of a frame that the driver has still to wait

    def play(self, performance: Performance, find_sample: SampleFinder, frame: int = 0) -> None:
        """A note that is held over `frame` is heard from its middle."""
        rom = _linked(self._driver.rom, performance, find_sample)
        self._machine.insert(replace(self._driver, rom=rom))
        self._machine.reset()
        self._machine.run_frames(1 + frame)  # the first only sets the driver up
        self.performance, self.frame, self._lag = performance, frame, 0
        tail = max(track.notes[-1].instrument.release for track in performance.tracks)
        self._ends = performance.frames + tail + TAIL_FRAMES

    def stop(self) -> None:
        self.performance = None

    def step(self) -> NDArray[np.int16]:
        """Plays one frame."""
        performance, machine = self.performance, self._machine
        assert performance
        for number, track in enumerate(performance.tracks):
            fade = NAMES[f"VOICE{number}"] + VOICE.offset("fade")
            machine.memory[fade] = 255 * (track.name in self.muted)
        machine.run_frames(1)
        self.frame += 1
        late = self._lag + performance.loop_error
        if performance.loop_frame is not None and self.frame >= performance.frames + frame_at(late):
            self.frame, self._lag = performance.loop_frame, late - frame_at(late)
        elif self.frame >= self._ends:
            self.stop()
        return machine.audio

    def levels(self) -> dict[str, float]:
        """Each track's loudness, from 0 to 1."""
        tracks = self.performance.tracks if self.performance else []
        sounding = zip(tracks, voices(self._machine), strict=False)
        return {track.name: max(voice.left, voice.right) for track, voice in sounding}


def _linked(driver: bytes, performance: Performance, find_sample: SampleFinder) -> bytes:
    """A ROM with a bank for each track, and then the samples.

    The assembler would take several frames over this, and a key must sound in the next.
    """
    header, *tracks = stream.blocks("piece", performance, False, _sample_label)
    rom = bytearray(driver[:HEADER_AT].ljust(BANK_SIZE * (1 + VOICE_COUNT), b"\0"))
    addresses = {block.label: BANK_SIZE * number for number, block in enumerate(tracks, 1)}
    sources = {note.instrument.source for track in performance.tracks for note in track.notes}
    for source in sources:
        if isinstance(source, str | Path):
            addresses[_sample_label(source)] = len(rom)
            rom += find_sample(source)
    if len(rom) > MAX_ROM_BYTES:
        raise failure(f"with its samples, this needs more than a ROM's {MAX_ROM_BYTES:,} bytes")
    for block in (header, *tracks):
        start = addresses.get(block.label, HEADER_AT)
        data = _bytes_of(block, start, addresses)
        rom[start : start + len(data)] = data
    return bytes(rom)


def _sample_label(source: str | Path) -> str:
    return source if isinstance(source, str) else f"file_{bytes(source).hex()}"


def _bytes_of(block: RomBlock, start: int, outer: dict[str, int]) -> bytearray:
    """Knows the few statements that `stream` writes."""
    data, addresses, references = bytearray(), {"0": 0, **outer}, []
    for part in block.parts:
        if isinstance(part, bytes):
            data += part
        elif found := _REFERENCE.fullmatch(str(part)):
            references.append((len(data), _SIZES[found[1]], found[2]))
            data += bytes(_SIZES[found[1]])
        else:
            addresses[str(part).removesuffix(":")] = start + len(data)
    for offset, size, label in references:
        bank, within = divmod(addresses[label], BANK_SIZE)
        value = (bank, BANK_SIZE + within, addresses[label])[size - 1]
        data[offset : offset + size] = value.to_bytes(size, "little")
    return data
