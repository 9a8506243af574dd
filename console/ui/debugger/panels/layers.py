"""A layer's whole map, with the part on screen outlined, and its registers."""

from itertools import groupby, pairwise

from imgui_bundle import ImVec2, imgui

from cart.hardware import NAMES, video
from console.picture import LAYERS, layer_by_line, render_map
from console.ui.debugger import records, style, widgets
from console.ui.debugger.context import PanelContext
from console.ui.debugger.fields import draw_fields
from console.ui.host.theme import HEIGHT, WIDTH

_KINDS = ("off", "8 x 8 tiles", "16 x 16 tiles", "bitmap")
_CELL_PIXELS = (1, 8, 16, 1)
_BITMAP = 3
_FEW_LINES = range(0, HEIGHT, 8)
_CLAMP = imgui.SliderFlags_.always_clamp
_JUMP_PIXELS = 48  # between neighbouring lines; more starts another outline
_ZOOMS = (0.25, 0.5, 1, 2, 4, 8)

Ends = dict[int, tuple[complex, complex]]  # by line: where its left and right ends lie in a map


class LayersPanel:
    title = "Layers"

    def __init__(self) -> None:
        self._image = widgets.LazyTexture()
        self._zoom = _ZOOMS.index(1)
        self._centre: complex | None = None  # of the view, in the layer; None follows the screen
        self._registers = False
        self._line: int | None = None  # of the screen; None is the middle of those that show it

    def draw(self, context: PanelContext) -> None:
        if self.title in context.requests:  # the line of a pixel that was clicked
            self._line, self._centre = context.requests.pop(self.title), None
        for number in LAYERS:
            kind = max(layer["kind"] for layer in _by_line(context, number, _FEW_LINES))
            imgui.push_style_color(imgui.Col_.text, style.TEXT if kind else style.FAINT)
            if imgui.radio_button(f"{number}", context.layer == number):
                context.layer, self._centre, self._line = number, None, None
            imgui.pop_style_color()
            widgets.tip(_KINDS[kind])
            imgui.same_line(0, 10)
        _, self._registers = imgui.checkbox("Registers", self._registers)
        imgui.same_line(0, 10)
        if imgui.checkbox("Follow the screen", self._centre is None)[0]:
            self._centre = 0j if self._centre is None else None
        lines = _by_line(context, context.layer, range(HEIGHT))
        line = _middle_line(lines) if self._line is None else self._line
        stored = records.layer_registers(context.machine, context.layer)
        if is_listed := any(layer != stored for layer in lines):
            imgui.set_next_item_width(-1)
            moved, line = imgui.slider_int(
                "##line", line, 0, HEIGHT - 1, "line list, at line %d", _CLAMP
            )
            self._line = line if moved else self._line
        _describe(lines[line], is_listed)
        if self._registers:
            if imgui.begin_child("registers"):
                draw_fields(context, video.LAYER, records.register_address(f"LAYER{context.layer}"))
            imgui.end_child()
        elif lines[line]["kind"]:
            self._map(context, lines, line)

    def _map(self, context: PanelContext, lines: list[records.Values], line: int) -> None:
        layer = lines[line]
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        if room.x < 8 or room.y < 8:
            return
        imgui.invisible_button("map", room)
        cell = _CELL_PIXELS[layer["kind"]]
        width, height = (
            min(layer[side] * cell, NAMES["MAX_LAYER_SIZE"]) for side in ("width", "height")
        )
        bands = _bands_in_map(lines, line, width, height)
        ends = {y: pair for band in bands for y, pair in band.items()}
        centre = sum(ends[line]) / 2 if self._centre is None else self._centre
        zoom = _ZOOMS[self._zoom]
        left, top = int(centre.real - room.x / 2 / zoom), int(centre.imag - room.y / 2 / zoom)

        def on_panel(point: complex) -> ImVec2:
            return corner + ImVec2((point.real - left) * zoom, (point.imag - top) * zoom)

        pen = imgui.get_window_draw_list()
        pen.push_clip_rect(corner, corner + room, True)
        pen.add_rect_filled(corner, corner + room, style.NIGHT)
        pen.add_rect_filled(on_panel(0j), on_panel(complex(width, height)), style.RAISED)
        x, y = max(left, 0), max(top, 0)
        across = min(left + int(room.x / zoom) + 1, width) - x
        down = min(top + int(room.y / zoom) + 1, height) - y
        if across > 0 and down > 0:
            box = (context.layer, x, y, across, down, line)
            picture = context.cached("map", lambda: render_map(context.machine, *box), box)
            place = on_panel(complex(x, y))
            self._image.draw(picture, (place.x, place.y), (across * zoom, down * zoom))
        for band in bands:
            outline = [band[y][0] for y in band] + [band[y][1] for y in reversed(band)]
            for here, there in pairwise(map(on_panel, [*outline, outline[0]])):
                pen.add_line(here, there, style.GOLD, 1.5)
        if any(other != layer for other in lines):
            pen.add_line(on_panel(ends[line][0]), on_panel(ends[line][1]), style.CYAN, 1.5)
        if imgui.is_item_hovered():
            mouse = (imgui.get_mouse_pos() - corner) / zoom
            column, row = int(left + mouse.x) // cell, int(top + mouse.y) // cell
            if 0 <= column < layer["width"] and 0 <= row < layer["height"]:
                start = complex(column, row) * cell
                pen.add_rect(on_panel(start), on_panel(start + cell + cell * 1j), style.TEXT)
                _point_at(context, layer, column, row)
            wheel = round(imgui.get_io().mouse_wheel)
            self._zoom = min(max(self._zoom + wheel, 0), len(_ZOOMS) - 1)
        if imgui.is_item_active() and imgui.is_mouse_dragging(0):
            moved = imgui.get_io().mouse_delta
            self._centre = centre - complex(moved.x, moved.y) / zoom
        pen.add_text(corner + ImVec2(6, room.y - 20), style.DIM, f"{zoom}x  wheel zooms, drag pans")
        pen.pop_clip_rect()


def _describe(layer: records.Values, is_listed: bool) -> None:
    if not layer["kind"]:
        widgets.hint("This layer is off.")
        return
    widgets.line(
        (f"{_KINDS[layer['kind']]}, {layer['width']} x {layer['height']}", style.TEXT),
        " depth",
        (str(layer["depth"]), style.TEXT),
        " scroll",
        (f"{layer['scroll_x']}, {layer['scroll_y']}", style.TEXT),
    )
    if is_listed and not (layer["line_step_x"] or layer["line_step_y"]):
        # The list places each line itself, so only the step along the line has a meaning.
        layer = layer | {
            "line_step_x": -layer["pixel_step_y"],
            "line_step_y": layer["pixel_step_x"],
        }
    if not (transform := records.transform_of(layer)):
        widgets.text("Its steps flatten it to a line.", style.RED)
        return
    widgets.line(
        "angle",
        (f"{transform.angle:.1f} ({transform.angle * 360 / 256:.1f}°)", style.CYAN),
        " scale",
        (
            f"{transform.scale_x:.3f} x {transform.scale_y:.3f}" + ", sheared" * transform.sheared,
            style.CYAN,
        ),
    )


def _by_line(context: PanelContext, number: int, lines: range) -> list[records.Values]:
    def decode() -> list[records.Values]:
        rows = layer_by_line(context.machine, number)
        decoded = {row: records.decode(video.LAYER, row) for row in {rows[y] for y in lines}}
        return [decoded[rows[y]] for y in lines]

    return context.cached(("layer", number, lines), decode)


def _shows(layer: records.Values, y: int) -> bool:
    return bool(layer["kind"]) and layer["clip_top"] <= y < layer["clip_bottom"]


def _middle_line(lines: list[records.Values]) -> int:
    """Of the longest run that shows the layer: in a split screen, the middle of all is an edge."""
    grouped = groupby(range(len(lines)), lambda y: _shows(lines[y], y))
    run = max(([*run] for shows, run in grouped if shows), key=len, default=[0])
    return run[len(run) // 2]


def _bands_in_map(lines: list[records.Values], chosen: int, width: int, height: int) -> list[Ends]:
    """The screen's lines that show the chosen one's map, in runs that lie together in it."""

    def point(x: int, y: int) -> complex:
        origin, pixel, line, scroll = (
            complex(lines[y][f"{name}_x"], lines[y][f"{name}_y"])
            for name in ("origin", "pixel_step", "line_step", "scroll")
        )
        return (origin + x * pixel + y * line) / video.ONE + scroll

    def on_first_lap(band: list[int]) -> Ends:
        middle = point(WIDTH // 2, chosen if chosen in band else band[len(band) // 2])
        laps_x = middle.real // width if layer["wrap_x"] and width else 0
        laps_y = middle.imag // height if layer["wrap_y"] and height else 0
        lap = complex(laps_x * width, laps_y * height)
        return {y: (point(0, y) - lap, point(WIDTH, y) - lap) for y in band}

    layer = lines[chosen]
    bands: list[list[int]] = []
    for y, other in enumerate(lines):
        if y == chosen or (_shows(other, y) and other["map"] == layer["map"]):
            follows = bands and bands[-1][-1] == y - 1
            if not follows or abs(point(0, y) - point(0, y - 1)) > _JUMP_PIXELS:
                bands.append([])
            bands[-1].append(y)
    return [on_first_lap(band) for band in bands]


def _point_at(context: PanelContext, layer: records.Values, column: int, row: int) -> None:
    if layer["kind"] == _BITMAP:
        address, size = layer["map"] + row * layer["stride"] + column, 1
        words = f"colour {records.read_bus(context.machine, address, 1)[0]}"
    else:
        size = video.CELL.size
        address = layer["map"] + (row * layer["width"] + column) * size
        cell = records.read_record(context.machine, video.CELL, address)
        words = records.bits_text(video.CELL.fields[0], cell["value"]) or "empty"
    address %= len(context.machine.bus)
    imgui.set_tooltip(f"{column}, {row}: {words}\nat ${address:06X}; click to see who wrote it")
    if imgui.is_mouse_released(0) and not imgui.get_mouse_drag_delta(0).x:
        context.ask_about_bytes(address, size)
