"""The Notes page: the transport, the tracks, the chosen track's settings, and the piano roll."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from cart.assets.audio.editing import timeline, tracks
from cart.assets.audio.editing.sheet import TUNE, Part, Sheet
from cart.assets.audio.editing.source import MmlSource
from cart.assets.audio.instruments import Instrument
from cart.hardware import NAMES
from cart.hardware.sound import VOICE_COUNT
from console.documents.sound.composer import GRIDS, Composer
from console.ui.debugger import style
from console.ui.editors import icons, tools
from console.ui.editors.sound import controls, look
from console.ui.editors.sound.overview import NAME_WIDTH, SWITCH, Overview
from console.ui.editors.sound.roll import Roll
from console.ui.editors.sound.roll_keys import work_keys
from console.ui.editors.sound.studio import Studio, Wanted
from console.ui.editors.tools import Tool

_PLAY = Tool(icons.PLAY, "Play the tune", "Space", "From the start of the cursor's bar.")
_STOP = Tool(icons.STOP, "Stop the tune", "Space")
_REWIND = Tool(icons.RESTART, "Go to the start", "Home")
_LOOP = Tool(icons.LOOP, "Loop", "", "The tune goes back to its loop point when it ends.")
_TYPE = Tool(
    icons.KEYBOARD,
    "Type notes",
    "Enter",
    "Z to M and Q to P are a piano, and write at the cursor. [ and ] change the octave, "
    "- holds the last note, Right leaves a rest, and Backspace takes a step back.",
)
_LINK = Tool(
    icons.LINK,
    "Edit every repeat",
    "L",
    "A change inside a repeat or a pattern is heard each time that it plays. "
    "With this off, only the notes that you touch change.",
)
_SHORTER, _LONGER = Tool(icons.MINUS, "Remove the last bar"), Tool(icons.ADD, "Add a bar")
_CONTROLS = {"Volume": tracks.VOLUME, "Pan": tracks.PAN, "Held": tracks.GATE, "Key": tracks.KEY}
_HELP = {
    "Volume": "From 0 to 15.",
    "Pan": "From -8, which is left, to 8.",
    "Held": "Notes are held for this many eighths of their length.",
    "Key": "Transposes by semitones.",
}
_SHOWN = {"Pan": "{:+}", "Held": "{}/8", "Key": "{:+}"}


class TunePage:
    """One for each tune, so that each keeps its cursor and view."""

    def __init__(self, studio: Studio) -> None:
        self.part = TUNE
        self._studio, self._overview = studio, Overview()
        self._is_typing = False
        self._followed: Sheet | None = None
        self._open(TUNE)

    def follow(self) -> Sheet:
        """Catches up with any change to the file, and returns the sheet as it now is."""
        studio, pattern = self._studio, self._studio.source.defined("pattern").get(self.part.name)
        if self.part != TUNE and not pattern:
            self._open(TUNE)
        sheet = studio.files.sheet(studio.entry, self.part, pattern and Path(pattern.place.file))
        if sheet is not self._followed:
            self._followed = sheet
            self.composer.follow(sheet)
            if (deck := studio.audition.piece).performance:
                studio.play(sheet.performance, deck.frame)
        studio.audition.piece.muted = self.composer.silent(sheet)
        return sheet

    def draw(self) -> None:
        studio, deck = self._studio, self._studio.audition.piece
        self._draw_transport(self.follow())
        sheet = self.follow()
        playing = min(sheet.tick_at(deck.frame), sheet.end) if deck.performance else None
        self._overview.draw(studio, sheet, self.composer, self.roll.view, playing)
        self._draw_track_settings(self.follow())
        if not self.roll.is_dragging:
            work_keys(studio, self.follow(), self.composer, self.roll, self._is_typing)
        self.roll.draw(self.follow(), playing)

    def draw_chooser(self) -> None:
        """Of the tune or one of its patterns."""
        patterns = self._studio.source.defined("pattern")
        imgui.set_next_item_width(190)
        shown = f"${self.part.name}" if self.part.name else "The whole tune"
        if patterns and imgui.begin_combo("##part", shown, imgui.ComboFlags_.height_large):
            if imgui.menu_item_simple("The whole tune", selected=self.part == TUNE):
                self._open(TUNE)
            for name, block in patterns.items():
                if imgui.menu_item_simple(
                    f"${name}", Path(block.place.file).name, name == self.part.name
                ):
                    self._open(Part("pattern", name))
            imgui.end_combo()
        elif not patterns:
            imgui.new_line()

    def _open(self, part: Part) -> None:
        self._studio.audition.stop()
        self.part, self.composer = part, Composer(clipboard=self._studio.clipboard)
        self.roll = Roll(self._studio, self.composer)

    def _draw_transport(self, sheet: Sheet) -> None:
        studio, composer, deck = self._studio, self.composer, self._studio.audition.piece
        is_playing = deck.performance is not None
        if tools.button(_STOP if is_playing else _PLAY, is_playing, sheet.performance is not None):
            start = round(sheet.frame_at(sheet.bar_at(composer.cursor)[1]))
            studio.play(None if is_playing else sheet.performance, start)
        imgui.same_line(0, 2)
        if tools.button(_REWIND):
            composer.cursor = self.roll.view.left = 0.0
            studio.play(deck.performance)
        imgui.same_line(0, 2)
        if tools.button(_LOOP, sheet.loop is not None, sheet.part == TUNE):
            studio.edit("Loop", lambda: timeline.set_loop(sheet, 0 if sheet.loop is None else None))
        imgui.same_line()
        frame = deck.frame if is_playing else sheet.frame_at(composer.cursor)
        controls.label(f"{_clock(frame)}/{_clock(sheet.frame_at(sheet.end))}")
        if sheet.part == TUNE:
            imgui.same_line(0, 12)
            self._draw_time(sheet)
        imgui.same_line(0, 12)
        self._draw_grid()
        imgui.same_line(0, 8)
        composer.is_linked = tools.toggle(_LINK, composer.is_linked)
        imgui.same_line(0, 2)
        self._is_typing = tools.toggle(_TYPE, self._is_typing)
        imgui.same_line()
        keys = f"Z is {look.pitch_name(12 * studio.octave + 12)}"
        controls.label(keys, style.GOLD if self._is_typing else style.DIM)

    def _draw_time(self, sheet: Sheet) -> None:
        edit, cursor = self._studio.edit, self.composer.cursor
        tempo = sheet.tempo_at(cursor)
        if new := controls.slider("Tempo", tempo, 60, 240, f"{tempo:g}", 140):
            edit("Tempo", lambda: timeline.set_tempo(sheet, cursor, new))
        tools.tooltip("Quarter notes a minute", help="The wheel changes a slider by one.")
        bars, start, _ = sheet.bar_at(max(sheet.end - 1e-3, 0))
        imgui.same_line(0, 8)
        if tools.button(_SHORTER):
            edit(_SHORTER.name, lambda: timeline.shortened(sheet, start))
        imgui.same_line(0, 2)
        controls.label(f"{bars:2} bar" + "s "[bars == 1], style.TEXT)
        imgui.same_line(0, 2)
        if tools.button(_LONGER):
            edit(_LONGER.name, lambda: timeline.extended(sheet, sheet.bar_at(sheet.end)[2]))

    def _draw_grid(self) -> None:
        composer = self.composer
        shown = next(name for name, ticks in GRIDS.items() if ticks == composer.grid)
        imgui.set_next_item_width(120)
        if imgui.begin_combo("##grid", shown, imgui.ComboFlags_.height_large):
            for name, ticks in GRIDS.items():
                if imgui.selectable(name, name == shown)[0]:
                    composer.set_grid(ticks)
            imgui.end_combo()
        tools.tooltip("Grid", ", and .", "Notes start on it, and typed notes are this long.")
        if tools.pressed(",") and composer.grid * 2 in GRIDS.values():
            composer.set_grid(composer.grid * 2)
        if tools.pressed(".") and composer.grid / 2 in GRIDS.values():
            composer.set_grid(composer.grid // 2)

    def _set_sound(self, name: str) -> bool:
        at = self.follow(), self.composer.track, self.composer.cursor
        return self._studio.edit("Instrument", lambda: tracks.set_sound(*at, name))

    def _draw_track_settings(self, sheet: Sheet) -> None:
        """Those that hold at the cursor."""
        studio, composer = self._studio, self.composer
        lane, at = composer.lane(sheet), (sheet, composer.track, composer.cursor)
        imgui.begin_disabled(sheet.part != TUNE or len(sheet.lanes) == VOICE_COUNT)
        if imgui.button(f"{icons.ADD} Track", (NAME_WIDTH + 2 * SWITCH - 2, 0)):
            imgui.open_popup("new track")
        imgui.end_disabled()
        if imgui.begin_popup("new track"):
            name = _sound_menu(sheet.source, "")
            if name and studio.edit("Add a track", lambda: tracks.add_track(sheet, name)):
                composer.choose_track(len(self.follow().lanes) - 1)
            imgui.end_popup()
        imgui.same_line()
        sound = tracks.sound_name(lane, composer.cursor)
        imgui.set_next_item_width(130)
        if imgui.begin_combo("##instrument", f"@{sound}", imgui.ComboFlags_.height_largest):
            if (name := _sound_menu(sheet.source, sound)) and self._set_sound(name):
                self.roll.sound(self.follow(), round(self.roll.view.middle), composer.cursor)
            imgui.end_combo()
        tools.tooltip("Instrument", help="Like the sliders, this is what holds at the cursor.")
        imgui.same_line(0, 2)
        if tools.button(Tool(icons.SLIDERS, "Edit the instrument")):
            studio.wanted = Wanted(sound, self._set_sound)
        imgui.same_line()
        settings, width = tracks.settings_at(lane, composer.cursor), controls.share(len(_CONTROLS))
        for label, control in _CONTROLS.items():
            value = control.read(settings)
            shown = _SHOWN.get(label, "{}").format(value) if value else "0"
            new = controls.slider(label, value, control.low, control.high, shown, width)
            tools.tooltip(label, help=_HELP[label])
            if new is not None:
                studio.edit(label, partial(tracks.set_control, *at, control, new))
            imgui.same_line()
        imgui.new_line()


def _sound_menu(source: MmlSource, chosen: str) -> str:
    """The file's own come first."""
    own, picked = source.defined("instrument") | source.defined("kit"), ""
    for name in [*own, *(name for name in source.score.sounds if name not in own)]:
        sound = source.score.sounds[name]
        is_drum = isinstance(sound, Instrument) and sound.note != Instrument().note
        kind = "kit" if not isinstance(sound, Instrument) else "" if name in own else "built in"
        if (name in own or not is_drum) and imgui.menu_item_simple(name, kind, name == chosen):
            picked = name
    return picked


def _clock(frames: float) -> str:
    minutes, seconds = divmod(int(frames / NAMES["FRAMES_PER_SECOND"]), 60)
    return f"{minutes}:{seconds:02}"
