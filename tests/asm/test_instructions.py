"""The table's shape, and the manual's copy of it. Its contents are checked in test_z80_steps.py.

`python -m tests.asm.test_instructions` prints a fresh table for docs/cpu.md.
"""

import doctest
import re
from collections import Counter
from pathlib import Path

from asm.instructions import INSTRUCTIONS

PAGE = Path(__file__).resolve().parents[2] / "docs/cpu.md"
CLASSES = {
    "cc": "nz|z|nc|c|po|pe|p|m",
    "r": "[abcdehl]",
    "rr": "bc|de|hl|sp|af",
    "xh": "i[xy][hl]",
    "k": r"\d+",
}


def patterns(instruction):
    """The ways to write its operands, the most general first. IX stands for IY too."""
    operands = [re.sub("^(\\(?)iy", r"\1ix", operand) for operand in instruction.operands]
    operands = [operand.upper() if operand in "ir" else operand for operand in operands]
    branches = instruction.mnemonic in ("jp", "jr", "djnz", "call", "ret")

    def general(operand):
        kinds = ["cc"] if branches else list(CLASSES)[1:]
        return next((kind for kind in kinds if re.fullmatch(CLASSES[kind], operand)), operand)

    return operands, [general(operand) for operand in operands]


def manual_table():
    forms = {}
    for instruction in INSTRUCTIONS:
        if instruction.canonical:
            exact, general = patterns(instruction)
            key = instruction.mnemonic, tuple(general), instruction.size, *instruction[3:5]
            forms.setdefault(key, []).append(exact)
    rows = {}
    for (mnemonic, general, *cost), members in forms.items():
        columns = [{member[n] for member in members} for n in range(len(general))]
        shown = [g if len(c) > 1 else c.pop() for g, c in zip(general, columns, strict=True)]
        rows.setdefault(mnemonic, {}).setdefault(tuple(cost), []).append(",".join(shown))
    merged = {}
    for mnemonic, costs in sorted(rows.items()):
        cells = "<br>".join(
            f"{' '.join(f'`{form}`' for form in forms if form)} {size}/{plain}".lstrip()
            + (f"/{taken}" if taken != plain else "")
            for (size, plain, taken), forms in sorted(costs.items())
        )
        merged.setdefault(cells, []).append(mnemonic)
    return "".join(f"| {' '.join(names)} | {cells} |\n" for cells, names in merged.items())


def test_each_prefix_has_every_opcode_that_is_not_itself_a_prefix():
    opcodes = {instruction.opcode for instruction in INSTRUCTIONS}
    assert len(opcodes) == len(INSTRUCTIONS)
    assert Counter(bytes(opcode[:-1]).hex() for opcode in opcodes) == {
        **dict.fromkeys(["", "dd", "fd"], 252),
        **dict.fromkeys(["cb", "ed", "ddcb", "fdcb"], 256),
    }


def test_each_source_form_has_one_canonical_encoding():
    canonical = [str(instruction) for instruction in INSTRUCTIONS if instruction.canonical]
    assert sorted(canonical) == sorted({str(instruction) for instruction in INSTRUCTIONS})


def test_the_manuals_table_is_fresh():
    assert PAGE.read_text().endswith("| --- | --- |\n" + manual_table())


def test_the_manuals_example_runs():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False)
    assert (failed, tried > 3) == (0, True)


if __name__ == "__main__":
    print(manual_table(), end="")
