"""The instruction table as the manual's page: `python -m asm.z80.manual`."""

import re
from collections.abc import Iterator

from asm.z80.effects import FLAGS, effects_of
from asm.z80.instructions import BRANCHES, INSTRUCTIONS, Instruction

INTRODUCTION = """\
# Z80 instructions

This page lists every instruction, with its size, its time and the flags that it changes.
[Z80 for people who know another language](../guide/z80.md) teaches the twenty or so that most games
need, and the assembler adds [fake instructions](assembler.md#instructions) such as `ld hl,de`.
`make docs` generates this page from `asm/z80/`.

| In a form | Stands for |
| --- | --- |
| `r` | An 8-bit register: a, b, c, d, e, h or l |
| `rr` | A register pair: bc, de, hl or sp, with af in place of sp for `push` and `pop` |
| `ix`, `xh` | ix or iy; either half of one |
| `n`, `nn` | A byte; a word |
| `d` | An offset from -128 to 127 |
| `e` | A label from 128 bytes before the next instruction to 127 after it |
| `k` | A bit's number, an interrupt mode or a restart address |
| `cc` | A condition: z, nz, c or nc and, except for `jr`, m, p, pe or po |
| `I`, `R` | The interrupt vector and refresh registers |

Where two times are given, the second applies when the instruction jumps or repeats. The flags are
S (sign), Z (zero), H (half carry), P (parity or overflow), N (subtract) and C (carry).

## From A to Z
"""
MEANINGS = {
    "adc": "Adds the second operand and the carry to the first.",
    "add": "Adds the second operand to the first. The carry is set if the sum does not fit.",
    "and": "Keeps only the bits of a that are also set in the operand, and clears the carry.",
    "bit": "Tests bit k: z if it is 0, and nz if it is 1.",
    "call": "Pushes the address of the next instruction, and jumps to a routine.",
    "ccf": "Inverts the carry.",
    "cp": "Compares a with the operand: z if they are equal, and carry if a is lower, unsigned.",
    "cpd": "Compares a with (hl), and then decrements hl and bc.",
    "cpdr": "Repeats `cpd` until a matches or bc is 0.",
    "cpi": "Compares a with (hl), and then increments hl and decrements bc.",
    "cpir": "Repeats `cpi` until a matches or bc is 0.",
    "cpl": "Inverts every bit of a.",
    "daa": "Corrects a after an addition or subtraction of binary-coded decimal numbers.",
    "dec": "Subtracts 1. On a register pair it changes no flags.",
    "di": "Disables interrupts.",
    "djnz": "Decrements b, and jumps unless b is then 0.",
    "ei": "Enables interrupts, once the next instruction has run.",
    "ex": "Exchanges the two operands.",
    "exx": "Exchanges bc, de and hl with the alternate set.",
    "halt": "Sleeps until an interrupt.",
    "im": "Sets the interrupt mode.",
    "in": "Reads a byte from a port.",
    "inc": "Adds 1. On a register pair it changes no flags.",
    "ind": "Reads port c into (hl), and then decrements hl and b.",
    "indr": "Repeats `ind` until b is 0.",
    "ini": "Reads port c into (hl), and then increments hl and decrements b.",
    "inir": "Repeats `ini` until b is 0.",
    "jp": "Jumps to any address. `jp (hl)` jumps to the address in hl, and reads no memory.",
    "jr": "Jumps to a nearby address.",
    "ld": "Copies the second operand to the first.",
    "ldd": "Copies (hl) to (de), and then decrements hl, de and bc.",
    "lddr": "Repeats `ldd` until bc is 0, which copies bc bytes downward.",
    "ldi": "Copies (hl) to (de), and then increments hl and de and decrements bc.",
    "ldir": "Repeats `ldi` until bc is 0, which copies bc bytes from hl to de.",
    "neg": "Negates a.",
    "nop": "Does nothing.",
    "or": "Sets the operand's bits in a, and clears the carry. `or a` tests a for zero.",
    "otdr": "Repeats `outd` until b is 0.",
    "otir": "Repeats `outi` until b is 0.",
    "out": "Writes a byte to a port.",
    "outd": "Decrements b, writes (hl) to port c, and decrements hl.",
    "outi": "Decrements b, writes (hl) to port c, and increments hl.",
    "pop": "Takes a word from the stack.",
    "push": "Puts a word on the stack.",
    "res": "Clears bit k.",
    "ret": "Returns from a routine, by popping an address and jumping to it.",
    "reti": "Returns from an interrupt.",
    "retn": "Returns from a non-maskable interrupt, and restores the interrupt enable.",
    "rl": "Rotates left through the carry.",
    "rla": "Rotates a left through the carry.",
    "rlc": "Rotates left. Bit 7 goes to bit 0 and to the carry.",
    "rlca": "Rotates a left. Bit 7 goes to bit 0 and to the carry.",
    "rld": "Rotates the low four bits of a and the byte at (hl) left, by four bits.",
    "rr": "Rotates right through the carry.",
    "rra": "Rotates a right through the carry.",
    "rrc": "Rotates right. Bit 0 goes to bit 7 and to the carry.",
    "rrca": "Rotates a right. Bit 0 goes to bit 7 and to the carry.",
    "rrd": "Rotates the low four bits of a and the byte at (hl) right, by four bits.",
    "rst": "Calls address k, which is a multiple of 8 from 0 to $38.",
    "sbc": "Subtracts the second operand and the carry from the first.",
    "scf": "Sets the carry.",
    "set": "Sets bit k.",
    "sla": "Shifts left, which doubles a number. Bit 7 goes to the carry.",
    "sll": "Shifts left and sets bit 0. Bit 7 goes to the carry. It is undocumented.",
    "sra": "Shifts right and keeps bit 7, which halves a signed number. Bit 0 goes to the carry.",
    "srl": "Shifts right, which halves an unsigned number. Bit 0 goes to the carry.",
    "sub": "Subtracts the operand from a. The carry is set if a was lower, unsigned.",
    "xor": "Inverts the operand's bits in a, and clears the carry. `xor a` sets a to 0.",
}
HEADING = "| Forms | Bytes | T-states | Flags changed |\n| --- | --- | --- | --- |\n"
CLASSES = {
    "cc": "nz|z|nc|c|po|pe|p|m",
    "r": "[abcdehl]",
    "rr": "bc|de|hl|sp|af",
    "xh": "i[xy][hl]",
    "k": r"\d+",
}
FLAG_LETTERS = dict(zip(FLAGS, "SZHPNC", strict=True))


def manual() -> str:
    forms: dict[str, list[Instruction]] = {}
    for instruction in INSTRUCTIONS:
        if instruction.canonical:
            forms.setdefault(instruction.mnemonic, []).append(instruction)
    sections = (
        f"### `{name}`\n\n*Instruction.* {MEANINGS[name]}\n\n{HEADING}{''.join(_rows(members))}"
        for name, members in sorted(forms.items())
    )
    return "\n".join([INTRODUCTION, *sections])


def _patterns(instruction: Instruction) -> tuple[list[str], list[str]]:
    """Its operands as they are, and by their CLASSES. IX stands for IY too."""
    operands = [re.sub("^(\\(?)iy", r"\1ix", operand) for operand in instruction.operands]
    operands = [operand.upper() if operand in "ir" else operand for operand in operands]
    branches = instruction.mnemonic in BRANCHES or instruction.condition

    def general(operand: str) -> str:
        kinds = ["cc"] if branches else list(CLASSES)[1:]
        return next((kind for kind in kinds if re.fullmatch(CLASSES[kind], operand)), operand)

    return operands, [general(operand) for operand in operands]


def _rows(instructions: list[Instruction]) -> Iterator[str]:
    """One row for all the forms of a mnemonic that have the same cost and change the same flags."""
    groups: dict[tuple[tuple[str, ...], tuple[int, int, int]], list[Instruction]] = {}
    for each in instructions:
        groups.setdefault((tuple(_patterns(each)[1]), (each.size, *each[3:5])), []).append(each)
    rows: dict[tuple[int, int, int, str], list[str]] = {}
    for (kinds, cost), group in groups.items():
        for flags, members in _by_flags(group).items():
            columns = [{_patterns(each)[0][n] for each in members} for n in range(len(kinds))]
            shown = [g if len(c) > 1 else c.pop() for g, c in zip(kinds, columns, strict=True)]
            form = f"{members[0].mnemonic} {','.join(shown)}".strip()
            rows.setdefault((*cost, flags), []).append(f"`{form}`")
    for (size, plain, taken, flags), forms in sorted(rows.items()):
        time = f"{plain}" if plain == taken else f"{plain} or {taken}"
        yield f"| {', '.join(forms)} | {size} | {time} | {flags or 'none'} |\n"


def _by_flags(instructions: list[Instruction]) -> dict[str, list[Instruction]]:
    found: dict[str, list[Instruction]] = {}
    for each in instructions:
        writes = effects_of(each).writes
        letters = " ".join(letter for flag, letter in FLAG_LETTERS.items() if flag in writes)
        found.setdefault(letters, []).append(each)
    return found


if __name__ == "__main__":
    print(manual(), end="")
