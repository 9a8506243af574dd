"""Colours a line of assembly. It goes by look alone, so any text will do."""

import re
from functools import lru_cache

from asm.z80.instructions import INSTRUCTIONS
from console.ui.debugger import style
from console.z80 import REGISTER_NAMES

_MNEMONICS = {instruction.mnemonic for instruction in INSTRUCTIONS}
_OPERANDS = {*REGISTER_NAMES, "af'", "z", "nz", "nc", "p", "m", "pe", "po"} - {"q", "wz", "halted"}
_TOKEN = re.compile(
    r"""(?P<comment>(?:;|//).*)
      | (?P<word>(?i:af')|[A-Za-z_.@][\w.@?!]*)
      | (?P<string>"(?:\\.|[^"\\])*"?|'[^']*'?)
      | (?P<number>[$#%]?\d[\w.]*|[$#][0-9A-Fa-f]+)
      | (?P<mark>\S)""",
    re.VERBOSE,
)
_COLOURS = {"comment": style.DIM, "string": style.GREEN, "number": style.GREEN, "mark": style.DIM}


@lru_cache(maxsize=4096)
def highlight(line: str) -> tuple[tuple[int, str, int], ...]:
    """Each token's column, text and colour."""
    tokens = []
    statement_starts = True
    for token in _TOKEN.finditer(line):
        word = token[0].lower()
        if token.lastgroup != "word":
            colour = _COLOURS[str(token.lastgroup)]
            statement_starts = word == ":"
        elif token.start() == 0:
            colour = style.GOLD
        elif statement_starts:
            colour = style.BLUE if word in _MNEMONICS else style.VIOLET
            statement_starts = False
        else:
            colour = style.CYAN if word in _OPERANDS else style.TEXT
        tokens.append((token.start(), token[0], colour))
    return tuple(tokens)
