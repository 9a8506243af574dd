"""Fitting all of a map's layers on the three hardware layers that `show_map` uses.

A plane is what one of those shows: neighbouring layers of the map, merged.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from asm.diagnostics import Diagnostic
from cart.assets.images.pictures import Array
from cart.assets.maps.cells import Cutter
from cart.assets.maps.model import ImageLayer, Layer, ObjectLayer, Point, TileLayer, nearest_pixel
from cart.hardware.video import HEIGHT, WIDTH

MAX_PLANES = 3  # text has the fourth layer
SCREEN = (WIDTH, HEIGHT)
FIXED = (1, 1)  # the parallax of whatever keeps its place among the actors
NEAR_ENOUGH = 0.03  # of opacity


@dataclass(frozen=True)
class Plane:
    layers: tuple[Layer, ...]
    parallax: tuple[float, float] = FIXED
    opacity: float = 1
    in_front: bool = False  # of the actors
    is_terrain: bool = False

    @property
    def is_half(self) -> bool:
        """Whether the hardware's half blend is the nearest thing to its opacity."""
        return self.opacity < 0.75


class Planner:
    def __init__(self, cutter: Cutter) -> None:
        self._cutter, self._source = cutter, cutter.source
        self.notes: list[Diagnostic] = []
        self._colliding = [
            layer
            for layer in self._source.layers
            if layer.style.parallax == FIXED
            and not isinstance(layer, ImageLayer)
            and cutter.patches.has_attributes(self._laid(layer))
        ]

    def planes(self) -> list[Plane]:
        """From the back. Exactly one is the terrain."""
        planes = self._with_terrain(self._mixed_in(self._separate()))
        while len(planes) > MAX_PLANES:
            costs = [_cost(*pair) for pair in pairwise(planes)]
            at = costs.index(min(costs))
            planes[at : at + 2] = [_joined(planes[at : at + 2])]
        for plane in planes:
            self._note_losses(plane)
        return planes

    def scroll(self, layer: Layer) -> Point:
        """The layer's pixel at the screen's top left while the camera is at (0, 0).

        In Tiled, parallax moves nothing while the middle of the view is on the parallax origin.
        """
        style, origin = layer.style, self._source.parallax_origin
        x, y = (
            -nearest_pixel(style.offset[n] + (1 - style.parallax[n]) * (SCREEN[n] / 2 - origin[n]))
            for n in (0, 1)
        )
        return x, y

    def grid(self, plane: Plane) -> tuple[Array, Point]:
        """A plane's patches, and its scroll while the camera is at (0, 0)."""
        match plane.layers:
            case [TileLayer() as only] if not plane.is_terrain:
                return self._cutter.lay(only), self.scroll(only)
        return self._merged(plane)

    def _merged(self, plane: Plane) -> tuple[Array, Point]:
        cutter, first = self._cutter, next(iter(plane.layers), None)
        scroll, cells = (0, 0), cutter.map_cells
        if first and plane.parallax != FIXED:  # as much as the camera can bring into view
            across, down = self.scroll(first)
            scroll, size = (across % cutter.size, down % cutter.size), self._source.size_pixels
            width, height = (
                scroll[n]
                + SCREEN[n]
                + round(max(plane.parallax[n], 0) * max(size[n] - SCREEN[n], 0))
                for n in (0, 1)
            )
            cells = cutter.cells_for((width, height))
        cutter.entry.check_size(2 * cells[0] * cells[1])
        grid = np.zeros(cells[::-1], np.uint32)
        for layer in plane.layers:
            opacity = min(layer.style.opacity / plane.opacity, 1)
            grid = cutter.patches.over(grid, self._laid(layer, scroll, cells), opacity)
        for layer in self._colliding if plane.is_terrain else ():
            if id(layer) not in map(id, plane.layers):
                grid = cutter.patches.over(grid, self._laid(layer), 0)
        return grid, scroll

    def _laid(self, layer: Layer, scroll: Point = (0, 0), cells: Point | None = None) -> Array:
        x, y = self.scroll(layer)
        return self._cutter.lay(layer, (scroll[0] - x, scroll[1] - y), cells)

    def _separate(self) -> list[Plane]:
        """A plane for each layer that shows. Actors come where the top layer of them does."""
        planes: list[Plane] = []
        behind = 0
        for layer in self._source.layers:
            style = layer.style
            if style.visible and style.opacity > NEAR_ENOUGH and has_picture(layer):
                opacity = 1 if style.opacity > 1 - NEAR_ENOUGH else style.opacity
                planes.append(Plane((layer,), style.parallax, opacity))
            if isinstance(layer, ObjectLayer) and not all(x.is_scenery for x in layer.objects):
                behind = len(planes)
        return [replace(plane, in_front=0 < behind <= n) for n, plane in enumerate(planes)]

    def _mixed_in(self, planes: list[Plane]) -> list[Plane]:
        """An opacity that the hardware lacks is exact once mixed into the layers behind it."""
        result: list[Plane] = []
        for plane in planes:
            start = len(result)
            if plane.opacity != 1 and abs(plane.opacity - 0.5) > NEAR_ENOUGH:
                like = (plane.parallax, plane.in_front, 1)
                while start and _look(result[start - 1]) == like:
                    start -= 1
            if result[start:] and self._backs(behind := _joined(result[start:]), plane):
                result[start:] = [_joined([behind, plane])]
            else:
                result.append(plane)
        return result

    def _backs(self, behind: Plane, plane: Plane) -> bool:
        grid, scroll = self._merged(behind)
        above = self._laid(plane.layers[0], scroll, (grid.shape[1], grid.shape[0]))
        return not self._cutter.entry.flag("keep_order") and self._cutter.patches.backs(grid, above)

    def _with_terrain(self, planes: list[Plane]) -> list[Plane]:
        """Layers with attributes share a plane, so that `terrain_set` changes any of them."""
        fit = [
            n
            for n, plane in enumerate(planes)
            if _look(plane) == (FIXED, False, 1)
            and not all(isinstance(layer, ImageLayer) for layer in plane.layers)
        ]
        colliding = set(map(id, self._colliding))
        chosen = [n for n in fit if colliding & set(map(id, planes[n].layers))] or fit[:1]
        if not chosen:
            at = sum(not plane.in_front for plane in planes)
            return [*planes[:at], Plane((), is_terrain=True), *planes[at:]]
        first, last = chosen[0], chosen[-1]
        while not all(n in fit for n in range(first, last)):
            first += 1
        terrain = replace(_joined(planes[first : last + 1]), is_terrain=True)
        return [*planes[:first], terrain, *planes[last + 1 :]]

    def _note_losses(self, plane: Plane) -> None:
        entry = self._cutter.entry
        for layer in plane.layers:
            about, style = f"layer {layer.name} of {entry.shown()}", layer.style
            if style.parallax != plane.parallax:
                message = f"{about} is shown with a parallax of {plane.parallax[0]:.2g}"
                help = f"show_map has {MAX_PLANES} layers, so some share one"
                self.notes.append(entry.note(message, help=help))
        shown = 0.5 if plane.is_half else 1
        if abs(plane.opacity - shown) > NEAR_ENOUGH:
            message = f"layer {plane.layers[0].name} of {entry.shown()} is shown {shown:.0%} opaque"
            self.notes.append(entry.note(message, help="the hardware blends by halves"))


def has_picture(layer: Layer) -> bool:
    if isinstance(layer, ObjectLayer):
        return any(stamp.drawing.frames.any() for stamp in layer.stamps)
    return isinstance(layer, ImageLayer) or bool(layer.gids.any())


def _look(plane: Plane) -> tuple[tuple[float, float], bool, float]:
    return plane.parallax, plane.in_front, plane.opacity


def _cost(behind: Plane, ahead: Plane) -> float:
    """How much is lost by showing two planes as one."""
    drift = sum(abs(a - b) for a, b in zip(behind.parallax, ahead.parallax, strict=True))
    has_terrain = behind.is_terrain or ahead.is_terrain
    return (
        10_000 * (behind.in_front != ahead.in_front)
        + (drift > 0) * (100 + 100 * min(drift, 4) + 1000 * has_terrain)
        + 10 * (behind.opacity != ahead.opacity)
        + has_terrain
    )


def _joined(planes: list[Plane]) -> Plane:
    is_terrain = any(plane.is_terrain for plane in planes)
    factors = [layer.style.parallax for plane in planes for layer in plane.layers]
    across, down = ((min(axis) + max(axis)) / 2 for axis in zip(*factors, strict=True))
    return Plane(
        tuple(layer for plane in planes for layer in plane.layers),
        FIXED if is_terrain else (across, down),
        max(plane.opacity for plane in planes if plane.layers),
        all(plane.in_front for plane in planes),
        is_terrain,
    )
