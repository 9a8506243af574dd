"""The checker: its time beside a build's, what it finds, and the run-time checks' cost."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from cart.build.check import check_of
from cart.load import load_cart
from console import Machine
from console.debug.checks import Checks
from tests.benchmarks import carts
from tests.benchmarks.harness import Row, empty_cache, koma_cost, seconds
from tests.benchmarks.planted_faults import (
    deleted_pairs,
    deleted_pops,
    pairs_round_calls_alone,
    sample,
)

ROUTINE = """
    section banked
step_{0}:
    ld b, 8
    ld hl, cells
.next:
    push bc
    ld a, (hl)
    cp {1}
    call c, text_char
    call read_hl
    pop bc
    djnz .next
    pen 1, 1, INK_GOLD
    ret
"""


def rows():
    with TemporaryDirectory() as name:
        for game, path in carts.games().items():
            project = shutil.copytree(path, Path(name, game))
            build = koma_cost("info", project, rounds=2, prepare=empty_cache).seconds
            check = koma_cost("check", project, rounds=2, prepare=empty_cache).seconds
            yield Row(
                f"`koma check {game}`, to a cold build alone", "x", check / build, target=1.25
            )
        small, large = (check_seconds(Path(name), count) for count in (400, 4000))
        yield Row("checking ten times the code, to checking once", "x", large / small, target=11)
    for game, path in carts.games().items():
        if replay := next(path.glob("replays/clear.replay"), None):
            ratio = run_seconds(path, replay, True) / run_seconds(path, replay, False)
            yield Row(f"`{game}` with every run-time check, to plain", "x", ratio, target=4)
    for kind, target in ((deleted_pops, 95), (deleted_pairs, 80), (pairs_round_calls_alone, 80)):
        faults = sample(kind, 100 if kind is deleted_pops else None)
        share = 100 * sum(fault.is_found() for fault in faults) / len(faults)
        work = f"{kind.__name__.replace('_', ' ')} found, of {len(faults)} in the games"
        yield Row(work, "%", share, target=target, higher_is_better=True)


def check_seconds(folder, routines):
    calls = "".join(f"    dw step_{n}\n" for n in range(routines))
    source = '    include "lib.asm"\n    section ram\ncells: ds 8\n    section home\nmain: jr $\n'
    source += f"    section data\n{calls}" + "".join(
        ROUTINE.format(n, n % 256) for n in range(routines)
    )
    (folder / "large.asm").write_text(source)
    cart = load_cart(folder / "large.asm")
    return seconds(lambda: check_of(cart).findings(), rounds=2)


def run_seconds(path, replay, is_checked):
    cart = load_cart(path)
    checks = Checks(cart)

    def run():
        machine = Machine(cart)
        if is_checked:
            checks.attach(machine)
        machine.play(replay, 6000)

    return seconds(run, rounds=3)
