"""Moves breakpoints to a new build, following their lines and labels as the source is edited."""

import dataclasses
from contextlib import suppress

from asm.diagnostics import Failure
from cart.cart import Cart
from console.debug import Breakpoint, Debugger
from console.debug.symbolizer import Symbolizer
from console.machine import Machine


def rebase_breakpoints(points: list[Breakpoint], old: Machine, new: Debugger) -> list[Breakpoint]:
    """Gives a debugger these, which were set on `old`. Returns those that it has no place for."""
    cart, earlier = new.history.newest_cart, old.cart
    is_linked_alike = cart.debug_source and cart.debug_source is earlier.debug_source
    if cart is earlier or (is_linked_alike and cart.debug_changes is earlier.debug_changes):
        new.breakpoints = points
        return []
    names, new.breakpoints = Symbolizer(earlier), []
    return new.adopt_breakpoints(_moved(_named(p, old, names), old, cart) for p in points)


def moved_line(number: int, old_text: str, new_text: str) -> int:
    """Where a line has gone in an edited file, or else what took its place."""
    from difflib import SequenceMatcher

    old, new = ([line.rstrip() for line in text.split("\n")] for text in (old_text, new_text))
    index = number - 1
    for _, start, end, new_start, new_end in (
        SequenceMatcher(None, old, new).get_opcodes() if old != new else ()
    ):
        if start <= index < end:
            return new_start + min(index - start, max(new_end - new_start - 1, 0)) + 1
    return number


def _named(point: Breakpoint, old: Machine, names: Symbolizer) -> Breakpoint:
    """A bus address means nothing to another build, so give its line or its label instead."""
    from console.debug.addresses import find_code

    address, debug = point.place, old.cart.debug
    if isinstance(address, str) or point.kind in ("in", "out", "stack") or not debug:
        return point
    if point.kind == "execute" and point.size is None and (line := names.line(address)):
        with suppress(Failure):  # the line holds data, or the cart carries no source
            if find_code(old, place := f"{line.file}:{line.line}") == [address]:
                return dataclasses.replace(point, place=place)
    label = debug.label_before(address)
    if label and names.place(address).startswith(label[0]):
        return dataclasses.replace(point, place="{}+{}".format(*label))
    return point


def _moved(point: Breakpoint, old: Machine, new: Cart) -> Breakpoint:
    from console.debug.addresses import find_line

    if point.kind != "execute" or not (line := find_line(old, point.place)):
        return point
    file, number = line
    builds = (old.cart.debug, new.debug)
    texts = [build.sources[file] for build in builds if build and file in build.sources]
    if len(texts) < 2:
        return point
    return dataclasses.replace(point, place=f"{file}:{moved_line(number, *texts)}")
