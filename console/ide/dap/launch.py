"""What a launch asks for, and the loop that plays it without a window."""

import os
from collections.abc import Callable
from pathlib import Path

from asm.diagnostics import failure
from console.ide.framing import Message
from console.session.builds import Builds
from console.session.mode import Mode
from console.session.options import RunOptions
from console.session.remote import Remote
from console.session.session import Session

Play = Callable[[RunOptions, Remote], object]  # returns when the game is over

STRIDE_FRAMES = 20  # between looks for a request
IDLE_SECONDS = 0.015  # between looks for a saved file
BUSY = (Mode.PLAYING, Mode.CATCHING_UP)


def run_options(arguments: Message) -> RunOptions:
    """Also goes to the launch's `cwd`, where its paths start from."""
    if folder := arguments.get("cwd"):
        try:
            os.chdir(folder)
        except OSError as error:
            raise failure(f"cwd {folder}: {error.strerror}") from None
    replay = arguments.get("input")
    folders = arguments.get("includeDirs", ())
    defines = arguments.get("defines", {})
    return RunOptions(
        cart=arguments.get("program") or ".",
        input=Path(replay) if replay else None,
        watch=True,
        include_dirs=tuple(map(Path, folders)),
        defines={name: _as_source(value) for name, value in defines.items()},
        keeps_saves=not arguments.get("headless"),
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
