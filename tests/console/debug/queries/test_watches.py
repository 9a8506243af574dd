"""Showing memory: as variables, and as instructions."""

from asm.debuginfo import DebugInfo
from console import Machine
from console.debug import Debugger
from tests.carts import cart_of
from tests.console.debug.toy import debug


def test_watches_show_arrays_and_fields():
    debugger = debug(frames=3)
    debugger.machine.cpu.ix = debugger.machine.symbols["actors"] + 3
    actors = debugger.watch("actors")
    assert [(field.name, field.value) for field in actors[1].children] == [("x", 0), ("life", 9)]
    assert len(actors.children) == 3
    assert debugger.watch("actors[2 - 1].life").value == 9
    assert debugger.watch("ix as Actor")["life"] == actors[1]["life"]
    assert (debugger.watch("held * 2").value, debugger.watch("total").size) == (18, 2)


def test_a_short_list_is_an_array_and_a_short_ds_is_a_number_that_opens():
    cart = cart_of("    jr $\n    section ram\nkeys: db ?, ?, ?\nscore: ds 2\nspeed: dw ?\n")
    assert DebugInfo.from_bytes(cart.debug.to_bytes()).variables == cart.debug.variables
    debugger = Debugger(Machine(cart))
    for name in ("keys", "score", "speed"):
        debugger.write_number(debugger.machine.bus_address(name), 2, "$0201")
    keys, score, speed = map(debugger.watch, ("keys", "score", "speed"))
    assert (keys.value, keys.summary()) == (None, "[1, 2, 0]")
    assert (score.value, score.summary()) == (0x201, "[1, 2]")
    assert (speed.value, speed.children) == (0x201, ())
    assert debugger.evaluate("keys == $201 && score == $201")


def test_a_long_array_gives_its_true_length():
    rows = Debugger(Machine("starter")).watch("text_cells")
    assert len(rows.children) < rows.length == rows.size // rows[0].size


def test_disassembly_names_its_operands():
    debugger = debug(frames=1)
    lines = debugger.disassemble(debugger.machine.bus_address("main"), 4)
    assert [line.text for line in lines] == [
        "call wait",
        "call update",
        "ld a,$02",
        "out (PORT_BANK),a",
    ]
    assert (lines[0].label, lines[0].t_states) == ("main", 17)


def test_the_bytes_after_a_far_call_are_shown_as_data():
    source = " farcall far\nfar_call: ret\n section banked, bank 5\nfar: ret"
    lines = Debugger(Machine(cart_of(source))).disassemble(0, 4)
    assert [line.text for line in lines] == ["call far_call", "db $05", "dw $4000", "ret"]
