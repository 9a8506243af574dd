"""Adding, removing and changing a track's notes. Nothing else moves in time."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

from asm.diagnostics import Failure, failure
from cart.assets.audio.editing.sharing import unshared
from cart.assets.audio.editing.sheet import Lane, RollNote, Sheet
from cart.assets.audio.editing.source import Splice
from cart.assets.audio.editing.timeline import extended
from cart.assets.audio.editing.trace import Invocation, PlayedCommand
from cart.assets.audio.editing.writing import GAP, Writer, start_of


def change_notes(
    sheet: Sheet,
    track: int,
    remove: Collection[RollNote] = (),
    add: Collection[RollNote] = (),
    linked: bool = True,
) -> Sheet:
    """A track plays one note at a time, so a new note cuts short or replaces those under it.

    If `linked`, a change inside a repeat or a pattern is made where that is written, and is heard
    each time that it plays. Otherwise, or if that cannot be done, only this time is changed. A
    pattern of an included file is copied first, since other tunes play it.
    """
    if any(note.start < 0 or note.end <= note.start for note in add):
        raise failure("a note cannot start before the tune does, or have no length")
    last = max((note.end for note in add), default=0)
    if last > sheet.lanes[track].end:
        sheet = extended(sheet, sheet.end if last <= sheet.end else sheet.bar_at(last - 1e-3)[2])
    wanted = _overwritten(sheet.lanes[track].notes, remove, add)
    if wanted == sheet.lanes[track].notes:
        return sheet

    def scopes(lane: Lane) -> Sequence[Sequence[Invocation]]:
        steps = _steps_to_change(lane, wanted)
        return [step.scopes for step in steps] + [step.join.scopes for step in steps if step.join]

    if linked:
        with suppress(Failure):
            return _rewritten(unshared(sheet, track, scopes, only_included=True), track, wanted)
    return _rewritten(unshared(sheet, track, scopes), track, wanted)


def _overwritten(
    notes: Iterable[RollNote], remove: Iterable[RollNote], add: Iterable[RollNote]
) -> list[RollNote]:
    """A note that starts under a new one goes; one that starts before it is cut short."""
    gone = set(remove)
    result = [note for note in notes if note not in gone]
    for new in sorted(add, key=lambda note: note.start):
        first = bisect_left(result, new.start, key=lambda note: note.start)
        result[first : bisect_left(result, new.end, key=lambda note: note.start)] = [new]
        if first and result[first - 1].end > new.start:
            result[first - 1] = result[first - 1]._replace(end=new.start)
    for index, note in enumerate(result):
        before = result[index - 1]
        follows = index and before.end == note.start
        if note.join and (not follows or (note.join == "&" and before.pitch == note.pitch)):
            result[index] = note._replace(join="")
    return result


def _steps_to_change(lane: Lane, wanted: Iterable[RollNote]) -> list[PlayedCommand]:
    changed = set(lane.notes) ^ set(wanted)
    touched = {step for note in changed for step in lane.steps_in(note.start, note.end)}
    for step, following in pairwise(lane.steps):
        if step in touched and following.command.action == "tie":
            touched.add(following)  # it lengthens a rest, and would lengthen a note put there
    return [step for step in lane.steps if step in touched]


def _rewritten(sheet: Sheet, track: int, wanted: list[RollNote]) -> Sheet:
    steps = _steps_to_change(sheet.lanes[track], wanted)
    splices: set[Splice] = set()
    for run in _runs(steps):
        first = bisect_right(wanted, run[0].start, key=lambda note: note.end)
        notes = wanted[first : bisect_left(wanted, run[-1].end, key=lambda note: note.start)]
        splices.add(Writer(sheet, run).notes(notes))
    for step in steps:
        if step.join and start_of(step) == step.command.place.offset:
            join = step.join.command
            splices.add(Splice(join.place.offset, join.end))
    if any(one.end > other.start for one, other in pairwise(sorted(splices))):
        raise _unwritable()
    after = sheet.edited(splices)
    _check(sheet, after, track, wanted, steps)
    return after


def _runs(steps: Iterable[PlayedCommand]) -> list[list[PlayedCommand]]:
    """Steps that follow each other both in time and on a line of the text."""
    runs: list[list[PlayedCommand]] = []
    for step in steps:
        last = runs[-1][-1] if runs else None
        if (
            last
            and (last.end, last.scopes) == (step.start, step.scopes)
            and GAP.fullmatch(step.command.place.text, last.command.end, start_of(step))
        ):
            runs[-1].append(step)
        else:
            runs.append([step])
    return runs


def _check(
    before: Sheet, after: Sheet, track: int, wanted: list[RollNote], steps: list[PlayedCommand]
) -> None:
    """Only the wanted notes differ, and those wherever else the same text is played."""
    own, commands = set(steps), {id(step.command) for step in steps}
    for number, (old, new) in enumerate(zip(before.lanes, after.lanes, strict=True)):
        if new.played is old.played and number != track:
            continue
        echoes = {step for step in old.steps if id(step.command) in commands} - own
        for note in set(wanted if number == track else old.notes) ^ set(new.notes):
            if not echoes.issuperset(old.steps_in(note.start, note.end)):
                raise _unwritable()
        if old.end != new.end:
            raise _unwritable()


def _unwritable() -> Failure:
    return failure("this cannot be written without changing other notes", help="edit the MML")
