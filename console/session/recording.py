"""The replay of a run that has passed through loaded states and edits."""

import dataclasses

from cart.cart import Cart
from console.debug import Debugger, Position
from console.machine import Machine
from console.replay.format import Press, Replay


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
    here = debugger.position
    debugger.go_to(edits[-1].position)
    state = debugger.machine.save_state()
    debugger.go_to(here)
    return Replay(inputs.presses, state=state)


def leads_to(earlier: Replay, frame: int, later: Replay) -> bool:
    """Whether going back to a frame of `earlier` is only a rewind of `later`."""

    def past(replay: Replay) -> object:
        return replay.save_ram, replay.state, [p for p in replay.presses[:-1] if p.frame < frame]

    return frame <= later.last_frame and past(earlier) == past(later)


def plays_a_frame(replay: Replay, cart: Cart) -> bool:
    machine = Machine(cart)
    if replay.state:
        machine.load_state(replay.state)
    return replay.last_frame > next_frame(machine)
