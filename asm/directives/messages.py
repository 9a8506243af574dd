"""ASSERT, DISPLAY, WARNING and ERROR. Their values wait for the link."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from asm.diagnostics import Severity
from asm.expression import Node, parse
from asm.passes.engine import Handlers, Pass
from asm.passes.output import Deferred
from asm.passes.values import Evaluator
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


class _Message:
    """Text with values in it, which are filled in at the link."""

    def __init__(self, parts: Sequence[str | Callable[[int], str]], trees: Sequence[Node]) -> None:
        self.parts = parts  # a function shows the next value
        self.trees = trees

    def text(self, evaluator: Evaluator, bound: Sequence[Node]) -> str:
        values = (whole(evaluator.value(tree)) for tree in bound)
        return "".join(each if isinstance(each, str) else each(next(values)) for each in self.parts)


def _message(operands: Iterable[str], default_format: str) -> _Message:
    """message := (string | format | expression) {"," ...}"""
    parts: list[str | Callable[[int], str]] = []
    trees, show = [], _FORMATS[default_format]
    for operand in map(str.strip, operands):
        if operand[:1] in "'\"" and (string := whole_string(operand)) is not None:
            parts.append(string.decode("utf-8", "replace"))
        elif operand[:1] == "/" and operand.lower() in (*_FORMATS, "/l", "/t"):
            show = _FORMATS.get(operand.lower(), show)
        else:
            parts.append(show)
            trees.append(parse(operand))
            show = _FORMATS[default_format]
    return _Message(tuple(parts), tuple(trees))


def _say(severity: Severity, state: Pass, operands: str) -> None:
    if severity != "note" and operands[:1] not in ("'", '"'):
        raise SourceError(operands or "ERROR", severity=severity, code="message")
    parts = split_operands(operands.removesuffix(",")) if operands else []
    message = _message(parts, "/h" if severity == "note" else "/d")

    def say(evaluator: Evaluator, bound: Sequence[Node]) -> None:
        raise SourceError(message.text(evaluator, bound), severity=severity, code="message")

    state.later(Deferred(say, tuple(map(state.bind, message.trees))))


class _Assertion:
    def __init__(self, operands: str) -> None:
        """assert := "ASSERT" condition ["," (string {"," string | expression} | anything)]"""
        self.condition, *rest = split_operands(operands)
        self.tree, self.note = parse(self.condition), ",".join(rest).strip()
        self.message: _Message | None = None
        if len(rest) > 1 and whole_string(rest[0].strip(), escapes=False):
            with suppress(SourceError):  # sjasmplus takes any text here
                self.message = _message(rest if rest[-1].strip() else rest[:-1], "/d")

    def check(self, evaluator: Evaluator, bound: Sequence[Node]) -> None:
        """`bound` is the condition and then, if they could be bound, the message's values."""
        tree, note = bound[0], self.note
        if evaluator.value(tree):
            return
        sides = [evaluator.value(side) for side in tree[1:]] if type(tree) is tuple else []
        detail = f"the two sides are {sides[0]} and {sides[1]}" if sides else ""
        reason = note[1:-1] if whole_string(note, escapes=False) else note or self.condition.strip()
        if self.message and len(bound) > len(self.message.trees):
            with suppress(SourceError):
                reason = self.message.text(evaluator, bound[1:])
        message = f"assertion failed: {reason}"
        raise SourceError(message, self.condition, detail=detail, code="assertion")


def _assert(state: Pass, operands: str) -> None:
    assertion = state.remembering(_Assertion)(operands)
    bound: tuple[Node, ...] = (state.bind(assertion.tree),)
    if type(bound[0]) is int and bound[0]:
        return
    if assertion.message:
        with suppress(SourceError):
            bound += tuple(map(state.bind, assertion.message.trees))
    state.later(Deferred(assertion.check, bound))


HANDLERS: Handlers = {
    "assert": _assert,
    "display": partial(_say, "note"),
    "warning": partial(_say, "warning"),
    "error": partial(_say, "error"),
}
