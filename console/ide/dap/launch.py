"""What a launch asks for, and the loop that plays it without a window."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from asm.diagnostics import failure
from console.ide.dap.connection import Message
from console.session.builds import Builds
from console.session.mode import Mode
from console.session.options import RunOptions
from console.session.remote import Remote
from console.session.session import Session

T = TypeVar("T")
Play = Callable[[RunOptions, Remote], object]  # returns when the game is over

STRIDE_FRAMES = 20  # between looks for a request
IDLE_SECONDS = 0.015  # between looks for a saved file
BUSY = (Mode.PLAYING, Mode.CATCHING_UP)


def setting(arguments: Message, key: str, default: T) -> T:
    """Of the default's type."""
    value: T | None = arguments.get(key)
    if value is not None and type(value) is not type(default):
        kinds = {str: "text", bool: "true or false", list: "a list", dict: "an object"}
        raise failure(f"{key} must be {kinds[type(default)]}")
    return default if value is None else value


def run_options(arguments: Message) -> RunOptions:
    """Also goes to the launch's `cwd`, where its paths start from."""
    if folder := setting(arguments, "cwd", ""):
        try:
            os.chdir(folder)
        except OSError as error:
            raise failure(f"cwd {folder}: {error.strerror}") from None
    replay = setting(arguments, "input", "")
    folders = setting(arguments, "includeDirs", list[str]())
    defines = setting(arguments, "defines", Message())
    return RunOptions(
        cart=setting(arguments, "program", "") or ".",
        input=Path(replay) if replay else None,
        watch=True,
        include_dirs=tuple(Path(str(each)) for each in folders),
        defines={name: _as_source(value) for name, value in defines.items()},
        keeps_saves=not setting(arguments, "headless", False),
    )


def _as_source(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def play_headless(options: RunOptions, remote: Remote) -> None:
    """As fast as it will go. It pauses at the end of the replay, if there is one."""
    builds = Builds(options.cart or ".", options)
    sessions: list[Session] = []
    builds.deliver(
        lambda cart: sessions.append(Session(cart, options, remote.hear, builds)), remote.hear
    )
    if builds.error:
        raise builds.error
    (session,) = sessions
    try:
        while remote.poll(session, 0 if session.mode in BUSY else IDLE_SECONDS):
            was_scripted = session.run.scripted
            session.tick(1 if was_scripted else STRIDE_FRAMES)
            if was_scripted and not session.run.scripted:
                session.pause()
    finally:
        session.close()
