"""Where a session's carts come from: one build, or under --watch another at every save."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from asm.diagnostics import Diagnostic, Failure, failure
from cart.build.check import Checker
from cart.cart import Cart
from cart.load import find_cart, load_cart
from cart.progress import Progress
from console.session.build_thread import BuildThread
from console.session.events import Built, Checked, Failed, Listener
from console.session.file_watcher import FileWatcher
from console.session.options import RunOptions

EDIT_PATIENCE = 0.1  # an editor has the rest of the frame to draw in


class Builds:
    """Making one does the first build. Under --watch, its failure is kept and not raised."""

    def __init__(
        self, source: str | Path, options: RunOptions, progress: Progress | None = None
    ) -> None:
        path, folders = find_cart(source), options.include_dirs
        self._watcher = (
            FileWatcher(path, folders, options.defines, options.is_edited)
            if options.watch
            else None
        )
        self.thread: BuildThread[Cart | Failure] | None = None  # while a build is under way
        self.latest = (
            self._watcher.build(progress)
            if self._watcher
            else load_cart(path, folders, progress, defines=options.defines)
        )
        self._is_news = True
        self._unsaved: Mapping[Path, bytes] = {}
        self._is_requested = False
        self._is_edit = False  # the latest build was requested for unsaved contents
        self._checker = Checker() if options.watch else None  # it holds the last build's flow
        self._unchecked: Cart | None = None
        self._checking: BuildThread[list[Diagnostic]] | None = None

    @property
    def error(self) -> Failure | None:
        return self.latest if isinstance(self.latest, Failure) else None

    @property
    def holds_the_game(self) -> bool:
        """Whether a build is under way that an editor did not ask for."""
        return self.thread is not None and not self._is_edit

    def request(self, unsaved: Mapping[Path, bytes]) -> None:
        """From now on these contents stand in for files. Requests made during a build share one."""
        if not self._watcher:
            raise failure("only a session that watches its files can be given unsaved ones")
        self._unsaved, self._is_requested = dict(unsaved), True

    def start(self) -> None:
        """Any build that is due. `deliver` does this too, but an editor need not wait for it."""
        watcher = self._watcher
        if watcher and not self.thread and (self._is_requested or watcher.needs_build()):
            self._is_edit, self._is_requested = self._is_requested and bool(self._unsaved), False
            self.thread = BuildThread(partial(watcher.build, unsaved=self._unsaved))

    def deliver(self, take: Callable[[Cart], None], tell: Listener, is_busy: bool = False) -> None:
        """Hands over each good build once. One that `take` refuses counts as failed.

        Its check starts in a later call that is not `is_busy`, so that it delays no change.
        """
        if not self._is_news:
            self._poll()
        if not self._is_news:
            if not (is_busy or self.thread):
                self._check(tell)
            return
        self._is_news, self._unchecked, self._checking = False, None, None
        if isinstance(cart := self.latest, Cart):
            if not self._is_edit:  # notes and findings wait for the save
                tell(Built(cart))
            try:
                take(cart)
                self._unchecked = None if self._is_edit else cart
            except Failure as error:
                if not self._watcher:
                    raise
                self.latest = error
        if self.error:
            tell(Failed(self.error))

    def _check(self, tell: Listener) -> None:
        if cart := self._unchecked:
            checker, self._unchecked = self._checker or Checker(), None
            self._checking = BuildThread(lambda _: checker.warnings_for_author(cart))
        if (checking := self._checking) and checking.is_finished:
            self._checking = None
            if findings := checking.result():
                tell(Checked(tuple(findings)))

    def _poll(self) -> None:
        self.start()
        if (thread := self.thread) and thread.finishes_soon(EDIT_PATIENCE if self._is_edit else 1):
            self.thread = None
            self.latest, self._is_news = thread.result(), True
