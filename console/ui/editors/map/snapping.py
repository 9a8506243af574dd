"""Where the mouse is among a layer's objects, and the places that they snap to."""

from imgui_bundle import imgui

from console.documents.maps.layers import Layer
from console.documents.pictures.shapes import Position, Rectangle
from console.ui.editors.map.open_map import OpenMap

GRIP = 4  # points round a handle or a thin object


def mouse(opened: OpenMap, layer: Layer) -> Position:
    (x, y), (left, top) = opened.canvas.mouse, opened.map.origin(layer)
    return x - left, y - top


def snapped(opened: OpenMap, at: Position) -> Position:
    """To half a cell, or with Ctrl to a pixel."""
    steps = (1 if imgui.get_io().key_ctrl else max(side // 2, 1) for side in opened.map.grid)
    x, y = (round(place / step) * step for place, step in zip(at, steps, strict=True))
    return x, y


def box_round(opened: OpenMap, at: Position, size: Position) -> Rectangle:
    left, top = snapped(opened, (at[0] - size[0] / 2, at[1] - size[1] / 2))
    return left, top, left + size[0], top + size[1]


def between(one: Position, other: Position) -> Rectangle:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return left, top, right, bottom


def on_canvas(opened: OpenMap, layer: Layer, box: Rectangle) -> Rectangle:
    x, y = opened.map.origin(layer)
    return box[0] + x, box[1] + y, box[2] + x, box[3] + y


def grip(opened: OpenMap, at: Position) -> Rectangle:
    """The square of a handle there."""
    reach = GRIP / opened.canvas.zoom
    return at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach


def holds(box: Rectangle, at: Position, reach: float = 0) -> bool:
    return box[0] - reach <= at[0] <= box[2] + reach and box[1] - reach <= at[1] <= box[3] + reach
