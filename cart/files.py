"""Reading and replacing users' files, with errors that name them."""

import os
import stat
from pathlib import Path

from asm.diagnostics import Location, failure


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


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` so that a crash leaves either the old contents or the new."""
    try:
        if path.exists() and not path.is_file():  # /dev/stdout is written to, not replaced
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise failure(f"cannot write: {error.strerror}", Location(str(path))) from None
