"""Text substitution: macro arguments and DEFINEs."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Set
from typing import TypeAlias

from asm.syntax.errors import LimitExceeded, SourceError
from asm.syntax.keywords import DIRECTIVES, NAMING
from asm.syntax.memo import Memo
from asm.syntax.parser import statements_of
from asm.syntax.pattern import Pattern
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
_FEW_DEFINES = 40
_make = tuple.__new__  # twice as quick as calling a NamedTuple's class
# By whether the parts of a name between underscores are replaced too.
_WORDS = {
    True: Pattern(rf"{STRING}|((?:(?<![<>?])\?++)?[^\W\d]{NAME})"),
    False: Pattern(rf"{STRING}|(?<![\w$#])((?:(?<![<>?])\?++)?[^\W\d]{NAME})"),
}
_STEMS = Pattern(r"[^\W\d_][^\W_]*|\Z")
_PARTS = Pattern(r"_+|[^_]+")
_GLUE_AFTER = Pattern(r"\A\s+(?:_|##)\s+")
_ARGUMENT = Pattern(
    rf"""\s*(?:(\w+\??\s*=\s*)?<((?:!.|{STRING}|[^>])*+)>\s*(?=,|$)|((?:{STRING}|\([^()"']*\)|[^,])*+))(,?)"""
)
_MAY_HIDE_COMMA = Pattern(r"""[<"']|\([^(),]*+[,(]""")
_ESCAPED = Pattern(r"!([!>])")


def split_arguments(text: str) -> tuple[str, ...]:
    """arguments := argument {"," argument}; in `<a, b>`, "!" escapes ">" and itself."""
    if text and not _MAY_HIDE_COMMA.search(text):
        return tuple(map(str.strip, text.split(",")))
    arguments, position = [], 0
    while text and (found := _ARGUMENT.match(text, position)):
        name, bracketed, plain, comma = found.groups("")
        arguments.append(name + (bracketed and _ESCAPED.sub(r"\1", bracketed)) + plain.strip())
        if not comma:
            break
        position = found.end()
    return tuple(arguments)


def _stems(text: str) -> list[str]:
    """The runs of letters and digits in a text: a name can only be there if its runs are."""
    return _STEMS.findall(text)


def _holds_any(text: str, names: Iterable[str]) -> bool:
    for name in names:  # noqa: SIM110 (`any` takes three times as long)
        if name in text:
            return True
    return False


def _runs(parts: list[str], start: int) -> Iterator[str]:
    """The names that begin at one part of a word, shortest first."""
    if start == 0 or parts[start][0] != "_":
        name = ""
        for part in parts[start : start + _MAX_SUBWORD_PARTS]:
            name += part
            yield name


def _occurrences(text: str, names: Container[str], subwords: bool) -> Iterator[tuple[int, str]]:
    for word in _WORDS[subwords].finditer(text):
        if not subwords or not word[1]:
            if word[1] in names:
                yield word.start(), word[1]
            continue
        parts = _PARTS.findall(word[1])
        position = taken_until = word.start()
        for start, part in enumerate(parts):
            if position >= taken_until:
                for name in _runs(parts, start):
                    if name in names:
                        yield position, name
                        taken_until = position + len(name)
                        break
            position += len(part)


def _template(text: str, names: tuple[str, ...], subwords: bool) -> str | None:
    """A format string with a numbered field for each of `names` in the text, if there is one."""
    if not _holds_any(text, names):
        return None
    pieces, end = [], 0
    for start, name in _occurrences(text, names, subwords):
        pieces += [_literal(_between(text, end, start)), f"{{{names.index(name)}}}"]
        end = start + len(name)
    return "".join([*pieces, _literal(_between(text, end, None))]) if pieces else None


def _between(text: str, start: int, end: int | None) -> str:
    """The text between two replacements, or before the first or after the last."""
    piece = text[start:end]
    if start:
        piece = _GLUE_AFTER.sub(GLUE, piece)
    if end is not None and piece[-1:].isspace():
        before = piece.rstrip()
        for sign in ("_", "##"):
            if before.endswith(sign) and before.removesuffix(sign)[-1:].isspace():
                return before.removesuffix(sign).rstrip() + GLUE
    return piece


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _filled(template: str, values: tuple[str, ...]) -> str:
    if len(template) > 256 and (
        template.count("{") * max(map(len, values)) > MAX_STATEMENT_CHARACTERS * 64
    ):
        raise _too_long()  # before it takes the memory
    text = template.format(*values)
    if len(text) > MAX_STATEMENT_CHARACTERS:
        raise _too_long()
    return text


def _too_long() -> LimitExceeded:
    return LimitExceeded(
        f"substitution makes a statement of over {MAX_STATEMENT_CHARACTERS:,} characters"
    )


class Templates:
    """Puts arguments into text. Where each parameter stands is found once."""

    def __init__(self, memo: Memo) -> None:
        self._template = memo.of(_template)

    def with_arguments(
        self, statements: Iterable[Statement], arguments: Mapping[str, str], subwords: bool
    ) -> tuple[Statement, ...]:
        names, values, filled = tuple(arguments), tuple(arguments.values()), []
        for statement in statements:
            line, written, body = statement
            if template := self._template(body, names, subwords):
                body = _filled(template, values).strip()
                statement = _make(Statement, (line, written, body))
            if written and (template := self._template(written, names, subwords)):
                statement = _recut(line, written, _filled(template, values), body)
            filled.append(statement)
        return tuple(filled)

    def in_text(self, text: str, arguments: Mapping[str, str], subwords: bool) -> str:
        template = self._template(text, tuple(arguments), subwords)
        return _filled(template, tuple(arguments.values())) if template else text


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

    def __init__(self, index: Callable[[str], int], memo: Memo) -> None:
        self.texts: dict[str, Replacement] = {}
        self.names: set[str] = set()  # all that have been defined, even if they are no longer
        self._stems: set[str] = set()  # one from each name
        self._stems_of = memo.of(_stems)
        self._index = index
        self._templates = Templates(memo)

    def define(self, name: str, replacement: Replacement) -> None:
        self.texts[name] = replacement
        self.add_names({name})

    def add_names(self, names: Set[str]) -> None:
        self._stems.update(max(_stems(name), key=len) for name in names - self.names)
        self.names |= names

    def may_occur_in(self, text: str) -> bool:
        """A quick way to rule out a whole file or macro, as long as the names are few."""
        return len(self.names) > _FEW_DEFINES or _holds_any(text, self.names)

    def may_apply(self, statement: Statement) -> bool:
        text = f"{statement.label} {statement.body}"
        return self.may_occur_in(text) and not self._stems.isdisjoint(self._stems_of(text))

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
                replacement = self._templates.in_text(replacement, arguments, subwords)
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
