"""A variable's contents as a tree: arrays by index, and STRUCTs by field."""

import re
from dataclasses import dataclass

from asm.debuginfo import Struct, Variable
from asm.diagnostics import did_you_mean, failure
from console.board.conditions import LARGEST_NUMBER_BYTES, Condition
from console.debug.addresses import find_memory
from console.machine import Machine

MAX_ITEMS = 512
_ITEM = re.compile(r"([\w.]+)\s*\[(.+)\](?:\.([\w.]+))?")  # actors[3].x
_CAST = re.compile(r"(.+)\s+as\s+([\w.]+)", re.IGNORECASE)  # ix as Actor


@dataclass(frozen=True)
class Watch:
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


def watch(machine: Machine, text: str) -> Watch:
    """`text` is a variable, `array[index]`, `address as STRUCT`, or any expression."""
    text, debug = text.strip(), machine.cart.debug
    variables, structs = (debug.variables, debug.structs) if debug else ({}, {})

    def tree(name: str, address: int, variable: Variable) -> Watch:
        size, item_size, struct = variable.size, variable.item_size, structs.get(variable.struct)
        if size > item_size and (struct or size > LARGEST_NUMBER_BYTES or item_size > 1):
            item = Variable(item_size, item_size, variable.struct)
            starts = range(address, address + size, item_size)[:MAX_ITEMS]
            items = (tree(f"[{n}]", start, item) for n, start in enumerate(starts))
            return Watch(name, None, address, size, tuple(items))
        if struct:
            return _fields(machine, name, address, struct)
        return _number(machine, name, address, size)

    if text in variables:
        return tree(text, find_memory(machine, text, 1).start, variables[text])
    if cast := _CAST.fullmatch(text):
        if cast[2] not in structs:
            raise failure(f"there is no STRUCT {cast[2]}", help=did_you_mean(cast[2], structs))
        return _fields(machine, text, find_memory(machine, cast[1], 1).start, structs[cast[2]])
    if (item := _ITEM.fullmatch(text)) and item[1] in variables:
        array, index = variables[item[1]], Condition(item[2]).value(machine)
        if not 0 <= index < (count := array.size // array.item_size):
            raise failure(f"{item[1]} has items 0 to {count - 1}, not {index}")
        address = find_memory(machine, item[1], 1).start + index * array.item_size
        found = tree(text, address, Variable(array.item_size, array.item_size, array.struct))
        fields = {child.name: child for child in found.children}
        if item[3] and item[3] not in fields:
            raise failure(f"there is no field {item[3]}", help=did_you_mean(item[3], fields))
        return fields[item[3]] if item[3] else found
    return Watch(text, Condition(text).value(machine))


def _fields(machine: Machine, name: str, address: int, struct: Struct) -> Watch:
    fields = [_number(machine, f.name, address + f.offset, f.size) for f in struct.fields if f.size]
    return Watch(name, None, address, struct.size, tuple(fields))


def _number(machine: Machine, name: str, address: int, size: int) -> Watch:
    data = machine.bus[address : address + min(size, MAX_ITEMS)]
    if size <= LARGEST_NUMBER_BYTES:
        return Watch(name, int.from_bytes(data, "little"), address, size)
    items = (Watch(f"[{n}]", byte, address + n, 1) for n, byte in enumerate(data))
    return Watch(name, None, address, size, tuple(items))
