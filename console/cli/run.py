"""`koma run`."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from asm.diagnostics import Failure, printable
from console.cli.carts import FILE, include_option, open_cart, show_findings
from console.cli.defines import define_option
from console.cli.progress import progress_bar
from console.session.options import RunOptions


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
@include_option
@define_option
def command(headless: bool, profile: bool, trace: bool, **given: Any) -> None:
    """Play a cart. With no CART, choose one from the shelf.

    Headless, the exit status is the cart's exit code, or 1 for a failed assertion.
    """
    if given["watch"] and given["cart"] is None and Path("cart.toml").exists():
        given["cart"] = "."
    options = RunOptions(**given)
    if not headless:
        if profile or trace:
            raise click.UsageError("--profile and --trace need --headless.")
        from console.ui.launch import play

        sys.exit(play(options, progress_bar=progress_bar))
    if options.watch:
        raise click.UsageError("--watch needs a window: leave out --headless.")
    sys.exit(_run_headless(options.cart or ".", options, profile, trace))


def _run_headless(name: str, options: RunOptions, profile: bool, trace: bool) -> int:
    from cart.assets.audio.player import one_pass
    from console.machine import Machine
    from console.replay.format import read_replay
    from console.session.headless import run_headless

    machine = Machine(show_findings(open_cart(name, options.include_dirs, options.defines)))
    if options.frames is None and not options.input:
        options = replace(options, frames=one_pass(machine.cart))
    if options.frames is None and not options.input and sys.stderr.isatty():
        click.echo("Running until the cart exits or Ctrl-C; --frames N sets an end.", err=True)
    run_tracer, mid_line = None, False
    if profile or trace:
        from console.debug.trace import RunTracer

        run_tracer = RunTracer(sys.stdout if trace else None)
    try:
        with progress_bar("Running") as update:

            def report(text: str, done: float) -> None:
                nonlocal mid_line
                if text:
                    mid_line = not text.endswith("\n")
                    click.echo(printable(text.replace("\r\n", "\n")), nl=False)
                if not trace and (options.frames or options.input):
                    update(done)

            follow = run_tracer.follow if run_tracer else None
            status = run_headless(machine, options, report, follow)
        if options.input and (missed := read_replay(options.input).unreached(machine.frame)):
            click.echo(missed, err=True)
        return status
    except Failure:
        if mid_line:  # an assertion's message
            click.echo(err=True)
        raise
    finally:
        if run_tracer and profile:
            click.echo(run_tracer.profile())
