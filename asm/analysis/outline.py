"""What one file defines, and the scope of each of its lines, read from its text.

The text is read, not the pass, so that false branches, macros that are never called and lines
after a fatal error all count.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from asm.diagnostics import Location
from asm.passes.symbols import Symbols
from asm.syntax.errors import SourceError, locate
from asm.syntax.source import Context, Site, Source, Statement
from asm.syntax.statements import directive_of, split_operation
from asm.syntax.tokens import comment_above, comment_on, words

DefinitionKind = Literal["label", "constant", "struct", "field", "macro", "parameter", "define"]
_Item = TypeVar("_Item")
_MAX_OUTLINES = 1024


@dataclass(frozen=True, eq=False)
class Definition:
    name: str  # in full; "macro>name" for a macro's parameter or local label
    kind: DefinitionKind
    written: str
    site: Site = field(repr=False)
    parameters: tuple[str, ...] = ()
    struct: str = ""  # the STRUCT that it is an instance of

    @cached_property
    def where(self) -> Location:
        return locate(self.site, self.written)

    @property
    def library(self) -> str:
        return self.site.context.library

    @cached_property
    def comment(self) -> str:
        """The comment lines straight above it, or else the comment on its own line."""
        lines, line = self.site.context.source.lines, self.site.statement.line
        return comment_above(lines, line) or comment_on(lines[line - 1])


class NameScope(NamedTuple):
    """What names mean from a line on."""

    line: int
    module: str
    parent: str
    macro: str  # the macro whose body this is

    def symbols(self) -> Symbols:
        symbols = Symbols(None)
        symbols.module, symbols.parent = self.module, self.parent
        symbols.macros = [f"{self.macro}>"] if self.macro else []
        return symbols


class Outline:
    """`yielded` holds the names that this file's library has given up."""

    def __init__(
        self,
        source: Source,
        module: str,
        library: str,
        structs: Container[str],
        yielded: Container[tuple[str, bool]],
    ) -> None:
        self.source, self.library = source, library
        self.definitions: list[Definition] = []
        self.scopes = [NameScope(0, module, module + "_", "")]
        self._context = Context(source, None, "", {}, library)
        self._structs, self._yielded = structs, yielded
        self._symbols = self.scopes[0].symbols()
        self._blocks: list[NameScope | None] = []  # those open; for a macro, the scope round it
        self._sections: list[str] = []  # the parent that each ENDSECTION brings back
        self._struct = self._macro = ""
        self._open_parameters: list[str] = []
        for statement in source.statements:
            with suppress(SourceError):
                self._read(statement)
            scope = NameScope(
                statement.line, self._symbols.module, self._symbols.parent, self._macro
            )
            if scope[1:] != self.scopes[-1][1:]:
                self.scopes.append(scope)

    def spelt(self, word: str, *, operation: bool = False) -> str:
        """A word as the assembler reads it in this file."""
        given_up = (word.partition(".")[0], operation) in self._yielded
        return f"{self.library}.{word}" if given_up else word

    def statements_on(self, line: int) -> list[Statement]:
        return _on_line(self.source.statements, line, attrgetter("line"))

    def definitions_on(self, line: int) -> list[Definition]:
        return _on_line(self.definitions, line, attrgetter("site.statement.line"))

    def lines_with(self, name: str) -> Iterator[int]:
        """The numbers of the lines that may spell a name, or a part of a dotted one."""
        text, line, counted = self.source.text, 1, 0
        for found in re.finditer(rf"{re.escape(name)}(?!\w).*", text) if name in text else ():
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            yield line

    def _read(self, statement: Statement) -> None:
        label, directive = statement.label.strip().partition("+")[0], directive_of(statement.body)
        operation, operands = split_operation(statement.body)
        symbols, site = self._symbols, Site(statement, self._context)
        if directive == "macro":
            return self._open_macro(site)
        if not label and (operands[:1] == "=" or directive_of(operands) == "equ") and not directive:
            label, directive = operation, "equ"
        if label and not label.isdigit() and f"{self._macro}>{label}" not in self._open_parameters:
            struct = self.spelt(operation, operation=True)
            constant = directive in ("equ", "defl") or statement.body[:1] == "="
            kind: DefinitionKind = "field" if self._struct else "constant" if constant else "label"
            if self._struct:
                name = f"{self._struct}.{label.removeprefix('.')}"
            else:
                name = symbols.full_name(self.spelt(label))
            struct = struct if struct in self._structs else ""
            self.definitions.append(Definition(name, kind, label, site, struct=struct))
        first = split_operation(operands)[0]
        if directive == "struct":
            self._struct = symbols.full_name(self.spelt(first))
            self.definitions.append(Definition(self._struct, "struct", first, site))
        elif directive == "ends":
            self._struct = ""
        elif directive in ("define", "defarray") and first:
            self.definitions.append(Definition(first, "define", first, site))
        elif directive in ("module", "endmodule"):
            outer = symbols.module[: symbols.module.rfind(".", 0, -1) + 1]
            symbols.module = f"{symbols.module}{first}." if directive == "module" else outer
            symbols.parent = symbols.module + "_"
        elif directive == "section":
            self._sections.append(symbols.parent)
        elif directive == "endsection" and self._sections:
            symbols.parent = self._sections.pop()
        elif directive in ("dup", "while", "irp"):
            self._blocks.append(None)
        elif directive in ("endm", "edup") and self._blocks and (scope := self._blocks.pop()):
            self._symbols, self._macro = scope.symbols(), scope.macro

    def _open_macro(self, site: Site) -> None:
        written = [word.text for word in words(f"{site.statement.label} {site.statement.body}")]
        written = [word for word in written if directive_of(word) != "macro"]
        self._blocks.append(self.scopes[-1])
        if written:
            self._macro = name = self.spelt(written[0], operation=True)
            self._symbols.macros = [f"{name}>"]
            self._open_parameters = [f"{name}>{each}" for each in written[1:]]
            self.definitions.append(Definition(name, "macro", written[0], site, (*written[1:],)))
            self.definitions += [
                Definition(f"{name}>{each}", "parameter", each, site) for each in written[1:]
            ]


class Outlines:
    """Keeps each file's latest outline, so that only a changed file is read again."""

    def __init__(self) -> None:
        self._kept: dict[Path, tuple[object, Outline]] = {}

    def outline(
        self,
        source: Source,
        module: str,
        library: str,
        structs: Set[str],
        yielded: Set[tuple[str, bool]],
    ) -> Outline:
        key = source.text, source.statements, module, library, structs, yielded
        if source.path not in self._kept or self._kept[source.path][0] != key:
            if len(self._kept) >= _MAX_OUTLINES:
                self._kept.clear()
            self._kept[source.path] = key, Outline(source, module, library, structs, yielded)
        return self._kept[source.path][1]


def _on_line(items: list[_Item], line: int, line_of: Callable[[_Item], int]) -> list[_Item]:
    return items[bisect_left(items, line, key=line_of) : bisect_right(items, line, key=line_of)]
