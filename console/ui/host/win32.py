"""What pyglet gets wrong or leaves out on Windows."""

import sys
from typing import Any


def sync_flips(window: Any) -> None:
    """pyglet turns vsync off each time that it makes a window which is not full screen."""
    if sys.platform == "win32":
        window.switch_to()
        window.context.set_vsync(True)


def stop_redraws(window: Any) -> None:
    """While the window is dragged, pyglet would flip it without anything having been drawn."""
    window.draw = lambda seconds: None
