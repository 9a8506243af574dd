"""`koma lsp`."""

import gc
import sys

import click

# A build is freed as soon as the next replaces it, so the heap seldom grows by this many objects.
_GROWTH_PER_COLLECTION = 200_000


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # which some editors add
def command() -> None:
    """Be an editor's language server, on standard input and output."""
    from console.ide.lsp.connection import Connection
    from console.ide.lsp.server import Server

    gc.set_threshold(_GROWTH_PER_COLLECTION)
    with open(0, "rb", closefd=False) as source:
        Connection(Server(), source, sys.stdout.buffer).serve()
