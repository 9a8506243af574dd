"""Names for files that must replace nothing: run-001.gif, run-002.gif and so on."""

import os
from itertools import count
from pathlib import Path

from cart.files import write_atomically


def free_name(like: Path) -> Path:
    names = (like.with_stem(f"{like.stem}-{number:03}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def write_numbered(like: Path, data: bytes) -> Path:
    path = free_name(like)
    write_atomically(path, data)
    return path
