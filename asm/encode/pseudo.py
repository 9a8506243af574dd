"""Other spellings of real instructions, and sjasmplus's fake instructions."""

from typing import TypeAlias

from asm.encode.operands import Operand
from asm.expression import combine
from asm.syntax.arithmetic import add
from asm.syntax.registers import HALVES

Step: TypeAlias = tuple[str, list[Operand]]

_PAIRS = ("bc", "de", "hl")
_INDEXED = ("(ix+d)", "(iy+d)")
_POINTERS = ("(bc)", "(de)", "(hl)", *_INDEXED)
_SPELLINGS = {
    "exa": "ex af af'",
    "ex af": "ex af af'",
    "ex af af": "ex af af'",
    "exd": "ex de hl",
    "ex hl de": "ex de hl",
    "inf": "in f (c)",
    "in (c)": "in f (c)",
    **{f"ex {pair} (sp)": f"ex (sp) {pair}" for pair in ("hl", "ix", "iy")},
    **{f"jp {pair}": f"jp ({pair})" for pair in ("hl", "ix", "iy")},
}


def respell(mnemonic: str, operands: list[Operand]) -> Step | None:
    """The table's spelling of a real instruction."""
    patterns = [operand.pattern for operand in operands]
    if spelling := _SPELLINGS.get(" ".join([mnemonic, *patterns])):
        return _step(*spelling.split())
    if mnemonic in ("add", "adc", "sbc") and len(operands) == 1:
        return _step(mnemonic, "a", *operands)
    if mnemonic in ("sub", "and", "or", "xor", "cp") and len(operands) == 2 and patterns[0] == "a":
        return mnemonic, operands[1:]
    if (mnemonic, *patterns) in (("in", "a", "n"), ("out", "n", "a")):
        return mnemonic, [
            Operand("(n)", each.value, each.text) if each.pattern == "n" else each
            for each in operands
        ]
    if (
        mnemonic == "jp"
        and len(operands) == 1
        and patterns[0] in _INDEXED
        and operands[0].value == 0
    ):
        return _step("jp", f"({patterns[0][1:3]})")
    return None


def expand(mnemonic: str, operands: list[Operand]) -> list[Step] | None:
    """The real instructions that a fake one stands for. They may yet prove not to exist."""
    if len(operands) == 1 and operands[0].pattern in _PAIRS:
        return _shift(mnemonic, operands[0].pattern)
    if len(operands) != 2:
        return None
    target, source = operands[0].pattern, operands[1].pattern
    if mnemonic == "ld" and target in HALVES and source in HALVES:
        if target != source and not {target, source} & {"bc", "de"}:
            return [_step("push", source), _step("pop", target)]
        return [_step("ld", *pair) for pair in zip(HALVES[target], HALVES[source], strict=True)]
    if mnemonic in ("ld", "ldi", "ldd"):
        return _transfer(mnemonic, operands)
    if mnemonic in ("add", "adc", "sbc", "sub") and source in (*_PAIRS, "sp"):
        if target == "de":
            swapped = {"de": "hl", "hl": "de"}.get(source, source)
            swap = _step("ex", "de", "hl")
            if mnemonic == "sub":
                return [_step("or", "a"), swap, _step("sbc", "hl", swapped), swap]
            return [swap, _step(mnemonic, "hl", swapped), swap]
        if (mnemonic, target) == ("sub", "hl"):
            return [_step("or", "a"), _step("sbc", "hl", source)]
    return None


def _shift(mnemonic: str, pair: str) -> list[Step] | None:
    if (mnemonic, pair) == ("sla", "hl"):
        return [_step("add", "hl", "hl")]
    if mnemonic in ("rl", "sla", "sll"):
        return [_step(mnemonic, pair[1]), _step("rl", pair[0])]
    if mnemonic in ("rr", "sra", "srl"):
        return [_step(mnemonic, pair[0]), _step("rr", pair[1])]
    return None


def _transfer(mnemonic: str, operands: list[Operand]) -> list[Step] | None:
    """A load through a pointer: of a pair, or one that moves the pointer on."""
    storing = operands[0].pattern in _POINTERS
    memory, other = operands if storing else operands[::-1]
    if memory.pattern not in _POINTERS:
        return None
    pointer = memory.pattern[1:3]
    forward, back = _step("inc", pointer), _step("dec", pointer)

    def load(register: Operand | str, at: Operand = memory) -> Step:
        return _step("ld", at, register) if storing else _step("ld", register, at)

    if other.pattern not in _PAIRS:
        return None if mnemonic == "ld" else [load(other), forward if mnemonic == "ldi" else back]
    high, low = other.pattern[0], other.pattern[1]
    if mnemonic == "ldd" or other.pattern == pointer:
        return None
    if mnemonic == "ldi":
        return [load(low), forward, load(high), forward]
    if memory.pattern in _INDEXED:
        following = Operand(memory.pattern, combine(add, memory.value, 1), memory.text)
        return [load(low), load(high, following)]
    return [load(low), forward, load(high), back]


def _step(mnemonic: str, *operands: Operand | str) -> Step:
    return mnemonic, [
        Operand(each, None, each) if isinstance(each, str) else each for each in operands
    ]
