"""The bundled games as a wheel carries them, already built, so that a first run is instant.

Each is a cache entry whose paths are relative to roms/, since it is built in one place and
installed in another. Like any entry, it is used only while its files are the same.
"""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from cart.build.cache import CacheEntry, read_entry, write_entry
from cart.build.sandbox import Sandbox

FOLDER = "built"  # in roms/
_IN_ROMS = "<roms>/"


def read_prebuilt(project: Path, sandbox: Sandbox) -> CacheEntry | None:
    roms = project.parent
    if not (entry := read_entry(_file(roms, project))):
        return None
    entry = _with_paths(entry, _IN_ROMS, lambda rest: str(roms / rest))
    return entry if sandbox.still_sees(entry.seen) else None


def write_prebuilt(project: Path, entry: CacheEntry, installed_roms: Path) -> None:
    roms = f"{project.parent}{os.sep}"
    entry = _with_paths(entry, roms, lambda rest: _IN_ROMS + Path(rest).as_posix())
    (installed_roms / FOLDER).mkdir(parents=True, exist_ok=True)
    write_entry(_file(installed_roms, project), entry)


def _file(roms: Path, project: Path) -> Path:
    return roms / FOLDER / f"{project.name}.koma-cache"


def _with_paths(entry: CacheEntry, prefix: str, place: Callable[[str], str]) -> CacheEntry:
    """Wherever a path begins with `prefix`, `place` makes a new one from the rest of it."""
    path = re.compile(re.escape(prefix) + r"([^\0]*)")  # a Sandbox separates a list's paths by NUL

    def moved(value: Any) -> Any:
        if isinstance(value, dict):
            return {moved(key): moved(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [moved(each) for each in value]
        return path.sub(lambda found: place(found[1]), value) if isinstance(value, str) else value

    return replace(entry, facts=moved(entry.facts), seen=moved(entry.seen))
