"""An instrument's wave, envelope and sliders, for the Instruments page and an effect's voice."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from imgui_bundle import ImVec2, imgui

from cart.assets.audio.editing.sounds import HARMONICS, KNOBS, Braces, Knob
from cart.assets.audio.editing.source import Splice
from cart.assets.audio.instruments import PLAIN_WAVES, Instrument
from console.ui.debugger import style, widgets
from console.ui.editors import tools
from console.ui.editors.sound import controls, look
from console.ui.editors.sound.pictures import wave_picture
from console.ui.editors.sound.studio import Studio
from console.ui.host import theme

Apply = Callable[[str, Callable[[Braces], Splice]], None]  # given the step's label, and the change

_SUSTAIN_FRAMES = 16  # drawn between the decay and the release
_INSET = 9
_UNITS = {"frames": " fr", "semitones": " st", "cents": " ct", "%": "%", "Hz": " Hz", "": ""}
_HELP = {
    "envelope": "A note rises for Attack frames, falls to Sustain in Decay frames, "
    "and dies away in Release frames once it is let go. There are 60 frames a second.",
    "duty": "The width of a pulse, and how fast that changes during a note.",
    "vibrato": "A wobble in pitch. A semitone is 100 cents.",
    "arpeggio": "Goes quickly round the note and two others, these many semitones above it.",
    "bend": "A note starts this many semitones away, and slides to its pitch.",
    "detune": "A few cents against another track makes a chorus.",
    "volume": "A percentage of the track's volume.",
}


class SettingsPanel:
    def __init__(self, studio: Studio) -> None:
        self._studio, self._texture = studio, widgets.LazyTexture()
        self._wave: tuple[object, theme.Picture] | None = None
        self._envelope: tuple[object, list[float]] | None = None
        self._frames_across = 1.0  # of the envelope's picture, which holds still during a drag

    def waves(self, braces: Braces, apply: Apply) -> None:
        width = controls.share(len(PLAIN_WAVES) + 1) + 3
        for name in (*PLAIN_WAVES, "table"):
            words = "harmonics 100 50 25" if name == "table" else name
            is_chosen = name == braces.instrument.wave
            if controls.chip(name.capitalize(), is_chosen, width) and not is_chosen:
                apply("Wave", partial(Braces.wave, words=words))
            imgui.same_line(0, 2)
        imgui.new_line()

    def row(self, braces: Braces, apply: Apply, title: str, settings: Sequence[str]) -> None:
        """A slider for each number of these settings."""
        left = imgui.get_cursor_pos_x()
        controls.label(title)
        imgui.same_line(left + 66)
        knobs = [knob for knob in KNOBS.values() if knob.setting in settings]
        width = controls.share(len(knobs))
        for knob in knobs:
            value = braces.value(knob)
            imgui.begin_disabled(knob.setting == "duty" and braces.instrument.wave != "pulse")
            name, shown = f"{knob.label}##{knob.setting}", f"{value:g}{_UNITS[knob.unit]}"
            new = controls.slider(name, value, knob.low, knob.high, shown, width, knob.high > 200)
            imgui.end_disabled()
            tools.tooltip(knob.setting.capitalize(), help=_HELP[knob.setting])
            if new is not None:
                _turn(apply, knob, new)
            imgui.same_line()
        imgui.new_line()

    def wave(self, instrument: Instrument, size: ImVec2) -> None:
        corner = _frame("wave", size)
        key = instrument.wave, instrument.duty, instrument.source, size.x, size.y
        if not self._wave or self._wave[0] != key:
            samples = self._studio.audition.cycles(instrument, self._studio.entry)
            self._wave = key, wave_picture(samples, int(size.x) - 16, int(size.y) - 24, theme.CYAN)
        self._texture.draw(self._wave[1], (corner.x + 8, corner.y + 12), (size.x - 16, size.y - 24))

    def harmonics(self, braces: Braces, apply: Apply, size: ImVec2) -> None:
        """A bar for each, drawn with the mouse."""
        corner, pen = _frame("harmonics", size), imgui.get_window_draw_list()
        strengths, pitch = braces.harmonics(), (size.x - 2 * _INSET) / HARMONICS
        foot, height = corner.y + size.y - _INSET, size.y - 2 * _INSET
        tools.tooltip("Harmonics", help="Draw how strong each is. The first is the note itself.")
        full = max(100, *map(abs, strengths))
        if imgui.is_item_active():
            mouse = imgui.get_mouse_pos()
            index = min(max(int((mouse.x - corner.x - _INSET) // pitch), 0), HARMONICS - 1)
            wanted = list(strengths)
            wanted[index] = round(full * min(max((foot - mouse.y) / height, 0), 1))
            if wanted != strengths and any(wanted):
                apply("Harmonics", lambda now: now.with_harmonics(wanted))
        for index, strength in enumerate(strengths):
            left = round(corner.x + _INSET + index * pitch)
            right = left + round(pitch) - 3
            pen.add_rect_filled((left, foot - height), (right, foot), look.STEP_LINE, 2)
            top = foot - max(height * abs(strength) / full, 1)
            pen.add_rect_filled((left, top), (right, foot), look.dimmed(style.CYAN), 2)

    def envelope(self, braces: Braces, apply: Apply, size: ImVec2) -> None:
        """As the chip plays it, with a handle at the end of each stage."""
        sound, pen = braces.instrument, imgui.get_window_draw_list()
        imgui.begin_group()
        imgui.set_next_item_allow_overlap()
        corner = _frame("envelope", size)
        held = sound.attack + sound.decay + _SUSTAIN_FRAMES
        key = sound.attack, sound.decay, sound.sustain, sound.release
        if not self._envelope or self._envelope[0] != key:
            self._envelope = key, self._studio.audition.envelope(sound, held)
        if not imgui.is_any_mouse_down():
            self._frames_across = max((held + sound.release) * 1.2, 60)
        self._frames_across = max(self._frames_across, held + sound.release)
        scale = ImVec2((size.x - 2 * _INSET) / self._frames_across, size.y - 2 * _INSET)
        origin = corner + ImVec2(_INSET, size.y - _INSET)

        def point(frame: float, level: float) -> ImVec2:
            return origin + ImVec2(frame * scale.x, -level * scale.y)

        levels = self._envelope[1]
        curve = [point(0, float(not sound.attack))]
        curve += [point(n + 1, level) for n, level in enumerate(levels[: held + sound.release])]
        curve.append(point(held + sound.release, 0))
        pen.add_rect_filled(point(held, 1), point(held, 0) + ImVec2(1, 0), look.BAR_LINE)
        pen.add_text(point(held, 1) + ImVec2(5, -2), style.FAINT, "let go")
        columns = np.arange(origin.x, curve[-1].x, 2)
        tops = np.interp(columns + 1, [each.x for each in curve], [each.y for each in curve])
        for x, top in zip(columns.tolist(), tops.tolist(), strict=True):
            pen.add_rect_filled((x, top), (x + 2, origin.y), style.CURRENT)
        pen.add_polyline([origin, *curve], style.GOLD, flags=0, thickness=2)
        handles = {
            "attack": (0, sound.attack, 1.0),
            "decay": (sound.attack, sound.decay, sound.sustain / 255),
            "release": (held, sound.release, 0.0),
        }
        for stage, (start, frames, level) in handles.items():
            if _handle(stage, point(start + frames, level)):
                mouse = imgui.get_mouse_pos() - origin
                _drag(braces, apply, f"envelope {stage}", mouse.x / scale.x - start)
                if stage == "decay":
                    _drag(braces, apply, "envelope sustain", -100 * mouse.y / scale.y)
        imgui.end_group()


def _turn(apply: Apply, knob: Knob, value: int) -> None:
    apply(knob.label, lambda braces: braces.setting(knob, value))


def _drag(braces: Braces, apply: Apply, name: str, value: float) -> None:
    knob = KNOBS[name]
    if (new := min(max(round(value), knob.low), knob.high)) != braces.value(knob):
        _turn(apply, knob, new)


def _frame(name: str, size: ImVec2) -> ImVec2:
    corner = imgui.get_cursor_screen_pos()
    imgui.invisible_button(name, size)
    imgui.get_window_draw_list().add_rect_filled(corner, corner + size, style.NIGHT, 4)
    return corner


def _handle(stage: str, centre: ImVec2) -> bool:
    """True while it is being dragged."""
    imgui.set_cursor_screen_pos(centre - ImVec2(8, 8))
    imgui.invisible_button(f"{stage} handle", (16, 16))
    tools.tooltip("Decay and sustain" if stage == "decay" else stage.capitalize())
    is_hot, pen = imgui.is_item_hovered() or imgui.is_item_active(), imgui.get_window_draw_list()
    pen.add_circle_filled(centre, 6 if is_hot else 5, look.dimmed(style.TEXT))
    pen.add_circle_filled(centre, 3, style.GOLD if is_hot else style.NIGHT)
    return imgui.is_item_active() and imgui.is_mouse_dragging(0, 1)
