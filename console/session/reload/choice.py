"""The two ways to reload, and which of them a project uses."""

from contextlib import suppress
from enum import Enum
from pathlib import Path

from asm.diagnostics import Failure
from cart.files import write_atomically

KEEP_MARKER = "reload-keeps-state"  # an empty file in the game's folder


class Way(Enum):
    REPLAY = "replay"  # the buttons are played again from power-on
    KEEP = "keep"  # the state is kept


def chosen_way(folder: Path) -> Way:
    return Way.KEEP if (folder / KEEP_MARKER).exists() else Way.REPLAY


def remember_way(folder: Path, way: Way) -> None:
    """A folder that cannot be written has been reported already, for the save."""
    with suppress(OSError, Failure):
        if way is Way.KEEP:
            write_atomically(folder / KEEP_MARKER, b"")
        else:
            (folder / KEEP_MARKER).unlink()
