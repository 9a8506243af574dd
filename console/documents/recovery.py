"""Copies of unsaved files, in a hidden folder of the project, for after a kill.

A copy is a line of JSON (its version, the file's name, and the digest of the file that the work
began from) and then the unsaved bytes.
"""

import json
import operator
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from asm.diagnostics import Failure, Location, check_version, failure
from cart.build.sandbox import MAX_FILE_BYTES
from cart.files import read_limited, write_atomically
from console.documents.buffer import Buffer, digest, is_inside

FOLDER = ".koma-unsaved"
VERSION = 1
_SUFFIX = ".unsaved"


class Copy(NamedTuple):
    name: str
    base: str
    data: bytes


class Recovery:
    def __init__(self, project: Path) -> None:
        self._project, self._folder = project, project / FOLDER
        self._kept: dict[str, Copy] = {}

    def read(self) -> Iterator[Copy]:
        """One from a later release is refused, since new work would be written over it."""
        for path in sorted(self._folder.glob(f"*{_SUFFIX}")):
            if found := self._read(path):
                version, copy = found
                check_version("this unsaved work", version, VERSION, Location(str(path)))
                self._kept[copy.name] = copy
                yield copy

    def _read(self, path: Path) -> tuple[int, Copy] | None:
        """The project may be untrusted, so a copy may name no hidden file and none outside it."""
        with suppress(Failure, ValueError, LookupError, TypeError, RecursionError):
            header, _, data = read_limited(path, 2 * MAX_FILE_BYTES, "copy").partition(b"\n")
            facts = json.loads(header)
            real = Path(os.path.realpath(self._project / facts["name"]))
            parts = real.relative_to(self._project).parts
            if parts and not any(part.startswith(".") for part in parts):
                return operator.index(facts["version"]), Copy(facts["name"], facts["base"], data)
        return None

    def keep(self, unsaved: Iterable[Buffer]) -> None:
        """Copies these, and removes the copies of any that have been saved or undone since."""
        wanted = {each.name: Copy(each.name, each.base, each.data) for each in unsaved}
        if not (wanted or self._kept):
            return
        try:
            for name, copy in wanted.items():
                if self._kept.get(name) != copy or not self._path(name).exists():
                    self._write(copy)
            for name in self._kept.keys() - wanted.keys():
                self._path(name).unlink(missing_ok=True)
                del self._kept[name]
            if [path.name for path in self._folder.glob("*")] == [".gitignore"]:
                self._inside(".gitignore").unlink()
                self._folder.rmdir()
        except OSError as error:
            message = f"unsaved work cannot be copied to {FOLDER}: {error.strerror}"
            raise failure(message, Location(str(self._folder))) from None

    def _write(self, copy: Copy) -> None:
        if not (ignore := self._inside(".gitignore")).exists():
            self._folder.mkdir(exist_ok=True)
            write_atomically(ignore, b"*\n")
        header = json.dumps({"version": VERSION, "name": copy.name, "base": copy.base})
        write_atomically(self._path(copy.name), header.encode() + b"\n" + copy.data)
        self._kept[copy.name] = copy

    def _path(self, name: str) -> Path:
        return self._inside(digest(ascii(name).encode())[:16] + _SUFFIX)

    def _inside(self, name: str) -> Path:
        if self._folder.is_symlink() or not is_inside(self._folder / name, self._folder):
            raise failure(f"{FOLDER} holds a link, so unsaved work is not copied", help="delete it")
        return self._folder / name
