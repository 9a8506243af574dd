"""A variable's contents as a tree: arrays by index, and STRUCTs by field."""

import re
from dataclasses import dataclass

from asm.debuginfo import Struct, Variable
from asm.diagnostics import did_you_mean, failure
from console.board.conditions import LARGEST_NUMBER_BYTES, Condition
from console.board.memory import WRITABLE
from console.debug.addresses import find_memory
from console.debug.symbolizer import Symbolizer
from console.machine import Machine

MAX_ITEMS = 512
SUMMARY_ITEMS = 6
MAX_PATH_LENGTH = 300
_INDEXED = re.compile(r"(.*[\w)\]])\s*\[((?:[^][]|\[[^][]*\])+)\]")  # actors[3]
_FIELD = re.compile(r"(.*[)\]])\.([\w.]+)")  # actors[3].x, (ix as Actor).x
_CAST = re.compile(r"(\()?(.+)\s+as\s+([\w.]+)\s*(?(1)\))", re.IGNORECASE)  # ix as Actor


@dataclass(frozen=True)
class Watch:
    """`ds 2` to `ds 4` may be a number or an array, so it has both a value and items."""

    name: str
    value: int | None  # unsigned; None for a whole array or STRUCT
    address: int | None = None  # on the bus; None for a value that was worked out
    size: int = 0
    children: tuple["Watch", ...] = ()

    def __getitem__(self, key: int | str) -> "Watch":
        """An item by number, or a field by name."""
        if isinstance(key, int):
            return self.children[key]
        return {child.name: child for child in self.children}[key]

    @property
    def length(self) -> int:
        """An array's items. Only the first MAX_ITEMS are among its children."""
        return self.size // self.children[0].size if self.children else 0

    def brief(self, columns: int) -> str:
        """Its items' or fields' values alone; empty unless all are numbers, and fit."""
        text = " ".join(str(part.value) for part in self.children[:columns])
        fits = len(text) <= columns and all(part.value is not None for part in self.children)
        return text * fits

    def summary(self) -> str:
        """The first few of an array's items, or of a STRUCT's fields."""
        parts = self.children
        is_array = not parts or parts[0].name.startswith("[")
        if is_array and any(part.value is None for part in parts):
            return f"{self.length} items"
        shown = [
            f"{part.name}: " * (not is_array) + ("..." if part.value is None else str(part.value))
            for part in parts[:SUMMARY_ITEMS]
        ]
        text = ", ".join(shown + ["..."] * (len(parts) > SUMMARY_ITEMS))
        return f"[{text}]" if is_array else f"{{{text}}}"


def variable_names(names: Symbolizer) -> tuple[list[str], list[str]]:
    """The game's variables in RAM, and the library's. A STRUCT's fields are left to its watch."""
    if not (debug := names.cart.debug):
        return [], []
    structs = {name for name, variable in debug.variables.items() if variable.struct}
    found: tuple[list[str], list[str]] = [], []
    for name in sorted(debug.variables):
        address = debug.bus_addresses.get(name, -1)
        owners = (name[:dot] for dot, letter in enumerate(name) if letter == ".")
        if address in WRITABLE and structs.isdisjoint(owners):
            found[names.is_in_library(address)].append(name)
    return found


def watch(machine: Machine, text: str) -> Watch:
    """`text` is a variable, `array[index]`, `address as STRUCT`, or any expression."""
    text = text.strip()
    if len(text) <= MAX_PATH_LENGTH and (found := _in_memory(machine, text)):
        return found
    return Watch(text, Condition(text).value(machine))


def _in_memory(machine: Machine, text: str) -> Watch | None:
    debug = machine.cart.debug
    variables, structs = (debug.variables, debug.structs) if debug else ({}, {})
    if text in variables:
        return _tree(machine, text, find_memory(machine, text, 1).start, variables[text])
    if cast := _CAST.fullmatch(text):
        if cast[3] not in structs:
            raise failure(f"there is no STRUCT {cast[3]}", help=did_you_mean(cast[3], structs))
        return _fields(machine, text, find_memory(machine, cast[2], 1).start, structs[cast[3]])
    if (part := _FIELD.fullmatch(text)) and (whole := _in_memory(machine, part[1])):
        fields = {child.name: child for child in whole.children}
        if part[2] not in fields:
            raise failure(f"there is no field {part[2]}", help=did_you_mean(part[2], fields))
        return fields[part[2]]
    if not (item := _INDEXED.fullmatch(text)):
        return None
    if array := variables.get(item[1]):  # whose items may be too many to list
        start = find_memory(machine, item[1], 1).start
    elif (whole := _in_memory(machine, item[1])) and whole.children:
        start, array = whole.address or 0, Variable(whole.size)
    else:
        return None
    index = Condition(item[2]).value(machine)
    if not 0 <= index < (count := array.size // array.item_size):
        raise failure(f"{item[1]} has items 0 to {count - 1}, not {index}")
    one = Variable(array.item_size, array.item_size, array.struct)
    return _tree(machine, text, start + index * array.item_size, one)


def _tree(machine: Machine, name: str, address: int, variable: Variable) -> Watch:
    size, item_size, debug = variable.size, variable.item_size, machine.cart.debug
    struct = debug.structs.get(variable.struct) if debug else None
    if size > item_size:
        item = Variable(item_size, item_size, variable.struct)
        starts = range(address, address + size, item_size)[:MAX_ITEMS]
        items = (_tree(machine, f"[{n}]", start, item) for n, start in enumerate(starts))
        is_array = struct or variable.is_list or item_size > 1 or size > LARGEST_NUMBER_BYTES
        value = None if is_array else _number(machine, name, address, size).value
        return Watch(name, value, address, size, tuple(items))
    if struct:
        return _fields(machine, name, address, struct)
    return _number(machine, name, address, size)


def _fields(machine: Machine, name: str, address: int, struct: Struct) -> Watch:
    fields = [
        (_bytes if each.is_list else _number)(machine, each.name, address + each.offset, each.size)
        for each in struct.fields
        if each.size
    ]
    return Watch(name, None, address, struct.size, tuple(fields))


def _number(machine: Machine, name: str, address: int, size: int) -> Watch:
    if size > LARGEST_NUMBER_BYTES:
        return _bytes(machine, name, address, size)
    value = int.from_bytes(machine.bus[address : address + size], "little")
    return Watch(name, value, address, size)


def _bytes(machine: Machine, name: str, address: int, size: int) -> Watch:
    data = machine.bus[address : address + min(size, MAX_ITEMS)]
    items = (Watch(f"[{n}]", byte, address + n, 1) for n, byte in enumerate(data))
    return Watch(name, None, address, size, tuple(items))
