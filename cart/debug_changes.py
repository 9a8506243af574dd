"""What an editor's strokes have changed in a cart's debug info since the cart was linked.

It is small beside the whole, so a history can keep one for each stroke.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import NamedTuple

from asm.debuginfo import DebugInfo, Frame, LineTable, Section, Span, Variable

_SECTION = re.compile(r"    section \w+, name (\w+)")


class NewSection(NamedTuple):
    """Offsets count from its start."""

    section: Section
    labels: Mapping[str, int]  # offsets
    variables: Mapping[str, Variable]
    statements: Sequence[tuple[int, int, int]]  # offset, size, and lines after the section's first
    references: Mapping[int, int]  # as in DebugInfo


@dataclass(frozen=True, eq=False)
class DebugChanges:
    file: str  # the source that the build generates
    text: str  # of that file, with the same sections in the same order as before
    constants: Mapping[str, int]
    sections: Mapping[str, NewSection]  # each by its first label
    old_labels: Set[str]  # of those sections
    references: Mapping[int, int]  # from other sections

    def applied_to(self, linked: DebugInfo) -> DebugInfo:
        """The same object each time, so that what is worked out from it is kept."""
        if linked not in self._applied:
            self._applied.clear()
            self._applied[linked] = self._apply(linked)
        return self._applied[linked]

    def __reduce__(self) -> tuple[type["DebugChanges"], tuple[object, ...]]:
        return DebugChanges, tuple(getattr(self, each.name) for each in fields(self))

    @cached_property
    def _applied(self) -> dict[DebugInfo, DebugInfo]:
        return {}

    def _apply(self, linked: DebugInfo) -> DebugInfo:
        symbols, addresses = {**linked.symbols, **self.constants}, dict(linked.bus_addresses)
        variables = dict(linked.variables)
        for name in self.old_labels:
            for table in (symbols, addresses, variables):
                table.pop(name, None)
        for section, labels, own_variables, _, _ in self.sections.values():
            symbols |= {name: section.address + at for name, at in labels.items()}
            addresses |= {name: section.bus_address + at for name, at in labels.items()}
            variables |= own_variables
        now = {linked.bus_addresses[name]: new.section for name, new in self.sections.items()}
        sections = (now.get(each.bus_address, each) for each in linked.sections)
        gone = [each for each in linked.sections if each.bus_address in now]
        places = [range(each.bus_address, each.bus_address + each.size) for each in gone]
        twin = replace(self)  # which does not hold the result, so that they make no cycle
        return replace(
            linked,
            symbols=symbols,
            bus_addresses=addresses,
            variables=variables,
            sections=tuple(sorted(sections, key=lambda section: section.bus_address)),
            sources={**linked.sources, self.file: self.text},
            make_line_table=partial(twin._line_table, linked, places),
            find_references=partial(twin._references, linked, places),
        )

    def _line_table(self, linked: DebugInfo, gone: Sequence[range]) -> LineTable:
        before, after = _first_lines(linked.sources[self.file]), _first_lines(self.text)
        starts, shifts = [*before.values()], [after[name] - line for name, line in before.items()]
        spans, frames = list(linked.line_table.spans), list(linked.line_table.frames)
        for index, (frame, caller) in enumerate(frames):
            if frame.file == self.file:
                line = frame.line + shifts[bisect_right(starts, frame.line) - 1]
                frames[index] = frame._replace(line=line), caller
        for place in gone:
            del spans[bisect_left(spans, (place.start,)) : bisect_left(spans, (place.stop,))]
        for name, new in self.sections.items():
            for offset, size, line in new.statements:
                start, address = new.section.bus_address + offset, new.section.address + offset
                spans.append(Span(start, size, address, len(frames), 0, 0))
                frames.append((Frame(self.file, after[name] + line, ""), -1))
        return LineTable(sorted(spans), frames)

    def _references(self, linked: DebugInfo, gone: Sequence[range]) -> dict[int, int]:
        found = {at: to for at, to in linked.references.items() if not any(at in x for x in gone)}
        for new in self.sections.values():
            found |= new.references
        return {**found, **self.references}


def _first_lines(text: str) -> dict[str, int]:
    lines = enumerate(map(_SECTION.match, text.split("\n")), 1)
    return {found[1]: number for number, found in lines if found}
