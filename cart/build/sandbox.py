"""A build's only way to files: it keeps to the allowed folders and remembers what it saw."""

import copy
import os
import stat
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from asm.diagnostics import Failure, Location, failure
from asm.syntax.finder import Finder
from cart.files import read_limited

MAX_FILE_BYTES = 64 << 20
MAX_TOTAL_BYTES = 1 << 30
MISSING = "?"  # starts the digest of a file that was looked for and not found


@dataclass
class _Snapshot:
    """Each file is read once, so a build agrees with itself even while an editor saves."""

    files: dict[str, tuple[bytes, str]] = field(default_factory=dict)  # with their digests
    real_folders: dict[str, str] = field(default_factory=dict)
    real_paths: dict[str, str] = field(default_factory=dict)  # of the files
    total_bytes: int = 0
    finder: Finder = field(default_factory=Finder)


class Sandbox:
    def __init__(self, folders: Iterable[Path], unsaved: Mapping[Path, bytes] = {}) -> None:
        """`unsaved` are an editor's contents of files, which stand in for those on disk."""
        self._unsaved = {os.path.realpath(path): data for path, data in unsaved.items()}
        self.folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
        self.seen: dict[str, str] = {}  # digest by path
        self.decoded: dict[object, Any] = {}  # what importers have made of the files
        self.kept: dict[object, Any] = {}
        self._snapshot = _Snapshot()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    def fresh(self) -> "Sandbox":
        """For a part of the same build, whose `seen` starts empty."""
        twin = copy.copy(self)
        twin.seen = {}
        return twin

    def with_unsaved(self, unsaved: Mapping[Path, bytes]) -> "Sandbox":
        """For the next build, if nothing on disk has changed. It reads only the others again."""
        twin, old = self.fresh(), self._snapshot
        twin._unsaved = {os.path.realpath(path): data for path, data in unsaved.items()}
        stale = {
            path
            for path in {*self._unsaved, *twin._unsaved}
            if self._unsaved.get(path) is not twin._unsaved.get(path)
        }
        files = {name: old.files[name] for name in old.files if old.real_paths[name] not in stale}
        total = sum(len(data) for data, _ in files.values())
        twin._snapshot = replace(old, files=files, total_bytes=total)
        return twin

    def unsaved_at(self, path: Path) -> bytes | None:
        return self._unsaved.get(self.real_path(path))

    def find(self, path: Path) -> tuple[Path, bytes]:
        """As `read`, but in any letter case, and with the file's real name first."""
        return self._snapshot.finder.find(path, self.read)

    def read(self, path: Path) -> bytes:
        """A file's bytes. Raises FileNotFoundError if there is none, so that a search may go on."""
        name = str(path)
        data, self.seen[name] = self._fetch(name)
        if self.seen[name].startswith(MISSING):
            raise FileNotFoundError(2, "No such file or directory", name)
        return data

    def with_suffix(self, folder: Path, suffix: str) -> list[Path]:
        """A folder's files with this ending. The list counts as seen, so a new one is noticed."""
        name = str(folder / f"*{suffix}")
        _, self.seen[name] = self._fetch(name)
        return _listed(Path(name))

    def still_sees(self, seen: Mapping[str, str]) -> bool:
        """Whether these files are all allowed, and as they were. If so, they count as seen."""
        try:
            same = all(self._fetch(name)[1] == digest for name, digest in seen.items())
        except Failure:
            return False
        if same:
            self.seen |= seen
        return same

    def files(self) -> list[str]:
        return [name for name, digest in self.seen.items() if not digest.startswith(MISSING)]

    def absent(self) -> dict[str, str]:
        """The names that were looked for in vain. A new file there would hide another."""
        return {name: digest for name, digest in self.seen.items() if digest.startswith(MISSING)}

    def check(self, path: Path | str) -> str:
        """Refuse a path that leads outside the folders. Returns where it leads."""
        try:
            real = self._allowed(path)
        except ValueError:
            raise failure(f"{str(path)!a} cannot be the name of a file") from None
        if not real:
            raise failure(
                f"{path} is outside the folders that this build may read",
                help="copy it into the project, or allow its folder with -I",
            )
        return real

    def has_folder(self, path: Path) -> bool:
        return bool(self._allowed(path)) and os.path.isdir(path)

    def _allowed(self, path: Path | str) -> str:
        """Its real path, or "" if that is outside the folders."""
        try:
            real = self._real(str(path))
        except OSError:
            if os.path.exists(path):  # through links too deep for realpath, but not for the system
                return ""
            real = os.path.realpath(path)
        return real if os.path.join(real, "").startswith(self.folders) else ""

    def _real(self, name: str) -> str:
        """As a strict `realpath`, but each folder's links are followed once in a build."""
        folder, last = os.path.split(name)
        if not stat.S_ISREG(os.lstat(name).st_mode):
            return os.path.realpath(name, strict=True)
        if folder not in self._snapshot.real_folders:
            self._snapshot.real_folders[folder] = os.path.realpath(folder, strict=True)
        return os.path.join(self._snapshot.real_folders[folder], last)

    def real_path(self, path: Path | str) -> str:
        """With no links in it."""
        try:
            return self._real(str(path))
        except OSError:
            return os.path.realpath(path)

    def _fetch(self, name: str) -> tuple[bytes, str]:
        snapshot = self._snapshot
        if name in snapshot.files:
            return snapshot.files[name]
        data = self._unsaved.get(snapshot.real_paths.setdefault(name, self.check(name)))
        if data is None and os.path.exists(name):
            data = read_limited(name, MAX_FILE_BYTES, "input")
        if data is None:
            found = b"", _absence(name, snapshot.finder)
        else:
            found = data, sha256(data).hexdigest()
            snapshot.total_bytes += len(data)
            if snapshot.total_bytes > MAX_TOTAL_BYTES:
                raise failure(f"a build reads at most {MAX_TOTAL_BYTES:,} bytes", Location(name))
        snapshot.files[name] = found
        return found


def still_absent(absent: Mapping[str, str]) -> bool:
    """Whether a search for each of `Sandbox.absent` would end as it did."""
    finder = Finder()
    return all(not os.path.exists(n) and _absence(n, finder) == was for n, was in absent.items())


def _absence(name: str, finder: Finder) -> str:
    """Stands for a file that is not there. It changes when one comes in another letter case."""
    path = Path(name)
    return MISSING + "\0".join(
        map(str, _listed(path) if path.stem == "*" else finder.matches(path))
    )


def _listed(pattern: Path) -> list[Path]:
    """Without hidden files, such as those that macOS leaves beside each real one."""
    return sorted(path for path in pattern.parent.glob("[!.]*") if path.suffix == pattern.suffix)
