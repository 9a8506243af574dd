"""The Map workspace while the game plays. OpenGL's share is left out. There is no peer."""

import shutil
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from cart.assets.maps.model import FLIP_DIAGONAL, TILE_MASK
from cart.build.builder import ROMS
from console.documents.maps import objects
from console.documents.maps.brushes import BrushMode
from console.documents.maps.layers import OBJECTS, TILES, MapDocument, moved
from console.documents.project import AssetName, Project
from tests.benchmarks.harness import FRAME_MS, Row
from tests.console.ui.editors.editing import Author
from tests.console.ui.stage import Stage

SIDE = 512
MOVES = 16
LARGE = "a 512 x 512 map of three layers"


def with_large_map(folder):
    """The adventure, with its crypt made of copies of the isle."""
    project = Project(shutil.copytree(ROMS / "adventure", Path(folder, "large")))
    isle, crypt = (
        project.open(project.folder / f"maps/{n}.tmx", MapDocument) for n in ("isle", "crypt")
    )
    crypt.resize((SIDE, SIDE))
    for source, layer in zip(isle.map.of_kind(TILES), crypt.map.of_kind(TILES), strict=True):
        crypt.set_cells(layer, np.tile(isle.map.cells(source), (18, 13))[:SIDE, :SIDE], "")
    project.save()
    return project.folder


def drag_ms(author, name, zoom, mode=BrushMode.STAMP, button=0):
    """For each move of the mouse: the panels' time; the window's, with taking in the new build;
    and the time until the game shows it.
    """
    workspace = next(each for each in author.shell.workspaces if each.title == "Map")
    author.context.open(AssetName("maps", name))
    author.wait()
    opened, brush = workspace.opened, workspace.tiles.brush
    brush.mode, brush.stamp = mode, opened.map.cells(opened.layer).max(keepdims=True)
    opened.canvas.look_at(*(side / 2 for side in opened.map.size_pixels), zoom)
    author.wait()
    x, y = opened.canvas.on_screen(*(side / 2 for side in opened.map.size_pixels))
    author.point(x, y)
    author.press(button)
    panels, window, whole, draw = [], [], [], author.shell.draw

    def timed_draw():
        began = time.thread_time()
        draw()
        panels.append(time.thread_time() - began)

    author.shell.draw = timed_draw
    for move in range(1, MOVES + 1):
        author.move(x + move * 12, y + move % 2 * 16)
        began = time.thread_time(), time.process_time()
        author.wait(1)
        author.game.tick(1)
        window.append(time.thread_time() - began[0])
        whole.append(time.process_time() - began[1])
    del author.shell.draw
    author.press(button, down=False)
    author.wait()
    assert not author.game.builds.error, author.game.builds.error
    assert bool(author.project.undo()) == (button == 0)
    return (
        statistics.mean(panels) * 1e3,
        statistics.mean(window) * 1e3,
        statistics.median(whole) * 1e3,
    )


def new_tile_ms(author):
    document = author.project.open(author.project.folder / "maps/isle.tmx", MapDocument)
    times = []
    for flips in range(1, 8):  # each lies on the ground in another way, which makes another tile
        layer = document.map.of_kind(TILES)[1]
        cells = document.map.cells(layer).copy()
        cells[2, flips] = cells.max() & TILE_MASK | flips * FLIP_DIAGONAL
        began = time.process_time()
        document.set_cells(layer, cells, "")
        author.wait(1)
        times.append(time.process_time() - began)
    while author.project.undo():
        author.wait(1)
    return statistics.median(times) * 1e3


def object_ms(author, name, change):
    """`change` is given the document, its last layer of objects and a number."""
    asset = AssetName("maps", name)
    author.context.open(asset)
    author.wait()
    document, times = author.project.open(author.project.entry(asset).path(), MapDocument), []
    for number in range(9):
        rom, began = author.game.session.machine.cart.rom, time.process_time()
        change(document, document.map.of_kind(OBJECTS)[-1], number)
        author.wait(1)
        author.game.tick(1)
        times.append(time.process_time() - began)
        assert author.game.session.machine.cart.rom != rom, author.game.builds.error
    while author.project.undo():
        author.wait(1)
    return statistics.median(times) * 1e3


def move_object(document, layer, number):
    objects.move_objects(document, layer, [number], 40, 8)


def place_object(document, layer, number):
    copy = moved(layer.node.items("objects")[number], 24, 16)
    objects.add_objects(document, layer, [copy], "")


def object_rows(author, name, what):
    for verb, change in (("Moving", move_object), ("Placing", place_object)):
        work = f"{verb} an object on {what}, to the running game"
        yield Row(work, "ms", object_ms(author, name, change), target=2 * FRAME_MS)


def playing(folder, stage, patch):
    patch.setattr("console.session.build_thread.WAIT_SECONDS", None)
    author = Author(folder, stage, patch)
    author.game.session.resume()
    author.game.tick(120)
    return author


def rows():
    with TemporaryDirectory() as folder:
        shooter = shutil.copytree(ROMS / "shooter", Path(folder, "shooter"))
        for project, measure in ((shooter, shooter_rows), (with_large_map(folder), large_rows)):
            with pytest.MonkeyPatch.context() as patch:
                author = playing(project, stage := Stage(), patch)
                yield from measure(author)
                author.close()
                stage.close()


def shooter_rows(author):
    *_, whole = drag_ms(author, "stage1", 1)
    yield Row("A cell of the shooter's map, to the running game", "ms", whole, target=2 * FRAME_MS)


def large_rows(author):
    *_, whole = drag_ms(author, "isle", 1)
    yield Row(
        "A cell of the adventure's map, to the running game", "ms", whole, target=2 * FRAME_MS
    )
    yield Row("A tile that is new to that map", "ms", new_tile_ms(author), target=2 * FRAME_MS)
    yield from object_rows(author, "isle", "the adventure's map")
    panels, window, whole = drag_ms(author, "crypt", 1)
    yield Row(f"A frame of the panels, painting {LARGE}", "ms", panels, target=FRAME_MS)
    yield Row("A whole frame that also takes in the new build", "ms", window, target=FRAME_MS)
    yield Row("That stroke, to the running game", "ms", whole, target=2 * FRAME_MS)
    for work, *case in (
        ("The panels with the whole map in view", 1 / 16),
        ("The panels with the terrain brush", 1, BrushMode.TERRAIN),
        ("The panels, panning", 1 / 2, BrushMode.STAMP, 2),
    ):
        yield Row(work, "ms", drag_ms(author, "crypt", *case)[0], target=FRAME_MS)
