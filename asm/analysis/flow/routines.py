"""Walks every routine of a program once, each after those that it calls."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from asm.analysis.contracts import Header, Trick
from asm.analysis.flow.graph import Graph, Subject
from asm.analysis.flow.routine import PointerUse, Routine
from asm.analysis.flow.step import Step
from asm.analysis.flow.summary import summarise
from asm.analysis.flow.walk import Budget, Walk, Walking

# Real programs run each instruction about once. Past these limits, nothing more is reported.
VISITS_PER_STEP, SPARE_VISITS = 3, 20_000


class ProgramFlow(Graph):
    """A program's graph, and its routines."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject)
        self.routines: dict[Step, Routine] = {}  # by entry
        self.is_complete = True  # False if a limit was met
        self._covered: set[Step] = set()
        self._budget = Budget(VISITS_PER_STEP * len(self.steps) + SPARE_VISITS)
        self.reset = self.steps.get(0) if subject.memory_map else None
        for entry in (self.reset, *self.pointed_at, *self.routine_headers):
            if entry and entry not in self.routines:
                self._walk_from(entry)
        for step in self.steps.values():
            if step not in self._covered and self.is_complete:
                self._walk_from(step)
        entered = {entry for routine in self.routines.values() for _, entry in routine.callees}
        self.unreached = self.routines.keys() - entered - self.pointed_at.keys() - {self.reset}
        self._starts: dict[Step, set[Step]] = {}  # the loads by which each entry is started
        # Those that are only ever started, and so with nothing in the registers.
        self.fresh_entries = {self.reset: Trick.STARTS} if self.reset else {}
        self._find_starts()

    def callee(self, step: Step) -> Routine | None:
        """The routine that a call or a jump goes to."""
        target = self.far_targets.get(step, step.target)
        return self.routines.get(target) if target else None

    def started_by(self, use: PointerUse) -> Step | None:
        """The code at a pointer, which may have a header of data."""
        load = use.pointer.step
        if not load or load.label is None:
            return None
        return load.target or self.first_code(load.label, self.section_end(load.label))

    def has_unseen_callers(self, entry: Step) -> bool:
        """Whether code may be reached by a way that was not followed."""
        if loads := self._starts.get(entry):
            return self._references[next(iter(loads)).label] > len(loads)
        return entry in self.pointed_at or entry in self.unreached

    def expansions(self) -> Iterator[tuple[Header, Routine]]:
        """The first expansion of each macro that has a contract, walked as if it were a routine."""
        left = dict(self.macro_headers)
        for step in self.steps.values():
            for call in self.macro_calls(step.span) if step.expansion >= 0 else ():
                if header := left.pop(call[1:], None):
                    end = step.bus
                    while (span := self.span_at(end)) and call in self.macro_calls(span):
                        end = span.bus_address + span.size
                    walk = Walk(self, Routine(step, None), self.routines, end)
                    list(walk.run(self._budget))
                    summarise(walk)
                    yield header, walk.routine

    @cached_property
    def _references(self) -> Counter[int | None]:
        return Counter(self.debug.references.values())

    def _find_starts(self) -> None:
        for routine in list(self.routines.values()):
            for use in routine.pointer_uses:
                if use.starts and use.pointer.step and (entry := self.started_by(use)):
                    self._starts.setdefault(entry, set()).add(use.pointer.step)
                    self.fresh_entries[entry] = use.starts
                    if entry not in self.routines:
                        self._walk_from(entry)

    def _walk_from(self, root: Step) -> None:
        """Without recursion, since calls may nest deeper than Python does."""
        walks: dict[Step, tuple[Walk, Walking]] = {}
        needed: Step | None = root
        while needed or walks:
            if needed and needed not in walks:
                header = self.routine_headers.get(needed)
                walk = Walk(
                    self, Routine(needed, header.contract if header else None), self.routines
                )
                walks[needed] = walk, walk.run(self._budget)
            walk, walking = walks[next(reversed(walks))]
            if not (needed := next(walking, None)):
                walks.popitem()
                summarise(walk)
                self.routines[walk.routine.entry] = walk.routine
                self._covered.update(walk.covered)
                self.is_complete &= not walk.is_cut_short
