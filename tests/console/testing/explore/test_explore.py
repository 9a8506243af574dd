import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from console import Machine
from console.machine import CartAssertion
from console.replay.format import read_replay
from tests.commands import run_koma

CARTS = Path(__file__).parent / "carts"
FAULTS = ["assertion-faulty-19.replay", "hang-stuck.replay", "overrun-main.replay"]
FAULTS += ["write-to-rom-faulty-25.replay"]


def explore(cart, folder, *options, rollouts=300):
    return run_koma("explore", cart, "-o", folder, "--workers", 1, "--rollouts", rollouts, *options)


def replays(folder):
    return {path.name: read_replay(path) for path in sorted(folder.glob("*.replay"))}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explored")
    return folder, explore(CARTS / "faulty.asm", folder)


def test_each_cause_gives_one_short_replay_and_the_line_that_opens_it(faulty):
    folder, result = faulty
    found = replays(folder)
    assert (result.exit_code, list(found)) == (1, FAULTS)
    assert "the trap is sprung" in result.output
    for name, replay in found.items():
        assert len(replay.presses) <= 10
        assert f"koma debug {CARTS / 'faulty.asm'} --input {folder / name}" in result.output


def test_the_lines_that_never_ran_are_listed_and_only_the_authors_are_counted(tmp_path):
    output = explore(CARTS / "lock.asm", tmp_path, rollouts=1).output
    assert "lock.asm: 21-24, 29-32\n" in output
    assert "13 of 20 lines" in output


def test_each_replay_ends_at_its_fault(faulty):
    assertion, hang, overrun, _ = replays(faulty[0]).values()
    machine = Machine(CARTS / "faulty.asm")
    with pytest.raises(CartAssertion):
        machine.play(assertion)
    assert machine.frame == assertion.last_frame - 1
    machine.reset()
    machine.play(overrun, overrun.last_frame - 1)
    assert machine.overruns == 0
    machine.play(overrun)
    assert machine.overruns == 1
    machine.reset()
    machine.play(hang)
    machine.run_frames(100)
    assert machine.overruns > 100


def test_a_seed_gives_the_same_result_on_any_number_of_workers(faulty, tmp_path):
    explore(CARTS / "faulty.asm", tmp_path, "--workers", 2)
    assert replays(tmp_path) == replays(faulty[0])
    assert (tmp_path / "search.json").read_bytes() == (faulty[0] / "search.json").read_bytes()


def test_a_ray_cluster_gives_the_same_result(faulty, tmp_path):
    command = [sys.executable, "-m", "console.cli", "explore", CARTS / "faulty.asm"]
    command += ["-o", tmp_path, "--rollouts", "300", "--workers", "1", "--ray", "local"]
    assert subprocess.run(command, capture_output=True, timeout=900).returncode == 1
    assert replays(tmp_path) == replays(faulty[0])


@pytest.mark.parametrize("name", ["lock", "maze", "boss"])
def test_until_finds_a_replay_that_wins(tmp_path, name):
    cart = CARTS / f"{name}.asm"
    result = explore(cart, tmp_path, "--until", "won", rollouts=20_000)
    assert result.exit_code == 0, result.output
    machine = Machine(cart)
    machine.play(tmp_path / "until.replay")
    assert machine.memory[machine.symbols["won"]] == 1


def test_a_condition_that_never_holds_fails_and_a_later_run_carries_on_after_a_rebuild(tmp_path):
    cart = Path(shutil.copy(CARTS / "lock.asm", tmp_path))
    first = explore(cart, tmp_path, "--until", "matched == 13", rollouts=900)
    assert (first.exit_code, replays(tmp_path)) == (1, {})
    cart.write_text(cart.read_text().replace("matched:", "spare: ds 9\nmatched:"))
    assert explore(cart, tmp_path, "--until", "matched == 5", rollouts=100).exit_code == 0
    assert (
        explore(cart, tmp_path, "--until", "matched == 5", "--fresh", rollouts=100).exit_code == 1
    )


@pytest.mark.parametrize("in_project", [False, True])
def test_it_goes_on_from_a_replay(tmp_path, in_project):
    shutil.copy(CARTS / "lock.asm", tmp_path / "main.asm")
    (tmp_path / "cart.toml").touch()
    folder = tmp_path / ("replays" if in_project else "elsewhere")
    folder.mkdir()
    keys = ["y", "up", "up", "b", "left", "select", "a", "down", "x", "x", "right"]
    lines = (f"{10 + 4 * n} {key}\n{12 + 4 * n} -\n" for n, key in enumerate(keys))
    (folder / "nearly.replay").write_text("".join(lines))
    options = () if in_project else ("--from", folder / "nearly.replay")
    assert (
        explore(tmp_path, tmp_path / "out", "--until", "won", *options, rollouts=1500).exit_code
        == 0
    )


def test_it_clicks_in_a_game_that_takes_the_pointer(tmp_path):
    (tmp_path / "cart.toml").write_text('[controls]\npads = 0\npointer = "Choose"\n')
    (tmp_path / "main.asm").write_text("""
    include "koma.inc"
    im 1
    ld a, POINTER_ON
    out (PORT_POINTER), a
frame:
    ei
    halt
    ld a, (POINTER_Y)
    cp 230
    jr c, frame
    out (PORT_FAIL), a
    org $38
    ret
""")
    assert explore(tmp_path, tmp_path / "out", rollouts=80).exit_code == 1
    (replay,) = replays(tmp_path / "out").values()
    assert replay.presses[-2].pointer.y >= 230


def test_a_game_may_scroll_by_its_map_s_address(tmp_path):
    (tmp_path / "map.asm").write_text("""
    include "lib.asm"
    section home
main:
    call frame_wait
    pressed PAD_SELECT
    jr z, main
    ld hl, LAYER0_MAP
    dec (hl)
    jr main
""")
    result = explore(tmp_path / "map.asm", tmp_path, rollouts=400)
    assert (result.exit_code, "400 rollouts" in result.output) == (0, True)


def test_a_bare_rom_that_polls_the_frame_number_does_not_hang(tmp_path):
    (tmp_path / "poll.bin").write_bytes(bytes([0x3A, 0, 0xA0, 0x18, 0xFB]))
    result = explore(tmp_path / "poll.bin", tmp_path, rollouts=2)
    assert (result.exit_code, replays(tmp_path)) == (0, {})


def test_it_replaces_no_file_that_it_did_not_write(tmp_path):
    (tmp_path / FAULTS[0]).write_text("0 a\n")
    explore(CARTS / "faulty.asm", tmp_path)
    assert (tmp_path / FAULTS[0]).read_text() == "0 a\n"
    assert len(replays(tmp_path)) == len(FAULTS) + 1
    (tmp_path / "search.json").write_text("[1]")
    assert "would replace" in explore(CARTS / "faulty.asm", tmp_path).output


@pytest.mark.parametrize("play", [[[5, []]], [[-1, [[9, 0, 0, 0]]]], [[-1, [[1, -1, 0, 0]]]], 7])
def test_a_damaged_search_is_named(tmp_path, play):
    (tmp_path / "search.json").write_text(json.dumps({"version": 1, "play": play}))
    result = explore(CARTS / "lock.asm", tmp_path)
    assert (result.exit_code, "this search is damaged" in result.output) == (1, True)


def test_a_misspelt_variable_is_refused_at_once(tmp_path):
    result = explore(CARTS / "lock.asm", tmp_path / "out", "--until", "wom")
    assert "wom is not defined" in result.output
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C")
def test_ctrl_c_keeps_what_was_found(tmp_path):
    command = [sys.executable, "-m", "console.cli", "explore", CARTS / "faulty.asm", "-o", tmp_path]
    with subprocess.Popen([*command, "--seconds", "1e6"], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"Found")
        process.send_signal(signal.SIGINT)
        assert b"see it: koma debug" in process.communicate(timeout=600)[0]
    assert replays(tmp_path)
    assert (tmp_path / "search.json").exists()


def test_the_last_line_gives_the_maximum_of_the_hint(tmp_path):
    result = explore(CARTS / "boss.asm", tmp_path, "--maximise", "clock - 100", rollouts=20)
    assert ", maximum -51, " in result.output.splitlines()[-1]
