"""From the command to the first frame, and the memory that it takes, beside PyBoy."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.carts import games, longest_replay
from tests.benchmarks.harness import Row, empty_cache, koma_cost, python_cost
from tests.benchmarks.pyboy_peer import minimal_rom

PYBOY = """
import sys, pyboy
rom, window, *picture = sys.argv[1:]
peer = pyboy.PyBoy(rom, window=window, log_level="ERROR")
peer.tick()
if picture:
    peer.screen.image.save(*picture)
peer.stop(save=False)
"""
VIRTUAL_DISPLAY = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24")


def rows():
    with TemporaryDirectory() as folder:
        rom, picture = Path(folder, "minimal.gb"), Path(folder, "last.png")
        rom.write_bytes(minimal_rom())
        headless = ("--headless", "--screenshot", picture)

        ours = koma_cost("run", "shooter", "--frames", 1, *headless, rounds=6)
        peer = python_cost("-c", PYBOY, rom, "null", Path(folder, "peer.png"), rounds=5)
        work = "Command to the shooter's first frame"
        yield Row(f"{work}, as a PNG", "s", ours.seconds, "PyBoy", peer.seconds, limit=0.4)

        cold = koma_cost("run", "shooter", "--frames", 1, *headless, prepare=empty_cache)
        yield cold.row("the same, the first time ever, which builds the game")

        most = 0
        for game in games().values():
            playing = ("run", game, "--input", longest_replay(game), *headless)
            koma_cost("info", game, rounds=1)  # builds it
            most = max(most, koma_cost(*playing, rounds=1).mebibytes)
        memory = "Memory for a whole game headless, the most of any"
        yield Row(memory, "MiB", most, "PyBoy", peer.mebibytes, limit=80)

        if shutil.which(VIRTUAL_DISPLAY[0]):
            ours = koma_cost("run", "shooter", "--frames", 1, under=VIRTUAL_DISPLAY)
            peer = python_cost("-c", PYBOY, rom, "SDL2", under=VIRTUAL_DISPLAY)
            yield Row(f"{work}, in a window", "s", ours.seconds, "PyBoy", peer.seconds, limit=0.4)
