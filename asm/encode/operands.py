"""An instruction's operands, each reduced to the pattern that the instruction table knows."""

import re
from itertools import product
from typing import TypeAlias

from asm.expression import Node, parse, parse_start
from asm.syntax.errors import SourceError

# Pattern, value and text. Any value has the pattern "n", or "(n)" when brackets enclose it all.
Operand: TypeAlias = tuple[str, Node, str]

HALVES = {"bc": "bc", "de": "de", "hl": "hl", "ix": ("ixh", "ixl"), "iy": ("iyh", "iyl")}

_REGISTERS = {*"abcdehl", *HALVES, *HALVES["ix"], *HALVES["iy"], "af", "af'", "sp"}
_FLAGS = {"nz", "z", "nc", "po", "pe", "p", "m", "f", "i", "r"}
_ALIASES = {"ns": "p", "s": "m"} | {
    spelling: f"i{index}{half}"
    for index in "xy"
    for half in "hl"
    for spelling in (index + half, half + index)
}
_HALF = re.compile(r"(high|low)\s+(bc|de|hl|ix|iy|af)").fullmatch
_INDEXED = re.compile(r"\s*(i[xy])\s*([-+].*)?", re.IGNORECASE | re.ASCII).fullmatch
_POINTERS = {"hl", "bc", "de", "sp", "c"}
# To sjasmplus these are names. Here they are registers, unless the program defines one.
MIXED_CASE = frozenset(
    word
    for lower in (*_REGISTERS, *_FLAGS)
    for word in map("".join, product(*zip(lower, lower.upper(), strict=True)))
    if not word.islower() and not word.isupper()
)

classified: dict[str, Operand] = {}


def classify(written: str) -> Operand:
    if written in classified:
        return classified[written]
    if len(classified) > 200_000:
        classified.clear()
    text = written.strip()
    if not text:
        raise SourceError("an operand is missing")
    if text[0] in "([":
        operand = _bracketed(text)
    elif (len(text) <= 3 or " " in text or "\t" in text) and (register := _register(text)):
        operand = register, None, text
    else:
        operand = "n", parse(text), text
    classified[written] = operand
    return operand


def as_value(operand: Operand) -> Operand:
    """The operand read as a name, if it is a word such as `p` or `i` that may well be one."""
    pattern, _, text = operand
    if pattern in _FLAGS or text.lower() in _ALIASES:
        return "n", text, text
    return operand


def _register(text: str) -> str:
    lower = text.lower()
    if lower in _REGISTERS or lower in _FLAGS:
        return lower
    if lower in _ALIASES and text in (lower, text.upper()):
        return _ALIASES[lower]
    if half := _HALF(lower):
        return HALVES.get(half[2], "af")[half[1] == "low"]
    return ""


def _bracketed(text: str) -> Operand:
    inner = text[1:-1]
    if text[0] + text[-1] not in ("()", "[]") or (")" in inner and not _balanced(inner)):
        return "n", parse(text), text
    lower = inner.strip().lower()
    if lower in _POINTERS:
        return f"({lower})", None, text
    if lower[:1] == "i" and (indexed := _INDEXED(inner)):
        register, offset = indexed.groups()
        value = parse(offset.removeprefix("+")) if offset else 0
        return f"({register.lower()}+d)", value, text
    return "(n)", parse(inner), text


def _balanced(inner: str) -> bool:
    """Whether the text between the outer brackets is a whole expression: not in `(1)+(2)`."""
    return not parse_start(inner)[1]
