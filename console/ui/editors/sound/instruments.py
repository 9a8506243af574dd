"""The Instruments page: those that the open file can play, and the chosen one's settings."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import ImVec2, imgui

from cart.assets.audio.editing.sounds import Braces, add_instrument, instrument_braces
from cart.assets.audio.editing.source import Splice, text_of, unused_name
from cart.assets.audio.editing.tracks import drum_names
from cart.assets.audio.instruments import Instrument, Kit
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.sound import controls, look
from console.ui.editors.sound.settings import SettingsPanel
from console.ui.editors.sound.studio import Studio, Wanted

_OCTAVES, _PIANO_HEIGHT = 5, 64
_HELD_FRAMES = 30


class InstrumentsPage:
    def __init__(self, studio: Studio) -> None:
        self.chosen = ""
        self.asked_by: Wanted | None = None
        self._studio, self._settings = studio, SettingsPanel(studio)
        self._name_box = controls.NameBox("instrument name")
        self._pitch = 72  # the last that was played
        self._has_changed = False  # and has not been heard since

    def open(self, wanted: Wanted) -> None:
        self.chosen, self.asked_by = wanted.name, wanted

    def draw(self) -> None:
        source = self._studio.source
        if self.chosen not in source.score.sounds:
            self.chosen = next(iter(source.defined("instrument")), "pulse")
        with tools.pane("instruments", 150):
            self._draw_list()
        imgui.same_line()
        with tools.pane("instrument"):
            sound = source.score.sounds[self.chosen]
            if isinstance(sound, Instrument):
                self._draw_instrument(sound)
            else:
                self._draw_kit(sound)
        if (pitch := controls.played_key(self._studio)) is not None:
            self._play(pitch)
        if tools.pressed("Space") or (self._has_changed and not imgui.is_any_mouse_down()):
            self._has_changed = False
            self._play()

    def _play(self, pitch: int | None = None) -> None:
        sound = self._studio.source.score.sounds[self.chosen]
        if not isinstance(sound, Instrument):
            self._studio.try_note(sound, (pitch or 0) % 12)
            return
        self._pitch = pitch or self._pitch
        is_drum = sound.note != Instrument().note
        self._studio.try_note(
            sound, pitch or (sound.note if is_drum else self._pitch), 12, _HELD_FRAMES
        )

    def _draw_list(self) -> None:
        source = self._studio.source
        files: dict[str, list[str]] = {}
        own = source.defined("instrument") | source.defined("kit")
        for name in [*own, *(name for name in source.score.sounds if name not in own)]:
            file = Path(own[name].place.file).name if name in own else "Built in"
            files.setdefault(file, []).append(name)
        for file, names in files.items():
            tools.heading(file)
            for name in names:
                if imgui.selectable(name, name == self.chosen)[0]:
                    self.chosen, self._has_changed = name, True

    def _draw_instrument(self, sound: Instrument) -> None:
        studio, source, settings = self._studio, self._studio.source, self._settings
        block = source.defined("instrument").get(self.chosen)
        braces = instrument_braces(source, self.chosen) if block else Braces("", 0, 0, sound)
        if imgui.button(f"{icons.COPY} New from this"):
            self._name_box.open(unused_name(self.chosen, source.score.sounds))
        if name := self._name_box.answer("The new instrument's name"):
            if studio.edit("Add an instrument", lambda: add_instrument(source, name, self.chosen)):
                if self.asked_by and self.asked_by.name == self.chosen:
                    self.asked_by.adopt(name.lower())
                self.chosen = name.lower()
            return
        imgui.same_line(0, 10)
        controls.label(f"@{self.chosen}", style.GOLD)
        imgui.same_line()
        if not block:
            controls.label("is built in. Make a new one from it to change it.")
        elif not source.holds(block.place):
            controls.label(
                f"is in {Path(block.place.file).name}: each file that includes it hears it."
            )
        else:
            imgui.new_line()

        def apply(label: str, change: Callable[[Braces], Splice]) -> None:
            assert block
            now, path = instrument_braces(studio.source, self.chosen), Path(block.place.file)
            studio.context.attempt(
                lambda: studio.files.splice(studio.entry, path, change(now), label)
            )
            self._has_changed = not studio.audition.piece.performance

        imgui.begin_disabled(block is None)
        room = imgui.get_content_region_avail()
        height = min(max((room.y - 310) // 2, 70), 220)
        settings.waves(braces, apply)
        is_table = sound.wave == "table"
        settings.wave(sound, ImVec2(controls.share(1 + is_table), height - 20))
        if is_table:
            imgui.same_line()
            settings.harmonics(braces, apply, ImVec2(controls.share(1), height - 20))
        settings.envelope(braces, apply, ImVec2(room.x, height + 20))
        for title in ("Envelope", "Duty", "Vibrato", "Arpeggio", "Bend"):
            settings.row(braces, apply, title, [title.lower()])
        settings.row(braces, apply, "Mix", ["detune", "volume"])
        imgui.end_disabled()
        imgui.spacing()
        self._draw_piano()
        if block:
            widgets.hint(" ".join(text_of(block).split()))

    def _draw_kit(self, kit: Kit) -> None:
        controls.label(f"@{self.chosen}", style.GOLD)
        imgui.same_line()
        controls.label("is a kit: each note of its tracks is a drum.")
        sounds = self._studio.source.score.sounds
        for pitch, name in drum_names(self._studio.source, kit).items():
            note = look.pitch_name(pitch + 12)[:-1]
            if controls.chip(f"{note:3}{name:12}", self._studio.is_trying(pitch), 160):
                self._studio.try_note(kit, pitch)
            imgui.same_line()
            if name in sounds and imgui.text_link(f"Open##{pitch}"):
                self.chosen = name

    def _draw_piano(self) -> None:
        studio, pen = self._studio, imgui.get_window_draw_list()
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        imgui.invisible_button("piano", (width, _PIANO_HEIGHT))
        tools.tooltip("Try it", "Z to M, Q to P", "[ and ] change the octave.")
        white_width, whites, boxes = width / (7 * _OCTAVES), 0, {}
        lowest = 12 * min(max(studio.octave - 1, 1), 5)
        for pitch in range(lowest, lowest + 12 * _OCTAVES):
            left, is_black = corner.x + whites * white_width, look.is_black(pitch)
            edges = (-0.32, 0.28) if is_black else (0, 1)
            foot = corner.y + _PIANO_HEIGHT * (0.6 if is_black else 1)
            start, end = (round(left + edge * white_width) for edge in edges)
            boxes[pitch] = start, corner.y, end - (not is_black), foot
            whites += not is_black
        mouse, under = imgui.get_mouse_pos(), None
        for pitch in sorted(boxes, key=look.is_black):
            left, top, right, foot = boxes[pitch]
            plain = look.EBONY if look.is_black(pitch) else look.IVORY
            pen.add_rect_filled(
                (left, top), (right, foot), style.GOLD if studio.is_trying(pitch) else plain, 2
            )
            if pitch % 12 == 0:
                pen.add_text((left + 1, foot - 16), style.RAISED, look.pitch_name(pitch))
            if left <= mouse.x <= right and top <= mouse.y <= foot:
                under = pitch
        if under and imgui.is_item_active() and (imgui.is_item_activated() or under != self._pitch):
            self._play(under)
