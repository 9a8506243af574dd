"""Faults that show only at run time, in a machine and in the debugger."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from cart.build.check import check_of
from console import Failure, Machine
from console.debug import Debugger
from console.debug.checks import CartFault, Checks
from console.debug.checks.faults import CODES
from console.debug.queries.actors import list_actors
from console.debug.symbolizer import Symbolizer
from tests.asm.analysis.checking import PRELUDE, build
from tests.commands import run_koma

pytestmark = pytest.mark.usefixtures("one_assembler")

FAR = "\n    section banked, bank 2\n    nop\nfar: ret\n"
BANK_FROM_RAM = "ld a, (lives) : add a, {} : out (PORT_BANK), a\n"
POINTER = "ld hl, {} : ld (total), hl : xor a : ld (lives), a : ld hl, (total)\n"
SPARK = "\nspark: actor 0, 0 : wait 1 : vanish"
FRAME = "call actors_update : call frame_wait"

# The line with `; !` is to blame.
FAULTS = {
    ("write-to-rom", "through a pointer"): "ld hl, (total)\n ld (hl), 1 ; !\n jr $",
    ("runs-into-data", "a call through a pointer"): (
        POINTER.format("table") + " call call_hl ; !\n jr $\ntable: db 1, 2"
    ),
    ("runs-into-data", "a jump into RAM"): POINTER.format("row") + " jp (hl) ; !",
    ("runs-into-data", "falling into a table"): "xor a\n inc a ; !\n db 1, 2, 3, 4, 5",
    ("stack-balance", "a return to a variable"): (
        "call f : jr $\nf: ld hl, row : push hl : inc hl\n ret ; !"
    ),
    ("stack-balance", "a return to address 0"): (
        "call f : jr $\nf: ld hl, 0 : push hl : inc hl\n ret ; !"
    ),
    ("stack-overflow", "an endless push"): "ld b, 0\n.more: push bc ; !\n jr .more",
    ("wrong-bank", "a call"): BANK_FROM_RAM.format(3) + " call far ; !\n jr $" + FAR,
    ("wrong-bank", "a load"): BANK_FROM_RAM.format(3) + " ld a, (far) ; !\n jr $" + FAR,
    ("wrong-bank", "a conditional call"): (
        BANK_FROM_RAM.format(3) + " or a : call nz, far ; !\n jr $" + FAR
    ),
    ("wrong-bank", "a return to a bank that is out"): (
        "farcall own : jr $\nswitch: " + BANK_FROM_RAM.format(3) + " ret ; !\n"
        "    section banked, bank 2\nown: call switch : ret"
    ),
    ("broken-contract", "a register changed through a pointer"): (
        POINTER.format("clobber") + " call f : jr $\nclobber: ld de, 7 : ret\n"
        "; uses: hl\nf: call call_hl\n ret ; !"
    ),
    ("freed-actor", "removing it again"): (
        f"create spark, 0, 0 : ld (total), iy : {FRAME} : {FRAME}\n ld ix, (total)\n"
        f" call actor_remove ; !\n jr ${SPARK}"
    ),
    ("missing-image", "a number past the last image"): (
        "ld bc, 500 : ld de, 1 : ld hl, 1 : xor a : call sprite_put\n call frame_wait ; !\n jr main"
    ),
}
TRICKS = {
    "a push and a return as a jump": "ld hl, .on : push hl : ret\n.on: jr $",
    "text after a call": 'print "hi" : jr $',
    "code in RAM": "ld a, $c9 : ld (row), a : call row : jr $",
    "code as data": "call blob : jr $\nblob: db $3e, 1, $c3 : dw .end\n.end: db $c9",
    "an opcode that skips an instruction": "db $21\n ld a, 2\n jr $",
    "padding": "xor a\n align 16\n jr $",
    "a call not taken": BANK_FROM_RAM.format(3) + " or a : call z, far : jr $" + FAR,
    "a bank that is worked out": BANK_FROM_RAM.format(2) + " call far : jr $" + FAR,
    "a stack in the last variable": (
        "ld sp, own + 8 : push hl : push hl : jr $\n    section ram, at_end\nown: ds 8"
    ),
    "an actor that has ended, but is not yet freed": (
        f"create spark, 0, 0 : ld ix, iy : call actor_remove : ld (ix + Actor.ink), 1 : jr ${SPARK}"
    ),
    "slots that are used again": f"create spark, 0, 0 : {FRAME} : jr main{SPARK}",
    "a silenced line": "ld hl, (total)\n ld (hl), 1 ; check: ignore write-to-rom\n jr $",
}
CASES = [
    pytest.param(code, f"{PRELUDE}main: {source}\n", id=f"{code}: {name}")
    for (code, name), source in FAULTS.items()
]


def checked(source):
    machine = Machine(build(source))
    Checks(machine.cart).attach(machine)
    return machine


@pytest.mark.parametrize(("code", "source"), CASES)
def test_a_fault_names_its_line_and_the_debugger_stops_before_it(code, source):
    machine = checked(source)
    with pytest.raises(CartFault) as caught:
        machine.run_frames(10)
    (error,), fault = caught.value.diagnostics, caught.value.fault
    assert (error.code, error.where.text[-3:]) == (code, "; !")

    debugger = Debugger(Machine(machine.cart))
    debugger.stop_on_faults = True
    stop = debugger.run(10)
    assert stop.reason == ("rom_write" if code == "write-to-rom" else "fault")
    assert (stop.position, debugger.pc) == ((fault.frame, fault.t_state), fault.pc)
    debugger.step()
    assert debugger.continue_back().position == stop.position


@pytest.mark.parametrize("name", TRICKS)
def test_a_trick_is_no_fault_and_the_checks_change_nothing(name):
    machine = checked(f"{PRELUDE}main: {TRICKS[name]}\n")
    plain = Machine(machine.cart)
    machine.run_frames(6)
    plain.run_frames(6)
    assert machine.save_state() == plain.save_state()


@pytest.mark.parametrize("code", CODES.values())
def test_each_code_has_a_page(code):
    page = run_koma("docs", code).stdout
    assert page.startswith(f"### `{code}`")
    if code in ("write-to-rom", "stack-overflow", "freed-actor", "missing-image"):
        source = re.search(r"(?s)```z80\n(.*?)```", page)[1]
        with pytest.raises(CartFault) as caught:
            checked(f"{PRELUDE}main:\n{source}    jr $\n").run_frames(10)
        assert caught.value.fault.code == code


def test_checks_start_from_any_state():
    machine = checked(f"{PRELUDE}main: {TRICKS['slots that are used again']}\n")
    machine.run_frames(3)
    earlier = machine.save_state()
    machine.run_frames(4)
    later = machine.save_state()
    machine.load_state(earlier)
    machine.run_frames(4)
    assert machine.save_state() == later


def test_koma_test_fails_at_a_fault_and_warns_of_findings_once(tmp_path):
    (tmp_path / "cart.toml").touch()
    (tmp_path / "main.asm").write_text(f"{PRELUDE}main: ld (lives), hl : jr $\n")
    (tmp_path / "tests").mkdir()
    for name in "ab":
        test = "test_it: ld hl, (total)\n    ld (hl), 1\n    ret\n"
        (tmp_path / "tests" / f"{name}.asm").write_text(test)
    result = run_koma("test", tmp_path)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "0 passed, 2 failed")
    assert re.search(r"a\.asm:2:5: error: this writes to \S+, which is in ROM", result.stderr)
    assert result.stderr.count("[store-overrun]") == 1


def test_a_stale_contract_is_one_warning_in_koma_test_and_hides_no_fault(tmp_path):
    (tmp_path / "cart.toml").touch()
    (tmp_path / "main.asm").write_text(
        f"{PRELUDE}main: jr $\nclobber: inc de : ret\n"
        "; uses: hl\nf: ld hl, clobber : push hl : ret\n"
        "often: ld b, 20\n.again: call f : djnz .again : ret\n"
    )
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "a.asm").write_text(
        "test_worse: call often : ld hl, (total) : ld (hl), 1 : ret\ntest_stale: call often : ret\n"
    )
    result = run_koma("test", tmp_path)
    assert "FAIL  tests/a.asm test_worse" in result.stdout
    assert result.stdout.splitlines()[-1] == "1 passed, 1 failed"
    assert result.stderr.count("warning: f has changed e, which its contract keeps") == 1


def test_damaged_debug_info_harms_no_check():
    cart = build(f"{PRELUDE}main: {TRICKS['slots that are used again']}\n")
    rng, ran = random.Random(1), 0
    for _ in range(15):
        document = json.loads(cart.debug_bytes)
        columns = [*document["references"], *document["lines"]["spans"][:3]]
        for _ in range(4):
            wild = rng.choice([-(1 << 31), -1, 0, 3, 0x4000, 0x7FFF, 0xFFFF, 1 << 24, 1 << 30])
            table = rng.choice([document["symbols"], document["bus_addresses"]])
            table[rng.choice([*table, *["actors", "Actor", "pool.free", "images"] * 99])] = wild
            rng.choice(document["sections"])[rng.choice(["size", "bus_address"])] = abs(wild)
            column = rng.choice(columns)
            column[rng.randrange(len(column))] = wild >> rng.choice([2, 12])
        damaged = replace(cart, debug_source=json.dumps(document).encode())
        with suppress(Failure):
            [str(each) for each in check_of(damaged).findings()]
            machine = Machine(damaged)
            Checks(damaged).attach(machine)
            list_actors(machine, Symbolizer(damaged))
            ran += 1
            machine.run_frames(3)
    assert ran > 5
