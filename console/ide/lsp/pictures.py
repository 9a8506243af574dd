"""An asset's picture, small enough for a hover."""

import base64
import io
from contextlib import suppress

from PIL import Image

from asm.diagnostics import Failure
from cart.assets.entry import Entry
from cart.assets.images.colouring import palette_name
from cart.assets.images.image_files import opened, to_rgba
from cart.cart import Cart
from cart.hardware.video import IMAGE

_LARGEST = 160  # pixels on a side; editors cut a longer hover short
_MOST_ZOOM = 4


def picture(entry: Entry, number: int, cart: Cart | None) -> str:
    """As Markdown: the image of this number or, for 0, the entry's whole file."""
    with suppress(Failure):
        if image := (cart and _from_rom(entry, number, cart)) or _from_file(entry):
            return f"![{image.width} x {image.height}]({_data_uri(image)})"
    return ""


def _from_rom(entry: Entry, number: int, cart: Cart) -> Image.Image | None:
    debug = cart.debug
    if not debug or not 0 < number < debug.symbols.get("image_count", 0):
        return None
    addresses = debug.bus_addresses
    record = IMAGE.unpack(cart.rom, addresses["images"] + number * IMAGE.size)
    size, start = (record["width"], record["height"]), record["pixels"]
    colours = addresses.get(f"palette_{palette_name(entry)}")
    if colours is None or 0 in size:
        return None
    image = Image.frombytes("P", size, cart.rom[start : start + size[0] * size[1]])
    image.putpalette(cart.rom[colours : colours + 768])
    image.info["transparency"] = 0
    return image.convert("RGBA")


def _from_file(entry: Entry) -> Image.Image | None:
    if not isinstance(entry.table.get("file"), str):
        return None
    with opened(entry) as image:
        return to_rgba(image)


def _data_uri(image: Image.Image) -> str:
    zoom = min(_LARGEST // max(image.size), _MOST_ZOOM) or 1
    image = image.resize((image.width * zoom, image.height * zoom), Image.Resampling.NEAREST)
    image.thumbnail((_LARGEST, _LARGEST))
    file = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
