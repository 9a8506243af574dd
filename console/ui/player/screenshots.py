"""The screenshot and GIF keys. Files go in the current folder, under names that nothing has."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from asm.diagnostics import Failure
from cart.files import write_atomically
from console.ui.host.theme import Picture

if TYPE_CHECKING:
    from console.session.capture import GifRecorder

LONGEST_GIF_FRAMES = 5 * 60 * 60


class Screenshots:
    def __init__(self) -> None:
        self._gif: GifRecorder | None = None

    @property
    def filming(self) -> bool:
        return self._gif is not None

    @property
    def full(self) -> bool:
        gif = self._gif
        return gif is not None and (gif.frames >= LONGEST_GIF_FRAMES or bool(gif.draft.error))

    def screenshot(self, picture: Picture, title: str) -> Path:
        from console.session.capture import png_bytes

        return write_numbered(_name(title, "png"), png_bytes(picture))

    def start_film(self, picture: Picture, title: str) -> None:
        """A folder that will not take the GIF is refused now, before there is anything to lose."""
        from console.session.capture import GifRecorder

        self._gif = GifRecorder(_numbered(_name(title, "gif")))
        self._gif.add(picture)

    def film(self, picture: Picture) -> None:
        if self._gif:
            with suppress(Failure):  # a full disk makes it `full`, and `end_film` says so
                self._gif.add(picture)

    def end_film(self, title: str) -> Path | None:
        gif, self._gif = self._gif, None
        if not gif:
            return None
        path = _numbered(_name(title, "gif"))
        gif.finish(path)
        return path


def write_numbered(like: Path, data: bytes) -> Path:
    """For a name like run.gif, writes run-001.gif, or the next number that is free."""
    path = _numbered(like)
    write_atomically(path, data)
    return path


def _numbered(like: Path) -> Path:
    names = (like.with_stem(f"{like.stem}-{number:03}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _name(title: str, suffix: str) -> Path:
    stem = re.sub(r"\W+", "-", title.lower())[:40].strip("-") or "koma"
    return Path(f"{stem}.{suffix}")
