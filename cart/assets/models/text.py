"""Lines of words, as OBJ, MTL, skeleton and motion files all are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from asm.diagnostics import Failure, Location, failure
from cart.assets.names import composed

Vector: TypeAlias = tuple[float, float, float]

LARGEST = 1e6
NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_WORD = re.compile(r"\S+")
_COMMENT = re.compile(r"(?<!\S)#")
_COMMENT_AFTER_NAME = re.compile(r"(?<!\S)#+(?!\S)")
_NAMING = re.compile(r"\s*(o|g|usemtl|newmtl|mtllib|map_k[de])\s", re.IGNORECASE)
_CONTINUING = re.compile(r"[-+./0-9eE]*\\")  # any other word that ends so may be a Windows folder


@dataclass(frozen=True, slots=True)
class Line:
    file: str
    number: int
    text: str
    words: tuple[str, ...]

    @property
    def keyword(self) -> str:
        return self.words[0].lower()

    @property
    def rest(self) -> str:
        """All after the keyword: a name that may hold spaces."""
        return " ".join(self.words[1:])

    def place(self, word: int) -> Location:
        """That of one word, or of the last if the line is too short."""
        found = list(_WORD.finditer(self.text))[min(word, len(self.words) - 1)]
        return Location(self.file, self.number, found.start() + 1, len(found[0]), self.text)

    def error(self, message: str, word: int = 0, *, help: str = "") -> Failure:
        return failure(message, self.place(word), help=help)

    def expect(self, low: int, high: int, form: str) -> None:
        """Refuse a line that has not from `low` to `high` words."""
        if not low <= len(self.words) <= high:
            raise self.error(f"expected {form}", high)

    def real(self, word: int) -> float:
        text = self.words[word]
        if not NUMBER.fullmatch(text):
            help = "write decimals with a point" if "," in text else ""
            raise self.error(f"{text} is not a number", word, help=help)
        if abs(float(text)) > LARGEST:
            raise self.error(f"{text} is too large; the limit is {LARGEST:,.0f}", word)
        return float(text)

    def whole(self, word: int, low: int, high: int) -> int:
        value = self.real(word)
        if not (value.is_integer() and low <= value <= high):
            raise self.error(f"expected a whole number from {low} to {high}", word)
        return int(value)

    def vector(self, word: int) -> Vector:
        """Three numbers from `word` on; those left off are 0."""
        x, y, z = (self.real(n) if n < len(self.words) else 0.0 for n in range(word, word + 3))
        return x, y, z


def lines(text: str, file: str) -> Iterator[Line]:
    """The lines that say something. A word that starts with # starts a comment."""
    for number, line in enumerate(text.splitlines(), 1):
        if words := _COMMENT.split(line, 1)[0].split():
            yield Line(file, number, line, tuple(words))


def wavefront_lines(text: str, file: str) -> Iterator[Line]:
    """As `lines`; but a name may hold #, as `Material #25` does, and a backslash joins lines."""
    earlier: list[str] = []
    for number, line in enumerate([*text.splitlines(), ""], 1):
        comment = (
            _COMMENT_AFTER_NAME if _NAMING.match(earlier[0] if earlier else line) else _COMMENT
        )
        said = comment.split(line, 1)[0].rstrip()
        if said.endswith("\\") and _CONTINUING.fullmatch(said.split()[-1]):
            earlier.append(said[:-1] + " ")
            continue
        start = "".join(earlier)
        if words := (start + said).split():
            yield Line(file, number - len(earlier), start + line, tuple(words))
        earlier = []


def plain_name(name: str) -> str:
    """A joint's or material's name as it is compared: Blender's `Arm.L` is `arm_l`."""
    return re.sub(r"[\W_]+", "_", composed(name).lower()).strip("_")
