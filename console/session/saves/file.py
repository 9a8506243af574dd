"""One window's hold on a game's save."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from asm.diagnostics import Failure, Location, failure
from cart.cart import Cart
from cart.files import write_atomically
from console.session.saves import folders
from console.session.saves.backups import Cause, back_up
from console.session.saves.format import encode_save, read_bytes
from console.session.saves.lock import Lock

QUIET_SECONDS = 0.1  # a game that saves over several frames is written once, whole
LONGEST_WAIT_SECONDS = 1.0  # for a game that never stops writing
POLL_SECONDS = 0.2  # between looks for another window's request, and for a removed folder


class SaveFile:
    """One window at a time writes `game.sav`. Another may ask to take it over.

    Whatever a window saves while the file is held elsewhere is kept as a backup.
    """

    def __init__(self, cart: Cart) -> None:
        self.cart = cart
        self.folder = folders.game_folder(cart.id, cart.origin)
        self.path = self.folder / folders.SAVE_NAME
        self.is_held_elsewhere = False
        self.is_taking_over = False
        self.rolled_back: list[bytes] = []  # the saves that loaded states have set aside
        self._lock = Lock(self.folder)
        self._news: list[str] = []
        self._trouble = ""
        self._displacing: Cause | None = None  # why the next write may hold less than the file
        self._first_change: float | None = None
        self._last_change = 0.0
        self._next_poll = -math.inf
        self.save_ram: bytes | None = None  # as live play last left it; None before any save
        self._open()

    def _open(self) -> None:
        with self._reporting():
            if self._hold():
                self._adopt()
                folders.write_about(self.folder, self.cart)
        try:
            self._on_disk = folders.saved_progress(self.folder)
        except BaseException:
            self._lock.release()
            raise
        self.save_ram = self._on_disk

    def take_news(self) -> str:
        """What the player has yet to be told."""
        news, self._news = self._news, []
        return " ".join(news)

    def changed(self, save_ram: bytes, now: float) -> None:
        """Live play has changed the save RAM."""
        self.save_ram = save_ram
        self._last_change = now
        if self._first_change is None:
            self._first_change = now

    def time_jumped(self, cause: Cause = Cause.REWIND) -> None:
        """The game was rewound, loaded or replayed, so its next save may hold less than this."""
        with self._reporting():
            self.flush()
        if self._displacing is not Cause.STATE:
            self._displacing = cause

    def rebuilt(self, cart: Cart) -> None:
        self.time_jumped(Cause.BUILD)
        self.cart = cart

    def state_loaded(self, save_ram: bytes) -> bool:
        """Whether the state holds another save, which will replace the player's."""
        if self.save_ram is None or self.save_ram == save_ram:
            return False
        self.time_jumped(Cause.STATE)
        if self.save_ram not in self.rolled_back[-1:]:
            self.rolled_back.append(self.save_ram)
        return True

    def undo_rollback(self, now: float) -> None:
        if not self.rolled_back:
            raise failure("no state has rolled the save back; `koma saves` lists older backups")
        self.time_jumped()
        self._displacing = Cause.RESTORE
        self.changed(self.rolled_back.pop(), now)

    def ask_to_take_over(self) -> None:
        self.is_taking_over, self._next_poll = True, -math.inf

    def poll(self, now: float) -> bool:
        """Writes the save if it is due. True if it has just been taken over, with new contents."""
        if self._first_change is not None and (
            now - self._last_change >= QUIET_SECONDS
            or now - self._first_change >= LONGEST_WAIT_SECONDS
        ):
            # Should the write fail, it is tried again after the longest wait.
            self._first_change, self._last_change = now, now + LONGEST_WAIT_SECONDS
            with self._reporting():
                self.flush()
        if now < self._next_poll:
            return False
        self._next_poll = now + POLL_SECONDS
        with self._reporting():
            if self.is_taking_over:
                return self._take_over()
            if not self.is_held_elsewhere:
                self._keep_or_hand_over()
        return False

    def flush(self) -> None:
        """Also makes the folder and the file again, if they have been removed."""
        with self._as_failure():
            is_ours = not self.is_held_elsewhere and self._hold()
        if self.save_ram is None:
            return
        if is_ours and (self._first_change is not None or not self.path.exists()):
            self._write(self.save_ram)
        elif self._first_change is not None:
            back_up(self.folder, encode_save(self.save_ram), Cause.WINDOW)
        self._first_change = None

    def close(self) -> None:
        """Raises Failure only if progress is being lost."""
        try:
            if self._first_change is not None:
                self.flush()
            with self._reporting():
                self.flush()
                if self._lock.is_held:
                    folders.write_about(self.folder, self.cart)
        finally:
            if self.is_taking_over:
                self._lock.withdraw_request()
            self._lock.release()

    def _write(self, save_ram: bytes) -> None:
        data, old = encode_save(save_ram), read_bytes(self.path)
        if old != data:
            build, note = self.cart.build_name.encode(), self.folder / folders.BUILD_NAME
            is_new_build = read_bytes(note) != build
            cause = self._displacing or (Cause.BUILD if is_new_build else None)
            if self._on_disk is None or old != encode_save(self._on_disk):
                cause = Cause.RESTORE  # someone has put a file here during play
            if old is not None and cause:
                back_up(self.folder, old, cause)
            write_atomically(self.path, data)
            if is_new_build:
                write_atomically(note, build)
                folders.write_about(self.folder, self.cart)
            self._displacing = None
        self._on_disk, self._trouble = save_ram, ""

    def _hold(self) -> bool:
        self.is_held_elsewhere = not self._lock.take()
        return not self.is_held_elsewhere

    def _adopt(self) -> None:
        if source := folders.folder_to_adopt(self.cart):
            folders.adopt(source, self.folder)
            about = folders.read_about(source)
            place = about.place if about else "another place"
            self._news.append(f"Carrying on from this game's save at {place}.")

    def _keep_or_hand_over(self) -> None:
        if self._lock.is_requested:
            self.flush()
            self._lock.release()
            self.is_held_elsewhere = True
        elif not self._lock.is_held or (self._on_disk and not self.path.exists()):
            self.flush()

    def _take_over(self) -> bool:
        self.flush()
        if not self._lock.take():
            self._lock.request()
            return False
        self.is_taking_over = False
        try:
            self._on_disk = folders.saved_progress(self.folder) or self.save_ram
        except Failure:
            self._lock.release()
            raise
        is_new = self.save_ram != self._on_disk
        self.save_ram, self.is_held_elsewhere = self._on_disk, False
        return is_new

    @contextmanager
    def _as_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise failure(f"cannot write: {error.strerror}", Location(str(self.folder))) from None

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Play goes on after a failure, and the player is told of it once."""
        try:
            with self._as_failure():
                yield
        except Failure as error:
            if str(error) != self._trouble:
                self._news.append(f"The game is not saved yet. {error}")
            self._trouble = str(error)


class UnwrittenSave(SaveFile):
    """For a headless session. It starts empty, and lasts as long as the session."""

    def _open(self) -> None:
        pass

    def poll(self, now: float) -> bool:
        return False

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass
