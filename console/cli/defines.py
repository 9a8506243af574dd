"""The option -D, which every command that assembles takes."""

from collections.abc import Sequence

import click


def _defines(_context: click.Context, _option: object, given: Sequence[str]) -> dict[str, str]:
    defines = {}
    for text in given:
        name, equals, value = text.partition("=")
        if not name.isidentifier():
            raise click.BadParameter(f"{text!r} does not start with a name", param_hint="-D")
        defines[name] = value if equals else "1"
    return defines


define_option = click.option(
    "-D",
    "defines",
    multiple=True,
    callback=_defines,
    metavar="NAME[=VALUE]",
    help="As DEFINE NAME VALUE.",
)
