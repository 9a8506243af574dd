"""What the programs that play the games share: variables by name, and writing a replay."""

from collections.abc import Iterable, Sequence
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
    path: Path, about: str, pads: Sequence[int], expected: Iterable[tuple[int, str]]
) -> None:
    """`pads` has the first pad for each frame from power-on; `expected`, frames and conditions."""
    changes = enumerate(zip([0, *pads], [*pads, 0], strict=True))
    presses = tuple(Press(frame, int(held)) for frame, (before, held) in changes if held != before)
    checks = tuple(Expectation(frame, text, Location(str(path))) for frame, text in expected)
    path.write_text(f"# {about}\n{Replay(presses, checks).text()}")
