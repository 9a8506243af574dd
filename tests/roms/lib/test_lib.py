"""The library: its Z80 tests, its reference, its size and its speed."""

import shutil
from pathlib import Path

import pytest

from asm import driver
from asm.assembler import Assembler
from cart.build.builder import ROMS, Builder
from cart.load import find_cart, load_cart
from console import Machine
from console.machine import CartAssertion
from console.testing import run_tests
from console.testing.coverage import SourceCoverage
from roms.lib import manual
from tests.roms.lib.games import machine_of
from tests.roms.playing import FRAME_T_STATES, t_states_spent, value


def test_the_z80_tests_pass_and_run_every_public_routine(monkeypatch):
    routines = {
        entry.names[0]
        for topic in manual.topics()
        for entry in topic.entries
        if entry.kind == "routine"
    }
    ran = set()

    def note(_, cart, coverage, folder):
        addresses = cart.debug.bus_addresses
        ran.update(name for name in routines & set(addresses) if coverage.marks[addresses[name]])

    monkeypatch.setattr(SourceCoverage, "add", note)
    outcomes = run_tests(ROMS / "lib", coverage=SourceCoverage())
    assert [str(outcome.error) for outcome in outcomes if outcome.error] == []
    assert len(routines) > 100
    assert routines - ran == set()


def test_the_reference_is_fresh():
    for path, text in manual.fresh_pages().items():
        assert path.read_text("utf-8") == text, "run `make docs`"


def test_only_what_is_called_reaches_the_rom(tmp_path):
    debug = machine_of(tmp_path, "    call frame_wait\n    jr main\n").cart.debug
    code = sum(section.size for section in debug.sections if section.kind == "home")
    assert code < 600
    assert not {"actors_update", "font_sheet", "sound_update"} & set(debug.bus_addresses)


def test_no_length_of_load_overruns(tmp_path):
    """The loads end at points all through a frame, and a long frame follows each."""
    machine = machine_of(
        tmp_path,
        """
    ld de, 10000
.load:
    call frame_load
    ld bc, de
    call .spin
    push de
    call frame_wait
    pop de
    ld bc, 9500
    call .spin
    push de
    call frame_wait
    pop de
    ld hl, 97
    add hl, de
    ex de, hl
    ld a, d
    cp high 21000
    jr c, .load
    exit_with 0
.spin:
    dec bc
    ld a, b
    or c
    jr nz, .spin
    ret
""",
    )
    machine.run_frames(1000)
    assert (machine.exit_code, machine.overruns) == (0, 0)


def test_a_late_frame_still_counts_as_an_overrun(tmp_path):
    machine = machine_of(tmp_path, "    call frame_wait\n    jr $\n")
    machine.run_frames(10)
    assert machine.overruns >= 8


def test_a_game_on_the_library_rebuilds_in_one_pass(tmp_path, monkeypatch):
    project = shutil.copytree(find_cart("starter"), tmp_path / "game")
    builder = Builder(Assembler())  # the shared one remembers other tests' builds
    load_cart(project, builder=builder)
    passes, link = [], driver.link
    monkeypatch.setattr(driver, "link", lambda *args: passes.append(1) or link(*args))
    with (project / "main.asm").open("a") as main:
        main.write("; an edit\n")
    load_cart(project, builder=builder)
    assert len(passes) == 1


def test_the_promised_load_fits_in_three_quarters_of_a_frame():
    machine = Machine(Path(__file__).parent / "budget")
    full_frames = []
    for _ in range(600):
        with pytest.raises(CartAssertion):
            machine.run_frames(3)
        if value(machine, "bullets.count >= 200 && pool.count >= 1 + 24 + 20"):
            full_frames.append(t_states_spent(machine))
    assert len(full_frames) > 300
    assert min(value(machine, "shots_hit"), value(machine, "ship_hit")) > 300
    assert machine.audio.any()
    assert machine.overruns == 0
    assert max(full_frames) <= FRAME_T_STATES * 3 // 4
