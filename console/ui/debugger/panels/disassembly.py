"""The instructions about the program counter, or any address. It needs no source."""

from imgui_bundle import ImVec2, imgui

from console.debug.addresses import find_code
from console.debug.symbolizer import DisassembledLine
from console.ui.debugger import listing, style, widgets
from console.ui.debugger.context import PanelContext

_LEAD_ROWS = 6  # shown above the address asked for
_RUN_UP_BYTES = 24  # Z80 code read from a wrong byte falls into step within these


class DisassemblyPanel:
    title = "Disassembly"

    def __init__(self) -> None:
        self._top = self._chosen = 0
        self._shown: list[DisassembledLine] = []
        self._code = listing.ColouredCode()
        self._typed = ""

    def draw(self, context: PanelContext) -> None:
        if imgui.button("PC"):
            context.requests[self.title] = context.debugger.pc
        imgui.same_line()
        entered, self._typed = widgets.entry("go", "address or label", self._typed)
        if entered:
            context.attempt(
                lambda: context.send(self.title, find_code(context.machine, self._typed)[0])
            )
        if (address := context.requests.pop(self.title, None)) is not None:
            self._chosen = context.cursor = address
            if address not in [line.bus_address for line in self._shown[1:-3]]:
                self._top = _rows_before(context, address, _LEAD_ROWS)
        if imgui.begin_child("lines", window_flags=imgui.WindowFlags_.no_scroll_with_mouse):
            self._scroll(context)
            self._draw_lines(context)
        imgui.end_child()

    def _scroll(self, context: PanelContext) -> None:
        rows = round(imgui.get_io().mouse_wheel * 3) if imgui.is_window_hovered() else 0
        if rows > 0:
            self._top = _rows_before(context, self._top, rows)
        elif rows < 0:
            self._top = context.debugger.disassemble(self._top, 1 - rows)[-1].bus_address

    def _draw_lines(self, context: PanelContext) -> None:
        pen, column = imgui.get_window_draw_list(), widgets.column_width()
        height, corner = imgui.get_text_line_height_with_spacing(), imgui.get_cursor_screen_pos()
        bottom, count = (
            corner.y + imgui.get_window_height(),
            int(imgui.get_window_height() / height) + 1,
        )
        lines = context.cached(
            "disassembly",
            lambda: context.debugger.disassemble(self._top, count),
            (self._top, count),
        )
        marks, costs, self._shown = listing.breakpoint_marks(context), listing.costs(context), []
        x = corner.x + listing.GUTTER
        for line in lines:
            address = line.bus_address
            if line.label:
                pen.add_text(
                    (x + 22 * column, corner.y), style.GOLD, widgets.clean(f"{line.label}:")
                )
                corner = ImVec2(corner.x, corner.y + height)
            if corner.y >= bottom:
                break
            self._shown.append(line)
            current = context.session.paused and address == context.debugger.pc
            listing.draw_band(corner, current, address == self._chosen, marks.get(address))
            pen.add_text((x, corner.y), style.DIM, f"{address:06X}")
            pen.add_text((x + 7 * column, corner.y), style.FAINT, line.code.hex().upper())
            listing.draw_heat(
                x + 15.5 * column, corner.y, 5.5 * column, costs.get(address, (0, 0))[1]
            )
            cost = listing.t_states_text(line.t_states, line.t_states_taken)
            pen.add_text((x + 15.5 * column, corner.y), style.DIM, f"{cost:>5}")
            self._code.draw(x + 22 * column, corner.y, f"  {line.text}", column)
            mouse = imgui.get_mouse_pos() - corner
            if imgui.is_window_hovered() and 0 <= mouse.y < height:
                self._point(context, address, mouse.x < listing.GUTTER + 6 * column)
            corner = ImVec2(corner.x, corner.y + height)
        if imgui.begin_popup("line"):
            context.code_choices(self._chosen)
            imgui.end_popup()

    def _point(self, context: PanelContext, address: int, in_gutter: bool) -> None:
        if imgui.is_mouse_clicked(0) or imgui.is_mouse_clicked(1):
            self._chosen = context.cursor = address
        if imgui.is_mouse_clicked(1):
            imgui.open_popup("line")
        elif imgui.is_mouse_clicked(0) and in_gutter:
            context.toggle_breakpoint(address)
        elif imgui.is_mouse_double_clicked(0):
            context.show_code(address)


def _rows_before(context: PanelContext, address: int, rows: int) -> int:
    """An address from which reading on arrives exactly at `address`, about `rows` later."""
    for start in range(max(address - 4 * rows - _RUN_UP_BYTES, 0), address):
        starts = [start]
        while starts[-1] < address:
            starts.append(starts[-1] + len(context.debugger.disassemble(starts[-1], 1)[0].code))
        if starts[-1] == address:
            return starts[max(len(starts) - 1 - rows, 0)]
    return max(address - 1, 0)
