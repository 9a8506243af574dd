"""Pictures and sound as PNG, GIF and WAV bytes."""

import io
import wave

import numpy
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from asm.diagnostics import failure
from cart.hardware import NAMES

SAMPLE_RATE = NAMES["SAMPLE_RATE"]
MAX_WAV_HOURS = 6  # a WAV file's sizes are 32 bits
GIF_DELAY_MS = 20  # delays are hundredths of a second, so a GIF shows five frames of each six
MAX_GIF_DELAY_MS = 600_000


def png_bytes(picture: NDArray[numpy.uint8]) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).convert("RGB").save(file, "PNG")
    return file.getvalue()


class GifRecorder:
    """Takes every frame's picture. Each is encoded at once, and only the part that changed."""

    def __init__(self) -> None:
        self.frames = 0
        self._parts: list[bytes] = []
        self._shown: NDArray[numpy.uint32] | None = None
        self._pending: tuple[Image.Image, tuple[int, int]] | None = None  # its delay may yet grow
        self._delay_ms = 0

    def add(self, picture: NDArray[numpy.uint8]) -> None:
        self.frames += 1
        if self.frames % 6 == 0:
            return
        pixels = picture.view(numpy.uint32)[..., 0].copy()
        if self._shown is None:
            changed = numpy.ones(pixels.shape, bool)
            self._parts += GifImagePlugin.getheader(
                Image.new("P", pixels.shape[::-1]), info={"loop": 0}
            )[0]
        else:
            changed = pixels != self._shown
            changed[0, 0] |= self._delay_ms >= MAX_GIF_DELAY_MS
        if changed.any():
            self._parts += self._encoded_pending()
            rows, columns = (numpy.flatnonzero(changed.any(axis)) for axis in (1, 0))
            box = numpy.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            self._pending = _indexed(pixels[box], changed[box]), (int(columns[0]), int(rows[0]))
            self._shown, self._delay_ms = pixels, 0
        self._delay_ms += GIF_DELAY_MS

    def to_bytes(self) -> bytes:
        return b"".join([*self._parts, *self._encoded_pending(), b";"])

    def _encoded_pending(self) -> list[bytes]:
        if self._pending is None:
            return []
        image, offset = self._pending
        return GifImagePlugin.getdata(
            image,
            offset,
            duration=self._delay_ms,
            include_color_table=True,
            disposal=1,
            transparency=image.info.get("transparency"),
        )


def _indexed(pixels: NDArray[numpy.uint32], changed: NDArray[numpy.bool_]) -> Image.Image:
    """Exact while the changed pixels have at most 255 colours. The rest are transparent."""
    places = numpy.flatnonzero(changed)
    fresh = pixels.take(places)
    ordered = numpy.sort(fresh)  # numpy.unique takes twice as long
    colours = ordered[numpy.append(True, ordered[1:] != ordered[:-1])]
    if len(colours) < 256:
        indices = numpy.searchsorted(colours, fresh)
        palette = colours.view(numpy.uint8).reshape(-1, 4)[:, :3].tobytes()
    else:
        strip = Image.fromarray(fresh.view(numpy.uint8).reshape(1, -1, 4)).convert("RGB")
        reduced = strip.quantize(255, Image.Quantize.MEDIANCUT)
        indices, palette = numpy.asarray(reduced)[0], bytes(reduced.getpalette() or ())[: 255 * 3]
    clear = len(palette) // 3
    grid = numpy.full(pixels.shape, clear, numpy.uint8)
    grid.ravel()[places] = indices
    image = Image.fromarray(grid)
    image.putpalette(palette + bytes(3))
    image.info = {} if changed.all() else {"transparency": clear}
    return image


class WavRecorder:
    """Takes every frame's samples."""

    def __init__(self) -> None:
        self._samples = bytearray()

    def add(self, samples: NDArray[numpy.int16]) -> None:
        if len(self._samples) >= MAX_WAV_HOURS * 3600 * SAMPLE_RATE * 4:
            raise failure(f"a WAV file holds at most {MAX_WAV_HOURS} hours")
        self._samples += samples.tobytes()

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        with wave.open(file, "wb") as writer:
            writer.setnchannels(2)
            writer.setsampwidth(2)
            writer.setframerate(SAMPLE_RATE)
            writer.writeframes(self._samples)
        return file.getvalue()
