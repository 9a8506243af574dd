"""Any bytes disassemble to source that assembles back to them."""

import dataclasses
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from asm.assembler import assemble
from asm.disassembler import Disassembly
from asm.syntax.keywords import KEYWORDS
from asm.z80.instructions import INSTRUCTIONS
from cart.load import load_cart
from tests.commands import run_koma


def assembled(source):
    return assemble(Path("x.asm"), read=lambda path: source.encode())


def round_trip(image, debug=None):
    """The statements, without their comments."""
    source = "\n".join(Disassembly(image, debug).lines())
    program = assembled(source)
    assert program.image == image
    assert program.diagnostics == ()
    return [text for line in source.splitlines() if (text := line.partition(";")[0].strip())]


def test_every_opcode_comes_back_as_itself():
    fields = {"n": b"\x80", "nn": b"\x34\xc2", "d": b"\x80", "e": b"\x00"}
    image = b"".join(
        fields[part] if isinstance(part, str) else bytes([part])
        for instruction in INSTRUCTIONS
        for part in instruction.encoding
    )
    statements = [text for text in round_trip(image)[1:] if not text.endswith(":")]
    expected = [each.mnemonic if each.canonical else "db" for each in INSTRUCTIONS]
    assert [text.split()[0] for text in statements] == expected


PIECES = [b"\xdd", b"\xfd", b"\xed", b"\xcb", b"\x18", b"\xc3", b"\0" * 16, b"\xff" * 9]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), min_size=1).map(b"".join))
def test_any_bytes_come_back(image):
    round_trip(image)


@pytest.mark.parametrize("size", [0x8000, 0x10001, 0x400000])
def test_a_rom_of_any_size_comes_back(size):
    round_trip(random.Random(size).randbytes(size))


def test_jumps_get_labels_in_their_own_bank():
    bank = b"\xc3\x00\x40".ljust(0x4000, b"\xff")
    statements = round_trip(bank * 3)
    assert [text for text in statements if "jp" in text] == ["jp $4000", "jp L4000", "jp L8000"]


SOURCE = """
lives equ $A400
main:   ld a,(lives)
.wait:  djnz .wait
        jp main
table:  db 1,2,3
"""


def test_symbols_name_the_addresses_and_tell_code_from_data():
    program = assembled(SOURCE)
    assert round_trip(program.image, program.debug)[1:] == [
        *("main:", "ld a,(lives)", "main.wait:", "djnz main.wait", "jp main"),
        *("table:", "db $01,$02,$03", "lives equ $A400"),
    ]


def test_no_name_in_an_untrusted_cart_changes_the_bytes():
    program = assembled(SOURCE)
    words = "hl IXH xl s Nz low sin bank pair exist mod L0000 _ a.b 1 __LINE__ x\n\tnop"
    for name in [*words.split(" "), *sorted(KEYWORDS)[::7]]:
        for value, labels in ((0xA400, {}), (9, {name: 0}), (0, {name: 1})):
            debug = dataclasses.replace(program.debug, symbols={name: value}, bus_addresses=labels)
            round_trip(program.image, debug)


@pytest.mark.parametrize("options", [[], ["--no-symbols"]])
def test_the_commands_give_a_cart_back(tmp_path, options):
    source, binary = tmp_path / "starter.asm", tmp_path / "starter.bin"
    source.write_text(run_koma("disasm", "starter", *options).stdout)
    assert ("call frame_wait" in source.read_text()) == (not options)
    run_koma("asm", str(source), "-o", str(binary))
    assert binary.read_bytes() == load_cart("starter").rom
