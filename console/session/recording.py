"""The replay of a run that has passed through loaded states, edits and rebuilds."""

import dataclasses
from pathlib import Path

from asm.diagnostics import Failure
from cart.cart import Cart
from console.debug import Debugger, Position
from console.machine import Machine
from console.replay.format import Press, Replay
from console.session.events import Listener, Notice
from console.session.numbered_files import write_numbered


def next_frame(machine: Machine) -> int:
    """The first whose buttons are not latched yet."""
    return machine.frame + machine.in_frame


def joined(earlier: Replay, frame: int, recent: Replay) -> Replay:
    """The buttons of `earlier` before a frame, and of `recent` from it on."""
    presses = (
        *(press for press in earlier.presses if press.frame < frame),
        Press(frame, *recent.pads(frame)),
        *(press for press in recent.presses if press.frame > frame),
    )
    return dataclasses.replace(earlier, presses=presses)


def from_last_edit(debugger: Debugger, inputs: Replay, until: Position) -> Replay:
    """A replay cannot hold edits, so after any it starts from the state that the last left."""
    edits = debugger.history.edits_between(debugger.history.start, until)
    if not edits:
        return inputs
    return Replay(inputs.presses, state=debugger.machine_at(edits[-1].position).save_state())


def leads_to(earlier: Replay, frame: int, later: Replay) -> bool:
    """Whether going back to a frame of `earlier` is only a rewind of `later`."""

    def past(replay: Replay) -> object:
        return replay.save_ram, replay.state, [p for p in replay.presses[:-1] if p.frame < frame]

    return frame <= later.last_frame and past(earlier) == past(later)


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
