"""What became of each line of a file: its bytes and T-states, or that it was left out."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Set
from functools import cached_property
from typing import NamedTuple

from asm.debuginfo import total_t_states
from asm.encode.code import store_if_known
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
        self._blocks = state.output.blocks if state else []
        self._in_file: dict[int, list[Emitted]] = {}
        self._in_macros: dict[int, list[Emitted]] = {}
        self._first_uses: dict[tuple[int, bool], Context] = {}  # by line, and if it is in a macro
        self._calls: dict[Context, list[list[Emitted]]] = {}

    def expansion(self, line: int) -> list[Assembled]:
        records = self._made_by(line)
        self._store_numbers({id(each) for each in records if not each.origin.block.kept})
        return [*map(_assembled, records)]

    def t_states(self, line: int) -> tuple[int, int]:
        """As `total_t_states` gives them. The turns of a DUP add up."""
        shapes = (each.code.shape for each in self._made_by(line))
        return total_t_states((shape.t_states, shape.t_states_taken) for shape in shapes)

    def false_branches(self) -> list[range]:
        """The runs of lines that an IF passed over, and that no other reading assembled."""
        skipped = dict.fromkeys(self._state.skipped) if self._state else ()
        branches = [lines for source, lines in skipped if source is self._source]
        if not self._state or not branches:
            return []
        sites = self._state.symbols.sites.values()
        defining = (site.statement.line for site in sites if site.context.source is self._source)
        run = sorted({*self._records, *defining})
        return [e for e in branches if bisect_left(run, e.start) == bisect_left(run, e.stop)]

    def dropped_code(self) -> list[range]:
        """The lines of each optional section that nothing uses."""
        dropped = {r.context for block in self._blocks if not block.kept for r in block.records}
        if not any(map(self._passes_through, dropped)):
            return []
        lines: dict[object, list[int]] = defaultdict(list)
        for line, records in self._records.items():
            if not any(record.origin.block.kept for record in records):
                lines[records[0].origin.block].append(line)
        return [range(min(each), max(each) + 1) for each in lines.values()]

    @cached_property
    def _records(self) -> dict[int, list[Emitted]]:
        """By line. This goes through the whole program, and also fills `_in_macros`."""
        last, is_wanted = None, False
        for block in self._blocks:
            for record in block.records:
                if (context := record.context) is not last:
                    last, is_wanted = context, self._passes_through(context)
                if is_wanted and record.code.data:
                    for records in self._lists_for(context, record.statement.line):
                        records.append(record)
        return self._in_file

    def _passes_through(self, context: Context) -> bool:
        """Whether it is in this file, or in a macro that this file calls."""
        while context.macro and context.caller and context.source is not self._source:
            context = context.caller.context
        return context.source is self._source

    def _lists_for(self, context: Context, line: int) -> list[list[Emitted]]:
        """Those of a line and of the calls that led to it, where this is the line's first use."""
        if (lists := self._calls.get(context)) is None:
            call = context.caller if context.macro else None
            lists = self._lists_for(call.context, call.statement.line) if call else []
            self._calls[context] = lists
        if context.source is not self._source:
            return lists
        if self._first_uses.setdefault((line, bool(context.macro)), context) is not context:
            return lists
        by_line = self._in_macros if context.macro else self._in_file
        return [*lists, by_line.setdefault(line, [])]

    def _store_numbers(self, dropped: Set[int]) -> None:
        """The link fills in nothing of a dropped section. `dropped` has the ids of its records."""
        for record, fixup, tree in self._state.output.tasks if self._state and dropped else ():
            if fixup and id(record) in dropped:
                store_if_known(record.origin.block.data, record.offset, fixup, tree)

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
