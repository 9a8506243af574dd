"""Where in its source a stopped machine stands, and which calls its stack points back to."""

from typing import Any

from asm.debuginfo import DebugInfo, SourceLocation
from asm.diagnostics import Diagnostic, Location
from asm.z80.decoder import decode_at
from asm.z80.instructions import INSTRUCTIONS, Flow
from cart.cart import Cart
from cart.hardware import NAMES
from console.board.interface import Board
from console.board.memory import cpu_address

SEARCHED_WORDS = 128
MAX_DATA_WORDS = 3  # in a row on the stack, that may each look like a return address
FOLLOWED_INSTRUCTIONS = 300  # of one routine
MAX_ARGUMENTS = 4  # data statements after a call
BANK = range(NAMES["BANK_START"], NAMES["BANK_START"] + NAMES["BANK_SIZE"])
CALL_SIZES = {
    each.opcode[0]: each.size for each in INSTRUCTIONS if each.flow is Flow.CALL and each.canonical
}


def source_at(machine: Board, address: int) -> SourceLocation | None:
    debug = machine.cart.debug
    return debug.location(machine.memory.bus_address(address)) if debug else None


def diagnostic_at(machine: Board, message: str, address: int) -> Diagnostic:
    """An error at a CPU address, with the calls that the stack points back to."""
    if not source_at(machine, address):
        return Diagnostic(message, detail=f"at address {address & 0xFFFF:04X}")
    callers = [call["site"] for call in reversed(guess_calls(machine))]
    here = machine.memory.bus_address(address)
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
    return _without_data(machine, calls)[::-1]


def _without_data(machine: Board, calls: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Pushed data can look like a return address. A call is dropped if it cannot lead to where
    the CPU went on, and one a little further out does. `calls` are innermost first."""
    place, kept = machine.memory.bus_address(machine.cpu.pc - machine.cpu.halted), []
    while calls:
        nearby = (_leads_to(machine, each["site"], place) for each in calls[: MAX_DATA_WORDS + 1])
        index, leads = next((each for each in enumerate(nearby) if each[1] is not False), (0, None))
        call, *calls = calls[index if leads else 0 :]
        kept.append(call)
        place = call["site"]
    return kept


def _leads_to(machine: Board, site: int, place: int) -> bool | None:
    """Whether the routine that a call goes to can come to a place by jumps. None if unknown."""
    waiting, seen, is_known = [target_of(machine, site)], set[int](), True
    while waiting and len(seen) < FOLLOWED_INSTRUCTIONS:
        if (address := waiting.pop()) == place:
            return True
        if address in seen:
            continue
        seen.add(address)
        form = decode_at(machine.bus, address)
        flow = form.instruction.flow
        is_known &= flow is not Flow.COMPUTED_JUMP
        if flow is Flow.JUMP:
            waiting.append(target_of(machine, address))
        if form.instruction.condition or flow not in (Flow.JUMP, Flow.COMPUTED_JUMP, Flow.RETURN):
            waiting.append(address + form.size)
    return False if is_known and not waiting else None


def target_of(machine: Board, site: int) -> int:
    """Where the call or jump at a bus address goes, on the bus."""
    form = decode_at(machine.bus, site)
    code = machine.bus[site : site + form.size].ljust(form.size, b"\0")
    address = cpu_address(site)
    target = form.address(code, address) if form.instruction.flow in (Flow.CALL, Flow.JUMP) else 0
    if target in BANK and address in BANK:
        return site - address + target
    return machine.memory.bus_address(target)


def call_before(machine: Board, address: int) -> int | None:
    """With debug info, the call must be a real one, and may lie in a bank that is switched out."""
    rom, debug = machine.cart.rom, machine.cart.debug
    ends = [machine.memory.bus_address(address - 1) + 1]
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
