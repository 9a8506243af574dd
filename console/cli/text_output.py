"""-o for the commands that print a file. PowerShell's `>` would write it as UTF-16."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from cart.files import check_outputs, check_replaceable, write_atomically

text_option = click.option(
    "-o",
    "output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write this file instead of printing.",
)


def put_text(
    text: str,
    output: Path | None,
    kind: str,
    is_one: Callable[[bytes], bool],
    inputs: Iterable[Path] = (),
) -> None:
    """`kind` and `is_one` say which earlier file may be replaced."""
    if output:
        check_outputs([output], inputs)
        check_replaceable(output, kind, is_one)
        write_atomically(output, text.encode())
    else:
        sys.stdout.write(text)
