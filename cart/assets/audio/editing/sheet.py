"""A tune, effect or pattern as a piano roll shows it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Literal, NamedTuple

from asm.diagnostics import Failure, failure
from cart.assets.audio.editing.reach import unchanged_blocks
from cart.assets.audio.editing.source import MmlSource, Splice, inside
from cart.assets.audio.editing.trace import PlayedCommand, StepRecorder, rounded
from cart.assets.audio.perform import (
    EFFECT_PRIORITY,
    FRAMES_A_WHOLE_AT_TEMPO_1,
    TUNE_PRIORITY,
    Budget,
    performance_of,
    play_tracks,
)
from cart.assets.audio.performance import Performance
from cart.assets.audio.score import Command, Declaration, Piece, Score
from cart.assets.audio.spelling import WHOLE

KIT_PITCHES = range(12)
PITCHES = range(12, 128)


class Part(NamedTuple):
    """Names a piece of a file."""

    kind: Literal["tune", "effect", "pattern"] = "tune"
    name: str = ""


TUNE = Part()


class RollNote(NamedTuple):
    """Times and pitches are as a `PlayedCommand` has them."""

    start: float
    end: float
    pitch: int
    sweep_from: int | None = None
    join: Literal["", "&", "_"] = ""  # to the note before

    def moved(self, ticks: float = 0, semitones: int = 0, longer: float = 0) -> "RollNote":
        return RollNote(
            rounded(self.start + ticks),
            rounded(self.end + ticks + longer),
            self.pitch + semitones,
            None if self.sweep_from is None else self.sweep_from + semitones,
            self.join,
        )


class Lane:
    """One track.

    If an edit has left it alone, `played` is from before the edit, and its commands have their old
    places. It is played again only when `tracer`, `steps` or `marks` is wanted.
    """

    def __init__(
        self,
        played: StepRecorder,
        blocks: list[Declaration],
        notes: list[RollNote] | None = None,
        play_again: Callable[[], StepRecorder] | None = None,
    ) -> None:
        self.played, self._play_again = played, play_again
        self.blocks = blocks  # none if the whole file is the track
        self.name, self.end = played.track.name, played.now
        self.notes = _notes(played.steps) if notes is None else notes

    @cached_property
    def tracer(self) -> StepRecorder:
        return self._play_again() if self._play_again else self.played

    @property
    def steps(self) -> list[PlayedCommand]:
        return self.tracer.steps

    def first_step(self, note: RollNote) -> PlayedCommand:
        return self.steps_in(note.start, note.end)[0]

    def step_at(self, tick: float) -> PlayedCommand | None:
        """The last, for a time after the end."""
        index = bisect_right(self.steps, tick, key=lambda step: step.start)
        return self.steps[max(index - 1, 0)] if self.steps else None

    def steps_in(self, start: float, end: float) -> list[PlayedCommand]:
        first = bisect_right(self.steps, start, key=lambda step: step.end)
        return self.steps[first : bisect_left(self.steps, end, key=lambda step: step.start)]

    def notes_in(self, start: float, end: float) -> list[RollNote]:
        first = bisect_right(self.notes, start, key=lambda note: note.end)
        return self.notes[first : bisect_left(self.notes, end, key=lambda note: note.start)]

    def marks(self, action: str) -> list[tuple[float, Command]]:
        return _marks(self.tracer, action)


class Sheet:
    """Raises Failure if the piece cannot be played. One with no notes yet is allowed."""

    def __init__(
        self, source: MmlSource, part: Part = TUNE, unchanged: Mapping[str, Lane] = {}
    ) -> None:
        self.source, self.part = source, part
        score, own = source.score, source.defined(part.kind).get(part.name)
        if part == TUNE:
            self.piece = score.tune
        elif own is None:
            raise failure(f"there is no {part.kind} {part.name}")
        elif part.kind == "effect":
            self.piece = score.effects[part.name]
        else:
            self.piece = Piece(own.place, score.patterns[part.name])
        self.block = own
        priority = EFFECT_PRIORITY if part.kind == "effect" else TUNE_PRIORITY
        play = partial(_play, score, self.piece, priority)
        tracers = play({name: lane.played for name, lane in unchanged.items()})
        self.lanes = []
        for name, tracer in (by_name := {each.track.name: each for each in tracers}).items():
            blocks, old = self._blocks_of(name) or ([own] if own else []), unchanged.get(name)
            if old and old.played is tracer:
                again = partial(_played_again, play, by_name, name)
                self.lanes.append(Lane(tracer, blocks, old.notes, again))
            else:
                self.lanes.append(Lane(tracer, blocks))
        self.end = max(lane.end for lane in self.lanes)
        loops = [tick for tracer in tracers for tick, _ in _marks(tracer, "mark_loop")]
        self.loop = loops[0] if loops else None
        self.performance: Performance | None = None
        if any(lane.notes for lane in self.lanes):
            self.performance = performance_of(self.piece, tracers)
        self._tempos = tracers[0].tempos

    def edited(self, splices: Iterable[Splice], keep_comments: bool = True) -> "Sheet":
        """Only the tracks that the splices reach are parsed and played again."""
        splices = list(splices)
        source = self.source.edited(splices, keep_comments)
        if self.part == TUNE and (blocks := unchanged_blocks(self.source, splices)):
            with suppress(Failure):
                source.parse_around(blocks)
                tracks = source.score.tune.tracks
                lanes = {
                    x.name: x for x in self.lanes if x.name in tracks and tracks.is_put_off(x.name)
                }
                sheet = Sheet(
                    source, TUNE, lanes if source.included == self.source.included else {}
                )
                if not (sheet.performance and sheet.performance.warnings):
                    return sheet
            source = self.source.edited(splices, keep_comments)  # messages need today's places
        return Sheet(source, self.part)

    def body(self, lane: Lane) -> tuple[int, int]:
        """The offsets where a track's text begins and ends."""
        for block in lane.blocks:
            self.source.must_hold(block.place, f"{block.kind} {block.name}")
        if lane.blocks:
            return inside(lane.blocks[0])[0], inside(lane.blocks[-1])[1]
        own = [command for command in self.piece.opening if self.source.holds(command.place)]
        end = len(self.source.text)
        return (own[0].place.offset, own[-1].end) if own else (end, end)

    def is_in_track(self, lane: Lane, command: Command) -> bool:
        """Rather than in a pattern, or among the commands that begin every track."""
        offset = command.place.offset
        if not self.source.holds(command.place):
            return False
        if lane.blocks:
            return any(block.place.offset < offset < block.end for block in lane.blocks)
        return any(each.place.offset <= offset < each.end for each in self.piece.opening)

    # Time

    def tempo_at(self, tick: float) -> float:
        return self._tempos.tempos[self._tempos.index_at(self.frame_at(tick))]

    def frame_at(self, tick: float) -> float:
        return self._tempos.after(0, tick / WHOLE)

    def tick_at(self, frame: float) -> float:
        times, tempos = self._tempos.times, self._tempos.tempos
        spans = zip(times, [*times[1:], frame], tempos, strict=True)
        beats = sum(max(min(end, frame) - start, 0) * tempo for start, end, tempo in spans)
        return WHOLE * beats / FRAMES_A_WHOLE_AT_TEMPO_1

    def bars(self, start: float, end: float) -> Iterator[tuple[int, float, float]]:
        """The number from 1, the start and the end of each bar that overlaps these times."""
        number = 1
        ends = [*(tick for tick, _ in self._meters[1:]), float("inf")]
        for (first, length), last in zip(self._meters, ends, strict=True):
            index = max(int(rounded(min(start, last) - first) // length), 0)
            while (tick := rounded(first + index * length)) < last:
                if tick >= end:
                    return
                if (bar_end := min(rounded(tick + length), last)) > start:
                    yield number + index, tick, bar_end
                index += 1
            number += index

    def bar_at(self, tick: float) -> tuple[int, float, float]:
        return next(self.bars(tick, float("inf")))

    @cached_property
    def _meters(self) -> list[tuple[float, float]]:
        """Where each begins, and the ticks in its bars."""
        marks = max((_marks(lane.played, "set_meter") for lane in self.lanes), key=len)
        meters = {tick: rounded(WHOLE * command.arguments[0]) for tick, command in marks}
        return list(({0.0: float(WHOLE)} | meters).items())

    def _blocks_of(self, track: str) -> list[Declaration]:
        return [block for block in self.piece.blocks if block.name == track]


def _play(
    score: Score, piece: Piece, priority: int, earlier: Mapping[str, StepRecorder]
) -> list[StepRecorder]:
    return play_tracks(score, piece, priority, Budget(), StepRecorder, earlier)


def _played_again(
    play: Callable[[Mapping[str, StepRecorder]], list[StepRecorder]],
    tracers: Mapping[str, StepRecorder],
    name: str,
) -> StepRecorder:
    others = {other: tracer for other, tracer in tracers.items() if other != name}
    return next(tracer for tracer in play(others) if tracer.track.name == name)


def _marks(tracer: StepRecorder, action: str) -> list[tuple[float, Command]]:
    return [mark for mark in tracer.marks if mark[1].action == action]


def _notes(steps: list[PlayedCommand]) -> list[RollNote]:
    notes: list[RollNote] = []
    sounding = False
    for step in steps:
        action = step.command.action
        join: Literal["", "&", "_"] = ""
        if sounding and step.join and action == "note":
            join = "_" if step.join.command.arguments[0] else "&"
        if sounding and (action == "tie" or (join == "&" and step.pitches[0] == notes[-1].pitch)):
            notes[-1] = notes[-1]._replace(end=step.end)
        elif sounding := bool(step.pitches):
            sweep_from = step.pitches[0] if action == "sweep" else None
            notes.append(RollNote(step.start, step.end, step.pitches[-1], sweep_from, join))
    return notes
