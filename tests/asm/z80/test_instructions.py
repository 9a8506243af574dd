"""The table's shape, and the manual's copy of it. test_z80_steps.py checks its contents."""

import doctest
from collections import Counter

from asm.z80.instructions import INSTRUCTIONS, mnemonics
from asm.z80.manual import manual
from tests.manual import DOCS, page


def test_each_prefix_has_every_opcode_that_is_not_itself_a_prefix():
    opcodes = {instruction.opcode for instruction in INSTRUCTIONS}
    assert len(opcodes) == len([*INSTRUCTIONS])
    assert Counter(bytes(opcode[:-1]).hex() for opcode in opcodes) == {
        **dict.fromkeys(["", "dd", "fd"], 252),
        **dict.fromkeys(["cb", "ed", "ddcb", "fdcb"], 256),
    }


def test_each_source_form_has_one_canonical_encoding():
    canonical = [str(instruction) for instruction in INSTRUCTIONS if instruction.canonical]
    assert sorted(canonical) == sorted({str(instruction) for instruction in INSTRUCTIONS})


def test_the_manuals_table_is_fresh():
    assert page("instructions") == manual(), "run `make docs`"


def test_the_manuals_example_runs():
    failed, tried = doctest.testfile(str(DOCS / "hardware/cpu.md"), module_relative=False)
    assert (failed, tried > 3) == (0, True)


def test_the_mnemonics_of_the_patterns_are_those_of_the_table():
    assert mnemonics() == {(each.mnemonic, bool(each.operands)) for each in INSTRUCTIONS}
