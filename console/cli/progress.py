"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from asm.diagnostics import printable

DELAY_SECONDS = 0.5

Update = Callable[[float], None]


@contextmanager
def progress_bar(title: str) -> Iterator[Update]:
    """Gives a function to call with the part done, from 0 to 1. Only a terminal shows the bar."""
    due = time.monotonic() + DELAY_SECONDS
    on_terminal = sys.stderr.isatty()
    show: Update | None = None
    with ExitStack() as stack:

        def update(done: float) -> None:
            nonlocal show
            if not show and on_terminal and time.monotonic() >= due:
                show = stack.enter_context(_bar(title))
            if show:
                show(done)

        yield update


@contextmanager
def _bar(title: str) -> Iterator[Update]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(printable(title)), total=1)
        yield lambda done: bar.update(task, completed=done)
