"""Which of a game's windows may write its save, and how another asks for that."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO


class Lock:
    """The system drops it when its process dies, so a kill leaves none behind."""

    def __init__(self, folder: Path) -> None:
        self._path, self._request = folder / "lock", folder / "take-over"
        self._file: BinaryIO | None = None

    @property
    def is_held(self) -> bool:
        """False too once its folder has been removed, since another can then take a new lock."""
        try:
            return bool(
                self._file and os.path.samestat(os.fstat(self._file.fileno()), self._path.stat())
            )
        except OSError:
            return False

    @property
    def is_requested(self) -> bool:
        return os.path.exists(self._request)

    def take(self) -> bool:
        """False if another has it. Raises OSError if the folder cannot be made or written."""
        if self.is_held:
            return True
        self.release()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self._path.open("ab")
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self.release()
            return False
        except OSError:
            pass  # some network drives have no locks, and a game must still save there
        self.withdraw_request()
        return True

    def request(self) -> None:
        self._request.touch()

    def withdraw_request(self) -> None:
        with suppress(OSError):
            self._request.unlink()

    def release(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
