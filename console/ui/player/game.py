"""A game in the window: it turns keys into a session's commands, and shows what happens."""

import sys
from functools import lru_cache
from pathlib import Path

import numpy as np

from asm.diagnostics import Failure, printable
from cart.cart import Cart
from cart.progress import Progress
from console.board.pointer import PointerMode
from console.session import events
from console.session.builds import Builds
from console.session.mode import Mode
from console.session.options import RunOptions
from console.session.remote import Remote
from console.session.saves.folders import game_folder, saved_progress
from console.session.session import Session
from console.ui.host.theme import (
    GOLD,
    HEIGHT,
    RED,
    TEXT,
    WIDTH,
    Picture,
    Placed,
    Size,
)
from console.ui.host.view import Stage, View
from console.ui.player.layout import Layout, lay_out
from console.ui.player.overlays import Overlays
from console.ui.player.screenshots import Screenshots


class Game(View):
    """Making one loads or builds its cart, and `start` switches it on."""

    stage: Stage

    def __init__(
        self,
        source: str | Path,
        options: RunOptions,
        progress: Progress | None = None,
        remote: Remote | None = None,
    ) -> None:
        self.session: Session | None = None  # until a first build succeeds
        self.builds = Builds(source, options, progress)
        self._options, self._remote = options, remote
        self._debugging = False
        self._screenshots = Screenshots()
        self._overlays, self._lay_out = Overlays(), lru_cache(maxsize=1)(lay_out)
        self._picture: Picture | None = None
        self._notices: list[str] = []  # those of one tick are shown together

    def start(self, stage: Stage) -> None:
        """Takes hold of the save file, so the game before this one must be closed."""
        self.stage = stage
        self.builds.deliver(self._open_session, self._hear)
        if self._remote and self.builds.error:
            raise self.builds.error

    def check_playable(self) -> None:
        """Under --watch, a game whose first build fails is still made, and waits for a mend."""
        if isinstance(cart := self.builds.latest, Failure):
            raise cart
        saved_progress(game_folder(cart.id, cart.origin))

    @property
    def title(self) -> str:
        return self.session.run.cart.title if self.session else ""

    @property
    def debugging(self) -> bool:
        """Whether the debugger is in view. Opening it pauses, and closing it plays on."""
        return self._debugging

    @debugging.setter
    def debugging(self, debugging: bool) -> None:
        self._debugging = debugging
        if session := self.session:
            session.debugging = debugging or self._remote is not None
            if debugging:
                session.pause()
            else:
                session.resume(past_failure=False)

    @property
    def status(self) -> int:
        """The exit status, were the window to close now."""
        if self.builds.error or not self.session or self.session.run_error:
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
        if session and session.mode is Mode.CATCHING_UP:
            session.stop_catching_up()
        elif action == "leave":
            self.stage.leave()
        elif session and session.mode is Mode.SAVE_HELD and action == "start":
            session.run.saves.ask_to_take_over()
        elif session and table == "player":
            try:
                self._command(session, action)
            except Failure as error:  # a full disk or a damaged state file: play goes on
                print(error, file=sys.stderr)
                self.stage.announce(str(error).removeprefix("koma: error: "))

    def point(self, x: float, y: float, window: Size, click: bool) -> None:
        if not self.debugging:
            layout = self.layout(window)
            self.stage.controls.mouse.move(
                (x - layout.x) / layout.zoom, (y - layout.y) / layout.zoom
            )

    def hides_cursor(self, is_full_screen: bool) -> bool:
        mode = self.session.machine.pointer_mode if self.session else PointerMode.OFF
        if self.debugging or mode is PointerMode.ON:
            return False
        return self.stage.controls.mouse.is_on_picture if mode else is_full_screen

    def tick(self, frames: int) -> None:
        if not self.session:
            self.builds.deliver(self._open_session, self._hear)
        if not (session := self.session):
            return
        if self._remote and not self._remote.poll(session):
            self.stage.leave()
            return
        session.tick(frames)
        if self._notices:
            self.stage.announce(" ".join(self._notices))
            self._notices.clear()
        options = self._options
        exited = session.machine.exit_code is not None and not (options.watch or self.debugging)
        failed = session.run_error and options.frames is not None
        if exited or failed or session.run.out_of_frames:
            self.stage.leave()

    def layout(self, window: Size) -> Layout:
        legend = self.session.run.cart.legend if self.session else None
        return self._lay_out(legend, self.stage.controls.bindings, window)

    def pictures(self, window: Size) -> list[Placed]:
        card = self._card()
        shown = [] if self.debugging else self.layout(window).pictures(self.picture)
        if (build := self.builds.thread) and build.is_noticeable:
            return [*shown, self._overlays.progress_card("Building", "", build, window)]
        if self.session and self.session.mode is Mode.SAVE_HELD:
            question = self._save_question(self.session)
            return [*shown, self._overlays.question_card(*question, window)]
        if self.debugging:
            return [self._overlays.error_card(*card, window)] if card and self.builds.error else []
        if card:
            shown.append(self._overlays.error_card(*card, window))
        elif self.session and (badge := self.badge()):
            key = self.stage.controls.bindings.keys_for("player", "pause")
            if key and self.session.mode is Mode.PAUSED:
                badge += f". {key} goes on."
            shown.append(self._overlays.badge(badge, GOLD if self.session.paused else TEXT, window))
        elif self._screenshots.is_recording:
            shown.append(self._overlays.badge("GIF", RED, window))
        return shown

    def badge(self) -> str:
        """What time is doing, when it is not simply passing."""
        if not (session := self.session):
            return ""
        machine, catch_up = session.machine, session.run.catch_up
        match session.mode:
            case Mode.CATCHING_UP if catch_up:
                seconds = (catch_up.end_frame - machine.frame) // 60
                return f"CATCHING UP: {seconds} s to go. Any key stops here."
            case Mode.REWINDING:
                return "REWIND"
            case Mode.EXITED:
                return f"EXITED WITH CODE {machine.exit_code}"
            case Mode.FAST_FORWARD:
                return "FAST FORWARD"
        if session.paused:
            return f"PAUSED AT FRAME {machine.frame}"
        return "REPLAY" if session.run.scripted else ""

    def close(self) -> None:
        if self.session:
            try:
                self._screenshots.end_gif(self.title)
            finally:
                self.session.close()

    def _open_session(self, cart: Cart) -> None:
        self.session = Session(cart, self._options, self._hear, self.builds)
        self.session.controls = self.stage.controls
        self.debugging, self._picture = self._debugging, None

    def _hear(self, event: events.Event) -> None:
        if self._remote:
            self._remote.hear(event)
        match event:
            case events.Moved(is_heard):
                self._picture = None
                if is_heard and self.session:
                    self.stage.speaker.play(self.session.machine.audio)
                else:
                    self.stage.speaker.cut()
            case events.Played() if self._screenshots.is_recording:
                self._screenshots.add_to_gif(self.picture)
                if self._screenshots.is_full:
                    self.press("player", "gif")
            case events.Printed(text):
                print(printable(text.replace("\r\n", "\n")), end="", flush=True)
            case events.Notice(text):
                print(printable(text), file=sys.stderr)
                self._notices.append(text)
            case events.Stopped() if not self._remote:
                self.stage.open_debugger()
            case events.Failed(error):
                print(error, file=sys.stderr)
            case events.Built(cart):
                for note in cart.notes:
                    print(note, file=sys.stderr)
            case events.Checked(findings):
                print(*findings, sep="\n", file=sys.stderr)
                first, more = findings[0], len(findings) - 1
                place = f"{Path(first.where.file).name}:{first.where.line}: " if first.where else ""
                self.stage.announce(f"{place}{first.message}" + f" (and {more} more)" * bool(more))
            case events.Reloaded(text):
                key = self.stage.controls.bindings.keys_for("player", "switch_reload")
                self._notices.append(text + f" {key} does it the other way." * bool(key))

    def _card(self) -> tuple[str, str, str] | None:
        if self.builds.error:
            return "The build failed", str(self.builds.error), "Save a file to build again."
        if not (self.session and self.session.run_error):
            return None
        keys = self.stage.controls.bindings.keys_for
        advice = {"debugger": "debugs", "rewind": "rewinds", "pause": "goes on", "reset": "resets"}
        text = "      ".join(f"{keys('player', action)} {does}" for action, does in advice.items())
        return "The game stopped", str(self.session.run_error), text

    def _save_question(self, session: Session) -> tuple[str, str]:
        heading = "This game is open in another window"
        if session.run.saves.is_taking_over:
            return heading, "Waiting for it to hand over the save. If it is stuck, close it."
        start = self.stage.controls.bindings.keys_for("pad1", "start") or "Start"
        return heading, f"Press {start} to take over its save and play here."

    def _command(self, session: Session, action: str) -> None:
        announce, screenshots = self.stage.announce, self._screenshots
        if action == "pause":
            if session.paused or session.run_error:
                session.resume()
            else:
                session.pause()
            self.stage.controls.forget_taps()
        elif action == "frame_step":
            if session.paused:
                session.play_frame()
            session.pause()
        elif action == "debugger":
            self.stage.open_debugger()
        elif action == "reset":
            session.reset()
            announce("Reset")
        elif action == "save_state":
            session.run.save_state()
            announce("State saved")
        elif action == "load_state":
            rolls_back = session.load_state()
            older = session.machine.cart.rom != session.run.cart.rom
            key = self.stage.controls.bindings.keys_for("player", "restore_save")
            way_back = f"{key or '`koma saves`'} goes back to the newer save."
            announce(
                "State loaded"
                + ", with the build that it was saved in" * older
                + f". It rolls your save back. {way_back}" * rolls_back
            )
        elif action == "restore_save":
            session.restore_save()
            announce("Restarted with the save from before the state was loaded")
        elif action == "switch_reload" and self._options.watch:
            session.switch_reload()
        elif action == "screenshot":
            announce(f"Saved {screenshots.screenshot(self.picture, self.title)}")
        elif action == "gif" and screenshots.is_recording:
            announce(f"Saved {screenshots.end_gif(self.title)}")
        elif action == "gif":
            screenshots.start_gif(self.picture, self.title)
