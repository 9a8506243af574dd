"""`linked(label)`: whether an optional section is kept."""

from pathlib import Path

import pytest

from asm.assembler import Assembler
from asm.diagnostics import Failure
from cart.memory_map import MEMORY_MAP

SOURCE = """
    section home
    if linked(part)
    db 1
    else
    db 2
    endif
    {use}
    section home, optional
caller: dw part
    section home, optional
part: db 3
"""


def image(assembler, source):
    options = {"read": lambda _: source.encode(), "memory_map": MEMORY_MAP}
    return bytes(assembler.assemble(Path("main.asm"), **options).image)


def test_only_kept_code_links_a_label_in_builds_and_rebuilds():
    assembler = Assembler()
    for use, expected in [("", "02"), ("dw caller", "01 0300 0500 03")] * 2:
        assert image(assembler, SOURCE.format(use=use)) == bytes.fromhex(expected)


def test_linked_is_still_a_name():
    assert image(Assembler(), "linked equ 7\n db linked + 1") == b"\x08"


@pytest.mark.parametrize(
    ("use", "message"),
    [("db linked(3)", "name of a label"), ("if !linked(part) : dw part : endif", "not settle")],
)
def test_what_cannot_be_answered_is_an_error(use, message):
    with pytest.raises(Failure, match=message):
        image(Assembler(), SOURCE.format(use=use))
