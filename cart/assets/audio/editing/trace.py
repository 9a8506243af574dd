"""Playing a track while noting where each of its notes and rests is written."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from cart.assets.audio.instruments import Instrument
from cart.assets.audio.perform import (
    FRAMES_A_WHOLE_AT_TEMPO_1,
    Budget,
    Performer,
    Settings,
    Tempos,
)
from cart.assets.audio.performance import Track
from cart.assets.audio.score import Command, Length
from cart.assets.audio.spelling import WHOLE

TIMED = ("note", "sweep", "tie", "rest")


def rounded(ticks: float) -> float:
    """So that two sums of the same lengths are equal."""
    return round(ticks, 5)


@dataclass(eq=False, slots=True)
class Invocation:
    """One call of a pattern, or one pass of a repeat."""

    command: Command
    number: int  # of the pass, from 0
    start: float
    end: float = 0.0
    drift: int = 0  # octaves by which the pass before this one ended above its start


class Join(NamedTuple):
    command: Command  # a & or _
    scopes: tuple[Invocation, ...]


@dataclass(eq=False, slots=True)
class PlayedCommand:
    """One playing of a command that takes time. Times are in ticks.

    A pitch is a MIDI number or, in a kit, a semitone from 0 to 11.
    """

    command: Command
    start: float
    end: float
    frames: float
    pitches: tuple[int, ...]  # one for a note, and two for a sweep
    scopes: tuple[Invocation, ...]  # the outermost first
    join: Join | None
    settings: Settings  # as it begins
    setters: Mapping[str, Command]  # the last command of each action, such as "set_volume"
    octave_after: int


class StepRecorder(Performer):
    def __init__(self, track: Track, tempos: Tempos, budget: Budget) -> None:
        super().__init__(track, tempos, budget)
        self.steps: list[PlayedCommand] = []
        self.marks: list[tuple[float, Command]] = []  # tempos, meters, bar lines and the loop
        self.setters: Mapping[str, Command] = {}
        self._settings = replace(self.settings)  # a copy, which steps share until it differs
        self._ticks = self.now = 0.0  # the second is rounded
        self._scopes: tuple[Invocation, ...] = ()
        self._join: Join | None = None
        self._pitches: list[int] = []
        self._octave_after_pass = 0

    def do(self, command: Command) -> None:
        action = command.action
        if action in TIMED:
            self._step(command)
        elif action in ("repeat", "call"):
            outer, setters = self._scopes, self.setters
            self._scopes = (*outer, Invocation(command, -(action == "repeat"), self.now))
            super().do(command)
            self._scopes[-1].end, self._scopes = self.now, outer
            if action == "call":
                self.setters = setters
        else:
            super().do(command)
            if action == "join":
                self._join = Join(command, self._scopes)
            elif action in ("set_tempo", "set_meter", "bar_line", "mark_loop"):
                self.marks.append((self.now, command))
            elif action.startswith("set_") and action != "set_octave":
                self.setters = {**self.setters, action: command}
                if action == "set_sound" and command.arguments[0] is not None:
                    self.setters = {**self.setters, "choose_sound": command}

    def run(self, commands: list[Command]) -> None:
        scope = self._scopes[-1] if self._scopes else None
        if scope and scope.command.action == "repeat" and commands is scope.command.arguments[0]:
            scope.end = self.now
            drift = self._octave_after_pass - self.settings.octave if scope.number >= 0 else 0
            following = Invocation(scope.command, scope.number + 1, self.now, drift=drift)
            self._scopes = (*self._scopes[:-1], following)
        super().run(commands)
        self._octave_after_pass = self.settings.octave

    def advance(self, length: Length) -> None:
        wholes, frames, _ = length = self.resolved(length)
        super().advance(length)
        if frames:
            tempo = self.tempos.tempos[self.tempos.index_at(self.time - frames)]
            wholes += frames * tempo / FRAMES_A_WHOLE_AT_TEMPO_1
        self._ticks += WHOLE * wholes
        self.now = rounded(self._ticks)

    def sounding(self, semitone: int) -> tuple[Instrument, int]:
        instrument, pitch = super().sounding(semitone)
        is_kit = not isinstance(self.settings.sound, Instrument)
        self._pitches.append(semitone % 12 if is_kit else (pitch - instrument.detune) >> 8)
        return instrument, pitch

    def _step(self, command: Command) -> None:
        start, time, settings, self._pitches = self.now, self.time, self._settings, []
        if settings != self.settings:
            settings = self._settings = replace(self.settings)
        join = None
        if command.action != "tie":  # a join waits through a tie
            join, self._join = self._join, None
        super().do(command)
        self.steps.append(
            PlayedCommand(
                command,
                start,
                self.now,
                self.time - time,
                tuple(self._pitches),
                self._scopes,
                join,
                settings,
                self.setters,
                self.settings.octave,
            )
        )
