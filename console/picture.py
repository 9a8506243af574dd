"""Questions about a machine's picture, for debuggers and tests. None changes the machine."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cart.hardware import NAMES
from cart.hardware.video import BLEND, HEIGHT, LAYER, WIDTH
from console.core._koma import ffi, lib
from console.machine import PICTURE_SHAPE, Machine

Source = Literal["backdrop", "tile", "bitmap", "sprite"]
SOURCES: tuple[Source, ...] = ("backdrop", "tile", "bitmap", "sprite")
LAYERS = range(4)
MAX_SPRITES = NAMES["MAX_SPRITES"]


@dataclass(frozen=True)
class Hit:
    """One thing's part in a pixel."""

    source: Source
    number: int  # of the sprite or layer
    record: int  # bus address of the sprite, the cell, or else the layer's or video's registers
    pixel: int  # bus address of the source pixel, or of VIDEO_BACKDROP
    depth: int
    blend: str
    palette: int
    index: int  # in the palette; the sprite's ink, if it has one
    colour: tuple[int, int, int]  # after the line list, before blending and fading


def what_made(machine: Machine, x: int, y: int) -> list[Hit]:
    """Front to back: anything translucent, and then the one thing behind that hides the rest."""
    if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
        raise ValueError(f"({x}, {y}) is off the {WIDTH} x {HEIGHT} screen")
    hits = ffi.new("struct video_hit[]", MAX_SPRITES + len(LAYERS) + 1)
    return [
        Hit(
            SOURCES[hit.source],
            hit.number,
            hit.record,
            hit.pixel,
            hit.depth,
            BLEND.values[hit.blend],
            hit.palette,
            hit.index,
            tuple(hit.colour),
        )
        for hit in hits[0 : lib.video_hits(machine.core, x, y, hits)]
    ]


def dropped_sprites(machine: Machine) -> dict[int, list[int]]:
    """For each line that is over its budget, the numbers of the sprites left out."""
    dropped = np.zeros((HEIGHT, MAX_SPRITES), np.uint8)
    lib.video_dropped(machine.core, ffi.from_buffer("uint8_t[]", dropped))
    lines = np.flatnonzero(dropped.any(axis=1))
    return {int(y): np.flatnonzero(dropped[y]).tolist() for y in lines}


def sprite_corners(machine: Machine, number: int) -> list[tuple[float, float]] | None:
    """Where the image's corners fall on the screen, clockwise from its top left. None if hidden."""
    corners = ffi.new("int64_t[8]")
    if not lib.video_sprite_corners(machine.core, number, corners):
        return None
    return [(corners[n] / 256, corners[n + 1] / 256) for n in range(0, 8, 2)]


def render_only(
    machine: Machine, layers: Iterable[int] = (), *, sprites: bool = False, backdrop: bool = False
) -> NDArray[np.uint8]:
    """Part of the picture. Without the backdrop the rest is transparent, and nothing fades."""
    show = sum({1 << LAYERS[layer] for layer in layers})
    show |= lib.SHOW_SPRITES * sprites | lib.SHOW_BACKDROP * backdrop
    picture = np.empty(PICTURE_SHAPE, np.uint8)
    lib.video_render_only(machine.core, ffi.from_buffer("uint8_t[]", picture), show)
    return picture


def layer_by_line(machine: Machine, layer: int) -> list[bytes]:
    """A layer's registers on each line of the screen, as the line list leaves them."""
    registers = ffi.new("uint8_t[]", HEIGHT * LAYER.size)
    lib.video_layer_by_line(machine.core, LAYERS[layer], registers)
    data = ffi.buffer(registers)
    return [data[y * LAYER.size : (y + 1) * LAYER.size] for y in range(HEIGHT)]


def render_map(
    machine: Machine, layer: int, left: int, top: int, width: int, height: int, line: int = -1
) -> NDArray[np.uint8]:
    """A rectangle of a layer as it is stored: not scrolled, turned, repeated or blended.

    Given a `line` of the screen, it is the map that the line list has chosen there.
    """
    picture = np.zeros((height, width, 4), np.uint8)
    screen = np.empty(PICTURE_SHAPE, np.uint8)
    pixels = ffi.from_buffer("uint8_t[]", screen)
    limit = NAMES["MAX_LAYER_SIZE"]
    for y in range(max(0, -top), min(height, limit - top), HEIGHT):
        for x in range(max(0, -left), min(width, limit - left), WIDTH):
            lib.video_render_map(machine.core, pixels, LAYERS[layer], left + x, top + y, line + 1)
            picture[y : y + HEIGHT, x : x + WIDTH] = screen[: height - y, : width - x]
    return picture
