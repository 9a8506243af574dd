"""What `koma run` was asked to do, with or without a window."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class RunOptions:
    cart: str | None = None  # None opens the shelf
    frames: int | None = None
    input: Path | None = None
    record: Path | None = None
    screenshot: Path | None = None
    gif: Path | None = None
    wav: Path | None = None
    watch: bool = False
    include_dirs: tuple[Path, ...] = ()
