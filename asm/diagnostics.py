"""What went wrong, as values. Only the command line prints them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a file. Lines and columns count from 1; 0 means the whole file or line."""

    file: str
    line: int = 0
    column: int = 0
    length: int = 1
    text: str = ""  # the line itself, to quote

    def __str__(self) -> str:
        return ":".join([self.file, *(str(n) for n in (self.line, self.column) if n)])


@dataclass(frozen=True, slots=True)
class Diagnostic:
    message: str
    where: Location | None = None
    detail: str = ""  # stands after the carets
    help: str = ""
    notes: tuple[str, ...] = ()  # the macro and include chain, and the like
    severity: Literal["error", "warning", "note"] = "error"

    def __str__(self) -> str:
        where = self.where
        lines = [f"{where or 'koma'}: {self.severity}: {self.message}"]
        if where and where.text:
            start = max(where.column - 1, 0)
            indent = len(where.text[:start].expandtabs(4))
            lines.append(f"{where.line:6} | {where.text.expandtabs(4)}")
            lines.append(f"{'':6} | {' ' * indent}{'^' * where.length} {self.detail}".rstrip())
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


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A help line naming the nearest choice, or "" when none is near."""
    from difflib import get_close_matches
    from heapq import nlargest

    spellings = {choice.lower(): choice for choice in choices}
    word = word.lower()[:80]
    pairs = [word[index : index + 2] for index in range(len(word) - 1)]
    # difflib is slow, so it judges only the choices that share the most pairs of letters.
    likely = nlargest(200, spellings, key=lambda choice: sum(map(choice.__contains__, pairs)))
    nearest = get_close_matches(word, likely, n=1)
    return f"did you mean {spellings[nearest[0]]}?" if nearest else ""


def printable(text: str) -> str:
    """Text that a terminal shows rather than obeys."""
    return "".join(c if c.isprintable() or c in "\n\t" else "\ufffd" for c in text)
