"""The assembler's expressions, asked of a running machine: expectations, breakpoints, watches."""

import dataclasses
import re
from collections.abc import Callable
from functools import cache, partial

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure, Location, did_you_mean, failure
from asm.expression import ON_BUS, Expression
from asm.syntax.source import NAME
from cart.hardware import DEVICES, NAMES
from cart.hardware.schema import U8, Type
from console.board.interface import Board
from console.board.memory import WRITABLE
from console.z80 import REGISTER_NAMES

COUNTERS = ("frame", "overruns")
CPU_RAM = range(NAMES["WINDOW_START"], 0x10000)
SWITCHED = range(NAMES["BANK_START"], NAMES["REGISTERS_START"])
LARGEST_NUMBER_BYTES = 4


class Condition:
    """A variable or a hardware register stands for its contents, by its declared size.

    So does any RAM address that the expression opens with, such as one named by EQU. Other
    names, and all names inside [byte] or {word} brackets, have their assembler values.
    """

    def __init__(self, text: str, where: Location | None = None) -> None:
        self.text, self._where = text, where
        try:
            self._expression = Expression(text)
        except Failure as error:
            raise self._placed(error) from None
        opening = re.match(rf"[\s(!]*(?:[\d$]\w*\s*[=!<>]=?\s*)?({NAME})", text)
        self._subject = opening[1] if opening else ""

    def value(self, machine: Board, seen: dict[str, int] | None = None) -> int:
        try:
            return evaluate(self._expression, machine, partial(self._contents, machine), seen)
        except Failure as error:
            raise self._placed(error) from None

    def explain(self, machine: Board) -> str:
        """The values that went into it: "lives is 2"."""
        seen: dict[str, int] = {}
        self.value(machine, seen)
        return ", ".join(f"{name} is {seen[name]}" for name in sorted(seen))

    def _contents(self, machine: Board, name: str) -> int:
        value = plain_value(machine, name)
        debug = machine.cart.debug
        if debug and debug.bus_addresses.get(name, -1) in WRITABLE:
            address, size = debug.bus_addresses[name], _declared_size(debug, name)
            if size > LARGEST_NUMBER_BYTES:
                if name != self._subject:
                    return value
                raise failure(
                    f"{name} is {size} bytes long, too many for one number",
                    help=f"name a field, or read a byte with [{name}] or a word with {{{name}}}",
                )
            return int.from_bytes(machine.bus[address : address + size], "little")
        kind = register_types().get(name)
        if not kind and name == self._subject and name in machine.symbols and value in CPU_RAM:
            kind = U8
        return kind.read(machine.memory[value : value + kind.size]) if kind else value

    def _placed(self, error: Failure) -> Failure:
        return Failure(*(dataclasses.replace(d, where=self._where) for d in error.diagnostics))


def evaluate(
    expression: Expression,
    machine: Board,
    lookup: Callable[[str], int],
    seen: dict[str, int] | None = None,
) -> int:
    """`lookup` is for names outside brackets. `seen` gets their values, and what is read."""
    labels = machine.cart.debug.bus_addresses if machine.cart.debug else {}

    def named(name: str) -> int:
        return lookup(name) if seen is None else seen.setdefault(name, lookup(name))

    def address(name: str) -> int:
        """A label keeps its own bank, or page of the window."""
        value, on_bus = plain_value(machine, name), labels.get(name, -1)
        may_be_unseen = on_bus >= SWITCHED.start and (value in SWITCHED or value == on_bus)
        return on_bus + ON_BUS if may_be_unseen else value

    def read(at: int, size: int) -> int:
        memory = machine.memory if at < len(machine.memory) else machine.bus
        number = int.from_bytes([memory[(at + n) % len(memory)] for n in range(size)], "little")
        if seen is not None:
            seen[("[$%X]" if size == 1 else "{$%X}") % (at % len(memory))] = number
        return number

    return expression.evaluate(named, read, address, labels.get)


def plain_value(machine: Board, name: str) -> int:
    if name in machine.symbols:
        return machine.symbols[name]
    if name in NAMES:
        return NAMES[name]
    if name in COUNTERS:
        return int(getattr(machine, name))
    register = "pc" if name == "$" else name.lower()
    if register in REGISTER_NAMES:
        return int(getattr(machine.cpu, register))
    raise failure(f"{name} is not defined", help=did_you_mean(name, [*machine.symbols, *NAMES]))


def _declared_size(debug: DebugInfo, name: str) -> int:
    """Of a variable, or of a field of one; a bare label is a byte."""
    if name in debug.variables:
        return max(debug.variables[name].size, 1)
    owner = name
    while "." in owner:
        owner = owner.rpartition(".")[0]
        if owner in debug.variables and (
            struct := debug.structs.get(debug.variables[owner].struct)
        ):
            return next((f.size for f in struct.fields if f"{owner}.{f.name}" == name), 1)
    return 1


@cache
def register_types() -> dict[str, Type]:
    return {
        f"{instance}_{field.name.upper()}": field.type
        for device in DEVICES
        for block in device.blocks
        for instance, _ in block.instances()
        for field in block.record.fields
    }
