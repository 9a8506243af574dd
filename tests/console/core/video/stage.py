"""A machine whose video registers are set from Python."""

import numpy as np

from cart.cart import Cart
from cart.hardware import NAMES
from cart.hardware.video import IMAGE, LAYER, LINE_ENTRY, SPRITE, VIDEO
from console.machine import Machine
from tests.records import View

RAM = NAMES["RAM_START"]
PALETTES, SPRITES, IMAGES, LINE_LIST = RAM, RAM + 0x1000, RAM + 0x4000, RAM + 0x6000
FREE = RAM + 0x10000


class Stage:
    """In its first palettes, colour n of palette p is (n, p, 0)."""

    def __init__(self, rom=b""):
        self.machine = Machine(Cart(rom=rom))
        self.clear()

    def clear(self):
        self.machine.reset()
        self.free, self.image_count, self.sprite_count, self.line_count = FREE, 0, 0, 0
        colours = [byte for palette in range(4) for n in range(256) for byte in (n, palette, 0)]
        self.write(PALETTES, bytes(colours))
        self.video(**{f"palette_{n}": PALETTES + 768 * n for n in range(4)})
        self.video(images=IMAGES, sprites=SPRITES, line_list=LINE_LIST)

    def write(self, address, data):
        self.machine.bus[address : address + len(data)] = data

    def store(self, array, dtype=np.uint8):
        """Returns its bus address."""
        data, address = np.asarray(array, dtype).tobytes(), self.free
        self.write(address, data)
        self.free += len(data)
        return address

    def set(self, record, address, values):
        View(self.machine.bus, record, address).set(**values)

    def video(self, **values):
        self.set(VIDEO, RAM + NAMES["VIDEO"], values)

    def layer(self, number, **values):
        self.set(LAYER, RAM + NAMES[f"LAYER{number}"], values)

    def bitmap(self, number, pixels, control=0, **values):
        height, width = np.shape(pixels)
        self.layer(number, control=NAMES["LAYER_KIND_BITMAP"] | control, map=self.store(pixels))
        self.layer(number, width=width, height=height, stride=width, **values)

    def image(self, picture=None, **values):
        """Returns its number."""
        self.image_count += 1
        if picture is not None:
            height, width = np.shape(picture)
            values |= {"pixels": self.store(picture), "width": width, "height": height}
        self.set(IMAGE, IMAGES + self.image_count * IMAGE.size, values)
        return self.image_count

    def sprite(self, image, x, y, **values):
        values = {"image": image, "x": x, "y": y, "scale_x": 256, "scale_y": 256} | values
        self.set(SPRITE, SPRITES + self.sprite_count * SPRITE.size, values)
        self.sprite_count += 1
        self.video(sprite_count=self.sprite_count)

    def line_entry(self, **values):
        self.set(LINE_ENTRY, LINE_LIST + self.line_count * LINE_ENTRY.size, values)
        self.line_count += 1
        self.video(line_count=self.line_count)

    def indices(self):
        return self.machine.render()[..., 0]
