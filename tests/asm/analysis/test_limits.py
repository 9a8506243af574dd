"""The checker on any program at all: it ends, soon, and raises nothing."""

import random
from contextlib import suppress

import pytest

from asm.analysis.check import MAX_FINDINGS, Check
from asm.diagnostics import Failure
from cart.memory_map import MEMORY_MAP
from tests.asm.analysis.random_programs import random_source
from tests.asm.building import build_cart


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
