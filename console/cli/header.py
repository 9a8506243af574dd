"""`koma header`."""

from pathlib import Path

import click

from console.cli.text_output import put_text, text_option


@click.command("header")
@text_option
def command(output: Path | None) -> None:
    """Print koma.h, the registers and ports for a cart written in C."""
    from cart.hardware.sdcc import koma_h

    text = koma_h()
    title = text.partition("\n")[0].encode()
    put_text(text, output, "a generated header", lambda old: old.startswith(title))
