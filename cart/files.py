"""Reading and replacing users' files, with errors that name them."""

import errno
import os
import stat
import sys
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from asm.diagnostics import Failure, Location, failure

RECOGNISED_BYTES = 64 << 20  # as much of a file as is read to tell what it is
REPLACE_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3)  # seconds


def read_limited(path: Path | str, limit_bytes: int, kind: str) -> bytes:
    """The whole of a regular file. `kind` names it in errors: "cart", "replay"."""
    where = Location(str(path))
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise failure(f"this {kind} is not a file", where)
        if status.st_size > limit_bytes:
            raise failure(
                f"{kind} is too large: {status.st_size:,} bytes; the limit is {limit_bytes:,}",
                where,
            )
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError as error:
        raise failure(f"cannot read {kind}: {error.strerror}", where) from None


def as_text(data: bytes, path: Path) -> str:
    if b"\0" in data:
        raise failure("this is not UTF-8 text", Location(str(path)), help="save it as UTF-8")
    return data.decode("utf-8-sig", "replace")


class Draft:
    """The next contents of `path`, written in pieces. Until `commit`, the old file stands."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.error: Failure | None = None  # after one, nothing is left to commit
        self._hidden: Path | None = None
        try:
            self._target = Path(os.path.realpath(path))
            old = _status(path)
            if old and not stat.S_ISREG(old.st_mode):  # /dev/stdout is written to, not replaced
                from tempfile import TemporaryFile

                self._file: IO[bytes] = TemporaryFile()  # noqa: SIM115
            else:
                name = f".{self._target.name[:40]}.{os.urandom(4).hex()}"
                self._hidden = self._target.with_name(name)
                self._file = self._hidden.open("xb")
        except OSError as error:
            raise _unwritable(path, error.strerror) from None
        self.discard = weakref.finalize(self, _discard, self._file, self._hidden)
        if old and self._hidden:
            with suppress(OSError):  # not every file system has permissions
                self._hidden.chmod(old.st_mode & 0o777)

    def write(self, data: bytes, at: int | None = None) -> None:
        with self._writing():
            if at is not None:
                self._file.seek(at)
            self._file.write(data)

    def commit(self, instead: Path | None = None) -> None:
        """`instead` is another name in the same folder."""
        with self._writing():
            self._file.flush()
            if self._hidden:
                os.fsync(self._file.fileno())
                self._file.close()
                _replace(self._hidden, instead or self._target)
            else:
                self._file.seek(0)
                with self.path.open("wb") as device:
                    device.writelines(iter(lambda: self._file.read(1 << 20), b""))
        self.discard()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if self.error:
            raise self.error
        try:
            yield
        except OSError as error:
            self.discard()
            self.error = _unwritable(self.path, error.strerror)
            raise self.error from None


def _replace(draft: Path, target: Path) -> None:
    """Windows cannot replace an open file, and scanners and viewers open each new one briefly."""
    pauses = iter(REPLACE_PAUSES)
    while True:
        try:
            draft.replace(target)
            return
        except PermissionError:
            if sys.platform != "win32" or not os.access(target, os.W_OK):
                raise
            if not (pause := next(pauses, 0)):
                raise OSError(errno.EBUSY, "another program has it open; close it there") from None
            time.sleep(pause)


def _discard(file: IO[bytes], path: Path | None) -> None:
    with suppress(OSError):  # on a full disk, closing fails too
        file.close()
    if path:
        path.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` so that a crash leaves either the old contents or the new."""
    draft = Draft(path)
    draft.write(data)
    draft.commit()


def check_replaceable(
    path: Path, kind: str, is_one: Callable[[bytes], object], most_bytes: int = RECOGNISED_BYTES
) -> None:
    """Refuse to replace a file unless it is empty, or `is_one` knows it for an earlier output."""
    if not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(most_bytes)
    if start and not is_one(start):
        message = f"the output would replace a file that is not {kind}"
        raise failure(message, Location(str(path)), help="choose another name, or delete it first")


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse outputs that cannot be written, or would replace an input or one another."""
    taken: dict[object, str] = {}
    new_names: dict[str, str] = {}
    for path in inputs:
        with suppress(OSError):
            taken[_identity(path)] = "the output would replace a file that it is made from"
    for path in outputs:
        try:
            identity = _identity(path)
        except OSError as error:
            raise _unwritable(path, error.strerror) from None
        if path.is_dir():
            raise _unwritable(path, "this is a folder")
        if not path.parent.is_dir():
            raise _unwritable(path, f"there is no folder {path.parent}")
        if path.exists() and not path.is_file():
            continue
        if isinstance(identity, str):  # a new file, which has only its name to know it by
            earlier = new_names.setdefault(identity.casefold(), identity)
            if earlier != identity and _ignores_case(path.parent):
                identity = earlier
        if identity in taken:
            raise failure(taken[identity], Location(str(path)), help="choose another name")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise _unwritable(path, os.strerror(errno.EACCES))
        taken[identity] = "two outputs have this name"


def default_output(path: Path) -> Path:
    """For a name that the user did not type, where an untrusted project may have left a link."""
    if os.path.islink(path):
        message = f"this is a link to {os.readlink(path)}, which would be replaced"
        raise failure(message, Location(str(path)), help="name the output with -o")
    return path


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _identity(path: Path) -> object:
    """The same for every name of one file, in any letter case that the file system allows."""
    status = _status(path)
    return (status.st_dev, status.st_ino) if status else os.path.realpath(path)


def _ignores_case(folder: Path) -> bool:
    probe = folder / f".case-{os.urandom(4).hex()}"
    probe.touch()
    try:
        return probe.with_name(probe.name.upper()).exists()
    finally:
        probe.unlink()


def _unwritable(path: Path, reason: str | None) -> Failure:
    return failure(f"cannot write: {reason}", Location(str(path)))
