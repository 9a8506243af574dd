"""The mouse and the keys on an object layer."""

from collections.abc import Sequence
from enum import Enum, auto

from imgui_bundle import imgui

from asm.diagnostics import failure
from console.documents.maps import objects
from console.documents.maps.layers import Layer, moved
from console.documents.maps.nodes import Node
from console.documents.maps.objects import Placed, Rectangle
from console.ui.debugger import style
from console.ui.editors import tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.view import View

Position = tuple[float, float]
_NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_GRIP = 4  # points round a handle or a thin object


class _Drag(Enum):
    MOVE = auto()
    RESIZE = auto()
    BAND = auto()


class ObjectTools:
    def __init__(self) -> None:
        self.kind = ""  # that is placed
        self._drag: _Drag | None = None
        self._start: Position = (0, 0)
        self._done: Position = (0, 0)  # how far the drag has moved them
        self._clipboard: Sequence[Node] = ()

    def forget_tiles(self) -> None:
        """For a map whose tiles are numbered in another way."""
        self._clipboard = [node for node in self._clipboard if not node.get("gid")]

    def work(self, context: EditorContext, opened: OpenMap, layer: Layer, places: bool) -> None:
        """Within `canvas.show`, before the map is drawn."""
        if not context.attempt(lambda: self._follow(opened, layer, places)):
            self._drag = None

    def draw_marks(
        self, context: EditorContext, opened: OpenMap, layer: Layer, view: View, places: bool
    ) -> None:
        canvas, (x, y), at = opened.canvas, opened.map.origin(layer), _mouse(opened, layer)

        def on_canvas(box: Rectangle) -> Rectangle:
            return box[0] + x, box[1] + y, box[2] + x, box[3] + y

        if self._drag is _Drag.BAND:
            canvas.outline(on_canvas(_between(self._start, at)), style.BLUE)
        if handle := self._handle(opened, layer):
            canvas.shade(on_canvas(handle), style.GOLD)
        if not canvas.is_hovered:
            return
        context.status = f"{at[0]:.0f}, {at[1]:.0f}"
        if handle and _holds(handle, at):
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_nwse)
        elif places and not self._drag:
            left, top, right, bottom = box = on_canvas(_new_box(opened, at))
            view.draw_sprite(opened, self.kind, (left + right) / 2, (top + bottom) / 2, 0.7)
            canvas.outline(box, style.TEXT)
        elif found := _under(opened, layer, at):
            each = opened.objects(layer)[found[0]]
            context.status += f"  object {each.item.get('id', '')}: {each.kind or 'no class'}"

    def _follow(self, opened: OpenMap, layer: Layer, places: bool) -> None:
        canvas, at = opened.canvas, _mouse(opened, layer)
        if canvas.pressed == 0:
            self._start, self._done = at, (0, 0)
            self._press(opened, layer, at, places)
        elif self._drag is _Drag.BAND:
            if canvas.held is None:
                left, top, right, bottom = _between(self._start, at)
                opened.chosen += [
                    index
                    for index, each in enumerate(opened.objects(layer))
                    if left < each.centre[0] < right
                    and top < each.centre[1] < bottom
                    and index not in opened.chosen
                ]
        elif self._drag and opened.chosen and (canvas.held == 0 or canvas.released == 0):
            self._pull(opened, layer, at)
        elif canvas.held is None:
            self._follow_keys(opened, layer, at)
        if canvas.held is None:
            self._drag = None

    def _press(self, opened: OpenMap, layer: Layer, at: Position, places: bool) -> None:
        handle, found, chosen = (
            self._handle(opened, layer),
            _under(opened, layer, at),
            opened.chosen,
        )
        self._drag = _Drag.MOVE
        if handle and _holds(handle, at):
            self._drag = _Drag.RESIZE
        elif places:
            if not self.kind:
                raise failure("choose a kind of object first, or type one")
            node = objects.new_object(layer, self.kind, _new_box(opened, at))
            opened.chosen = objects.add_objects(
                opened.document, layer, [node], f"Place {self.kind}"
            )
        elif not found:
            self._drag, opened.chosen = _Drag.BAND, chosen * imgui.get_io().key_shift
        elif imgui.get_io().key_shift:
            opened.chosen = sorted({*chosen} ^ {found[0]})
        elif imgui.get_io().key_alt and chosen and chosen[0] in found:
            opened.chosen = [found[(found.index(chosen[0]) + 1) % len(found)]]
        elif not {*found} & {*chosen}:
            opened.chosen = found[:1]

    def _pull(self, opened: OpenMap, layer: Layer, at: Position) -> None:
        """By whole steps from where it began, so that an object keeps its place within its cell."""
        step = _step(opened)
        x, y = (round((at[n] - self._start[n]) / step[n]) * step[n] for n in (0, 1))
        across, down = x - self._done[0], y - self._done[1]
        if self._drag is _Drag.RESIZE:
            left, top, right, bottom = opened.objects(layer)[opened.chosen[0]].bounds
            across, down = across * (right + across > left), down * (bottom + down > top)
            size = {"width": right + across - left, "height": bottom + down - top}
            objects.change_objects(
                opened.document,
                layer,
                opened.chosen,
                lambda x: x.with_values(**size),
                "Resize an object",
            )
        elif across or down:
            objects.move_objects(opened.document, layer, opened.chosen, across, down)
        self._done = self._done[0] + across, self._done[1] + down

    def _follow_keys(self, opened: OpenMap, layer: Layer, at: Position) -> None:
        document, grid, everything = opened.document, opened.map.grid, opened.objects(layer)
        nodes = [everything[index].node for index in opened.chosen]
        if nodes and (tools.pressed("Ctrl+C") or tools.pressed("Ctrl+X")):
            self._clipboard = nodes
        if tools.pressed("Ctrl+A"):
            opened.chosen = list(range(len(everything)))
        elif tools.pressed("Esc") or tools.pressed("Ctrl+Shift+A"):
            opened.chosen = []
        elif nodes and any(map(tools.pressed, ("Ctrl+X", "Delete", "Backspace"))):
            objects.change_objects(document, layer, opened.chosen, lambda _: None, "Delete objects")
            opened.chosen = []
        elif nodes and tools.pressed("Ctrl+J"):
            copies = [moved(node, *grid) for node in nodes]
            opened.chosen = objects.add_objects(document, layer, copies, "Duplicate objects")
        elif self._clipboard and tools.pressed("Ctrl+V"):
            first = self._clipboard[0]
            x, y = ((at[n] - first.number("xy"[n])) // grid[n] * grid[n] for n in (0, 1))
            shift = (x, y) if opened.canvas.is_hovered else grid
            copies = [moved(node, *shift) for node in self._clipboard]
            opened.chosen = objects.add_objects(document, layer, copies, "Paste objects")
        for key, (x, y) in _NUDGES.items():
            for keys, size in ((key, (1, 1)), (f"Shift+{key}", grid)):
                if nodes and tools.pressed(keys, repeat=True):
                    objects.move_objects(document, layer, opened.chosen, x * size[0], y * size[1])

    def _handle(self, opened: OpenMap, layer: Layer) -> Rectangle | None:
        """At the bottom right of the one chosen object."""
        if (
            len(chosen := opened.chosen) != 1
            or not (each := opened.objects(layer)[chosen[0]]).is_resizable
        ):
            return None
        (x, y), reach = each.bounds[2:], _GRIP / opened.canvas.zoom
        return x - reach, y - reach, x + reach, y + reach


def _mouse(opened: OpenMap, layer: Layer) -> Position:
    (x, y), (left, top) = opened.canvas.mouse, opened.map.origin(layer)
    return x - left, y - top


def _step(opened: OpenMap) -> Position:
    """Half a cell, or with Ctrl a pixel."""
    across, down = (1 if imgui.get_io().key_ctrl else max(side // 2, 1) for side in opened.map.grid)
    return across, down


def _new_box(opened: OpenMap, at: Position) -> Rectangle:
    grid, step = opened.map.grid, _step(opened)
    left, top = (round((at[n] - grid[n] / 2) / step[n]) * step[n] for n in (0, 1))
    return left, top, left + grid[0], top + grid[1]


def _under(opened: OpenMap, layer: Layer, at: Position) -> list[int]:
    """The smallest first, so that a large area hides nothing."""
    everything, reach = opened.objects(layer), _GRIP / opened.canvas.zoom
    found = [n for n, each in enumerate(everything) if _holds(each.bounds, at, reach)]
    return sorted(
        found, key=lambda n: (not _holds(everything[n].bounds, at), _area(everything[n]), -n)
    )


def _area(each: Placed) -> float:
    left, top, right, bottom = each.bounds
    return (right - left) * (bottom - top)


def _holds(box: Rectangle, at: Position, reach: float = 0) -> bool:
    return box[0] - reach <= at[0] <= box[2] + reach and box[1] - reach <= at[1] <= box[3] + reach


def _between(one: Position, other: Position) -> Rectangle:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return left, top, right, bottom
