"""A row for each track: its name, mute and solo, and all of its notes in small."""

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.editing import tracks
from cart.assets.audio.editing.sheet import TUNE, Sheet
from console.documents.sound.composer import Composer
from console.ui.debugger import style, widgets
from console.ui.editors import tools
from console.ui.editors.sound import look
from console.ui.editors.sound.controls import NameBox
from console.ui.editors.sound.pictures import tracks_picture
from console.ui.editors.sound.studio import Studio
from console.ui.editors.sound.viewport import Viewport
from console.ui.host.theme import PANEL, Picture

ROW, NAME_WIDTH, SWITCH = 20, 104, 20


class Overview:
    def __init__(self) -> None:
        self._texture = widgets.LazyTexture()
        self._drawn: tuple[Sheet, int, Picture] | None = None
        self._name_box = NameBox("track name")

    def draw(
        self,
        studio: Studio,
        sheet: Sheet,
        composer: Composer,
        view: Viewport,
        playing: float | None,
    ) -> None:
        corner, levels = imgui.get_cursor_screen_pos(), studio.audition.piece.levels()
        for number, lane in enumerate(sheet.lanes):
            imgui.set_cursor_screen_pos(corner + ImVec2(0, number * ROW))
            imgui.push_id(number)
            self._draw_name(studio, sheet, composer, number, levels.get(lane.name, 0))
            _switch("M", "Mute", composer.muted, lane.name, style.RED)
            _switch("S", "Solo", composer.soloed, lane.name, style.GOLD)
            imgui.pop_id()
        imgui.set_cursor_screen_pos(corner + ImVec2(NAME_WIDTH + 2 * SWITCH + 4, 0))
        self._draw_strips(sheet, composer, view, playing)
        if name := self._name_box.answer("The track's name"):
            studio.edit("Rename track", lambda: tracks.rename_track(sheet, composer.track, name))

    def _draw_name(
        self, studio: Studio, sheet: Sheet, composer: Composer, number: int, level: float
    ) -> None:
        name, pen = sheet.lanes[number].name, imgui.get_window_draw_list()
        corner, size = imgui.get_cursor_screen_pos(), ImVec2(NAME_WIDTH, ROW - 1)
        imgui.invisible_button(name, size)
        tools.tooltip(name, "Tab", "Tab goes to the next track. A right click renames or removes.")
        if imgui.is_item_clicked(0) or imgui.is_item_clicked(1):
            composer.choose_track(number)
        is_chosen = number == composer.track
        if is_chosen or imgui.is_item_hovered():
            pen.add_rect_filled(corner, corner + size, style.RAISED, 3)
        meter = ImVec2(4 + (NAME_WIDTH - 4) * level**0.6, size.y)
        pen.add_rect_filled(corner, corner + meter, look.track_colour(number, 60), 3)
        pen.add_rect_filled(corner, corner + ImVec2(4, size.y), look.track_colour(number), 2)
        pen.add_text(corner + ImVec2(10, 2), style.TEXT if is_chosen else style.DIM, name[:13])
        if sheet.part == TUNE and imgui.begin_popup_context_item("track"):
            if imgui.menu_item_simple("Rename"):
                self._name_box.open(name.lstrip("#"))
            if imgui.menu_item_simple("Remove"):
                studio.edit("Remove track", lambda: tracks.remove_track(sheet, number))
            imgui.end_popup()

    def _draw_strips(
        self, sheet: Sheet, composer: Composer, view: Viewport, playing: float | None
    ) -> None:
        corner, pen = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
        size = ImVec2(max(int(imgui.get_content_region_avail().x), 1), ROW * len(sheet.lanes))
        scale, end = size.x / (sheet.end or 1), corner + size
        imgui.invisible_button("overview", size)
        mouse = imgui.get_mouse_pos() - corner
        if imgui.is_item_activated():
            composer.choose_track(min(int(mouse.y // ROW), len(sheet.lanes) - 1))
        if imgui.is_item_active():
            tick = min(max(mouse.x / scale, 0), max(sheet.end - 1, 0))
            composer.cursor = sheet.bar_at(tick)[1]
            view.left = tick - view.ticks / 2

        def across(tick: float) -> float:
            return round(corner.x + min(max(tick * scale, 0), size.x))

        if not self._drawn or self._drawn[:2] != (sheet, size.x):
            self._drawn = sheet, int(size.x), tracks_picture(sheet, int(size.x), ROW)
        pen.add_rect_filled(corner, end, style.NIGHT, 3)
        top = corner.y + composer.track * ROW
        pen.add_rect_filled(
            (corner.x, top), (end.x, top + ROW), look.track_colour(composer.track, 22)
        )
        self._texture.draw(self._drawn[2], (corner.x, corner.y), (size.x, size.y))
        silent = composer.silent(sheet)
        for number, lane in enumerate(sheet.lanes):
            if lane.name in silent:
                top = corner.y + number * ROW
                pen.add_rect_filled((corner.x, top), (end.x, top + ROW), style.packed(PANEL, 200))
        shown = (across(view.left), corner.y), (across(view.left + view.ticks), end.y)
        pen.add_rect_filled(*shown, look.STEP_LINE, 3)
        pen.add_rect(*shown, style.FAINT, 3)
        for mark, colour in ((sheet.loop, style.GREEN), (playing, style.TEXT)):
            if mark is not None:
                pen.add_rect_filled((across(mark), corner.y), (across(mark) + 1, end.y), colour)


def _switch(letter: str, name: str, chosen: set[str], track: str, colour: int) -> None:
    imgui.same_line(0, 1)
    corner, size = imgui.get_cursor_screen_pos(), ImVec2(SWITCH - 1, ROW - 1)
    if imgui.invisible_button(f"{name} {track}", size):
        chosen ^= {track}
    tools.tooltip(name, help="Only in the editor: the game plays every track.")
    pen, is_on = imgui.get_window_draw_list(), track in chosen
    if is_on or imgui.is_item_hovered():
        pen.add_rect_filled(corner, corner + size, colour if is_on else style.RAISED, 3)
    pen.add_text(corner + ImVec2(6, 2), style.NIGHT if is_on else style.FAINT, letter)
