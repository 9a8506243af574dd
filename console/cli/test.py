"""`koma test`."""

import sys
from pathlib import Path

import click

from asm.diagnostics import Diagnostic, failure, printable
from cart.cart import Cart
from console.cli.carts import include_option
from console.cli.defines import define_option
from console.cli.progress import progress_bar

OUTPUT_LINES = 20  # of what a failed test printed
OUTPUT_WIDTH = 500
LCOV = "lcov.info"


@click.command("test")
@click.argument("project", metavar="[DIR]", default=".")
@click.option("-k", "word", default="", metavar="WORD", help="Only tests or files named with WORD.")
@click.option(
    "--cycles",
    type=click.IntRange(1),
    metavar="N",
    help="T-states that a Z80 test may take. [default: ten seconds' worth]",
)
@click.option(
    "--coverage", "covers", is_flag=True, help=f"Say what ran, by file, and write DIR/{LCOV}."
)
@include_option
@define_option
def command(
    project: str,
    word: str,
    cycles: int | None,
    covers: bool,
    include_dirs: tuple[Path, ...],
    defines: dict[str, str],
) -> None:
    """Run a project's Z80 tests and replays. The exit status is 1 if any fails."""
    from cart.build.check import Checker
    from cart.files import check_replaceable, default_output, write_atomically
    from cart.load import find_cart
    from console.testing import DEFAULT_T_STATES, run_tests
    from console.testing.coverage import SourceCoverage, is_lcov

    folder = Path(project) if Path(project).is_dir() else find_cart(project)
    coverage = SourceCoverage() if covers else None
    if coverage:
        check_replaceable(default_output(folder / LCOV), "an lcov file", is_lcov)
    limit, passed, failed = cycles or DEFAULT_T_STATES, 0, 0
    shown: set[tuple[str, str]] = set()
    checker = Checker()

    def warn(warning: Diagnostic) -> None:
        """Each file of tests is built with the game, whose findings come once."""
        if (key := (str(warning.where), warning.code)) not in shown:
            shown.add(key)
            print(warning, file=sys.stderr, flush=True)

    def check(cart: Cart) -> None:
        for each in checker.warnings_for_author(cart):
            warn(each)

    with progress_bar("Testing") as update:
        for outcome in run_tests(
            folder, word, limit, include_dirs, update, defines, check, coverage, warn
        ):
            name = printable(f"{outcome.file.relative_to(folder)} {outcome.name}".rstrip())
            if outcome.error is None:
                passed += 1
                print(f"ok    {name:60} {outcome.cost:>18}", flush=True)
                continue
            failed += 1
            print(f"FAIL  {name}", flush=True)
            for line in outcome.output.splitlines()[-OUTPUT_LINES:]:
                print(f"      > {printable(line[:OUTPUT_WIDTH])}", flush=True)
            print(outcome.error, file=sys.stderr, flush=True)
    if not passed + failed:
        raise failure(f"no test is named with {word}")
    if coverage:
        print("", *coverage.table(folder), "", sep="\n")
        write_atomically(folder / LCOV, coverage.lcov(folder).encode())
    print(f"{passed} passed, {failed} failed")
    sys.exit(1 if failed else 0)
