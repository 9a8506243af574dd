"""What a log point says: text, with expressions in braces."""

import re

from asm.diagnostics import Failure
from console.debug.queries.watches import watch
from console.machine import Machine

_EXPRESSION = re.compile(r"\{((?:[^{}]|\{[^{}]*\})+)\}")  # which may read a {word} itself


class LogMessage:
    def __init__(self, text: str) -> None:
        self.text = text

    def check(self, machine: Machine) -> None:
        """Raises Failure for an expression that cannot be worked out."""
        for expression in _EXPRESSION.findall(self.text):
            watch(machine, expression)

    def filled(self, machine: Machine) -> str:
        return _EXPRESSION.sub(lambda found: _value(machine, found[1]), self.text)


def _value(machine: Machine, expression: str) -> str:
    try:
        found = watch(machine, expression)
    except Failure as error:
        return f"<{error.diagnostics[0].message}>"
    return found.summary() if found.value is None else str(found.value)
