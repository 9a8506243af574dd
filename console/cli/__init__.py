"""The `koma` command. Each subcommand is `command` in the module of its name."""

import os
import sys
from importlib import import_module
from typing import cast

import click

from asm.diagnostics import Failure

COMMANDS = ("run", "debug", "new", "build", "test", "export", "info", "asm", "disasm", "header")


class Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return cast(click.Command, import_module(f"console.cli.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Failure as error:
            click.echo(error, err=True)
            sys.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="koma80")
def koma() -> None:
    """The Koma-80 fantasy console.

    A CART is a .koma file, a flat .bin, an .asm file, a project folder, or a bundled cart's name.
    """


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's idle threads slow start-up
    koma(prog_name="koma")
