"""The call stack: seen by the tracer for recent calls, and guessed from memory for older ones."""

from dataclasses import dataclass
from typing import Any

from asm.z80.decoder import decode_at
from asm.z80.instructions import Flow
from console.board.backtrace import BANK, call_before
from console.core._koma import lib
from console.debug.symbolizer import Symbolizer, cpu_address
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


def _target(machine: Machine, call: Any) -> int:
    """On the bus."""
    form = decode_at(machine.bus, call.site)
    code = machine.bus[call.site : call.site + form.size].ljust(form.size, b"\0")
    target = form.address(code, 0) if form.instruction.flow is Flow.CALL else 0
    if target in BANK and call.site >= BANK.start:
        return int(call.site - cpu_address(call.site) + target)
    return int(lib.koma_bus_address(machine.core, target))


def _may_lead_to(machine: Machine, names: Symbolizer, call: Any, routine: str) -> bool:
    """A call to `jp (hl)` or its like may lead anywhere."""
    target = _target(machine, call)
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
        if call.is_guess:  # data can look like a return address: prefer a call to this routine
            nearby = (names.routine(_target(machine, other)) for other in (call, *calls[-1:]))
            if [callee == routine for callee in nearby] == [False, True]:
                continue
        if not (machine.cart.debug or call.is_interrupt):  # named as the profile names it
            routine = names.routine(_target(machine, call))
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
