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
    in_file: set[int] = set()  # frames
    for index, (frame, caller) in enumerate(flow.debug.line_table.frames):
        if frame.file == file or caller in in_file:
            in_file.add(index)
    steps = [step for step in flow.steps.values() if step.span.frame in in_file]
    is_elsewhere = set(steps).isdisjoint
    own = {entry for entry, each in flow.routines.items() if not is_elsewhere(each.steps)}
    routines = [
        routine
        for entry, routine in flow.routines.items()
        if entry in own or not own.isdisjoint(routine.consulted)
    ]
    macros = {key: header for key, header in flow.macro_headers.items() if header.file == file}
    return Scope(steps, routines, macros)
