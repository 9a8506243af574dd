"""The screenshot and GIF keys. Files go in the current folder, under names that nothing has."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from asm.diagnostics import Failure
from console.session.numbered_files import free_name, write_numbered
from console.ui.host.theme import Picture

if TYPE_CHECKING:
    from console.session.capture import GifRecorder

LONGEST_GIF_FRAMES = 5 * 60 * 60


class Screenshots:
    def __init__(self) -> None:
        self._gif: GifRecorder | None = None

    @property
    def is_recording(self) -> bool:
        return self._gif is not None

    @property
    def is_full(self) -> bool:
        gif = self._gif
        return gif is not None and (gif.frames >= LONGEST_GIF_FRAMES or bool(gif.draft.error))

    def screenshot(self, picture: Picture, title: str) -> Path:
        from console.session.capture import png_bytes

        return write_numbered(_name(title, "png"), png_bytes(picture))

    def start_gif(self, picture: Picture, title: str) -> None:
        """A folder that will not take the GIF is refused now, before there is anything to lose."""
        from console.session.capture import GifRecorder

        self._gif = GifRecorder(free_name(_name(title, "gif")))
        self._gif.add(picture)

    def add_to_gif(self, picture: Picture) -> None:
        if self._gif:
            with suppress(Failure):  # a full disk makes it `is_full`, and `end_gif` says so
                self._gif.add(picture)

    def end_gif(self, title: str) -> Path | None:
        gif, self._gif = self._gif, None
        if not gif:
            return None
        path = free_name(_name(title, "gif"))
        gif.finish(path)
        return path


def _name(title: str, suffix: str) -> Path:
    stem = re.sub(r"\W+", "-", title.lower())[:40].strip("-") or "koma"
    return Path(f"{stem}.{suffix}")
