"""What conditions, backtraces and replays need of a `Machine`, which imports them in turn."""

from collections.abc import Mapping
from typing import Any, Protocol

from cart.cart import Cart
from console.board.memory import Memory
from console.board.pointer import Pointer
from console.z80 import Registers


class Board(Protocol):
    """`Machine` documents each member."""

    cart: Cart
    core: Any
    bus: Memory
    memory: Memory
    cpu: Registers
    save_ram: bytes

    @property
    def frame(self) -> int: ...
    @property
    def in_frame(self) -> bool: ...
    @property
    def exit_code(self) -> int | None: ...
    @property
    def symbols(self) -> Mapping[str, int]: ...
    def run_frames(
        self, count: int = 1, pad1: int = 0, pad2: int = 0, pointer: Pointer | None = None
    ) -> None: ...
    def save_state(self) -> bytes: ...
    def load_state(self, saved: bytes) -> None: ...
