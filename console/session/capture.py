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
            self.draft.write(b"".join(self._encoded_pending()))
            rows, columns = (numpy.flatnonzero(changed.any(axis)) for axis in (1, 0))
            box = numpy.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
            self._pending = _indexed(pixels[box], changed[box]), (int(columns[0]), int(rows[0]))
            self._shown, self._delay_ms = pixels, 0
        self._delay_ms += GIF_DELAY_MS

    def finish(self, instead: Path | None = None) -> None:
        self.draft.write(b"".join([*self._encoded_pending(), b";"]))
        self.draft.commit(instead)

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
