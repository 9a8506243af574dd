"""ASSERT, DISPLAY, WARNING and ERROR. Their values wait for the link."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from asm.diagnostics import Severity
from asm.expression import Node, parse
from asm.passes.engine import Handlers, Pass
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError
from asm.syntax.literals import whole_string
from asm.syntax.statements import split_operands

_FORMATS: dict[str, Callable[[int], str]] = {
    "/d": str,
    "/h": lambda value: f"0x{value & 0xFFFFFFFF:04X}",
    "/a": lambda value: f"0x{value & 0xFFFFFFFF:04X}, {value}",
    "/b": lambda value: f"%{value & 0xFF:08b}",
    "/c": lambda value: f"'{chr(value & 0xFF)}'",
}


def _message(state: Pass, operands: str, default_format: str) -> Callable[[], str]:
    """message := (string | format | expression) {"," ...}. Values are filled in at the link."""
    parts: list[tuple[Callable[[int], str], Node] | str] = []
    show = _FORMATS[default_format]
    for operand in map(str.strip, split_operands(operands.removesuffix(",")) if operands else ()):
        if (string := whole_string(operand)) is not None:
            parts.append(string.decode("utf-8", "replace"))
        elif operand.lower() in (*_FORMATS, "/l", "/t"):
            show = _FORMATS.get(operand.lower(), show)
        else:
            parts.append((show, state.bind(parse(operand))))
            show = _FORMATS[default_format]
    value = state.evaluator.value
    return lambda: "".join(p if isinstance(p, str) else p[0](whole(value(p[1]))) for p in parts)


def _say(severity: Severity, state: Pass, operands: str) -> None:
    if severity != "note" and operands[:1] not in ("'", '"'):
        raise SourceError(operands or "ERROR", severity=severity, code="message")
    message = _message(state, operands, "/h" if severity == "note" else "/d")

    def say() -> None:
        raise SourceError(message(), severity=severity, code="message")

    state.later(say)


def _assert(state: Pass, operands: str) -> None:
    """assert := "ASSERT" condition ["," (string {"," string | expression} | anything)]"""
    condition, *rest = split_operands(operands)
    tree, note = state.bind(parse(condition)), ",".join(rest).strip()
    message = None
    if len(rest) > 1 and whole_string(rest[0].strip(), escapes=False):
        with suppress(SourceError):  # sjasmplus takes any text here
            message = _message(state, note, "/d")

    def check() -> None:
        if state.evaluator.value(tree):
            return
        sides = [state.evaluator.value(side) for side in tree[1:]] if type(tree) is tuple else []
        detail = f"the two sides are {sides[0]} and {sides[1]}" if sides else ""
        reason = note[1:-1] if whole_string(note, escapes=False) else note or condition.strip()
        with suppress(SourceError):
            reason = message() if message else reason
        raise SourceError(f"assertion failed: {reason}", condition, detail=detail, code="assertion")

    if type(tree) is not int or not tree:
        state.later(check)


HANDLERS: Handlers = {
    "assert": _assert,
    "display": partial(_say, "note"),
    "warning": partial(_say, "warning"),
    "error": partial(_say, "error"),
}
