"""Targets for the assembler, the checker, and a game that is rebuilt as it runs."""

from contextlib import closing
from pathlib import Path

import pytest

from asm.analysis.flow.routines import Flows
from cart.build.builder import Builder
from cart.build.check import check_of
from cart.load import load_cart
from tests.asm.analysis.checking import PRELUDE, cases
from tests.console.session.reload.test_reload import MANIFEST, WALKER, Project
from tests.soak import damage
from tests.soak.rounds import SAMPLES, Target, command, files, reading


def assembler():
    given = {"a.asm": (SAMPLES / "language.asm").read_bytes()}

    def use():
        if command("build a.asm"):
            assert command("info a.koma"), "a cart that was built does not open"
        return command("asm a.asm --listing a.lst --symbols a.sym")

    return Target(given, {"a.asm": damage.text}, use)


def game():
    given = files("starter", "cart.toml", "main.asm", "tests/rules.asm")
    mutators = dict.fromkeys(given, damage.text)
    given |= files("starter", "art/label.png", "art/space.png", "art/sprites.png")
    run = "run . --headless --frames 9 --profile"
    return Target(given, mutators, lambda: command(run) and command("test --cycles 3000000"))


def checker():
    """Each round checks one of the programs that the checker's own tests have, damaged."""
    sources = [text for _, text in cases("mistakes") + cases("right")]
    builder, flows = Builder(), Flows()

    def mutate(chance, _):
        source = damage.code(chance, chance.choice(sources).encode())
        return PRELUDE.encode() + (damage.text(chance, source) if chance.random() < 0.2 else source)

    def use():
        cart = load_cart("a.asm", builder=builder)
        found = check_of(cart).findings()
        assert check_of(cart, flows).findings() == found, "earlier checks change the findings"
        assert all(each.where.line for each in found), "a finding has no line"

    return Target({"a.asm": (PRELUDE + sources[0]).encode()}, {"a.asm": mutate}, reading(use))


def checked_game():
    target = game()
    return target._replace(mutators={"main.asm": damage.code}, use=lambda: command("check"))


def reloads():
    """A game runs on while its files are damaged and mended, and keeps its state if it can."""
    given = files("starter", "art/space.png", "art/sprites.png")
    texts = {"main.asm": WALKER.encode(), "cart.toml": MANIFEST.encode(), "theme.mml": b"l1 cde"}

    def use(chance, steps):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("console.session.build_thread.WAIT_SECONDS", None)
            game = Project(Path.cwd())
            with closing(game.session) as session:
                game.switch()
                for _ in range(steps):
                    name = chance.choice([*texts, *["main.asm"] * 4])
                    mutate = damage.code if name == "main.asm" else damage.text
                    game.builds.request({Path(name).absolute(): mutate(chance, texts[name])})
                    session.tick(0)
                    game.settle()
                    session.resume()
                    session.tick(3)
                    if chance.random() < 0.2:
                        session.step("frame", backwards=True)
        return True

    return Target(given | texts, {"main.asm": lambda _, data: data}, use, 12)


TARGETS = (assembler, game, checker, checked_game, reloads)
