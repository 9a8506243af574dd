"""The sprite table, and one sprite close up."""

from imgui_bundle import imgui

from cart.hardware import video
from console.picture import dropped_sprites
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.fields import draw_fields

_PREVIEW = 128
_COLUMNS = ("  #", "   x", "   y", "depth", "angle", "scale    ", "image*")


class SpritesPanel:
    title = "Sprites"

    def __init__(self) -> None:
        self._image = widgets.LazyTexture()

    def draw(self, context: PanelContext) -> None:
        machine = context.machine
        registers = records.video_registers(machine)
        shown = context.cached("sprites", lambda: records.shown_sprites(machine))
        lines = context.cached("dropped", lambda: dropped_sprites(machine))
        dropped = {number for numbers in lines.values() for number in numbers}
        widgets.line(
            (str(len(shown)), style.TEXT),
            f"shown of {registers['sprite_count']}; camera at",
            (f"{registers['camera_x']}, {registers['camera_y']}", style.TEXT),
        )
        if lines:
            words = f"{len(dropped)} drop out of {len(lines)} lines that have too many pixels"
            widgets.text(words, style.RED)
        height = imgui.get_content_region_avail().y * (1 if context.sprite is None else 0.38)
        with widgets.table("sprites", _COLUMNS, height) as visible:
            for index in widgets.visible_rows(len(shown)) if visible else ():
                self._row(context, registers, shown[index], shown[index] in dropped)
        if context.sprite is not None:
            self._close_up(context, registers, context.sprite)

    def _row(
        self, context: PanelContext, registers: records.Values, number: int, dropped: bool
    ) -> None:
        sprite = records.read_record(context.machine, video.SPRITE, registers["sprites"], number)
        image = records.read_record(
            context.machine, video.IMAGE, registers["images"], sprite["image"]
        )
        if widgets.row(number, f"{number:3}", number == context.sprite):
            context.sprite = None if number == context.sprite else number
        if imgui.is_item_hovered():
            context.hovered_sprite = number
        scales = dict.fromkeys(f"{sprite[name] / 256:.2f}" for name in ("scale_x", "scale_y"))
        widgets.cells(
            f"{sprite['x']:4}",
            f"{sprite['y']:4}",
            f"{sprite['depth']:5}",
            (f"{sprite['angle']:5}", style.TEXT if sprite["angle"] else style.FAINT),
            (" ".join(scales), style.FAINT if list(scales) == ["1.00"] else style.TEXT),
            (
                f"{sprite['image']} {context.asset_file(image['pixels'])}",
                style.RED if dropped else style.TEXT,
            ),
        )

    def _close_up(self, context: PanelContext, registers: records.Values, number: int) -> None:
        machine = context.machine
        address = (registers["sprites"] + number * video.SPRITE.size) % len(machine.bus)
        sprite = records.read_record(machine, video.SPRITE, address)
        image = records.read_record(machine, video.IMAGE, registers["images"], sprite["image"])
        picture = context.cached(
            ("sprite", number), lambda: records.sprite_picture(machine, sprite, image)
        )
        imgui.separator()
        widgets.text(f"Sprite {number}", style.GOLD)
        imgui.same_line(0, 12)
        if widgets.link("Who wrote it?"):
            context.ask_about_bytes(address, video.SPRITE.size)
        imgui.begin_group()
        height, width = picture.shape[:2]
        zoom = _PREVIEW // max(width, height) or _PREVIEW / max(width, height)
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        pen.add_rect_filled(corner, (corner.x + _PREVIEW, corner.y + _PREVIEW), style.NIGHT, 3)
        left = corner.x + (_PREVIEW - width * zoom) // 2
        top = corner.y + (_PREVIEW - height * zoom) // 2
        self._image.draw(picture, (left, top), (width * zoom, height * zoom))
        pivot = (left + image["pivot_x"] * zoom, top + image["pivot_y"] * zoom)
        pen.add_circle_filled(pivot, 2.5, style.GOLD)
        imgui.dummy((_PREVIEW, _PREVIEW))
        widgets.line("size ", (f"{image['width']} x {image['height']}", style.TEXT))
        widgets.line("pivot", (f"{image['pivot_x']}, {image['pivot_y']}", style.TEXT))
        imgui.end_group()
        imgui.same_line(0, 12)
        if imgui.begin_child("fields"):
            draw_fields(context, video.SPRITE, address)
        imgui.end_child()
