"""The parts of a statement's body: its operation and its operands."""

import re

from asm.syntax.errors import SourceError
from asm.syntax.keywords import DIRECTIVES, MNEMONICS
from asm.syntax.pattern import Pattern
from asm.syntax.tokens import STRING

NEXT_STATEMENT = Pattern(rf"""((?:[^;:"'/]++|{STRING}|/(?!/)|["'])*+)(::|:\.:|:)?""")
_OPERATION = Pattern(r"(\.?def(?:ine|array)\+|[\w.@?!]*|)\s*(.*)", re.I | re.S)
_STRING_OR_MARK = Pattern(
    rf"""[^,"'(){{}}\[\]]*+(?:{STRING}|\([^,"'(){{}}\[\]]*+\)|([,(){{}}\[\]])|.|\Z)"""
)
_NESTING = Pattern(r"""["'{]|[(\[][^)\]]*[,(\[]""")


def split_operation(body: str) -> tuple[str, str]:
    """A statement's first word, and its operands."""
    word, _, operands = body.partition(" ")
    if word.isalnum() or not body or (word.isidentifier() and word.isascii()):
        return word, operands.lstrip()
    found = _OPERATION.match(body)
    assert found
    return found[1], found[2]


def directive_of(body: str) -> str:
    """The directive that a statement holds, or "": all that skipping a block needs to know."""
    word, operands = split_operation(body)
    name = DIRECTIVES.get(word.lower().lstrip("@"), "")
    if (
        not name
        and word.lower() not in MNEMONICS
        and split_operation(operands)[0].lower() == "macro"
    ):
        return "macro"
    return name


def split_operands(text: str) -> list[str]:
    """Split at the commas outside strings and brackets. The pieces keep their spaces."""
    if "," not in text or not _NESTING.search(text):
        return text.split(",")
    operands, start, depth = [], 0, 0
    for found in _STRING_OR_MARK.finditer(text):
        if not (mark := found[1]):
            continue
        if mark != ",":
            depth += 1 if mark in "([{" else -1
        elif depth <= 0:
            operands.append(text[start : found.start(1)])
            start = found.end()
    return [*operands, text[start:]]


def take_operands(text: str, least: int, most: int, form: str) -> list[str]:
    """Exactly `most` stripped operands, "" for each left out. `form` shows the right use."""
    operands = [operand.strip() for operand in split_operands(text)] if text else []
    if not least <= len(operands) <= most or not all(operands[:least]):
        fault = "too many operands" if len(operands) > most else "an operand is missing"
        raise SourceError(fault, text, help=f"write {form}", code="operand-count")
    return operands + [""] * (most - len(operands))
