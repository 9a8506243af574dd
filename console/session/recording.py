"""The replay of a run that has passed through loaded states, edits and rebuilds."""

from pathlib import Path

from asm.diagnostics import Failure
from cart.cart import Cart
from console.debug import Debugger, Position
from console.machine import Machine
from console.replay.format import Replay
from console.replay.splicing import next_frame
from console.session.events import Listener, Notice
from console.session.numbered_files import write_numbered


def from_last_edit(debugger: Debugger, inputs: Replay, until: Position) -> Replay:
    """A replay cannot hold edits, so after any it starts from the state that the last left."""
    edits = debugger.history.edits_between(debugger.history.start, until)
    if not edits:
        return inputs
    return Replay(inputs.presses, state=debugger.machine_at(edits[-1].position).save_state())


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
