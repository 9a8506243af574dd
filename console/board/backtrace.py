"""Where in its source a stopped machine stands, and which calls its stack points back to."""

from typing import Any

from asm.debuginfo import DebugInfo, SourceLocation
from asm.diagnostics import Diagnostic, Location
from asm.z80.instructions import INSTRUCTIONS, Flow
from cart.cart import Cart
from cart.hardware import NAMES
from console.board.interface import Board
from console.core._koma import lib

SEARCHED_WORDS = 128
MAX_ARGUMENTS = 4  # data statements after a call
BANK = range(NAMES["BANK_START"], NAMES["BANK_START"] + NAMES["BANK_SIZE"])
CALL_SIZES = {
    each.opcode[0]: each.size for each in INSTRUCTIONS if each.flow is Flow.CALL and each.canonical
}


def source_at(machine: Board, address: int) -> SourceLocation | None:
    debug = machine.cart.debug
    return debug.location(lib.koma_bus_address(machine.core, address & 0xFFFF)) if debug else None


def diagnostic_at(machine: Board, message: str, address: int) -> Diagnostic:
    """An error at a CPU address, with the calls that the stack points back to."""
    if not source_at(machine, address):
        return Diagnostic(message, detail=f"at address {address & 0xFFFF:04X}")
    callers = [call["site"] for call in reversed(guess_calls(machine))]
    here = lib.koma_bus_address(machine.core, address & 0xFFFF)
    return diagnostic_in(machine.cart, message, [here, *callers])


def diagnostic_in(cart: Cart, message: str, places: list[int], code: str = "") -> Diagnostic:
    """An error at the line that the user wrote: outside any macro, and outside the library.

    `places` are on the bus: an instruction, and then the calls that led to it, innermost first.
    """
    debug = cart.debug
    if not debug or not (source := debug.location(places[0])):
        return Diagnostic(message, detail=f"at bus address {places[0]:06X}", code=code)
    file, line, _ = source.chain[-1]
    notes: tuple[str, ...] = ()
    if cart.is_library(file):
        lines = (caller.chain[-1] for caller in map(debug.location, places[1:]) if caller)
        if own := next((each for each in lines if not cart.is_library(each.file)), None):
            notes = (f"stopped inside this call, at {file}:{line}",)
            file, line, _ = own
    text = debug.source_line(file, line).rstrip()
    length = len(text.lstrip())
    where = Location(file, line, len(text) - length + 1, length, text)
    help = f"`koma docs {code}` says more" if code else ""
    return Diagnostic(message, where, help=help, notes=notes, code=code)


def guess_calls(machine: Board) -> list[dict[str, Any]]:
    """Each word on the stack that points just past a call, outermost first, as a struct call."""
    sp = machine.cpu.sp or 0x10000
    stack = machine.memory[sp : sp + 2 * SEARCHED_WORDS]
    calls = []
    for offset in range(0, len(stack) - 1, 2):
        address = stack[offset] | stack[offset + 1] << 8
        if address and (site := call_before(machine, address)) is not None:
            calls.append(
                {"site": site, "slot": sp + offset, "return_address": address, "is_guess": 1}
            )
    return calls[::-1]


def call_before(machine: Board, address: int) -> int | None:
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
    for _ in range(MAX_ARGUMENTS + 1 if following and following.span.t_states else 1):
        source = debug.location(end - 1)
        if not source or source.span.bus_address + source.span.size != end:
            return None
        end = source.span.bus_address
        if source.span.t_states:
            return end if 0 <= end < len(rom) and rom[end] in CALL_SIZES else None
    return None
