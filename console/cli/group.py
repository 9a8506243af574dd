"""The subcommands of `koma`. Each is `command` in the module of its name."""

import os
import sys
from importlib import import_module
from typing import cast

import click

from asm.diagnostics import Failure, Location, failure, printable

GROUPS = {
    "Play": ("run", "saves"),
    "Make a game": ("new", "edit", "docs", "build", "export", "info"),
    "Find bugs": ("debug", "check", "test", "explore"),
    "Convert files": ("asm", "disasm", "header", "mml"),
    "Connect your editor": ("vscode", "lsp", "dap"),
}
COMMANDS = tuple(name for names in GROUPS.values() for name in names)


class Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return cast(click.Command, import_module(f"console.cli.{cmd_name}").command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in GROUPS.items():
            commands = {name: cast(click.Command, self.get_command(ctx, name)) for name in names}
            with formatter.section(heading):
                formatter.write_dl(
                    (name.ljust(width), command.get_short_help_str(sys.maxsize))
                    for name, command in commands.items()
                )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help":
            if len(args) == 1:
                click.echo(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            guess = f"To play it: koma run {args[0]}" if os.path.exists(args[0]) else ""
            help = guess or f"The commands are {', '.join(COMMANDS)}."
            ctx.fail(printable(f"No such command {args[0]!r}. {help}"))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except Failure as error:
            click.echo(error, err=True)
            sys.exit(1)
        except KeyboardInterrupt:
            from signal import SIGINT

            sys.exit(128 + SIGINT)  # click's own status is that of a failed assertion
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:  # a full disk, a folder that has gone, a name too long
            where = Location(str(error.filename)) if error.filename else None
            click.echo(failure(error.strerror or str(error), where), err=True)
            sys.exit(1)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="koma80")
def koma() -> None:
    """The Koma-80 fantasy console.

    A CART is a .koma file, a flat .bin, an .asm file, a project folder, or a bundled cart's name.
    To make a game, start with `koma docs tutorial`.
    """
