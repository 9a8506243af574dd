"""Colours a line of assembly. It goes by look alone, so any text will do."""

from asm.syntax.keywords import MNEMONICS
from asm.syntax.registers import register_named
from asm.syntax.tokens import TokenKind, tokens
from console.ui.debugger import style

_COLOURS = {
    TokenKind.COMMENT: style.DIM,
    TokenKind.STRING: style.GREEN,
    TokenKind.NUMBER: style.GREEN,
    TokenKind.MARK: style.DIM,
}


def highlight(line: str) -> tuple[tuple[int, str, int], ...]:
    """Each token's column, text and colour."""
    coloured = []
    statement_starts = True
    for token in tokens(line):
        word = token.text.lower()
        if token.kind is not TokenKind.WORD:
            colour = _COLOURS[token.kind]
            statement_starts = word == ":"
        elif token.start == 0:
            colour = style.GOLD
        elif statement_starts:
            colour = style.BLUE if word in MNEMONICS else style.VIOLET
            statement_starts = False
        else:
            colour = style.CYAN if register_named(word) else style.TEXT
        coloured.append((token.start, token.text, colour))
    return tuple(coloured)
