"""The call stack: seen by the tracer for recent calls, and guessed from memory for older ones."""

from dataclasses import dataclass
from typing import Any

from asm.debuginfo import DebugInfo
from cart.registers import NAMES
from console.core._koma import lib
from console.debug.names import Names, cpu_address
from console.machine import Machine

SEARCHED_WORDS = 128
MOST_ARGUMENTS = 4  # data statements after a call
BANK = range(NAMES["BANK_START"], NAMES["BANK_START"] + NAMES["BANK_SIZE"])
CALL_SIZES = {0xCD: 3} | {0xC4 + 8 * n: 3 for n in range(8)} | {0xC7 + 8 * n: 1 for n in range(8)}


@dataclass(frozen=True)
class Call:
    """One routine in progress."""

    routine: str
    pc: int  # on the bus: where it stands, or where it will be returned to after
    slot: int | None  # the CPU address of its return address; None for the outermost
    pushed_bytes: int  # what it has on the stack besides; negative if it has popped too much
    is_interrupt: bool = False  # it was entered by an interrupt
    is_intact: bool = True  # its return address is still in its slot
    is_guess: bool = False


def guess_calls(machine: Machine) -> list[dict[str, Any]]:
    """Each word on the stack that points just past a call, outermost first, as a struct call."""
    sp = machine.cpu.sp or 0x10000
    stack = machine.memory[sp : sp + 2 * SEARCHED_WORDS]
    calls = []
    for offset in range(0, len(stack) - 1, 2):
        address = stack[offset] | stack[offset + 1] << 8
        if address and (site := _call_before(machine, address)) is not None:
            calls.append(
                {"site": site, "slot": sp + offset, "return_address": address, "is_guess": 1}
            )
    return calls[::-1]


def _call_before(machine: Machine, address: int) -> int | None:
    """With debug info, the call must be a real one, and may lie in a bank that is switched out."""
    rom, debug = machine.cart.rom, machine.cart.debug
    ends: list[int] = [lib.koma_bus_address(machine.core, address - 1) + 1]
    if debug and address - 1 in BANK:
        ends += range(address, len(rom) + 1, len(BANK))
    if debug:
        return next((site for end in ends if (site := _site(rom, debug, end)) is not None), None)
    site = ends[0] - 3
    return site if 0 <= site < len(rom) and CALL_SIZES.get(rom[site]) == 3 else None


def _site(rom: bytes, debug: DebugInfo, end: int) -> int | None:
    """The call that ends here, perhaps with arguments after it that its routine steps over."""
    following = debug.location(end)
    for _ in range(MOST_ARGUMENTS + 1 if following and following.span.t_states else 1):
        source = debug.location(end - 1)
        if not source or source.span.bus_address + source.span.size != end:
            return None
        end = source.span.bus_address
        if source.span.t_states:
            return end if 0 <= end < len(rom) and rom[end] in CALL_SIZES else None
    return None


def _callee(machine: Machine, names: Names, call: Any) -> str:
    opcode, low, high = machine.bus[call.site : call.site + 3].ljust(3)
    target = high << 8 | low if CALL_SIZES.get(opcode) == 3 else opcode & 0x38
    if target in BANK and call.site >= BANK.start:
        return names.routine(call.site - cpu_address(call.site) + target)
    return names.routine(lib.koma_bus_address(machine.core, target))


def describe_calls(machine: Machine, names: Names, stack: Any) -> list[Call]:
    """From a struct call_stack, innermost first."""
    pc, sp = lib.koma_bus_address(machine.core, machine.cpu.pc), machine.cpu.sp or 0x10000
    described = []
    calls = list(stack.calls[0 : stack.depth])
    while calls:
        call = calls.pop()
        if call.is_guess:  # data can look like a return address: prefer a call to this routine
            routine = names.routine(pc)
            nearby = (_callee(machine, names, other) for other in (call, *calls[-1:]))
            if [callee == routine for callee in nearby] == [False, True]:
                continue
        held = int.from_bytes(machine.memory[call.slot : call.slot + 2], "little")
        described.append(
            Call(
                names.routine(pc),
                pc,
                call.slot,
                call.slot - sp,
                bool(call.is_interrupt),
                held == call.return_address
                or (held > 0 and _call_before(machine, held) == call.site),
                bool(call.is_guess),
            )
        )
        pc, sp = call.site, call.slot + 2
    return [*described, Call(names.routine(pc), pc, None, 0)]
