"""`koma lsp`."""

import sys

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # which some editors add
def command() -> None:
    """Be an editor's language server, on standard input and output."""
    from console.ide.lsp.connection import Connection
    from console.ide.lsp.server import Server

    with open(0, "rb", closefd=False) as source:
        Connection(Server(), source, sys.stdout.buffer).serve()
