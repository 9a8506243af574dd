"""The bus as bytes and as instructions. A memory reference is a bus address, as in 0x40C000."""

from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Iterator
from itertools import islice

from asm.diagnostics import failure
from asm.z80.decoder import LONGEST_INSTRUCTION
from console.debug import Debugger
from console.debug.addresses import BUS
from console.debug.symbolizer import DisassembledLine
from console.ide.dap.sources import ClientSources
from console.ide.framing import Message

MAX_INSTRUCTIONS = 10_000
LEAD_BYTES = 32  # decoding from a wrong byte falls into step within a few instructions


def address_in(arguments: Message) -> int:
    return int(arguments["memoryReference"], 0) + int(arguments.get("offset", 0))


def read_memory(debugger: Debugger, arguments: Message) -> Message:
    start, count = address_in(arguments), max(int(arguments["count"]), 0)
    data = debugger.machine.bus[start : start + count] if start in BUS else b""
    unreadable = count - len(data)
    return {"address": hex(start), "data": b64encode(data).decode(), "unreadableBytes": unreadable}


def data_in(arguments: Message) -> bytes:
    return b64decode(arguments["data"], validate=True)


def disassemble(debugger: Debugger, arguments: Message, sources: ClientSources) -> list[Message]:
    """Exactly as many as were asked for: those off the ends of the bus are marked invalid."""
    start, count = address_in(arguments), int(arguments["instructionCount"])
    skip = int(arguments.get("instructionOffset") or 0)
    if not (0 <= count <= MAX_INSTRUCTIONS and abs(skip) <= MAX_INSTRUCTIONS):
        raise failure(f"at most {MAX_INSTRUCTIONS:,} instructions are listed at once")
    wanted = max(-skip, 0)
    first = max(start - wanted * LONGEST_INSTRUCTION - LEAD_BYTES, 0)
    before = deque(_lines(debugger, first, min(start, len(BUS))), wanted)
    after = islice(_lines(debugger, start, len(BUS)), max(skip, 0), max(skip + count, 0))
    shown = [_invalid(min(start, 0) + n) for n in range(len(before) - wanted, 0)]
    shown += [_describe(debugger, line, sources) for line in (*before, *after)]
    return (shown + [_invalid(len(BUS) + n) for n in range(count - len(shown))])[:count]


def _lines(debugger: Debugger, address: int, end: int) -> Iterator[DisassembledLine]:
    """Bytes that the source has as data, or that would run over `end`, are listed as data."""
    machine, debug = debugger.machine, debugger.machine.cart.debug
    while 0 <= address < end:
        line, source = (
            debugger.names.instruction(machine, address),
            debug and debug.location(address),
        )
        span = source.span if source else None
        limit = min(end, span.bus_address + span.size) if span else end
        if address + len(line.code) > limit or (span and not span.t_states and line.t_states):
            data = machine.bus[address : min(address + LONGEST_INSTRUCTION, limit)]
            line = line._replace(code=data, text="db " + ", ".join(f"${n:02X}" for n in data))
        yield line
        address += len(line.code)


def _describe(debugger: Debugger, line: DisassembledLine, sources: ClientSources) -> Message:
    shown: Message = {
        "address": f"0x{line.bus_address:06x}",
        "instructionBytes": line.code.hex(" ").upper(),
        "instruction": line.text,
    }
    if line.label:
        shown["symbol"] = line.label
    if written := debugger.names.line(line.bus_address):
        place = sources.place(debugger.machine.cart, written)
        shown |= {"location": place["source"], "line": place["line"]}
    return shown


def _invalid(address: int) -> Message:
    return {"address": str(address), "instruction": "", "presentationHint": "invalid"}
