"""A map as its readers give it: layers of pictures with their collision, and objects."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from asm.diagnostics import Diagnostic
from cart.assets.images.pictures import Array
from cart.assets.imported import Rgb
from cart.assets.maps.gid_index import GidIndex

Properties: TypeAlias = dict[str, int | float | str]
Point: TypeAlias = tuple[int, int]

# A gid is a tile's number across all of a map's tile sets, with these bits above it.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = FLIP_X | FLIP_Y | FLIP_DIAGONAL
TILE_MASK = (1 << 28) - 1


@dataclass(frozen=True)
class Drawing:
    """A picture that may be animated, and the attribute bits at each of its pixels."""

    frames: Array  # (count, height, width)
    holds: tuple[int, ...]  # how many sixtieths of a second each frame lasts; empty if it is still
    mask: Array  # (height, width)

    @property
    def size(self) -> Point:
        return self.mask.shape[1], self.mask.shape[0]

    def reshaped(self, change: Callable[[Array], Array]) -> "Drawing":
        """`change` works on the last two axes."""
        return Drawing(change(self.frames), self.holds, change(self.mask))

    def flipped(self, gid: int) -> "Drawing":
        return self.reshaped(lambda pixels: flipped(pixels, gid)) if gid & FLIPS else self

    def tinted(self, tint: Rgb) -> "Drawing":
        if tint == WHITE:
            return self
        channels = np.ascontiguousarray(self.frames)[..., None].view(np.uint8)
        product = (channels * np.array([*tint, 255], np.uint16) + 127) // 255
        return replace(self, frames=product.astype(np.uint8).view("<u4")[..., 0])


@dataclass(frozen=True)
class Stamp:
    """A drawing, and where its top left corner lies."""

    drawing: Drawing
    corner: Point


WHITE: Rgb = (255, 255, 255)


@dataclass(frozen=True)
class Style:
    """How a layer is shown, with the groups that hold it taken into account."""

    visible: bool = True
    offset: tuple[float, float] = (0, 0)
    parallax: tuple[float, float] = (1, 1)
    opacity: float = 1
    tint: Rgb = WHITE
    attributes: int = 0  # bits that everything on it has


@dataclass(frozen=True)
class TileLayer:
    name: str
    style: Style
    index: GidIndex

    @property
    def gids(self) -> Array:
        return self.index.gids


@dataclass(frozen=True)
class ImageLayer:
    name: str
    style: Style
    drawing: Drawing
    repeats: tuple[bool, bool]


@dataclass(frozen=True)
class MapObject:
    id: int
    kind: str
    x: int  # of its centre
    y: int
    properties: Properties  # with its size, angle and flips
    captions: Mapping[str, str]  # its name, and the words of a text object
    is_scenery: bool  # it is among its layer's stamps, so it needs no actor


@dataclass(frozen=True)
class Route:
    """A polygon or polyline whose corners the game follows."""

    name: str
    corners: Sequence[Point]
    is_closed: bool


@dataclass(frozen=True)
class ObjectLayer:
    name: str
    style: Style
    objects: Sequence[MapObject]
    stamps: Sequence[Stamp]  # its scenery and collision shapes, from the back
    routes: Sequence[Route] = ()


Layer: TypeAlias = TileLayer | ImageLayer | ObjectLayer


@dataclass(frozen=True)
class Tile:
    drawing: Drawing
    offset: Point  # from its usual place, at the bottom left of its cell
    is_shaped: bool  # its mask was drawn, rather than being its whole rectangle


@dataclass(frozen=True)
class Map:
    size: Point  # in cells of its own grid
    grid: Point  # the size of such a cell, in pixels
    layers: Sequence[Layer]  # from the back
    tiles: Mapping[int, Tile]  # by gid: those that are painted or named
    names: Mapping[str, int]  # gids
    render_order: str = "right-down"
    background: Rgb = (0, 0, 0)
    parallax_origin: tuple[float, float] = (0, 0)
    fixed_colours: Mapping[int, Rgb] = field(default_factory=dict)
    notes: Sequence[Diagnostic] = ()

    @property
    def size_pixels(self) -> Point:
        return self.size[0] * self.grid[0], self.size[1] * self.grid[1]


def flipped(pixels: Array, gid: int) -> Array:
    """The last two axes, as a gid's flip bits ask."""
    if gid & FLIP_DIAGONAL:
        pixels = pixels.swapaxes(-1, -2)
    return pixels[..., :: -1 if gid & FLIP_Y else 1, :: -1 if gid & FLIP_X else 1]


def nearest_pixel(position: float) -> int:
    """Rounded first to Tiled's precision, so that hosts' sines cannot disagree."""
    return int((round(position, 4) + 0.5) // 1)
