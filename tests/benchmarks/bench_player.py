"""The player and the debugger's panels, 30 seconds into the shooter, without OpenGL's share."""

import gc
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from cart.load import find_cart
from console.ui.debugger.panels.docking import make_groups
from console.ui.shelf.shelf import Shelf, find_carts
from tests.benchmarks.carts import longest_replay
from tests.benchmarks.harness import FRAME_MS, Row, seconds
from tests.console.ui.debugger.user import User
from tests.console.ui.stage import Stage

FRAMES = 1800
WINDOW = (960, 720)


def rows():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        project = shutil.copytree(find_cart("shooter"), Path(folder, "shooter"))
        replay = longest_replay(project)
        stage = Stage()
        game = stage.play(project, watch=True, input=replay)
        gc.freeze()  # as the window does
        game.tick(FRAMES)
        yield Row(
            "Save to screen, 30 s into the shooter", "s", save_to_screen(game, project), target=0.3
        )
        frame = seconds(lambda: (game.tick(1), game.pictures(WINDOW)), 20, 3)
        yield Row("A frame of play, with history, picture and sound", "ms", frame * 1000)
        yield from panel_rows(game, patch)
        stage.close()
        shelf = seconds(lambda: Shelf(stage, find_carts(Path(folder))).pictures(WINDOW), rounds=3)
        yield Row("Reading and drawing the shelf", "ms", shelf * 1000)


def save_to_screen(game, project):
    """The worst of three saves, each of which changes the ROM."""
    main, times = project / "main.asm", []
    for number in range(1, 4):
        text = main.read_text()
        for _ in range(20):  # the last build is checked meanwhile
            game.tick(0)
            time.sleep(0.05)
        main.write_text(f"{text}\n    section home\n    db {number}\n")
        old, start = game.session.debugger, time.process_time()
        while game.session.debugger is old or game.session.run.catch_up:
            game.tick(0)
            assert not game.builds.error, game.builds.error
        game.pictures(WINDOW)
        times.append(time.process_time() - start)
        assert game.session.machine.frame == FRAMES
    return max(times)


def panel_rows(game, patch):
    """Each redraw follows a move, so no panel can reuse its last answer."""
    draw, spent = {}, {}
    for panel in (panel for group in make_groups().values() for panel in group):
        draw[panel.title] = type(panel).draw

        def timed(self, context):
            start = time.thread_time()
            draw[self.title](self, context)
            spent.setdefault(self.title, []).append(time.thread_time() - start)

        patch.setattr(type(panel), "draw", timed)
    user = User(game, patch)
    user.click("Outlines")
    user.click_pixel(160, 120)
    for title in draw:
        user.open(title)
        spent.clear()
        for _ in range(7):
            user.context.go_to(game.session.machine.frame - 1)
            user.wait(1)
        yield Row(f"Debugger panel: {title}", "ms", sorted(spent[title])[3] * 1000, target=FRAME_MS)
    user.open("Source")
    game.session.resume()
    whole = seconds(lambda: (game.tick(1), user.wait(1)), 30, 3)
    yield Row("A frame of play with the debugger open", "ms", whole * 1000, target=FRAME_MS)
    user.close()
