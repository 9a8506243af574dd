"""The pointer: a mouse, or a finger on the picture."""

from enum import IntEnum
from operator import index
from typing import NamedTuple

from cart.hardware import NAMES
from cart.hardware.system import POINTER_BUTTONS

_WIDTH, _HEIGHT = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]
_MASKS = tuple(NAMES[f"POINTER_{button.upper()}"] for button in POINTER_BUTTONS)
_PRESENT = NAMES["POINTER_PRESENT"]
PACKED_BUTTONS = sum(_MASKS) << 24  # their bits in a packed pointer


class PointerMode(IntEnum):
    """What a cart last wrote to PORT_POINTER."""

    OFF = NAMES["POINTER_OFF"]
    ON = NAMES["POINTER_ON"]
    OWN_CURSOR = NAMES["POINTER_OWN_CURSOR"]


class Pointer(NamedTuple):
    """A pixel of the screen, and the buttons held. None stands for a pointer that is elsewhere."""

    x: int
    y: int
    left: bool = False
    right: bool = False
    middle: bool = False

    @property
    def buttons(self) -> list[str]:
        return [
            button for button, is_held in zip(POINTER_BUTTONS, self[2:], strict=True) if is_held
        ]


Inputs = tuple[int, int, Pointer | None]  # a frame's two pads and its pointer


def pack_pointer(pointer: Pointer | None) -> int:
    """As the core takes it: see koma_run."""
    if pointer is None:
        return 0
    x, y = index(pointer.x), index(pointer.y)
    if not (0 <= x < _WIDTH and 0 <= y < _HEIGHT):
        raise ValueError(f"the pointer at {x}, {y} is off the {_WIDTH} x {_HEIGHT} screen")
    buttons = sum(mask for mask, is_held in zip(_MASKS, pointer[2:], strict=True) if is_held)
    return (_PRESENT | buttons) << 24 | y << 12 | x


def unpack_pointer(packed: int) -> Pointer | None:
    if not packed:
        return None
    held = (bool(packed >> 24 & mask) for mask in _MASKS)
    return Pointer(packed & 0xFFF, packed >> 12 & 0xFFF, *held)
