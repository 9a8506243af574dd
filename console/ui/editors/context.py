"""What workspaces share: the project, the running game, and which asset is open."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from imgui_bundle import imgui

from asm.diagnostics import Failure
from cart.assets.entry import Entry
from cart.assets.images.colouring import palette_name
from cart.cart import Cart
from console.documents.document import Document
from console.documents.pictures.palettes import built_colours, ramps
from console.documents.project import AssetName
from console.session.session import Session
from console.ui.debugger import style, widgets
from console.ui.debugger.context import describe
from console.ui.editors import icons, tools
from console.ui.editors.game import EditedGame


class EditorContext:
    def __init__(self, game: EditedGame) -> None:
        self.project, self.game = game.project, game
        self.opening: tuple[AssetName, object, str] | None = None
        self.status = ""  # set it at each redraw: the place under the mouse, or the like
        self.working = False  # set it at each redraw while something moves by itself
        self.game_has_keys = False  # the mouse is over it
        self._palette: tuple[Cart, str, tuple[int, ...]] | None = None
        self._ramps: tuple[tuple[int, ...], list[list[int]]] = (), []
        self._news, self._news_ends = ("", style.TEXT), 0.0

    @property
    def session(self) -> Session | None:
        """None until a first build succeeds."""
        return self.game.session

    @property
    def news(self) -> tuple[str, int] | None:
        return self._news if time.perf_counter() < self._news_ends else None

    def palette(self, entry: Entry) -> tuple[int, ...]:
        """The colours that the latest build gave an asset's palette."""
        if not self.session:
            return ()
        cart, name = self.session.machine.cart, palette_name(entry)
        if not self._palette or self._palette[0] is not cart or self._palette[1] != name:
            self._palette = cart, name, tuple(built_colours(cart, entry))
        return self._palette[2]

    def ramps(self, colours: tuple[int, ...]) -> list[list[int]]:
        """Kept for as long as the same colours are asked for."""
        if self._ramps[0] != colours:
            self._ramps = colours, ramps(list(colours))
        return self._ramps[1]

    def open(self, asset: AssetName, detail: object = None, title: str = "") -> None:
        """In its own workspace or the one of this title, whose `reveal` is given the detail."""
        self.opening = asset, detail, title

    def say(self, words: str, colour: int = style.GREEN) -> None:
        """On the status line, for a few seconds."""
        self._news, self._news_ends = (words, colour), time.perf_counter() + 3 + len(words) / 15

    def attempt(self, action: Callable[[], object]) -> bool:
        """A Failure goes to the status line."""
        try:
            action()
        except Failure as error:
            self.say(describe(error), style.RED)
            return False
        return True

    def offer_copy(self, document: Document[Any], copy: Callable[[], str]) -> None:
        """Draws a bar if the document is read-only. `copy` is as `Project.edit_a_copy`."""
        if reason := document.read_only:
            if imgui.button("Edit a copy"):
                self.attempt(lambda: self.say(f"The game now uses {copy()}"))
            imgui.same_line()
            imgui.align_text_to_frame_padding()
            words = f"{document.buffer.name} is read-only: {reason}."
            tools.notice(icons.LOCK, words, style.GOLD)


@contextmanager
def showing_failure() -> Iterator[None]:
    """A Failure, as from a damaged file, is shown in place of the rest of what was being drawn."""
    state = imgui.internal.ErrorRecoveryState()
    imgui.internal.error_recovery_store_state(state)
    try:
        yield
    except Failure as error:
        io = imgui.get_io()
        io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
        io.config_error_recovery_enable_debug_log = False  # which prints at every redraw
        imgui.internal.error_recovery_try_to_recover_state(state)
        io.config_error_recovery_enable_assert = True
        widgets.text(describe(error), style.RED, wrap=True)
