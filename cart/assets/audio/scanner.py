"""Reading words and numbers from MML, which has no spaces to go by."""

import re
from dataclasses import dataclass

from asm.diagnostics import Failure, Location, failure

SPACE = re.compile(r"(?:\s+|;[^\n]*)*")
NAME = re.compile(r"[a-z_][a-z0-9_]*", re.IGNORECASE | re.ASCII)
NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]+")
QUOTED = re.compile(r'"[^"\n]*"')


@dataclass(frozen=True, slots=True)
class Place:
    """Cheap to make for every command; its line is found only for an error."""

    file: str
    text: str
    offset: int
    length: int = 1

    def location(self) -> Location:
        start = self.text.rfind("\n", 0, self.offset) + 1
        line = self.text[start:].partition("\n")[0]
        number = self.text.count("\n", 0, start) + 1
        return Location(self.file, number, self.offset - start + 1, self.length, line)

    def error(self, message: str, help: str = "") -> Failure:
        return failure(message, self.location(), help=help)


class Scanner:
    """Always stands on the next thing that is not space or a comment."""

    def __init__(self, file: str, text: str) -> None:
        self.file = file
        self.text = re.sub(r"\r\n?", "\n", text)
        self.move_to(0)

    def move_to(self, offset: int) -> None:
        space = SPACE.match(self.text, offset)
        self.end = offset  # of the last thing read
        self.offset = space.end() if space else offset

    def place(self, length: int = 1) -> Place:
        return Place(self.file, self.text, self.offset, length)

    def peek(self) -> str:
        """The next character in lower case, or "" at the end."""
        return self.text[self.offset : self.offset + 1].lower()

    def skip(self, character: str) -> bool:
        found = self.peek() == character
        if found:
            self.move_to(self.offset + 1)
        return found

    def sees(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.offset)
        return found[0] if found else ""

    def take(self, pattern: re.Pattern[str]) -> str:
        found = self.sees(pattern)
        if found:
            self.move_to(self.offset + len(found))
        return found

    def expect(self, character: str, purpose: str) -> None:
        if not self.skip(character):
            raise self.place().error(f"expected {character} {purpose}")

    def name(self, what: str) -> tuple[str, Place]:
        place = self.place(max(len(self.sees(NAME)), 1))
        if not (name := self.take(NAME)):
            raise place.error(f"expected the name of {what}")
        return name, place

    def number(
        self,
        what: str,
        low: float,
        high: float,
        default: float | None = None,
        pattern: re.Pattern[str] = NUMBER,
    ) -> float:
        """One of a list, so a comma may follow it."""
        place = self.place(max(len(self.sees(pattern)), 1))
        text = self.take(pattern)
        if not text:
            if default is None:
                raise place.error(f"expected {what}, from {low} to {high}")
            return default
        if not low <= float(text) <= high:
            raise place.error(f"{what} must be from {low} to {high}, not {text[:20]}")
        if pattern is NUMBER:
            self.skip(",")
        return float(text)

    def integer(self, what: str, low: int, high: int, default: int | None = None) -> int:
        return int(self.number(what, low, high, default, WHOLE_NUMBER))
