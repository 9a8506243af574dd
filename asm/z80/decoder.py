"""Reads one instruction back from its bytes."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

from asm.z80.instructions import INDEX_PREFIXES, INSTRUCTIONS, Flow, Instruction

LONGEST_INSTRUCTION = 4


class Sliceable(Protocol):
    def __getitem__(self, addresses: slice, /) -> bytes: ...


class Form(NamedTuple):
    """An instruction, with what it takes to read and write its fields."""

    instruction: Instruction
    size: int
    template: str  # for str.format, with {d}, {n} and {address}
    use: str  # of its address: "jump", "memory", "number", or "" when it has none

    def address(self, code: bytes, pc: int) -> int:
        """Its 16-bit operand, or where it goes. A relative jump's may lie outside 0 to FFFF."""
        if self.instruction.mnemonic == "rst":
            return int(self.instruction.operands[0])
        if self.instruction.encoding[-1] == "e":
            return pc + self.size + _signed(code[self.size - 1])
        return code[self.size - 2] | code[self.size - 1] << 8

    def text(self, code: bytes, pc: int, name_of: Callable[[int, str], str | None]) -> str:
        """`name_of(address, use)` may give a label to stand for an address."""
        if "{" not in self.template:
            return self.template
        written = ""
        if self.use:
            address = self.address(code, pc) & 0xFFFF
            written = name_of(address, self.use) or f"${address:04X}"
        displacement = _signed(code[2]) if self.size > 2 else 0
        return self.template.format(d=displacement, n=code[self.size - 1], address=written)


def _signed(byte: int) -> int:
    return (byte ^ 0x80) - 0x80


@cache
def _form(instruction: Instruction) -> Form:
    mnemonic, operands, encoding = instruction[:3]
    slots = {"n": "${n:02X}", "(n)": "(${n:02X})", "nn": "{address}", "(nn)": "({address})"}
    slots |= {f"({index}+d)": f"({index}{{d:+}})" for index in INDEX_PREFIXES.values()}
    use = ""
    if "e" in encoding:
        slots["e"], use = "{address}", "jump"
    elif "nn" in encoding:
        is_branch = instruction.flow is not Flow.NEXT
        use = "jump" if is_branch else "memory" if "(nn)" in operands else "number"
    elif mnemonic == "rst":
        operands = (f"${int(operands[0]):02X}",)
    template = f"{mnemonic} {','.join(slots.get(operand, operand) for operand in operands)}"
    return Form(instruction, instruction.size, template.rstrip(), use)


_BY_OPCODE = {bytes(instruction.opcode): instruction for instruction in INSTRUCTIONS}
_LONE_PREFIXES = {
    prefix: Instruction("nop", (), (prefix,), 4, 4, canonical=False) for prefix in INDEX_PREFIXES
}


def decode(code: bytes) -> Form:
    """The instruction at the start of `code`, which is at least LONGEST_INSTRUCTION long."""
    return _form(
        _BY_OPCODE.get(code[:1])
        or _BY_OPCODE.get(code[:2])
        or (code[1] == 0xCB and _BY_OPCODE[code[:2] + code[3:4]])
        or _LONE_PREFIXES[code[0]]
    )


def decode_at(memory: Sliceable, address: int) -> Form:
    """The instruction at an address. Bytes beyond the memory's end count as zeros."""
    code = memory[address : address + LONGEST_INSTRUCTION]
    return decode(code.ljust(LONGEST_INSTRUCTION, b"\0"))
