"""What the core's checks have noted, in words."""

from dataclasses import dataclass
from typing import Any

from asm.analysis.contracts import spelt
from asm.z80.effects import parts
from cart.cart import Cart
from cart.hardware import NAMES
from console.core._koma import lib
from console.debug.symbolizer import Symbolizer

BANK_SIZE = NAMES["BANK_SIZE"]
KEPT_REGISTERS = ("c", "b", "e", "d", "l", "h", "ix", "iy")  # as the bits of `keeps`
# Each has a section in docs/reference/check.md.
CODES = {
    lib.FAULT_ROM_WRITE: "write-to-rom",
    lib.FAULT_RUNS_DATA: "runs-into-data",
    lib.FAULT_UNBALANCED_RETURN: "stack-balance",
    lib.FAULT_WRONG_BANK: "wrong-bank",
    lib.FAULT_STACK_OVERFLOW: "stack-overflow",
    lib.FAULT_FREED_RECORD: "freed-actor",
    lib.FAULT_BROKEN_CONTRACT: "broken-contract",
    lib.FAULT_MISSING_IMAGE: "missing-image",
}


@dataclass(frozen=True)
class Fault:
    code: str
    message: str
    frame: int
    t_state: int  # at the start of the instruction
    pc: int  # on the bus
    address: int  # what it is about: for a broken contract, the routine
    callers: tuple[int, ...]  # the innermost calls that were seen to be in progress


class FaultReader:
    def __init__(self, cart: Cart) -> None:
        self._debug, self._names = cart.debug, Symbolizer(cart)

    def read(self, raw: Any) -> Fault | None:
        """From a struct fault. None if it turns out to be no mistake."""
        if not (message := self._message(raw.kind, raw.pc, raw.address, raw.value)):
            return None
        callers = tuple(raw.callers[0 : raw.caller_count])
        return Fault(CODES[raw.kind], message, raw.frame, raw.t_state, raw.pc, raw.address, callers)

    def _message(self, kind: int, pc: int, address: int, value: int) -> str:
        place = self._names.place(address)
        if kind == lib.FAULT_WRONG_BANK:
            return self._wrong_bank(pc, address, value)
        if kind == lib.FAULT_BROKEN_CONTRACT:
            changed = parts(name for bit, name in enumerate(KEPT_REGISTERS) if value >> bit & 1)
            return f"{place} has changed {', '.join(spelt(changed))}, which its contract keeps"
        if kind == lib.FAULT_MISSING_IMAGE:
            last = self._debug.symbols["image_count"] - 1 if self._debug else 0
            return f"sprite {address} shows image {value}, but the last image is {last}"
        return {
            lib.FAULT_ROM_WRITE: f"this writes to {place}, which is in ROM",
            lib.FAULT_RUNS_DATA: f"the CPU goes on from here into data, at {place}",
            lib.FAULT_UNBALANCED_RETURN: f"the stack is out of balance: this returns to {place}",
            lib.FAULT_STACK_OVERFLOW: f"the stack has grown into the variables, at {place}",
            lib.FAULT_FREED_RECORD: f"this writes to {place}, an actor that has been freed",
        }[kind]

    def _wrong_bank(self, pc: int, address: int, bank: int) -> str:
        """Banks may be laid out alike, so that a label of one serves for a label of another."""
        label = self._debug.references.get(pc) if self._debug else None
        if label is None:
            return f"this returns to bank {address // BANK_SIZE}, but bank {bank} is switched in"
        twin = bank * BANK_SIZE + label % BANK_SIZE
        if label % BANK_SIZE and self._names.label(twin):
            return ""
        name = self._names.place(label)
        return f"{name} is in bank {label // BANK_SIZE}, but bank {bank} is switched in"
