"""The screenshot and GIF keys. Files go in the current folder, under names that nothing has."""

import re
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from cart.files import write_atomically
from console.ui.look import Picture

if TYPE_CHECKING:
    from console.capture import GifRecorder

LONGEST_GIF_FRAMES = 5 * 60 * 60


class Camera:
    def __init__(self) -> None:
        self._gif: GifRecorder | None = None

    @property
    def filming(self) -> bool:
        return self._gif is not None

    @property
    def full(self) -> bool:
        return self._gif is not None and self._gif.frames >= LONGEST_GIF_FRAMES

    def screenshot(self, picture: Picture, title: str) -> Path:
        from console.capture import png_bytes

        return _keep(png_bytes(picture), title, "png")

    def film(self, picture: Picture) -> None:
        """Adds a frame to the GIF, or starts one."""
        from console.capture import GifRecorder

        self._gif = self._gif or GifRecorder()
        self._gif.add(picture)

    def end_film(self, title: str) -> Path | None:
        gif, self._gif = self._gif, None
        return _keep(gif.to_bytes(), title, "gif") if gif else None


def _keep(data: bytes, title: str, suffix: str) -> Path:
    stem = re.sub(r"\W+", "-", title.lower())[:40].strip("-") or "koma"
    return write_numbered(Path(f"{stem}.{suffix}"), data)


def write_numbered(like: Path, data: bytes) -> Path:
    """For a name like run.gif, writes run-001.gif, or the next number that is free."""
    names = (like.with_stem(f"{like.stem}-{number:03}") for number in count(1))
    path = next(name for name in names if not (name.exists() or name.is_symlink()))
    write_atomically(path, data)
    return path
