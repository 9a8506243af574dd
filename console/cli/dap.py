"""`koma dap`."""

import os
from contextlib import redirect_stderr, redirect_stdout

import click

from console.session.options import RunOptions


@click.command("dap")
def command() -> None:
    """Be an editor's debugger, on standard input and output."""
    from console.ide.dap.adapter import Adapter
    from console.ide.dap.connection import Connection
    from console.session.remote import Remote

    def play_in_window(options: RunOptions, remote: Remote) -> None:
        from console.ui.launch import play

        play(options, remote=remote)

    # The streams are copied, as drivers print too, and Python cannot close one that is being read.
    source, sink = (os.fdopen(os.dup(n), mode) for n, mode in ((0, "rb"), (1, "wb")))
    connection = Connection(source, sink)  # type: ignore[arg-type]
    with open(os.devnull, "w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        os.dup2(nowhere.fileno(), 1)
        Adapter(connection, play_in_window).serve()
    if connection.error:
        raise connection.error
