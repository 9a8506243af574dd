"""The bundled games as a wheel carries them, already built, so that a first run is instant.

Each is a cache entry whose paths are relative to roms/, since it is built in one place and
installed in another. Like any entry, it is used only while its files are the same.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from cart.build.cache import CacheEntry, read_entry, write_entry
from cart.build.sandbox import Sandbox

FOLDER = "built"  # in roms/


def read_prebuilt(project: Path, sandbox: Sandbox) -> CacheEntry | None:
    roms = project.parent
    if not (entry := read_entry(_file(roms, project))):
        return None
    entry = _with_paths(entry, lambda path: str(roms / path))
    return entry if sandbox.still_sees(entry.seen) else None


def write_prebuilt(project: Path, entry: CacheEntry, installed_roms: Path) -> None:
    entry = _with_paths(entry, lambda path: Path(path).relative_to(project.parent).as_posix())
    (installed_roms / FOLDER).mkdir(parents=True, exist_ok=True)
    write_entry(_file(installed_roms, project), entry)


def _file(roms: Path, project: Path) -> Path:
    return roms / FOLDER / f"{project.name}.koma-cache"


def _with_paths(entry: CacheEntry, move: Callable[[str], str]) -> CacheEntry:
    *facts, sources = entry.facts  # the last are the paths of the cart's sources
    sources = {name: move(path) for name, path in sources.items()}
    seen = {move(path): digest for path, digest in entry.seen.items()}
    return replace(entry, facts=[*facts, sources], seen=seen)
