"""The examples in docs/reference/assembler.md."""

import pytest

from cart.hardware.emit import koma_inc
from tests.asm.building import build_cart
from tests.manual import example, examples


@pytest.mark.parametrize(
    "source", examples("assembler", "z80"), ids=lambda source: source.split()[0]
)
def test_each_line_gives_the_bytes_shown(source):
    program = build_cart(source.encode(), builtins={"koma.inc": koma_inc().encode()})
    shown, built = {}, {}
    for number, line in enumerate(source.splitlines(), 1):
        if "; ->" in line:
            spans = program.debug.spans("main.asm", number)
            shown[line] = bytes.fromhex(line.partition("; ->")[2])
            built[line] = b"".join(program.image[s.bus_address :][: s.size] for s in spans)
    assert shown and built == shown


def test_the_python_examples_assertions_hold():
    exec(example("assembler", "python"), {})
