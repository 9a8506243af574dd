"""The cart that `koma run` makes round a tune."""

import numpy as np

from console import Machine
from tests.cart.projects import write
from tests.commands import run_koma
from tests.listening import cart_of_files

KEYS_TOP, ROLL_FOOT = 206, 203


def column(pitch):
    return 4 * (pitch - 24) + 2


def test_notes_rise_from_their_keys_in_a_colour_for_each_track():
    machine = Machine(cart_of_files({"t.mml": "track { o4 c%40 e%40 } track { o2 g%80 }"}, "t.mml"))
    machine.run_frames(70)
    picture = machine.render_rgb().astype(int)
    is_note = picture.max(axis=2) > 120
    lines = {
        x: np.flatnonzero(is_note[:190, x]) for x in range(2, 320, 4) if is_note[:190, x].any()
    }
    assert {x: (rows[0], rows[-1]) for x, rows in lines.items()} == {
        column(43): (ROLL_FOOT - 69, 189),
        column(60): (ROLL_FOOT - 69, ROLL_FOOT - 30),
        column(64): (ROLL_FOOT - 29, 189),
    }
    lit = [picture[KEYS_TOP + 10, column(pitch)].tolist() for pitch in (64, 43, 60)]
    assert lit[:2] == [picture[185, column(pitch)].tolist() for pitch in (64, 43)]
    assert lit[0] != lit[1] and lit[2] not in lit[:2]
    assert machine.overruns == 0


def test_a_headless_run_of_a_looping_tune_ends_after_one_pass(tmp_path):
    write(tmp_path, {"a.mml": "c loop d"})
    arguments = ["run", str(tmp_path / "a.mml"), "--headless", "--wav", str(tmp_path / "a.wav")]
    assert run_koma(*arguments).exit_code == 0
    assert (tmp_path / "a.wav").stat().st_size == 44 + 48_000 * 4
