"""A game in the window: the player's commands, pausing, errors, and rebuilding on save."""

import sys
import time
from pathlib import Path

import numpy as np

from asm.diagnostics import Failure
from cart.cart import Cart
from cart.load import find_cart, load_cart
from cart.progress import Progress
from console.debug import Debugger, Stop
from console.replay.format import Unexpected
from console.session.build_thread import BuildThread
from console.session.options import RunOptions
from console.session.saves import game_folder, saved_progress
from console.session.session import Move, Session
from console.session.watcher import Watcher
from console.ui.host.theme import (
    GOLD,
    HEIGHT,
    RED,
    TEXT,
    WIDTH,
    Picture,
    Placed,
    Size,
    place_screen,
)
from console.ui.host.view import Stage, View
from console.ui.player import overlays
from console.ui.player.screenshots import Screenshots

FAST_FORWARD_SPEED = 6
REWIND_GEAR_FRAMES = 45  # rewinding gains a gear after each of these, up to fast forward's speed
CATCH_UP_SECONDS = 0.15  # of work between redraws


class Game(View):
    """Making one loads or builds its cart, and `start` switches it on."""

    stage: Stage

    def __init__(
        self, source: str | Path, options: RunOptions, progress: Progress | None = None
    ) -> None:
        self.session: Session | None = None  # until a first build succeeds
        self.paused = False
        self.debugging = False  # the debugger is in view
        self.hurrying = False  # through --input, as fast as it will go
        self.stop: Stop | None = None  # why the machine stands where it does
        self.build_error: Failure | None = None
        self.run_error: Failure | None = None
        self.changes = 0  # counts the times that the machine has changed
        self._options = options
        self._camera = Screenshots()
        self._picture: Picture | None = None
        self._rewound_frames = 0
        path, folders = find_cart(source), options.include_dirs
        self._watcher = Watcher(path, folders) if options.watch else None
        self._rebuild: BuildThread[Cart | Failure] | None = None
        self._first = (
            self._watcher.build(progress) if self._watcher else load_cart(path, folders, progress)
        )

    def start(self, stage: Stage) -> None:
        """Takes hold of the save file, so the game before this one must be closed."""
        self.stage = stage
        self._take_build(self._first)

    def check_playable(self) -> None:
        """Under --watch, a game whose first build fails is still made, and waits for a mend."""
        if isinstance(self._first, Failure):
            raise self._first
        saved_progress(game_folder(self._first.id, self._first.origin))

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
        if session and session.is_catching_up:
            session.stop_catching_up()
            self._arrive(session, None)
        elif action == "leave":
            self.stage.leave()
        elif session and table == "player":
            try:
                self._command(session, action)
            except Failure as error:  # a full disk or a damaged state file: play goes on
                self._tell(str(error).removeprefix("koma: error: "))

    def tick(self, frames: int) -> None:
        self._rebuild_if_due()
        if not (session := self.session):
            return
        if not (self.build_error or self._rebuild):
            self._pass_time(session, frames)
        session.saves.write_if_due(time.monotonic())
        if trouble := session.saves.take_trouble():
            self._tell(trouble)
        if notices := session.take_notices():
            self._tell(" ".join(notices))
        exited = session.machine.exit_code is not None and not (self._watcher or self.debugging)
        if exited or session.out_of_frames or (self.run_error and self._options.frames is not None):
            self.stage.leave()

    def move(self, move: Move) -> None:
        """Pauses, and goes somewhere in time."""
        if session := self.session:
            session.stop_catching_up()
            self.paused = True
            session.debugger.stop_on_rom_writes = self.debugging
            try:
                self._arrive(session, session.move(move))
            except Unexpected as error:
                self._arrive(session, None)
                self._fail(error)

    def edit(self, edit: Move) -> None:
        if session := self.session:
            session.edit(edit)
            self._arrive(session, None)

    def pictures(self, window: Size) -> list[Placed]:
        card = self._card()
        if self._rebuild and self._rebuild.is_noticeable:
            busy = overlays.progress_card("Building", "", self._rebuild, window)
            return [busy] if self.debugging else [place_screen(self.picture, window), busy]
        if self.debugging:
            return [overlays.error_card(*card, window)] if card and self.build_error else []
        shown = [place_screen(self.picture, window)]
        if card:
            shown.append(overlays.error_card(*card, window))
        elif mode := self.mode():
            shown.append(overlays.badge(mode, GOLD if self.paused else TEXT, window))
        elif self._camera.filming:
            shown.append(overlays.badge("GIF", RED, window))
        return shown

    def mode(self) -> str:
        """What time is doing, when it is not simply passing."""
        if not (session := self.session):
            return ""
        if session.is_catching_up:
            return f"CATCHING UP: {session.frames_behind // 60} s to go. Any key stops here."
        if self.stage.controls.holding("rewind"):
            return "REWIND"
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
                self._camera.end_film(self.title)
            finally:
                self.session.close()
                for notice in self.session.take_notices():
                    print(notice, file=sys.stderr)

    def _card(self) -> tuple[str, str, str] | None:
        if self.build_error:
            return "The build failed", str(self.build_error), "Save a file to build again."
        if not self.run_error:
            return None
        keys = self.stage.controls.bindings.keys_for
        advice = {"debugger": "debugs", "rewind": "rewinds", "pause": "goes on", "reset": "resets"}
        text = "      ".join(f"{keys('player', action)} {does}" for action, does in advice.items())
        return "The game stopped", str(self.run_error), text

    def _rebuild_if_due(self) -> None:
        """The game waits meanwhile, so that the new build carries on from the frame in view."""
        if self._watcher and not self._rebuild and self._watcher.needs_build():
            self._rebuild = BuildThread(self._watcher.build)
        if (job := self._rebuild) and job.finishes_soon():
            self._rebuild = None
            try:
                self._take_build(job.result())
            except Failure as error:
                self._take_build(error)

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
        self.build_error = None
        self._arrive(self.session, None)

    def _pass_time(self, session: Session, frames: int) -> None:
        holding = self.stage.controls.holding
        self._rewound_frames = self._rewound_frames + frames if holding("rewind") else 0
        if session.is_catching_up:
            self._arrive(session, session.catch_up(CATCH_UP_SECONDS))
        elif self._rewound_frames:
            speed = min(1 + self._rewound_frames // REWIND_GEAR_FRAMES, FAST_FORWARD_SPEED)
            frame = session.machine.frame - frames * speed
            self._arrive(session, session.move(lambda debugger: debugger.go_to(frame)))
        elif self.hurrying and not (self.paused or self.run_error):
            deadline = time.monotonic() + CATCH_UP_SECONDS
            while session.scripted and time.monotonic() < deadline and self._play(session, False):
                pass
            if not session.scripted or session.machine.exit_code is not None:
                self.hurrying, self.paused = False, True
        elif not (self.paused or self.run_error):
            speed = FAST_FORWARD_SPEED if holding("fast_forward") else 1
            for number in range(1, frames * speed + 1):
                if not self._play(session, heard=number % speed == 0):
                    break

    def _play(self, session: Session, heard: bool) -> bool:
        """False if the frame was stopped. The debugger keeps the future until a button is down."""
        if session.out_of_frames or session.machine.exit_code is not None:
            return False
        pads = self.stage.controls.latch()
        session.debugger.stop_on_rom_writes = self.debugging
        again = not session.debugger.is_at_end and self.debugging and not any(pads)
        try:
            stop = session.move(Debugger.replay_frame) if again else session.play_frame(*pads)
        except Failure as error:
            self._arrive(session, None)
            self._fail(error)
            return False
        audible = heard and not (again or stop)
        self._arrive(session, stop, follows_on=audible)
        if audible:
            self.stage.speaker.play(session.machine.audio)
        if self._camera.filming:
            self._camera.film(self.picture)
            if self._camera.full:
                self.press("player", "gif")
        return not stop

    def _arrive(self, session: Session, stop: Stop | None, follows_on: bool = False) -> None:
        self.stop, self.run_error, self._picture = stop, None, None
        self.changes += 1
        if not follows_on:
            self.stage.speaker.cut()
        if stop and stop.reason == "assertion":
            self._fail(session.assertion())
        elif stop and stop.reason in ("breakpoint", "rom_write"):
            self.paused = True
            self.stage.open_debugger()

    def _fail(self, error: Failure) -> None:
        self.run_error = error
        self.paused |= self.debugging
        print(error, file=sys.stderr)

    def _tell(self, text: str) -> None:
        print(text, file=sys.stderr)
        self.stage.announce(text)

    def _command(self, session: Session, action: str) -> None:
        announce = self.stage.announce
        if action == "pause":
            self.paused, self.run_error = not (self.paused or self.run_error), None
            self.stage.controls.forget_taps()
        elif action == "frame_step":
            if self.paused:
                self._play(session, heard=True)
            self.paused = True
        elif action == "debugger":
            self.stage.open_debugger()
        elif action == "reset":
            session.reset()
            self._arrive(session, None)
            announce("Reset")
        elif action == "save_state":
            session.save_state()
            announce("State saved")
        elif action == "load_state":
            session.load_state()
            self._arrive(session, None)
            older = session.machine.cart.rom != session.cart.rom
            announce("State loaded" + ", with the build that it was saved in" * older)
        elif action == "screenshot":
            announce(f"Saved {self._camera.screenshot(self.picture, self.title)}")
        elif action == "gif" and self._camera.filming:
            announce(f"Saved {self._camera.end_film(self.title)}")
        elif action == "gif":
            self._camera.start_film(self.picture, self.title)
