"""The mouse and the keys on an object layer."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from imgui_bundle import imgui

from asm.diagnostics import failure
from console.documents.maps import objects
from console.documents.maps.layers import Layer, moved
from console.documents.maps.nodes import Node
from console.documents.maps.objects import PlacedObject
from console.documents.pictures.shapes import Position, Rectangle
from console.ui.debugger import style
from console.ui.editors import tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map import snapping
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.shape_tools import CornerTool
from console.ui.editors.map.view import MapView


class _Drag(Enum):
    MOVE = auto()
    RESIZE = auto()
    BAND = auto()


class ObjectTools:
    def __init__(self) -> None:
        self.kind = ""  # that is placed
        self._corners = CornerTool()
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
        self, context: EditorContext, opened: OpenMap, layer: Layer, view: MapView, places: bool
    ) -> None:
        canvas, at = opened.canvas, snapping.mouse(opened, layer)
        on_canvas = partial(snapping.on_canvas, opened, layer)
        self._corners.draw_marks(opened, layer)
        if self._drag is _Drag.BAND:
            canvas.outline(on_canvas(snapping.between(self._start, at)), style.BLUE)
        if handle := self._handle(opened, layer):
            canvas.shade(on_canvas(handle), style.GOLD)
        if not canvas.is_hovered:
            return
        context.status = f"{at[0]:.0f}, {at[1]:.0f}"
        if handle and snapping.holds(handle, at):
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_nwse)
        elif places and not self._drag:
            left, top, right, bottom = box = on_canvas(
                snapping.box_round(opened, at, opened.map.grid)
            )
            view.draw_sprite(opened, self.kind, (left + right) / 2, (top + bottom) / 2, 0.7)
            canvas.outline(box, style.TEXT)
        elif found := _under(opened, layer, at):
            each = opened.objects(layer)[found[0]]
            context.status += f"  object {each.item.get('id', '')}: {each.kind or 'no class'}"

    def _follow(self, opened: OpenMap, layer: Layer, places: bool) -> None:
        canvas, at = opened.canvas, snapping.mouse(opened, layer)
        if self._corners.follow(opened, layer):
            return
        if canvas.pressed == 0:
            self._start, self._done = at, (0, 0)
            self._press(opened, layer, at, places)
        elif self._drag is _Drag.BAND:
            if canvas.held is None:
                left, top, right, bottom = snapping.between(self._start, at)
                opened.chosen += [
                    index
                    for index, each in enumerate(opened.objects(layer))
                    if left < each.centre[0] < right
                    and top < each.centre[1] < bottom
                    and index not in opened.chosen
                ]
        elif self._drag and opened.chosen and canvas.is_dragged:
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
        if handle and snapping.holds(handle, at):
            self._drag = _Drag.RESIZE
        elif places:
            if not self.kind:
                raise failure("choose a kind of object first, or type one")
            node = objects.new_object(
                layer, self.kind, snapping.box_round(opened, at, opened.map.grid)
            )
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
        x, y = snapping.snapped(opened, (at[0] - self._start[0], at[1] - self._start[1]))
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
        for key, (x, y) in tools.ARROWS.items():
            for keys, size in ((key, (1, 1)), (f"Shift+{key}", grid)):
                if nodes and tools.pressed(keys, repeat=True):
                    objects.move_objects(document, layer, opened.chosen, x * size[0], y * size[1])

    def _handle(self, opened: OpenMap, layer: Layer) -> Rectangle | None:
        """At the bottom right of the one chosen object."""
        chosen = [opened.objects(layer)[index] for index in opened.chosen]
        if len(chosen) == 1 and chosen[0].is_resizable:
            return snapping.grip(opened, chosen[0].bounds[2:])
        return None


def _under(opened: OpenMap, layer: Layer, at: Position) -> list[int]:
    """The smallest first, so that a large area hides nothing."""
    everything, reach = opened.objects(layer), snapping.GRIP / opened.canvas.zoom
    found = [n for n, each in enumerate(everything) if snapping.holds(each.bounds, at, reach)]
    return sorted(
        found,
        key=lambda n: (not snapping.holds(everything[n].bounds, at), _area(everything[n]), -n),
    )


def _area(each: PlacedObject) -> float:
    left, top, right, bottom = each.bounds
    return (right - left) * (bottom - top)
