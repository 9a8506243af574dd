"""The source: highlighted, with each line's T-states, breakpoints, and values under the mouse."""

import re

from imgui_bundle import ImVec2, imgui

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure, counted
from cart.sources import Root
from console.board.memory import WRITABLE
from console.debug.queries.never_ran import HistoryCoverage
from console.ui.debugger import listing, style, widgets
from console.ui.debugger.context import PanelContext

_NUMBER_COLUMNS, _COST_COLUMNS = 4, 6
_MAX_MATCHES = 12
_COVERAGE_SECONDS = 0.003  # of each redraw, while the game plays


class SourcePanel:
    title = "Source"

    def __init__(self) -> None:
        self._file, self._line = "", 0
        self._build: DebugInfo | None = None
        self._lines: list[str] = []
        self._code = listing.ColouredCode()
        self._widest = 0
        self._scroll_pending = False
        self._search = ""
        self._menu_word = ""
        self._coverage: tuple[object, HistoryCoverage] | None = None  # and what it is of

    def draw(self, context: PanelContext) -> None:
        debug = context.debug
        if not (debug and debug.sources):
            widgets.hint("This cart carries no source. See its disassembly.")
            return
        if request := context.requests.pop(self.title, None):
            self._open(context, debug, *request)
        elif debug is not self._build:
            file = self._file if self._file in debug.sources else next(iter(debug.sources))
            self._open(context, debug, file, self._line)
        self._draw_chooser(context, debug)
        column, height = widgets.column_width(), imgui.get_text_line_height_with_spacing()
        margin = listing.GUTTER + (_NUMBER_COLUMNS + _COST_COLUMNS + 1.5) * column
        imgui.set_next_window_content_size(
            (margin + self._widest * column, height * len(self._lines))
        )
        if imgui.begin_child("lines", window_flags=imgui.WindowFlags_.horizontal_scrollbar):
            if self._scroll_pending:
                self._scroll_pending = False
                top, room = (
                    (self._line - 1) * height - imgui.get_scroll_y(),
                    imgui.get_window_height(),
                )
                if not 2 * height <= top <= room - 4 * height:
                    imgui.set_scroll_y(max(self._line - 1 - int(room / height * 0.45), 0) * height)
            self._draw_lines(context, debug, margin)
        imgui.end_child()

    def _open(self, context: PanelContext, debug: DebugInfo, file: str, line: int) -> None:
        if debug is not self._build or file != self._file:
            self._show_text(debug.sources.get(file, ""))
        self._build, self._file, self._line, self._scroll_pending = debug, file, line, True
        context.cursor = f"{file}:{line}"

    def _show_text(self, text: str) -> None:
        self._lines = [line.rstrip().expandtabs(4) for line in text.split("\n")]
        self._widest = min(max(map(len, self._lines)), widgets.LONGEST_TEXT)

    def _draw_chooser(self, context: PanelContext, debug: DebugInfo) -> None:
        imgui.set_next_item_width(imgui.get_content_region_avail().x * 0.45)
        if imgui.begin_combo("##file", widgets.clean(self._file), imgui.ComboFlags_.height_largest):
            for file in sorted(debug.sources, key=lambda name: (name.count("/"), name)):
                if imgui.selectable(widgets.clean(file), file == self._file)[0]:
                    self._open(context, debug, file, 1)
            imgui.end_combo()
        imgui.same_line()
        if imgui.shortcut(imgui.Key.f | imgui.Key.mod_ctrl, imgui.InputFlags_.route_always):
            imgui.set_keyboard_focus_here()
        entered, self._search = widgets.entry("find", "label, line or text  Ctrl+F", self._search)
        if entered and self._search.strip():
            self._find(context, debug, self._search.strip())

    def _find(self, context: PanelContext, debug: DebugInfo, words: str) -> None:
        """A label, a line's number, or else the next line with the text. The game's files win."""
        context.error = ""
        if self._go_to_label(context, debug, words):
            return
        if re.fullmatch(r"[0-9]{1,9}", words):
            self._open(context, debug, self._file, min(int(words), len(self._lines)))
            return
        found = [
            (file, number)
            for file, text in debug.sources.items()
            if words.lower() in text.lower()
            for number, line in enumerate(text.lower().split("\n"), 1)
            if words.lower() in line
        ]
        sources = context.machine.cart.sources
        found = [each for each in found if sources[each[0]].root is Root.PROJECT] or found
        if found:
            later = [place for place in found if place > (self._file, self._line)]
            self._open(context, debug, *min(later or found))
        else:
            context.error = f"{words} is not in the source"

    def _go_to_label(self, context: PanelContext, debug: DebugInfo, name: str) -> bool:
        line = name in debug.bus_addresses and context.debugger.names.line(
            debug.bus_addresses[name]
        )
        if line:
            self._open(context, debug, line.file, line.line)
        return bool(line)

    def _whole_coverage(self, context: PanelContext) -> HistoryCoverage | None:
        debugger = context.debugger
        history = debugger.history
        subject = history, history.layout_start, context.session.run.futures
        if not self._coverage or self._coverage[0] != subject:
            self._coverage = subject, HistoryCoverage(history, debugger.instruction_costs)
        seconds = context.slice_seconds if context.session.paused else _COVERAGE_SECONDS
        if self._coverage[1].catch_up(seconds):
            return self._coverage[1] if history.end > history.layout_start else None
        context.working = True
        return None

    def _never_ran(self, coverage: HistoryCoverage | None, debug: DebugInfo, line: int) -> bool:
        code = [span.bus_address for span in debug.spans(self._file, line) if span.t_states]
        return bool(coverage and code and not any(map(coverage.has_run, code)))

    def _draw_lines(self, context: PanelContext, debug: DebugInfo, margin: float) -> None:
        pen, column = imgui.get_window_draw_list(), widgets.column_width()
        height = imgui.get_text_line_height_with_spacing()
        here = debug.location(context.debugger.pc) if context.session.paused else None
        current = {frame.line for frame in here.chain if frame.file == self._file} if here else ()
        marks, costs = listing.breakpoint_marks(context), listing.costs(context)
        coverage = self._whole_coverage(context)
        origin, first = imgui.get_cursor_screen_pos(), int(imgui.get_scroll_y() / height)
        last = min(first + int(imgui.get_window_height() / height) + 2, len(self._lines))
        for number in range(first + 1, last + 1):
            corner = ImVec2(origin.x, origin.y + (number - 1) * height)
            code = [span.bus_address for span in debug.spans(self._file, number) if span.t_states]
            mark = next((marks[address] for address in code if address in marks), None)
            listing.draw_band(corner, number in current, number == self._line, mark)
            x, cost_x = (
                corner.x + listing.GUTTER,
                corner.x + margin - (_COST_COLUMNS + 1) * column,
            )
            colour = style.RED if self._never_ran(coverage, debug, number) else style.FAINT
            pen.add_text((x, corner.y), colour, f"{number:{_NUMBER_COLUMNS}}")
            spent = sum(costs[address][1] for address in code if address in costs)
            listing.draw_heat(cost_x, corner.y, (_COST_COLUMNS + 0.3) * column, spent)
            cost = listing.t_states_text(*debug.t_states(self._file, number))
            pen.add_text((cost_x, corner.y), style.DIM, f"{cost:>{_COST_COLUMNS}}")
            self._code.draw(corner.x + margin, corner.y, self._lines[number - 1], column)
        mouse = imgui.get_mouse_pos() - origin
        if imgui.is_window_hovered() and not imgui.is_any_item_hovered():
            number = int(mouse.y // height) + 1
            if 1 <= number <= len(self._lines):
                self._point(context, debug, number, mouse.x, (mouse.x - margin) / column)
        self._draw_menu(context, debug)

    def _point(
        self, context: PanelContext, debug: DebugInfo, number: int, x: float, column: float
    ) -> None:
        tokens = self._code.tokens(self._lines[number - 1])
        word = next((text for start, text, _ in tokens if 0 <= column - start < len(text)), "")
        word = self._full_name(debug, word, number)
        place = f"{self._file}:{number}"
        if imgui.is_mouse_clicked(0) or imgui.is_mouse_clicked(1):
            self._line, context.cursor = number, place
        if imgui.is_mouse_clicked(1):
            self._menu_word = word
            imgui.open_popup("line")
        elif (
            imgui.is_mouse_clicked(0)
            and x < listing.GUTTER + _NUMBER_COLUMNS * widgets.column_width()
        ):
            context.toggle_breakpoint(place)
        elif imgui.is_mouse_double_clicked(0):
            self._go_to_label(context, debug, word)
        elif (
            words := _value_text(context, word)
            if column >= 0
            else self._cost_text(context, debug, number)
        ):
            imgui.set_tooltip(widgets.clean(words))

    def _full_name(self, debug: DebugInfo, word: str, number: int) -> str:
        """A local label belongs to the last global one above it."""
        if word.startswith("."):
            owners = (re.match(r"[A-Za-z_]\w*", line) for line in reversed(self._lines[:number]))
            return next((owner[0] for owner in owners if owner), "") + word
        return word

    def _cost_text(self, context: PanelContext, debug: DebugInfo, number: int) -> str:
        costs, spans = listing.costs(context), debug.spans(self._file, number)
        ran = [costs[span.bus_address] for span in spans if span.bus_address in costs]
        if not ran:
            return (
                "never ran" if self._never_ran(self._whole_coverage(context), debug, number) else ""
            )
        times, t_states = max(times for times, _ in ran), sum(t_states for _, t_states in ran)
        runs = counted(times, "run")
        return f"frame {context.frame_in_view}: {runs}, {t_states:,} T-states"

    def _draw_menu(self, context: PanelContext, debug: DebugInfo) -> None:
        if not imgui.begin_popup("line"):
            return
        context.code_choices(f"{self._file}:{self._line}")
        word = self._menu_word
        if (address := debug.bus_addresses.get(word)) is not None:
            imgui.separator()
            if address in WRITABLE:
                variable = debug.variables.get(word)
                context.memory_choices(address, max(variable.size, 1) if variable else 1)
                if imgui.menu_item_simple("Watch"):
                    context.send("Watches", word)
            if imgui.menu_item_simple("Go to its definition", "double click"):
                self._go_to_label(context, debug, word)
        imgui.end_popup()


def _value_text(context: PanelContext, word: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][\w.]*", word):
        return ""
    if contract := context.debugger.names.contract(word):
        return f"{word}\n{contract}"
    try:
        watch = context.cached("pointed at", lambda: context.debugger.watch(word), word)
    except Failure:
        return ""
    if watch.value is not None:
        return f"{word} = {watch.value} (${watch.value:X})"
    fields = [child for child in watch.children[:_MAX_MATCHES] if child.value is not None]
    return "\n".join([f"{word}: {watch.size} bytes", *(f"  {f.name} = {f.value}" for f in fields)])
