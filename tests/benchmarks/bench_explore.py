"""Coverage's cost, and what `koma explore` reaches beside random buttons."""

import random
import time

from cart.load import load_cart
from console import Machine
from console.board.coverage import Coverage
from console.machine import CartAssertion
from console.replay.format import read_replay
from console.testing.coverage import SourceCoverage
from console.testing.explore.search import Search
from console.testing.explore.worker import Target
from console.testing.explore.workers import InThisProcess
from tests.benchmarks import carts
from tests.benchmarks.harness import Row, seconds

GAMES = ("adventure", "shooter")
MOMENTS = (2, 8, 30)  # seconds of one core


def percent(cart, coverage):
    lines = SourceCoverage()
    lines.add(cart, coverage)
    ran, total = lines.line_counts
    return 100 * ran / total


def over_time(cart, coverage, advance):
    spent = 0
    for moment in MOMENTS:
        start = time.process_time() - spent
        while (spent := time.process_time() - start) < moment:
            advance()
        yield percent(cart, coverage)


def explored(cart):
    target = Target(cart)
    search = Search(target, InThisProcess(target), seed=0)
    return over_time(cart, search.frontier.coverage, search.advance)


def mashed(cart):
    """Any buttons but start, which would pause half the time, held for up to half a second."""
    machine, coverage, chance = Machine(cart), Coverage(), random.Random(0)
    machine.runner = coverage.runner

    def advance():
        buttons = chance.getrandbits(10 if chance.random() < 0.02 else 8)
        try:
            machine.run_frames(chance.randint(1, 30), buttons)
        except CartAssertion:
            machine.reset()

    return over_time(cart, coverage, advance)


def cost_row():
    cart = load_cart("shooter")
    replay = read_replay(carts.longest_replay(cart.origin))

    def play(runner=None):
        machine = Machine(cart)
        machine.runner = runner or machine.runner
        machine.play(replay, 6000)

    ratio = seconds(lambda: play(Coverage().runner), rounds=3) / seconds(play, rounds=3)
    return Row("The shooter's frames with coverage, as a multiple of plain", "x", ratio, target=1.5)


def rows():
    yield cost_row()
    for name in GAMES:
        cart = load_cart(name)
        for moment, ours, theirs in zip(MOMENTS, explored(cart), mashed(cart), strict=True):
            work = f"Lines of `{name}` that `koma explore` has run after {moment} s on one core"
            yield Row(work, "%", ours, "random buttons", theirs, higher_is_better=True)
