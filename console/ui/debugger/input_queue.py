"""Events on their way to ImGui, which looks at them once a redraw.

When redraws are slow they pile up. They are handed over no faster than ImGui can act on them, so
that what someone types or clicks ahead means what it would have meant in its turn.
"""

from collections import deque
from typing import NamedTuple

from imgui_bundle import imgui

Key = imgui.Key
# A text box takes this long to open and get the focus. Until then its letters would be commands.
_REDRAWS_TO_FOCUS = 4
_LETTERS = {Key.space, *(key for key in Key if Key._0.value <= key.value <= Key.z.value)}
_MODIFIERS = (Key.mod_ctrl, Key.mod_shift, Key.mod_alt)
_OPEN_A_BOX = (Key.e, Key.f)  # with Ctrl
_LEAVE_A_BOX = (Key.enter, Key.up_arrow, Key.down_arrow)


class Move(NamedTuple):
    x: float
    y: float


class Wheel(NamedTuple):
    across: float
    down: float


class Button(NamedTuple):
    number: int
    is_down: bool


class KeyEvent(NamedTuple):
    key: Key
    is_down: bool


Event = Move | Wheel | Button | KeyEvent | str  # which is typed
# Each kind waits for the next redraw after these. A click on a tab that the mouse has only just
# reached would be lost, and Ctrl let go just after F5 would turn a run backwards into one forwards.
_WAITS_AFTER: dict[type, set[type]] = {
    Move: {Button},
    Wheel: {Button},
    Button: {Move, Wheel, Button, KeyEvent},
    KeyEvent: {Button, KeyEvent, str},
    str: {Button, KeyEvent},
}


class InputQueue:
    def __init__(self) -> None:
        self._events: deque[Event] = deque()
        self._down: set[Key] = set()  # as far as ImGui has been told
        self._redraws_to_focus, self._was_click = 0, False

    @property
    def is_empty(self) -> bool:
        return not self._events

    @property
    def may_open_a_box(self) -> bool:
        """By a key, so that those which follow are text, though no box has the focus yet."""
        waiting = [each.key for each in self._events if isinstance(each, KeyEvent) and each.is_down]
        is_coming = Key.mod_ctrl in (*waiting, *self._down) and any(
            x in _OPEN_A_BOX for x in waiting
        )
        return is_coming or (self._redraws_to_focus > 0 and not self._was_click)

    def add(self, event: Event) -> None:
        self._events.append(event)

    def feed(self, io: imgui.IO) -> None:
        """Call it before each redraw."""
        self._redraws_to_focus -= 1
        fed: set[type] = set()
        while self._events:
            if self._is_needless(io, event := self._events[0]):
                self._events.popleft()
            elif fed & _WAITS_AFTER[type(event)] or (self._redraws_to_focus > 0 and _types(event)):
                return
            else:
                self._give(io, self._events.popleft())
                fed.add(type(event))

    def _is_needless(self, io: imgui.IO, event: Event) -> bool:
        """A letter in a text box has its text, and its key would only take two more redraws."""
        if not isinstance(event, KeyEvent):
            return False
        is_text = (
            self._redraws_to_focus <= 0
            and io.want_text_input
            and event.key in _LETTERS
            and Key.mod_ctrl not in self._down
        )
        return event.is_down == (event.key in self._down) or (event.is_down and is_text)

    def _give(self, io: imgui.IO, event: Event) -> None:
        match event:
            case Move():
                io.add_mouse_pos_event(*event)
            case Wheel():
                io.add_mouse_wheel_event(*event)
            case Button():
                io.add_mouse_button_event(*event)
                self._redraws_to_focus, self._was_click = _REDRAWS_TO_FOCUS, True
            case KeyEvent(key):
                io.add_key_event(*event)
                self._down ^= {key}
                leaves_a_box = io.want_text_input and key in _LEAVE_A_BOX
                opens_a_box = key == Key.f2 or (key in _OPEN_A_BOX and Key.mod_ctrl in self._down)
                if event.is_down and (opens_a_box or leaves_a_box):
                    self._redraws_to_focus, self._was_click = _REDRAWS_TO_FOCUS, False
            case str():
                io.add_input_characters_utf8(event)


def _types(event: Event) -> bool:
    if isinstance(event, KeyEvent):
        return event.is_down and event.key not in _MODIFIERS
    return isinstance(event, str)
