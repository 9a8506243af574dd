"""The breakpoints that the client has asked for, which are set afresh in each build."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from pathlib import Path

from asm.debuginfo import Frame
from asm.diagnostics import Failure, failure
from cart.files import as_text, read_limited
from console.debug import Breakpoint, Debugger
from console.debug.addresses import find_line
from console.debug.breakpoints import BreakpointKind
from console.debug.symbolizer import Symbolizer
from console.ide.dap.arguments import reading_arguments
from console.ide.dap.sources import ClientSources
from console.ide.framing import Message
from console.session.rebase import moved_line

MAX_SOURCE_BYTES = 64 << 20
ACCESSES: dict[str, tuple[BreakpointKind, ...]] = {
    "read": ("read",),
    "write": ("write",),
    "readWrite": ("read", "write"),
}
Place = tuple[int | str, BreakpointKind, int | None]  # with a size


@dataclass(eq=False)
class RequestedBreakpoint:
    """The `owner` of the engine's breakpoints for it."""

    id: int
    reason: str  # of the event, when it stops the machine
    asked: Message
    find: Callable[[Debugger, Message], Iterable[Place]]
    reported: Message = field(default_factory=dict)


class Breakpoints:
    def __init__(self, sources: ClientSources) -> None:
        self._sources = sources
        self._groups: dict[object, list[RequestedBreakpoint]] = {}  # each request replaces one
        self._ids = count(1)

    def set_lines(self, debugger: Debugger | None, arguments: Message) -> Message:
        source = arguments["source"]
        asked = arguments.get("breakpoints") or [{"line": n} for n in arguments.get("lines", ())]
        find = partial(self._line, source, _text_on_disk(source))
        group = source.get("sourceReference") or source.get("path")
        return self._set(debugger, group, "breakpoint", asked, find)

    def set_labels(self, debugger: Debugger | None, arguments: Message) -> Message:
        reason = "function breakpoint"
        return self._set(debugger, reason, reason, arguments["breakpoints"], _label)

    def set_data(self, debugger: Debugger | None, arguments: Message) -> Message:
        reason = "data breakpoint"
        return self._set(debugger, reason, reason, arguments["breakpoints"], _data)

    def set_instructions(self, debugger: Debugger | None, arguments: Message) -> Message:
        reason = "instruction breakpoint"
        find = partial(_instruction, debugger.names if debugger else None)
        return self._set(debugger, reason, reason, arguments["breakpoints"], find)

    def set_filters(self, debugger: Debugger | None, arguments: Message) -> Message:
        asked: list[Message] = [{}] * ("stack" in arguments.get("filters", ()))
        return self._set(debugger, "stack", "exception", asked, lambda *_: [("", "stack", None)])

    def set_again(self, debugger: Debugger) -> Iterator[Message]:
        """In a new build. Gives those that the client should now show differently."""
        for wanted in (each for group in self._groups.values() for each in group):
            before = wanted.reported
            if self._install(debugger, wanted) != before:
                yield wanted.reported

    def _set(
        self,
        debugger: Debugger | None,
        group: object,
        reason: str,
        asked: list[Message],
        find: Callable[[Debugger, Message], Iterable[Place]],
    ) -> Message:
        new = [RequestedBreakpoint(next(self._ids), reason, dict(each), find) for each in asked]
        reports = [self._install(debugger, wanted) for wanted in new]
        if debugger:
            _remove(debugger, self._groups.get(group, []))
        self._groups[group] = new
        return {"breakpoints": reports}

    def _install(self, debugger: Debugger | None, wanted: RequestedBreakpoint) -> Message:
        report: Message = {"id": wanted.id, "verified": False, "reason": "pending"}
        if debugger:
            _remove(debugger, [wanted])
            try:
                with reading_arguments():
                    report = {"id": wanted.id, "verified": True, **self._add(debugger, wanted)}
            except Failure as error:
                _remove(debugger, [wanted])
                report |= {"reason": "failed", "message": error.diagnostics[0].message}
        wanted.reported = report
        return report

    def _add(self, debugger: Debugger, wanted: RequestedBreakpoint) -> Message:
        """Returns where it has landed, if that is in code."""
        condition, message = (wanted.asked.get(key) or "" for key in ("condition", "logMessage"))
        for place, kind, size in wanted.find(debugger, wanted.asked):
            point = debugger.add_breakpoint(
                place, kind, size=size, condition=condition, log=message
            )
            point.owner = wanted
        return self._landing(debugger, point) if point.kind == "execute" else {}

    def _landing(self, debugger: Debugger, point: Breakpoint) -> Message:
        address = point.addresses[0].start
        landing = {"instructionReference": hex(address)}
        if lines := lines_in_view(debugger, address, point):
            landing |= self._sources.place(debugger.machine.cart, lines[0])
            del landing["column"]
        return landing

    def _line(self, source: Message, text: str, debugger: Debugger, asked: Message) -> list[Place]:
        """The client counts lines in the file as it was then, which need not be as it was built."""
        is_earlier = debugger.position < debugger.history.layout_start  # as `add_breakpoint` goes
        cart = debugger.history.newest_cart if is_earlier else debugger.machine.cart
        name = self._sources.name_in(cart, source)
        number = asked["line"] + 1 - self._sources.first_line
        if text and cart.debug:
            number = moved_line(number, text, cart.debug.sources[name])
        return [(f"{name}:{number}", "execute", None)]


def lines_in_view(debugger: Debugger, address: int, point: Breakpoint | None) -> tuple[Frame, ...]:
    """The user's own line. For a breakpoint inside a macro, that line and those that lead to it."""
    debug = debugger.machine.cart.debug
    source = debug and debug.location(address)
    if not source:
        return ()
    with suppress(Failure):
        if (
            point
            and point.kind == "execute"
            and (asked := find_line(debugger.machine, point.place))
        ):
            below = [f for f in source.chain if f.file == asked[0] and f.line >= asked[1]]
            if nearest := min(below, key=lambda frame: frame.line, default=None):
                return source.chain[source.chain.index(nearest) :]
    return source.chain[-1:]


def _remove(debugger: Debugger, wanted: list[RequestedBreakpoint]) -> None:
    debugger.breakpoints[:] = [point for point in debugger.breakpoints if point.owner not in wanted]


def _label(debugger: Debugger, asked: Message) -> list[Place]:
    return [(asked["name"], "execute", None)]


def _instruction(names: Symbolizer | None, debugger: Debugger, asked: Message) -> list[Place]:
    """In a later build it is as far from its label as it was."""
    address = int(asked["instructionReference"], 0) + asked.get("offset", 0)
    debug = names.cart.debug if names and names is not debugger.names else None
    if debug and (label := debug.label_before(address)):
        return [("{}+{}".format(*label), "execute", None)]
    return [(address, "execute", None)]


def _data(debugger: Debugger, asked: Message) -> list[Place]:
    address, size = watched_bytes(debugger, asked["dataId"])
    return [(address, kind, size) for kind in ACCESSES[asked.get("accessType") or "write"]]


def watched_bytes(debugger: Debugger, data_id: str) -> tuple[int, int]:
    """An id is what a watch takes, or a bus address and a size, as in 0x40C000;2."""
    text, _, size = data_id.partition(";")
    if size:
        return int(text, 0), int(size)
    if (found := debugger.watch(text)).address is None:
        raise failure(f"{text} is not in memory")
    return found.address, found.size


def _text_on_disk(source: Message) -> str:
    with suppress(Failure, OSError):
        if not source.get("sourceReference") and (path := Path(source.get("path", ""))).is_file():
            return as_text(read_limited(path, MAX_SOURCE_BYTES, "source"), path)
    return ""
