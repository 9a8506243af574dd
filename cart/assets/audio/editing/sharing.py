"""Giving one pass of a repeat, or one call of a pattern, a text of its own. It sounds the same."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, groupby

from asm.diagnostics import failure
from cart.assets.audio.editing.sheet import Lane, Sheet
from cart.assets.audio.editing.source import (
    CALL,
    COMMENT,
    Splice,
    inside,
    over,
    text_of,
    unused_name,
    without_comments,
)
from cart.assets.audio.editing.trace import Invocation
from cart.assets.audio.scanner import NAME
from cart.assets.audio.score import Command
from cart.assets.audio.spelling import octave_marks

Choice = Callable[[Lane], Iterable[Sequence[Invocation]]]  # the scopes of each step that is meant


def pattern_name(call: Command) -> str:
    return str(NAME.findall(without_comments(text_of(call)))[0]).lower()


def is_shared(sheet: Sheet, scope: Invocation) -> bool:
    """Whether a change to its text would be heard somewhere else too."""
    if scope.command.action == "repeat":
        return bool(scope.command.arguments[2] > 1)
    return _is_included(sheet, scope) or sheet.source.calls[pattern_name(scope.command)] > 1


def unshared(sheet: Sheet, track: int, chosen: Choice, only_included: bool = False) -> Sheet:
    """With the chosen steps played only once; or, if `only_included`, just written in this file."""
    test = _is_included if only_included else is_shared
    while True:
        sheet.body(sheet.lanes[track])  # which refuses a track of another file
        outermost: dict[int, list[Invocation]] = defaultdict(list)
        for scopes in dict.fromkeys(map(tuple, chosen(sheet.lanes[track]))):
            if scope := next((scope for scope in scopes if test(sheet, scope)), None):
                outermost[scope.command.place.offset].append(scope)
        if not outermost:
            return sheet
        splices, names = [], set(sheet.source.score.patterns)
        copied = set[str]()
        for same in outermost.values():
            command = same[0].command
            if command.action != "call":
                splices.append(_unrolled(sheet.lanes[track], command, {s.number for s in same}))
            elif not only_included:
                splices += _copied(sheet, pattern_name(command), names, command)
            elif (name := pattern_name(command)) not in copied:
                copied.add(name)
                splices += _copied(sheet, name, names)
        before, sheet = sheet, sheet.edited(splices, keep_comments=False)
        if sheet.lanes[track].tracer.track.notes != before.lanes[track].tracer.track.notes:
            raise failure("a copy of this pattern would sound different here", help="edit the MML")


def make_unique(sheet: Sheet, track: int, start: float, end: float) -> Sheet:
    return unshared(sheet, track, lambda lane: (step.scopes for step in lane.steps_in(start, end)))


def _is_included(sheet: Sheet, scope: Invocation) -> bool:
    commands = scope.command.arguments[0]
    return scope.command.action == "call" and not sheet.source.holds(commands[0].place)


def _copied(sheet: Sheet, old: str, names: set[str], only: Command | None = None) -> list[Splice]:
    """A copy of a pattern, for one call or else for all those in this file."""
    source = sheet.source
    span = (only.place.offset, only.end) if only else ()
    found = CALL.finditer(without_comments(source.text), *span)
    calls = [call.span(1) for call in found if call[1].lower() == old]
    at = calls[0][0]
    pattern = source.defined("pattern")[old]
    names.add(new := unused_name(old, names))
    body = _bare(pattern.place.text[slice(*inside(pattern))])
    blocks = [*source.score.definitions, *source.score.tune.blocks]
    around = (
        block.place.offset
        for block in blocks
        if source.holds(block.place) and block.place.offset < at < block.end
    )
    # In a file with no tracks, a definition may stand between any two commands.
    loose = (c.place.offset for c in sheet.piece.opening if c.place.offset <= at < c.end)
    first = next(chain(around, loose))
    return [
        source.above(first, f"pattern {new} {{{body}}}"),
        *(Splice(start, end, new) for start, end in calls),
    ]


def _unrolled(lane: Lane, repeat: Command, chosen: set[int]) -> Splice:
    """`[a : b]5` with its third pass chosen becomes `[a b]2 a b [a : b]2`."""
    always, _, count = repeat.arguments
    text, origin = text_of(repeat), repeat.place.offset
    plain = without_comments(text)
    close = plain.rindex("]")
    colon = plain.find(":", always[-1].end - origin if always else 0, close)
    head, tail = (text[1:close], "") if colon < 0 else (text[1:colon], text[colon + 1 : close])
    comments = [head, tail, text[close:]]  # each is kept once
    drifts = {
        scope.number: scope.drift
        for step in lane.steps
        for scope in step.scopes
        if scope.command is repeat
    }
    words = []
    for alone, run in groupby(range(count), chosen.__contains__):
        numbers = list(run)
        for passes in ([number] for number in numbers) if alone else [numbers]:
            is_last = passes[-1] == count - 1
            body = _trimmed(head)
            if tail.strip() and not (is_last and len(passes) == 1):
                body += (" : " if is_last else " ") + _trimmed(tail)
                tail, comments[1] = _bare(tail), ""
            head = _bare(head)
            marks = octave_marks(-drifts.get(passes[0], 0))
            words.append(marks + (body if len(passes) == 1 else f"[{body}]{len(passes)}"))
    left = "".join(f"{comment}\n" for comment in COMMENT.findall("\n".join(comments[1:])))
    before, after = repeat.place.text[origin - 1 : origin], repeat.place.text[repeat.end :][:1]
    gap = " " * bool(left or after.strip())
    return over(repeat, " " * before.isalnum() + " ".join(words) + gap + left)


def _bare(text: str) -> str:
    return re.sub(r"[ \t]*;[^\n]*", "", text)


def _trimmed(text: str) -> str:
    """A comment keeps the line break that ends it."""
    return text.strip() + "\n" * (";" in text.strip().rpartition("\n")[2])
