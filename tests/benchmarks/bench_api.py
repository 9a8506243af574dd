"""The Python API's calls that no other benchmark times, 30 seconds into the shooter."""

import pickle
from pathlib import Path
from tempfile import TemporaryDirectory

from console import Z80, Machine
from console.statefile import read_state, write_state
from tests.benchmarks import carts
from tests.benchmarks.harness import Row, seconds


def rows():
    machine, cpu = Machine("shooter"), Z80()
    machine.play(carts.longest_replay(machine.cart.origin), 1800)
    memory, lives = machine.memory, machine.symbols["lives"]

    def rewrite():
        memory[lives] += 0

    for work, call in (
        ("`render()`", machine.render),
        ("`audio`", lambda: machine.audio),
        ("Reading and writing a byte of `memory`", rewrite),
        ("Reading all 64 KiB of `memory`", lambda: memory[:]),
        ("`Machine(cart)`, from a loaded cart", lambda: Machine(machine.cart)),
        ("`Z80.step()`", cpu.step),
    ):
        yield Row(work, "µs", seconds(call, calls=200) * 1e6)

    with TemporaryDirectory() as folder:
        path = Path(folder, "a.state")
        yield from cart_rows(machine, path)
        yield from cart_rows(Machine(carts.full(Path(folder, "full"))), path)


def cart_rows(played, path):
    """The calls whose time grows with the cart."""
    origin = played.cart.origin
    machine = Machine(origin)  # from the cache, as in any run but the first
    machine.load_state(played.save_state())
    for work, call in (
        (f'`Machine("{origin.name}")`', lambda: Machine(origin)),
        ("the same, and its `symbols`", lambda: Machine(origin).symbols),
        ("pickling and unpickling it", lambda: pickle.loads(pickle.dumps(machine))),
        ("`write_state` and `read_state`", lambda: (write_state(path, machine), read_state(path))),
    ):
        yield Row(work, "ms", seconds(call, rounds=3) * 1e3)
