"""Keeps the parts of a recording that one replay cannot run through."""

from pathlib import Path

from asm.diagnostics import Failure
from cart.cart import Cart
from console.machine import Machine
from console.replay.format import Replay
from console.replay.splicing import next_frame
from console.session.events import Listener, Notice
from console.session.numbered_files import write_numbered


def keep_part(part: Replay, cart: Cart, beside: Path, tell: Listener) -> None:
    """Writes a part of a recording beside --record's file, unless no frame is played in it."""
    machine = Machine(cart)
    if part.state:
        machine.load_state(part.state)
    if part.last_frame <= next_frame(machine):
        return
    try:
        path = write_numbered(beside, part.text().encode())
        tell(Notice(f"The recording so far is kept as {path}."))
    except Failure as error:
        tell(Notice(str(error)))
