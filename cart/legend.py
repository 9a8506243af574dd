"""What a game's controls do, for the legend that the window and the page show."""

from dataclasses import dataclass
from typing import Any

from cart.hardware.system import BUTTONS

CONTROLS = ("cross", *BUTTONS, "pointer")  # in the order that a legend lists them
MAX_PADS = 2
MAX_USE_LENGTH = 24  # characters


@dataclass(frozen=True)
class Legend:
    """The `[controls]` table of cart.toml."""

    pads: int = 1
    uses: tuple[tuple[str, str], ...] = ()  # (control, what it does), in the order of CONTROLS

    def to_json(self) -> dict[str, int | str]:
        return {"pads": self.pads, **dict(self.uses)}


def legend_from(document: Any) -> Legend | None:
    """Reads `to_json`'s form, or None. Raises ValueError or another error of a wrong type."""
    if document is None:
        return None
    pads = document["pads"]
    uses = tuple((control, document[control]) for control in CONTROLS if control in document)
    if type(pads) is not int or not 0 <= pads <= MAX_PADS:
        raise ValueError
    for _, use in uses:
        if not isinstance(use, str) or not 0 < len(use) <= MAX_USE_LENGTH:
            raise ValueError
        use.encode()  # refuses a lone surrogate
    return Legend(pads, uses)
