"""What an Assembler remembers never changes a result."""

import random
from pathlib import Path

from asm.assembler import Assembler
from asm.diagnostics import Failure

STARTS = ["start: ds n\nstop: db 1", "x = 0\n dup n\nx = x+1\n nop\n edup\nstart:\nstop:"]
ENDS = [
    "n equ 3",
    "n equ 5",
    "n equ m+1\nm equ 2",
    "n equ stop-start",
    "n equ x",
    " if stop-start > 2\nn equ 3\n else\nn equ 0\n endif",
]
EXTRAS = ["", "camera: db camera", " if 0\ncamera:\n endif", " dw camera"]
LIBRARY = {"lib.asm": b" opt --library=lib\ncamera: dw camera"}


def result(assembler, source):
    try:
        program = assembler.assemble(
            Path("main.asm"), read=lambda _: source.encode(), builtins=LIBRARY
        )
    except Failure as failure:
        return failure.diagnostics
    return program.image, program.debug.symbols, program.diagnostics


def test_a_rebuild_equals_a_fresh_build():
    pick, kept = random.Random(1), Assembler()
    for _ in range(400):
        source = "\n".join([" include lib.asm", *map(pick.choice, (STARTS, ENDS, EXTRAS))])
        assert result(kept, source) == result(Assembler(), source), source
