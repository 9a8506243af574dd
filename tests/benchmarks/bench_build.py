"""Building carts: opening one that has not changed, rebuilding after an edit, and many pictures."""

import os
import resource
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from cart.load import bundled_carts, load_cart
from tests.benchmarks.harness import Row, seconds
from tests.cart.projects import art, png, project


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def in_a_new_process(folder):
    code = "import sys, cart.load; cart.load.load_cart(sys.argv[1])"
    subprocess.run([sys.executable, "-c", code, folder], check=True)


def with_pictures(folder, pictures):
    """Sprites of 56 x 56 that share 200 colours: a thousand fill three quarters of the ROM."""
    sheet = art(56 + pictures, 56, colors=200)
    files = {f"art/{n}.png": png(sheet[:, n : n + 56]) for n in range(pictures)}
    lines = [f'p{n} = "{name}"' for n, name in enumerate(files)]
    return project(folder, "\n".join(["[sprites]", *lines]), files)


def rebuild_seconds(folder, file, comment):
    edits = count()

    def edit_and_load():
        with (folder / file).open("a") as source:
            source.write(f"\n{comment} {next(edits)}\n")
        load_cart(folder)

    load_cart(folder)
    return seconds(edit_and_load, rounds=4)


def rows():
    with TemporaryDirectory() as name, patch.dict(os.environ, KOMA_CACHE=f"{name}/cache"):
        largest = max(bundled_carts().values(), key=lambda path: len(load_cart(path).rom))
        game = shutil.copytree(largest, Path(name, "game"))
        opening = seconds(lambda: in_a_new_process(game), clock=children_seconds)
        yield Row(f"Open {largest.name}, unchanged, in a new process", "s", opening, target=0.2)
        rebuilding = rebuild_seconds(game, "main.asm", ";")
        yield Row(f"Rebuild {largest.name} after a source edit", "s", rebuilding, target=0.2)
        for pictures in (100, 1000):
            folder = with_pictures(Path(name, str(pictures)), pictures)
            whole = rebuild_seconds(folder, "cart.toml", "#")  # no import outlives the manifest
            yield Row(
                f"Build {pictures:,} pictures", "ms a picture", 1000 * whole / pictures, target=1
            )
