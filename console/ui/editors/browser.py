"""The Assets browser: every entry of cart.toml, with its picture and its symbols."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from imgui_bundle import ImVec2, imgui

from asm.diagnostics import Failure
from console.documents import assets
from console.documents.pictures.palettes import swatches
from console.documents.project import AssetName, Project
from console.ui.debugger import style, widgets
from console.ui.debugger.context import describe
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.questions import answers, dialog
from console.ui.editors.thumbnails import Thumbnail, as_picture
from console.ui.editors.workspace import Workspace, workspaces_for
from console.ui.host.theme import Picture

_SIDE, _CELL = 52, ImVec2(66, 74)  # points
_MOST_SYMBOLS = 20
_ICONS = {"palettes": icons.PALETTE, "colours": icons.PALETTE, "samples": icons.MUSIC}


@dataclass
class _Naming:
    """A name that is being typed."""

    heading: str
    words: str
    take: Callable[[Project, str], AssetName]
    error: str = ""


class Browser:
    def __init__(self, workspaces: Sequence[Workspace]) -> None:
        self._workspaces = workspaces
        self._filter = ""
        self._naming: _Naming | None = None
        self._thumbnails: dict[AssetName, Thumbnail] = {}
        self._pictures: dict[AssetName, tuple[int, Picture | None]] = {}  # with when each was made
        self._in_view: AssetName | None = None

    def draw(self, context: EditorContext, chosen: AssetName | None) -> None:
        if imgui.button(f"{icons.ADD} New") or tools.pressed("Ctrl+N"):
            imgui.open_popup("new")
        tools.tooltip("A new asset", "Ctrl+N", "Or drop a file on the window to import it.")
        self._draw_new_menu()
        imgui.same_line()
        imgui.set_next_item_width(-1)
        imgui.push_item_flag(imgui.ItemFlags_.no_tab_stop, True)  # Tab is the workspace's
        _, self._filter = imgui.input_text_with_hint("##filter", "Find an asset", self._filter)
        imgui.pop_item_flag()
        wanted = self._filter.strip().lower()
        found = [each for each in context.project.assets() if wanted in ".".join(each).lower()]
        with tools.pane("assets"):
            self._draw_grid(context, found, chosen)
        self._draw_naming(context)

    def _draw_new_menu(self) -> None:
        imgui.set_next_window_pos((imgui.get_item_rect_min().x, imgui.get_item_rect_max().y + 2))
        if imgui.begin_popup("new"):
            for workspace in self._workspaces:
                for new in workspace.new_assets:
                    if imgui.menu_item_simple(f"{workspace.icon} {new.title}"):
                        self._naming = _Naming(f"New {new.title.lower()}", "", new.make)
            imgui.end_popup()

    def _draw_grid(
        self, context: EditorContext, found: list[AssetName], chosen: AssetName | None
    ) -> None:
        origin, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        columns = max(int(width // _CELL.x), 1)
        scroll, room = imgui.get_scroll_y(), imgui.get_window_height()
        if chosen != self._in_view and chosen in found:
            top = found.index(chosen) // columns * _CELL.y
            imgui.set_scroll_y(min(max(scroll, top + _CELL.y - room), top))
        self._in_view = chosen
        first = int(scroll // _CELL.y) * columns
        for number in range(first, min(first + (int(room // _CELL.y) + 2) * columns, len(found))):
            row, column = divmod(number, columns)
            imgui.set_cursor_screen_pos(
                origin + ImVec2(int(column * width / columns), row * _CELL.y)
            )
            self._draw_asset(context, found[number], found[number] == chosen)
        imgui.set_cursor_screen_pos(origin)
        imgui.dummy((1, -(-len(found) // columns) * _CELL.y))

    def _draw_asset(self, context: EditorContext, asset: AssetName, is_chosen: bool) -> None:
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        if imgui.invisible_button(".".join(asset), _CELL - ImVec2(2, 2)):
            context.open(asset)
        picture, start = self._picture(context, asset), corner + ImVec2((_CELL.x - _SIDE) // 2, 0)
        self._thumbnails.setdefault(asset, Thumbnail()).draw(picture, start, _SIDE, is_chosen)
        if picture is None:
            own = [each.icon for each in workspaces_for(self._workspaces, asset)]
            icon = own[0] if own else _ICONS.get(asset.kind, icons.FILE)
            pen.add_text(
                start + (ImVec2(_SIDE, _SIDE) - imgui.calc_text_size(icon)) / 2, style.DIM, icon
            )
        most = int(_CELL.x // widgets.column_width())
        name = asset.name if len(asset.name) <= most else asset.name[: most - 2] + ".."
        x = corner.x + (_CELL.x - len(name) * widgets.column_width()) // 2
        pen.add_text((x, corner.y + _SIDE + 2), style.GOLD if is_chosen else style.DIM, name)
        if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip) and imgui.begin_tooltip():
            file = context.project.entry(asset).table.get("file", "")
            widgets.line((asset.name, style.GOLD), f"[{asset.kind}]", str(file))
            for symbol in _symbols(context, asset):
                widgets.text(symbol)
            widgets.text("Right-click to rename or duplicate it, or copy a symbol", style.FAINT)
            imgui.end_tooltip()
        if imgui.begin_popup_context_item():
            self._draw_menu(context, asset)
            imgui.end_popup()
        if is_chosen and tools.pressed("F2"):
            self._rename(asset)

    def _picture(self, context: EditorContext, asset: AssetName) -> Picture | None:
        """It waits for the end of a stroke, which needs the time."""
        project = context.project
        made_at = self._pictures.get(asset, (-1,))[0]
        if made_at != project.changes and (made_at < 0 or not imgui.is_any_mouse_down()):
            picture = None
            with suppress(Failure):  # opening it will show what is wrong
                if asset.kind in ("colours", "palettes"):
                    picture = as_picture(swatches(project.entry(asset)))
                for workspace in workspaces_for(self._workspaces, asset):
                    if picture is None:
                        picture = workspace.thumbnail(context, project.entry(asset))
            self._pictures[asset] = (
                project.changes,
                picture if picture is not None and picture.any() else None,
            )
        return self._pictures[asset][1]

    def _draw_menu(self, context: EditorContext, asset: AssetName) -> None:
        for workspace in workspaces_for(self._workspaces, asset):
            if imgui.menu_item_simple(f"Open in {workspace.title}"):
                context.open(asset, title=workspace.title)
        if imgui.menu_item_simple("Rename", "F2"):
            self._rename(asset)
        if imgui.menu_item_simple("Duplicate"):
            duplicate = partial(assets.duplicate_asset, asset)
            self._naming = _Naming(f"A copy of {asset.name}", f"{asset.name}_2", duplicate)
        if imgui.menu_item_simple("Remove from cart.toml"):
            context.attempt(lambda: context.project.manifest.remove(*asset))
        if symbols := _symbols(context, asset):
            tools.heading("Copy a symbol")
        for symbol in symbols:
            if imgui.menu_item_simple(symbol):
                imgui.set_clipboard_text(symbol)

    def _rename(self, asset: AssetName) -> None:
        rename = partial(assets.rename_asset, asset)
        self._naming = _Naming(f"Rename {asset.name}", asset.name, rename)

    def _draw_naming(self, context: EditorContext) -> None:
        if not (naming := self._naming):
            return
        with dialog(naming.heading):
            if not (imgui.is_any_item_active() or imgui.is_any_mouse_down()):
                imgui.set_keyboard_focus_here()
            flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
            imgui.set_next_item_width(-1)
            entered, naming.words = imgui.input_text_with_hint(
                "##name", "name", naming.words, flags
            )
            widgets.text(naming.error, style.RED, wrap=True)
            answer = answers(("OK", "Cancel")) or "OK" * entered
            if answer == "OK":
                try:
                    context.open(naming.take(context.project, naming.words.strip()))
                except Failure as error:
                    naming.error, answer = describe(error), ""
            if answer:
                self._naming = None
                imgui.close_current_popup()


def _symbols(context: EditorContext, asset: AssetName) -> Sequence[str]:
    """If there are many, the shortest: the others are parts of those."""
    every = context.session.machine.cart.asset_symbols if context.session else {}
    return sorted(sorted(every.get(".".join(asset), ()), key=len)[:_MOST_SYMBOLS])
