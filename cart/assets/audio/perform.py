"""Playing a score's commands through, to find the frame of every note."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from asm.diagnostics import Diagnostic
from cart.assets.audio.instruments import Changes, Instrument, Kit, changed
from cart.assets.audio.performance import DEFAULT_VOLUME, Level, Note, Performance, Track
from cart.assets.audio.scanner import Place
from cart.assets.audio.score import MAX_COMMANDS, MAX_NESTING, Command, Length, Piece, Score
from cart.hardware import NAMES

FRAMES_A_WHOLE_AT_TEMPO_1: int = 4 * 60 * NAMES["FRAMES_PER_SECOND"]
MAX_FRAMES = 60 * 60 * NAMES["FRAMES_PER_SECOND"]
MAX_GLIDE_FRAMES = 255
DEFAULT_TEMPO = 120.0
TUNE_PRIORITY, EFFECT_PRIORITY = 1, 5
NEAR = 1e-6  # times are floats, and two sums of the same lengths may differ in their last bits


def frame_at(time: float) -> int:
    return math.floor(time + 0.5 + NEAR)


@dataclass
class Budget:
    """Shared by all the pieces of a file, since repeats multiply."""

    left: int = MAX_COMMANDS

    def spend(self, commands: int, place: Place) -> None:
        self.left -= commands
        if self.left < 0:
            raise place.error(f"with its repeats, the file plays over {MAX_COMMANDS:,} commands")


@dataclass(slots=True)
class Settings:
    """What a pattern's end puts back."""

    sound: Instrument | Kit = field(default_factory=Instrument)
    octave: int = 4
    length: Length = field(default_factory=lambda: Length(wholes=0.25))
    gate: int = 8
    key: int = 0
    pattern_key: int = 0
    volume: int = DEFAULT_VOLUME
    pan: int = 0


@dataclass
class Tempos:
    """One track, the conductor, sets these; the others follow. Times are in frames."""

    times: list[float] = field(default_factory=lambda: [0.0])
    tempos: list[float] = field(default_factory=lambda: [DEFAULT_TEMPO])

    def index_at(self, time: float) -> int:
        return bisect_right(self.times, time + NEAR) - 1

    def after(self, time: float, wholes: float) -> float:
        index = self.index_at(time)
        while True:
            frames_a_whole = FRAMES_A_WHOLE_AT_TEMPO_1 / self.tempos[index]
            index += 1
            if index == len(self.times) or time + wholes * frames_a_whole <= self.times[index]:
                return time + wholes * frames_a_whole
            wholes -= (self.times[index] - time) / frames_a_whole
            time = self.times[index]


class Performer:
    """One track. Each command is the method of its name."""

    def __init__(self, track: Track, tempos: Tempos, budget: Budget) -> None:
        self.track, self.tempos, self.budget = track, tempos, budget
        self.settings = Settings()
        self.place = track.place
        self.time = 0.0
        self.conducts = False
        self.sets_tempo = False  # in its own body
        self.spent = 0  # of the budget
        self.in_opening = True
        self.depth = 0
        self.loop: tuple[float, float, Place] | None = None  # time, wholes
        self.bar: tuple[float, float] | None = None  # where the meter began, and a bar's wholes
        self.slides: bool | None = None  # after a & (False) or _ (True)
        self.note_began: float | None = None  # while the last note runs up to `time`

    def run(self, commands: list[Command]) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING + 1:
            raise self.place.error(f"this is nested more than {MAX_NESTING} deep")
        self.budget.spend(len(commands) + 1, self.place)
        for command in commands:
            self.do(command)
        self.depth -= 1

    def do(self, command: Command) -> None:
        action, arguments, self.place, _ = command
        getattr(self, action)(*arguments)

    # Time

    def resolved(self, length: Length) -> Length:
        if not length.defaults:
            return length
        default = self.settings.length
        return Length(
            length.wholes + length.defaults * default.wholes,
            length.frames + length.defaults * default.frames,
        )

    def time_after(self, length: Length) -> float:
        length = self.resolved(length)
        time = self.tempos.after(self.time, length.wholes) + length.frames
        if time > MAX_FRAMES:
            raise self.place.error("this track is more than an hour long")
        return time

    def advance(self, length: Length) -> None:
        length = self.resolved(length)
        self.time = self.time_after(length)
        self.track.wholes += length.wholes
        self.track.frames = frame_at(self.time)

    def set_tempo(self, tempo: float) -> None:
        if self.conducts:
            self.tempos.times.append(self.time)
            self.tempos.tempos.append(tempo)
        elif not self.in_opening and self.tempos.tempos[self.tempos.index_at(self.time)] != tempo:
            help = "a tempo is for all tracks; keep its changes in the first that has any"
            raise self.place.error("another track has a different tempo here", help)

    def set_meter(self, wholes: float) -> None:
        self.bar = self.track.wholes, wholes

    def bar_line(self) -> None:
        if self.bar:
            bars = (self.track.wholes - self.bar[0]) / self.bar[1]
            if abs(bars - round(bars)) > NEAR:
                beats = 4 * self.bar[1] * (bars - round(bars))
                fault = "long" if beats > 0 else "short"
                raise self.place.error(f"this bar is {abs(beats):.3g} quarter notes too {fault}")

    def mark_loop(self) -> None:
        if self.loop:
            raise self.place.error("this track already has a loop point")
        self.loop = self.time, self.track.wholes, self.place

    # Notes

    def sounding(self, semitone: int) -> tuple[Instrument, int]:
        """The instrument and pitch that a note's name stands for."""
        settings = self.settings
        if isinstance(settings.sound, Instrument):
            instrument = settings.sound
            number = 12 * (settings.octave + 1) + semitone + settings.key + settings.pattern_key
        elif semitone % 12 in settings.sound:
            instrument = settings.sound[semitone % 12]
            number = instrument.note
        else:
            raise self.place.error("the kit has no instrument for this note")
        pitch = 256 * number + instrument.detune
        if not 0 <= pitch < 256 * 128:
            fault = "low" if pitch < 0 else "high"
            raise self.place.error(f"this note is too {fault}: notes run from o0 c to o9 g")
        return instrument, pitch

    def glide_frames(self, length: Length) -> int:
        frames = frame_at(self.time_after(length)) - frame_at(self.time)
        if frames > MAX_GLIDE_FRAMES:
            message = f"this slide takes {frames} frames; the limit is {MAX_GLIDE_FRAMES}"
            raise self.place.error(message, "split it in two: c _e1 _g1")
        return frames

    def note(self, semitone: int, length: Length) -> None:
        instrument, pitch = self.sounding(semitone)
        note = Note(frame_at(self.time), instrument, pitch, instrument.bend, instrument.bend_frames)
        if self.slides is not None:
            last = self.track.notes[-1]
            last.off = None
            glide = self.glide_frames(length) if self.slides else 0
            note = Note(note.frame, last.instrument, pitch, 0, glide, struck=False)
        self.hold(note, length)

    def sweep(self, octaves: list[list[Command]], semitones: list[int], length: Length) -> None:
        if self.slides is not None:
            raise self.place.error("a sweep is always struck, so & or _ cannot come before it")
        place, ends = self.place, []
        for commands, semitone in zip(octaves, semitones, strict=False):
            self.run(commands)
            self.place = place
            ends.append(self.sounding(semitone))
        self.run(octaves[-1])
        self.place = place
        (instrument, start), (_, end) = ends
        glide = self.glide_frames(length)
        self.hold(Note(frame_at(self.time), instrument, end, start - end, glide), length)

    def hold(self, note: Note, length: Length) -> None:
        self.track.notes.append(note)
        self.slides, self.note_began = None, self.time
        self.tie(length)

    def tie(self, length: Length) -> None:
        self.advance(length)
        if self.note_began is not None:
            note = self.track.notes[-1]
            off = frame_at(self.note_began + (self.time - self.note_began) * self.settings.gate / 8)
            note.off = min(max(off, note.frame + 1), self.track.frames)

    def rest(self, length: Length) -> None:
        self.slides = self.note_began = None
        self.advance(length)

    def join(self, slides: bool) -> None:
        if self.note_began is not None:
            self.slides = slides
        elif slides:
            raise self.place.error("there is no note to slide from", "(c g)4 strikes c and sweeps")

    # Settings

    def set_length(self, length: Length) -> None:
        self.settings.length = self.resolved(length)

    def set_octave(self, octave: int) -> None:
        self.settings.octave = octave

    def shift_octave(self, change: int) -> None:
        self.settings.octave += change

    def set_gate(self, eighths: int) -> None:
        self.settings.gate = eighths

    def set_key(self, semitones: int) -> None:
        self.settings.key = semitones

    def set_priority(self, priority: int) -> None:
        self.track.priority = priority

    def set_sound(self, sound: Instrument | Kit | None, changes: Changes) -> None:
        sound = self.settings.sound if sound is None else sound
        self.settings.sound = changed(sound, changes) if changes else sound

    def set_volume(self, volume: int, relative: bool, ramp: Length | None) -> None:
        self.settings.volume = min(max(volume + relative * self.settings.volume, 0), 15)
        self.change_level(self.track.volumes, self.settings.volume, ramp)

    def set_pan(self, pan: int, ramp: Length | None) -> None:
        self.settings.pan = pan
        self.track.pans = self.track.pans or [Level(0, 0, False)]
        self.change_level(self.track.pans, pan, ramp)

    def change_level(self, levels: list[Level], value: int, ramp: Length | None) -> None:
        now = frame_at(self.time)
        while levels[-1].frame > now:  # the rest of an earlier ramp
            levels.pop()
        if ramp is None:
            levels.append(Level(now, value, False))
            return
        start, frames = levels[-1].value, frame_at(self.time_after(ramp)) - now
        steps = max(min(frames, math.ceil(4 * abs(value - start))), 1)
        self.budget.spend(steps, self.place)
        for step in range(steps):
            level = start + (value - start) * (step + 1) / steps
            levels.append(Level(now + max(frames * (step + 1) // steps - 1, 0), level, True))

    # Structure

    def repeat(self, always: list[Command], between: list[Command], count: int) -> None:
        octave, place = self.settings.octave, self.place
        for left in reversed(range(count)):
            self.settings.octave, self.place = octave, place
            self.run(always)
            if left and between:
                self.run(between)

    def call(self, commands: list[Command], shift: int) -> None:
        outer = self.settings
        inner = self.settings = replace(outer, pattern_key=outer.pattern_key + shift)
        self.run(commands)
        self.settings = outer
        if inner.volume != outer.volume:
            self.set_volume(outer.volume, False, None)
        if inner.pan != outer.pan:
            self.set_pan(outer.pan, None)


AnyPerformer = TypeVar("AnyPerformer", bound=Performer)


def perform(score: Score, piece: Piece, priority: int, budget: Budget) -> Performance:
    """`piece` is the score's tune or one of its effects."""
    return performance_of(piece, play_tracks(score, piece, priority, budget, Performer))


def play_tracks(
    score: Score,
    piece: Piece,
    priority: int,
    budget: Budget,
    kind: type[AnyPerformer],
    earlier: Mapping[str, AnyPerformer] = {},
) -> list[AnyPerformer]:
    """A performer for each track, at its end.

    `earlier` has those of tracks that are unchanged. Each serves again if its tempos are the same.
    """
    bodies: Mapping[str, list[Command]] = piece.tracks or {"#1": []}
    sets_tempo = {
        name: earlier[name].sets_tempo if name in earlier else _sets_tempo(bodies[name], set())
        for name in bodies
    }
    # The conductor goes first, so that the others find every tempo in place.
    order = sorted(bodies, key=lambda name: not sets_tempo[name])
    tempos, performers = Tempos(), {}
    for name in order:
        conducts, old = name == order[0], earlier.get(name)
        if old and old.conducts == conducts and (conducts or old.tempos == tempos):
            budget.spend(old.spent, piece.place)
            performers[name], tempos = old, old.tempos
            continue
        body, left = bodies[name], budget.left
        track = Track(name, body[0].place if body else piece.place, priority)
        performer = performers[name] = kind(track, tempos, budget)
        performer.conducts, performer.sets_tempo = conducts, sets_tempo[name]
        if piece is not score.tune:
            _run_opening(performer, score.tune.opening)
        if piece.tracks:
            _run_opening(performer, piece.opening)
        performer.in_opening = False
        performer.run(body if piece.tracks else piece.opening)
        performer.spent = left - budget.left
    return [performers[name] for name in bodies]


def performance_of(piece: Piece, performers: Sequence[Performer]) -> Performance:
    tracks = [performer.track for performer in performers if performer.track.notes]
    if not tracks:
        raise piece.place.error("there are no notes to play")
    return _looped(tracks, performers)


def _run_opening(performer: Performer, commands: list[Command]) -> None:
    for command in commands:
        performer.run([command])
        if performer.time:
            raise command.place.error("this is played outside any track", "put it in track { ... }")


def _sets_tempo(commands: list[Command], seen: set[int], depth: int = 0) -> bool:
    if id(commands) in seen or depth > MAX_NESTING:
        return False
    seen.add(id(commands))
    return any(
        command.action == "set_tempo"
        or (
            command.action in ("repeat", "call")
            and any(_sets_tempo(a, seen, depth + 1) for a in command.arguments if type(a) is list)
        )
        for command in commands
    )


def _looped(tracks: list[Track], performers: Sequence[Performer]) -> Performance:
    """Settle on the one loop point."""
    marks = [performer.loop for performer in performers if performer.loop]
    # A track of rests takes no voice, but may be the longest.
    longest = max((performer.track for performer in performers), key=lambda track: track.frames)
    performance = Performance(tracks, frame_at(marks[0][0]) if marks else None, longest.frames, [])
    if performance.frames == 0:
        raise tracks[0].place.error("this is over in less than a frame")
    for time, wholes, place in marks:
        if frame_at(time) != performance.loop_frame:
            raise place.error(
                f"this loop point is {_span(frame_at(time), wholes)} in, "
                f"but an earlier track's is {_span(frame_at(marks[0][0]), marks[0][1])}",
                "one track's mark serves for all",
            )
        if frame_at(time) >= performance.frames:
            raise place.error("nothing comes after this loop point", "put it where the loop starts")
    if marks:
        length = max(performer.time for performer in performers) - marks[0][0]
        performance.loop_error = round(length - performance.frames + frame_at(marks[0][0]), 6)
    for track in tracks if marks else ():
        if track.frames < longest.frames:
            message = (
                f"track {track.name} lasts {_span(track.frames, track.wholes)}, "
                f"but track {longest.name} lasts {_span(longest.frames, longest.wholes)}"
            )
            help = "it rests until the loop; if that is meant, end it with rests"
            where = track.place.location()
            performance.warnings.append(Diagnostic(message, where, help=help, severity="warning"))
    return performance


def _span(frames: int, wholes: float) -> str:
    """Lengths written in frames, as effects' are, count as no notes."""
    return f"{frames} frames" + (f" ({4 * wholes:g} quarter notes)" if wholes else "")
