"""A search back through the writes to some memory, done a little at a time. Nothing here draws."""

from dataclasses import dataclass
from functools import partial

from console.board.memory import WRITABLE
from console.debug import Position
from console.debug.queries.last_write import SearchTooLong, Write
from console.ui.debugger.context import PanelContext


@dataclass(frozen=True)
class FoundWrite:
    write: Write
    blamed: int | None  # the game's own instruction: the writer, or its call to the library
    source: range | None  # the RAM that the subject was copied from


class Inquiry:
    def __init__(self, subject: range, before: Position, changes_only: bool = True) -> None:
        """With `changes_only`, the very last write is still found, whatever it did."""
        self.subject, self.before, self.changes_only = subject, before, changes_only
        self.findings: list[FoundWrite] = []
        # None once the search has reached the start of the history.
        self.reached = before if _is_ram(subject) else None

    def go_on(self, context: PanelContext) -> None:
        """As far as one more write, or for a slice of time."""
        search = partial(
            context.debugger.last_write,
            self.subject.start,
            len(self.subject),
            before=self.reached,
            changes_only=self.changes_only and bool(self.findings),
        )
        try:
            write = context.briefly(search)
        except SearchTooLong as unfinished:
            self.reached = unfinished.reached
            return
        if not write:
            self.reached = None
            return
        frame, t_state = write.position
        self.reached = Position(frame, t_state - (write.by == "edit"))  # which stands after it
        self.findings.append(FoundWrite(write, _blamed(context, write), self._source(write)))

    def _source(self, write: Write) -> range | None:
        if write.copied_from is None:
            return None
        start = write.copied_from - (write.address - self.subject.start)
        source = range(start, start + len(self.subject))
        return source if _is_ram(source) else None


def _blamed(context: PanelContext, write: Write) -> int | None:
    names = context.debugger.names
    if write.pc is None or not names.is_in_library(write.pc):
        return write.pc
    places = (call.pc for call in context.debugger.call_stack(write.position))
    return next((place for place in places if not names.is_in_library(place)), write.pc)


def _is_ram(addresses: range) -> bool:
    return addresses[0] in WRITABLE and addresses[-1] in WRITABLE
