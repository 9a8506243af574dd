"""The library: its Z80 tests, its manual, its size and its speed."""

import shutil
from pathlib import Path

import pytest

from asm import driver
from asm.assembler import Assembler
from cart.build.builder import ROMS, Builder
from cart.load import find_cart, load_cart
from console import Failure, Machine, Pad
from console.core._koma import lib
from console.machine import CartAssertion
from console.testing import run_tests
from console.testing.coverage import SourceCoverage
from roms.lib import manual
from tests.manual import examples
from tests.roms.lib.games import machine_of
from tests.roms.playing import value

FRAME_T_STATES = 262_144
KIND = "create kind, 0, 0 : call actors_update : jr $\nkind: actor 0, 0 : "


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


def guide_example(number, folder):
    shutil.copytree(ROMS / "starter", folder, dirs_exist_ok=True)
    (folder / "main.asm").write_text(examples("library", "z80")[number])
    return Machine(folder)


def test_the_first_example_changes_from_gold_to_cyan(tmp_path):
    machine = guide_example(0, tmp_path)
    machine.run_frames(5)
    red, _, blue, _ = machine.render()[112:120].sum(axis=(0, 1))
    assert red > blue
    machine.run_frames(40, Pad.A)
    red, _, blue, _ = machine.render()[112:120].sum(axis=(0, 1))
    assert blue > red


def test_the_second_example_sends_two_waves_that_fire(tmp_path):
    machine = guide_example(1, tmp_path)
    machine.run_frames(160)
    assert value(machine, "pool.count") == 13
    assert value(machine, "bullets.count") > 10


def test_the_third_example_is_a_bullet_that_bursts(tmp_path):
    guide_example(1, tmp_path)
    shell = examples("library", "z80")[2]
    main = tmp_path / "main.asm"
    main.write_text(main.read_text().replace("fan pellet, 3, 12,", "fire shell,") + shell)
    machine, counts = Machine(tmp_path), set()
    for _ in range(120):
        machine.run_frames(1)
        counts.add(value(machine, "bullets.count"))
    assert sorted(counts)[:2] == [0, 8]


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


def test_numbers_are_printed_in_decimal(tmp_path):
    lines = 'ld de, 65535 : print_word de : print_byte 0 : ld a, 109 : print_byte a : fail "!"'
    with pytest.raises(CartAssertion, match="65535 0 109 !"):
        machine_of(tmp_path, f"    {lines}\n").run_frames(2)


def test_printing_and_a_failed_assertion(tmp_path):
    source = '    ld de, $1fa0\n    print_pair de\n    or 1\n    ensure z, "not zero"\n'
    machine = machine_of(tmp_path, source)
    with pytest.raises(CartAssertion, match="1FA0 not zero"):
        machine.run_frames(2)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ret", "a scene returned"),
        ("set_byte flash_ink, (1 | 2)", "leave them off a number"),
        ("set_word camera.x, (300 + 20)", "leave them off a number"),
        ('centred 1, (INK_RED), "A"', "leave them off a number"),
        ("box 8, 8, (%01 | %10)", "leave them off a number"),
        ("shift (1 + 1), 0", "leave them off a number"),
        ("clear camera, (2 - 1)", "leave them off a number"),
        ("shift (0 - 3), 0", "leave them off a number"),
        ("place (camera.x), 0", "cannot read a variable"),
        ("move (flash_ink), 1", "cannot read a variable"),
        ("each_frame (camera.x)", "cannot read a variable"),
        ("wait 1", "only a script can wait"),
        ("create main, 0, 0", "no kind of actor"),
        ('high_score "ANNA", 1', "at most three initials"),
        ("show_layer LAYER0, main, 0, 0", "no layer record"),
        (KIND + "each_frame .late : stop\n.late: wait 1", "only a script can wait"),
        (KIND + "repeat 2 : repeat 2 : repeat 2 : repeat 2", "nest too deeply"),
        (KIND + "xor a : call script_repeat", "1 to 255 times"),
        (KIND + "done", "has no `repeat` or `perform`"),
        (KIND + "attach kind, 0, 128", "0 to 127"),
        (KIND + "jp on_floor", "needs use_terrain"),
        (KIND + "wait 0", "1 frame or more"),
        (KIND + "picture main", "an image's number"),
        (KIND + "animate img_ship", "no animation"),
        (KIND + "animate start_up", "no animation"),
    ],
)
def test_a_slip_is_named(tmp_path, lines, message):
    shutil.copytree(ROMS / "starter", tmp_path, dirs_exist_ok=True)
    source = f"    {lines}\n"
    with pytest.raises(Failure, match=message):
        machine_of(tmp_path, source).run_frames(2)


def test_changed_maps_share_terrain_cells(tmp_path):
    change = """
    show_layer LAYER{0}, .map, 0, 0
    use_terrain LAYER{0}, 1
    call terrain_set
    print "{0}"
"""
    record = ".map: db LAYER_KIND_TILES_8, 0 : d24 0, 0, 0 : dw 128, 64, 0\n"
    machine = machine_of(tmp_path, "".join(map(change.format, (0, 1, 0, 2))) + record)
    with pytest.raises(CartAssertion, match=r"010.*raise TERRAIN_CELLS"):
        machine.run_frames(5)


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
            full_frames.append(FRAME_T_STATES - lib.koma_board(machine.core).t_states_left)
    assert len(full_frames) > 300
    assert min(value(machine, "shots_hit"), value(machine, "ship_hit")) > 300
    assert machine.audio.any()
    assert machine.overruns == 0
    assert max(full_frames) <= FRAME_T_STATES * 3 // 4
