"""The outline of a condition's text: its clauses, and what each of them reads."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from asm.diagnostics import failure
from asm.expression import MAX_OPERATORS
from asm.syntax.arithmetic import BINARY, UNARY
from asm.syntax.tokens import NAME

_STRING = r""""(?:\\.|[^"\\])*"|(?<!\w)'[^']*'"""
_SIGNED = re.compile(r"(?<![\w.])signed\s*\(", re.IGNORECASE)
_JOINER = re.compile(r"&&|\|\||(?<![\w.])(?:and|or)(?![\w.])", re.IGNORECASE)
_OPERAND = rf"\[_*\]|\{{_*\}}|(?<![\w.$#@])(?:[^\W\d]|[.@](?=\w)){NAME}"
_OPERANDS = re.compile(rf"(?P<function>(?i:u16|bus|bank)\s*\(\s*)?(?P<operand>{_OPERAND})")
_ITEM = re.compile(r"(?<![\w.$#@])([^\W\d][\w.]*)\[(_+)\](?:\.([\w.]+))?")
_ZERO, _NEGATIVE = r"(?:\$|0x)?0+", r"-\s*[\d$]\w*"
_SIGN_TESTS = [
    re.compile(rf"[\s(!]*{pattern}[\s)]*")
    for pattern in (
        rf"({_OPERAND})\s*(?:(?:>=|<)\s*{_ZERO}|[<>=!]{{1,2}}\s*{_NEGATIVE})",
        rf"(?:{_ZERO}\s*(?:<=|>)|{_NEGATIVE}\s*[<>=!]{{1,2}})\s*({_OPERAND})",
    )
]


def outline(text: str) -> str:
    """The same length, with strings as zeros, and underscores inside [ ] and { }."""
    depth, shown = 0, []
    for character in re.sub(_STRING, lambda string: "0" * len(string[0]), text):
        depth -= character in "]}"
        shown.append("_" if depth > 0 else character)
        depth += character in "[{"
    return "".join(shown)


def clauses(text: str) -> Iterator[str]:
    """The parts between && and ||, and those operators: joined, they are the text again."""
    start = 0
    for joiner in _JOINER.finditer(outline(text)):
        yield text[start : joiner.start()]
        yield joiner[0]
        start = joiner.end()
    yield text[start:]


def operands(clause: str) -> Iterator[tuple[slice, str]]:
    """Where each name or read of memory is, and which of u16, bus and bank it opens, if any."""
    for found in _OPERANDS.finditer(outline(clause)):
        yield slice(*found.span("operand")), (found["function"] or "").lower().rstrip("( \t")


def tested_for_sign(clause: str) -> str | None:
    """`vx`, if the clause is like `vx < 0`, `vx >= 0` or `vx == -3`."""
    shape = outline(clause)
    found = next(filter(None, (test.fullmatch(shape) for test in _SIGN_TESTS)), None)
    return clause[slice(*found.span(1))] if found else None


class ArrayItem(NamedTuple):
    """`actors[3].x`"""

    written: str
    array: str
    subscript: str
    field: str


def with_items_replaced(text: str, replacement: Callable[[ArrayItem], str]) -> str:
    """With other text for each item of an array, but for those inside brackets.

    The items in a subscript are replaced before the item that it belongs to.
    """
    if text.count("[") > MAX_OPERATORS:
        return text  # which no Expression takes
    for found in reversed([*_ITEM.finditer(outline(text))]):
        if found[1].lower() not in (*UNARY, *BINARY):
            subscript = with_items_replaced(text[slice(*found.span(2))], replacement)
            item = ArrayItem(text[slice(*found.span())], found[1], subscript, found[3] or "")
            text = text[: found.start()] + replacement(item) + text[found.end() :]
    return text


def split_at_signed(text: str) -> tuple[str, str, str] | None:
    """The text before the last `signed(operand)`, the operand, and the text after."""
    calls = list(_SIGNED.finditer(text))
    if not calls:
        return None
    rest = text[calls[-1].end() :]
    found = re.match(rf"\s*({_OPERAND})\s*\)", outline(rest))
    if not found:
        help = "as in signed(vx), signed([table + 1]) or signed({table})"
        raise failure("signed takes one variable, register, [byte] or {word}", help=help)
    return text[: calls[-1].start()], rest[slice(*found.span(1))], rest[found.end() :]
