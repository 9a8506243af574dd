"""The checker on any program at all: it ends, soon, and raises nothing."""

import random
from contextlib import suppress

import pytest

from asm.analysis.check import MAX_FINDINGS, Check
from asm.analysis.contracts import Trick
from asm.diagnostics import Failure
from asm.z80.instructions import INSTRUCTIONS
from cart.memory_map import MEMORY_MAP
from tests.asm.building import build_cart

LABELS = 8
ANY = [str(each) for each in INSTRUCTIONS if each.canonical and each.mnemonic not in ("jr", "djnz")]
COMMON = [
    *("call nn", "call z,nn", "jp nn", "jp nc,nn", "ret", "ret z", "jp (hl)", "ld hl,nn", "twice"),
    *("push hl", "pop hl", "push af", "pop bc", "out (0),a", "ld a,n", "db n", "dw nn", "djnz $"),
    *("ld (cell),hl", "ld ix,cell", "ldir", "section home", "section banked", "ld b,n", "ds 3"),
]
COMMENTS = ["in: hl, a = {x}", "out: carry, de", "uses: bc", "Uses hl.", "uses: q{"]
COMMENTS += [f"flow: {trick.value}" for trick in Trick]


def random_source(rng):
    lines = [f" {rng.choice(rng.choice([ANY, COMMON, COMMON]))}" for _ in range(60)]
    for number in range(LABELS):
        comments = "".join(f"; {each}\n" for each in rng.sample(COMMENTS, rng.randrange(3)))
        lines.insert(rng.randrange(len(lines)), f"{comments}at_{number}:")
    lines = [
        line.replace("nn", f"at_{rng.randrange(LABELS)}").replace("+d", "+1")
        .replace(",n", ",2").replace(" n", " 2").replace("(n)", "(0)")
        if line[0] == " " and line != " nop" and " nc" not in line and " nz" not in line
        else line.replace("nn", "at_0")
        for line in lines
    ]  # fmt: skip
    lines = [line for line in lines if not line.startswith(" ld (at_")]
    macro = (
        f"; Uses a.\n macro twice\n {rng.choice(COMMON[:7]).replace('nn', 'at_1')}\n inc l\n endm"
    )
    return "\n".join([macro, *lines, " section ram", "cell: ds 5"])


def checked(source):
    program = build_cart(source)
    return Check(program.image, program.debug, MEMORY_MAP), program


def test_random_programs_raise_nothing():
    found = 0
    for seed in range(100):
        with suppress(Failure):
            check, program = checked(random_source(random.Random(seed)))
            found += len([str(each) for each in check.findings()])
            for name in program.debug.bus_addresses:
                check.contract(name)
    assert found > 50


@pytest.mark.parametrize(
    "source",
    [
        "".join(f"f{n}: call f{n + 1}\n ret\n" for n in range(3000)) + "f3000: ret",
        "".join(f"f{n}: ld a, {n % 256}\n jp tail\n" for n in range(1500))
        + "tail: dup 5000\n inc a\n edup\n ret",
        " dup 300\n jr z, $ + 3\n push hl\n edup\n ret",
    ],
    ids=["deep calls", "one long tail", "many depths of stack"],
)
def test_work_is_bounded(source):
    check, _ = checked(source)
    assert len(check.findings()) <= MAX_FINDINGS
    flow = check._flow
    assert sum(len(each.steps) for each in flow.routines.values()) < 4 * len(flow.steps) + 30_000
