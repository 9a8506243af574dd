"""A picture's file. Only a PNG can be written back whole."""

import warnings
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from asm.diagnostics import Location, failure
from cart.assets.images.image_files import MAX_PIXELS, open_still, to_rgba
from cart.assets.project import Decoded
from console.documents.document import Document
from console.documents.pictures.png import SIGNATURE, PngWriter, chunks
from console.documents.pictures.raster import Raster

_ORIENTATION = 0x0112  # EXIF's tag


class PictureDocument(Document[Raster]):
    _judged: tuple[bytes, str] | None = None

    @cached_property
    def _writer(self) -> PngWriter:
        return PngWriter()

    def decode(self, data: bytes) -> Raster:
        try:
            with warnings.catch_warnings(action="ignore"):
                image = open_still(data)
                if image.width * image.height > MAX_PIXELS:
                    raise ValueError(f"it has more than {MAX_PIXELS:,} pixels")
                return _raster(image)
        except Exception as error:  # Pillow's decoders raise a dozen kinds
            reason = "it is damaged" if isinstance(error, OSError) else error
            message = f"{self.buffer.name} cannot be opened as a picture: {reason}"
            raise failure(message, Location(str(self.buffer.path))) from None

    def encode(self, value: Raster) -> bytes:
        return Decoded(self._writer.write(value, self.buffer.data), value.colours)

    def edit(self, value: Raster, label: str) -> None:
        """A stroke that changes nothing leaves the file as it is."""
        if not value.equals(self.value):
            super().edit(value, label)

    def lossy(self) -> str:
        data = self.buffer.data
        if not self._judged or self._judged[0] is not data:
            self._judged = data, _lossy(data)
        return self._judged[1]

    def editable_copy(self, folder: Path) -> tuple[str, bytes]:
        return ".png", PngWriter().write(self.value) if self.lossy() else self.buffer.data


def _lossy(data: bytes) -> str:
    if not data.startswith(SIGNATURE):
        return "only a PNG can be written back whole"
    found = dict(chunks(data))
    if b"acTL" in found:
        return "it is an animated PNG"
    if data[24:25] == b"\x10":
        return "it has 16 bits a channel"
    return "it is turned by its EXIF data" if b"eXIf" in found and _is_turned(data) else ""


def _is_turned(data: bytes) -> bool:
    try:
        return bool(open_still(data).getexif().get(_ORIENTATION, 1) != 1)
    except Exception:  # opening it will say what is wrong
        return False


def _raster(image: Image.Image) -> Raster:
    if image.mode != "P" or image.format == "GIF" or image.getexif().get(_ORIENTATION, 1) != 1:
        rgba = to_rgba(image)
        return Raster(np.frombuffer(rgba.tobytes(), "<u4").reshape(rgba.height, rgba.width))
    pixels = np.asarray(image)
    count = max(len(image.getpalette() or ()) // 3, int(pixels.max()) + 1)
    every = image.crop((0, 0, count, 1))  # which keeps the palette and its transparency
    every.frombytes(bytes(range(count)))
    return Raster(pixels, tuple(np.frombuffer(every.convert("RGBA").tobytes(), "<u4").tolist()))
