"""Reads one instruction back from its bytes."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, Protocol

from asm.z80.instructions import INDEX_PREFIXES, PREFIXES, Flow, Instruction, page

LONGEST_INSTRUCTION = 4
_FIRST_PREFIXES = {prefix[0] for prefix in PREFIXES if prefix}
_SLOTS = {"n": "${n:02X}", "(n)": "(${n:02X})", "nn": "{address}", "(nn)": "({address})"}
_SLOTS |= {f"({index}+d)": f"({index}{{d:+}})" for index in INDEX_PREFIXES.values()}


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


def _form(instruction: Instruction) -> Form:
    mnemonic, operands, encoding = instruction[:3]
    use = ""
    if "e" in encoding:
        operands, use = (*operands[:-1], "nn"), "jump"
    elif "nn" in encoding:
        is_branch = instruction.flow is not Flow.NEXT
        use = "jump" if is_branch else "memory" if "(nn)" in operands else "number"
    elif mnemonic == "rst":
        operands = (f"${int(operands[0]):02X}",)
    template = f"{mnemonic} {','.join(_SLOTS.get(operand, operand) for operand in operands)}"
    return Form(instruction, instruction.size, template.rstrip(), use)


@cache
def _page(prefix: tuple[int, ...]) -> dict[int, Instruction]:
    """By the last byte of the opcode."""
    return {each.opcode[-1]: each for each in page(prefix)}


@cache
def _form_of(*opcode: int) -> Form:
    lone_prefix = Instruction("nop", (), opcode[:1], 4, 4, canonical=False)
    return _form(_page(opcode[:-1]).get(opcode[-1], lone_prefix))


def decode(code: bytes) -> Form:
    """The instruction at the start of `code`, which is at least LONGEST_INSTRUCTION long."""
    if (first := code[0]) not in _FIRST_PREFIXES:
        return _form_of(first)
    if first in INDEX_PREFIXES and code[1] == 0xCB:
        return _form_of(first, 0xCB, code[3])
    return _form_of(first, code[1])


def decode_at(memory: Sliceable, address: int) -> Form:
    """The instruction at an address. Bytes beyond the memory's end count as zeros."""
    code = memory[address : address + LONGEST_INSTRUCTION]
    return decode(code.ljust(LONGEST_INSTRUCTION, b"\0"))
