"""The picture, with sprite boxes and pivots. A click asks what drew a pixel, or is the game's."""

import numpy as np
from imgui_bundle import ImVec2, imgui
from numpy.typing import NDArray

from cart.hardware import video
from cart.hardware.system import POINTER_BUTTONS
from console.debug.queries.actors import collision_boxes, solid_pixels
from console.picture import LAYERS, render_only, sprite_corners, what_made
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.host.mouse import Mouse
from console.ui.host.theme import BLUE, GREEN, HEIGHT, RED, WIDTH, Picture

_LOUPE_REACH, _LOUPE_ZOOM = 7, 8
_BOX, _HIT_BOX_FILL = style.packed(BLUE, 190), style.packed(RED, 56)

Outline = tuple[list[tuple[float, float]], tuple[int, int]]  # corners and pivot


class ScreenPanel:
    title = "Screen"

    def __init__(self) -> None:
        self._image, self._loupe = widgets.LazyTexture(), widgets.LazyTexture()
        self._boxes = self._hit_boxes = self._solid = False
        self._layers = set(LAYERS)
        self._sprites = True

    def draw(self, context: PanelContext) -> None:
        self._options()
        picture = context.cached("screen", lambda: self._picture(context), self._parts(context))
        start, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        fit = max(min(room.x / WIDTH, room.y / HEIGHT), 0.25)
        even = int(fit * 2) / 2
        zoom = even if even >= max(1.5, 0.9 * fit) else fit
        size = ImVec2(WIDTH * zoom, HEIGHT * zoom)
        corner = ImVec2(start.x + max(room.x - size.x, 0) // 2, start.y)
        self._image.draw_evenly(picture, (corner.x, corner.y), zoom)
        imgui.set_cursor_screen_pos(corner)
        clicked = imgui.invisible_button("picture", size)

        pen = imgui.get_window_draw_list()
        pen.push_clip_rect(corner, corner + size, True)
        if self._boxes:
            numbers = context.cached("sprites", lambda: records.shown_sprites(context.machine))
            _draw_outlines(
                context.cached("boxes", lambda: _outlines(context, numbers)), corner, zoom, _BOX
            )
        if self._hit_boxes:
            boxes = context.cached("hit boxes", lambda: collision_boxes(context.machine))
            for _, left, top, right, bottom, groups in boxes:
                ends = (
                    corner + ImVec2(left, top) * zoom,
                    corner + ImVec2(right + 1, bottom + 1) * zoom,
                )
                pen.add_rect_filled(*ends, _HIT_BOX_FILL)
                pen.add_rect(*ends, style.RED if groups else style.CYAN)
        _ring_actors(context, corner, zoom)
        chosen = [
            number for number in (context.sprite, context.hovered_sprite) if number is not None
        ]
        _draw_outlines(_outlines(context, chosen), corner, zoom, style.GOLD)
        context.hovered_sprite = None
        if context.pixel and context.pixel[2] == context.debugger.position:
            centre = corner + ImVec2(context.pixel[0] + 0.5, context.pixel[1] + 0.5) * zoom
            pen.add_circle(centre, 5, style.NIGHT, thickness=4)
            pen.add_circle(centre, 5, style.TEXT, thickness=1.5)
        pen.pop_clip_rect()

        mouse = (imgui.get_mouse_pos() - corner) / zoom
        is_hovered = imgui.is_item_hovered() and 0 <= mouse.x < WIDTH and 0 <= mouse.y < HEIGHT
        is_lent = bool(context.machine.pointer_mode) and (
            not context.session.paused or imgui.get_io().key_shift
        )
        lend_mouse(context.game.stage.controls.mouse, mouse, is_hovered, is_lent)
        if not is_lent and is_hovered:
            self._magnify(context, picture, int(mouse.x), int(mouse.y))
            if clicked:
                context.send("Why", (int(mouse.x), int(mouse.y)))

    def _options(self) -> None:
        imgui.push_style_var(imgui.StyleVar_.frame_padding, (3, 1))
        _, self._boxes = imgui.checkbox("Outlines", self._boxes)
        widgets.tip("Each sprite's edges and pivot")
        imgui.same_line()
        _, self._hit_boxes = imgui.checkbox("Boxes", self._hit_boxes)
        widgets.tip("Collision boxes: cyan for one that is in no group, and only looks for others")
        imgui.same_line()
        _, self._solid = imgui.checkbox("Solid", self._solid)
        widgets.tip("Solid tiles")
        imgui.same_line(0, 14)
        _, self._sprites = imgui.checkbox("Sprites", self._sprites)
        imgui.same_line(0, 14)
        widgets.text("Layers", style.DIM)
        for layer in LAYERS:
            imgui.same_line()
            if imgui.checkbox(str(layer), layer in self._layers)[0]:
                self._layers ^= {layer}
        imgui.pop_style_var()

    def _parts(self, context: PanelContext) -> object:
        return tuple(self._layers), self._sprites, self._solid, context.old_build_shown

    def _picture(self, context: PanelContext) -> Picture:
        machine = context.machine
        if context.old_build_shown and (old := context.session.run.old_build):
            old.go_to(context.debugger.position)
            machine = old.machine
        picture = render_only(machine, self._layers, sprites=self._sprites, backdrop=True)
        return _tinted(picture, solid_pixels(machine)) if self._solid else picture

    def _magnify(self, context: PanelContext, picture: Picture, x: int, y: int) -> None:
        side = 2 * _LOUPE_REACH + 1
        left, top = (min(max(a - _LOUPE_REACH, 0), b - side) for a, b in ((x, WIDTH), (y, HEIGHT)))
        hit = what_made(context.machine, x, y)[0]
        imgui.begin_tooltip()
        corner, size = imgui.get_cursor_screen_pos(), (side * _LOUPE_ZOOM, side * _LOUPE_ZOOM)
        self._loupe.draw(picture[top : top + side, left : left + side], (corner.x, corner.y), size)
        start = corner + ImVec2(x - left, y - top) * _LOUPE_ZOOM
        end = start + ImVec2(_LOUPE_ZOOM + 1, _LOUPE_ZOOM + 1)
        imgui.get_window_draw_list().add_rect(start - ImVec2(1, 1), end, style.TEXT)
        imgui.dummy(size)
        widgets.line((f"{x}, {y}", style.TEXT), f"#{picture[y, x, :3].tobytes().hex().upper()}")
        widgets.text(records.hit_name(hit), style.GOLD)
        if context.machine.pointer_mode:
            widgets.text("Shift gives a click to the game", style.DIM)
        imgui.end_tooltip()


def lend_mouse(mouse: Mouse, place: ImVec2, is_hovered: bool, is_lent: bool) -> None:
    """The game's pointer follows the mouse, and has its clicks if it `is_lent`."""
    mouse.move(place.x, place.y)
    if not is_hovered:
        mouse.leave()
    for number, button in enumerate(POINTER_BUTTONS):  # which ImGui numbers alike
        if is_lent and imgui.is_mouse_clicked(number):
            mouse.button(button, True)
        elif not imgui.is_mouse_down(number):
            mouse.button(button, False)


def _outlines(context: PanelContext, numbers: list[int]) -> list[Outline]:
    registers, outlines = records.video_registers(context.machine), []
    for number in numbers:
        if number < registers["sprite_count"] and (
            corners := sprite_corners(context.machine, number)
        ):
            sprite = records.read_record(
                context.machine, video.SPRITE, registers["sprites"], number
            )
            x, y = (
                sprite[axis] - (0 if sprite["on_screen"] else registers[f"camera_{axis}"])
                for axis in "xy"
            )
            outlines.append((corners, (x, y)))
    return outlines


def _tinted(picture: Picture, area: NDArray[np.bool]) -> Picture:
    """Half green inside an area, and all green along its edge."""
    wider = np.pad(area, 1, "edge")
    inside = wider[:-2, 1:-1] & wider[2:, 1:-1] & wider[1:-1, :-2] & wider[1:-1, 2:]
    picture[area, :3] = picture[area, :3] // 2 + np.array(GREEN, np.uint8) // 3
    picture[area & ~inside, :3] = GREEN
    return picture


def _ring_actors(context: PanelContext, corner: ImVec2, zoom: float) -> None:
    """Those that the Actors panel points at."""
    for actor in context.hovered_actors:
        registers = records.video_registers(context.machine)
        place = ImVec2(actor.x - registers["camera_x"], actor.y - registers["camera_y"])
        imgui.get_window_draw_list().add_circle(corner + place * zoom, 12, style.GOLD, thickness=2)
    context.hovered_actors = []


def _draw_outlines(outlines: list[Outline], corner: ImVec2, zoom: float, colour: int) -> None:
    pen, left, top = imgui.get_window_draw_list(), corner.x, corner.y
    for corners, (pivot_x, pivot_y) in outlines:
        a, b, c, d = [(left + x * zoom, top + y * zoom) for x, y in corners]
        pen.add_quad(a, b, c, d, colour)
        x, y = left + pivot_x * zoom, top + pivot_y * zoom
        pen.add_rect_filled((x - 2.5, y - 2.5), (x + 2.5, y + 2.5), style.NIGHT)
        pen.add_rect_filled((x - 1.5, y - 1.5), (x + 1.5, y + 1.5), style.GOLD)
