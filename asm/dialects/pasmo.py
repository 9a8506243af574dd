"""pasmo's spellings that are settled in the text, before the rest of the assembler sees it."""

import re
from collections.abc import Mapping

from asm.passes.hooks import Spellings
from asm.syntax.keywords import KEYWORDS
from asm.syntax.pattern import Pattern
from asm.syntax.tokens import STRING

_AFTER_WORD = Pattern(r"\$(?<=\w\$)")
_PIECES = Pattern(rf"(?:;|//).*|{STRING}|(?<![\w$#&])([^\W\d]\w*+)(\$[\w$]*+)")
_HEXADECIMAL = Pattern(r"\$+[0-9A-Fa-f_]*")
_WORD_OPERATORS = {"low", "high", "not", "abs", "mod", "shl", "shr"}
_NUL = Pattern(r"(?<![\w.])nul\s+([\w?]+)$", re.IGNORECASE)


def without_dollars(text: str) -> str:
    """A `$` in a name is only for the eye. `and$0f` is still an instruction and a number."""

    def joined(found: re.Match[str]) -> str:
        word, rest = found[1], found[2]
        if not word:
            return found[0]
        indented = found.start() < 100 and found.string[: found.start()].isspace()
        takes_number = word.lower() in KEYWORDS or word.lower() in _WORD_OPERATORS
        if (takes_number or (indented and rest != "$")) and _HEXADECIMAL.fullmatch(rest):
            return found[0]
        return word + rest.replace("$", "")

    if "$" not in text:
        return text
    pieces, end = [], 0
    for dollar in _AFTER_WORD.finditer(text):
        if dollar.start() >= end:
            start = text.rfind("\n", 0, dollar.start()) + 1
            pieces.append(text[end:start])
            end = text.find("\n", start) % (len(text) + 1)
            pieces.append(_PIECES.sub(joined, text[start:end]))
    return "".join([*pieces, text[end:]])


def tests_for_nul(statement: str, parameters: tuple[str, ...]) -> bool:
    found = "nul" in statement.lower() and _NUL.search(statement)
    return bool(found and found[1] in parameters)


def with_nul_answered(statement: str, arguments: Mapping[str, str]) -> str:
    """`nul parameter` is true if its argument is empty."""
    found = _NUL.search(statement)
    if not found or found[1] not in arguments:
        return statement
    return statement[: found.start()] + ("0" if arguments[found[1]] else "-1")


SPELLINGS = Spellings(without_dollars, tests_for_nul, with_nul_answered)
