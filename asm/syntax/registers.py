"""The words for registers and conditions, in all their spellings."""

import re
from itertools import product

from asm.syntax.pattern import Pattern

HALVES = {"bc": "bc", "de": "de", "hl": "hl", "ix": ("ixh", "ixl"), "iy": ("iyh", "iyl")}

REGISTERS = {*"abcdehl", *HALVES, *HALVES["ix"], *HALVES["iy"], "af", "af'", "sp"}
FLAGS = {"nz", "z", "nc", "po", "pe", "p", "m", "f", "i", "r"}
ALIASES = {"ns": "p", "s": "m"} | {
    spelling: f"i{index}{half}"
    for index in "xy"
    for half in "hl"
    for spelling in (index + half, half + index)
}
_HALF = Pattern(r"(high|low)\s+(bc|de|hl|ix|iy|af)")
INDEXED = Pattern(r"\s*(i[xy])\s*([-+].*)?", re.IGNORECASE | re.ASCII)
POINTERS = {"hl", "bc", "de", "sp", "c"}
# To sjasmplus these are names. Here they are registers, unless the program defines one.
MIXED_CASE = frozenset(
    word
    for lower in (*REGISTERS, *FLAGS)
    for word in map("".join, product(*zip(lower, lower.upper(), strict=True)))
    if not word.islower() and not word.isupper()
)


def register_named(text: str) -> str:
    """The standard spelling of a register or condition, or "" for any other text."""
    lower = text.lower()
    if lower in REGISTERS or lower in FLAGS:
        return lower
    if lower in ALIASES and text in (lower, text.upper()):
        return ALIASES[lower]
    if len(text) > 3 and (half := _HALF.fullmatch(lower)):
        return HALVES.get(half[2], "af")[half[1] == "low"]
    return ""
