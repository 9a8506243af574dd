"""The four palettes."""

from imgui_bundle import ImVec2, imgui

from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext

_COUNT, _SIDE = 4, 16


class PalettesPanel:
    title = "Palettes"

    def __init__(self) -> None:
        self._images = [widgets.LazyTexture() for _ in range(_COUNT)]

    def draw(self, context: PanelContext) -> None:
        room = imgui.get_content_region_avail()
        heading = imgui.get_text_line_height_with_spacing() + 6
        cell, across = max(
            (min(room.x / n - 12, room.y / (_COUNT // n) - heading) // _SIDE, n) for n in (2, 4)
        )
        if imgui.begin_table("palettes", across):
            for number in range(_COUNT):
                imgui.table_next_column()
                self._palette(context, number, max(cell, 4))
            imgui.end_table()

    def _palette(self, context: PanelContext, number: int, cell: float) -> None:
        address = records.video_registers(context.machine)[f"palette_{number}"]
        colours = context.cached(
            ("palette", number),
            lambda: records.palette(context.machine, number).reshape(_SIDE, _SIDE, 4),
        )
        imgui.push_id(number)
        widgets.text(str(number), style.DIM)
        imgui.same_line()
        context.address_link(address)
        corner, side = imgui.get_cursor_screen_pos(), cell * _SIDE
        self._images[number].draw(colours, (corner.x, corner.y), (side, side))
        clicked = imgui.invisible_button("colours", (side, side))
        imgui.pop_id()
        pen = imgui.get_window_draw_list()
        pen.add_rect(corner, corner + ImVec2(side, side), style.RAISED)
        if not imgui.is_item_hovered():
            return
        mouse = imgui.get_mouse_pos() - corner
        column, row = (min(max(int(along / cell), 0), _SIDE - 1) for along in (mouse.x, mouse.y))
        start = corner + ImVec2(column * cell, row * cell)
        pen.add_rect(start, start + ImVec2(cell, cell), style.TEXT, thickness=2)
        index, code = row * _SIDE + column, colours[row, column, :3].tobytes().hex().upper()
        imgui.set_tooltip(f"colour {index}: #{code}\nclick to see who wrote it")
        if clicked:
            context.ask_about_bytes((address + 3 * index) % len(context.machine.bus), 3)
