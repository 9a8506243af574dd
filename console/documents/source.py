"""Small edits to assembly source: whole lines, and the numbers in them."""

import re
from decimal import Decimal
from typing import NamedTuple

from asm.syntax.tokens import TokenKind, tokens
from console.documents.document import TextDocument

# What stands before a number's digits, the digits, and what stands after, with their format.
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE).fullmatch, base, letter)
    for pattern, base, letter in (
        (r"(\$|#|0x)([0-9a-f]+)()", 16, "X"),
        (r"(0)([0-9a-f]+)(h)", 16, "X"),
        (r"()([0-9a-f]+)(h)", 16, "X"),
        (r"(%|0b)([01]+)()", 2, "b"),
        (r"()([01]+)(b)", 2, "b"),
    )
]
_DECIMAL = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,8})?").fullmatch


class Number(NamedTuple):
    """One that is written in a line."""

    line: str
    start: int
    end: int
    needs_sign: bool  # its minus may be a subtraction, which must not just vanish

    def nudged(self, steps: int) -> str:
        """The line, with the number's last digit moved by so many, and spelt as before."""
        text = self.line[self.start : self.end]
        if _DECIMAL(text):
            value = Decimal(text) + Decimal(steps).scaleb(-len(text.partition(".")[2]))
            text = f"{value:+f}" if self.needs_sign else f"{value:f}"
        else:
            found, base, letter = next(
                (m, b, c) for match, b, c in _SPELLINGS if (m := match(text))
            )
            before, digits, after = found.groups()
            new = f"{max(int(digits, base) + steps, 0):0{len(digits)}{letter}}"
            before = before or "0" * new[0].isalpha()
            text = before + (new.lower() if digits.islower() else new) + after
        return self.line[: self.start] + text + self.line[self.end :]


class SourceDocument(TextDocument):
    """Lines are counted from 1, as in messages."""

    def lossy(self) -> str:
        is_plain = not re.search(r"\0|\r(?!\n)", self.value)
        return "" if is_plain else "its lines are not those of a UTF-8 text file"

    def line(self, number: int) -> str:
        lines = self.value.split("\n")
        return lines[number - 1].removesuffix("\r") if number <= len(lines) else ""

    def replace_line(self, number: int, new: list[str], label: str) -> None:
        """With any number of lines, which end as it did."""
        lines = self.value.split("\n")
        ending = "\r" * "".join(lines[number - 1 : number]).endswith("\r")
        lines[number - 1 : number] = [each + ending for each in new]
        self.edit("\n".join(lines), label)


def numbers_in(line: str) -> list[Number]:
    """But for one that starts the line, which is a label."""
    found, numbers = list(tokens(line)), []
    for at, token in enumerate(found):
        if token.kind is not TokenKind.NUMBER or not token.start:
            continue
        if _DECIMAL(token.text):
            has_minus = line[token.start - 1] == "-"
            may_subtract = has_minus and (at < 2 or found[at - 2].text not in (",", "(", "="))
            numbers.append(Number(line, token.start - has_minus, token.end, may_subtract))
        elif any(match(token.text) for match, *_ in _SPELLINGS):
            numbers.append(Number(line, token.start, token.end, False))
    return numbers
