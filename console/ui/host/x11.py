"""What pyglet gets wrong or leaves out on X11."""

import sys
from typing import Any

from pyglet.window import key

_ROWS = {24: "qwertyuiop", 38: "asdfghjkl", 52: "zxcvbnm"}  # by the first one's key code

# Under a layout without Latin letters, such as Russian, pyglet reports only a key's code.
LETTERS_BY_PLACE = {
    key.user_key(code): letter
    for first, row in (_ROWS.items() if sys.platform == "linux" else ())
    for code, letter in enumerate(row, first)
}


def forget_held_keys(window: Any) -> None:
    """pyglet's record of them would take each one's next press for a repeat."""
    getattr(window, "pressed_keys", set()).clear()


def mend_drops(window: Any) -> None:
    """pyglet 2.1 raises on a drag that offers three types of data or fewer."""
    with_type_list = getattr(window, "_event_drag_enter", None)
    if not with_type_list:
        return

    def enter(event: Any) -> None:
        source, flags, *offered = event.xclient.data.l
        if flags & 1:
            with_type_list(event)
            return
        files = window._xdnd_atoms["text/uri-list"]
        window._xdnd_source, window._xdnd_version = source, flags >> 24
        window._xdnd_format = files if files in offered else None

    window._event_drag_enter = enter
