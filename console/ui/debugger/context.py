"""What the panels share: the game, what is chosen, and ways to send each other somewhere."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

from imgui_bundle import imgui

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure
from console.board.memory import WRITABLE
from console.debug import Debugger, Position
from console.debug.breakpoints import BreakpointKind
from console.debug.queries.actors import Actor
from console.debug.queries.stepping import StepKind
from console.machine import Machine
from console.session.run import PATIENCE_SECONDS
from console.session.session import Session
from console.ui.debugger import style, widgets
from console.ui.player.game import Game

T = TypeVar("T")
SLOW_SECONDS = 0.3  # between refreshes of a costly answer while the game runs


class PanelContext:
    """Panels ask each other for things through `requests`, by the title of the panel asked."""

    def __init__(self, game: Game, session: Session) -> None:
        self.game, self.session = game, session
        self.sprite: int | None = None
        self.hovered_sprite: int | None = None
        self.hovered_actors: list[Actor] = []
        self.layer = 0
        self.pixel: tuple[int, int, Position] | None = None  # last asked about, and when
        self.old_build_shown = False
        self.leaving = False  # for the player
        self.cursor: int | str | None = None  # the place in the code that F9 acts on
        self.editor = widgets.Editor()
        self.error = ""  # about the last thing that the user asked for
        self.working = False  # a panel has more to find, so it should be drawn again
        self.requests: dict[str, Any] = {}
        self.to_front: list[str] = []
        self._answers: dict[Hashable, tuple[object, int, float, Any]] = {}

    @property
    def debugger(self) -> Debugger:
        return self.session.debugger

    @property
    def machine(self) -> Machine:
        return self.session.machine

    @property
    def debug(self) -> DebugInfo | None:
        return self.machine.cart.debug

    @property
    def frame_in_view(self) -> int:
        """The frame that is under way, or else the one whose picture is on the screen."""
        return max(
            self.machine.frame - (not self.machine.in_frame), self.debugger.history.start.frame
        )

    def cached(
        self, name: Hashable, work: Callable[[], T], given: object = None, slow: bool = False
    ) -> T:
        """`work` is done again when the machine or `given` changes."""
        now, changes = time.perf_counter(), self.session.changes
        if (old := self._answers.get(name)) and old[0] == (given, self.session.run.futures):
            moving = not self.session.paused or imgui.is_any_item_active()
            recent = slow and moving and now - old[2] < SLOW_SECONDS
            if old[1] == changes or recent:
                return cast(T, old[3])
        answer = work()
        self._answers[name] = (given, self.session.run.futures), changes, now, answer
        return answer

    @property
    def slice_seconds(self) -> float:
        """For a long search, at each redraw: half the time, however slow redrawing is."""
        return imgui.get_io().delta_time / 2

    def briefly(self, search: Callable[[], T]) -> T:
        """Gives one of the engine's searches only a slice of time."""
        self.debugger.patience_seconds = self.slice_seconds
        try:
            return search()
        finally:
            self.debugger.patience_seconds = PATIENCE_SECONDS

    def attempt(self, action: Callable[[], object]) -> bool:
        """A Failure goes to the status line."""
        self.error = ""
        try:
            action()
        except Failure as error:
            self.error = describe(error)
        return not self.error

    def send(self, panel: str, request: object = None) -> None:
        """Brings a panel to the front, with something to show."""
        self.to_front.append(panel)
        if request is not None:
            self.requests[panel] = request

    def show_code(self, address: int) -> None:
        line = self.debugger.names.line(address)
        self.requests["Disassembly"] = address
        self.send(*(("Source", (line.file, line.line)) if line else ("Disassembly", address)))

    def ask_about_bytes(self, address: int, size: int) -> None:
        self.send("Why", range(address, address + size))

    def go_to(self, target: Position | int) -> None:
        self.error = ""
        self.session.move(lambda debugger: debugger.go_to(target))

    def step(self, kind: StepKind, backwards: bool) -> None:
        self.attempt(lambda: self.session.step(kind, backwards=backwards))

    def run_to(self, place: int | str, backwards: bool) -> None:
        self.attempt(lambda: self.session.move(lambda d: d.run_to(place, backwards=backwards)))

    def toggle_breakpoint(self, place: int | str) -> None:
        def toggle() -> None:
            points = self.debugger.breakpoints
            new = self.debugger.add_breakpoint(place)
            same = [p for p in points if (p.kind, p.addresses) == (new.kind, new.addresses)]
            if len(same) > 1:
                points[:] = [point for point in points if point not in same]

        self.attempt(toggle)

    def store(self, address: int, size: int, typed: str, fraction_bits: int = 0) -> None:
        """Writes the value of an expression."""
        words = f"({typed}) * {1 << fraction_bits}" if fraction_bits else typed
        self.attempt(lambda: self.session.edit(lambda d: d.write_number(address, size, words)))

    def asset_file(self, address: int) -> str:
        asset = self.debugger.names.asset(address)
        return (asset.file or asset.name) if asset else ""

    def name_of(self, address: int, size: int = 1) -> str:
        """Of some bytes as a whole: `actors[3]` rather than its first field."""
        first, last = (self.debugger.names.place(address + n) for n in (0, size - 1))
        owner = first.rpartition(".")[0]
        return (
            owner
            if owner and last.startswith(owner) and not last.startswith(f"{first}+") and size > 1
            else first
        )

    def address_link(self, address: int, size: int = 1) -> None:
        if widgets.link(self.name_of(address, size), str(address)):
            self.send("Memory", address)
        if imgui.is_item_hovered():
            widgets.tip(f"${address:06X} {self.asset_file(address)}")

    def memory_menu(self, address: int, size: int) -> None:
        """For a right click on the item just drawn."""
        if imgui.begin_popup_context_item(f"memory{address}.{size}"):
            self.memory_choices(address, size)
            imgui.end_popup()

    def memory_choices(self, address: int, size: int) -> None:
        widgets.text(self.name_of(address, size), style.DIM)
        in_ram = address in WRITABLE
        if imgui.menu_item_simple("Who wrote this?", enabled=in_ram):
            self.ask_about_bytes(address, size)
        if imgui.menu_item_simple("Break on write", enabled=in_ram):
            self._break_on("write", address, size)
        if imgui.menu_item_simple("Break on read"):
            self._break_on("read", address, size)
        if imgui.menu_item_simple("Show in memory"):
            self.send("Memory", address)

    def code_choices(self, place: int | str) -> None:
        if imgui.menu_item_simple("Breakpoint", "F9"):
            self.toggle_breakpoint(place)
        if imgui.menu_item_simple("Run to here", "Shift+F9"):
            self.run_to(place, backwards=False)
        if imgui.menu_item_simple("Run back to here", "Ctrl+Shift+F9"):
            self.run_to(place, backwards=True)

    def _break_on(self, kind: BreakpointKind, address: int, size: int) -> None:
        """By name where it has one, which a rebuild can follow."""
        place = self.debugger.names.label(address) or address
        self.attempt(lambda: self.debugger.add_breakpoint(place, kind, size=size))
        self.send("Breakpoints")


def describe(error: Failure) -> str:
    first = error.diagnostics[0]
    return f"{first.message}; {first.help}" if first.help else first.message
