"""A build's only way to files: it keeps to the allowed folders and remembers what it saw."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from asm.diagnostics import Failure, Location, failure
from cart.files import read_limited

MAX_FILE_BYTES = 64 << 20
MISSING = ""  # the digest of a file that was looked for and not found
UNSTEADY = "?"  # the digest of one that changed between two reads: it matches nothing


class Sandbox:
    def __init__(self, folders: Iterable[Path]) -> None:
        self.folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
        self.seen: dict[str, str] = {}  # digest by path

    def read(self, path: Path) -> bytes:
        """A file's bytes. Raises FileNotFoundError if there is none, so that a search may go on."""
        name = str(path)
        if "\0" in name:
            raise failure("a file's name cannot hold a zero byte")
        real = os.path.realpath(name)
        if not self._allows(real):
            raise failure(
                f"{name} is outside the folders that this build may read",
                help="copy it into the project, or allow its folder with -I",
            )
        if not os.path.exists(real):
            self._note(name, MISSING)
            raise FileNotFoundError(2, "No such file or directory", name)
        data = read_limited(path, MAX_FILE_BYTES, "input")
        self._note(name, sha256(data).hexdigest())
        return data

    def still_sees(self, seen: Mapping[str, str]) -> bool:
        """Whether these files are all allowed, and as they were."""
        for name, digest in seen.items():
            try:
                self.read(Path(name))
            except FileNotFoundError:
                pass
            except Failure:
                return False
            if self.seen[name] != digest or digest == UNSTEADY:
                return False
        return True

    def fresh(self) -> "Sandbox":
        """The same folders, with nothing seen yet."""
        twin = Sandbox(())
        twin.folders = self.folders
        return twin

    def include(self, other: "Sandbox") -> None:
        """Count what another has seen as seen by this one."""
        for name, digest in other.seen.items():
            self._note(name, digest)

    def files(self) -> list[str]:
        return [name for name, digest in self.seen.items() if digest != MISSING]

    def has_folder(self, path: Path) -> bool:
        return self._allows(os.path.realpath(path)) and os.path.isdir(path)

    def _allows(self, real: str) -> bool:
        return os.path.join(real, "").startswith(self.folders)

    def _note(self, name: str, digest: str) -> None:
        if self.seen.setdefault(name, digest) != digest:
            self.seen[name] = UNSTEADY


def located(error: Failure, where: Location) -> Failure:
    """The same errors, with `where` for those that have no place of their own."""
    return Failure(*(d if d.where else replace(d, where=where) for d in error.diagnostics))
