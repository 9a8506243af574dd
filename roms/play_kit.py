"""What the programs that play the games share: variables by name, and writing a replay."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest
from pathlib import Path

from asm.diagnostics import Location
from console import Machine
from console.replay.format import Expectation, Press, Replay


class Variables:
    """A running game's memory. A place is a symbol or a CPU address."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.memory = machine, machine.memory
        self.names = dict(machine.symbols)

    def read(self, place: str | int, size: int = 1, signed: bool = False) -> int:
        address = self.names[place] if isinstance(place, str) else place
        return int.from_bytes(self.memory[address : address + size], "little", signed=signed)

    def write(self, place: str | int, number: int, size: int = 1) -> None:
        address = self.names[place] if isinstance(place, str) else place
        self.memory[address : address + size] = (number % 256**size).to_bytes(size, "little")


def write_replay(
    path: Path,
    about: str,
    pads: Sequence[int],
    expected: Iterable[tuple[int, str]],
    second_pads: Sequence[int] = (),
) -> None:
    """`pads` has the first pad for each frame from power-on; `expected`, frames and conditions."""
    both = [
        (int(first), int(second)) for first, second in zip_longest(pads, second_pads, fillvalue=0)
    ]
    changes = enumerate(pairwise([(0, 0), *both, (0, 0)]))
    presses = tuple(Press(frame, *held) for frame, (before, held) in changes if held != before)
    checks = tuple(Expectation(frame, text, Location(str(path))) for frame, text in expected)
    path.write_text(f"# {about}\n{Replay(presses, checks).text()}")
