"""Where a register's value came from."""

import pytest

from console import Failure
from tests.console.debug.toy import stopped_at_here


def origins(debugger, register):
    def text(step):
        line = debugger.names.line(step.pc) if step.pc else None
        return line and debugger.machine.cart.debug.source_line(*line[:2]).strip()

    return [(step.register, step.how, text(step)) for step in debugger.register_origin(register)]


def test_a_value_is_followed_through_moves_the_stack_and_frames():
    lines = ["ld bc, 7", "push bc", "call frame_wait", "pop de", "ex de, hl", "exx", "exx"]
    debugger = stopped_at_here("".join(f"    {line}\n" for line in lines) + "here: jr $")
    position = debugger.position
    assert origins(debugger, "hl") == [
        ("hl", "moved", "exx"),
        ("hl'", "moved", "exx"),
        ("hl", "moved", "ex de, hl"),
        ("de", "popped", "pop de"),
        ("bc", "pushed", "push bc"),
        ("bc", "made", "ld bc, 7"),
    ]
    assert debugger.position == position


def test_the_halves_of_a_pair_go_their_own_ways():
    debugger = stopped_at_here("    ld a, (coins)\n    ld l, a\n    ld h, 0\nhere: jr $")
    assert origins(debugger, "HL") == [
        ("h", "made", "ld h, 0"),
        ("l", "moved", "ld l, a"),
        ("a", "loaded", "ld a, (coins)"),
    ]
    assert debugger.register_origin("l")[-1].address == debugger.machine.bus_address("coins")


def test_a_flag_is_followed_through_the_stack():
    lines = "    scf\n    push af\n    xor a\n    pop af\n    inc a\nhere: jr $"
    assert [text for _, _, text in origins(stopped_at_here(lines), "carry")] == [
        "pop af",
        "push af",
        "scf",
    ]


def test_a_value_is_followed_no_further_than_an_edit_or_the_start_of_the_history():
    debugger = stopped_at_here("here: jr $")
    assert origins(debugger, "de_") == [("de'", "unknown", None)]
    debugger.set_register("bc", 5)
    assert origins(debugger, "c") == [("c", "edited", None)]
    with pytest.raises(Failure, match="no register"):
        debugger.register_origin("pc")
