"""An instruction's operands, each reduced to the pattern that the instruction table knows."""

from asm.expression import Node, parse, parse_start
from asm.syntax.errors import SourceError
from asm.syntax.registers import ALIASES, FLAGS, INDEXED, POINTERS, register_named


class Operand:
    __slots__ = ("pattern", "text", "value")

    def __init__(self, pattern: str, value: Node, text: str) -> None:
        self.pattern = pattern  # any value has the pattern "n", or "(n)" if brackets enclose it all
        self.value = value
        self.text = text


def classify(written: str) -> Operand:
    text = written.strip()
    if not text:
        raise SourceError("an operand is missing", code="operand-count")
    if text[0] in "([":
        return _bracketed(text)
    if (len(text) <= 3 or " " in text or "\t" in text) and (register := register_named(text)):
        return Operand(register, None, text)
    return Operand("n", parse(text), text)


def as_value(operand: Operand) -> Operand:
    """The operand read as a name, if it is a word such as `p` or `i` that may well be one."""
    text = operand.text
    if operand.pattern in FLAGS or text.lower() in ALIASES:
        return Operand("n", text, text)
    return operand


def _bracketed(text: str) -> Operand:
    inner = text[1:-1]
    if text[0] + text[-1] not in ("()", "[]") or (")" in inner and not _balanced(inner)):
        return Operand("n", parse(text), text)
    lower = inner.strip().lower()
    if lower in POINTERS:
        return Operand(f"({lower})", None, text)
    if lower[:1] == "i" and (indexed := INDEXED.fullmatch(inner)):
        register, offset = indexed.groups()
        value = parse(offset.removeprefix("+")) if offset else 0
        return Operand(f"({register.lower()}+d)", value, text)
    return Operand("(n)", parse(inner), text)


def _balanced(inner: str) -> bool:
    """Whether the text between the outer brackets is a whole expression: not in `(1)+(2)`."""
    return not parse_start(inner)[1]
