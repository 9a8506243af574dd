"""Results of earlier builds, on disk. A record is used only while its sources are the same.

Those are its key, the files read for it, and the code that made it. The cache may be deleted at any
time, and a damaged record counts as absent.
"""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from asm.diagnostics import Diagnostic, Location
from cart.build.sandbox import Sandbox

MAX_CACHE_BYTES = 256 << 20
MAX_RECORDS = 500
_SUFFIX = ".koma-cache"
_CHECKSUM_BYTES = 32


@dataclass(frozen=True)
class Record:
    facts: Any  # anything that JSON holds
    blobs: Mapping[str, bytes]
    seen: Mapping[str, str] = field(default_factory=dict)  # a Sandbox's digests


def recall(key: object, sandbox: Sandbox | None = None) -> Record | None:
    """What was stored under a key with the same repr. The sandbox checks its files."""
    path = _path(key)
    try:
        data = memoryview(path.read_bytes())
    except OSError:
        return None
    body = data[_CHECKSUM_BYTES:]
    if _checksum(path, body) != data[:_CHECKSUM_BYTES]:
        return None
    at = 4 + int.from_bytes(body[:4], "little")
    facts, sizes, seen = json.loads(bytes(body[4:at]))
    if sandbox and not sandbox.still_sees(seen):
        return None
    blobs = {}
    for name, size in sizes.items():
        blobs[name] = bytes(body[at : at + size])
        at += size
    with suppress(OSError):
        os.utime(path)  # the least recently used go first
    return Record(facts, blobs, seen)


def store(key: object, record: Record) -> None:
    """Keep a record if the disk allows. The checksum makes a torn write harmless."""
    path = _path(key)
    sizes = {name: len(blob) for name, blob in record.blobs.items()}
    header = json.dumps([record.facts, sizes, record.seen]).encode()
    body = b"".join([len(header).to_bytes(4, "little"), header, *record.blobs.values()])
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.write_bytes(_checksum(path, body) + body)
        _prune(path.parent)


def diagnostic_from(facts: dict[str, Any]) -> Diagnostic:
    """The reverse of `dataclasses.asdict`, after a trip through JSON."""
    where = facts["where"] and Location(**facts["where"])
    return replace(Diagnostic(**facts), where=where, notes=tuple(facts["notes"]))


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


def _path(key: object) -> Path:
    return cache_folder() / (sha256(ascii((_code_digest(), key)).encode()).hexdigest() + _SUFFIX)


def _prune(folder: Path) -> None:
    with os.scandir(folder) as entries:
        records = [(each.stat(), each.path) for each in entries if each.name.endswith(_SUFFIX)]
    total = 0
    for rank, (status, path) in enumerate(sorted(records, key=lambda pair: -pair[0].st_mtime)):
        total += status.st_size
        if total > MAX_CACHE_BYTES or rank >= MAX_RECORDS:
            os.unlink(path)


@cache
def _code_digest() -> str:
    """Changes with the assembler, the importers, and the installed libraries that they use."""
    digest = sha256()
    root = Path(__file__).parents[2]
    for package in ("asm", "cart"):
        for path in sorted((root / package).rglob("*.py")):
            digest.update(path.read_bytes())
    for library in ("PIL", "numpy", "miniaudio"):
        if (spec := find_spec(library)) and spec.origin:
            digest.update(str(os.stat(spec.origin).st_mtime_ns).encode())
    return digest.hexdigest()
