"""A performance as the bytes that the library's sound driver plays.

A piece is a count of tracks, then for each: priority, tail, bank, and its stream's address. The
tail is the frames that its notes may take to die away. A stream is a run of `Stream` commands.
Each track's presets, instruments and wavetables follow its stream.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cart.assets.audio.instruments import Instrument
from cart.assets.audio.performance import Level, Note, Performance, Track
from cart.assets.imported import Part, RomBlock
from cart.hardware import NAMES
from cart.hardware.sound import INSTRUMENT, VOICE, WAVES
from cart.hardware.sound_stream import PresetFlag, Stream

LONGEST_WAIT = 255
SPARE_BYTES = 256  # of a track, for the notes that an editor may add
OFFSETS = {field.name: offset for offset, field in VOICE.layout()}


class Preset(NamedTuple):
    instrument: Instrument
    pitch: int
    volume: int
    bend: int
    glide: int


def _kept_by_a_plain_note(preset: Preset) -> tuple[Instrument, int, int, int]:
    return preset.instrument, preset.pitch & 0xFF, preset.bend, preset.glide


def blocks(
    label: str, performance: Performance, is_effect: bool, sample_label: Callable[[Path], str]
) -> list[RomBlock]:
    """The piece's header, in home so that `ld hl, label` is enough, and its tracks."""
    header: list[Part] = [bytes([len(performance.tracks)])]
    tracks = []
    tune_end = max(_silent_from(track) for track in performance.tracks)
    for number, track in enumerate(performance.tracks):
        if performance.loop_frame is not None:
            start, end, lag = performance.loop_frame, performance.frames, 0
            if not is_effect and end - start > 1:
                frames, lag = divmod(round(performance.loop_error * 0x10000), 0x10000)
                end += frames
            writer = _written(track, _Writer.loop, start, end, 0 if number else lag)
        elif is_effect:  # the voice is kept until the last note is quite silent
            end = max(_silent_from(track, least_release=1), track.frames)
            writer = _written(track, _Writer.once, end, Stream.END_EFFECT)
        else:
            end = max(tune_end, performance.frames)
            writer = _written(track, _Writer.once, end, Stream.END_TUNE)
        name = f"{label}__{number}"
        tracks.append(
            RomBlock(name, writer.finish(sample_label), "banked", spare_bytes=SPARE_BYTES)
        )
        tail = max(1, *(note.instrument.release for note in track.notes))
        header += [bytes([track.priority, tail]), f"db bank({name})", f"dw {name}"]
    return [RomBlock(label, header, "home"), *tracks]


def _written(track: Track, write: Callable[..., None], *ending: int) -> "_Writer":
    """One that has written the track's stream, and is the caller's to finish."""
    writer: _Writer | None = track.written.get(key := (write, ending))
    if not writer:
        write(writer := _Writer(replace(track, written={})), *ending)  # or they would make a cycle
        track.written = {key: writer}
    twin = copy(writer)
    twin.parts = list(writer.parts)
    return twin


def _silent_from(track: Track, least_release: int = 0) -> int:
    last = track.notes[-1]
    instrument, off = last.instrument, last.off or 0
    silent = off + max(instrument.release, least_release)
    if instrument.sustain == 0 and last.struck:
        return min(silent, max(last.frame + instrument.attack + instrument.decay + 1, off))
    return silent


class _Writer:
    def __init__(self, track: Track) -> None:
        self.track = track
        self.parts: list[Part] = []
        self.size = 0
        self.presets: dict[tuple[Preset, int | None], int] = {}  # with any pan
        self.frame = 0  # how far the stream has been written
        self.waiting: list[int | str] = [Stream.WAIT]  # the last command, which lacks its wait
        # What the voice's registers are known to hold.
        self.voice: Preset | None = None
        self.volume: int | None = None
        self.pan: int | None = None
        # What the score has come to.
        self.instrument = track.notes[0].instrument
        self.levels = {"volume": 0.0, "pan": 0.0}
        self.events = _events(track)

    def once(self, end: int, last_command: int) -> None:
        self.write_events(sorted(frame for frame in self.events if frame < end))
        self.wait_until(end)
        self.emit(last_command)

    def loop(self, start: int, end: int, lag: int) -> None:
        """A pass takes whole frames, and `lag` is the 65536ths of one that are left over."""
        if end < self.track.frames:  # what falls in the part of a frame comes just before it
            self.events.setdefault(end - 1, []).extend(filter(None, self.events.pop(end, ())))
        # A first frame that differs on later passes is written again at the end, before the jump.
        again = _loop_entry(self.track.notes, start, end) if end - start > 1 else []
        label = start + bool(again)
        self.write_events(sorted(frame for frame in self.events if frame < label))
        self.wait_until(label)
        self.parts.append(".loop:")
        self.voice = self.volume = self.pan = None
        levels = dict(self.levels)
        self.write_events(sorted(frame for frame in self.events if label <= frame < end))
        self.wait_until(end)
        if lag:
            self.emit(Stream.LAG, *lag.to_bytes(2, "little"), Stream.WAIT, 1)
        if again:
            self.levels, self.events[end] = levels, [*again]
            self.write_events([end])
            self.wait_until(end + 1)
        self.emit(Stream.JUMP, ".loop")

    def write_events(self, frames: list[int]) -> None:
        for frame in frames:
            self.wait_until(frame)
            struck, note, off, at_once = None, None, False, False
            for event in self.events[frame]:
                if event is None:
                    off = True
                elif isinstance(event, Note):
                    note, off = event, False
                    struck = event if event.struck else struck
                else:
                    name, level = event
                    self.levels[name] = level.value
                    at_once |= level.at_once
            if note:
                self.instrument = note.instrument
            pan = round(self.levels["pan"] * 127 / 8) if self.track.pans else None
            volume = min(round(17 * self.levels["volume"] * self.instrument.volume), 255)
            if note and struck:
                self.strike(Preset(note.instrument, note.pitch, volume, note.bend, note.glide), pan)
                continue
            if note or at_once:
                self.set_levels(volume, pan)
            if note:
                self.carry_on(note)
            if off:
                self.waiting = [Stream.RELEASE]

    def strike(self, preset: Preset, pan: int | None) -> None:
        known = self.voice
        if known and _kept_by_a_plain_note(known) == _kept_by_a_plain_note(preset):
            self.set_levels(preset.volume, pan)
            self.waiting = [preset.pitch >> 8]
        else:
            key = preset, None if pan == self.pan else pan
            self.waiting = [
                Stream.LOAD,
                f".preset{self.presets.setdefault(key, len(self.presets))}",
            ]
        self.voice, self.volume, self.pan = preset, preset.volume, pan

    def set_levels(self, volume: int, pan: int | None) -> None:
        self.set("volume", volume, self.volume)
        if pan is not None:
            self.set("pan", pan, self.pan)
        self.volume, self.pan = volume, pan

    def carry_on(self, note: Note) -> None:
        known = self.voice
        if known and known.pitch == note.pitch:
            return
        self.set("glide", note.glide, known.glide if known else None)
        self.set("pitch", note.pitch & 0xFF, known.pitch & 0xFF if known else None)
        self.emit(Stream.SET + OFFSETS["pitch"] + 1, note.pitch >> 8)
        self.voice = known and known._replace(pitch=note.pitch, glide=note.glide)

    def set(self, register: str, value: int, known: int | None) -> None:
        if value != known:
            self.emit(Stream.SET + OFFSETS[register], value & 0xFF)

    def wait_until(self, frame: int) -> None:
        while self.frame < frame:
            wait = min(frame - self.frame, LONGEST_WAIT)
            self.emit(*self.waiting, wait)
            self.frame, self.waiting = self.frame + wait, [Stream.WAIT]

    def emit(self, *items: int | str) -> None:
        """Bytes, and labels as words."""
        run = bytearray()
        for item in items:
            if isinstance(item, str):
                self.add(bytes(run))
                self.add(f"dw {item}", 2)
                run.clear()
            else:
                run.append(item)
        self.add(bytes(run))

    def add(self, part: bytes | str, size: int = 0) -> None:
        self.size += len(part) if isinstance(part, bytes) else size
        if self.size > NAMES["BANK_SIZE"]:
            raise self.track.place.error(
                f"track {self.track.name} compiles to more than {NAMES['BANK_SIZE']:,} bytes",
                "use loop rather than repeating the whole tune, or split it in two",
            )
        if isinstance(part, bytes) and self.parts and isinstance(self.parts[-1], bytes):
            self.parts[-1] += part
        elif part:
            self.parts.append(part)

    def finish(self, sample_label: Callable[[Path], str]) -> list[Part]:
        instruments: dict[Instrument, int] = {}
        for ((instrument, pitch, volume, bend, glide), pan), number in self.presets.items():
            flags = PresetFlag.SUSTAINS if _sustains(instrument) else 0
            self.add(f".preset{number}:")
            voice = VOICE.pack(pitch=pitch, volume=volume, bend=bend, glide=glide)
            self.emit(*voice[: VOICE.offset("instrument")])
            self.add(f"d24 bus(.sound{instruments.setdefault(instrument, len(instruments))})", 3)
            self.emit(*voice[VOICE.offset("bend") : VOICE.offset("pan")])
            self.emit(*([flags] if pan is None else [flags | PresetFlag.PAN_FOLLOWS, pan & 0xFF]))
        tables: dict[bytes, int] = {}
        for instrument, number in instruments.items():
            self.add(f".sound{number}:")
            settings = {f.name: getattr(instrument, f.name) for f in INSTRUMENT.fields[1:-1]}
            packed = INSTRUMENT.pack(wave=WAVES.index(instrument.wave), **settings)
            self.emit(*packed[: INSTRUMENT.offset("source")])
            source = instrument.source
            if isinstance(source, bytes):
                source = f"bus(.table{tables.setdefault(source, len(tables))})"
            self.add(f"d24 {sample_label(source) if isinstance(source, Path) else source or 0}", 3)
        for table, number in tables.items():
            self.add(f".table{number}:")
            self.add(table)
        return self.parts


def _loop_entry(notes: list[Note], start: int, end: int) -> list[Note | None]:
    """What must happen as a loop comes round, for it to sound as it did the first time.

    None is a key-off. A note that had mostly died away by the loop point is not struck again.
    """
    last, upto = notes[-1], [note for note in notes if note.frame <= start]
    is_held = last.off is None or last.off >= end
    if not upto or ((note := upto[-1]).off is not None and note.off <= start):
        return [None] * is_held
    is_alike = is_held and last.instrument == note.instrument
    if note.frame == start and (note.struck or is_alike):
        return []
    glide = max(note.frame + note.glide - start, 0)  # what is left of it
    if is_alike and last.pitch == note.pitch and not glide:
        return [replace(note, struck=False, glide=0)]  # it goes on, at the levels that it had
    if _sustains(note.instrument) or note.off is None or note.off - start > start - note.frame:
        bend = note.bend if note.struck else upto[-2].pitch - note.pitch
        return [replace(note, struck=True, bend=bend * glide // (note.glide or 1), glide=glide)]
    return [None] * is_held


def _sustains(instrument: Instrument) -> bool:
    """Whether it is worth striking again part of the way through."""
    return bool(instrument.sustain) and instrument.wave != "sample"


def _events(track: Track) -> dict[int, list[Note | tuple[str, Level] | None]]:
    """By frame: notes, changes of level, and None for a key-off."""
    events: dict[int, list[Note | tuple[str, Level] | None]] = {}
    for name, levels in (("volume", track.volumes), ("pan", track.pans)):
        for level in levels:
            events.setdefault(level.frame, []).append((name, level))
    for note in track.notes:
        if note.off != note.frame or not note.struck:  # or else it is shorter than a frame
            events.setdefault(note.frame, []).append(note)
        if note.off is not None:
            events.setdefault(note.off, []).append(None)
    return events
