"""Bugs planted in the shooter, each found from its symptom with the debugger alone."""

import shutil

import pytest

from cart.load import find_cart
from console import Machine
from console.debug import Debugger
from console.replay.format import read_replay

FRAMES = 1000


@pytest.fixture
def planted(tmp_path):
    def play(file, label, code):
        """Puts `code` under a label. Returns the debugger after some play, and the code's line."""
        folder = shutil.copytree(find_cart("shooter"), tmp_path / "shooter")
        head, tail = (folder / file).read_text().split(f"\n{label}:\n")
        (folder / file).write_text(f"{head}\n{label}:\n    {code}\n{tail}")
        debugger = Debugger(Machine(folder))
        debugger.play(read_replay(folder / "replays/clear.replay"), FRAMES)
        return debugger, (file, head.count("\n") + 3)

    return play


def test_a_stray_write_is_found_from_the_variable(planted):
    debugger, line = planted("weapons.asm", "shot_spent", "ld (lives - 1), ix")
    assert debugger.evaluate("lives") > 100
    assert debugger.last_write("lives").line[:2] == line


def test_an_unbalanced_stack_is_found_by_a_stack_breakpoint(planted):
    debugger, line = planted("hud.asm", "hud_refresh", "ld hl, $3FF0 : push hl")
    debugger.add_breakpoint(kind="stack")
    debugger.go_to(0)
    while not (stop := debugger.replay_frame()):
        assert debugger.position.frame < FRAMES
    assert "unbalanced stack" in stop.text
    assert debugger.call_stack()[0].pushed_bytes == 2
    assert debugger.last_write("sp", 2).line[:2] == line


def test_a_slow_frame_is_found_on_the_timeline_and_explained_by_its_profile(planted):
    slow = "ld hl, 0 : ld de, $8000 : ld bc, $2000 : ldir : ld de, $8000 : ld b, $20 : ldir"
    debugger, line = planted("hud.asm", "hud_refresh", slow)
    frame = debugger.history.overran.index(1)
    assert debugger.profile(frame).routines[0].name == "hud_refresh"
    costs = debugger.instruction_costs(frame)
    assert debugger.names.line(max(costs, key=lambda pc: costs[pc][1]))[:2] == line
