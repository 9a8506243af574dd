"""The part of a program in which to look for findings."""

from collections.abc import Collection
from typing import NamedTuple

from asm.analysis.contracts import Header
from asm.analysis.flow.routine import Routine
from asm.analysis.flow.routines import ProgramFlow
from asm.analysis.flow.step import Step


class Scope(NamedTuple):
    steps: Collection[Step]
    routines: Collection[Routine]
    macros: dict[tuple[str, str], Header]


def whole_program(flow: ProgramFlow) -> Scope:
    return Scope(flow.steps.values(), flow.routines.values(), flow.macro_headers)


def one_file(flow: ProgramFlow, file: str) -> Scope:
    """Its code, with that of the macros that it calls, and the routines that hold or call it."""
    in_file: list[bool] = []  # by frame
    for frame, caller in flow.debug.line_table.frames:
        in_file.append(frame.file == file or (caller >= 0 and in_file[caller]))
    steps = {step: None for step in flow.steps.values() if in_file[step.span.frame]}
    own = {
        entry for entry, each in flow.routines.items() if not steps.keys().isdisjoint(each.steps)
    }
    routines = [
        routine
        for entry, routine in flow.routines.items()
        if entry in own or not own.isdisjoint(routine.consulted)
    ]
    macros = {key: header for key, header in flow.macro_headers.items() if header.file == file}
    return Scope(steps, routines, macros)
