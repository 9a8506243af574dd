"""The instruction table's effects, in the terms that a walk needs."""

from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache

from asm.analysis.flow.places import places
from asm.z80.effects import effects_of
from asm.z80.instructions import Flow, Instruction


class Action(IntEnum):
    """How an instruction's outputs follow from its inputs, where they are not simply new."""

    COPY = auto()
    SWAP = auto()
    LOAD_NUMBER = auto()
    LOAD_VARIABLE = auto()
    STORE_VARIABLE = auto()
    MOVE = auto()  # adds to its targets, or takes from them
    PUSH = auto()
    POP = auto()
    SWAP_TOP = auto()
    READ_SP = auto()
    WRITE_SP = auto()
    IN = auto()
    OUT = auto()


@dataclass(slots=True, eq=False, repr=False)
class Operation:
    instruction: Instruction
    flow: Flow
    is_straight: bool  # its flow is NEXT. These three are quicker to test than the enum.
    is_jump: bool
    is_call: bool
    condition: str
    runs_on: bool  # the next instruction may follow it
    action: Action | None
    targets: tuple[int, ...]  # of the action
    sources: tuple[int, ...]
    direction: int  # of a MOVE
    needs: tuple[int, ...]  # what must mean something, which is not all that it reads
    makes: tuple[int, ...]  # what it writes besides its targets
    pointers: tuple[int, ...]  # the high bytes of those that it reads memory through
    reads: frozenset[int]
    writes: frozenset[int]
    sets: frozenset[int]  # what it writes, other than by adding to it
    reads_memory: bool
    stores_through: tuple[int, ...]  # both bytes of the pointer that it writes memory through
    is_pure: bool  # it does nothing but set registers and flags


_DIRECTIONS = {"inc": 1, "dec": -1, "djnz": -1, "add": 0, "adc": 0, "sub": -1, "sbc": -1}
_SHIFT_IN = ("rl", "rr", "rla", "rra")  # these often collect bits in a register that held nothing
_UNCOUNTED = ("ldi", "ldd", "cpi", "cpd")  # these are often used with nothing in bc


@cache
def operation(instruction: Instruction) -> Operation:
    reads, writes, pointers = effects_of(instruction)
    read, written = frozenset(places(*reads)), frozenset(places(*writes))
    action, targets, sources = _action(instruction, written)
    needs = read
    if action in (Action.COPY, Action.SWAP, Action.PUSH, Action.SWAP_TOP):
        needs = frozenset()
    elif action in (Action.IN, Action.OUT):  # the high byte of a port's address seldom counts
        needs = frozenset(places("c") * ("(c)" in instruction.operands) + sources)
    elif instruction.mnemonic in _SHIFT_IN:
        needs = frozenset(places(*pointers))
    elif instruction.mnemonic in _UNCOUNTED:
        needs = read.difference(places("bc"))
    is_exchange = action in (Action.SWAP, Action.SWAP_TOP)
    flow, condition = instruction.flow, instruction.condition
    return Operation(
        instruction,
        flow,
        flow is Flow.NEXT,
        flow is Flow.JUMP,
        flow is Flow.CALL,
        condition,
        bool(condition) or flow in (Flow.NEXT, Flow.CALL, Flow.HALT),
        action,
        targets,
        sources,
        _DIRECTIONS.get(instruction.mnemonic, -1 if instruction.mnemonic[2:3] == "d" else 1),
        tuple(sorted(needs)),
        () if is_exchange else tuple(sorted(written.difference(targets))),
        tuple(places(pair)[0] for pair in pointers if pair != "sp" and "memory" in reads),
        read,
        written,
        written.difference(targets) if action is Action.MOVE else written,
        "memory" in reads,
        places(pointers[-1]) if pointers and "memory" in writes else (),
        writes.isdisjoint(("memory", "port", "sp")) and "port" not in reads and not is_exchange,
    )


def _action(
    instruction: Instruction, written: frozenset[int]
) -> tuple[Action | None, tuple[int, ...], tuple[int, ...]]:
    """With its targets and sources."""
    match [instruction.mnemonic, *instruction.operands]:
        case ["ld" | "inc" | "dec", "sp", *_]:
            return Action.WRITE_SP, (), ()
        case [_, _, "sp"]:
            return Action.READ_SP, (), ()
        case ["ld", target, "n" | "nn"] if places(target):
            return Action.LOAD_NUMBER, places(target), ()
        case ["xor" | "sub", "a"]:
            return Action.LOAD_NUMBER, places("a"), ()
        case ["ld", target, "(nn)"]:
            return Action.LOAD_VARIABLE, places(target), ()
        case ["ld", "(nn)", source]:
            return Action.STORE_VARIABLE, (), places(source)
        case ["ld", target, source] if places(target) and places(source):
            return Action.COPY, places(target), places(source)
        case ["ex", "(sp)", pair]:
            return Action.SWAP_TOP, places(pair), ()
        case ["ex", one, other]:
            return Action.SWAP, places(one), places(other)
        case ["exx"]:
            return Action.SWAP, places("bc", "de", "hl"), places("bc'", "de'", "hl'")
        case ["push", pair]:
            return Action.PUSH, (), places(pair)
        case ["pop", pair]:
            return Action.POP, places(pair), ()
        case ["in", target, _]:
            return Action.IN, places(target) if target != "f" else (), ()
        case ["out", _, source]:
            return Action.OUT, (), places(source)
        case ["djnz", _]:
            return Action.MOVE, places("b"), ()
        case ["inc" | "dec", target] if places(target):
            return Action.MOVE, places(target), ()
        case ["add" | "adc" | "sbc" as mnemonic, target, source] if target != source:
            return Action.MOVE, places(target), () if mnemonic == "sbc" else places(source)
        case ["sub", _]:
            return Action.MOVE, places("a"), ()
        case [mnemonic] if mnemonic[:2] in ("ld", "cp") and mnemonic != "cpl":
            return Action.MOVE, tuple(place for place in places("de", "hl") if place in written), ()
    return None, (), ()
