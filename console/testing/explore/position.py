"""Finding the variables that hold the place of whatever the pad moves."""

from typing import TypeAlias

import numpy

from console.board.pad import Pad
from console.machine import CartAssertion, Machine
from console.testing.explore.variables import Sampler, Variables

PRESSES = 3
HOLD_FRAMES, GAP_FRAMES, SETTLE_FRAMES = 6, 2, 14

Position: TypeAlias = tuple[int | None, int | None]  # the variables for across and down
NOWHERE: Position = (None, None)


def find_position(
    machine: Machine, sampler: Sampler, variables: Variables, known: Position
) -> Position:
    """Tries each direction, and puts the machine back. An axis that nothing moves stays `known`."""
    state = machine.save_state()
    try:
        x = _find_axis(machine, state, sampler, variables, (Pad.LEFT, Pad.RIGHT), known[0])
        y = _find_axis(machine, state, sampler, variables, (Pad.UP, Pad.DOWN), known[1])
    except CartAssertion:
        sampler.finish()
        x = y = None
    machine.load_state(state)
    x = known[0] if x is None else x
    if x is not None and (beside := variables.counterpart(x)) is not None:
        return x, beside  # which jumps and falls move, if the pad does not
    return x, known[1] if y is None else y


def _find_axis(
    machine: Machine,
    state: bytes,
    sampler: Sampler,
    variables: Variables,
    ways: tuple[Pad, Pad],
    known: int | None,
) -> int | None:
    """A coordinate goes further with each press, and stays there. A speed or a facing does not."""
    machine.load_state(state)
    sampler.take()
    for way in ways:
        machine.load_state(state)
        for pause in (*[GAP_FRAMES] * PRESSES, SETTLE_FRAMES):
            if pause == GAP_FRAMES:
                machine.run_frames(HOLD_FRAMES, way)
            machine.run_frames(pause)
            sampler.take()
    samples = sampler.finish()
    ids = variables.changed(samples)
    values, half = variables.values(samples, ids), variables.masks[ids] // 2 + 1
    moved = (values[1:] - values[0] + half) % (2 * half) - half
    back, forth = moved[: PRESSES + 1], moved[PRESSES + 1 :]
    first, second, third, settled = forth - back
    fits = (first > 0) & (second > first) & (third >= second)
    fits &= (4 * settled >= 3 * third) & (settled <= 3 * third)
    if not fits.any():
        return None
    if known in ids[fits].tolist():
        return known
    # The thing itself answers soonest; a camera or a pursuer comes after it.
    promptness = numpy.minimum(first / numpy.maximum(third, 1), 1 / PRESSES)
    is_named = [variables.counterpart(n) is not None for n in ids[fits]]
    ranks = numpy.lexsort((-ids[fits], variables.sizes[ids[fits]], promptness[fits].round(1)))
    named = [rank for rank in ranks if is_named[rank]]
    return int(ids[fits][(named or ranks)[-1]])
