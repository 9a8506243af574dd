"""The one rule by which a name finds a file, so that a project from Windows builds anywhere."""

import os
from collections.abc import Callable
from pathlib import Path

from asm.diagnostics import failure


class Finder:
    """Each part of a path means the entry spelt exactly so, or else the one that differs only in
    letter case or in how its accents are encoded.

    A folder is listed once, so a Finder lasts for one build.
    """

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def find(self, path: Path, read: Callable[[Path], bytes]) -> tuple[Path, bytes]:
        """A file's real name and contents. Like `read`, raises FileNotFoundError for none."""
        try:
            return path, read(path)
        except FileNotFoundError:
            matches = self.matches(path)
            if not matches:
                raise
        if len(matches) > 1:
            twins = zip(path.parts, *(match.parts for match in matches), strict=True)
            asked, *names = next(parts for parts in twins if parts[1] != parts[2])
            raise failure(f"{asked} could be {' or '.join(names)}", help="spell it exactly")
        return matches[0], read(matches[0])

    def matches(self, path: Path) -> list[Path]:
        """What the path may mean on disk: nothing, one file, or several if it is ambiguous."""
        found = Path()
        for depth, part in enumerate(path.parts, 1):
            if not os.path.exists(found / part):
                twins = self._listing(found).get(_folded(part), [])
                if len(twins) != 1:
                    return [found.joinpath(twin, *path.parts[depth:]) for twin in twins]
                part = twins[0]
            found /= part
        return [found]

    def _listing(self, folder: Path) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            if os.path.isdir(folder) and os.access(folder, os.R_OK):
                for name in sorted(os.listdir(folder)):
                    listing.setdefault(_folded(name), []).append(name)
        return self._listings[folder]


def _folded(name: str) -> str:
    if name.isascii():
        return name.lower()
    import unicodedata

    return unicodedata.normalize("NFD", name).casefold()
