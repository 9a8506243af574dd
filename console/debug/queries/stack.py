"""The call stack: seen by the tracer for recent calls, and guessed from memory for older ones."""

from dataclasses import dataclass
from typing import Any

from asm.z80.decoder import decode_at
from asm.z80.instructions import Flow
from console.board.backtrace import call_before, target_of
from console.core._koma import lib
from console.debug.symbolizer import Symbolizer
from console.machine import Machine


@dataclass(frozen=True)
class Call:
    """One routine in progress."""

    routine: str
    pc: int  # on the bus: where it stands, or where it will be returned to after
    slot: int | None  # the CPU address of its return address; None for the outermost
    pushed_bytes: int  # what it has on the stack besides; negative if it has popped too much
    is_interrupt: bool = False  # it was entered by an interrupt
    is_intact: bool = True  # its return address is still in its slot
    is_guess: bool = False  # found by searching the stack, and it calls some other routine


def _may_lead_to(machine: Machine, names: Symbolizer, call: Any, routine: str) -> bool:
    """A call to `jp (hl)` or its like may lead anywhere."""
    target = target_of(machine, call.site)
    is_computed = decode_at(machine.bus, target).instruction.flow is Flow.COMPUTED_JUMP
    return is_computed or names.routine(target) == routine


def describe_calls(machine: Machine, names: Symbolizer, stack: Any) -> list[Call]:
    """From a struct call_stack, innermost first."""
    pc, sp = lib.koma_bus_address(machine.core, machine.cpu.pc), machine.cpu.sp or 0x10000
    described = []
    calls = list(stack.calls[0 : stack.depth])
    while calls:
        call = calls.pop()
        routine = names.routine(pc)
        if not (machine.cart.debug or call.is_interrupt):  # named as the profile names it
            routine = names.routine(target_of(machine, call.site))
        held = int.from_bytes(machine.memory[call.slot : call.slot + 2], "little")
        described.append(
            Call(
                routine,
                pc,
                call.slot,
                call.slot - sp,
                bool(call.is_interrupt),
                held == call.return_address
                or (held > 0 and call_before(machine, held) == call.site),
                bool(call.is_guess)
                and not (machine.cart.debug and _may_lead_to(machine, names, call, routine)),
            )
        )
        pc, sp = call.site, call.slot + 2
    return [*described, Call(names.routine(pc), pc, None, 0)]
