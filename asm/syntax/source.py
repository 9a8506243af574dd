"""Source text, cut into statements: comments dropped, labels told from operations."""

from __future__ import annotations

import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TypeAlias

from asm.diagnostics import Severity
from asm.dialects.pasmo import choices_in, without_dollars
from asm.syntax.errors import Site, SourceError
from asm.syntax.keywords import COMPLETE, DIRECTIVES, KEYWORDS, MNEMONICS
from asm.syntax.tokens import NAME as NAME
from asm.syntax.tokens import STRING

# Line number, label, and the rest of the statement. An indented label keeps one leading space,
# because only the assembler can tell it from a macro call followed by a colon.
Item: TypeAlias = tuple[int, str, str]
Flaw: TypeAlias = tuple[Item, str, str, Severity]  # with message and help

_LABEL = r"[\w.@!?][\w.@!?#]*+(?:[ \t]+_[ \t]+[\w.@!?#]+)*+(?:\+[0-9*])?"
_PLAIN_LINES = re.compile(
    rf"""^(?:({_LABEL})(:?))?[^\S\n]*+(?:(?!>)([^;:"'/\n]*+)(?:;.*)?$|(.+))""", re.MULTILINE
).findall
_LEADING_LABEL = re.compile(rf"(?:\s*>)?({_LABEL})(:?)|\s+({_LABEL}):").match
_STATEMENT = re.compile(rf"""((?:[^;:"'/]++|{STRING}|/(?!/)|["'])*+)(::|:\.:|:)?""").match
_COMMENT_OR_JOIN = re.compile(rf"{STRING}|;.*|//.*|(/\*|\\\n)").search
_COMMENT_EDGES = re.compile(r"/\*|\*/").finditer
_OPERATION = re.compile(r"(\.?def(?:ine|array)\+|[\w.@?!]*|)\s*(.*)", re.I | re.S).match
_OPERAND_PIECES = re.compile(rf"""{STRING}|[^,"'(){{}}\[\]]+|.""").findall
# Any other dotted directive there, such as `.end` or `.else`, is far more likely a local label,
# unless the file opens blocks with dotted directives.
_DOTTED_IN_FIRST_COLUMN = (
    "db",
    "dw",
    "dd",
    "dz",
    "ds",
    "org",
    "align",
    "include",
    "incbin",
    "endm",
)
_DOTTED_OPENERS = re.compile(
    r"\.(?<!\S\.)(?:if|ifn|ifn?def|macro|rept|dup)[ \t]+([\w(!]\w*)", re.IGNORECASE
).findall
_OCTAL_ESCAPE = re.compile(r'"(?:[^"\\]|\\.)*?\\(?:[1-7]|0[0-7])').match
_STRINGS = re.compile(STRING).findall
_NESTING = re.compile(r"""["'{]|[(\[][^)\]]*[,(\[]""").search


class Source:
    """One file. `name` is its key in the debug info; `path` is how errors name it."""

    def __init__(self, path: Path, name: str, data: bytes, labels: frozenset[str]) -> None:
        self.path = path
        self.name = name
        self.in_project = False  # it lies in the main file's folder, or below
        self.text, self.items, self.flaws = _parse(data, labels)

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")


class Context:
    """One reading of a file, or one expansion of a macro."""

    __slots__ = ("arguments", "caller", "end", "library", "macro", "source", "spare")

    def __init__(
        self,
        source: Source,
        caller: Site | None,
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
        self.end: tuple[object, int] = (None, 0)  # the block and offset at which it finished


@lru_cache(maxsize=1024)
def _parse(data: bytes, labels: frozenset[str]) -> tuple[str, list[Item], list[Flaw]]:
    """`labels` are keywords that this program uses as labels."""
    text = data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n").replace("\r", "\n")
    code, open_comment_line = text.partition("\n\x1a")[0].rstrip("\x1a\0"), 0
    if "/*" in code or "\\\n" in code:
        code, open_comment_line = _drop_block_comments(code)
    code = without_dollars(code)
    items: list[Item] = []
    add = items.append
    dotted = any(word.lower() not in KEYWORDS for word in _DOTTED_OPENERS(code))
    unindented: list[Item] = []  # instructions in the first column
    for number, (label, colon, body, rest) in enumerate(_PLAIN_LINES(code), 1):
        if rest or (label and not colon and label.lower() in KEYWORDS):
            gap = "" if colon and rest[:1] == ":" else " "
            statements = statements_of(number, f"{label}{colon}{gap}{body}{rest}", labels, dotted)
            if label.lower() in MNEMONICS and not statements[0][1]:
                unindented.append(statements[0])
            items += statements
        elif label or body:
            add((number, label, body.rstrip()))
    if "endlua" in code or "ENDLUA" in code:
        items = _without_scripts(items)
    flaws: list[Flaw] = []
    if open_comment_line:
        flaws.append(((open_comment_line, "", "/*"), "this comment has no */", "", "error"))
    if len(unindented) * 50 < len(items) and all(item[2].isalpha() for item in unindented):
        message, hint = "this is taken as an instruction", "indent it, or give a label a colon"
        flaws += [(item, message, hint, "warning") for item in unindented]
    if "\\" in code:
        message, hint = "digits after \\ are text here, but octal in pasmo", "write a byte as \\x1b"
        flaws += [(item, message, hint, "warning") for item in items if _has_octal_escape(item[2])]
    return text, items, flaws


def _without_scripts(items: list[Item]) -> list[Item]:
    """Of a LUA block only its first line stays, so a script's `if` or `while` opens no block."""
    kept: list[Item] = []
    script_start = 0
    for item in items:
        if script_start and "endlua" in (item[1].lower(), item[2].lower().lstrip(".")):
            del kept[script_start:]
            script_start = 0
            continue
        kept.append(item)
        if not script_start and directive_of(item[2]) == "lua":
            script_start = len(kept)
    return kept


def _has_octal_escape(body: str) -> bool:
    return "\\" in body and directive_of(body) == "db" and any(map(_OCTAL_ESCAPE, _STRINGS(body)))


def statements_of(number: int, line: str, labels: frozenset[str], dotted: bool) -> list[Item]:
    """line := [label [":"]] statement {":" statement} [comment]"""
    items: list[Item] = []
    label, position = "", 0
    if found := _LEADING_LABEL(line):
        word, colon, indented = found.groups()
        if indented:
            if indented in labels or indented.lower() not in COMPLETE:
                label, position = " " + indented, found.end()
        elif colon or word in labels or _is_label(word, line[found.end() :], dotted):
            label, position = word, found.end()
    while found := _STATEMENT(line, position):
        body, separator = found[1].strip(), found[2]
        colons = 0
        while separator == ":" and colons < choices_in(body) < 64:
            found = _STATEMENT(line, found.end()) or found
            body, separator, colons = f"{body} : {found[1].strip()}", found[2], colons + 1
        if label or body:
            items.append((number, label, body))
        if not separator:
            break
        if separator != ":":
            items.append((number, "", separator))
        label, position = "", found.end()
    return items


def _is_label(word: str, rest: str, dotted: bool) -> bool:
    """Whether a word in the first column, with no colon, is a label rather than an operation."""
    lower = word.lower()
    if lower not in KEYWORDS or word not in (lower, word.upper()):
        return True
    statement = _STATEMENT(rest)
    following, operands = split_operation(statement[1].strip() if statement else "")
    following = following.lower()
    if word[0] == "." and not dotted and DIRECTIVES[lower] not in _DOTTED_IN_FIRST_COLUMN:
        return True
    if not following:
        return operands.startswith("=") if operands else lower.lstrip(".") not in COMPLETE
    if following not in KEYWORDS or DIRECTIVES.get(lower) in ("define", "macro", "struct"):
        return False
    if not operands:  # `sub ret` and `size byte`, but `jp halt` and `dw size`
        if lower in MNEMONICS or DIRECTIVES[lower] in ("db", "dw", "if"):
            return following in COMPLETE and lower not in ("jp", "jr", "call", "djnz")
        return following in COMPLETE or DIRECTIVES.get(following) in ("db", "dw", "dd", "macro")
    if operands[0] in "+-":  # `size db -1`, but `cp size-1`
        return rest.split()[0].lower() == following and not operands[1:2].isspace()
    return operands[0] not in ",*/<>=&|^" or DIRECTIVES.get(following) == "equ"


def _drop_block_comments(text: str) -> tuple[str, int]:
    """Blank /* nested */ comments and join continued lines, keeping every line's number."""
    pieces: list[str] = []
    start = position = owed_newlines = open_comment_line = 0

    def keep(piece: str) -> None:
        nonlocal owed_newlines
        if owed_newlines and "\n" in piece:
            piece, owed_newlines = piece.replace("\n", "\n" * (owed_newlines + 1), 1), 0
        pieces.append(piece)

    while found := _COMMENT_OR_JOIN(text, position):
        position = found.end()
        if not found[1]:
            continue
        keep(text[start : found.start()])
        if found[1] == "/*":
            depth = 1
            for edge in _COMMENT_EDGES(text, position):
                depth += 1 if edge[0] == "/*" else -1
                if not depth:
                    position = edge.end()
                    break
            else:
                open_comment_line, position = text.count("\n", 0, position) + 1, len(text)
            keep("\n" * text.count("\n", found.start(), position) + " ")
        else:
            owed_newlines += 1
        start = position
    keep(text[start:])
    return "".join(pieces), open_comment_line


@lru_cache(maxsize=1 << 16)
def split_operation(body: str) -> tuple[str, str]:
    """A statement's first word, and its operands."""
    word, _, operands = body.partition(" ")
    if word.isalnum():
        return word, operands.lstrip()
    found = _OPERATION(body)
    assert found
    return found[1], found[2]


@lru_cache(maxsize=1 << 16)
def directive_of(body: str) -> str:
    """The directive that a statement holds, or "": all that skipping a block needs to know."""
    word, operands = split_operation(body)
    name = DIRECTIVES.get(word.lower().lstrip("@"), "")
    if (
        not name
        and word.lower() not in MNEMONICS
        and split_operation(operands)[0].lower() == "macro"
    ):
        return "macro"
    return name


def split_operands(text: str) -> list[str]:
    """Split at the commas outside strings and brackets. The pieces keep their spaces."""
    if not _NESTING(text):
        return text.split(",")
    operands, current, depth = [], "", 0
    for piece in _OPERAND_PIECES(text):
        if piece == "," and depth <= 0:
            operands.append(current)
            current = ""
            continue
        if piece in "([{":
            depth += 1
        elif piece in ")]}":
            depth -= 1
        current += piece
    return [*operands, current]


def take_operands(text: str, least: int, most: int, form: str) -> list[str]:
    """Exactly `most` stripped operands, "" for each left out. `form` shows the right use."""
    operands = [operand.strip() for operand in split_operands(text)] if text else []
    if not least <= len(operands) <= most or not all(operands[:least]):
        fault = "too many operands" if len(operands) > most else "an operand is missing"
        raise SourceError(fault, text, help=f"write {form}", code="operand-count")
    return operands + [""] * (most - len(operands))
