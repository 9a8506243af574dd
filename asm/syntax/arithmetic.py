"""The operators. Whole numbers are signed 32-bit and true is -1, as in sjasmplus.

Fractions are floats. They meet only operations that IEEE 754 defines exactly, and sines are
summed in integers, so every host gives the same bytes.
"""

import math
from collections.abc import Callable
from typing import TypeAlias

from asm.syntax.errors import SourceError

Number: TypeAlias = int | float
Operator: TypeAlias = Callable[[Number, Number], Number]  # a unary one ignores its second operand

_ONE = 1 << 62
_HALF_PI = 0x6487ED5110B4611A  # in units of 1 / _ONE


def whole(value: Number) -> int:
    """The nearest whole number, halves going away from zero."""
    if isinstance(value, int):
        return value
    return int(value + math.copysign(0.5, value))


def wrap(value: Number) -> Number:
    if -0x80000000 <= value <= 0x7FFFFFFF:
        return value
    if isinstance(value, int):
        return (value + 0x80000000 & 0xFFFFFFFF) - 0x80000000
    if abs(value) > 2**53:
        raise SourceError("this fraction is too large", code="out-of-range")
    return value


def add(a: Number, b: Number) -> Number:
    total = a + b
    return total if -0x80000000 <= total <= 0x7FFFFFFF else wrap(total)


def subtract(a: Number, b: Number) -> Number:
    return add(a, -b)


def either(a: Number, b: Number) -> int:
    return -bool(a or b)


def both(a: Number, b: Number) -> int:
    return -bool(a and b)


def pair(high: Number, low: Number) -> int:
    return (whole(high) & 0xFF) << 8 | whole(low) & 0xFF


def _divide(a: Number, b: Number) -> Number:
    if not b:
        raise SourceError("division by zero", code="arithmetic")
    if isinstance(a, int) and isinstance(b, int):
        return wrap(a // b if (a < 0) == (b < 0) else -(-a // b))
    return wrap(a / b)


def _remainder(a: Number, b: Number) -> Number:
    if not b:
        raise SourceError("division by zero", code="arithmetic")
    return abs(a) % abs(b) * (-1 if a < 0 else 1)


def _distance(value: Number) -> int:
    if not 0 <= whole(value) < 32:
        raise SourceError(
            f"cannot shift by {value}", detail="the range is 0 to 31", code="out-of-range"
        )
    return whole(value)


def _square_root(a: Number, _: Number) -> Number:
    if a < 0:
        raise SourceError(f"{a} has no square root", code="arithmetic")
    return math.sqrt(a)


def _sine(steps: Number) -> float:
    """256 steps make a turn."""
    quadrant, part = divmod(int(steps * (_ONE // 64)), _ONE)
    angle = (_ONE - part if quadrant & 1 else part) * _HALF_PI // _ONE
    total, term = 0, angle
    for n in range(2, 28, 2):
        total += term
        term = -term * angle * angle // (_ONE * _ONE * n * (n + 1))
    value = ((total + 512) >> 10) / (_ONE >> 10)
    return -value if quadrant & 2 else value


_LEVELS: list[dict[str, Operator]] = [
    {"||": either},
    {"&&": both},
    {"| or": lambda a, b: whole(a) | whole(b)},
    {"^ xor": lambda a, b: whole(a) ^ whole(b)},
    {"& and": lambda a, b: whole(a) & whole(b)},
    {"= == eq": lambda a, b: -(a == b), "!= <> ne": lambda a, b: -(a != b)},
    {
        "< lt": lambda a, b: -(a < b),
        "> gt": lambda a, b: -(a > b),
        "<= le": lambda a, b: -(a <= b),
        ">= ge": lambda a, b: -(a >= b),
    },
    {"<?": min, ">?": max},
    {
        "<< shl": lambda a, b: wrap(whole(a) << _distance(b)),
        ">> shr": lambda a, b: whole(a) >> _distance(b),
        ">>>": lambda a, b: wrap((whole(a) & 0xFFFFFFFF) >> _distance(b)),
    },
    {"+": add, "-": subtract},
    {"*": lambda a, b: wrap(a * b), "/": _divide, "% mod": _remainder},
]

# Each spelling's precedence, from 1 (loosest), and function.
BINARY = {
    spelling: (precedence, function)
    for precedence, level in enumerate(_LEVELS, 1)
    for spellings, function in level.items()
    for spelling in spellings.split()
}

UNARY: dict[str, Operator] = {
    "-": lambda a, _: wrap(-a),
    "~": lambda a, _: ~whole(a),
    "!": lambda a, _: -(not a),
    "not": lambda a, _: -(not a),
    "low": lambda a, _: whole(a) & 0xFF,
    "high": lambda a, _: whole(a) >> 8 & 0xFF,
    "abs": lambda a, _: wrap(abs(a)),
}

FUNCTIONS: dict[str, Operator] = {
    "sin": lambda a, _: _sine(a),
    "cos": lambda a, _: _sine(a + 64),
    "u16": lambda a, _: whole(a) & 0xFFFF,
    "sqrt": _square_root,
    "round": lambda a, _: wrap(whole(a)),
    "floor": lambda a, _: wrap(math.floor(a)),
}
