"""Results of earlier builds, on disk. An entry is used only while its sources are the same.

Those are its key, the files read for it, and the code that made it. The cache may be deleted at any
time, and a damaged entry counts as absent.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from asm.diagnostics import Diagnostic, Edit, Fix, Location
from cart.build.sandbox import Sandbox

MAX_CACHE_BYTES = 256 << 20
MAX_ENTRIES = 500
_SUFFIX = ".koma-cache"
_CHECKSUM_BYTES = 32


@dataclass(frozen=True)
class CacheEntry:
    facts: Any  # anything that JSON holds
    blobs: Mapping[str, bytes]
    seen: Mapping[str, str] = field(default_factory=dict)  # a Sandbox's digests


class DiskCache:
    def __init__(self) -> None:
        self._folder = cache_folder()
        self._code = code_digest(Path(__file__).parents[2])

    def recall(self, key: object, sandbox: Sandbox | None = None) -> CacheEntry | None:
        """What was stored under a key with the same repr. The sandbox checks its files."""
        path = self._path(key)
        entry = read_entry(path)
        if not entry or (sandbox and not sandbox.still_sees(entry.seen)):
            return None
        with suppress(OSError):
            os.utime(path)  # the least recently used go first
        return entry

    def store(self, key: object, entry: CacheEntry) -> None:
        """Keep an entry if the disk allows."""
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_entry(self._path(key), entry)
            _prune(self._folder)

    def memo(self, key: object, make: Callable[[], bytes]) -> bytes:
        """The result of slow work that depends on nothing but its key."""
        if not (entry := self.recall(key)):
            self.store(key, entry := CacheEntry(None, {"result": make()}))
        return entry.blobs["result"]

    def _path(self, key: object) -> Path:
        return self._folder / (sha256(ascii((self._code, key)).encode()).hexdigest() + _SUFFIX)


def read_entry(path: Path) -> CacheEntry | None:
    try:
        data = memoryview(path.read_bytes())
    except OSError:
        return None
    body = data[_CHECKSUM_BYTES:]
    if _checksum(path, body) != data[:_CHECKSUM_BYTES]:
        return None
    at = 4 + int.from_bytes(body[:4], "little")
    facts, sizes, seen = json.loads(bytes(body[4:at]))
    blobs = {}
    for name, size in sizes.items():
        blobs[name] = bytes(body[at : at + size])
        at += size
    return CacheEntry(facts, blobs, seen)


def write_entry(path: Path, entry: CacheEntry) -> None:
    """The checksum makes a torn write harmless."""
    sizes = {name: len(blob) for name, blob in entry.blobs.items()}
    header = json.dumps([entry.facts, sizes, entry.seen]).encode()
    body = b"".join([len(header).to_bytes(4, "little"), header, *entry.blobs.values()])
    path.write_bytes(_checksum(path, body) + body)


def diagnostic_from(facts: dict[str, Any]) -> Diagnostic:
    """The reverse of `dataclasses.asdict`, after a trip through JSON."""
    where = facts["where"] and Location(**facts["where"])
    related = tuple(Location(**place) for place in facts["related"])
    fixes = tuple(
        Fix(title, tuple(Edit(Location(**place), text) for place, text in edits))
        for title, edits in facts["fixes"]
    )
    notes = tuple(facts["notes"])
    return replace(Diagnostic(**facts), where=where, notes=notes, related=related, fixes=fixes)


def _checksum(path: Path, body: bytes | memoryview) -> bytes:
    digest = sha256(path.name.encode())
    digest.update(body)
    return digest.digest()


def cache_folder() -> Path:
    folder = os.environ.get("KOMA_CACHE")
    if not folder:
        from platformdirs import user_cache_dir

        folder = user_cache_dir("koma80", appauthor=False)
    return Path(folder)


def _prune(folder: Path) -> None:
    with os.scandir(folder) as entries:
        kept = [(each.stat(), each.path) for each in entries if each.name.endswith(_SUFFIX)]
    total = 0
    for rank, (status, path) in enumerate(sorted(kept, key=lambda pair: -pair[0].st_mtime)):
        total += status.st_size
        if total > MAX_CACHE_BYTES or rank >= MAX_ENTRIES:
            os.unlink(path)


@cache  # a process goes on running the code that it loaded
def code_digest(root: Path) -> str:
    """Changes with the assembler, the importers, and the installed libraries that they use."""
    digest = sha256(os.fsencode(root))
    for package in ("asm", "cart"):
        for module in sorted(_modules(str(root / package))):
            status = os.stat(module)  # as Python itself judges its bytecode
            digest.update(b"%d %d " % (status.st_mtime_ns, status.st_size))
    for library in ("PIL", "numpy", "miniaudio", "soundfile", "mido", "anyascii"):
        if (spec := find_spec(library)) and spec.origin:
            digest.update(str(os.stat(spec.origin).st_mtime_ns).encode())
    return digest.hexdigest()


def _modules(folder: str) -> list[str]:
    """Quicker than `rglob`, which also lists the bytecode."""
    found = []
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for each in entries:
            if each.name.endswith(".py"):
                found.append(each.path)
            elif each.name != "__pycache__" and each.is_dir():
                found += _modules(each.path)
    return found
