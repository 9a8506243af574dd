"""Ctrl-C at a chosen line."""

import sys
from contextlib import suppress
from pathlib import Path

import console

CONSOLE = str(Path(console.__file__).parent)


def _raise():
    raise KeyboardInterrupt


def interrupted(operation, line, interrupt=_raise):
    """Interrupts once this many of the console's lines have run. Returns how many did."""
    count = 0

    def trace(frame, event, _):
        nonlocal count
        if not frame.f_code.co_filename.startswith(CONSOLE):
            return None
        if event == "line":
            count += 1
            if count == line + 1:
                interrupt()
        return trace

    before = sys.gettrace()
    with suppress(KeyboardInterrupt):
        sys.settrace(trace)
        try:
            operation()
        finally:
            sys.settrace(before)
    return count
