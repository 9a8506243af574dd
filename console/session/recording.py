"""Keeps the parts of a recording that one replay cannot run through."""

from pathlib import Path

from asm.diagnostics import Failure
from cart.cart import Cart
from console.debug import Debugger
from console.machine import Machine
from console.replay.format import Replay
from console.replay.splicing import next_frame
from console.session.events import Listener, Notice
from console.session.numbered_files import write_numbered


def ends_alike(buttons: Replay, debugger: Debugger) -> bool:
    """Whether the buttons alone bring a history's newest build to its last picture and save."""
    end = debugger.machine_at(debugger.history.end)
    machine = Machine(end.cart)
    try:
        buttons.play(machine, end.frame)
    except Failure:
        return False
    return machine.save_ram == end.save_ram and bool((machine.render() == end.render()).all())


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
