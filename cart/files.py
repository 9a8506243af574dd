"""Reading and replacing users' files, with errors that name them."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from asm.diagnostics import Failure, Location, failure


def read_limited(path: Path, limit_bytes: int, kind: str) -> bytes:
    """The whole of a regular file. `kind` names it in errors: "cart", "replay"."""
    where = Location(str(path))
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise failure(f"this {kind} is not a file", where)
        if status.st_size > limit_bytes:
            raise failure(
                f"{kind} is too large: {status.st_size:,} bytes; the limit is {limit_bytes:,}",
                where,
            )
        return path.read_bytes()
    except OSError as error:
        raise failure(f"cannot read {kind}: {error.strerror}", where) from None


def as_text(data: bytes, path: Path) -> str:
    if b"\0" in data:
        raise failure("this is not UTF-8 text", Location(str(path)), help="save it as UTF-8")
    return data.decode("utf-8-sig", "replace")


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` so that a crash leaves either the old contents or the new."""
    try:
        old = _status(path)
        if old and not stat.S_ISREG(old.st_mode):  # /dev/stdout is written to, not replaced
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}")
        try:
            with draft.open("xb") as file:
                if old:
                    with suppress(OSError):  # not every file system has permissions
                        draft.chmod(old.st_mode & 0o777)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse outputs that cannot be written, or would replace an input or one another."""
    taken: dict[object, str] = {}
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
        if identity in taken:
            raise failure(taken[identity], Location(str(path)), help="choose another name")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise _unwritable(path, os.strerror(errno.EACCES))
        taken[identity] = "two outputs have this name"


def default_output(path: Path) -> Path:
    """For a name that the user did not type, where a stranger's project may have left a link."""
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


def _unwritable(path: Path, reason: str | None) -> Failure:
    return failure(f"cannot write: {reason}", Location(str(path)))
