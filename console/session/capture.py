"""Pictures and sound as PNG, GIF and WAV. The recorders write as they go, in constant memory."""

import io
import struct
from collections.abc import Callable
from pathlib import Path

import numpy
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from asm.diagnostics import Location, failure
from cart.files import Draft
from cart.hardware import NAMES
from console.core.gif_frames import NO_CHANGE, find_change

SAMPLE_RATE = NAMES["SAMPLE_RATE"]
SCREEN_SIZE = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]
MAX_WAV_HOURS = 6  # a WAV file's sizes are 32 bits
MAX_WAV_BYTES = MAX_WAV_HOURS * 3600 * SAMPLE_RATE * 4
GIF_DELAY_MS = 20  # delays are hundredths of a second, so a GIF shows five frames of each six
MAX_GIF_DELAY_MS = 600_000
HEADER_BYTES = 4096  # more than `is_wav`, `is_png` and `is_gif` look at


def png_bytes(picture: NDArray[numpy.uint8]) -> bytes:
    file = io.BytesIO()
    Image.fromarray(picture).convert("RGB").save(file, "PNG")
    return file.getvalue()


class GifRecorder:
    """Takes every frame's picture, and stores the part that changed."""

    def __init__(self, path: Path) -> None:
        self.frames = 0
        self.draft = Draft(path)
        self.draft.write(_gif_header())
        self._shown = numpy.zeros((*SCREEN_SIZE[::-1], 4), numpy.uint8)  # no picture is transparent
        self._pending = b""  # the last image, for its delay may yet grow
        self._delay_ms = 0

    def add(self, picture: NDArray[numpy.uint8]) -> None:
        self.add_lazily(lambda: picture)

    def add_lazily(self, draw: Callable[[], NDArray[numpy.uint8]]) -> None:
        """A frame that the GIF leaves out is never drawn."""
        self.frames += 1
        if self.frames % 6 == 0:
            return
        change = find_change(draw(), self._shown)
        if change or self._delay_ms >= MAX_GIF_DELAY_MS:
            self._write_pending()
            self._pending, self._delay_ms = (change or NO_CHANGE).encoded(), 0
        self._delay_ms += GIF_DELAY_MS

    def finish(self, instead: Path | None = None) -> None:
        self._write_pending()
        self.draft.write(b";")
        self.draft.commit(instead)

    def _write_pending(self) -> None:
        if self._pending:
            # The graphic control extension: keep the last frame, and index 0 is transparent.
            control = struct.pack("<4BH2x", 0x21, 0xF9, 4, 0b101, self._delay_ms // 10)
            self.draft.write(control + self._pending)
            self._pending = b""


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
