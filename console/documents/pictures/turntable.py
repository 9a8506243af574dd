"""A frame as the console's own video hardware turns it about its pivot."""

import numpy as np

from cart.assets.images.pictures import Array
from cart.cart import Cart
from cart.hardware import NAMES
from cart.hardware.video import HEIGHT, IMAGE, SPRITE, VIDEO, WIDTH
from console.documents.pictures.shapes import Point
from console.machine import Machine
from console.picture import render_only

_PALETTE, _IMAGES = 0, 768  # in the ROM
_PIXELS = _IMAGES + 2 * IMAGE.size
_REGISTERS = NAMES["RAM_START"] + NAMES["VIDEO"]
_SPRITE = NAMES["RAM_START"] + 0x10000 - SPRITE.size


class Turntable:
    def __init__(self) -> None:
        self._machine = Machine(Cart(b"\0"))
        registers = VIDEO.pack(palette_0=_PALETTE, images=_IMAGES, sprites=_SPRITE, sprite_count=1)
        self._machine.bus[_REGISTERS : _REGISTERS + len(registers)] = registers

    def render(self, frame: Array, pivot: Point, angle: int, side: int) -> Array:
        """A square of RGBA, up to the screen's height, with the pivot in its middle."""
        colours = np.union1d(frame, [0]).astype("<u4")
        colours = colours[:: -(-len(colours) // 256)]  # too many for a palette: the build quantises
        indices = (np.searchsorted(colours, frame, "right") - 1).astype(np.uint8)
        palette = colours.view(np.uint8).reshape(-1, 4)[:, :3].tobytes().ljust(_IMAGES, b"\0")
        height, width = frame.shape
        image = IMAGE.pack(
            pixels=_PIXELS, width=width, height=height, pivot_x=pivot[0], pivot_y=pivot[1]
        )
        self._machine.insert(Cart(palette + bytes(IMAGE.size) + image + indices.tobytes()))
        x, y, one = WIDTH // 2, HEIGHT // 2, NAMES["SCALE_ONE"]
        sprite = SPRITE.pack(x=x, y=y, image=1, angle=angle % 256, scale_x=one, scale_y=one)
        self._machine.bus[_SPRITE : _SPRITE + len(sprite)] = sprite
        reach = min(side, HEIGHT) // 2
        return render_only(self._machine, sprites=True)[
            y - reach : y + reach, x - reach : x + reach
        ]
