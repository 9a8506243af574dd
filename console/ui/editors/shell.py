"""All that the editors' window shows: its tabs, the game, the assets and the workspace in front."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from asm.diagnostics import Failure
from console.documents.assets import import_file
from console.documents.history import UndoStep
from console.documents.project import AssetName
from console.picture import Hit
from console.ui.debugger import style, widgets
from console.ui.debugger.context import describe
from console.ui.debugger.panels.toolbar import begin_bar, end_bar
from console.ui.editors import icons, questions, tools
from console.ui.editors.art.workspace import ArtWorkspace
from console.ui.editors.browser import Browser
from console.ui.editors.code import CodePanels
from console.ui.editors.context import EditorContext, showing_failure
from console.ui.editors.game import EditedGame
from console.ui.editors.game_panel import GamePanel
from console.ui.editors.map.workspace import MapWorkspace
from console.ui.editors.repair import RepairPanel
from console.ui.editors.sound.workspace import SoundWorkspace
from console.ui.editors.tools import Tool
from console.ui.editors.workspace import Workspace, workspaces_for
from console.ui.host.theme import HEIGHT, WIDTH

POLL_SECONDS = 0.3  # between looks at the disk, and copies of unsaved work
_WORKSPACE_WIDTH, _BROWSER_HEIGHT = 760, 250  # the least, in points, before the game shrinks
_FIXED = (
    imgui.WindowFlags_.no_decoration
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_docking
    | imgui.WindowFlags_.no_saved_settings
    | imgui.WindowFlags_.no_scroll_with_mouse
    | imgui.WindowFlags_.no_bring_to_front_on_focus
)


def make_workspaces() -> list[Workspace]:
    """In the order of their tabs. Code, which is the debugger, comes after them."""
    return [ArtWorkspace(), MapWorkspace(), SoundWorkspace()]


class Shell:
    def __init__(self, game: EditedGame) -> None:
        self.context = EditorContext(game)
        self.workspaces = make_workspaces()
        self.front: Workspace | None = self.workspaces[0] if game.session else None  # None is Code
        self.is_closing = False  # the user has asked to
        self.may_close = False
        self.panels: CodePanels | None = None
        self._open: dict[Workspace, AssetName] = {}
        self._game_panel, self._browser = GamePanel(), Browser(self.workspaces)
        self._polled_at = 0.0
        self._repair = RepairPanel(self.context)
        self._repairs = False  # it is shown although there is a game to debug
        self._seeks_fault = False  # Code has come to the front, and turns to a failed build's line
        game.on_tick = self._tick
        if recovered := ", ".join(buffer.name for buffer in game.project.unsaved):
            self.context.say(f"Recovered unsaved work on {recovered}", style.GOLD)

    @property
    def game_has_keys(self) -> bool:
        return self._game_panel.has_keys

    def poll(self) -> None:
        """Between redraws, and also while there are none."""
        if (session := self.context.session) and self.context.game.debugging:
            session.debugging = self.front is None  # its checks are set up anew for each build
        if imgui.is_any_mouse_down():  # a slow disk must not jolt a stroke
            return
        is_mid_step = imgui.is_any_item_active()
        if not is_mid_step:
            self.context.project.end_step()
        if time.perf_counter() - self._polled_at > POLL_SECONDS:
            project = self.context.project
            self.context.attempt(project.keep_unsaved if is_mid_step else self._follow_disk)
            self._polled_at = time.perf_counter()

    def draw(self) -> None:
        context = self.context
        context.working = False
        if imgui.is_key_pressed(imgui.Key.escape):
            imgui.internal.close_popups_except_modals()
        saves = self._draw_tabs()
        self._take_opening()
        if self.front:
            self._draw_status()
            imgui.push_style_color(imgui.Col_.border, style.FAINT)  # of menus and tooltips
            self._draw_workspace(self.front)
            imgui.pop_style_color()
        else:
            self._draw_code()
        if saves:  # last, so that it takes a line that is being typed
            self._save()
        if context.project.conflicts:
            questions.ask_about_conflict(context)
        elif self.is_closing and (answer := questions.ask_before_closing(context)) is not None:
            self.is_closing, self.may_close = False, answer

    def bring(self, workspace: Workspace | None) -> None:
        if self.front and workspace is not self.front:
            self.front.hide(self.context)
        self.front, self._seeks_fault = workspace, True

    def drop(self, paths: Sequence[str]) -> None:
        context = self.context
        for path in paths:
            context.attempt(partial(self._import, Path(path)))

    def _import(self, path: Path) -> None:
        asset = import_file(self.context.project, path)
        self.context.say(f"Added {asset.name} to [{asset.kind}]")
        if workspaces_for(self.workspaces, asset):
            self.context.open(asset)

    def _tick(self, frames: int) -> None:
        if news := self.context.game.reload_news:
            self.context.game.reload_news = ""
            self.context.say(news, style.GOLD)
        if (front := self.front) and self.context.game.debugging:
            self.context.game_has_keys = self.game_has_keys
            self.context.attempt(lambda: front.tick(self.context, frames))

    def _follow_disk(self) -> None:
        if reloaded := self.context.project.poll():
            self.context.say(f"Reloaded {', '.join(buffer.name for buffer in reloaded)}")

    def _take_opening(self) -> None:
        context = self.context
        opening, context.opening = context.opening, None
        if not opening:
            return
        asset, detail, title = opening
        able = workspaces_for(self.workspaces, asset)
        if workspace := next((each for each in able if title in ("", each.title)), None):
            self.bring(workspace)
            self._show(workspace, asset, detail)
        else:
            context.say(f"No workspace edits [{asset.kind}]", style.DIM)

    def _show(self, workspace: Workspace, asset: AssetName, detail: object = None) -> None:
        self._open[workspace] = asset
        with suppress(Failure):  # which drawing it will show
            workspace.reveal(self.context, self.context.project.entry(asset), detail)

    def _draw_tabs(self) -> bool:
        """True if a save is asked for."""
        context, project = self.context, self.context.project
        begin_bar("tabs", imgui.Dir.up, imgui.get_frame_height() + 2)
        for number, workspace in enumerate([*self.workspaces, None], 1):
            icon, title = (workspace.icon, workspace.title) if workspace else (icons.CODE, "Code")
            if _tab(Tool(icon, title, f"Ctrl+{number}"), workspace is self.front):
                self.bring(workspace)
            imgui.same_line(0, 2)
        imgui.same_line(0, 24)
        done, undone = project.history.done, project.history.undone
        undo = Tool(icons.UNDO, "Undo", "Ctrl+Z", done[-1].label if done else "")
        redo = Tool(icons.REDO, "Redo", "Ctrl+Y", undone[-1].label if undone else "")
        is_free = not imgui.is_any_mouse_down()
        if tools.button(undo, enabled=bool(done), repeat=True) and is_free:
            self._travel(project.undo, "Undid")
        imgui.same_line(0, 2)
        redoes = tools.button(redo, enabled=bool(undone), repeat=True)
        if (redoes or tools.pressed("Ctrl+Shift+Z", repeat=True)) and is_free:
            self._travel(project.redo, "Redid")
        imgui.same_line(0, 2)
        names = ", ".join(buffer.name for buffer in project.unsaved)
        saves = tools.button(Tool(icons.SAVE, "Save all", "Ctrl+S", names), enabled=bool(names))
        saves |= imgui.is_key_chord_pressed(imgui.Key.s | imgui.Key.mod_ctrl)  # even while typing
        imgui.same_line(0, 12)
        imgui.align_text_to_frame_padding()
        error = None if self.front else context.game.builds.error
        standing = (
            (describe(error), style.RED) if error else (names and f"Not saved: {names}", style.DIM)
        )
        widgets.text(*(context.news or standing))
        end_bar()
        return saves

    def _save(self) -> None:
        context = self.context
        names = ", ".join(buffer.name for buffer in context.project.unsaved)
        if names and context.attempt(context.project.save):
            context.say(f"Saved {names}")

    def _travel(self, move: Callable[[], UndoStep | None], verb: str) -> None:
        if step := move():
            files = ", ".join(buffer.name for buffer in step.patches)
            self.context.say(f"{verb} {step.label} in {files}", style.TEXT)

    def _draw_status(self) -> None:
        begin_bar("editors' status", imgui.Dir.down, imgui.get_text_line_height() - 2)
        imgui.set_cursor_pos_y(3)
        widgets.text(self.context.status, style.DIM)
        self.context.status = ""
        end_bar()

    def _draw_workspace(self, workspace: Workspace) -> None:
        context, view = self.context, imgui.get_main_viewport()
        corner, room = view.work_pos, view.work_size
        fit = min((room.x - _WORKSPACE_WIDTH - 17) / WIDTH, (room.y - _BROWSER_HEIGHT) / HEIGHT)
        zoom = min(max(int(fit * 2) / 2, 1), 2)
        side = WIDTH * zoom + 14
        imgui.get_background_draw_list().add_rect_filled(corner, corner + room, style.NIGHT)
        _begin("Game and assets", corner, ImVec2(side, room.y))
        if hit := self._game_panel.draw(context, zoom):
            self._point_at(workspace, hit)
        with showing_failure():
            self._browser.draw(context, self._open.get(workspace))
        imgui.end()
        _begin(workspace.title, corner + ImVec2(side + 3, 0), room - ImVec2(side + 3, 0))
        with showing_failure():
            own = [asset for asset in context.project.assets() if asset.kind in workspace.kinds]
            if own and self._open.get(workspace) not in own:
                self._show(workspace, min(own, key=lambda asset: workspace.kinds.index(asset.kind)))
            if own:
                workspace.draw(context, context.project.entry(self._open[workspace]))
            else:
                widgets.hint("There is nothing of this kind yet. Press New, or drop a file here.")
        imgui.end()

    def _point_at(self, front: Workspace, hit: Hit) -> None:
        """The workspace in front has the first say, so a tile opens in Art and its cell in Map."""
        for workspace in (front, *reversed(self.workspaces)):
            with suppress(Failure):
                if found := workspace.find(self.context, hit):
                    self.context.status = f"A click opens {found[0].name} in {workspace.title}"
                    if imgui.is_mouse_clicked(0):
                        self.context.open(*found, workspace.title)
                    return

    def _draw_code(self) -> None:
        context, error = self.context, self.context.game.builds.error
        if context.session:
            self.panels = self.panels or CodePanels(context, context.session)
        if self._seeks_fault and error and (panels := self.panels):
            self._repairs = not panels.source.show_fault(panels.context, error.diagnostics[0])
        self._repairs, self._seeks_fault = self._repairs and error is not None, False
        if self.panels and not self._repairs:
            self.panels.draw()
            context.working = self.panels.context.working
            return
        view = imgui.get_main_viewport()
        _begin("Code", view.work_pos, view.work_size)
        if error:
            self._repairs &= not (self.panels and imgui.button("Back to the debugger"))
            self._repair.draw(error)
        imgui.end()


def _begin(name: str, corner: ImVec2, size: ImVec2) -> None:
    imgui.set_next_window_pos(corner)
    imgui.set_next_window_size(size)
    imgui.begin(name, flags=_FIXED)


def _tab(tab: Tool, is_front: bool) -> bool:
    imgui.push_style_color(imgui.Col_.button, style.CURRENT if is_front else 0)
    imgui.push_style_color(imgui.Col_.text, style.GOLD if is_front else style.TEXT)
    clicked = imgui.button(f"{tab.icon} {tab.name}", (88, imgui.get_frame_height() + 2))
    imgui.pop_style_color(2)
    tools.tooltip(tab.name, tab.keys)
    return clicked or tools.pressed(tab.keys)
