"""A replay as a test: its expectations hold, nothing fails, and no frame overruns."""

from pathlib import Path

from asm.diagnostics import Failure, Location, failure
from cart.build.builder import Recipe
from console.machine import CartAssertion, Machine
from console.replay.format import Replay, read_replay
from console.testing.outcome import Outcome, stopped_at, within


def run_replay(machine: Machine, project: Recipe, path: Path) -> Outcome:
    project.sandbox().check(path)
    replay, folder = read_replay(path), project.manifest.folder
    try:
        _play(machine, replay, folder)
        if machine.exit_code:
            message = f"the cart exited with code {machine.exit_code} in frame {machine.frame}"
            raise failure(message, Location(str(path)))
    except CartAssertion as error:
        return Outcome(path, "", error=within(folder, error), output=machine.output)
    except Failure as error:
        return Outcome(path, "", error=error, output=machine.output)
    return Outcome(path, "", f"{machine.frame:,} frames")


def _play(machine: Machine, replay: Replay, folder: Path) -> None:
    replay.begin(machine)
    overruns = machine.overruns
    while machine.frame < replay.last_frame and machine.exit_code is None:
        replay.play(machine, machine.frame + 1)
        if machine.overruns != overruns:
            message = f"frame {machine.frame - 1} overran: its time ran out here"
            raise stopped_at(machine, folder, message, machine.cpu.pc)
    replay.play(machine)  # refuses expectations that an exit has left unchecked
