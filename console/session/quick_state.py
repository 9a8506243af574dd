"""A game's one saved state. The inputs lie beside it, so that recordings reach back past it."""

from contextlib import suppress
from pathlib import Path

from asm.diagnostics import Failure, failure
from cart.files import write_atomically
from console.machine import Machine
from console.replay.format import Replay, read_replay
from console.statefile import read_state, write_state

STATE_NAME, INPUTS_NAME = "quick.state", "quick.replay"


def write_quick_state(folder: Path, machine: Machine, inputs: Replay) -> None:
    with suppress(OSError):  # a folder that cannot be changed is reported by the write
        (folder / INPUTS_NAME).unlink()
    write_state(folder / STATE_NAME, machine)
    write_atomically(folder / INPUTS_NAME, inputs.text().encode())


def read_quick_state(folder: Path) -> tuple[Machine, Replay | None]:
    if not (folder / STATE_NAME).exists():
        raise failure("no state has been saved for this game")
    machine = read_state(folder / STATE_NAME)
    with suppress(Failure):  # the state is whole without them
        return machine, read_replay(folder / INPUTS_NAME)
    return machine, None
