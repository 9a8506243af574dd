"""Makes replays/clear.replay: `python -m roms.shooter.tools.search`.

A beam search over saved states. Each step tries every direction from each of a few runs, with the
fire button held, and keeps the best that still have their ship. If none has, it goes back and
tries again with more runs.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from console import Machine, Pad
from roms.play_kit import write_replay
from roms.shooter.tools.watch import POWERS, Watch

GAME = Path(__file__).parents[1]
STEP_FRAMES = 10
BEAM = 5
WIDEST_BEAM = 160
LANDMARK_STEPS = 12  # between the places that the search can go back to
TITLE_FRAMES = 100
ENDING_FRAMES = 850
NONE = Pad(0)
DIRECTIONS = [a | b for a in (NONE, Pad.UP, Pad.DOWN) for b in (NONE, Pad.LEFT, Pad.RIGHT)]
SHOPPING = [
    ("speed", 1),
    ("missile", 1),
    ("drones", 2),
    ("laser", 1),
    ("drones", 3),
    ("shield", 1),
]


@dataclass(frozen=True)
class Run:
    state: bytes
    steps: tuple[Pad, ...]
    fidgets: int  # changes of direction, which cost a little so that the flying looks calm
    worth: float


def purchase(watch: Watch) -> Pad:
    powers = watch.powers()
    wanted = next((name for name, level in SHOPPING if powers[name] < level), None)
    return Pad.B if wanted and watch.read("power.meter") == POWERS.index(wanted) + 1 else NONE


def worth(watch: Watch) -> float:
    """Points, power and a hurt boss are good; so is being near a capsule, or else mid-screen."""
    x, y = watch.ship()
    racing = watch.read("terrain.speed", 2) > 256
    distance = abs(x - (230 if racing else 80)) + abs(y - 112) / 2
    for capsule in watch.actors("GROUP_CAPSULE"):
        if capsule.x > 0 and not racing:
            distance = min(distance, 2 * (abs(x - capsule.x) + abs(y - capsule.y)) - 500)
    powers = watch.powers()
    capsules = sum(min(powers[name], 3) * (POWERS.index(name) + 1) for name in POWERS)
    if not all(powers[name] >= level for name, level in SHOPPING):
        capsules += watch.read("power.meter")
    points = watch.read("score", 4) - 100 * watch.read("boss.health")
    return points + 900 * capsules - 2 * distance


def successors(watch: Watch, run: Run) -> Iterator[tuple[tuple[int, int], Run]]:
    """Each way on that keeps the ship, with the square of the screen that it ends in."""
    machine = watch.machine
    machine.load_state(run.state)
    last = run.steps[-1] if run.steps else NONE
    buttons = Pad.A | (purchase(watch) & ~last)
    for direction in DIRECTIONS:
        machine.load_state(run.state)
        machine.run_frames(STEP_FRAMES, buttons | direction)
        if not watch.read("ship_lost"):
            x, y = watch.ship()
            fidgets = run.fidgets + (direction != last & ~(Pad.A | Pad.B))
            steps = (*run.steps, buttons | direction)
            value = worth(watch) - 25 * fidgets
            yield (x // 24, y // 16), Run(machine.save_state(), steps, fidgets, value)


def advance(watch: Watch, runs: list[Run], beam: int) -> list[Run]:
    """The best runs a step later, no two in the same square."""
    best: dict[tuple[int, int], Run] = {}
    for run in runs:
        for square, successor in successors(watch, run):
            if square not in best or successor.worth > best[square].worth:
                best[square] = successor
    return sorted(best.values(), key=lambda run: -run.worth)[:beam]


def search(watch: Watch) -> Run:
    runs = [Run(watch.machine.save_state(), (), 0, 0)]
    landmarks, beam, stuck_at = [runs[:1]], BEAM, 0
    while True:
        step = len(runs[0].steps) + 1
        runs = advance(watch, runs, beam)
        if not runs:
            if beam >= WIDEST_BEAM:
                raise RuntimeError(f"no way past frame {TITLE_FRAMES + step * STEP_FRAMES}")
            beam, stuck_at = 2 * beam, step
            landmarks = landmarks[:-2] or landmarks[:1]
            runs = landmarks[-1]
            continue
        if step > stuck_at + LANDMARK_STEPS:
            beam = BEAM
        if step % LANDMARK_STEPS == 0:
            landmarks = [*landmarks[-11:], runs[:BEAM]]
        watch.machine.load_state(runs[0].state)
        if watch.in_ending():
            return runs[0]


def save(path: Path, steps: Sequence[Pad], score: int) -> None:
    pads = [NONE] * TITLE_FRAMES + [buttons for buttons in steps for _ in range(STEP_FRAMES)]
    end = len(pads) + STEP_FRAMES
    expected = [
        (end, "VIDEO_PALETTE_1 == palette_ending"),
        (end, f"score == {score}"),
        (end + ENDING_FRAMES, "overruns == 0"),
    ]
    about = "From power-on to the ending. Made by `python -m roms.shooter.tools.search`."
    write_replay(path, about, pads, expected)


def main(game: Path) -> None:
    watch = Watch(Machine(game))
    watch.machine.run_frames(TITLE_FRAMES)
    run = search(watch)
    save(game / "replays" / "clear.replay", run.steps, watch.read("score", 4))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else GAME)
