"""Builds a cart, and tells when one of its files has been saved since, or hidden by a new one."""

import os
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from asm.diagnostics import Failure
from cart.build.builder import Builder
from cart.build.sandbox import still_absent
from cart.cart import Cart
from cart.load import load_cart
from cart.progress import Progress

POLL_SECONDS = 0.015
REST_RATIO = 10  # a project of many files is polled less often
HALF_SAVED_SECONDS = 0.25
MAX_FILES_AFTER_FAILURE = 10_000


class FileStamp(NamedTuple):
    modified_ns: int
    changed_ns: int
    size: int | None  # a folder has none, though Windows says 0
    inode: int


class FileWatcher:
    """Polls, which works on every system and file share, and sees editors that save by renaming."""

    def __init__(
        self,
        source: Path,
        include_dirs: Sequence[Path] = (),
        defines: Mapping[str, str] = {},
        leaves_room: bool = False,
    ) -> None:
        self._source = source
        self._include_dirs = include_dirs
        self._defines = defines
        self._builder = Builder(leaves_room=leaves_room)
        self._absent: Mapping[str, str] = {}
        self._running: Cart | None = None
        self._has_failed = False
        self._home = source
        self._inputs: Sequence[Path] = ()
        self._stamps: dict[str, FileStamp | None] = {}
        self._next_poll = 0.0
        self._noticed: float | None = None  # a change that is not built yet

    def build(
        self, progress: Progress | None = None, unsaved: Mapping[Path, bytes] = {}
    ) -> Cart | Failure:
        """Each build is laid out beside the last good one, which is taken to be running."""
        began_ns = time.time_ns()
        before = {path: _stamp(path) for path in self._stamps}
        result: Cart | Failure
        is_disk_same = (
            not self._has_failed and before == self._stamps and still_absent(self._absent)
        )
        beside = self._running if unsaved and is_disk_same else None
        try:
            result = (beside and self._builder.rebuild(unsaved, beside)) or load_cart(
                self._source,
                self._include_dirs,
                progress,
                defines=self._defines,
                unsaved=unsaved,
                builder=self._builder,
                beside=self._running,
            )
            self._running = result
            self._home = result.origin or self._home
            self._inputs, self._absent = result.inputs, result.absent
            paths = [*map(str, self._inputs), *([str(self._home)] if self._home.is_file() else [])]
        except Failure as error:
            # The mend may be in a file that no build has read yet, or that does not exist yet.
            result, self._absent = error, {}
            blamed = [found.where.file for found in error.diagnostics if found.where]
            nearby = islice(self._nearby(), MAX_FILES_AFTER_FAILURE)
            paths = [*map(str, self._inputs), *blamed, *nearby]
        self._has_failed = isinstance(result, Failure)
        # A file saved while the build ran must still look changed afterwards.
        self._stamps = {path: before.get(path) or _stamp(path, began_ns) for path in paths}
        return result

    def needs_build(self) -> bool:
        began = time.perf_counter()
        if began < self._next_poll:
            return False
        stamps = [new for path, old in self._stamps.items() if (new := _stamp(path)) != old]
        is_hidden = not still_absent(self._absent)
        self._next_poll = began + max(POLL_SECONDS, (time.perf_counter() - began) * REST_RATIO)
        if not stamps and not is_hidden:
            self._noticed = None
            return False
        # An editor empties or removes a file just before it writes the new text.
        self._noticed = self._noticed or began
        half_saved = any(stamp is None or stamp.size == 0 for stamp in stamps)
        if half_saved and began - self._noticed < HALF_SAVED_SECONDS:
            return False
        self._noticed = None
        return True

    def _nearby(self) -> Iterator[str]:
        home = self._home if self._home.is_dir() else self._home.parent
        for top in (home, *self._include_dirs):
            for folder, folders, files in os.walk(top):
                folders[:] = [name for name in folders if not name.startswith(".")]
                yield folder
                yield from (os.path.join(folder, name) for name in files)


def _stamp(path: str, unless_since_ns: int | None = None) -> FileStamp | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if unless_since_ns and unless_since_ns <= status.st_mtime_ns <= time.time_ns():
        return None
    size = None if stat.S_ISDIR(status.st_mode) else status.st_size
    return FileStamp(status.st_mtime_ns, status.st_ctime_ns, size, status.st_ino)
