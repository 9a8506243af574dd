"""The whole bus in hexadecimal. RAM can be edited, and what the last move changed is gold."""

from imgui_bundle import ImVec2, imgui

from asm.diagnostics import failure
from cart.memory_map import MEMORY_MAP
from console.board.memory import WRITABLE
from console.debug import Debugger
from console.debug.addresses import find_memory
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext

_STARTS = {region.kind: region.start for region in MEMORY_MAP.regions}
_PLACES = {"RAM": _STARTS["ram"], "Far": _STARTS["far_ram"], "Save": _STARTS["save"], "ROM": 0}
_TEXT = bytes(byte if 32 <= byte < 127 else ord(".") for byte in range(256))
_HEX_COLUMN = 7


class MemoryPanel:
    title = "Memory"

    def __init__(self) -> None:
        self._top = self._chosen = _PLACES["RAM"]
        self._typed = ""
        self._seen = (-1, -1, b"")  # when, from where, and what
        self._before = b""

    def draw(self, context: PanelContext) -> None:
        for name, address in _PLACES.items():
            if imgui.button(name):
                context.requests[self.title] = address
            imgui.same_line(0, 3)
        if imgui.button("Stack"):
            context.requests[self.title] = find_memory(context.machine, "sp").start
        imgui.same_line()
        entered, self._typed = widgets.entry("go", "address or label", self._typed, 140)
        if entered:
            context.attempt(
                lambda: context.send(self.title, find_memory(context.machine, self._typed).start)
            )
        imgui.same_line()
        widgets.text(context.debugger.names.place(self._chosen), style.GOLD)
        if (address := context.requests.pop(self.title, None)) is not None:
            self._top = self._chosen = address
        flags = imgui.WindowFlags_.no_scroll_with_mouse | imgui.WindowFlags_.no_scrollbar
        if imgui.begin_child("bytes", window_flags=flags):
            self._draw_bytes(context)
        imgui.end_child()

    def _draw_bytes(self, context: PanelContext) -> None:
        column, height = widgets.column_width(), imgui.get_text_line_height_with_spacing()
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        across = next((n for n in (32, 16, 8) if (_HEX_COLUMN + 4 * n + 1) * column <= room.x), 4)
        rows, hovered = int(room.y / height) + 1, imgui.is_window_hovered()
        self._top -= self._top % across + hovered * round(imgui.get_io().mouse_wheel * 2) * across
        top = self._top = min(max(self._top, 0), len(context.machine.bus) - rows * across)
        data = records.read_bus(context.machine, top, rows * across)
        if self._seen != (seen := (context.session.changes, top, data)):
            same_place = self._seen[1] == top and len(self._seen[2]) == len(data)
            self._before, self._seen = self._seen[2] if same_place else data, seen

        def cell(offset: int) -> ImVec2:
            row, place = divmod(offset, across)
            return corner + ImVec2((_HEX_COLUMN + 3 * place) * column, row * height)

        pen = imgui.get_window_draw_list()
        if 0 <= self._chosen - top < len(data):
            start = cell(self._chosen - top)
            pen.add_rect(
                start - ImVec2(3, 1), start + ImVec2(2 * column + 3, height - 1), style.BLUE, 2
            )
        for start_offset in range(0, len(data), across):
            line, y = data[start_offset : start_offset + across], cell(start_offset).y
            pen.add_text((corner.x, y), style.DIM, f"{top + start_offset:06X}")
            text_x = corner.x + (_HEX_COLUMN + 3 * across + 1) * column
            pen.add_text((text_x, y), style.DIM, line.translate(_TEXT).decode())
            for place, byte in enumerate(line):
                changed = byte != self._before[start_offset + place]
                colour = style.GOLD if changed else style.TEXT if byte else style.FAINT
                pen.add_text(
                    (corner.x + (_HEX_COLUMN + 3 * place) * column, y), colour, f"{byte:02X}"
                )

        mouse = imgui.get_mouse_pos() - corner
        place, row = int((mouse.x / column - _HEX_COLUMN + 0.5) // 3), int(mouse.y // height)
        if hovered and 0 <= place < across and 0 <= row < rows and context.editor.key != "memory":
            self._point(context, top + row * across + place)
        if context.editor.key == "memory":
            imgui.set_cursor_screen_pos(cell(min(max(self._chosen - top, 0), len(data) - 1)))
            if typed := context.editor.value("memory", "", style.TEXT, 12):
                context.attempt(
                    lambda: context.session.edit(lambda debugger: self._write(debugger, typed))
                )
        if imgui.begin_popup("byte"):
            context.memory_choices(self._chosen, 1)
            imgui.end_popup()

    def _point(self, context: PanelContext, address: int) -> None:
        value = context.machine.bus[address]
        if imgui.is_mouse_clicked(0) or imgui.is_mouse_clicked(1):
            self._chosen = address
        if imgui.is_mouse_clicked(1):
            imgui.open_popup("byte")
        elif imgui.is_mouse_double_clicked(0) and address in WRITABLE:
            context.editor.begin("memory", f"{value:02X}")
        else:
            name = (
                f"{context.debugger.names.place(address)} = {value} {context.asset_file(address)}"
            )
            imgui.set_tooltip(widgets.clean(name.strip()))

    def _write(self, debugger: Debugger, typed: str) -> None:
        try:
            data = bytes.fromhex("".join(word.lstrip("$").zfill(2) for word in typed.split()))
        except ValueError:
            raise failure(f"{typed} is not bytes in hexadecimal", help="as in 3F 00 A5") from None
        debugger.write_memory(self._chosen, data)
