"""The entries of the legend that the window and the page show beside a game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cart.hardware.system import BUTTONS
from cart.legend import Legend

Keys = Mapping[str, Sequence[str]]  # one pad's keys, by button, named as in keys.toml

CROSS = ("up", "left", "down", "right")  # the order of W A S D
_UNSTATED = (("cross", "Directions"), *((name, "") for name in BUTTONS if name not in CROSS))


class Cap(NamedTuple):
    """A key, and the word before it: "or", "P2" or none."""

    word: str
    key: str


class Hint(NamedTuple):
    control: str  # as in cart.toml
    use: str
    caps: tuple[Cap, ...]

    @property
    def button(self) -> str:
        """As a game's own text would name it."""
        return {"cross": "+", "pointer": ""}.get(self.control, self.control.upper())


def hints(legend: Legend | None, pads: Sequence[Keys]) -> list[Hint]:
    legend = legend or Legend()
    uses = legend.uses or (_UNSTATED if legend.pads else (("pointer", "Point"),))
    return [Hint(control, use, _caps(control, pads[: legend.pads])) for control, use in uses]


def key_title(key: str) -> str:
    return key.replace("_", " ").title()


def _caps(control: str, pads: Sequence[Keys]) -> tuple[Cap, ...]:
    """Two of one player's keys, or one of each player's."""
    if control == "pointer":
        return (Cap("", "Mouse"),)
    if len(pads) == 1:
        return tuple(map(Cap, ("", "or"), _keys(control, pads[0])))
    return tuple(
        Cap(f"P{number}", key)
        for number, pad in enumerate(pads, 1)
        for key in _keys(control, pad)[:1]
    )


def _keys(control: str, pad: Keys) -> list[str]:
    if control != "cross":
        return [key_title(key) for key in pad[control]]
    sets = zip(*(pad[way] for way in CROSS), strict=False)
    return ["Arrows" if keys == CROSS else " ".join(map(key_title, keys)) for keys in sets]
