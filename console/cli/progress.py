"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from asm.diagnostics import printable
from cart.progress import Progress

DELAY_SECONDS = 0.5


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """Only a terminal shows the bar."""
    due = time.perf_counter() + DELAY_SECONDS
    on_terminal = sys.stderr.isatty()
    show: Progress | None = None
    with ExitStack() as stack:

        def update(done: float) -> None:
            nonlocal show
            if not show and on_terminal and time.perf_counter() >= due:
                show = stack.enter_context(_bar(title))
            if show:
                show(done)

        yield update


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """For work that has no end in sight. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console, redirects = Console(stderr=True), sys.stdout.isatty()
    with Live(
        console=console, auto_refresh=False, transient=True, redirect_stdout=redirects
    ) as live:
        yield lambda text: live.update(Text(text), refresh=True)


@contextmanager
def _bar(title: str) -> Iterator[Progress]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    with Bar(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(printable(title)), total=1)
        yield lambda done: bar.update(task, completed=done)
