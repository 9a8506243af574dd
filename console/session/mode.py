"""What a session is doing with time, and the controls that it reads."""

from enum import Enum, auto
from typing import Protocol

from console.board.pointer import Pointer


class Mode(Enum):
    """Where several would be true, the first holds."""

    BUILDING = auto()
    BUILD_FAILED = auto()  # until a save mends it
    CATCHING_UP = auto()  # a new build is being given the inputs so far
    SAVE_HELD = auto()  # by another window, until this one takes it over
    REWINDING = auto()
    FAILED = auto()  # at an assertion, or an expectation that does not hold
    EXITED = auto()
    PAUSED = auto()
    HURRYING = auto()  # through --input, as fast as it will go, to pause at its end
    FAST_FORWARD = auto()
    PLAYING = auto()


class InputSource(Protocol):
    def latch(self) -> tuple[int, int]:
        """The buttons of both pads, for the next frame."""

    def latch_pointer(self) -> Pointer | None:
        """The pointer, for the next frame."""

    def holding(self, action: str) -> bool:
        """Whether the key for "rewind" or "fast_forward" is down."""


class NoInput:
    def latch(self) -> tuple[int, int]:
        return 0, 0

    def latch_pointer(self) -> Pointer | None:
        return None

    def holding(self, action: str) -> bool:
        return False
