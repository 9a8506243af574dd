"""Text substitution: macro arguments and DEFINEs."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.keywords import DIRECTIVES, NAMING
from asm.syntax.parser import statements_of
from asm.syntax.source import Statement
from asm.syntax.statements import directive_of
from asm.syntax.tokens import NAME, STRING

Replacement: TypeAlias = str | list[str] | Callable[[], str]

MAX_STATEMENT_CHARACTERS = 32_768
MAX_DEFINE_DEPTH = 32

# Stands for a ` _ ` beside a replacement, keeping the words apart until substitution is over.
# No file decodes to it, so a string never holds one.
GLUE = "\ud800"

_MAX_SUBWORD_PARTS = 24
# By whether the parts of a name between underscores are replaced too.
_WORDS = {
    True: re.compile(rf"{STRING}|((?:(?<![<>?])\?++)?[^\W\d]{NAME})").finditer,
    False: re.compile(rf"{STRING}|(?<![\w$#])((?:(?<![<>?])\?++)?[^\W\d]{NAME})").finditer,
}
_STEMS = re.compile(r"[^\W\d_][^\W_]*|\Z").findall
_PARTS = re.compile(r"_+|[^_]+").findall
_GLUE_AFTER = re.compile(r"\A\s+(?:_|##)\s+").sub
_ARGUMENT = re.compile(
    rf"""\s*(?:(\w+\??\s*=\s*)?<((?:!.|{STRING}|[^>])*+)>\s*(?=,|$)|((?:{STRING}|\([^()"']*\)|[^,])*+))(,?)"""
).match
_ESCAPED = re.compile(r"!([!>])").sub


@lru_cache(maxsize=1 << 14)
def split_arguments(text: str) -> tuple[str, ...]:
    """arguments := argument {"," argument}; in `<a, b>`, "!" escapes ">" and itself."""
    arguments, position = [], 0
    while text and (found := _ARGUMENT(text, position)):
        name, bracketed, plain, comma = found.groups("")
        arguments.append(name + _ESCAPED(r"\1", bracketed) + plain.strip())
        if not comma:
            break
        position = found.end()
    return tuple(arguments)


@lru_cache(maxsize=1 << 17)
def stems(text: str) -> list[str]:
    """The runs of letters and digits in a text: a name can only be there if its runs are."""
    return _STEMS(text)


def _runs(parts: list[str], start: int) -> Iterator[str]:
    """The names that begin at one part of a word, shortest first."""
    if start == 0 or parts[start][0] != "_":
        name = ""
        for part in parts[start : start + _MAX_SUBWORD_PARTS]:
            name += part
            yield name


def _occurrences(text: str, names: Container[str], subwords: bool) -> Iterator[tuple[int, str]]:
    for word in _WORDS[subwords](text):
        if not word[1]:
            continue
        parts = _PARTS(word[1]) if subwords else [word[1]]
        position = taken_until = word.start()
        for start, part in enumerate(parts):
            if position >= taken_until:
                for name in _runs(parts, start):
                    if name in names:
                        yield position, name
                        taken_until = position + len(name)
                        break
            position += len(part)


@lru_cache(maxsize=1 << 14)
def _template(text: str, names: tuple[str, ...], subwords: bool) -> str | None:
    """A format string with a numbered field for each of `names` in the text, if there is one."""
    pieces, end = [], 0
    for start, name in _occurrences(text, names, subwords):
        pieces += [_literal(_between(text, end, start)), f"{{{names.index(name)}}}"]
        end = start + len(name)
    return "".join([*pieces, _literal(_between(text, end, None))]) if pieces else None


def _between(text: str, start: int, end: int | None) -> str:
    """The text between two replacements, or before the first or after the last."""
    piece = text[start:end]
    if start:
        piece = _GLUE_AFTER(GLUE, piece)
    if end is not None and piece[-1:].isspace():
        before = piece.rstrip()
        for sign in ("_", "##"):
            if before.endswith(sign) and before.removesuffix(sign)[-1:].isspace():
                return before.removesuffix(sign).rstrip() + GLUE
    return piece


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _with_arguments(text: str, arguments: Mapping[str, str], subwords: bool) -> str:
    template = _template(text, tuple(arguments), subwords)
    if template is None:
        return text
    if template.count("{") * max(map(len, arguments.values())) > MAX_STATEMENT_CHARACTERS * 64:
        raise _too_long()
    return _finished(template.format(*arguments.values()))


def _finished(text: str) -> str:
    if len(text) > MAX_STATEMENT_CHARACTERS:
        raise _too_long()
    return text


def _too_long() -> LimitExceeded:
    return LimitExceeded(
        f"substitution makes a statement of over {MAX_STATEMENT_CHARACTERS:,} characters"
    )


def with_arguments(
    statements: Iterable[Statement], arguments: Mapping[str, str], subwords: bool
) -> Iterator[Statement]:
    for line, written, body in statements:
        body = _with_arguments(body, arguments, subwords).strip()
        if written:
            yield _recut(line, written, _with_arguments(written, arguments, subwords), body)
        else:
            yield tuple.__new__(Statement, (line, "", body))


def _recut(line: int, written: str, label: str, body: str) -> Statement:
    """What replaces a word in the first column may hold an operation, as well as a label."""
    if (
        label != written
        and written[0] != " "
        and (len(label.split()) > 1 or label.lower() in DIRECTIVES)
    ):
        statements = statements_of(line, f"{label} {body}", frozenset(), False)
        if len(statements) == 1:
            return statements[0]
    return Statement(line, label, body)


class Defines:
    """DEFINE and DEFARRAY. `index` evaluates the text between an array's brackets."""

    def __init__(self, index: Callable[[str], int]) -> None:
        self.texts: dict[str, Replacement] = {}
        self.stems: set[str] = set()  # one from each name, to rule most statements out quickly
        self._index = index

    def define(self, name: str, replacement: Replacement) -> None:
        self.texts[name] = replacement
        self.stems.add(max(stems(name), key=len))

    def may_apply(self, statement: Statement) -> bool:
        unused = self.stems.isdisjoint
        return not (unused(stems(statement.body)) and unused(stems(statement.label)))

    def apply(
        self, statement: Statement, arguments: Mapping[str, str], subwords: bool
    ) -> Statement:
        line, label, body = statement
        if directive_of(body) not in NAMING:
            body = self._expand(body, arguments, subwords, 0).strip()
        return _recut(line, label, self._expand(label, arguments, subwords, 0), body)

    def _expand(self, text: str, arguments: Mapping[str, str], subwords: bool, depth: int) -> str:
        pieces, end, length = [], 0, 0
        for start, name in _occurrences(text, self.texts, subwords):
            if start < end:
                continue
            if depth > MAX_DEFINE_DEPTH:
                raise LimitExceeded(f"DEFINE {name} never stops expanding", name)
            pieces.append(_between(text, end, start))
            end = start + len(name)
            replacement = self.texts[name]
            if isinstance(replacement, list):
                subscript, end = _subscript(text, end, name)
                subscript = self._expand(subscript, arguments, subwords, depth + 1)
                replacement = self._element(name, replacement, subscript)
            elif not isinstance(replacement, str):
                replacement = replacement()
            if arguments:
                replacement = _with_arguments(replacement, arguments, subwords)
            pieces.append(self._expand(replacement, arguments, subwords, depth + 1))
            length += len(pieces[-1]) + 1
            if length > MAX_STATEMENT_CHARACTERS:
                raise _too_long()
        return "".join([*pieces, _between(text, end, None)])

    def _element(self, name: str, elements: list[str], subscript: str) -> str:
        if subscript.strip() == "#":
            return str(len(elements))
        index = self._index(subscript)
        if not 0 <= index < len(elements):
            raise SourceError(
                f"{name} has no element {index}",
                name,
                detail=f"it has 0 to {len(elements) - 1}",
                code="out-of-range",
            )
        return elements[index]


def _subscript(text: str, position: int, name: str) -> tuple[str, int]:
    """What stands in the brackets after an array's name, and where they end."""
    start = text.find("[", position)
    if start >= 0 and not text[position:start].strip():
        depth = 0
        for end in range(start, len(text)):
            depth += (text[end] == "[") - (text[end] == "]")
            if not depth:
                return text[start + 1 : end], end + 1
    raise SourceError(f"{name} is an array, and needs an [index]", name)
