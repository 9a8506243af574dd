"""The library's perspective floor, in the Z80's time: what a view adds to a frame."""

from pathlib import Path
from tempfile import TemporaryDirectory

from console.debug import Debugger
from tests.benchmarks.harness import Row
from tests.cart.projects import built, png
from tests.roms.lib.test_floor import GROUND, MAIN, look, sprite


def busy_t_states(cart, lines, thing=b""):
    debugger = Debugger(look(cart, 0j, 0, 40, lines, thing))
    debugger.run_frame()
    return debugger.history.busy_t_states[-1]


def rows():
    with TemporaryDirectory() as folder:
        files = {"main.asm": MAIN, "ground.png": png(GROUND)}
        cart = built(Path(folder), '[bitmaps]\nground = "ground.png"', files).cart
    view = (0, 59, 240)
    without, floor = busy_t_states(cart, (0, 0, 0)), busy_t_states(cart, view)
    yield Row("A perspective floor of 180 lines, each frame", "T-states", floor - without)
    with_sprite = busy_t_states(cart, view, sprite(300 + 40j))
    yield Row("A sprite that stands on it, in view", "T-states", with_sprite - floor)
