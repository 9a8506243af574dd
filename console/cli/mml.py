"""`koma mml`."""

from pathlib import Path

import click

from asm.diagnostics import Diagnostic, Location, failure
from cart.files import read_limited
from console.cli.text_output import put_text, text_option


@click.command("mml")
@click.argument("midi", type=click.Path(path_type=Path))
@click.option("--loop/--no-loop", default=None, help="Whatever loop marks the file has.")
@text_option
def command(midi: Path, loop: bool | None, output: Path | None) -> None:
    """Print a MIDI file as MML, to edit."""
    from cart.assets.audio.midi.notation import transcribe
    from cart.assets.audio.midi.song import MAX_BYTES, Unplayable

    where = Location(str(midi))
    try:
        transcript = transcribe(read_limited(midi, MAX_BYTES, "MIDI file"), loop)
    except Unplayable as error:
        raise failure(str(error), where) from None
    # Any other text may be the user's edits.
    put_text(transcript.mml, output, "this MML", transcript.mml.encode().__eq__, [midi])
    for loss in transcript.losses:
        click.echo(Diagnostic(loss, where, severity="note"), err=True)
