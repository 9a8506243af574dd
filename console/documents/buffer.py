"""One file's bytes in the editor, beside those on disk."""

import os
from hashlib import sha256
from pathlib import Path

from asm.diagnostics import Location, failure
from cart.build.sandbox import MAX_FILE_BYTES
from cart.files import read_limited, write_atomically


def digest(data: bytes | None) -> str:
    return "" if data is None else sha256(data).hexdigest()


def is_inside(path: Path, folder: Path) -> bool:
    """After links are followed. `folder` has none."""
    return Path(os.path.realpath(path)).is_relative_to(folder)


class Buffer:
    """`data` is what the editor shows. Change it through `Project.change`, which can be undone."""

    def __init__(self, path: Path, folder: Path) -> None:
        self.path, self._folder = path, folder
        self.name = Path(os.path.relpath(path, folder)).as_posix()
        self._stamp: object = None
        self.inode = 0  # as last seen, by which the file is known if it is renamed
        self.on_disk: bytes | None = None  # None if there is no such file
        self.last_seen = b""  # on disk, even if the file has gone since
        self.look_at_disk()
        self.data = self.last_seen
        self.base = digest(self.on_disk)  # of the file that `data` was made from
        self.in_conflict = False  # both this and the file have changed

    @property
    def is_unsaved(self) -> bool:
        return self.data != self.last_seen

    @property
    def read_only(self) -> str:
        """Why it cannot be saved, or "" if it can."""
        if not is_inside(self.path, self._folder):
            return "it is outside the project's folder"
        if os.path.exists(self.path) and not os.access(self.path, os.W_OK):
            return "it is write-protected"
        return ""

    def look_at_disk(self, *, thoroughly: bool = False) -> bool:
        """Whether the file has changed since the last look. Its dates can hide a quick change."""
        try:
            status = self.path.stat()
            stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
            self.inode = status.st_ino
        except OSError:
            stamp = None
        if stamp == self._stamp and not thoroughly:
            return False
        found = read_limited(self.path, MAX_FILE_BYTES, "file") if stamp else None
        self._stamp, before, self.on_disk = stamp, self.on_disk, found
        self.last_seen = self.last_seen if found is None else found
        return found != before

    def accept_disk(self) -> None:
        """The file as it is now has been seen, so a save may replace it."""
        self.base, self.in_conflict = digest(self.on_disk), False

    def save(self) -> None:
        where = Location(str(self.path))
        if self.in_conflict:
            raise failure(f"another program has changed {self.name}, so it was not saved", where)
        if reason := self.read_only:
            raise failure(f"{self.name} cannot be saved: {reason}", where)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise failure(f"{self.name} cannot be saved: {error.strerror}", where) from None
        write_atomically(self.path, self.data)
        self.on_disk, self.last_seen, self._stamp = self.data, self.data, None
        self.accept_disk()
