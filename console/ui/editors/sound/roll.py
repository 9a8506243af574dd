"""The piano roll, and what the mouse does in it. A drag changes the file when it ends."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.editing import timeline, tracks
from cart.assets.audio.editing.sharing import make_unique
from cart.assets.audio.editing.sheet import TUNE, RollNote, Sheet
from cart.assets.audio.editing.trace import rounded
from cart.assets.audio.instruments import Instrument
from cart.assets.audio.spelling import WHOLE
from console.documents.sound.composer import Composer
from console.ui.debugger import style
from console.ui.editors import tools
from console.ui.editors.sound import look, roll_drawing
from console.ui.editors.sound.controls import clipped
from console.ui.editors.sound.roll_drawing import BAND, KEYS_WIDTH, RULER
from console.ui.editors.sound.studio import Studio
from console.ui.editors.sound.viewport import ROW, Viewport

_GRIP = 6  # points at a note's end that resize it
_HELP = "Click adds, drag moves, right click erases, Shift+drag selects, Ctrl+wheel zooms"


@dataclass
class _Drag:
    kind: Literal["draw", "move", "resize", "select"]
    tick: float  # where it began
    row: int
    heard: int  # the row that was last sounded


class Roll:
    def __init__(self, studio: Studio, composer: Composer) -> None:
        self.view = Viewport()
        self._studio, self._composer = studio, composer
        self._drag: _Drag | None = None
        self._dragged_loop: float | None = None
        self._menu_tick = 0.0
        self._drums: dict[int, str] = {}
        self._centred_for = -1  # a track

    @property
    def is_dragging(self) -> bool:
        return self._drag is not None

    def draw(self, sheet: Sheet, playing: float | None) -> None:
        view, composer = self.view, self._composer
        corner, room = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail()
        margin = ImVec2(KEYS_WIDTH, RULER + BAND)
        view.place(corner + margin, room - margin, sheet, composer.rows(sheet))
        lane, sound = composer.lane(sheet), composer.sound(sheet)
        # Now, as a click below may take the cursor to where the track plays something else.
        self._drums = (
            {} if isinstance(sound, Instrument) else tracks.drum_names(sheet.source, sound)
        )
        if self._centred_for != composer.track:
            self._centred_for, settings = composer.track, tracks.settings_at(lane, composer.cursor)
            view.centre_on(lane.notes, 12 * settings.octave + 18)
            self._studio.octave = min(max(round((view.middle - 24) / 12), 0), 7)
        if playing is not None and not imgui.is_any_mouse_down():
            view.show_time(playing)
        self._work_ruler(sheet)
        self._work_keys(sheet)
        hovered, preview = self._work_notes(sheet)
        self._paint(sheet, playing, hovered, preview)

    def sound(self, sheet: Sheet, pitch: int, tick: float) -> None:
        settings = tracks.settings_at(self._composer.lane(sheet), tick)
        self._studio.try_note(settings.sound, pitch, max(settings.volume, 6))

    def _paint(
        self, sheet: Sheet, playing: float | None, hovered: RollNote | None, preview: list[RollNote]
    ) -> None:
        view, composer = self.view, self._composer
        lane, track = composer.lane(sheet), composer.track
        roll_drawing.grid(view, sheet, composer.grid)
        for number, other in enumerate(sheet.lanes):
            if number != track and other.name not in composer.silent(sheet):
                roll_drawing.ghosts(view, other, number)
        shown = lane.notes_in(view.left, view.left + view.ticks)
        if self._drag and self._drag.kind in ("move", "resize"):
            shown = [note for note in shown if note not in composer.selection]
        sounding = [] if playing is None else lane.notes_in(playing, playing + 1e-3)
        written = lane.first_step(hovered).command if hovered and composer.is_linked else None
        bright = [
            n
            for n in shown
            if n == hovered or n in sounding or (written and lane.first_step(n).command is written)
        ]
        light = look.track_colour(track, white=0.55)
        roll_drawing.notes(view, lane, shown, look.track_colour(track), composer.selection)
        roll_drawing.notes(view, lane, [*bright, *preview], light, {*composer.selection, *preview})
        lit = {note.pitch for note in sounding} | set(
            filter(self._studio.is_trying, view.visible())
        )
        roll_drawing.keys(view, self._drums, lit, look.track_colour(track))
        loop = sheet.loop if self._dragged_loop is None else self._dragged_loop
        roll_drawing.ruler(view, sheet, loop)
        roll_drawing.band(view, lane, track)
        if loop:
            roll_drawing.upright(view, loop, style.GREEN)
        roll_drawing.marker(view, composer.cursor, style.CYAN)
        if playing is not None:
            roll_drawing.marker(view, playing, style.TEXT)
        if self._drag and self._drag.kind == "select":
            start = imgui.get_mouse_pos() - imgui.get_mouse_drag_delta(0, 0)
            (left, right), (top, foot) = map(sorted, zip(start, imgui.get_mouse_pos(), strict=True))
            with clipped(view.corner, view.end) as pen:
                pen.add_rect_filled((left, top), (right, foot), style.CHOSEN)
                pen.add_rect((left, top), (right, foot), style.BLUE)

    def _work_ruler(self, sheet: Sheet) -> None:
        view, composer, studio = self.view, self._composer, self._studio
        imgui.set_cursor_screen_pos(view.corner - ImVec2(0, RULER + BAND))
        imgui.invisible_button("ruler", (view.size.x, RULER + BAND))
        x = imgui.get_mouse_pos().x
        is_on_flag = sheet.loop is not None and 0 <= x - view.x(sheet.loop) <= 21
        if imgui.is_item_hovered():
            studio.context.status = "Click moves the cursor, and a right click has the loop point"
            if is_on_flag:
                imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
                tools.tooltip("Loop point", help="The tune goes back here when it ends. Drag it.")
        if imgui.is_item_active():
            tick = min(composer.snapped(sheet, view.tick(x), nearest=True), sheet.end)
            began_on_flag = imgui.is_item_activated() and is_on_flag
            if began_on_flag or self._dragged_loop is not None:
                moved = imgui.get_mouse_drag_delta(0).x / view.scale
                to = composer.snapped(sheet, (sheet.loop or 0) + moved, nearest=True)
                self._dragged_loop = to if moved else sheet.loop
            else:
                composer.cursor = tick
        elif (loop := self._dragged_loop) is not None:
            self._dragged_loop = None
            if loop != sheet.loop:
                studio.edit("Move the loop point", lambda: timeline.set_loop(sheet, loop))
            else:
                composer.cursor = loop
        elif imgui.is_item_deactivated() and studio.audition.piece.performance:
            studio.play(sheet.performance, round(sheet.frame_at(composer.cursor)))
        if imgui.is_item_clicked(1):
            self._menu_tick = view.tick(x)
        if imgui.begin_popup_context_item("bar"):
            self._draw_bar_menu(sheet)
            imgui.end_popup()

    def _draw_bar_menu(self, sheet: Sheet) -> None:
        number, start, end = sheet.bar_at(self._menu_tick)
        track, edit, is_tune = self._composer.track, self._studio.edit, sheet.part == TUNE
        is_shared = any(step.scopes for step in sheet.lanes[track].steps_in(start, end))
        if imgui.menu_item_simple(f"Loop from bar {number}", enabled=is_tune and start < sheet.end):
            edit("Set the loop point", lambda: timeline.set_loop(sheet, start))
        if imgui.menu_item_simple(f"End after bar {number}", enabled=is_tune and end != sheet.end):
            resized = timeline.shortened if end < sheet.end else timeline.extended
            edit("Change the length", lambda: resized(sheet, end))
        if imgui.menu_item_simple(f"Make bar {number} unique", enabled=is_shared):
            edit("Make unique", lambda: make_unique(sheet, track, start, end))

    def _work_keys(self, sheet: Sheet) -> None:
        view = self.view
        imgui.set_cursor_screen_pos(view.corner - ImVec2(KEYS_WIDTH, 0))
        imgui.invisible_button("keys", (KEYS_WIDTH, view.size.y))
        if imgui.is_item_hovered():
            view.middle += 3 * imgui.get_io().mouse_wheel
        if imgui.is_item_active() and view.rows:
            pitch = view.rows[view.row(imgui.get_mouse_pos().y)]
            if imgui.is_item_activated() or pitch != self._studio.tried_pitch:
                self.sound(sheet, pitch, self._composer.cursor)

    def _work_notes(self, sheet: Sheet) -> tuple[RollNote | None, list[RollNote]]:
        """The note under the mouse, and those that a drag would make."""
        view, composer, mouse = self.view, self._composer, imgui.get_mouse_pos()
        imgui.set_cursor_screen_pos(view.corner)
        flags = imgui.ButtonFlags_
        buttons = flags.mouse_button_left | flags.mouse_button_right | flags.mouse_button_middle
        imgui.invisible_button("roll", view.size, buttons)
        if not view.rows:
            return None, []
        if imgui.is_item_hovered() or imgui.is_item_active():
            self._scroll()
        tick, row = view.tick(mouse.x), view.row(mouse.y)
        if self._drag:
            return None, self._go_on_dragging(sheet, self._drag, tick, row)
        if not imgui.is_item_hovered() or mouse.y > view.top(view.rows[0]) + view.row_height:
            return None, []
        under = composer.lane(sheet).notes_in(tick, tick + 1e-3)
        note = next((each for each in under if each.pitch == view.rows[row]), None)
        is_on_end = note is not None and view.x(note.end) - mouse.x <= min(
            _GRIP, (note.end - note.start) * view.scale / 3
        )
        if is_on_end:
            imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
        self._studio.context.status = self._describe(sheet, tick, view.rows[row], note)
        if note and imgui.is_item_active() and imgui.is_mouse_down(1):
            gone = composer.selection if note in composer.selection else [note]
            self._studio.edit("Erase", lambda: composer.erase(sheet, gone))
        elif imgui.is_item_clicked(0):
            self._begin_drag(sheet, tick, row, note, is_on_end)
        return note, []

    def _scroll(self) -> None:
        view, io = self.view, imgui.get_io()
        if io.key_ctrl:
            view.zoom(1.25**io.mouse_wheel, io.mouse_pos.x)
        elif io.key_shift or view.is_kit:
            view.left -= io.mouse_wheel * 60 / view.scale
        else:
            view.middle += 3 * io.mouse_wheel
        view.left -= io.mouse_wheel_h * 60 / view.scale
        if imgui.is_item_active() and imgui.is_mouse_down(2):
            view.left -= io.mouse_delta.x / view.scale
            view.middle += io.mouse_delta.y / ROW
        elif self._drag:  # past an edge
            x, y = io.mouse_pos
            view.left += (max(x - view.end.x, 0) + min(x - view.corner.x, 0)) / view.scale / 4
            view.middle -= (max(y - view.end.y, 0) + min(y - view.corner.y, 0)) / ROW / 8

    def _begin_drag(
        self, sheet: Sheet, tick: float, row: int, note: RollNote | None, is_on_end: bool
    ) -> None:
        composer, io = self._composer, imgui.get_io()
        if io.key_shift or io.key_ctrl:
            if note:
                composer.selection ^= {note}
            else:
                self._drag = _Drag("select", tick, row, row)
            return
        if note:
            composer.cursor = note.start
            if note not in composer.selection:
                composer.selection = {note}
        self._drag = _Drag(("resize" if is_on_end else "move") if note else "draw", tick, row, row)
        if not is_on_end:
            self.sound(sheet, self.view.rows[row], tick)

    def _go_on_dragging(self, sheet: Sheet, drag: _Drag, tick: float, row: int) -> list[RollNote]:
        composer, rows, edit = self._composer, self.view.rows, self._studio.edit
        is_over = not imgui.is_mouse_down(0)
        if is_over or imgui.is_key_pressed(imgui.Key.escape):
            self._drag = None
        if drag.kind == "select":
            pitches = rows[min(drag.row, row) : max(drag.row, row) + 1]
            within = composer.lane(sheet).notes_in(min(drag.tick, tick), max(drag.tick, tick))
            composer.selection = {note for note in within if note.pitch in pitches}
            return []
        if row != drag.heard and drag.kind != "resize":
            drag.heard = row
            self.sound(sheet, rows[row], tick)
        ticks = round((tick - drag.tick) / composer.grid) * composer.grid
        if drag.kind == "draw":
            note = self._drawn(sheet, drag, tick, rows[row])
            if is_over:
                edit("Add a note", lambda: composer.place(sheet, note))
            return [note]
        change = (0, 0, ticks) if drag.kind == "resize" else (ticks, row - drag.row, 0)
        preview = composer.shifted(sheet, *change)
        if is_over and any(change):
            edit(f"{drag.kind.capitalize()} notes", lambda: composer.move(sheet, *change))
        return preview

    def _drawn(self, sheet: Sheet, drag: _Drag, tick: float, pitch: int) -> RollNote:
        """A click makes it as long as the last, where there is room, and a drag sets its length."""
        composer = self._composer
        start = composer.snapped(sheet, drag.tick)
        if abs(tick - drag.tick) * self.view.scale > _GRIP:
            end = max(composer.snapped(sheet, tick), start) + composer.grid
        else:
            end = start + (composer.grid if self.view.is_kit else composer.length)
            later = composer.lane(sheet).notes_in(start, end)
            ends = [end, *(note.start for note in later), sheet.end]
            end = min(each for each in ends if each > start)
        return RollNote(start, rounded(end), pitch)

    def _describe(self, sheet: Sheet, tick: float, pitch: int, note: RollNote | None) -> str:
        number, start, _ = sheet.bar_at(tick)
        name = "" if self.view.is_kit else f", {look.pitch_name(pitch)}"
        place = f"Bar {number}, beat {int((tick - start) / (WHOLE / 4)) + 1}{name}"
        if not note:
            return f"{place:24}{_HELP}"
        first = (own := self._composer.lane(sheet)).first_step(note)
        command, lanes = first.command, sheet.lanes
        if sheet.is_in_track(own, command):
            lanes = [own]
        where = command.place.location()
        times = sum(step.command is command for lane in lanes for step in lane.steps)
        file = self._studio.entry.shown(Path(where.file))
        return f"{place:24}Written at {file}:{where.line}" + f", and played {times} times" * (
            times > 1
        )
