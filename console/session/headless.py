"""A run with no window, as fast as it will go."""

from collections.abc import Callable

from console.machine import Machine
from console.replay.format import MAX_FRAME, Replay, read_replay
from console.session.options import RunOptions
from console.session.outputs import Outputs

STRIDE_FRAMES = 40  # the most that a cart can print in these fits Machine.output


def run_headless(
    machine: Machine,
    options: RunOptions,
    report: Callable[[str, float], None],
    follow: Callable[[Machine, Replay], None] | None = None,
) -> int:
    """Returns the exit status. The files are written even after a failed assertion.

    `report` is handed what the cart prints, and the share of the run that is done. `follow`
    is called at the start, and before each report.
    """
    outputs = Outputs(options, machine.cart.inputs)
    replay = read_replay(options.input) if options.input else Replay()
    replay.begin(machine)
    start = machine.frame
    if options.frames is not None:
        end = start + options.frames
    else:
        end = replay.last_frame if options.input else MAX_FRAME
    outputs.begin(machine)
    if follow:
        follow(machine, replay)
    stride = 1 if outputs.wants_frames else STRIDE_FRAMES
    try:
        while (frame := machine.frame) < end and machine.exit_code is None:
            try:
                replay.play(machine, min(frame + stride, end))
            finally:
                if outputs.wants_frames:
                    outputs.frame(machine, *replay.inputs(frame))
                if follow:
                    follow(machine, replay)
                report(machine.take_output(), (machine.frame - start) / (end - start))
    finally:
        outputs.finish(machine)
    return machine.exit_code or 0
