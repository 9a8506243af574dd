"""Is this word a label? Every rule for that is here, in the order that they are tried.

Source in the wild puts operations in the first column and indents labels, and names labels `end`
or `size`. The text alone decides most lines. The rest wait for a pass, which knows the macros. A
keyword that was taken as an operation, and proves to be a label, is one from the next pass on.
"""

import re
from collections.abc import Container

from asm.syntax.keywords import COMPLETE, DIRECTIVES, KEYWORDS, MNEMONICS, NAMING, PLAIN
from asm.syntax.pattern import Pattern
from asm.syntax.source import Site
from asm.syntax.statements import NEXT_STATEMENT, split_operation
from asm.z80.instructions import BRANCHES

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
_LIKELY_LABELS = {
    spell(word) for word in ("output", "page", "slot", "size", "end") for spell in (str, str.upper)
}
_OWN_OPERAND = Pattern(r"""\s+[\w$#(\["'.]""")
_NAMED_AFTER = Pattern(r"=(?!=)|\.?(?:equ|defl|macro)(?![\w.])", re.IGNORECASE)


def is_label_in_first_column(word: str, rest: str, dotted: bool) -> bool:
    """Whether a word in the first column, with no colon, is a label rather than an operation."""
    lower = word.lower()
    if lower not in KEYWORDS or word not in (lower, word.upper()):
        return True
    statement = NEXT_STATEMENT.match(rest)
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
            return following in COMPLETE and lower not in BRANCHES
        return following in COMPLETE or DIRECTIVES.get(following) in ("db", "dw", "dd", "macro")
    if operands[0] in "+-":  # `size db -1`, but `cp size-1`
        return rest.split()[0].lower() == following and not operands[1:2].isspace()
    return operands[0] not in ",*/<>=&|^" or DIRECTIVES.get(following) == "equ"


def is_indented_label(word: str, body: str, labels: Container[str], *, callable: bool) -> bool:
    """An indented word and a colon is a label, unless it is a statement by itself."""
    if word in labels or _NAMED_AFTER.match(body):
        return True
    return bool(word) and not (callable or " " in word or word.lower() in COMPLETE)


def names_what_follows(word: str, operands: str) -> bool:
    """Whether a statement's first word is really a label, as in ` size = 3`."""
    may_be = operands[:1] in "=.edmEDM"
    return may_be and bool(_NAMED_AFTER.match(operands)) and not _takes_a_name(word, operands)


def is_label_for_call(site: Site, word: str, operands: str, *, macro: bool) -> bool:
    """The same, where a macro or else a STRUCT follows it, as in `end my_macro`."""
    is_likely = macro or word in _LIKELY_LABELS
    return is_likely and not _takes_a_name(word, operands) and site.starts_line(word)


def _takes_a_name(word: str, operands: str) -> bool:
    return DIRECTIVES.get(word.lower()) in NAMING and operands[:1] != "="


def follows_a_label(text: str, *, numbered: bool) -> bool:
    """Whether what follows an unknown word shows it to be an indented label, as pasmo allows.

    A lone `halt` or `byte+1` might be the operand of a misspelt operation.
    """
    word = split_operation(text)[0].lower()
    if numbered:
        return word in KEYWORDS
    plain = word in PLAIN or DIRECTIVES.get(word) == "ds"
    return plain and bool(_OWN_OPERAND.match(text, len(word)))


def misread_label(site: Site, operations: Container[str]) -> str:
    """A faulty statement's first word, if it closes no block or a macro or STRUCT follows it."""
    word, operands = split_operation(site.statement.body)
    closer = word.lower() in DIRECTIVES and not operands
    called = split_operation(operands)[0] in operations
    return (
        word if (closer or called) and not site.statement.label and site.starts_line(word) else ""
    )
