"""Walks every routine of a program once, each after those that it calls."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Iterator
from functools import cached_property
from operator import attrgetter

from asm.analysis.contracts import Header, Trick
from asm.analysis.flow.changes import Facts, changed_steps, facts_of
from asm.analysis.flow.graph import Graph, Subject
from asm.analysis.flow.routine import PointerUse, Routine
from asm.analysis.flow.step import Step, macro_starts
from asm.analysis.flow.summary import summarise
from asm.analysis.flow.walk import Budget, Walk, Walking
from asm.gc_pause import collector_paused

# Real programs run each instruction about once. Past these limits, nothing more is reported.
VISITS_PER_STEP, SPARE_VISITS = 3, 20_000
_BUS = attrgetter("bus")


class ProgramFlow(Graph):
    """A program's graph, and its routines."""

    def __init__(self, subject: Subject, earlier: ProgramFlow | None = None) -> None:
        """It takes over the steps of `earlier`, and keeps each routine that would be the same."""
        before = earlier._facts if earlier else {}
        super().__init__(subject, earlier)
        self._earlier: dict[Step, Routine] = earlier.routines if earlier else {}
        self._changed = changed_steps(self._facts, before) if earlier else set()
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
        self._started: dict[Step, Step | None] = {}  # by the load of its address
        self._starts: dict[Step, set[Step]] = {}  # the loads by which each entry is started
        # Those that are only ever started, and so with nothing in the registers.
        self.fresh_entries = {self.reset: Trick.STARTS} if self.reset else {}
        self._find_starts()
        self._earlier = {}

    def callee(self, step: Step) -> Routine | None:
        """The routine that a call or a jump goes to."""
        target = self.far_calls[step].target if step in self.far_calls else step.target
        return self.routines.get(target) if target else None

    def started_by(self, use: PointerUse) -> Step | None:
        """The code at a pointer, which may have a header of data."""
        load = use.pointer.step
        if not load or load.label is None:
            return None
        if load not in self._started:
            code = load.target or self.first_code(load.label, self.section_end(load.label))
            self._started[load] = code
        return self._started[load]

    def has_unseen_callers(self, entry: Step) -> bool:
        """Whether code may be reached by a way that was not followed."""
        if loads := self._starts.get(entry):
            return self._references[next(iter(loads)).label] > len(loads)
        return entry in self.pointed_at or entry in self.unreached

    def expansions(self, macros: dict[tuple[str, str], Header]) -> Iterator[tuple[Header, Routine]]:
        """The first expansion of each of some macros, walked as if it were a routine."""
        left = dict(macros)
        for step in macro_starts(self.steps.values()) if left else ():
            for call in step.macros:
                if header := left.pop(call[1:], None):
                    end = step.bus
                    while (span := self.span_at(end)) and call in self.macros_round(span.frame):
                        end = span.bus_address + span.size
                    walk = Walk(self, Routine(step, None), self.routines, end)
                    list(walk.run(self._budget))
                    summarise(walk)
                    yield header, walk.routine

    @cached_property
    def _facts(self) -> Facts:
        return facts_of(self)

    @cached_property
    def _references(self) -> Counter[int | None]:
        return Counter(self.debug.references.values())

    def _find_starts(self) -> None:
        for routine in list(self.routines.values()):
            starts = [use for use in routine.pointer_uses if use.starts]
            for use in sorted(starts, key=PointerUse.order):
                if use.starts and use.pointer.step and (entry := self.started_by(use)):
                    self._starts.setdefault(entry, set()).add(use.pointer.step)
                    self.fresh_entries[entry] = use.starts
                    if entry not in self.routines:
                        self._walk_from(entry)

    def _walk_from(self, root: Step) -> None:
        """Without recursion, since calls may nest deeper than Python does."""
        walks = {root: self._settle(root)}
        while walks:
            needed = next(walks[next(reversed(walks))], None)
            if not needed:
                walks.popitem()
            elif needed not in walks:
                walks[needed] = self._settle(needed)

    def _settle(self, entry: Step) -> Walking:
        routine = self._earlier.get(entry)
        if not routine or not (yield from self._stands(routine)):
            header = self.routine_headers.get(entry)
            walk = Walk(self, Routine(entry, header.contract if header else None), self.routines)
            yield from walk.run(self._budget)
            summarise(walk)
            walk.routine.order = walk.block_starts()
            self.is_complete &= not walk.is_cut_short
            if routine and self._is_same_to_callers(routine, walk.routine):
                vars(routine).update(vars(walk.routine))  # so that they stand
            else:
                routine = walk.routine
        self.routines[entry] = routine
        self._covered.update(routine.steps)

    def _is_same_to_callers(self, old: Routine, new: Routine) -> bool:
        loads = (origin.step for change in new.changes.values() for origin in change.fixed)
        return old.outside() == new.outside() and self._changed.isdisjoint(loads)

    def _stands(self, routine: Routine) -> Generator[Step, None, bool]:
        """Whether walking it again would find the same. It asks for its callees as a walk would."""
        if (
            not self._changed.isdisjoint(routine.steps)
            or not self._changed.isdisjoint(routine.consulted)
            or routine.order != sorted(routine.order, key=_BUS)
            or routine.entry in routine.consulted  # recursion is judged by code beyond its steps
        ):
            return False
        for entry, callee in routine.consulted.items():
            if entry not in self.routines:
                yield entry
            if self.routines.get(entry) is not callee:
                return False
        if self._budget.visits < len(routine.steps):
            return False
        self._budget.visits -= len(routine.steps)
        return True


class Flows:
    """Keep one for a program that is being edited. What it remembers never changes a result."""

    def __init__(self) -> None:
        self._latest: ProgramFlow | None = None

    @collector_paused()
    def of(self, subject: Subject) -> ProgramFlow:
        """It is good until that of another subject is asked for."""
        flow, self._latest = self._latest, None
        if not flow or flow.subject is not subject:
            is_alike = flow and flow.is_complete and flow.memory_map == subject.memory_map
            flow = ProgramFlow(subject, flow if is_alike else None)
        self._latest = flow
        return flow
