"""Every definition and reference of a program, for editors, checks and manuals.

It is made from the last pass, whether or not that failed, and each part only when it is asked for.
A file is named by its path, as in a Location; lines and columns count from 1.
"""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from os.path import abspath
from pathlib import Path
from typing import NamedTuple

from asm.analysis.lines import Assembled, Lines
from asm.analysis.outline import Definition, DefinitionKind, NameScope, Outline, Outlines
from asm.diagnostics import Location
from asm.passes.engine import Pass
from asm.passes.output import Label
from asm.syntax.errors import SourceError
from asm.syntax.files import Search, file_name
from asm.syntax.registers import REGISTERS
from asm.syntax.source import Source
from asm.syntax.statements import directive_of, split_operation
from asm.syntax.tokens import words


class Reference(NamedTuple):
    """A name in the source. In `Actor.x` each part is one, so `where` is what a rename replaces."""

    definition: Definition
    where: Location

    @property
    def defines(self) -> bool:
        here, home = self.where, self.definition.where
        same_line = (here.file, here.line) == (home.file, home.line)
        return same_line and home.column <= here.column < home.column + home.length


class NamePart(NamedTuple):
    """What one piece of a dotted word names."""

    text: str
    after: int  # how many characters of the word follow it
    definition: Definition


class Index:
    """`state` is None if the main file could not be read."""

    def __init__(self, state: Pass | None, kept: Outlines | None = None) -> None:
        self._state = state
        self._kept = kept or Outlines()
        self._lines: dict[str, Lines] = {}

    @cached_property
    def symbols(self) -> dict[str, Definition]:
        """By full name: everything but macros. That includes what the program does not use."""
        found = {each.name: each for each in reversed(self._written) if each.kind != "macro"}
        for name, site in self._state.symbols.sites.items() if self._state else ():
            if name not in found and ">" not in name and site.context.macro:
                assert self._state
                is_label = type(self._state.symbols.values[name]) is Label
                kind: DefinitionKind = "label" if is_label else "constant"
                found[name] = Definition(name, kind, name.rpartition(".")[2], site.outermost())
        return found

    @cached_property
    def macros(self) -> dict[str, Definition]:
        return {each.name: each for each in reversed(self._written) if each.kind == "macro"}

    def value(self, definition: Definition) -> float | None:
        """A symbol's value, if it has one: a label in a dropped section has none."""
        state = self._state
        if not state or definition.kind == "macro":
            return None
        value = state.symbols.values.get(definition.name)
        if type(value) is Label and (state.errors.stopped or not value.origin.block.kept):
            return None
        return None if value is None else state.evaluator.guess(value)

    def outline(self, file: str) -> list[Definition]:
        """What a file defines, in order."""
        outline = self._outlines.get(abspath(file))
        return [each for each in outline.definitions if ">" not in each.name] if outline else []

    def at(self, file: str, line: int, column: int) -> Reference | None:
        """The name under a cursor, or just before it."""
        for each in self.on_line(file, line):
            start = each.where.column - each.where.text.startswith(
                ".", max(each.where.column - 2, 0)
            )
            if start <= column <= each.where.column + each.where.length:
                return each
        return None

    def references(self, definition: Definition) -> list[Reference]:
        """Every place that names something, its definition included."""
        return list(self._references(definition))

    def on_line(self, file: str, line: int) -> list[Reference]:
        outline = self._outlines.get(abspath(file))
        return list(self._on_line(outline, line)) if outline else []

    def visible(self, file: str, line: int) -> dict[str, Definition]:
        """The symbols that a line can name, by the shortest spelling that reaches each."""
        names = {name: each for name, each in self.symbols.items() if ">" not in name}
        if outline := self._outlines.get(abspath(file)):
            scope = _scope_at(outline, line)
            prefixes = [(scope.module, ""), (f"{scope.parent}.", "."), (f"{scope.macro}>", "")]
            for prefix, lead in prefixes:
                for name, each in self.symbols.items() if prefix else ():
                    if name.startswith(prefix):
                        names.pop(name, None)
                        names[lead + name.removeprefix(prefix)] = each
        return names

    def parts(self, word: str, file: str = "", line: int = 0) -> list[NamePart]:
        """What a word would name on a line, or, with none, outside every module and routine."""
        outline = self._outlines.get(abspath(file))
        scope = _scope_at(outline, line) if outline else NameScope(0, "", "_", "")
        return list(self._parts(outline, scope, word))

    def macro(self, file: str, word: str) -> Definition | None:
        """The macro that a word means in a file."""
        outline = self._outlines.get(abspath(file))
        return self.macros.get(outline.spelt(word, operation=True) if outline else word)

    def included(self, file: str, line: int) -> str:
        """The file that an INCLUDE names, or ""."""
        outline = self._outlines.get(abspath(file))
        for statement in outline.statements_on(line) if outline else ():
            if self._state and directive_of(statement.body) == "include":
                with suppress(SourceError):
                    name, angled, _ = file_name(split_operation(statement.body)[1])
                    return str(self._state.job.files.find(Search(name, (Path(file),), angled))[0])
        return ""

    def unused(self, file: str) -> list[Definition]:
        """The labels, constants, structures and macros of a file that nothing names."""
        used = self._state.symbols.used if self._state else ()
        return [
            each
            for each in self.outline(file)
            if each.kind in ("label", "constant", "struct", "macro")
            and (each.kind == "macro" or each.name not in used)
            and all(reference.defines for reference in self._references(each))
        ]

    def expansion(self, file: str, line: int) -> list[Assembled]:
        """What a line assembled to, through the macros that it calls."""
        return self.lines(file).expansion(line)

    def lines(self, file: str) -> Lines:
        """What became of a file's lines."""
        if (key := abspath(file)) not in self._lines:
            self._lines[key] = Lines(self._state, self._sources.get(key))
        return self._lines[key]

    def __contains__(self, file: str) -> bool:
        return abspath(file) in self._sources

    def text(self, file: str) -> str:
        """A file as it was assembled."""
        return self._sources[abspath(file)].text

    @cached_property
    def _sources(self) -> dict[str, Source]:
        sources = self._state.job.files.sources if self._state else {}
        return {str(path): source for path, source in sources.items()}

    @cached_property
    def _outlines(self) -> dict[str, Outline]:
        state, outlines = self._state, {}
        if state:
            yielded, structs = state.assumptions.opening.yielded, frozenset(state.structs)
            for key, source in self._sources.items():
                module, library = state.sources_read.get(source, ("", ""))
                names = {(each.name, each.operation) for each in yielded if each.library == library}
                outlines[key] = self._kept.outline(source, module, library, structs, names)
        return outlines

    @cached_property
    def _written(self) -> list[Definition]:
        return [each for outline in self._outlines.values() for each in outline.definitions]

    def _references(self, definition: Definition) -> Iterator[Reference]:
        part = definition.name.rpartition(">")[2].rpartition(".")[2]
        return (
            each
            for outline in self._outlines.values()
            for line in outline.lines_with(part)
            for each in self._on_line(outline, line)
            if each.definition.name == definition.name
            and (each.definition.kind == "macro") == (definition.kind == "macro")
        )

    def _on_line(self, outline: Outline, line: int) -> Iterator[Reference]:
        text, scope = outline.source.line(line), _scope_at(outline, line)
        here = outline.statements_on(line)
        if not here and not outline.source.line(line - 1).endswith("\\"):
            return  # the line is all comment
        operations = {split_operation(each.body)[0] or each.label.strip() for each in here}
        defined = outline.definitions_on(line)
        previous = ""
        for word in words(text):
            starts = text[: word.start].rstrip()[-1:] in ("", ":") or previous in [
                each.label for each in here
            ]
            previous = word.text
            own = [each for each in defined if each.where.column == word.start + 1]
            macro = self.macros.get(outline.spelt(word.text, operation=True))
            if (
                own
                and own[0].kind != "define"
                and (own[0].kind != "label" or not macro or not word.start)
            ):
                parts = [(word.text.rpartition(".")[2].lstrip("@"), word.end, own[0])]
            elif macro and starts and word.text in operations:
                parts = [(word.text.rpartition(".")[2], word.end, macro)]
            elif word.text.lower() not in REGISTERS or f"{scope.macro}>{word.text}" in self.symbols:
                parts = [
                    (p, word.end - back, each)
                    for p, back, each in self._parts(outline, scope, word.text)
                ]
            else:
                continue
            for part, end, each in parts:
                where = Location(
                    str(outline.source.path), line, end - len(part) + 1, len(part), text
                )
                yield Reference(each, where)

    def _parts(self, outline: Outline | None, scope: NameScope, word: str) -> Iterator[NamePart]:
        parts = word.split(".")
        found = None
        for count, part in enumerate(parts, 1):
            prefix = ".".join(parts[:count])
            is_name = part.strip("@") and not prefix[0].isdigit()
            names = [f"{scope.macro}>{prefix}"]
            if found and found.struct:
                names.append(f"{found.struct}.{part}")
            with suppress(SourceError):
                spelt = outline.spelt(prefix) if outline else prefix
                names += scope.symbols().candidates(spelt) if is_name else []
            found = next((self.symbols[name] for name in names if name in self.symbols), None)
            if found:
                yield NamePart(part.lstrip("@"), len(word) - len(prefix), found)


def _scope_at(outline: Outline, line: int) -> NameScope:
    return outline.scopes[bisect_right(outline.scopes, line, key=lambda each: each.line) - 1]
