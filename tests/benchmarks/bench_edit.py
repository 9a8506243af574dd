"""Painting in `koma edit` while the game plays. OpenGL's share is left out. There is no peer."""

import shutil
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from PIL import Image

from cart.build.builder import ROMS
from console.documents.project import AssetName
from tests.benchmarks.bench_edit_maps import playing
from tests.benchmarks.harness import FRAME_MS, Row
from tests.console.ui.stage import Stage

SIDE = 1024
MOVES = 24
NEW_FRAMES = 9


def make_project(folder):
    """The adventure, with a large sheet made of its own tiles."""
    project = shutil.copytree(ROMS / "adventure", Path(folder, "game"))
    tiles = np.asarray(Image.open(project / "maps/tiles.png").convert("RGBA"))
    Image.fromarray(np.tile(tiles, (64, 64, 1))[:SIDE, :SIDE]).save(project / "art/sheet.png")
    return project


def stroke_ms(author, asset):
    """For each move of the pencil: the window's own time, and the time until the game shows it."""
    art = author.shell.workspaces[0]
    author.context.open(asset, title=art.title)
    author.wait()
    canvas, window, whole = art.view.canvas, [], []
    x, y = canvas.on_screen(2, 2)
    author.point(x, y)
    author.press()
    step = max(canvas.zoom, 4)
    for move in range(1, MOVES + 1):
        author.move(x + move % 12 * step, y + move // 12 * step + move % 2 * 3 * step)
        changes, began = author.project.changes, (time.thread_time(), time.process_time())
        author.wait(1)
        author.game.tick(1)
        if author.project.changes != changes:
            window.append(time.thread_time() - began[0])
            whole.append(time.process_time() - began[1])
    author.press(down=False)
    assert not author.game.builds.error, author.game.builds.error
    return statistics.mean(window) * 1e3, statistics.mean(whole) * 1e3


def new_frame_ms(author, asset):
    """From the key that duplicates a frame, until the game has it."""
    author.context.open(asset, title=author.shell.workspaces[0].title)
    author.wait()
    times, count = [], f"img_{asset.name}_count"
    before = author.game.session.machine.symbols[count]
    author.hold("mod_alt")
    for _ in range(NEW_FRAMES):
        began = time.process_time()
        author.hold("n")
        author.game.tick(1)
        times.append(time.process_time() - began)
        author.hold("n", down=False)
        author.wait()
    author.hold("mod_alt", down=False)
    assert author.game.session.machine.symbols[count] == before + NEW_FRAMES
    return statistics.median(times) * 1e3


def rows():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        author = playing(make_project(folder), stage := Stage(), patch)
        for name, asset in (
            ("hero", AssetName("sprites", "hero")),
            ("slime, an animation", AssetName("animations", "slime")),
        ):
            work = f"A new frame of the adventure's {name}, to the running game"
            yield Row(work, "ms", new_frame_ms(author, asset), target=2 * FRAME_MS)
        for name, asset in (
            ("the adventure's hero", AssetName("sprites", "hero")),
            ("the adventure's tiles", AssetName("maps", "isle")),
            ("a 1,024 x 1,024 sheet", AssetName("tiles", "sheet")),
        ):
            if asset.name == "sheet":
                author.project.manifest.add(*asset, file="art/sheet.png", size=16)
            window, whole = stroke_ms(author, asset)
            yield Row(f"A frame of the editor, painting {name}", "ms", window, target=FRAME_MS)
            yield Row("That stroke, to the running game", "ms", whole, target=2 * FRAME_MS)
        author.close()
        stage.close()
