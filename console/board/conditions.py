"""The assembler's expressions, asked of a running machine: expectations, breakpoints, watches."""

import dataclasses
import re
from collections.abc import Callable
from functools import cache, partial

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure, Location, did_you_mean, failure
from asm.expression import MAX_OPERATORS, ON_BUS, Expression
from cart.cart import Cart
from cart.hardware import DEVICES, NAMES
from cart.hardware.schema import U8, Type
from console.board.clauses import (
    ArrayItem,
    clauses,
    operands,
    split_at_signed,
    tested_for_sign,
    with_items_replaced,
)
from console.board.interface import Board
from console.board.memory import WRITABLE
from console.z80 import REGISTER_NAMES

COUNTERS = ("frame", "overruns")
POINTERS = ("bc", "de", "hl", "ix", "iy", "sp", "pc")
WORD_REGISTERS = (*POINTERS, "af", "af_", "bc_", "de_", "hl_", "wz")
CPU_RAM = range(NAMES["WINDOW_START"], 0x10000)
SWITCHED = range(NAMES["BANK_START"], NAMES["REGISTERS_START"])
LARGEST_NUMBER_BYTES = 4


class Condition:
    """A variable or a hardware register stands for its contents, by its declared size.

    So does a RAM address named by EQU, in a clause that reads nothing else. Beside another
    reading it might be a byte or a number, and is refused. Other names, and all names inside
    [byte] or {word} brackets, have their assembler values.
    """

    def __init__(self, text: str, where: Location | None = None) -> None:
        self.text, self._where = text, where
        self._settled: tuple[Cart, Expression] | None = None
        self._items: dict[str, str] = {}  # each as it was written, by the read that stands for it
        try:
            plain = with_items_replaced(text, lambda item: f"[{item.subscript}]")
            Expression(_sign_extended(plain, lambda _: 1))  # sizes wait for a cart
        except Failure as error:
            raise self._placed(error) from None

    def value(self, machine: Board, seen: dict[str, int] | None = None) -> int:
        try:
            if not self._settled or self._settled[0] is not machine.cart:
                text = with_items_replaced(self.text, partial(self._read_for, machine))
                text = "".join(_settle(machine, clause) for clause in clauses(text))
                text = _sign_extended(text, partial(_size_to_extend, machine))
                self._settled = machine.cart, Expression(text)
            return evaluate(self._settled[1], machine, partial(_contents, machine), seen)
        except Failure as error:
            raise self._placed(error) from None

    def explain(self, machine: Board) -> str:
        """The values that went into it: "lives is 2"."""
        seen: dict[str, int] = {}
        self.value(machine, seen)
        return ", ".join(f"{name} is {seen[name]}" for name in sorted(seen))

    def _read_for(self, machine: Board, item: ArrayItem) -> str:
        self._items[read := _read_of_item(machine, item)] = item.written
        return read

    def _placed(self, error: Failure) -> Failure:
        return Failure(
            *(
                dataclasses.replace(
                    each,
                    message=self._as_written(each.message),
                    help=self._as_written(each.help),
                    where=self._where,
                )
                for each in error.diagnostics
            )
        )

    def _as_written(self, text: str) -> str:
        for read in sorted(self._items, key=len, reverse=True):
            text = text.replace(read, self._items[read])
        return text


def _read_of_item(machine: Board, item: ArrayItem) -> str:
    """The byte or word, in brackets. A variable in the index stands for its contents."""
    debug = machine.cart.debug
    if not debug or not (array := debug.variables.get(item.array)):
        plain_value(machine, item.array)  # raises for a name that is not defined
        raise failure(
            f"{item.array} is not an array", help=f"write [{item.array} + {item.subscript}]"
        )
    offset, size = 0, array.item_size
    if item.field:
        struct = debug.structs.get(array.struct)
        fields = {each.name: each for each in struct.fields} if struct else {}
        if item.field not in fields:
            raise failure(f"there is no field {item.field}", help=did_you_mean(item.field, fields))
        _, offset, size, _ = fields[item.field]
    if size not in (1, 2):
        raise failure(f"this item of {item.array} is {size} bytes", help="name a byte or a word")
    index, count = item.subscript, array.size // array.item_size
    if (number := _constant(machine, index)) is not None and not 0 <= number < count:
        raise failure(f"{item.array} has items 0 to {count - 1}, not {number}")
    for at, function in reversed([*operands(index)]):
        if not function and debug.bus_addresses.get(name := index[at], -1) in WRITABLE:
            if _is_too_long(machine, name):
                raise failure(f"{name} is too long to be an index", help=f"write {name}[0]")
            index = index[: at.start] + _read_of(name, _size(machine, name)) + index[at.stop :]
    return _read_of(f"{item.array} + ({index}) * {array.item_size} + {offset}", size)


def _constant(machine: Board, text: str) -> int | None:
    """None if it reads anything of the machine, as a lone `$` reads the program counter."""
    if "$" in re.split(r"[^\w$]", text) or any(
        _size(machine, text[at]) for at, _ in operands(text)
    ):
        return None
    return evaluate(Expression(text), machine, partial(plain_value, machine))


def _read_of(address: str, size: int) -> str:
    return f"[{address}]" if size == 1 else f"{{{address}}}"


def _settle(machine: Board, clause: str) -> str:
    """With a number for each name that stands for its address. Refuses what is ambiguous."""
    subject = tested_for_sign(clause)
    if subject and subject not in COUNTERS and _size(machine, subject):
        kind = register_types().get(subject)
        if not (kind and kind.signed) and not _is_too_long(machine, subject):
            raise failure(
                f"{subject} is read as unsigned, so it is never negative",
                help=f"write signed({subject})",
            )
    found = [(clause[at], at, how) for at, how in operands(clause) if how in ("", "u16")]
    addresses = {
        name for name, _, _ in found if _is_ram_equ(machine, name) or _is_too_long(machine, name)
    }
    readings = {
        name for name, _, how in found if _size(machine, name) and not (how and name in addresses)
    }
    has_pointer = any(name.lower() in POINTERS and name not in machine.symbols for name in readings)
    for name, at, how in reversed(found):
        if name not in addresses:
            continue
        if how or has_pointer or (name in NAMES and len(readings) > 1):
            clause = f"{clause[: at.start]}{machine.symbols[name]}{clause[at.stop :]}"
        elif _is_too_long(machine, name):
            raise failure(
                f"{name} is {_size(machine, name)} bytes long, too many for one number",
                help=f"name a field, or write {name}[0] for an item, {{{name}}} for a word, "
                f"or u16({name}) for its address",
            )
        elif len(readings) > 1:
            raise failure(
                f"{name} could be the number ${machine.symbols[name]:X}, or what RAM holds there",
                help=f"write [{name}] for the byte, {{{name}}} for the word, "
                f"or u16({name}) for the number",
            )
    return clause


def _sign_extended(text: str, size_of: Callable[[str], int]) -> str:
    """With arithmetic in place of each signed(operand)."""
    for _ in range(MAX_OPERATORS):
        if not (parts := split_at_signed(text)):
            break
        before, operand, after = parts
        sign = 1 << 8 * size_of(operand) - 1
        text = f"{before}(({operand} & {2 * sign - 1} ^ {sign}) - {sign}){after}"
    return text


def _size_to_extend(machine: Board, operand: str) -> int:
    if size := _size(machine, operand):
        return size
    plain_value(machine, operand)  # raises for a name that is not defined
    raise failure(f"{operand} is a constant, with no size", help=f"write signed([{operand}])")


def _size(machine: Board, operand: str) -> int:
    """How many bytes of the machine an operand reads. 0 for a constant."""
    if operand[0] in "[{":
        return 2 if re.match(r"\{(?!\s*[bB]\s+[^}\s])", operand) else 1
    debug = machine.cart.debug
    if debug and debug.bus_addresses.get(operand, -1) in WRITABLE:
        return _declared_size(debug, operand)
    if kind := register_types().get(operand):
        return kind.size
    if operand in machine.symbols:
        return int(_is_ram_equ(machine, operand))
    if operand.lower() in REGISTER_NAMES:
        return 2 if operand.lower() in WORD_REGISTERS else 1
    return LARGEST_NUMBER_BYTES * (operand in COUNTERS)


def _is_ram_equ(machine: Board, name: str) -> bool:
    debug = machine.cart.debug
    if not debug or name in register_types() or debug.bus_addresses.get(name, -1) in WRITABLE:
        return False
    return debug.symbols.get(name, -1) in CPU_RAM


def _is_too_long(machine: Board, name: str) -> bool:
    return _size(machine, name) > LARGEST_NUMBER_BYTES


def _contents(machine: Board, name: str) -> int:
    value = plain_value(machine, name)
    debug = machine.cart.debug
    if debug and (address := debug.bus_addresses.get(name, -1)) in WRITABLE:
        size = _declared_size(debug, name)
        return int.from_bytes(machine.bus[address : address + size], "little")
    kind = U8 if _is_ram_equ(machine, name) else register_types().get(name)
    return kind.read(machine.memory[value : value + kind.size]) if kind else value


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
