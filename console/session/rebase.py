"""Moves breakpoints to a new build, following their lines and labels as the source is edited."""

import dataclasses
from contextlib import suppress

from asm.diagnostics import Failure
from console.debug import Breakpoint, Debugger


def rebase_breakpoints(old: Debugger, new: Debugger) -> list[Breakpoint]:
    """Returns those that the new build has no place for."""
    if new.machine.cart is old.machine.cart:
        new.breakpoints = old.breakpoints
        return []
    return new.adopt_breakpoints(_moved(_named(point, old), old, new) for point in old.breakpoints)


def _named(point: Breakpoint, old: Debugger) -> Breakpoint:
    """A bus address means nothing to another build, so give its line or its label instead."""
    from console.debug.addresses import find_code

    address, debug = point.place, old.machine.cart.debug
    if isinstance(address, str) or point.kind in ("in", "out", "stack") or not debug:
        return point
    if point.kind == "execute" and point.size is None and (line := old.names.line(address)):
        with suppress(Failure):  # the line holds data, or the cart carries no source
            if find_code(old.machine, place := f"{line.file}:{line.line}") == [address]:
                return dataclasses.replace(point, place=place)
    label = debug.label_before(address)
    if label and old.names.place(address).startswith(label[0]):
        return dataclasses.replace(point, place="{}+{}".format(*label))
    return point


def _moved(point: Breakpoint, old: Debugger, new: Debugger) -> Breakpoint:
    from difflib import SequenceMatcher

    from console.debug.addresses import find_line

    if point.kind != "execute" or not (line := find_line(old.machine, point.place)):
        return point
    file, number = line
    builds = (old.machine.cart.debug, new.machine.cart.debug)
    texts = [build.sources[file].split("\n") for build in builds if build and file in build.sources]
    if len(texts) < 2:
        return point
    index = number - 1
    for _, start, end, new_start, new_end in SequenceMatcher(
        None, texts[0], texts[1]
    ).get_opcodes():
        if start <= index < end:
            index = new_start + min(index - start, max(new_end - new_start - 1, 0))
            break
    return dataclasses.replace(point, place=f"{file}:{index + 1}")
