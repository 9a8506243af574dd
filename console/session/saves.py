"""A game's save RAM on disk, kept so that nothing a player earned is ever lost."""

import hashlib
import os
import re
import sys
import time
import zlib
from pathlib import Path
from typing import BinaryIO

from asm.diagnostics import Failure, Location, check_version, failure
from cart.files import read_limited, write_atomically
from cart.hardware import NAMES

VERSION = 1
OWN_NAME = "game.sav"
MAX_FILE_BYTES = 1 << 20
SAVE_RAM_BYTES = NAMES["SAVE_SIZE"]
QUIET_SECONDS = 0.1  # a game that saves over several frames is written once, whole
LONGEST_WAIT_SECONDS = 1.0  # for a game that never stops writing

_HEADER = re.compile(rb"koma-80 save (\d{1,9})\n")


def game_folder(game_id: str, origin: Path | None) -> Path:
    """Where a game's save, backups and state live.

    The hash of the cart's place keeps a stranger's cart from claiming another's id.
    """
    import platformdirs

    place = os.fsencode(origin.resolve()) if origin else b""
    key = hashlib.sha256(ascii(game_id).encode() + b"\0" + place).hexdigest()[:16]
    name = re.sub(r"[^a-z0-9]+", "-", game_id.lower())[:40].strip("-") or "cart"
    return platformdirs.user_data_path("koma80", appauthor=False) / "games" / f"{name}-{key}"


def encode_save(save_ram: bytes) -> bytes:
    return b"koma-80 save %d\n" % VERSION + save_ram + zlib.crc32(save_ram).to_bytes(4, "little")


def read_save(path: Path) -> bytes:
    data = read_limited(path, MAX_FILE_BYTES, "save file")
    header = _HEADER.match(data)
    if header:
        check_version("save file", int(header[1]), VERSION, Location(str(path)))
    save_ram = data[-4 - SAVE_RAM_BYTES : -4]
    if len(save_ram) != SAVE_RAM_BYTES or encode_save(save_ram) != data:
        raise failure(
            "save file is damaged",
            Location(str(path)),
            help="copy one of the backups in its folder over it, or move it away to start afresh",
        )
    return save_ram


def saved_progress(folder: Path) -> bytes | None:
    """None before any save."""
    path = folder / OWN_NAME
    return read_save(path) if path.exists() else None


class SaveFile:
    """One window's hold on a game's save.

    The first window to open a game owns `game.sav` until it closes. A later one starts from the
    same contents, and writes to a file of its own beside it.
    """

    def __init__(self, folder: Path, build_name: str = "") -> None:
        self.folder = folder
        self.build_name = build_name  # of the cart that is being played
        self.path = folder / OWN_NAME
        self._trouble = ""
        self._lock: BinaryIO | None = None
        self._owned = self._take_lock()
        try:
            self._on_disk = saved_progress(folder)
        except BaseException:
            self._release()
            raise
        self.save_ram = self._on_disk  # as live play last left it; None before any save
        if not self._owned:
            self.path = folder / f"other-window-{_stamp()}-{os.urandom(2).hex()}.sav"
            self._trouble = self._trouble or (
                f"Another window has this game's save. This one saves to {self.path.name}."
            )
        self._displacing = False
        self._first_change: float | None = None
        self._last_change = 0.0

    def take_trouble(self) -> str:
        """Why progress is not reaching game.sav, if that is news."""
        trouble, self._trouble = self._trouble, ""
        return trouble

    def changed(self, save_ram: bytes, now: float) -> None:
        """Live play has changed the save RAM."""
        self.save_ram = save_ram
        self._last_change = now
        if self._first_change is None:
            self._first_change = now

    def time_jumped(self) -> None:
        """The game was rewound, loaded or replayed, so its next save may hold less than this."""
        self._try_to_flush()
        self._displacing = True

    def write_if_due(self, now: float) -> None:
        if self._first_change is not None and (
            now - self._last_change >= QUIET_SECONDS
            or now - self._first_change >= LONGEST_WAIT_SECONDS
        ):
            # Should the write fail, it is tried again after the longest wait.
            self._first_change, self._last_change = now, now + LONGEST_WAIT_SECONDS
            self._try_to_flush()

    def flush(self) -> None:
        if self._first_change is None or self.save_ram is None:
            return
        data = encode_save(self.save_ram)
        old = read_limited(self.path, MAX_FILE_BYTES, "save file") if self.path.exists() else None
        if old != data:
            ours = self._on_disk is not None and old == encode_save(self._on_disk)
            # Another build may keep its blocks in other places.
            build, note = self.build_name.encode(), self.path.with_suffix(".build")
            is_new_build = not note.exists() or read_limited(note, MAX_FILE_BYTES, "note") != build
            if old is not None and (self._displacing or is_new_build or not ours):
                self._back_up(old)
            write_atomically(self.path, data)
            if is_new_build:
                write_atomically(note, build)
            self._displacing = False
        self._on_disk = self.save_ram
        self._first_change = None

    def close(self) -> None:
        try:
            self.flush()
        finally:
            self._release()

    def _try_to_flush(self) -> None:
        try:
            self.flush()
        except Failure as error:
            self._trouble = f"The game is not saved yet. {error}"

    def _back_up(self, data: bytes) -> None:
        """Backups are never replaced, and the same contents are kept once."""
        digest = hashlib.sha256(data).hexdigest()[:12]
        if not any(self.folder.glob(f"backup-*-{digest}.sav")):
            write_atomically(self.folder / f"backup-{_stamp()}-{digest}.sav", data)

    def _take_lock(self) -> bool:
        """The system drops the lock when its process dies, so a kill leaves none behind."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock = (self.folder / "lock").open("ab")
        except OSError as error:
            self._trouble = f"Cannot save in {self.folder}: {error.strerror}."
            return False
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self._lock.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            self._release()
            return False
        return True

    def _release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None


def _stamp() -> str:
    return time.strftime("%Y%m%d-%H%M%S")
