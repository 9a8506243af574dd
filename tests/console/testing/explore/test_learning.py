"""What the search works out about a game's variables, and what it keeps."""

import tracemalloc
from pathlib import Path

import numpy as np

from cart.load import load_cart
from console import Pad
from console.testing.explore.archive import Goal, Merit, Moment, Place
from console.testing.explore.position import NOWHERE
from console.testing.explore.steps import Step
from console.testing.explore.supplies import Supplies
from console.testing.explore.variables import Variables
from console.testing.explore.worker import Job, Target, Worker

CARTS = Path(__file__).parent / "carts"


def table(*rows):
    return lambda columns: np.array(rows)[:, columns]


def test_the_library_s_variables_are_told_from_the_game_s():
    variables = Variables(load_cart("adventure"))
    own = {name for name, is_own in zip(variables.names, variables.is_own, strict=True) if is_own}
    assert {"hearts", "game.keys", "LAYER0_MAP"} <= own
    assert not own & {"frame_count", "actors[0].health", ""}


def test_a_trial_finds_the_code_at_a_countdown_s_end_only_if_the_play_counts_it_down():
    cart = load_cart(CARTS / "boss.asm")
    worker, health = Worker(Target(cart, maximise="won")), Variables(cart).names.index("health")

    def gain(wait, steps):
        return worker.try_values(None, (Step(wait),), steps, health, range(1, 2))

    hits = [gain(wait, (Step(1, Pad.A), Step(2))) for wait in range(10, 60)]
    assert sum(each.hint for each in hits) == 4  # the frames in which the boss is open
    assert all(bool(each.marks) == bool(each.hint) for each in hits)
    assert gain(47, (Step(3),)) == (set(), 0)


def test_a_kept_state_takes_no_more_memory_than_the_cap_counts():
    worker = Worker(Target(load_cart(CARTS / "boss.asm")))
    job = Job(None, (Step(9),), (Step(1),), NOWHERE, np.zeros(0, int), *[False] * 4)
    worker.run_all([job])
    tracemalloc.start()
    states = [report.start for report in worker.run_all([job] * 20)]
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert taken < sum(map(len, states)) + 200_000


def test_spending_one_supply_on_another_is_no_loss():
    supplies = Supplies(2)
    supplies.columns = np.arange(2)
    assert supplies.losses(table([3, 0], [2, 1], [1, 1], [1, 0])) == [0, 0, 1, 2]


def test_an_omen_is_what_only_doomed_moments_show():
    supplies = Supplies(3)  # is_hit, is_flying, and a clock
    for n in range(6):
        supplies.learn(np.array([0, 1, n % 2]), is_doomed=False)
        supplies.learn(np.array([1, 0, n % 2]), is_doomed=True)
    rows = table([0, 1, 0], [0, 1, 1], [1, 1, 0], [0, 0, 0])
    assert supplies.omens(rows) == [False, False, True, True]


def test_a_moment_is_doomed_if_all_play_from_it_loses_in_the_same_frames():
    doomed, risky, survivable = (Moment(None, ()) for _ in range(3))
    for n in range(3):
        doomed.note_loss(96 + n, 8)
        risky.note_loss(50 * n, 8)
        survivable.note_loss(96 + n, 8)
    survivable.note_loss(200, None)
    assert [each.is_doomed for each in (doomed, risky, survivable)] == [True, False, False]


def test_a_place_takes_a_healthier_moment_and_keeps_it():
    weak, strong = (Moment(None, (), merit=Merit(supplies=n)) for n in (1, 2))
    place = Place(weak)
    for moment in (strong, weak):
        place.offer(moment.merit, lambda moment=moment: moment)
    assert place.moment is strong


def test_places_that_turn_out_to_be_one_are_merged():
    goal = Goal(Moment(None, ()))
    for key in (1, 2):
        goal.add(key, Moment(None, ()))
    kept = goal.places[1]
    goal.refile(goal.places[2], 1)
    assert goal.places == {1: kept}
