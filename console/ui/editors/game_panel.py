"""The running game beside a workspace. It has the keys while the mouse is over it."""

from pathlib import Path

from imgui_bundle import ImVec2, imgui

from console.picture import Hit, what_made
from console.ui.debugger import style, widgets
from console.ui.debugger.context import describe
from console.ui.debugger.panels.screen import lend_mouse
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.tools import Tool
from console.ui.host.theme import HEIGHT, WIDTH

_PLAY, _PAUSE = Tool(icons.PLAY, "Play", "F5"), Tool(icons.PAUSE, "Pause", "F5")
_RESET = Tool(icons.RESTART, "Start the game again")


class GamePanel:
    def __init__(self) -> None:
        self.has_keys = False
        self._texture = widgets.LazyTexture()

    def draw(self, context: EditorContext, zoom: float) -> Hit | None:
        """Returns what the mouse points at."""
        game, corner = context.game, imgui.get_cursor_screen_pos()
        size = ImVec2(WIDTH * zoom, HEIGHT * zoom)
        imgui.invisible_button("game", size)
        place = (imgui.get_mouse_pos() - corner) / zoom
        is_hovered = imgui.is_item_hovered() and 0 <= place.x < WIDTH and 0 <= place.y < HEIGHT
        if self.has_keys and not is_hovered:
            game.stage.controls.release_all()
        self.has_keys = is_hovered
        pen = imgui.get_window_draw_list()
        pen.add_rect_filled(corner, corner + size, style.packed((0, 0, 0)))
        self._texture.draw_evenly(game.picture, (corner.x, corner.y), zoom)
        if is_hovered:
            pen.add_rect(corner - ImVec2(1, 1), corner + size + ImVec2(1, 1), style.GOLD)
        session = context.session
        has_pointer = bool(session and session.machine.pointer_mode)
        is_lent = has_pointer and imgui.get_io().key_shift
        lend_mouse(game.stage.controls.mouse, place, is_hovered, is_lent)
        self._draw_controls(context, has_pointer)
        if not (session and is_hovered) or is_lent:
            return None
        return what_made(session.machine, int(place.x), int(place.y))[0]

    def _draw_controls(self, context: EditorContext, has_pointer: bool) -> None:
        game, session = context.game, context.session
        is_still = not session or session.paused or session.run_error is not None
        if tools.button(_PLAY if is_still else _PAUSE, enabled=session is not None):
            game.press("player", "pause")
        imgui.same_line(0, 2)
        if tools.button(_RESET, enabled=session is not None):
            game.press("player", "reset")
        imgui.same_line()
        imgui.align_text_to_frame_padding()
        error = game.builds.error or (session and session.run_error)
        if (build := game.builds.thread) and build.is_noticeable:
            widgets.text("Building", style.GOLD)
            context.working = True
        elif error:
            heading = "The build failed" if game.builds.error else "The game stopped"
            tools.notice(icons.WARNING, heading, style.RED)
            first = error.diagnostics[0]
            if first.where:
                imgui.same_line()
                widgets.text(f"{Path(first.where.file).name}:{first.where.line}", style.DIM)
            widgets.text(describe(error), style.RED, wrap=True)
        elif not self.has_keys:
            widgets.text(game.badge().capitalize() or "Point at the game to play it", style.DIM)
        else:
            shift = ", Shift+click plays" * has_pointer
            widgets.line(("The keys play.", style.GOLD), f"A click opens what is there{shift}")
