"""A game in the window: the player's commands, pausing, errors, and rebuilding on save."""

import re
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from asm.diagnostics import Failure
from cart.files import write_atomically
from cart.load import find_cart, load_cart
from cart.model import Cart
from console.options import RunOptions
from console.ui import overlays
from console.ui.look import GOLD, HEIGHT, RED, TEXT, WIDTH, Picture, Placed, Size, place_screen
from console.ui.session import Session
from console.ui.view import Stage, View
from console.watch import Watcher

if TYPE_CHECKING:
    from console.capture import GifRecorder

FAST_FORWARD_SPEED = 6
CATCH_UP_SECONDS = 0.1  # of work between redraws
LONGEST_GIF_FRAMES = 5 * 60 * 60


class Game(View):
    """Making one loads or builds its cart, and `start` switches it on."""

    stage: Stage

    def __init__(self, source: str | Path, options: RunOptions) -> None:
        self._options = options
        self.session: Session | None = None  # until a first build succeeds
        self.paused = False
        self.build_error: Failure | None = None
        self.run_error: Failure | None = None
        self._picture: Picture | None = None
        self._gif: GifRecorder | None = None
        path = find_cart(source)
        self._watcher = Watcher(path, options.include_dirs) if options.watch else None
        self._first = (
            self._watcher.build() if self._watcher else load_cart(path, options.include_dirs)
        )

    def start(self, stage: Stage) -> None:
        """Takes hold of the save file, so the game before this one must be closed."""
        self.stage = stage
        self._take_build(self._first)

    @property
    def title(self) -> str:
        return self.session.cart.title if self.session else ""

    @property
    def status(self) -> int:
        """The exit status, were the window to close now."""
        if self.build_error or self.run_error or not self.session:
            return 1
        return self.session.machine.exit_code or 0

    @property
    def picture(self) -> Picture:
        """The same array until the machine changes."""
        if self._picture is None:
            blank = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
            self._picture = self.session.machine.render(blank) if self.session else blank
        return self._picture

    def press(self, table: str, action: str) -> None:
        session = self.session
        if action == "leave":
            self.stage.leave()
        elif session and session.frames_behind and not self.run_error:
            session.stop_catching_up()
            self._picture = None
        elif session and table == "player":
            commands: dict[str, Callable[[Session], None]] = {
                "pause": self._pause,
                "frame_step": self._frame_step,
                "reset": self._reset,
                "save_state": self._save_state,
                "load_state": self._load_state,
                "screenshot": self._screenshot,
                "gif": self._toggle_gif,
            }
            if action in commands:
                self._try(commands[action], session)

    def tick(self, frames: int) -> None:
        try:
            if self._watcher and (built := self._watcher.poll()):
                self._take_build(built)
        except Failure as error:
            self._take_build(error)
        if not (session := self.session):
            return
        if not (self.build_error or self.run_error):
            if session.frames_behind:
                self._run(lambda: session.catch_up(CATCH_UP_SECONDS))
                self.stage.speaker.cut()
            elif not self.paused:
                self._play(session, frames)
        self._try(lambda _: session.saves.write_if_due(time.monotonic()), session)
        if trouble := session.saves.take_trouble():
            self._tell(trouble)
        ended = session.machine.exit_code is not None and not self._watcher
        if ended or session.out_of_frames or (self.run_error and self._options.frames is not None):
            self.stage.leave()

    def pictures(self, window: Size) -> list[Placed]:
        shown = [place_screen(self.picture, window)]
        if card := self._card():
            shown.append(overlays.error_card(*card, window))
        elif mode := self.mode():
            shown.append(overlays.badge(mode, GOLD if self.paused else TEXT, window))
        elif self._gif:
            shown.append(overlays.badge("GIF", RED, window))
        return shown

    def mode(self) -> str:
        """What time is doing, when it is not simply passing."""
        if not (session := self.session):
            return ""
        if session.frames_behind:
            return f"CATCHING UP: {session.frames_behind // 60} s to go. Any key stops here."
        if session.machine.exit_code is not None:
            return f"EXITED WITH CODE {session.machine.exit_code}"
        if self.paused:
            return f"PAUSED AT FRAME {session.machine.frame}"
        if self.stage.controls.holding("fast_forward"):
            return "FAST FORWARD"
        return "REPLAY" if session.scripted else ""

    def close(self) -> None:
        if self.session:
            try:
                if self._gif:
                    self._toggle_gif(self.session)
            finally:
                self.session.close()

    def _card(self) -> tuple[str, str, str] | None:
        if self.build_error:
            return "The build failed", str(self.build_error), "Save a file to build again."
        if not self.run_error:
            return None
        keys = self.stage.controls.bindings.keys_for
        advice = (("debugger", "debugs"), ("pause", "carries on"), ("reset", "resets"))
        text = "     ".join(f"{keys('player', action)} {words}" for action, words in advice)
        return "The game stopped", str(self.run_error), text

    def _take_build(self, built: Cart | Failure) -> None:
        if isinstance(built, Failure):
            self.build_error = built
            print(built, file=sys.stderr)
            return
        for note in built.notes:
            print(note, file=sys.stderr)
        if self.session:
            self.session.rebuild(built)
            self.stage.announce("Rebuilt")
        else:
            self.session = Session(built, self._options)
        self.build_error = self.run_error = self._picture = None

    def _play(self, session: Session, frames: int) -> None:
        speed = FAST_FORWARD_SPEED if self.stage.controls.holding("fast_forward") else 1
        for number in range(1, frames * speed + 1):
            if self.run_error or session.out_of_frames or session.machine.exit_code is not None:
                return
            self._run(lambda: session.play_frame(*self.stage.controls.latch()))
            if number % speed == 0:
                if speed > 1:
                    self.stage.speaker.cut()
                self.stage.speaker.play(session.machine.audio)
            if self._gif:
                self._gif.add(self.picture)
                if self._gif.frames >= LONGEST_GIF_FRAMES:
                    self._try(self._toggle_gif, session)

    def _run(self, frames: Callable[[], None]) -> None:
        self._picture = None
        try:
            frames()
        except Failure as error:
            self.run_error = error
            print(error, file=sys.stderr)

    def _try(self, command: Callable[[Session], None], session: Session) -> None:
        """A full disk or a damaged state file is reported, and play goes on."""
        try:
            command(session)
        except Failure as error:
            self._tell(str(error).removeprefix("koma: error: "))

    def _tell(self, text: str) -> None:
        print(text, file=sys.stderr)
        self.stage.announce(text)

    def _pause(self, session: Session) -> None:
        self.paused = not (self.paused or self.run_error)
        self.run_error = None
        self.stage.controls.forget_taps()

    def _frame_step(self, session: Session) -> None:
        if self.paused:
            self._play(session, 1)
        self.paused = True

    def _reset(self, session: Session) -> None:
        session.reset()
        self._jumped("Reset")

    def _save_state(self, session: Session) -> None:
        session.save_state()
        self.stage.announce("State saved")

    def _load_state(self, session: Session) -> None:
        session.load_state()
        same = session.machine.cart.rom == session.cart.rom
        self._jumped(
            "State loaded" if same else "State loaded, with the build that it was saved in"
        )

    def _jumped(self, text: str) -> None:
        self.run_error = self._picture = None
        self.stage.speaker.cut()
        self.stage.announce(text)

    def _screenshot(self, session: Session) -> None:
        from console.capture import png_bytes

        self._keep(png_bytes(self.picture), "png")

    def _toggle_gif(self, session: Session) -> None:
        from console.capture import GifRecorder

        if self._gif:
            gif, self._gif = self._gif, None
            self._keep(gif.to_bytes(), "gif")
        else:
            self._gif = GifRecorder()
            self._gif.add(self.picture)

    def _keep(self, data: bytes, suffix: str) -> None:
        """In the current folder, under a name that nothing has."""
        stem = re.sub(r"\W+", "-", self.title.lower())[:40].strip("-") or "koma"
        names = (Path(f"{stem}-{number:03}.{suffix}") for number in count(1))
        path = next(name for name in names if not (name.exists() or name.is_symlink()))
        write_atomically(path, data)
        self.stage.announce(f"Saved {path}")
