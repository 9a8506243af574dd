"""Checks an assembled program for mistakes, and says what its routines do."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path

from asm.analysis.contracts import spelt
from asm.analysis.findings.arguments import argument_findings
from asm.analysis.findings.banks import bank_findings
from asm.analysis.findings.finding import Finding
from asm.analysis.findings.loops import loop_findings
from asm.analysis.findings.losses import loss_findings
from asm.analysis.findings.memory import memory_findings
from asm.analysis.findings.operands import operand_findings
from asm.analysis.findings.pointers import pointer_findings
from asm.analysis.findings.promises import contract_findings
from asm.analysis.findings.scope import Scope, one_file, whole_program
from asm.analysis.findings.stack import stack_findings
from asm.analysis.findings.telling import tell
from asm.analysis.findings.unset import unset_findings
from asm.analysis.flow.graph import Subject
from asm.analysis.flow.lifetimes import results_of
from asm.analysis.flow.places import NAMES, VISIBLE, A
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import Flows, ProgramFlow
from asm.debuginfo import DebugInfo
from asm.diagnostics import Diagnostic, Edit, Fix, Location
from asm.gc_pause import collector_paused
from asm.layout import MemoryMap

MAX_FINDINGS = 200
_FAMILIES = (
    bank_findings,
    stack_findings,
    memory_findings,
    contract_findings,
    loss_findings,
    unset_findings,
    loop_findings,
    pointer_findings,
    argument_findings,
    operand_findings,
)


class Check:
    """`origin` is the bus address of the image's first byte. Nothing is done until it is asked for.

    A Location names its file as `path_of` does, given the file's name in the debug info.
    With the `flows` of its earlier builds, only what has changed is followed again. `more` are
    the caller's own families of findings.
    """

    def __init__(
        self,
        image: bytes,
        debug: DebugInfo,
        memory_map: MemoryMap | None,
        origin: int = 0,
        path_of: Callable[[str], str] | None = None,
        flows: Flows | None = None,
        more: Iterable[Callable[[ProgramFlow, Scope], Iterable[Finding]]] = (),
    ) -> None:
        self._families = (*_FAMILIES, *more)
        self._subject = Subject(image, origin, debug, memory_map)
        self._flows = flows or Flows()
        self._path_of = path_of or (lambda name: shown_path(debug.paths.get(name), name))

    @collector_paused()
    def findings(self, file: str | None = None) -> list[Diagnostic]:
        """Warnings, in the order of the source. With a `file` of the debug info, only its own."""
        flow = self._flow
        scope = one_file(flow, file) if file else whole_program(flow)
        found = self._told(chain.from_iterable(each(flow, scope) for each in self._families))
        if not file:
            return found
        return [each for each in found if each.where and each.where.file == self._path_of(file)]

    @collector_paused()
    def bank_errors(self) -> list[Diagnostic]:
        """The findings that stop a build."""
        found = bank_findings(self._flow, whole_program(self._flow))
        certain = (each for each in found if each.is_certain)
        return [replace(each, severity="error") for each in self._told(certain)]

    def contract(self, label: str) -> str:
        """A routine's or macro's comment if that states a contract, or else an inferred one."""
        routine = self._routine(label)
        header = routine and self._flow.routine_headers.get(routine.entry)
        macros = (each for each in self._flow.macro_headers.values() if each.name == label)
        header = header if routine else next(macros, None)
        return header.text if header else self.inferred_contract(label)

    def inferred_contract(self, label: str) -> str:
        """In the grammar of contracts, without comment marks. It is "" for what is no routine."""
        if not (routine := self._routine(label)):
            return ""
        outputs = results_of(self._flow, routine)
        changed = {place for place in routine.changes if place in VISIBLE}
        if not routine.is_opaque:
            changed &= routine.changed
        clauses = {
            "in: ": _listed(routine.may_read),
            "out:": _listed(outputs),
            "uses:": _listed(p for p in changed - outputs if p != A and len(NAMES[p]) < 4) or "af",
        }
        if not routine.returns:
            clauses = {"in: ": clauses["in: "], "flow:": "never returns"}
        return "\n".join(f"{key} {text}" for key, text in clauses.items() if text)

    def contract_fix(self, label: str, where: Location) -> Fix | None:
        """Writes the inferred contract above a routine that has none. `where` is its label."""
        routine = self._routine(label)
        if not routine or routine.contract:
            return None
        text = "".join(f"; {line}\n" for line in self.inferred_contract(label).split("\n"))
        edit = Edit(replace(where, column=1, length=0), text)
        return Fix(f"Write the contract of {label}", (edit,))

    @property
    def _flow(self) -> ProgramFlow:
        return self._flows.of(self._subject)

    def _routine(self, label: str) -> Routine | None:
        entry = self._flow.steps.get(self._subject.debug.bus_addresses.get(label, -1))
        return self._flow.routines.get(entry) if entry else None

    def _told(self, findings: Iterable[Finding]) -> list[Diagnostic]:
        told: dict[tuple[str, int, int, str], Diagnostic] = {}
        for finding in findings:
            if (each := tell(self._flow, finding, self._path_of)) and (where := each.where):
                told.setdefault((where.file, where.line, where.column, each.code), each)
                if len(told) == MAX_FINDINGS:
                    break
        return [told[key] for key in sorted(told)]


def shown_path(path: Path | None, name: str) -> str:
    """From the working folder, for a file inside it."""
    if path is None:
        return name
    return os.path.relpath(path) if path.is_relative_to(Path.cwd()) else str(path)


def _listed(places: Iterable[int]) -> str:
    return ", ".join(spelt(NAMES[place] for place in places if place in VISIBLE))
