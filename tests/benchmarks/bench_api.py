"""The Python API's calls that no other benchmark times, 30 seconds into the shooter."""

import pickle
from pathlib import Path
from tempfile import TemporaryDirectory

from console import Z80, Machine
from console.statefile import read_state, write_state
from tests.benchmarks.carts import longest_replay
from tests.benchmarks.harness import Row, seconds


def rows():
    machine, cpu = Machine("shooter"), Z80()
    machine.play(longest_replay(machine.cart.origin), 1800)
    memory, lives = machine.memory, machine.symbols["lives"]

    def rewrite():
        memory[lives] += 0

    for work, call in (
        ("`render()`", machine.render),
        ("`audio`", lambda: machine.audio),
        ("Reading and writing a byte of `memory`", rewrite),
        ("Reading all 64 KiB of `memory`", lambda: memory[:]),
        ("`Z80.step()`", cpu.step),
    ):
        yield Row(work, "µs", seconds(call, calls=200) * 1e6)

    with TemporaryDirectory() as folder:
        path = Path(folder, "a.state")
        for work, call in (
            ("`Machine(cart)`", lambda: Machine(machine.cart)),
            ('`Machine("shooter")`', lambda: Machine("shooter")),
            ("the same, and its `symbols`", lambda: Machine("shooter").symbols),
            ("Pickling and unpickling a `Machine`", lambda: pickle.loads(pickle.dumps(machine))),
            ("`write_state`", lambda: write_state(path, machine)),
            ("`read_state`", lambda: read_state(path)),
        ):
            yield Row(work, "ms", seconds(call, rounds=4) * 1e3)
