"""The colours, fonts and geometry that the player, the shelf and the debugger share."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cart.hardware import NAMES

WIDTH, HEIGHT = NAMES["SCREEN_WIDTH"], NAMES["SCREEN_HEIGHT"]

Colour = tuple[int, int, int]
Size = tuple[int, int]
Picture = NDArray[np.uint8]  # (height, width, RGBA)
Face = Literal["plain", "bold", "mono"]

NIGHT: Colour = (16, 17, 26)
PANEL: Colour = (26, 28, 41)
RAISED: Colour = (44, 48, 69)
TEXT: Colour = (226, 229, 240)
DIM: Colour = (139, 146, 173)
GOLD: Colour = (255, 196, 84)
RED: Colour = (255, 107, 118)
GREEN: Colour = (134, 214, 143)
BLUE: Colour = (112, 178, 255)
CYAN: Colour = (110, 214, 216)
VIOLET: Colour = (197, 156, 255)

_FONT_FILES = {
    "plain": "Roboto/Roboto-Regular.ttf",
    "bold": "Roboto/Roboto-Bold.ttf",
    "mono": "Inconsolata-Medium.ttf",
    "icons": "Font_Awesome_6_Free-Solid-900.otf",
}


@dataclass(frozen=True, eq=False)
class Placed:
    """A picture at a place in the window, in real pixels from the top left."""

    picture: Picture
    x: int
    y: int
    zoom: int = 1


def font_path(face: Face | Literal["icons"]) -> Path | None:
    """The fonts come with imgui-bundle, which Intel Macs lack. Finding it does not import it."""
    spec = find_spec("imgui_bundle")
    if spec is None or spec.origin is None:
        return None
    return Path(spec.origin).parent / "assets" / "fonts" / _FONT_FILES[face]


def changed_part(old: Picture, new: Picture) -> tuple[slice, slice] | None:
    """The rows and columns that hold every difference between two pictures of one size."""
    differs = (np.ascontiguousarray(old).view("u4") != np.ascontiguousarray(new).view("u4"))[..., 0]
    if not (rows := np.flatnonzero(differs.any(1)).tolist()):
        return None
    columns = np.flatnonzero(differs[rows[0] : rows[-1] + 1].any(0)).tolist()
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
