"""The lexer: a line of source as tokens with columns.

Building a program needs only statements, which `parser.py` cuts with these same patterns.
Whatever points at a word or colours one uses `tokens`. Any text will do: nothing here is an error.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from asm.syntax.pattern import Pattern

# An apostrophe opens a string, except in af' and between the digits of a number.
STRING = (
    r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
    r"|(?:(?<![0-9A-Fa-f])'|(?<=\s[dD][bBcC])'|(?<![aA][fF])'(?![0-9A-Fa-f]))(?:[^'\n]|'')*+'"
)
NAME = r"[\w.?#@]*+(?:!(?!=)[\w.?#@]*+)*+"  # what may follow a name's first character
WORD = rf"(?:\?*[^\W\d]|[.@](?=[\w.])){NAME}"
NUMBER = r"(?:[0-9]|[#%&]\w|\$[0-9A-Fa-f])(?:\w|['$.](?=[0-9A-Fa-f]))*+"
# Straight after a value, % and & are operators.
_TOKEN = Pattern(
    rf"(?P<comment>(?:;|//).*|/\*.*?(?:\*/|$))|(?P<string>{STRING})"
    rf"|(?P<number>(?!(?<=[\w)])[%&]|%[^01]|&[^0-9A-Fa-fhHoOxX]){NUMBER})"
    rf"|(?P<word>(?i:af')|{WORD})|(?P<mark>&&|\S)"
)


class TokenKind(Enum):
    COMMENT = "comment"
    STRING = "string"
    NUMBER = "number"
    WORD = "word"
    MARK = "mark"


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int  # its index in the line: one less than its column

    @property
    def end(self) -> int:
        return self.start + len(self.text)


_KINDS: dict[str | None, TokenKind] = {kind.value: kind for kind in TokenKind}
_make = tuple.__new__  # twice as quick as calling a NamedTuple's class


def tokens(line: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(line):
        yield _make(Token, (_KINDS[found.lastgroup], found[0], found.start()))


def words(line: str) -> Iterator[Token]:
    """The names and keywords, outside strings and comments."""
    return (token for token in tokens(line) if token.kind is TokenKind.WORD)


def comment_on(line: str) -> str:
    """The text of the comment that ends a line."""
    comments = [token.text for token in tokens(line) if token.text.startswith((";", "//"))]
    return comments[0].lstrip(";/").removeprefix(" ").rstrip() if comments else ""


def comment_above(lines: Sequence[str], number: int) -> str:
    """The text of the comment lines that stand straight above a line, counted from 1."""
    first = number - 1
    while first and lines[first - 1].lstrip().startswith((";", "//")):
        first -= 1
    return "\n".join(map(comment_on, lines[first : number - 1]))
