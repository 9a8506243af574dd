"""Copies variables from one build's RAM to another's by name."""

from bisect import bisect_right
from collections.abc import Iterator

from asm.debuginfo import DebugInfo
from cart.hardware import NAMES
from console.machine import Machine

RAM = range(NAMES["RAM_START"], NAMES["RAM_START"] + NAMES["RAM_SIZE"])


def places(debug: DebugInfo) -> dict[str, range]:
    """Every variable in RAM. One made of STRUCTs is listed by its fields, as `actors[3].x`.

    Any other runs on to the next label, since it may be reserved on several lines.
    """
    labels = {name: at for name, at in debug.bus_addresses.items() if at in RAM}
    ends = sorted({*labels.values(), *(s.bus_address + s.size for s in debug.sections), RAM.stop})
    found = {}
    for name, start in labels.items():
        if not (variable := debug.variables.get(name)):
            continue
        if not (struct := debug.structs.get(variable.struct)):
            found[name] = range(start, max(start + variable.size, ends[bisect_right(ends, start)]))
            continue
        if any(f"{name}.{field.name}" in labels for field in struct.fields):
            continue  # its fields are variables themselves
        for index, at in enumerate(range(start, start + variable.size, variable.item_size or 1)):
            for field in struct.fields:
                first = at + field.offset
                found[f"{name}[{index}].{field.name}"] = range(first, first + field.size)
    return found


def word_fields(debug: DebugInfo, field_name: str) -> Iterator[int]:
    """The bus address of each field of a STRUCT in RAM that has this name and is a word."""
    for name, variable in debug.variables.items():
        struct, start = debug.structs.get(variable.struct), debug.bus_addresses.get(name, -1)
        for field in struct.fields if struct and start in RAM else ():
            if (field.name, field.size) == (field_name, 2):
                yield from range(start + field.offset, start + variable.size, variable.item_size)


def copy_variables(old: Machine, before: DebugInfo, new: Machine, after: DebugInfo) -> None:
    """What is new starts as zero. RAM that is in no section is left as it is."""
    sources = places(before)
    for section in (*before.sections, *after.sections):
        if (start := section.bus_address) in RAM:
            new.bus[start : start + section.size] = bytes(section.size)
    for name, target in places(after).items():
        if source := sources.get(name, range(0))[: len(target)]:
            new.bus[target.start : target.start + len(source)] = old.bus[source.start : source.stop]
