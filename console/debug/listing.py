"""The instructions that a frame ran, as text."""

import struct
from collections.abc import Iterator

from asm.diagnostics import printable
from console.core._koma import ffi, lib
from console.debug.history import Position
from console.debug.names import Names
from console.debug.tracer import Tracer
from console.memory import WRITABLE

# From struct z80: af bc de hl, and ix iy sp.
REGISTERS = struct.Struct(f"<4H8x3H{ffi.sizeof('struct z80') - 22}x")
LINE = "%d:%06d %s af=%04X bc=%04X de=%04X hl=%04X ix=%04X iy=%04X sp=%04X%s"
NOT_INSTRUCTIONS = {lib.STEP_INTERRUPT: "(interrupt)", lib.STEP_HALTED: "(halted)"}


def trace_lines(tracer: Tracer, names: Names, frame: int, until: int) -> Iterator[str]:
    trace, registers = tracer.trace_with_registers(frame, until)
    steps = trace.steps[["t_state", "pc", "kind"]].tolist()
    texts: dict[tuple[int, int], tuple[str, str]] = {}
    for (t_state, pc, kind), values in zip(steps, REGISTERS.iter_unpack(registers), strict=True):
        if pc in WRITABLE or (pc, kind) not in texts:  # code in RAM may have changed
            tracer.cursor.seek(Position(frame, t_state))
            text = NOT_INSTRUCTIONS.get(kind) or names.instruction(tracer.machine, pc).text
            where = f"  {names.where(pc)}" if names.line(pc) else ""
            texts[pc, kind] = printable(f"{pc:06X} {text:28}"), printable(where)
        text, where = texts[pc, kind]
        yield LINE % (frame, t_state, text, *values, where)
