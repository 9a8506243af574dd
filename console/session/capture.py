"""Pictures and sound as PNG, GIF and WAV. The recorders write as they go, in constant memory."""

import io
import struct
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from asm.diagnostics import Location, failure
from cart.files import Draft
from cart.hardware import NAMES

SAMPLE_RATE = NAMES["SAMPLE_RATE"]
SCREEN_SIZE = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]
MAX_WAV_HOURS = 6  # a WAV file's sizes are 32 bits
MAX_WAV_BYTES = MAX_WAV_HOURS * 3600 * SAMPLE_RATE * 4
GIF_DELAY_MS = 20  # delays are hundredths of a second, so a GIF shows five frames of each six
MAX_GIF_DELAY_MS = 600_000


def png_bytes(picture: NDArray[numpy.uint8]) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).convert("RGB").save(file, "PNG")
    return file.getvalue()


class GifRecorder:
    """Takes every frame's picture. Each is encoded at once, and only the part that changed."""

    def __init__(self, path: Path) -> None:
        self.frames = 0
        self.draft = Draft(path)
        self.draft.write(_gif_header())
        self._palette = _Palette()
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
        else:
            changed = pixels != self._shown
            changed[0, 0] |= self._delay_ms >= MAX_GIF_DELAY_MS
        if changed.any():
            self.draft.write(self._encoded_pending())
            rows, columns = (numpy.flatnonzero(changed.any(axis)) for axis in (1, 0))
            box = numpy.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            image = self._palette.indexed(pixels[box], changed[box])
            self._pending = image, (int(columns[0]), int(rows[0]))
            self._shown, self._delay_ms = pixels, 0
        self._delay_ms += GIF_DELAY_MS

    def finish(self, instead: Path | None = None) -> None:
        self.draft.write(self._encoded_pending() + b";")
        self.draft.commit(instead)

    def _encoded_pending(self) -> bytes:
        if self._pending is None:
            return b""
        image, offset = self._pending
        parts = GifImagePlugin.getdata(
            image,
            offset,
            duration=self._delay_ms,
            include_color_table=True,
            disposal=1,
            transparency=image.info.get("transparency"),
        )
        data = b"".join(parts)
        parts.clear()  # Pillow holds the list in a reference cycle, until a full collection
        return data


class _Palette:
    """Lasts from picture to picture, since looking colours up is faster than sorting them."""

    def __init__(self) -> None:
        self._colours = numpy.zeros(0, numpy.uint32)  # those of indices 1 and up
        self._index_of = numpy.zeros(1 << 24, numpy.uint8)  # 0 for one that is not among them

    def indexed(self, pixels: NDArray[numpy.uint32], changed: NDArray[numpy.bool_]) -> Image.Image:
        """Exact while the changed pixels have at most 255 colours. The rest are transparent."""
        rgb = pixels & numpy.uint32(0xFFFFFF)
        grid = self._index_of.take(rgb)
        if (unknown := changed & (grid == 0)).any():
            if not self._add(rgb[unknown]):
                self._index_of[self._colours] = 0
                self._colours = self._colours[:0]
                if not self._add(rgb[changed]):
                    return _quantized(pixels, changed)
            grid = self._index_of.take(rgb)
        grid *= changed
        return _image(grid, self._colours.view(numpy.uint8).reshape(-1, 4)[:, :3].tobytes())

    def _add(self, rgb: NDArray[numpy.uint32]) -> bool:
        """Whether there was room."""
        ordered = numpy.sort(rgb)  # numpy.unique takes twice as long
        colours = numpy.append(self._colours, ordered[numpy.append(True, numpy.diff(ordered) != 0)])
        if len(colours) > 255:
            return False
        self._colours = colours
        self._index_of[colours] = numpy.arange(1, len(colours) + 1)
        return True


def _quantized(pixels: NDArray[numpy.uint32], changed: NDArray[numpy.bool_]) -> Image.Image:
    strip = Image.fromarray(pixels[changed].view(numpy.uint8).reshape(1, -1, 4)).convert("RGB")
    reduced = strip.quantize(255, Image.Quantize.MEDIANCUT)
    grid = numpy.zeros(pixels.shape, numpy.uint8)
    grid[changed] = numpy.asarray(reduced)[0] + 1
    return _image(grid, bytes(reduced.getpalette() or ())[: 255 * 3])


def _image(grid: NDArray[numpy.uint8], palette: bytes) -> Image.Image:
    """Index 0 is transparent, and `palette` has the others."""
    image = Image.fromarray(grid)
    image.putpalette(bytes(3) + palette)
    image.info = {} if grid.all() else {"transparency": 0}
    return image


class WavRecorder:
    """Takes every frame's samples."""

    def __init__(self, path: Path) -> None:
        self._draft = Draft(path)
        self._size = 0
        self._draft.write(_wav_header(0))

    def check_room(self, frames: int) -> None:
        if self._size + frames * NAMES["FRAME_SAMPLES"] * 4 > MAX_WAV_BYTES:
            where = Location(str(self._draft.path))
            raise failure(f"a WAV file holds at most {MAX_WAV_HOURS} hours", where)

    def add(self, samples: NDArray[numpy.int16]) -> None:
        self.check_room(1)
        self._draft.write(samples.tobytes())
        self._size += samples.nbytes

    def finish(self) -> None:
        self._draft.write(_wav_header(self._size), at=0)
        self._draft.commit()


def _wav_header(size: int) -> bytes:
    """For 16-bit stereo PCM."""
    format = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 2, SAMPLE_RATE, SAMPLE_RATE * 4, 4, 16)
    return struct.pack("<4sI4s24s4sI", b"RIFF", 36 + size, b"WAVE", format, b"data", size)


def is_wav(data: bytes) -> bool:
    """Whether a WavRecorder could have written it. Likewise `is_png` and `is_gif`."""
    size = int.from_bytes(data[40:44], "little")
    return size % (NAMES["FRAME_SAMPLES"] * 4) == 0 and data[8:40] == _wav_header(0)[8:40]


def is_png(data: bytes) -> bool:
    rgb_header = struct.pack(">4sIIBB", b"IHDR", *SCREEN_SIZE, 8, 2)
    return data[12:26] == rgb_header and data[37:41] == b"IDAT"  # an editor adds other chunks


def is_gif(data: bytes) -> bool:
    return data.startswith(_gif_header())


def _gif_header() -> bytes:
    return b"".join(GifImagePlugin.getheader(Image.new("P", SCREEN_SIZE), info={"loop": 0})[0])
