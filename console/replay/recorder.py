"""Making a replay of a run."""

from asm.diagnostics import Failure
from console.board.interface import Board
from console.board.pointer import Pointer
from console.replay.format import Press, Replay, parse_replay


class Recorder:
    """Collects a replay while a machine runs, from where that machine stands now."""

    def __init__(self, machine: Board) -> None:
        save_ram = machine.save_ram
        self._state = machine.save_state() if machine.frame else None
        self._save_ram = save_ram if any(save_ram) and not machine.frame else None
        self._presses: list[Press] = []
        self._end = machine.frame

    def record(
        self, frame: int, pad1: int = 0, pad2: int = 0, pointer: Pointer | None = None
    ) -> None:
        """Note the buttons of a frame that has run. An earlier frame replaces the future."""
        while self._presses and self._presses[-1].frame >= frame:
            self._presses.pop()
        if (pad1, pad2, pointer) != (self._presses[-1][1:] if self._presses else (0, 0, None)):
            self._presses.append(Press(frame, int(pad1), int(pad2), pointer))
        self._end = frame + 1

    def replay(self) -> Replay:
        return Replay((*self._presses, Press(self._end)), (), self._save_ram, self._state)


def is_recording(data: bytes) -> bool:
    """Whether a file is as a recorder left it, with nothing in it that a person wrote."""
    text = data.decode("utf-8-sig", "replace")
    try:
        replay = parse_replay(text)
    except Failure:
        return False

    def lines(text: str) -> list[str]:  # another zlib may pack a state differently
        packed = ("save ", "state ")
        return [line for line in text.splitlines() if not line.startswith(packed)]

    return not replay.expectations and "#" not in text and lines(text) == lines(replay.text())
