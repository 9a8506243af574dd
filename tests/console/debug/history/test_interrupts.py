"""Ctrl-C at any line of any operation leaves a history that is true."""

import random
import sys
from dataclasses import replace

import pytest

from console import Machine, Pad
from console.debug import Debugger
from console.debug.comparison import Comparison
from tests.console.debug.toy import build, debug
from tests.interrupts import interrupted


def reload(debugger):
    after = Machine(debugger.machine.cart)
    after.load_state(debugger.machine.save_state())
    after.insert(replace(after.cart, rom=after.cart.rom + b"more"))
    debugger.reload(after, moves_things=False)


OPERATIONS = {
    "run": lambda d: d.run(6, Pad.B),
    "run to a breakpoint": lambda d: (d.add_breakpoint("age"), d.run(2, Pad.B)),
    "replay": lambda d: [d.replay_frame() for _ in range(5)],
    "go": lambda d: (d.go_to(1), d.go_to(9)),
    "step": lambda d: (d.step("over"), d.step("frame"), d.step("line", backwards=True)),
    "write": lambda d: d.write_memory("held", b"\x55\x66"),
    "reload": reload,
    "ask": lambda d: (d.last_write("once"), d.profile(), d.call_stack(), list(d.trace(3))),
}


def start():
    """In the past, and in the middle of a frame."""
    debugger = debug()
    for frame in range(9):
        debugger.run_frame(frame % 3)
    debugger.go_to(6)
    debugger.run_to("update")
    return debugger


def check_against_a_new_run(debugger):
    history, here, state = debugger.history, debugger.position, debugger.machine.save_state()
    fresh = Debugger(Machine(build()))
    fresh.follow(debugger.buttons())
    fresh.history.edits = list(history.edits)
    fresh._travel(history.end)
    for name in ("pad1", "busy_t_states", "overran", "printed", "end"):
        assert getattr(history, name) == getattr(fresh.history, name), name
    fresh.go_to(here)
    assert fresh.machine.save_state() == state
    for position in (0, 7, history.end):
        debugger.go_to(position), fresh.go_to(position)
        assert debugger.machine.save_state() == fresh.machine.save_state()
    assert debugger.profile() == fresh.profile()


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_that_is_cut_short_leaves_a_true_history(name, monkeypatch):
    monkeypatch.setattr("console.debug.history.history.SNAPSHOT_SPACING_FRAMES", range(2, 2))
    operation, debugger = OPERATIONS[name], start()
    lines = interrupted(lambda: operation(debugger), sys.maxsize)
    for line in random.Random(0).sample(range(lines), min(lines, 20)):
        debugger = start()
        interrupted(lambda debugger=debugger: operation(debugger), line)
        check_against_a_new_run(debugger)


def test_a_comparison_goes_on_after_an_interrupt():
    cart = build()
    for line in range(0, 900, 70):
        comparison = Comparison(start(), cart)
        interrupted(comparison.run, line)
        assert (comparison.run(), comparison.frames_compared) == (None, 9)


def test_a_snapshot_that_is_cut_short_still_counts_toward_the_cap(monkeypatch):
    monkeypatch.setattr("console.debug.history.history.SNAPSHOT_SPACING_FRAMES", range(2, 2))
    debugger = debug()
    snapshots = debugger.history.snapshots

    def interrupt_once(_):
        del snapshots._own_bytes
        raise KeyboardInterrupt

    snapshots._own_bytes = interrupt_once  # the last step of adding one
    with pytest.raises(KeyboardInterrupt):
        debugger.run(2)
    debugger.go_to(1)
    assert snapshots.size_bytes == debug(frames=2).history.snapshots.size_bytes
