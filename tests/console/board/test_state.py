import hashlib
import pickle
import subprocess
import sys

import pytest

from console import Failure, Machine, Pad
from console.statefile import read_state, write_state
from tests.carts import COUNTER, cart_of


@pytest.fixture(scope="module")
def cart():
    return cart_of(COUNTER)


def played(machine, frames, drawn=False):
    for _ in range(frames):
        machine.run_frames(1, Pad.START if machine.frame % 50 == 9 else Pad.A | Pad.DOWN)
        if drawn:
            machine.render(), machine.audio
    return machine


def everything(machine):
    return machine.save_state() + machine.render().tobytes() + machine.audio.tobytes()


@pytest.mark.parametrize("name", ["spin", "shooter", "territory", "ballpark"])
def test_loading_then_running_equals_never_having_stopped(name):
    straight = played(Machine(name), 400, drawn=True)
    resumed = Machine(straight.cart)
    resumed.load_state(played(Machine(straight.cart), 250).save_state())
    assert everything(played(resumed, 150)) == everything(straight)


def test_a_pickled_machine_carries_on_in_another_process(cart):
    machine = played(Machine(cart), 20)
    assert machine.symbols["lives"]
    program = (
        "import hashlib, pickle, sys; m = pickle.load(sys.stdin.buffer); m.run_frames(9, 16);"
        "print(hashlib.md5(m.save_state() + m.render().tobytes() + m.audio.tobytes()).hexdigest())"
    )
    answer = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(machine))
    machine.run_frames(9, Pad.A)
    assert answer.decode().strip() == hashlib.md5(everything(machine)).hexdigest()


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 2]) + data[index + 1 :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda state: b"", "not a Koma-80 state"),
        (lambda state: flipped(state, 9), "newer"),
        (lambda state: flipped(state, 8), "damaged"),
        (lambda state: flipped(state, 60), "damaged"),
        (lambda state: flipped(state, 300_000), "damaged"),
        (lambda state: state[:-1], "damaged"),
        (lambda state: state + b"\0", "too large"),
        (lambda state: Machine(cart_of(" halt")).save_state(), "another cart"),
    ],
)
def test_a_bad_state_is_refused_by_name_and_changes_nothing(cart, damage, cause):
    machine = Machine(cart)
    bad = damage(machine.save_state())
    before = played(machine, 3).save_state()
    with pytest.raises(Failure, match=cause):
        machine.load_state(bad)
    assert machine.save_state() == before


def test_a_state_file_is_small_and_carries_its_cart(cart, tmp_path):
    machine, path = played(Machine(cart), 20), tmp_path / "one.state"
    write_state(path, machine)
    assert everything(read_state(path)) == everything(machine)
    assert path.stat().st_size < len(machine.save_state()) / 10


def test_a_damaged_state_file_is_refused_or_reads_the_same(cart, tmp_path):
    machine, path = played(Machine(cart), 20), tmp_path / "one.state"
    write_state(path, machine)
    good, refusals = path.read_bytes(), 0
    for index in [*range(24), *range(24, len(good), 101)]:
        path.write_bytes(flipped(good, index))
        try:
            assert read_state(path).save_state() == machine.save_state()
        except Failure as error:
            assert "one.state" in str(error)
            refusals += 1
    assert refusals > 24
