"""The examples in the library's guide do what it says."""

import shutil

from cart.build.builder import ROMS
from console import Machine, Pad
from tests.manual import examples
from tests.roms.lib.games import machine_of
from tests.roms.playing import tap, text_on, value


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


def test_the_second_example_pauses_until_start_is_pressed_again(tmp_path):
    loop = "    call frame_wait\n    pressed PAD_START : call nz, pause\n    jr main\n"
    machine = machine_of(tmp_path, loop + examples("library", "z80")[1])
    machine.run_frames(10)
    tap(machine, Pad.START)
    assert "PAUSED" in text_on(machine)
    tap(machine, Pad.START)
    assert "PAUSED" not in text_on(machine)


def test_the_third_example_sends_two_waves_that_fire(tmp_path):
    machine = guide_example(2, tmp_path)
    machine.run_frames(160)
    assert value(machine, "pool.count") == 13
    assert value(machine, "bullets.count") > 10


def test_the_fourth_example_is_a_bullet_that_bursts(tmp_path):
    guide_example(2, tmp_path)
    shell = examples("library", "z80")[3]
    main = tmp_path / "main.asm"
    main.write_text(main.read_text().replace("fan pellet, 3, 12,", "fire shell,") + shell)
    machine, counts = Machine(tmp_path), set()
    for _ in range(120):
        machine.run_frames(1)
        counts.add(value(machine, "bullets.count"))
    assert sorted(counts)[:2] == [0, 8]
