"""What went wrong, as values. Only the command line prints them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

_QUOTED_WIDTH = 120


@dataclass(frozen=True)
class Location:
    """A place in a file. Lines and columns count from 1; 0 means the whole file or line."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 1
    text: str = ""  # the line itself, to quote

    def __str__(self) -> str:
        return ":".join([self.file, *(str(n) for n in (self.line, self.column) if n)])


class Edit(NamedTuple):
    """Text for a place's `length` characters. With a length of 0, it goes in before the column."""

    where: Location
    text: str


class Fix(NamedTuple):
    """A change to the source that an editor may offer."""

    title: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning or a note."""

    message: str
    where: Location | None = None
    detail: str = ""  # stands after the carets
    help: str = ""
    notes: tuple[str, ...] = ()  # the macro and include chain, and the like
    severity: Severity = "error"
    code: str = ""  # the kind of fault, such as "undefined": what a program should match on
    subject: str = ""  # the name or word that it is about
    related: tuple[Location, ...] = ()  # such as the first definition of a name defined twice
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        where = self.where
        code = f" [{self.code}]" if self.code and self.severity == "warning" else ""
        lines = [f"{where or 'koma'}: {self.severity}: {self.message}{code}"]
        if where and where.text:
            start = max(where.column - 1, 0)
            first = start - _QUOTED_WIDTH // 2 if start > _QUOTED_WIDTH * 3 // 4 else 0
            last = first + _QUOTED_WIDTH
            before = "..." * bool(first) + where.text[first:start]
            quoted = before + where.text[start:last] + "..." * (last < len(where.text))
            carets = " " * len(before.expandtabs(4)) + "^" * min(where.length, last - start)
            lines.append(f"{where.line:6} | {quoted.expandtabs(4)}")
            lines.append(f"{'':6} | {carets} {self.detail}".rstrip())
        elif self.detail:
            lines.append(f"  {self.detail}")
        lines += [f"  note: {note}" for note in self.notes]
        if self.help:
            lines.append(f"  help: {self.help}")
        return printable("\n".join(lines))


class Failure(Exception):
    """Bad input: the user's to mend, and never shown as a traceback."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def failure(message: str, where: Location | None = None, *, help: str = "") -> Failure:
    """A Failure of one error."""
    return Failure(Diagnostic(message, where, help=help))


def check_version(what: str, version: int, newest: int, where: Location | None = None) -> None:
    """Refuse a stored format that a later release wrote."""
    if version > newest:
        message = f"{what} is version {int(version)}, newer than the {newest} that we read"
        raise failure(message, where, help="upgrade Koma-80")


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A help line naming the nearest choice, or "" when none is near."""
    name = nearest_name(word, choices)
    return name and f"did you mean {name}?"


def nearest_name(word: str, choices: Iterable[str]) -> str:
    """The choice that a word is most likely a misspelling of, or ""."""
    from difflib import get_close_matches
    from heapq import nlargest

    spellings = {choice.lower(): choice for choice in choices}
    word = word.lower()[:80]
    pairs = [word[index : index + 2] for index in range(len(word) - 1)]
    # difflib is slow, so it judges only the choices that share the most pairs of letters.
    likely = nlargest(200, spellings, key=lambda choice: sum(map(choice.__contains__, pairs)))
    alike = [choice for choice in likely if abs(len(choice) - len(word)) <= 2 + len(word) // 8]
    nearest = get_close_matches(word, alike, n=1, cutoff=0.75 if len(word) > 3 else 0.6)
    nearest += [choice for choice in likely if choice.endswith(f"_{word}")]
    return spellings[nearest[0]] if nearest else ""


def counted(number: float, noun: str) -> str:
    """As in "1 byte" and "2,048 bytes"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def printable(text: str) -> str:
    """Text that a terminal shows rather than obeys."""
    return "".join(c if c.isprintable() or c in "\n\t" else "\ufffd" for c in text)
