"""What became of each line of a file: its bytes and T-states, or that it was left out."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from asm.passes.engine import Pass
from asm.passes.output import Emitted
from asm.syntax.source import Context, Source


class Assembled(NamedTuple):
    """One statement's output."""

    text: str  # with its arguments and DEFINEs in
    macro: str  # the macro that it came from
    data: bytes
    t_states: int  # 0 for data
    t_states_taken: int
    bus_address: int | None  # None in a section that was dropped


class Lines:
    """A macro's call has all that the macro made. A line in a macro has its first use."""

    def __init__(self, state: Pass | None, source: Source | None) -> None:
        self._state, self._source = state, source
        self._records: dict[int, list[Emitted]] = defaultdict(list)
        self._in_macros: dict[int, list[Emitted]] = {}
        calls: dict[Context, int] = {}  # the line that each expansion came from, if it is ours
        for block in state.output.blocks if state else ():
            for record in block.records:
                _, _, code, statement, context = record
                if not code.data:
                    continue
                if not context.macro:
                    if context.source is source:
                        self._records[statement.line].append(record)
                    continue
                if context.source is source:
                    first_use = self._in_macros.setdefault(statement.line, [])
                    if not first_use or first_use[0].context is context:
                        first_use.append(record)
                if context not in calls:
                    call = context.caller.outermost() if context.caller else record.site
                    calls[context] = call.statement.line * (call.context.source is source)
                if calls[context]:
                    self._records[calls[context]].append(record)

    def expansion(self, line: int) -> list[Assembled]:
        return [_assembled(record) for record in self._made_by(line)]

    def t_states(self, line: int) -> tuple[int, int]:
        """With no branch taken, and with the last taken. A loop's turns add up."""
        shapes = [each.code.shape for each in self._made_by(line) if each.code.shape.t_states]
        total = sum(shape.t_states for shape in shapes)
        return total, total + sum(shape.t_states_taken - shape.t_states for shape in shapes[-1:])

    def false_branches(self) -> list[range]:
        """The runs of lines that an IF passed over, and that no other reading assembled."""
        if not self._state or not self._source:
            return []
        sites = self._state.symbols.sites.values()
        defining = (site.statement.line for site in sites if site.context.source is self._source)
        run = sorted({*self._records, *defining})
        return [
            lines
            for source, lines in dict.fromkeys(self._state.skipped)
            if source is self._source
            and bisect_left(run, lines.start) == bisect_left(run, lines.stop)
        ]

    def dropped_code(self) -> list[range]:
        """The lines of each optional section that nothing uses."""
        lines: dict[object, list[int]] = defaultdict(list)
        for line, records in self._records.items():
            if not any(record.origin.block.kept for record in records):
                lines[records[0].origin.block].append(line)
        return [range(min(each), max(each) + 1) for each in lines.values()]

    def _made_by(self, line: int) -> list[Emitted]:
        return self._records.get(line) or self._in_macros.get(line, [])


def _assembled(record: Emitted) -> Assembled:
    origin, offset, code, statement, context = record
    block = origin.block
    return Assembled(
        statement.body,
        context.macro,
        bytes(block.data[offset : offset + len(code.data)]),
        code.shape.t_states,
        code.shape.t_states_taken,
        block.bus + offset if block.kept else None,
    )
