"""The instructions that a frame ran, as text."""

import struct
from collections.abc import Iterator

from asm.diagnostics import printable
from console.board.memory import WRITABLE
from console.core._koma import ffi, lib
from console.debug.history.position import Position
from console.debug.history.tracer import Tracer

# From struct z80: af bc de hl, and ix iy sp.
REGISTERS = struct.Struct(f"<4H8x3H{ffi.sizeof('struct z80') - 22}x")
LINE = "%d:%06d %s af=%04X bc=%04X de=%04X hl=%04X ix=%04X iy=%04X sp=%04X%s"
NOT_INSTRUCTIONS = {lib.STEP_INTERRUPT: "(interrupt)", lib.STEP_HALTED: "(halted)"}


class Lister:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer, self._names = tracer, tracer.names
        self._texts: dict[tuple[int, int], tuple[str, str]] = {}  # by pc and kind of step

    def lines(self, frame: int, until: int) -> Iterator[str]:
        trace, packed = self._tracer.trace_with_registers(frame, until)
        if self._names is not self._tracer.names:  # a reload lies between
            self._names, self._texts = self._tracer.names, {}
        steps, registers = trace.steps.tolist(), REGISTERS.iter_unpack(packed)
        for (t_state, pc, _, _, kind, _), values in zip(steps, registers, strict=True):
            if pc in WRITABLE:  # code in RAM may have changed
                self._tracer.cursor.seek(Position(frame, t_state))
                self._texts.pop((pc, kind), None)
            text, where = self._texts.get((pc, kind)) or self._describe(pc, kind)
            yield LINE % (frame, t_state, text, *values, where)

    def _describe(self, pc: int, kind: int) -> tuple[str, str]:
        names, machine = self._names, self._tracer.machine
        text = NOT_INSTRUCTIONS.get(kind) or names.instruction(machine, pc, as_banked=False).text
        where = f"  {names.where(pc)}" if names.line(pc) else ""
        self._texts[pc, kind] = printable(f"{pc:06X} {text:28}"), printable(where)
        return self._texts[pc, kind]
