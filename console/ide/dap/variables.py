"""Registers, variables and expressions, as the client's trees of values."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from asm.diagnostics import failure
from console.board.conditions import WORD_REGISTERS
from console.debug import Debugger
from console.debug.addresses import find_memory
from console.debug.queries.watches import Watch, variable_names
from console.debug.symbolizer import SMALLEST_POINTER
from console.ide.framing import Message
from console.z80 import REGISTER_NAMES

PAIRS = ("bc", "de", "hl", "ix", "iy", "sp", "pc", "af", "af'", "bc'", "de'", "hl'")
SHOWN_REGISTERS = ("a", "f", *PAIRS, "i", "r", "im", "iff1")
FLAGS = {"sign": 7, "zero": 6, "half carry": 4, "parity/overflow": 2, "subtract": 1, "carry": 0}
_READINGS = re.compile(r"\s+\(\$[0-9A-F]+[^()]*\)\s*$")  # as `_number` adds them
_BIT_OF_F = re.compile(r"f >> (\d) & 1")


class Variables:
    """A value's `evaluateName` is all that is needed to read it again, set it or watch it.

    A reference stands for the same thing for as long as the adapter runs.
    """

    def __init__(self) -> None:
        self._references: dict[str, int] = {}
        self._listers: dict[int, Callable[[Debugger], list[Message]]] = {}

    def scopes(self) -> list[Message]:
        listers: dict[str, Callable[[Debugger], list[Message]]] = {
            "Registers": self._registers,
            "Variables": partial(self._variables, False),
            "Library": partial(self._variables, True),
        }
        scopes: list[Message] = [
            {
                "name": name,
                "variablesReference": self._refer(f" {name}", lister),
                "expensive": False,
            }
            for name, lister in listers.items()
        ]
        scopes[0]["presentationHint"] = "registers"
        return scopes

    def children(self, debugger: Debugger, reference: int) -> list[Message]:
        if reference not in self._listers:
            raise failure(f"no value has the reference {reference}")
        return self._listers[reference](debugger)

    def expression_of(self, debugger: Debugger, reference: int, name: str) -> str:
        for child in self.children(debugger, reference):
            if child["name"] == name:
                return str(child["evaluateName"])
        raise failure(f"there is no {name} here")

    def evaluate(self, debugger: Debugger, text: str) -> Message:
        """A local label is taken to be the running routine's."""
        text = text.strip()
        if register := _register(debugger, text):
            return self._describe_register(debugger, text, register)
        if re.fullmatch(r"\.\w+", text):
            text = debugger.names.routine(debugger.pc) + text
        return self._describe(debugger, text, text, debugger.watch(text))

    def _refer(self, key: str, lister: Callable[[Debugger], list[Message]]) -> int:
        reference = self._references.setdefault(key, len(self._references) + 1)
        self._listers[reference] = lister
        return reference

    def _registers(self, debugger: Debugger) -> list[Message]:
        machine = debugger.machine
        shown = [self._describe_register(debugger, n, n.replace("'", "_")) for n in SHOWN_REGISTERS]
        counts = {"bank": machine.bank, "frame": machine.frame, "T-state": machine.t_state}
        fixed = {"presentationHint": {"attributes": ["readOnly"]}}
        return shown + [_leaf(name, "", str(count)) | fixed for name, count in counts.items()]

    def _describe_register(self, debugger: Debugger, name: str, register: str) -> Message:
        machine, size = debugger.machine, 1 + (register in WORD_REGISTERS)
        value = int(getattr(machine.cpu, register))
        expression = f"cpu.{register}" if register in machine.symbols else register
        shown = _leaf(name, expression, _number(value, size))
        if register == "f":
            flags = [flag for flag, bit in FLAGS.items() if value >> bit & 1]
            shown["value"] = _number(value, 0, *flags)
            shown["variablesReference"] = self._refer(" f", _flags)
        elif size == 2 and register[:2] != "af":
            address = find_memory(machine, str(value)).start
            place = debugger.names.place(address)
            is_named = value >= SMALLEST_POINTER and not place.startswith("$")
            shown["value"] = _number(value, size, *[place] * is_named)
            shown["memoryReference"] = hex(address)
            if register in PAIRS[:3]:
                halves = partial(self._halves, register)
                shown["variablesReference"] = self._refer(f" {register}", halves)
        return shown

    def _halves(self, pair: str, debugger: Debugger) -> list[Message]:
        return [self._describe_register(debugger, half, half) for half in pair]

    def _variables(self, in_library: bool, debugger: Debugger) -> list[Message]:
        names = variable_names(debugger.names)[in_library]
        return [self._describe(debugger, name, name, debugger.watch(name)) for name in names]

    def _describe(self, debugger: Debugger, name: str, expression: str, watch: Watch) -> Message:
        value = watch.summary() if watch.value is None else _number(watch.value, watch.size)
        shown = _leaf(name, expression, value)
        if watch.address is not None:
            shown["memoryReference"] = hex(watch.address)
        elif watch.value is not None:
            with suppress(KeyError):
                shown["memoryReference"] = hex(debugger.machine.bus_address(expression))
        if watch.children:
            shown["variablesReference"] = self._refer(expression, partial(self._parts, expression))
        return shown

    def _parts(self, expression: str, debugger: Debugger) -> list[Message]:
        whole = f"({expression})" if " as " in expression.lower().rpartition(")")[2] else expression
        return [
            self._describe(
                debugger, part.name, whole + "." * (part.name[0] != "[") + part.name, part
            )
            for part in debugger.watch(expression).children
        ]


def assign(expression: str, typed: str, debugger: Debugger) -> None:
    """Gives a register, a flag or something in RAM the value of what was typed."""
    typed = _READINGS.sub("", typed)
    if register := _register(debugger, expression):
        value, size = debugger.evaluate(typed), 1 + (register in WORD_REGISTERS)
        is_signed = -(1 << 8 * size - 1) <= value < 0
        debugger.set_register(register, value + (is_signed << 8 * size))
    elif flag := _BIT_OF_F.fullmatch(expression):
        mask = 1 << int(flag[1])
        flags = debugger.machine.cpu.f & ~mask | mask * bool(debugger.evaluate(typed))
        debugger.set_register("f", flags)
    else:
        found = debugger.watch(expression) if expression else None
        if not found or found.address is None or found.value is None:
            raise failure(f"{expression or 'this'} is not one number in memory or a register")
        debugger.write_number(found.address, found.size, typed)


def _register(debugger: Debugger, text: str) -> str:
    """Its name on the CPU, or "". Where the game has a label `r`, the register is `cpu.r`."""
    name = text.strip().lower().replace("'", "_").removeprefix("cpu.")
    return name if name in REGISTER_NAMES and text not in debugger.machine.symbols else ""


def _flags(debugger: Debugger) -> list[Message]:
    flags = debugger.machine.cpu.f
    return [_leaf(name, f"f >> {bit} & 1", str(flags >> bit & 1)) for name, bit in FLAGS.items()]


def _leaf(name: str, expression: str, value: str) -> Message:
    return {"name": name, "evaluateName": expression, "value": value, "variablesReference": 0}


def _number(value: int, size: int, *more: str) -> str:
    """As in `253 ($FD, -3)`."""
    readings = [f"${value & 0xFFFFFFFF:0{2 * size}X}"]
    if size and value >> 8 * size - 1 and not more:
        readings.append(str(value - (1 << 8 * size)))
    return f"{value} ({', '.join([*readings, *more])})"
