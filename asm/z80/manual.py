"""The instruction table as the manual shows it: `python -m asm.z80.manual docs/hardware/cpu.md`."""

import re
import sys
from pathlib import Path
from typing import TypeAlias

from asm.z80.instructions import BRANCHES, INSTRUCTIONS, Instruction

Cost: TypeAlias = tuple[int, int, int]  # bytes, T-states, and T-states when taken
HEADING = "| Instruction | Forms |\n| --- | --- |\n"
CLASSES = {
    "cc": "nz|z|nc|c|po|pe|p|m",
    "r": "[abcdehl]",
    "rr": "bc|de|hl|sp|af",
    "xh": "i[xy][hl]",
    "k": r"\d+",
}


def with_fresh_table(page: str) -> str:
    """The table ends the page."""
    return page.partition(HEADING)[0] + HEADING + _rows()


def _patterns(instruction: Instruction) -> tuple[list[str], list[str]]:
    """Its operands as they are, and by their CLASSES. IX stands for IY too."""
    operands = [re.sub("^(\\(?)iy", r"\1ix", operand) for operand in instruction.operands]
    operands = [operand.upper() if operand in "ir" else operand for operand in operands]
    branches = instruction.mnemonic in BRANCHES or instruction.condition

    def general(operand: str) -> str:
        kinds = ["cc"] if branches else list(CLASSES)[1:]
        return next((kind for kind in kinds if re.fullmatch(CLASSES[kind], operand)), operand)

    return operands, [general(operand) for operand in operands]


def _rows() -> str:
    forms: dict[tuple[str, tuple[str, ...], Cost], list[list[str]]] = {}
    for instruction in INSTRUCTIONS:
        if instruction.canonical:
            exact, general = _patterns(instruction)
            key = instruction.mnemonic, tuple(general), (instruction.size, *instruction[3:5])
            forms.setdefault(key, []).append(exact)
    rows: dict[str, dict[Cost, list[str]]] = {}
    for (mnemonic, kinds, cost), members in forms.items():
        columns = [{member[n] for member in members} for n in range(len(kinds))]
        shown = [g if len(c) > 1 else c.pop() for g, c in zip(kinds, columns, strict=True)]
        rows.setdefault(mnemonic, {}).setdefault(cost, []).append(",".join(shown))
    merged: dict[str, list[str]] = {}
    for mnemonic, costs in sorted(rows.items()):
        cells = "<br>".join(
            f"{' '.join(f'`{form}`' for form in written if form)} {size}/{plain}".lstrip()
            + (f"/{taken}" if taken != plain else "")
            for (size, plain, taken), written in sorted(costs.items())
        )
        merged.setdefault(cells, []).append(mnemonic)
    return "".join(f"| {' '.join(names)} | {cells} |\n" for cells, names in merged.items())


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(with_fresh_table(path.read_text("utf-8")), "utf-8")
