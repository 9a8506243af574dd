"""What a MIDI file plays, on a grid that MML's lengths can spell."""

import io
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import mido

from cart.assets.audio.midi.general import DRUM_CHANNEL, GAINS, KIT, drum_of, instrument_of
from cart.assets.audio.spelling import WHOLE

QUARTER = WHOLE // 4
MAX_BYTES = 1 << 20
MAX_NOTES = 50_000

_VOLUME, _PAN, _EXPRESSION, _PEDAL, _RESET, _ALL_OFF = 7, 10, 11, 64, 121, (120, 123)
_LOOP_CONTROLS = {111: "start", 116: "start", 117: "end"}  # RPG Maker's; then EMIDI's and XMI's
_EMIDI_TRACK = 110  # in a file that has this, 111 means something else
_LOOP_TEXTS = {"loopstart": "start", "loop": "start", "[": "start", "loopend": "end", "]": "end"}
_ENDLESS_NUMBER = re.compile(rb"(?<![\x80-\xff])[\x80-\xff]{4096}")  # slow for mido to read


class Unplayable(Exception):
    """Says why a file cannot be a tune."""


@dataclass(slots=True)
class MidiNote:
    part: str
    instrument: str
    pitch: int  # or a drum's place in DRUMS
    start: int
    end: int  # when its key comes up
    rings_until: int  # if its voice is not needed: the pedal is down, or it is a drum
    level: float  # up to 1
    pan: int


@dataclass
class Song:
    notes: list[MidiNote] = field(default_factory=list)
    tempos: dict[int, float] = field(default_factory=lambda: {0: 120.0})  # by step
    meters: dict[int, tuple[int, int]] = field(default_factory=lambda: {0: (4, 4)})
    marks: dict[str, int] = field(default_factory=dict)  # the loop's "start" and "end"
    end: int = 0
    bent_parts: dict[str, None] = field(default_factory=dict)


@dataclass
class _Channel:
    name: str
    is_drums: bool
    program: int = 0
    controls: dict[int, int] = field(default_factory=dict)
    keys: dict[int, list[MidiNote]] = field(default_factory=dict)  # those that are down
    latest: deque[tuple[MidiNote, int]] = field(
        default_factory=lambda: deque(maxlen=16)
    )  # velocities
    pedalled: list[MidiNote] = field(default_factory=list)

    def level(self, velocity: int) -> float:
        volume, expression = self.controls.get(_VOLUME, 100), self.controls.get(_EXPRESSION, 127)
        gain = 1 if self.is_drums else GAINS.get(instrument_of(self.program), 1)
        # The standard squares it, but with 15 levels, quiet parts would all come out alike.
        return float(gain * (velocity * volume * expression / 127**3) ** 1.5)


def read_song(data: bytes) -> Song:
    if len(data) > MAX_BYTES:
        raise Unplayable(f"a MIDI file is at most {MAX_BYTES:,} bytes")
    file = _parsed(data)
    player = _Player(file.ticks_per_beat)
    for tick, port, message in sorted(_events(file), key=lambda event: event[0]):
        player.play(tick, port, message)
    return player.finish()


def _parsed(data: bytes) -> Any:
    """mido takes neither the wrapper of an .rmi file nor chunks of other kinds."""
    at, chunks = data.find(b"MThd", 0, 256), list[bytes]()
    if at < 0:
        raise Unplayable("this is not a MIDI file")
    while at + 8 <= len(data):
        end = at + 8 + int.from_bytes(data[at + 4 : at + 8])
        if not chunks or data[at : at + 4] == b"MTrk":
            chunks.append(data[at:end])
        at = end
    try:
        if _ENDLESS_NUMBER.search(data):
            raise ValueError("a number has no end")
        file = mido.MidiFile(file=io.BytesIO(b"".join(chunks)), clip=True)
        if not file.ticks_per_beat & (255 if file.ticks_per_beat < 0 else -1):
            raise ValueError("its ticks have no length")
    except Exception as error:  # mido raises half a dozen kinds
        raise Unplayable(f"this MIDI file is damaged: {str(error) or 'it is cut short'}") from None
    return file


def _events(file: Any) -> Iterator[tuple[int, int, Any]]:
    """With their ticks and ports. The tracks of a type 2 file follow one another."""
    tick = 0
    for track in file.tracks:
        tick, port = tick if file.type == 2 else 0, 0
        for message in track:
            tick += message.time
            port = message.port if message.type == "midi_port" else port
            yield tick, port, message


class _Player:
    def __init__(self, division: int) -> None:
        self.song = Song()
        # A negative division is frames a second, and ticks a frame. Then tempos do not count.
        self.has_tempo = division > 0
        self.ticks_a_half = 2 * division if self.has_tempo else -(division >> 8) * (division & 255)
        self.channels: dict[tuple[int, int], _Channel] = {}
        self.marks: dict[str, list[tuple[int, int]]] = defaultdict(list)  # step, control or 0
        self.is_emidi = False

    def play(self, tick: int, port: int, message: Any) -> None:
        song = self.song
        now = song.end = (tick * WHOLE + self.ticks_a_half) // (2 * self.ticks_a_half)
        if message.type == "set_tempo" and self.has_tempo:
            song.tempos[now] = round(6e7 / max(message.tempo, 1), 3)
        elif message.type == "time_signature":
            if 0 < message.numerator <= 64 and message.denominator <= 64:
                song.meters[now] = message.numerator, message.denominator
        elif message.type in ("marker", "cue_marker", "text"):
            if which := _LOOP_TEXTS.get(re.sub(r"[\s_\0-]", "", message.text.lower())):
                self.marks[which].append((now, 0))
        elif not message.is_meta and hasattr(message, "channel"):
            if (port, message.channel) not in self.channels:
                name = f"channel {16 * port + message.channel + 1}"
                self.channels[port, message.channel] = _Channel(
                    name, message.channel == DRUM_CHANNEL
                )
            self.on_channel(now, self.channels[port, message.channel], message)

    def on_channel(self, now: int, channel: _Channel, message: Any) -> None:
        if message.type == "note_on" and message.velocity:
            self.press(now, channel, message.note, message.velocity)
        elif message.type in ("note_on", "note_off"):
            self.lift(now, channel, message.note)
        elif message.type == "program_change":
            channel.program = message.program
        elif message.type == "pitchwheel" and abs(message.pitch) > 1024 and not channel.is_drums:
            self.song.bent_parts[channel.name] = None
        elif message.type == "control_change":
            self.control(now, channel, message.control, message.value)

    def press(self, now: int, channel: _Channel, key: int, velocity: int) -> None:
        if len(self.song.notes) == MAX_NOTES:
            raise Unplayable(f"the tune has more than {MAX_NOTES:,} notes")
        level, pan = channel.level(velocity), round((channel.controls.get(_PAN, 64) - 64) / 8)
        if channel.is_drums:
            note = MidiNote(channel.name, KIT, drum_of(key), now, now + 4, now + WHOLE, level, pan)
        else:
            pitch = key if key >= 12 else key + 12  # MML starts at o0 c
            note = MidiNote(
                channel.name, instrument_of(channel.program), pitch, now, 0, 0, level, pan
            )
            # A key that is struck again may be let go before or after, at the same moment.
            while len(channel.keys.setdefault(key, [])) > 1:
                self.lift(now, channel, key)
            channel.keys[key].append(note)
            channel.latest.append((note, velocity))
        self.song.notes.append(note)

    def lift(self, now: int, channel: _Channel, key: int) -> None:
        if channel.keys.get(key):
            note = channel.keys[key].pop(0)
            note.end = note.rings_until = max(now, note.start + 2)
            if channel.controls.get(_PEDAL, 0) >= 64:
                channel.pedalled.append(note)

    def control(self, now: int, channel: _Channel, number: int, value: int) -> None:
        channel.controls[number] = value
        self.is_emidi |= number == _EMIDI_TRACK
        if number in _LOOP_CONTROLS:
            self.marks[_LOOP_CONTROLS[number]].append((now, number))
        elif number in (_VOLUME, _EXPRESSION):  # a note that swells is played at its loudest
            for note, velocity in (pair for pair in channel.latest if not pair[0].end):
                level = channel.level(velocity)
                note.level = level if note.start == now else max(note.level, level)
        elif number == _RESET:
            channel.controls |= {_EXPRESSION: 127, _PEDAL: 0}
        elif number in _ALL_OFF:
            for key in [*channel.keys] * 2:
                self.lift(now, channel, key)
            channel.keys.clear()
        if channel.controls.get(_PEDAL, 0) < 64:
            for note in channel.pedalled:
                note.rings_until = max(now, note.end)
            channel.pedalled.clear()

    def finish(self) -> Song:
        song = self.song
        for channel in self.channels.values():
            self.control(song.end, channel, _PEDAL, 0)
            self.control(song.end, channel, _ALL_OFF[0], 0)
        for which, marks in self.marks.items():
            if steps := [step for step, control in marks if not (control == 111 and self.is_emidi)]:
                song.marks[which] = steps[0] if which == "start" else steps[-1]
        song.notes = [note for note in song.notes if note.level]
        if not song.notes:
            raise Unplayable("there are no notes to play")
        return song
