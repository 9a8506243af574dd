"""`koma explore`."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from asm.diagnostics import counted, printable
from console.cli.carts import FILE, include_option, open_cart, own_name
from console.cli.defines import define_option
from console.cli.progress import status_line

if TYPE_CHECKING:
    from console.testing.explore.exploration import Exploration, Limits
    from console.testing.explore.results import Results

SECONDS, SECONDS_WITH_UNTIL = 60, 600
STATUS_EVERY_SECONDS = 1


@click.command("explore")
@click.argument("cart_name", metavar="[CART]", default=".")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    metavar="N",
    help=f"How long to search. [default: {SECONDS}, or {SECONDS_WITH_UNTIL} with --until]",
)
@click.option("--rollouts", type=click.IntRange(1), metavar="N", help="How much to search.")
@click.option("--until", default="", metavar="CONDITION", help="Find a way to make this true.")
@click.option("--maximise", default="", metavar="EXPRESSION", help="A hint: more of this is good.")
@click.option("--from", "starts", type=FILE, multiple=True, metavar="REPLAY", help="Go on from it.")
@click.option("--fresh", is_flag=True, help="Ignore the project's replays and earlier searches.")
@click.option("--seed", type=int, default=0, metavar="N", help="Of the random buttons.")
@click.option(
    "--workers", "count", type=click.IntRange(1, 1024), metavar="N", help="[default: cores]"
)
@click.option("--ray", default="", metavar="ADDRESS", help="Run the workers on this Ray cluster.")
@click.option(
    "-o",
    "output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="For the replays. [default: NAME-explored, here]",
)
@include_option
@define_option
def command(
    cart_name: str,
    seconds: float | None,
    rollouts: int | None,
    until: str,
    maximise: str,
    starts: tuple[Path, ...],
    fresh: bool,
    seed: int,
    count: int | None,
    ray: str,
    output: Path | None,
    include_dirs: tuple[Path, ...],
    defines: dict[str, str],
) -> None:
    """Play a game in search of faults, and write a replay of each.

    The exit status is 1 if there is one, or if --until never came true.
    """
    from asm.analysis.check import shown_path
    from cart.files import default_output
    from console.testing.explore.exploration import Exploration, Limits, check_target, known_play
    from console.testing.explore.faults import UNTIL
    from console.testing.explore.results import Results
    from console.testing.explore.worker import Target
    from console.testing.explore.workers import start_workers

    cart = open_cart(cart_name, include_dirs, defines)
    target = Target(cart, until, maximise)
    check_target(target)
    arguments = [cart_name, *(f"-I{folder}" for folder in include_dirs)]
    arguments += [f"-D{key}={value}" for key, value in defines.items()]
    results = Results(
        output or default_output(Path(f"{own_name(cart)}-explored")), arguments, until
    )
    known = known_play(cart, results, starts, fresh)
    if not seconds and not rollouts:
        seconds = SECONDS_WITH_UNTIL if until else SECONDS
    with start_workers(target, count, ray) as workers:
        exploration = Exploration(target, workers, results, seed, known)
        with _ctrl_c_noted() as interrupted:
            _search(exploration, results, Limits(seconds, rollouts), interrupted)
            exploration.keep_search()
        summary = _status(exploration, results)
        try:
            if results.findings:
                print("Shrinking the replays. Ctrl-C keeps them as they are.", flush=True)
                exploration.shrink()
        finally:
            _report(results)
    if is_missed := bool(until and UNTIL not in results.findings):
        print(printable(f"{until} never came true. Run it again to carry on."))
    for path, lines in exploration.coverage().never_ran():
        print(printable(f"Never ran in {shown_path(path, path.name)}: {lines}"))
    print(summary)
    sys.exit(1 if is_missed or results.findings.keys() - {UNTIL} else 0)


def _search(
    exploration: "Exploration", results: "Results", limits: "Limits", interrupted: threading.Event
) -> None:
    due = 0.0
    with status_line() as show:
        while not exploration.is_over(limits) and not interrupted.is_set():
            for finding in exploration.advance():
                print(printable(f"Found: {finding.fault.diagnostic.message}"), flush=True)
            if sys.stderr.isatty() and time.perf_counter() >= due:
                show(_status(exploration, results))
                due = time.perf_counter() + STATUS_EVERY_SECONDS


@contextmanager
def _ctrl_c_noted() -> Iterator[threading.Event]:
    """So that the search stops between two of its steps."""
    noted = threading.Event()
    earlier = signal.signal(signal.SIGINT, lambda *_: noted.set())
    try:
        yield noted
    finally:
        signal.signal(signal.SIGINT, earlier)


def _status(exploration: "Exploration", results: "Results") -> str:
    from console.testing.explore.faults import UNTIL

    search, faults = exploration.search, len(results.findings.keys() - {UNTIL})
    ran, lines = exploration.coverage().line_counts
    parts = [f"{exploration.seconds:.0f} s", f"{search.rollouts:,} rollouts"]
    parts += [f"{search.frames:,} frames"]
    parts += [f"{places:,} places"] if (places := search.frontier.place_count) > 1 else []
    parts += [f"maximum {search.highest_hint:,}"] if search.highest_hint is not None else []
    parts += [f"{ran:,} of {lines:,} lines ({ran * 100 // lines}%)"] if lines else []
    return ", ".join([*parts, counted(faults, "fault")])


def _report(results: "Results") -> None:
    for finding in results.findings.values():
        print(f"\n{finding.fault.diagnostic}\n  see it: {printable(finding.command)}", flush=True)
    if results.findings:
        print()
