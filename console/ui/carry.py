"""Carries breakpoints to a new build, following their lines as the source is edited."""

import dataclasses

from console.debug import Breakpoint, Debugger


def carry_breakpoints(old: Debugger, new: Debugger) -> list[Breakpoint]:
    """Returns those that the new build has no place for."""
    return new.adopt_breakpoints(_moved(point, old, new) for point in old.breakpoints)


def _moved(point: Breakpoint, old: Debugger, new: Debugger) -> Breakpoint:
    from difflib import SequenceMatcher

    file, _, number = str(point.place).rpartition(":")
    builds = (old.machine.cart.debug, new.machine.cart.debug)
    texts = [build.sources[file].split("\n") for build in builds if build and file in build.sources]
    if len(texts) < 2 or not number.isdecimal():
        return point
    index = int(number) - 1
    for _, start, end, new_start, new_end in SequenceMatcher(
        None, texts[0], texts[1]
    ).get_opcodes():
        if start <= index < end:
            index = new_start + min(index - start, max(new_end - new_start - 1, 0))
            break
    return dataclasses.replace(point, place=f"{file}:{index + 1}")
