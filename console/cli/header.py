"""`koma header`."""

import click


@click.command("header")
def command() -> None:
    """Print koma.h, the registers and ports for a cart written in C."""
    from cart.hardware.sdcc import koma_h

    click.echo(koma_h(), nl=False)
