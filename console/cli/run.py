"""`koma run`."""

import sys
from pathlib import Path
from typing import Any

import click

from asm.diagnostics import printable
from console.options import RunOptions

FILE = click.Path(path_type=Path)


@click.command("run")
@click.argument("cart", required=False)
@click.option("--headless", is_flag=True, help="Run with no window or sound, as fast as possible.")
@click.option("--frames", type=click.IntRange(0), metavar="N", help="Stop after N frames.")
@click.option("--input", type=FILE, metavar="FILE", help="Play this replay.")
@click.option("--record", type=FILE, metavar="FILE", help="Write a replay of the run.")
@click.option("--screenshot", type=FILE, metavar="PNG", help="Write the last frame's picture.")
@click.option("--gif", type=FILE, metavar="GIF", help="Write the run's pictures.")
@click.option("--wav", type=FILE, metavar="WAV", help="Write the run's sound.")
@click.option("--watch", is_flag=True, help="Rebuild on save, and carry on from the same frame.")
@click.option("--profile", is_flag=True, help="Headless: print the T-states of each routine.")
@click.option("--trace", is_flag=True, help="Headless: print each instruction that runs.")
@click.option(
    "-I",
    "include_dirs",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,
    metavar="DIR",
    help="Another folder that the build may read.",
)
def command(headless: bool, profile: bool, trace: bool, **given: Any) -> None:
    """Play a cart. With no CART, choose one from the shelf.

    Headless, the exit status is the cart's exit code, or 1 for a failed assertion.
    """
    options = RunOptions(**given)
    if not headless:
        if profile or trace:
            raise click.UsageError("--profile and --trace need --headless.")
        from console.ui.player import play

        sys.exit(play(options))
    if options.cart is None:
        raise click.UsageError("--headless needs a CART.")
    if options.watch:
        raise click.UsageError("--watch needs a window: leave out --headless.")
    sys.exit(_run_headless(options.cart, options, profile, trace))


def _run_headless(name: str, options: RunOptions, profile: bool, trace: bool) -> int:
    from cart.load import load_cart

    from console.headless import run_headless
    from console.machine import Machine

    cart = load_cart(name, options.include_dirs)
    for note in cart.notes:
        click.echo(note, err=True)

    def report(text: str, done: float) -> None:
        if text:
            click.echo(printable(text.replace("\r\n", "\n")), nl=False)

    if not (profile or trace):
        return run_headless(Machine(cart), options, report)

    from console.debug.follower import Follower

    follower = Follower(sys.stdout if trace else None)
    try:
        return run_headless(Machine(cart), options, report, follower.follow)
    finally:
        if profile:
            click.echo(follower.profile())
