"""Which files are kept, and whether each is run or copied."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias
from weakref import WeakKeyDictionary

from asm.passes.engine import Pass
from asm.passes.output import Output
from asm.reuse.copies import Loans
from asm.reuse.needs import Needs
from asm.reuse.recorder import record
from asm.reuse.result import FileResult
from asm.syntax.source import Context, Source
from asm.syntax.statements import directive_of

_MAX_FILES = 4096
_MAX_INCLUDES = 4  # in a library's file that is kept together with them
_Key: TypeAlias = tuple[Path, int, object]  # a file, its place in the order, and the pass's opening


class FileCache:
    """Only a first pass is recorded, since a later one also depends on the pass before."""

    def __init__(self) -> None:
        self._kept: dict[_Key, tuple[Needs, FileResult]] = {}
        self._sources: dict[_Key, Source] = {}  # as each was last run
        self._in_parts: set[_Key] = set()  # those that could not be kept with what they include
        self._loans = WeakKeyDictionary[Output, Loans]()
        self._is_recording = False

    def read(self, state: Pass, context: Context, run: Callable[[], None]) -> None:
        """Has the effect of `run`, which runs the file of `context`."""
        symbols, origin, opening = state.symbols, state.output.origin, state.assumptions.opening
        if state.output not in self._loans:
            self._loans[state.output] = Loans(state.output)
        is_plain = not (symbols.macros or state.dialects or origin is not origin.block.origin)
        if self._is_recording or not is_plain:
            return run()
        assumed = opening.yielded, bool(opening.sizes), opening.linked
        key = context.source.path, symbols.files_begun, assumed
        needs, result = self._kept.get(key, (None, None))
        fits = needs and result and result.is_within_limits(state) and needs.are_met(state, context)
        if fits and result and result.add_to(state, context.caller, self._loans[state.output]):
            return
        # A file that has just been edited will most likely be edited again.
        is_edited = self._sources.get(key, context.source) is not context.source
        self._sources[key] = context.source
        if symbols.previous or is_edited:
            return run()
        includes = _count_includes(context.source)
        may_be_whole = context.library and includes <= _MAX_INCLUDES and key not in self._in_parts
        if includes and not may_be_whole:  # then each of the others is kept by itself
            return run()
        self._is_recording = True
        try:
            kept = record(state, context, run)
        finally:
            self._is_recording = False
        if len(self._sources) >= _MAX_FILES:
            self._sources.clear()
            self._kept.clear()
            self._in_parts.clear()
        if kept:
            self._kept[key] = kept
        elif includes:
            self._in_parts.add(key)


def _count_includes(source: Source) -> int:
    bodies = (each.body for each in source.statements if "include" in each.body.lower())
    return sum(directive_of(body) == "include" for body in bodies)
