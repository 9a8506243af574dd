"""What pyglet gets wrong or leaves out on macOS. Elsewhere these do nothing."""

import sys
from collections.abc import Callable
from typing import Any

import pyglet

M1_POLL_SECONDS = 0.002
_TERMINATE_CANCEL = 0  # an NSApplicationTerminateReply


def catch_quit(end: Callable[[], None]) -> None:
    """Cmd+Q and the Dock's Quit would end the process at once, before any file is written."""
    if sys.platform != "darwin":
        return
    from pyglet.app.cocoa import _AppDelegate_Implementation
    from pyglet.libs.darwin.cocoapy import NSUIntegerEncoding

    @_AppDelegate_Implementation._AppDelegate.method(NSUIntegerEncoding + b"@")
    def applicationShouldTerminate_(delegate: object, sender: object) -> int:
        end()
        return _TERMINATE_CANCEL


def poll_seconds() -> float | None:
    """For `pyglet.app.run`. On an M1 it polls from a timer, at 10 kHz unless given a period."""
    is_polled = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
    return M1_POLL_SECONDS if is_polled else None


def settable_size(window: Any) -> tuple[int, int]:
    """`get_size` in the units of `set_size`, which on a Retina screen are points, not pixels."""
    width, height = window.get_size()
    scale = window.scale if sys.platform == "darwin" else 1
    return round(width / scale), round(height / scale)


def units_a_point(screen: Any) -> float:
    """macOS measures screens and new windows in points, and other systems in pixels."""
    return 1 if sys.platform == "darwin" else float(screen.get_scale())
