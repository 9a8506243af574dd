"""Sliders, name boxes and the computer's keyboard as a piano."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, imgui

from console.ui.debugger import style, widgets
from console.ui.editors import tools
from console.ui.editors.sound import look
from console.ui.editors.sound.studio import Studio
from console.ui.host.theme import GOLD

# As in a tracker: each row of letters is an octave, with the black keys in the row above.
_PIANO_KEYS = {
    **{key: semitone for semitone, key in enumerate("ZSXDCVGBHNJM")},
    **{key: semitone for semitone, key in enumerate("Q2W3ER5T6Y7UI9O0P", 12)},
}


def played_key(studio: Studio) -> int | None:
    """The pitch of a key that has just gone down. [ and ] change the octave."""
    studio.octave = min(max(studio.octave + tools.pressed("]") - tools.pressed("["), 0), 7)
    keys = (semitone for key, semitone in _PIANO_KEYS.items() if tools.pressed(key))
    return next((12 * (studio.octave + 1) + semitone for semitone in keys), None)


def slider(
    name: str, value: float, low: int, high: int, shown: str, width: float = -1, fine: bool = False
) -> int | None:
    """A bar that fills up to its value. `fine` gives small values more of it.

    Returns the new value when it is dragged, or the wheel is turned over it.
    """
    width = width if width > 0 else imgui.get_content_region_avail().x
    corner, size = imgui.get_cursor_screen_pos(), ImVec2(max(width, 8), imgui.get_frame_height())
    imgui.invisible_button(name, size)
    power, is_hot = 2.5 if fine else 1, imgui.is_item_hovered() or imgui.is_item_active()
    new = value
    if imgui.is_item_active():
        part = min(max((imgui.get_mouse_pos().x - corner.x - 2) / (size.x - 4), 0), 1)
        new = round(low + (high - low) * part**power)
    elif imgui.is_item_hovered():
        imgui.set_item_key_owner(imgui.Key.mouse_wheel_y)
        if wheel := imgui.get_io().mouse_wheel:
            new = min(max(round(value) + (1 if wheel > 0 else -1), low), high)

    def across(number: float) -> float:
        fraction: float = min(max((number - low) / (high - low), 0), 1) ** (1 / power)
        return round(corner.x + size.x * fraction)

    pen, bottom = imgui.get_window_draw_list(), corner.y + size.y
    left, right = sorted((across(max(low, 0)), across(value)))
    pen.add_rect_filled(corner, corner + size, style.NIGHT, 3)
    fill = look.dimmed(style.packed(GOLD, 70 if is_hot else 36))
    pen.add_rect_filled((left, corner.y), (right, bottom), fill, 3)
    grip = min(max(across(value), corner.x + 1), corner.x + size.x - 1)
    gold = look.dimmed(style.GOLD)
    pen.add_rect_filled((min(left, grip - 1), bottom - 2), (max(right, grip + 1), bottom), gold, 1)
    label = name.partition("##")[0]
    pen.add_text(corner + ImVec2(6, 3), look.dimmed(style.DIM), label)
    place = ImVec2(round(size.x - 6 - imgui.calc_text_size(shown).x), 3)
    pen.add_text(corner + place, look.dimmed(style.TEXT), shown)
    return None if new == value else round(new)


def share(count: int) -> float:
    """The width of each of this many things in the rest of the row."""
    room = imgui.get_content_region_avail().x - imgui.get_style().item_spacing.x * (count - 1)
    return room // count


def label(words: str, colour: int = style.DIM) -> None:
    imgui.align_text_to_frame_padding()
    widgets.text(words, colour)


def chip(words: str, is_on: bool, width: float = 0) -> bool:
    """A button that stays lit while it is the choice."""
    imgui.push_style_color(imgui.Col_.button, style.CURRENT if is_on else style.RAISED)
    imgui.push_style_color(imgui.Col_.text, style.GOLD if is_on else style.TEXT)
    clicked = imgui.button(words, (width, 0))
    imgui.pop_style_color(2)
    return clicked


class NameBox:
    """A popup that asks for a name."""

    def __init__(self, key: str) -> None:
        self._key, self._words, self._is_wanted = key, "", False

    def open(self, words: str) -> None:
        self._words, self._is_wanted = words, True

    def answer(self, question: str) -> str | None:
        """Call it at each redraw."""
        if self._is_wanted:
            self._is_wanted = False
            imgui.open_popup(self._key)
        if not imgui.begin_popup(self._key):
            return None
        widgets.text(question, style.DIM)
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(220)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        entered, self._words = imgui.input_text_with_hint("##name", "name", self._words, flags)
        if entered:
            imgui.close_current_popup()
        imgui.end_popup()
        return self._words.strip() if entered else None


@contextmanager
def clipped(corner: ImVec2, end: ImVec2) -> Iterator[imgui.ImDrawList]:
    pen = imgui.get_window_draw_list()
    pen.push_clip_rect(corner, end, True)
    try:
        yield pen
    finally:
        pen.pop_clip_rect()
