"""The Effects page: a file's effects, presets to start from, and the chosen effect's sliders."""

from collections.abc import Callable
from functools import partial
from random import Random

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.editing import effects, presets, tracks
from cart.assets.audio.editing.sheet import PITCHES, TUNE, Part, Sheet
from cart.assets.audio.editing.sounds import Braces
from cart.assets.audio.editing.source import Splice, unused_name
from cart.assets.audio.perform import MAX_GLIDE_FRAMES
from console.documents.assets import rename_symbols
from console.documents.sound.files import effect_names, effect_symbols, renamed_effect
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.sound import controls, look
from console.ui.editors.sound.scope import Oscilloscope
from console.ui.editors.sound.settings import SettingsPanel
from console.ui.editors.sound.studio import Studio
from console.ui.editors.tools import Tool

_PLAY, _STOP = Tool(icons.PLAY, "Play the effect", "Space"), Tool(icons.STOP, "Stop it", "Space")
_RENAME = Tool(icons.PENCIL, "Rename the effect", "", "Its symbol is renamed in the source too.")
_COPY, _REMOVE = Tool(icons.COPY, "Duplicate", "Ctrl+D"), Tool(icons.REMOVE, "Remove the effect")
_MOST_NOTES = 32  # that get sliders


class EffectsPage:
    def __init__(self, studio: Studio) -> None:
        self.chosen = ""
        self._studio, self._settings, self._scope = (
            studio,
            SettingsPanel(studio),
            Oscilloscope(studio),
        )
        self._name_box = controls.NameBox("effect name")
        self._voice = 0
        self._is_unheard = False  # it has been chosen or changed, and not played since
        self._preset: Callable[[Random], str] = presets.anything  # what Randomise makes

    @property
    def sheet(self) -> Sheet:
        names = self._studio.source.score.effects
        if self.chosen not in names:
            self.chosen = next(reversed(names) if self.chosen else iter(names), "")
        part = Part("effect", self.chosen) if names else TUNE
        sheet = self._studio.files.sheet(self._studio.entry, part)
        self._voice = min(self._voice, len(sheet.lanes) - 1)
        return sheet

    def draw(self) -> None:
        with tools.pane("effects", 150):
            self._draw_list()
        imgui.same_line()
        with tools.pane("effect"):
            self._draw_head(self.sheet)
            self._draw_presets(self.sheet)
            size = ImVec2(imgui.get_content_region_avail().x, 132)
            self._scope.draw(self.sheet.performance, size)
            with tools.pane("sliders"):
                self._draw_voice(self.sheet)
        is_busy = imgui.is_any_mouse_down() and self._studio.audition.is_sounding
        if self._is_unheard and not is_busy:
            self._is_unheard = False
            self._studio.play(self.sheet.performance)

    def _edit(self, label: str, change: Callable[[], Sheet]) -> None:
        def changed() -> Sheet:
            sheet = change()
            self.chosen, self._is_unheard = sheet.part.name, True
            return sheet

        self._studio.edit(label, changed)

    def _add(self, name: str, body: str) -> None:
        free = unused_name(name, effect_names(self._studio.files))
        self._edit("Add an effect", lambda: effects.add_effect(self._studio.source, free, body))

    def _draw_list(self) -> None:
        if imgui.button(f"{icons.ADD} New effect", (-1, 0)):
            imgui.open_popup("new effect")
        if imgui.begin_popup("new effect"):
            for name, make in presets.PRESETS.items():
                if imgui.menu_item_simple(_title(name)):
                    self._preset = make
                    self._add(name, make(self._studio.random))
            imgui.end_popup()
        names, now = list(self._studio.source.score.effects), self.sheet.part.name
        turn = tools.pressed("Down", repeat=True) - tools.pressed("Up", repeat=True)
        for index, name in enumerate(names):
            is_next = turn and names[(index - turn) % len(names)] == now
            if imgui.selectable(f"{name}##effect", name == now)[0] or is_next:
                self.chosen, self._is_unheard, self._preset = name, True, presets.anything

    def _draw_head(self, sheet: Sheet) -> None:
        studio, is_playing = self._studio, self._studio.audition.piece.performance is not None
        is_endless = is_playing and sheet.loop is not None
        if tools.button(_STOP if is_endless else _PLAY, is_playing):
            studio.play(None if is_endless else sheet.performance)
        imgui.same_line()
        controls.label(f"sfx_{self.chosen or studio.entry.name}", style.GOLD)
        tools.tooltip(
            "Its symbol", help=f"Play it with: sound sfx_{self.chosen or studio.entry.name}"
        )
        imgui.same_line()
        if tools.button(_RENAME, enabled=bool(self.chosen)):
            self._name_box.open(self.chosen)
        imgui.same_line(0, 2)
        if tools.button(_COPY, enabled=bool(self.chosen)):
            studio.context.attempt(lambda: self._add(self.chosen, effects.body_of(sheet)))
        imgui.same_line(0, 2)
        if tools.button(_REMOVE, enabled=bool(self.chosen)):
            studio.edit("Remove an effect", lambda: effects.remove_effect(sheet))
        if (name := self._name_box.answer("The effect's name")) and name != self.chosen:
            studio.context.attempt(lambda: self._rename(sheet, name))
        imgui.same_line(imgui.get_window_width() - 2 * 110 - 6)
        if imgui.button(f"{icons.DICE} Randomise", (110, 0)) or tools.pressed("R"):
            self._edit(
                "Randomise", lambda: effects.replace_effect(sheet, self._preset(studio.random))
            )
        tools.tooltip(
            "Randomise", "R", "Another of the preset that is lit, or else anything at all."
        )
        imgui.same_line()
        if imgui.button(f"{icons.MUTATE} Mutate", (110, 0)) or tools.pressed("M"):
            self._edit("Mutate", lambda: effects.mutated(sheet, studio.random))
        tools.tooltip("Mutate", "M", "Changes it a little. Ctrl+Z goes back.")

    def _rename(self, sheet: Sheet, name: str) -> None:
        files, label = self._studio.files, "Rename an effect"
        renamed = renamed_effect(files, sheet, name)
        files.commit(self._studio.entry, renamed, label)
        old, self.chosen = self.chosen, renamed.part.name
        rename_symbols(files.project, effect_symbols(old, name), label)

    def _draw_presets(self, sheet: Sheet) -> None:
        width = controls.share(len(presets.PRESETS))
        for number, (name, make) in enumerate(presets.PRESETS.items(), 1):
            if controls.chip(_title(name), make is self._preset, width) or tools.pressed(
                str(number)
            ):
                self._preset, body = make, make(self._studio.random)
                self._edit(_title(name)[2:], partial(effects.replace_effect, sheet, body))
            tools.tooltip(
                _title(name)[2:], str(number), "Replaces this effect, differently each time."
            )
            imgui.same_line()
        imgui.new_line()

    def _draw_voice(self, sheet: Sheet) -> None:
        for number in range(len(sheet.lanes)) if len(sheet.lanes) > 1 else ():
            if controls.chip(f"Voice {number + 1}", number == self._voice):
                self._voice = number
            imgui.same_line(0, 2)
        voice = self._voice
        self._draw_mix(sheet, voice)
        tools.heading("Notes")
        self._draw_notes(voice)

        def apply(label: str, change: Callable[[Braces], Splice]) -> None:
            self._edit(label, lambda: effects.change_voice(self.sheet, voice, change))

        if braces := effects.voice_braces(self.sheet, voice):
            tools.heading("Sound")
            self._settings.waves(braces, apply)
            is_table = braces.instrument.wave == "table"
            self._settings.envelope(braces, apply, ImVec2(controls.share(1 + is_table), 84))
            if is_table:
                imgui.same_line()
                self._settings.harmonics(braces, apply, ImVec2(controls.share(1), 84))
            for title in ("Envelope", "Duty", "Vibrato", "Arpeggio"):
                self._settings.row(braces, apply, title, [title.lower()])
        if sheet.block:
            tools.heading("MML")
            for line in sheet.block.place.text[sheet.block.place.offset : sheet.block.end].split(
                "\n"
            ):
                widgets.hint(line.expandtabs(4))

    def _draw_mix(self, sheet: Sheet, voice: int) -> None:
        lane, width = sheet.lanes[voice], controls.share(3)
        first = lane.notes[0].start if lane.notes else 0
        for label, control in (("Volume", tracks.VOLUME), ("Pitch", tracks.KEY)):
            value = control.read(tracks.settings_at(lane, first))
            shown = f"{value:+} st" if control is tracks.KEY else str(value)
            new = controls.slider(label, value, control.low, control.high, shown, width)
            if new is not None:
                self._edit(label, partial(tracks.set_control, sheet, voice, first, control, new))
            imgui.same_line()
        priority = lane.tracer.track.priority
        if new := controls.slider("Priority", priority, 1, 255, str(priority), width, fine=True):
            self._edit("Priority", partial(effects.set_priority, sheet, new))
        tools.tooltip("Priority", help="With no voice free, it takes one from a lower priority.")

    def _draw_notes(self, voice: int) -> None:
        sheet, width = self.sheet, controls.share(3)
        steps = effects.written_notes(sheet, voice)
        for index, step in enumerate(steps[:_MOST_NOTES]):
            start, end, frames = step.pitches[0], step.pitches[-1], round(step.frames)
            imgui.push_id(index)
            change = None
            if new := controls.slider(
                "Note", start, 12, PITCHES[-1], look.pitch_name(start), width
            ):
                change = new, new if start == end else end, frames
            imgui.same_line()
            imgui.begin_disabled(step.join is not None)
            shown = "none" if start == end else look.pitch_name(end)
            if new := controls.slider("Sweep to", end, 12, PITCHES[-1], shown, width):
                change = start, new, frames
            imgui.end_disabled()
            imgui.same_line()
            if new := controls.slider(
                "Length", frames, 1, MAX_GLIDE_FRAMES, f"{frames} fr", width, True
            ):
                change = start, end, new
            imgui.pop_id()
            if change:
                self._edit(
                    "Change a note", partial(effects.reshape_note, sheet, voice, step, *change)
                )
        if len(steps) > _MOST_NOTES:
            widgets.hint(f"{len(steps) - _MOST_NOTES} more notes are in the MML.")


def _title(preset: str) -> str:
    return f"{look.PRESET_ICONS[preset]} {preset.replace('_', '-').capitalize()}"
