"""A file's bytes to statements: comments dropped, and lines cut at their colons."""

import re
from collections.abc import Callable

from asm.syntax.keywords import COMPLETE, DATA_DIRECTIVES, KEYWORDS, MNEMONICS
from asm.syntax.labels import is_label_in_first_column
from asm.syntax.literals import unknown_escapes
from asm.syntax.pattern import Pattern
from asm.syntax.source import Flaw, Parsed, Statement
from asm.syntax.statements import NEXT_STATEMENT, directive_of
from asm.syntax.tokens import STRING

_LABEL = r"[\w.@!?][\w.@!?#]*+(?:[ \t]+_[ \t]+[\w.@!?#]+)*+(?:\+[0-9*])?"
_PLAIN_LINE = Pattern(rf"""(?:({_LABEL})(:?))?\s*+(?:(?!>)([^;:"'/]*+)(?:;|$)|(.+))""")
_COMMENT = Pattern(r";.*")  # or the end of a string, whose quote is left to show it
_LEADING_LABEL = Pattern(rf"(?:\s*>)?({_LABEL})(:?)|\s+({_LABEL}):")
_DOTTED_OPENERS = Pattern(
    r"\.(?<!\S\.)(?:if|ifn|ifn?def|macro|rept|dup)[ \t]+([\w(!]\w*)", re.IGNORECASE
)
_NOT_AS_MASK = Pattern(r"(?i)(?:\band\s|(?<!&)&)[\s(]*(not)(?:\s+[\w$%#]|\s*\()")
_COMMENT_OR_JOIN = Pattern(r"/\*|\\\n")
_UNLESS_QUOTED = Pattern(rf"{STRING}|;.*|//.*|(/\*|\\\n)")
_COMMENT_EDGE = Pattern(r"/\*|\*/")
_CHOICE = Pattern(r"\S\s+\?\s+[^\s,:]")


def parse_file(prepare: Callable[[str], str], data: bytes, labels: frozenset[str]) -> Parsed:
    """`prepare` rewrites the text for a dialect, and `labels` are keywords used as labels."""
    code = text = data.decode("utf-8", "surrogateescape").removeprefix("\ufeff")
    # A search for one character is far quicker than one for two.
    if "\r" in text:
        code = text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1a" in text:
        code = text.partition("\n\x1a")[0]
    code, open_comment_line = code.rstrip("\x1a\0"), 0
    if ("/" in code and "/*" in code) or ("\\" in code and "\\\n" in code):
        code, open_comment_line = _drop_block_comments(code)
    code = prepare(code)
    statements: list[Statement] = []
    add, make = statements.append, tuple.__new__  # twice as quick as calling Statement
    dotted = any(word.lower() not in KEYWORDS for word in _DOTTED_OPENERS.findall(code))
    unindented: list[Statement] = []  # instructions in the first column
    lines: list[str] = []
    for number, bare in enumerate(_COMMENT.sub("", code).split("\n"), 1):
        if not bare:
            continue
        # Most lines are an indented statement, or a label and perhaps a statement.
        label, body, is_plain = "", bare, bare[0] in " \t"
        if not is_plain:
            label, colon, body = bare.partition(":")
            is_plain = colon == ":" and label.isidentifier() and label.isascii()
        if is_plain and not (
            ":" in body or '"' in body or "'" in body or "/" in body or ">" in body
        ):
            if (body := body.strip()) or label:
                add(make(Statement, (number, label, body)))
            continue
        if '"' in bare or "'" in bare:
            lines = lines or code.split("\n")
            bare = lines[number - 1]
        found = _PLAIN_LINE.match(bare)
        assert found
        label, colon, body, rest = found.groups("")
        if rest or (label and not colon and label.lower() in KEYWORDS):
            gap = "" if colon and rest[:1] == ":" else " "
            on_line = statements_of(number, f"{label}{colon}{gap}{body}{rest}", labels, dotted)
            if label.lower() in MNEMONICS and not on_line[0].label:
                unindented.append(on_line[0])
            statements += on_line
        elif label or body:
            add(make(Statement, (number, label, body.rstrip())))
    if "endlua" in code or "ENDLUA" in code:
        statements = _without_scripts(statements)
    flaws = _doubts(statements, unindented, code)
    if open_comment_line:
        opening = Statement(open_comment_line, "", "/*")
        flaws.append(Flaw(opening, "unbalanced-block", "this comment has no */", severity="error"))
    return Parsed(text, code, statements, flaws)


def _doubts(statements: list[Statement], unindented: list[Statement], code: str) -> list[Flaw]:
    """Text that is easily read as something other than it means."""
    flaws = []
    if len(unindented) * 3 < len(statements) and all(each.body.isalpha() for each in unindented):
        message = "this could be an instruction or a label"
        hint = "indent an instruction, or give a label a colon"
        flaws += [Flaw(each, "label-or-instruction", message, hint, "error") for each in unindented]
    if "\\" in code:
        flaws += [flaw for each in statements if "\\" in each.body for flaw in _odd_escapes(each)]
    if "not" in code or "NOT" in code:
        message, hint = "not is logical, so this mask is 0 or -1", "write ~ to invert the bits"
        flaws += [
            Flaw(each, "logical-not", message, hint, text=found[1])
            for each in statements
            if ("not" in each.body or "NOT" in each.body)
            and (found := _NOT_AS_MASK.search(re.sub(STRING, "0", each.body)))
            and directive_of(each.body) not in ("if", "ifn", "elseif", "while", "assert")
        ]
    return flaws


def _without_scripts(statements: list[Statement]) -> list[Statement]:
    """Of a LUA block only its first line stays, so a script's `if` or `while` opens no block."""
    kept: list[Statement] = []
    script_start = 0
    for statement in statements:
        if script_start and "endlua" in (
            statement.label.lower(),
            statement.body.lower().lstrip("."),
        ):
            del kept[script_start:]
            script_start = 0
            continue
        kept.append(statement)
        if not script_start and directive_of(statement.body) == "lua":
            script_start = len(kept)
    return kept


def _odd_escapes(statement: Statement) -> list[Flaw]:
    """In a file's name, a backslash separates folders."""
    if directive_of(statement.body) not in ("", "equ", *DATA_DIRECTIVES):
        return []
    flaws = []
    for string in re.findall(STRING, statement.body):
        for escape in unknown_escapes(string) if string[0] == '"' else ():
            if escape[1].isdigit():
                message, hint = (
                    "digits after \\ are text here, but octal in pasmo",
                    "write a byte as \\x1b",
                )
            else:
                message, hint = (
                    f"{escape} is not an escape, so both characters are stored",
                    "write \\\\ for a backslash",
                )
            flaws.append(Flaw(statement, "unknown-escape", message, hint, text=escape))
    return flaws


def statements_of(number: int, line: str, labels: frozenset[str], dotted: bool) -> list[Statement]:
    """line := [label [":"]] statement {":" statement} [comment]"""
    statements: list[Statement] = []
    label, position = "", 0
    if found := _LEADING_LABEL.match(line):
        word, colon, indented = found.groups()
        if indented:
            if indented in labels or indented.lower() not in COMPLETE:
                label, position = " " + indented, found.end()
        elif colon or word in labels or is_label_in_first_column(word, line[found.end() :], dotted):
            label, position = word, found.end()
    while found := NEXT_STATEMENT.match(line, position):
        body, separator = found[1].strip(), found[2]
        colons = 0
        while separator == ":" and colons < _choices_in(body) < 64:
            found = NEXT_STATEMENT.match(line, found.end()) or found
            body, separator, colons = f"{body} : {found[1].strip()}", found[2], colons + 1
        if label or body:
            statements.append(Statement(number, label, body))
        if not separator:
            break
        if separator != ":":
            statements.append(Statement(number, "", separator))
        label, position = "", found.end()
    return statements


def _choices_in(body: str) -> int:
    """How many colons after a statement belong to its `a ? b : c`."""
    return len(_CHOICE.findall(re.sub(STRING, "0", body))) if "?" in body else 0


def _drop_block_comments(text: str) -> tuple[str, int]:
    """Blank /* nested */ comments and join continued lines, keeping every line's number."""
    pieces: list[str] = []
    start = position = owed_newlines = open_comment_line = 0

    def keep(piece: str) -> None:
        nonlocal owed_newlines
        if owed_newlines and "\n" in piece:
            piece, owed_newlines = piece.replace("\n", "\n" * (owed_newlines + 1), 1), 0
        pieces.append(piece)

    sign_at = -1  # only a line with a sign is searched for strings and comments
    while True:
        if sign_at < position:
            if not (sign := _COMMENT_OR_JOIN.search(text, position)):
                break
            sign_at = sign.start()
            position = max(position, text.rfind("\n", position, sign_at) + 1)
        found = _UNLESS_QUOTED.search(text, position)
        assert found
        position = found.end()
        if not found[1]:
            continue
        keep(text[start : found.start()])
        if found[1] == "/*":
            depth = 1
            for edge in _COMMENT_EDGE.finditer(text, position):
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
