"""Files as each format version wrote them. They are never made again: a new version adds a folder.

In each, the cart adds one to a saved score for every frame that A is held, and shows the score
in the backdrop while a note sounds. The score starts at 100.
"""

from pathlib import Path

import numpy as np
import pytest

from console import Machine, Pointer
from console.session.saves.format import read_save
from console.statefile import read_state

STORED = Path(__file__).with_name("stored")


@pytest.fixture(params=["1"])
def folder(request):
    return STORED / request.param


@pytest.fixture
def played(folder):
    machine = Machine(folder / "game.koma")
    machine.play(folder / "from_power_on.replay")
    return machine


def test_a_stored_cart_follows_its_replay(played):
    assert (played.cart.title, played.frame) == ("Stored", 25)
    assert played.memory[played.symbols["score"]] == 108
    assert (played.render() == (108, 0, 0, 255)).all()


def test_a_version_1_cart_takes_no_notice_of_the_pointer(folder, played):
    loaded = read_state(folder / "quick.state")
    loaded.run_frames(3, pointer=Pointer(1, 2, left=True))
    played.run_frames(3)
    assert loaded.save_state() == played.save_state()


def test_a_version_2_state_and_replay_keep_the_pointer():
    """The cart shows the pointer's registers in the backdrop."""
    machine = read_state(STORED / "2/pointer.state")
    assert machine.render()[0, 0, :3].tolist() == [10, 20, 0x81]
    machine.play(STORED / "2/pointer.replay")
    assert machine.render()[0, 0, :3].tolist() == [30, 40, 0x82]


def test_a_stored_save_is_whole(folder, played):
    assert read_save(folder / "game.sav") == played.save_ram


def test_a_stored_state_is_the_machine_that_its_inputs_lead_to(folder, played):
    loaded = read_state(folder / "quick.state")
    assert loaded.save_state() == played.save_state()
    assert loaded.audio.any() and np.array_equal(loaded.audio, played.audio)


def test_a_stored_replay_carries_on_from_its_state(folder):
    machine = Machine(folder / "game.koma")
    machine.play(folder / "from_state.replay")
    assert (machine.frame, machine.save_ram[0]) == (45, 114)
