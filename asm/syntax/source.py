"""Source files, their statements, and the places from which those are run."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from asm.diagnostics import Severity
from asm.syntax.pattern import Pattern

_PREDEFINED = Pattern(r"_(?:_[A-Z_]+__|SJASMPLUS|VERSION|RELEASE|ERRORS|WARNINGS)\b")


class Statement(NamedTuple):
    line: int
    # An indented label keeps one leading space: only a pass can tell it from a macro's call
    # followed by a colon.
    label: str
    body: str  # the operation and its operands


def text_of(statements: Iterable[Statement]) -> str:
    """Every label and body, for a search of them all at once."""
    return " ".join([f"{each.label} {each.body}" for each in statements])


class Flaw(NamedTuple):
    """A fault that shows in the text alone. It is reported if the file is assembled."""

    statement: Statement
    code: str
    message: str
    help: str = ""
    severity: Severity = "warning"
    text: str = ""  # the part to underline


class Parsed(NamedTuple):
    text: str
    code: str  # the text that the statements were cut from
    statements: list[Statement]
    flaws: list[Flaw]


class Source:
    """One file. `name` is its key in the debug info; `path` is how errors name it."""

    def __init__(self, path: Path, name: str, parsed: Parsed) -> None:
        self.path = path
        self.name = name
        self.is_builtin = path.parts[0] == "<builtin>"
        self.in_project = False  # it lies in the main file's folder, or below
        self.text, self.code, self.statements, self.flaws = parsed

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def predefined(self) -> frozenset[str]:
        """The words in it that may be names such as __LINE__."""
        return frozenset(_PREDEFINED.findall(self.text))


class Context:
    """One reading of a file, or one expansion of a macro."""

    __slots__ = (
        "arguments",
        "caller",
        "end_block",
        "end_offset",
        "library",
        "macro",
        "source",
        "spare",
    )

    def __init__(
        self,
        source: Source,
        caller: "Site | None",
        macro: str,
        arguments: dict[str, str],
        library: str = "",
    ) -> None:
        self.source = source
        self.caller = caller
        self.macro = macro
        self.arguments = arguments
        self.library = library  # the name of the library that its text belongs to
        self.spare: list[str] | None = None  # in a variadic macro, what .SHIFT has yet to bring in
        self.end_block: object = None  # the mark of the block in which it finished
        self.end_offset = 0

    def outwards(self) -> Iterator["Context"]:
        """This one, then each that called or included it."""
        context = self
        yield context
        while context.caller:
            context = context.caller.context
            yield context


class Site(NamedTuple):
    """A statement, as it was run: with its arguments in, and with whatever called it."""

    statement: Statement
    context: Context

    def __str__(self) -> str:
        return f"{self.context.source.path}:{self.statement.line}"

    def outermost(self) -> "Site":
        """The statement of a file that this one was expanded from."""
        site = self
        while site.context.macro and site.context.caller:
            site = site.context.caller
        return site

    def headline(self) -> "Site":
        """The line to show. With a macro from another file, the fault is most likely the call's."""
        call = self.outermost()
        return self if call.context.source is self.context.source else call

    def starts_line(self, text: str) -> bool:
        return self.context.source.line(self.statement.line).startswith(text)
