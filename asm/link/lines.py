"""The line table, as it is read off a pass's blocks."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from asm.debuginfo import Frame, LineTable, Span
from asm.passes.output import Block, Output
from asm.syntax.source import Context

_Reading: TypeAlias = tuple[str, int, dict[int, int]]  # a file, its calling frame, frames by line
_make = tuple.__new__  # twice as quick as calling a NamedTuple's class


def line_table(output: Output, names: Mapping[Path, str]) -> LineTable:
    maker, blocks = _Maker(names), output.blocks
    spans: list[Sequence[Span]] = []  # by block
    for start, stop, memo in output.reused:
        spans += map(maker.spans_of, blocks[len(spans) : start])
        spans += maker.spans_again(blocks[start:stop], memo)
    spans += map(maker.spans_of, blocks[len(spans) :])
    return LineTable(sorted(chain.from_iterable(spans)), maker.frames)


class _Part(NamedTuple):
    """What the blocks of one reused file gave in an earlier table."""

    contents: object  # while this is the same, the rest can only have moved
    first_frame: int
    frames: Sequence[tuple[Frame, int]]
    spans: Sequence[Sequence[Span]]  # by block
    places: Sequence[tuple[int, int]]  # each block's bus address and CPU address


class _Maker:
    """Frames are numbered as they are met."""

    def __init__(self, names: Mapping[Path, str]) -> None:
        self.frames: list[tuple[Frame, int]] = []
        self._names = names
        self._known: dict[Context, _Reading] = {}

    def spans_of(self, block: Block) -> list[Span]:
        frames, bus, spans, last = self.frames, block.bus, [], None
        for origin, offset, code, statement, context in block.records if block.kept else ():
            if not (size := len(code.data)):
                continue
            if context is not last:
                last = context
                file, caller, by_line = self._known.get(context) or self._enter(context)
            if (frame := by_line.get(line := statement.line)) is None:
                frame = by_line[line] = len(frames)
                frames.append((_make(Frame, (file, line, context.macro)), caller))
            shape, address = code.shape, origin.base + offset
            span = bus + offset, size, address, frame, shape.t_states, shape.t_states_taken
            spans.append(_make(Span, span))
        return spans

    def spans_again(self, blocks: list[Block], memo: dict[str, Any]) -> list[Sequence[Span]]:
        """By block, for those of a reused file."""
        contents = self._names, [block.kept for block in blocks]
        first, places = len(self.frames), [(block.bus, block.origin.base) for block in blocks]
        old: _Part | None = memo.get("lines")
        spans: list[Sequence[Span]]
        if old and old.contents == contents:
            by = first - old.first_frame
            self.frames += (
                [(f, n if n < 0 else n + by) for f, n in old.frames] if by else old.frames
            )
            spans = [
                _moved(each, bus - old_bus, address - old_address, by)
                for each, (old_bus, old_address), (bus, address) in zip(
                    old.spans, old.places, places, strict=True
                )
            ]
        else:
            spans = [*map(self.spans_of, blocks)]
        memo["lines"] = _Part(contents, first, self.frames[first:], spans, places)
        return spans

    def _enter(self, context: Context) -> _Reading:
        """Adds the frames of the calls that led to a context which is new."""
        frames, frame = self.frames, -1
        if context.macro and context.caller:
            (line, _, _), outer = context.caller
            file, caller, by_line = self._known.get(outer) or self._enter(outer)
            if (frame := by_line.setdefault(line, len(frames))) == len(frames):
                frames.append((_make(Frame, (file, line, outer.macro)), caller))
        self._known[context] = self._names[context.source.path], frame, {}
        return self._known[context]


def _moved(spans: Sequence[Span], bus: int, address: int, frame: int) -> Sequence[Span]:
    if not (bus or address or frame):
        return spans
    return [_make(Span, (b + bus, s, a + address, f + frame, t, u)) for b, s, a, f, t, u in spans]
