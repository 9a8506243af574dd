"""What `koma run` was asked to do, with or without a window."""

from collections.abc import Mapping
from dataclasses import dataclass, field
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
    is_edited: bool = False  # by `koma edit`, whose rebuilds always keep the game's state
    keeps_saves: bool = True  # otherwise a session neither reads nor writes the game's save
    include_dirs: tuple[Path, ...] = ()
    defines: Mapping[str, str] = field(default_factory=dict)
