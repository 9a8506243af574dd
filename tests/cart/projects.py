"""Small projects on disk, and reading their assets back out of the ROM."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from asm.diagnostics import Failure
from cart.load import load_cart

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def encoded(image, format="PNG", **options):
    output = io.BytesIO()
    image.save(output, format, **options)
    return output.getvalue()


def png(pixels):
    return encoded(Image.fromarray(np.array(pixels, np.uint8)))


def png_of_chunks(chunks):
    """Each is its kind and its data, and is given its length and checksum."""
    framed = ((len(each) - 4).to_bytes(4) + each + zlib.crc32(each).to_bytes(4) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def art(width, height, colours=20, seed=0):
    """RGBA noise in a few colours, one of them transparent."""
    random = np.random.default_rng(seed)
    palette = random.integers(0, 256, (colours + 1, 4), np.uint8)
    palette[:, 3], palette[0] = 255, 0
    return palette[random.integers(0, colours + 1, (height, width))]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def project(folder, manifest, files=(), uses=()):
    """`uses` are the optional labels that the program refers to."""
    main = "    nop\n" + "".join(f"    dw {label}\n" for label in uses)
    return write(folder, {"cart.toml": manifest, "main.asm": main, **dict(files)})


def built(folder, manifest, files=(), uses=()):
    return Rom(load_cart(project(folder, manifest, files, uses)))


def refusal(folder, manifest, files=(), uses=()):
    with pytest.raises(Failure) as caught:
        built(folder, manifest, files, uses)
    return str(caught.value)


def mutations(data, count, seed=0):
    """Damaged copies: bytes changed, dropped, repeated, or cut off."""
    random = np.random.default_rng(seed)
    for _ in range(count):
        start = int(random.integers(len(data)))
        end = start + int(random.integers(1, 6))
        junk = [b"", random.bytes(end - start), b"-1", b"9" * 12, b'"', b"0", data[start:end] * 2]
        tail = data[end:] if random.integers(10) else b""
        yield data[:start] + junk[random.integers(len(junk))] + tail


def assert_damage_is_refused(use, data, count):
    """`use` takes the whole data. Damaged copies raise nothing but Failure, and some raise that."""
    use(data)
    refusals = 0
    for damaged in mutations(data, count):
        try:
            use(damaged)
        except Failure:
            refusals += 1
    assert refusals


class Rom:
    """Reads a cart as the hardware would."""

    def __init__(self, cart):
        self.cart = cart
        self.notes = "\n".join(note.message for note in cart.notes)

    def __getitem__(self, symbol):
        return self.cart.debug.symbols[symbol]

    def bytes(self, label, count, offset=0):
        start = self.cart.debug.bus_addresses.get(label, self[label]) + offset
        return self.cart.rom[start : start + count]

    def words(self, label, count):
        return list(struct.unpack(f"<{count}h", self.bytes(label, 2 * count)))

    def colours(self, palette=0):
        colours = np.full((256, 4), 255, np.uint8)
        colours[:, :3] = np.frombuffer(self.bytes(f"palette_{palette}", 768), np.uint8).reshape(
            -1, 3
        )
        colours[0] = 0
        return colours

    def indices(self, address, *shape):
        return np.frombuffer(self.cart.rom, np.uint8, np.prod(shape), address).reshape(shape)

    def image(self, number, palette=0):
        """Its RGBA pixels and its pivot."""
        entry = self.bytes("images", 12, 12 * number)
        address, width, height, *pivot = struct.unpack("<IHHhh", entry)
        return self.colours(palette)[self.indices(address, height, width)], tuple(pivot)

    def steps(self, label):
        """An animation's steps as (frames, image), and the address that follows the last."""
        found = []
        while (step := struct.unpack("<BH", self.bytes(label, 3, 3 * len(found))))[0]:
            found.append(step)
        return found, step[1]

    def shown(self, label):
        """The colour in the middle of each step's image."""
        pictures = (self.image(image)[0] for _, image in self.steps(label)[0])
        return [tuple(p[len(p) // 2, p.shape[1] // 2, :3].tolist()) for p in pictures]

    def bitmap(self, name, palette=0, suffix=""):
        shape = self[f"bitmap_{name}_height"], self[f"bitmap_{name}_width"]
        return self.colours(palette)[self.indices(self[f"bitmap_{name}{suffix}"], *shape)]

    def cells(self, name, layer=""):
        shape = self[f"map_{name}_height"], self[f"map_{name}_width"]
        return self.indices(self[f"map_{name}{layer}"], *shape, 2).view("<u2")[..., 0]

    def map(self, name, layers=("",)):
        size = self[f"map_{name}_tile_size"]
        tiles = self.indices(self[f"map_{name}_tiles"], self[f"map_{name}_tile_count"], size, size)

        def square(cell):
            tile = tiles[cell & 0x1FFF].T if cell & 0x2000 else tiles[cell & 0x1FFF]
            return tile[:: -1 if cell & 0x4000 else 1, :: -1 if cell & 0x8000 else 1]

        picture = 0
        for layer in layers:
            over = np.block([[square(c) for c in row] for row in self.cells(name, layer).tolist()])
            picture = np.where(over, over, picture)
        return self.colours()[picture]
