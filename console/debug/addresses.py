"""Turns what a person types for a place into bus addresses."""

import re
from functools import partial
from pathlib import PurePath

from asm.debuginfo import DebugInfo
from asm.diagnostics import did_you_mean, failure
from asm.expression import Expression
from cart.hardware import NAMES
from console.board.conditions import evaluate, plain_value, register_types
from console.board.memory import WRITABLE
from console.core._koma import lib
from console.debug.symbolizer import Symbolizer
from console.machine import Machine

BUS = range(NAMES["BUS_SIZE"])
PORTS = range(0x100)
LINES_SEARCHED = 20  # a breakpoint on a comment or a label moves down to the next instruction

_FILE_LINE = re.compile(r"\s*(.+?)\s*:\s*(\d{1,9})\s*")


def find_line(machine: Machine, place: int | str) -> tuple[str, int] | None:
    """For a `file:line`, the file's whole name and the number. None for any other place."""
    match = _FILE_LINE.fullmatch(place) if isinstance(place, str) else None
    if not match:
        return None
    if not machine.cart.debug:
        raise failure("this cart has no source", help="give an address")
    return _source_file(machine.cart.debug, match[1]), int(match[2])


def find_code(machine: Machine, place: int | str) -> list[int]:
    """A `file:line`, which a macro may have put in many places, or else as `find_memory`.

    The name of a routine that begins with data gives its first instruction.
    """
    found, debug = find_line(machine, place), machine.cart.debug
    if not (found and debug):
        address = find_memory(machine, place, 1).start
        source = debug and debug.location(address)
        if isinstance(place, str) and source and not source.span.t_states:
            starts, names = Symbolizer(machine.cart).routines
            address = dict(zip(names, starts, strict=True)).get(place.strip(), address)
        return [address]
    file, line = found
    for number in range(line, line + LINES_SEARCHED):
        code = [span for span in debug.spans(file, number) if span.t_states]
        ends = {span.bus_address + span.size for span in code}
        if code:
            return [span.bus_address for span in code if span.bus_address not in ends]
    raise failure(f"the cart has no instruction from {file}:{line}")


def find_memory(machine: Machine, place: int | str, size: int | None = None) -> range:
    """An int is a bus address. Text is an expression for an address.

    A label keeps its own bank. Any other address below 10000h is the CPU's, as banked now.
    With no `size`, a variable or register is taken whole, and anything else is one byte.
    """
    debug = machine.cart.debug
    if isinstance(place, str):
        name, labels = place.strip(), debug.bus_addresses if debug else {}
        address, named = _evaluate(machine, place)
        shifts = {
            labels[n] - machine.symbols.get(n, 0)
            for n in named
            if labels.get(n, 0) >= NAMES["BANK_START"]  # below this, the CPU and the bus agree
        }
        if len(shifts) == 1 and 0 <= address <= 0xFFFF and not re.search(r"[\[{]", place):
            address += shifts.pop()
        elif 0 <= address <= 0xFFFF and not (name in labels and labels[name] == address):
            address = lib.koma_bus_address(machine.core, address)
        if size is None and debug and name in debug.variables:
            size = debug.variables[name].size or 1
        elif size is None and name in register_types():
            size = register_types()[name].size
    else:
        address = int(place)
    return _inside(BUS, "bus address", address, size)


def find_ram(machine: Machine, place: int | str, size: int | None = None) -> range:
    found = find_memory(machine, place, size)
    for address in (found[0], found[-1]):
        if address not in WRITABLE:
            advice = 'an int is a bus address; give a CPU address as text, such as "$A400"'
            raise failure(
                f"bus address ${address:06X} is not RAM",
                help="" if isinstance(place, str) else advice,
            )
    return found


def find_ports(machine: Machine, place: int | str, size: int | None = None) -> range:
    port = _evaluate(machine, place)[0] if isinstance(place, str) else int(place)
    return _inside(PORTS, "port", port, size)


def _evaluate(machine: Machine, text: str) -> tuple[int, frozenset[str]]:
    expression = Expression(text)
    return evaluate(expression, machine, partial(plain_value, machine)), expression.names


def _inside(space: range, kind: str, start: int, size: int | None) -> range:
    found = range(start, start + (1 if size is None else size))
    if not found:
        raise failure(f"the size must be at least 1, not {size}")
    if found.start not in space or found.stop > space.stop:
        raise failure(f"a {kind} runs from 0 to ${space[-1]:X}")
    return found


def _source_file(debug: DebugInfo, name: str) -> str:
    """The end of a path is enough, where only one file has it."""
    if name in debug.sources:
        return name
    parts = PurePath(name.replace("\\", "/").lower()).parts
    files = [file for file in debug.sources if PurePath(file.lower()).parts[-len(parts) :] == parts]
    if len(files) > 1:
        raise failure(f"{name} could be {' or '.join(files)}")
    if not files:
        raise failure(f"the cart has no source file {name}", help=did_you_mean(name, debug.sources))
    return files[0]
