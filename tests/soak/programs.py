"""Targets for the assembler and the checker."""

from tests.asm.analysis.checking import PRELUDE
from tests.asm.analysis.test_cases import cases
from tests.soak import damage
from tests.soak.rounds import SAMPLES, Target, command, files


def assembler():
    given = {"a.asm": (SAMPLES / "language.asm").read_bytes()}

    def use():
        if command("build a.asm"):
            assert command("info a.koma"), "a cart that was built does not open"
        return command("asm a.asm --listing a.lst --symbols a.sym")

    return Target(given, {"a.asm": damage.text}, use)


def game():
    given = files("starter", "cart.toml", "main.asm", "tests/rules.asm")
    victims = dict.fromkeys(given, damage.text)
    given |= files("starter", "art/label.png", "art/space.png", "art/sprites.png")
    run = "run . --headless --frames 9 --profile"
    return Target(given, victims, lambda: command(run) and command("test --cycles 3000000"))


def checker():
    """Each round checks one of the programs that the checker's own tests have, damaged."""
    sources = [each.values[0].removeprefix(PRELUDE) for each in cases("mistakes") + cases("right")]

    def spoil(chance, _):
        source = damage.code(chance, chance.choice(sources).encode())
        return PRELUDE.encode() + (damage.text(chance, source) if chance.random() < 0.2 else source)

    def use():
        command("check a.asm")
        return command("info a.asm")

    return Target({"a.asm": (PRELUDE + sources[0]).encode()}, {"a.asm": spoil}, use)


def checked_game():
    target = game()
    return target._replace(victims={"main.asm": damage.code}, use=lambda: command("check"))


TARGETS = (assembler, game, checker, checked_game)
