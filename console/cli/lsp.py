"""`koma lsp`."""

import click


@click.command("lsp")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # which some editors add
def command() -> None:
    """Be an editor's language server, on standard input and output."""
    from console.ide.lsp.server import Server

    Server().start_io()
