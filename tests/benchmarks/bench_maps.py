"""Importing a large map, beside the time that Tiled's own rasterizer takes to draw it."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cart.assets.maps.importers import import_map
from cart.build.manifest import read_manifest
from cart.build.sandbox import Sandbox
from tests.benchmarks.harness import Row, children_seconds, seconds
from tests.cart.assets.maps.tiled_files import MANIFEST, layer, run_tiled, tile_set, tmx
from tests.cart.projects import art, png, project


def rows():
    for side, columns, count in ((16, 500, 100), (18, 200, 30)):
        with TemporaryDirectory() as name:
            folder = project(Path(name), MANIFEST, level(side, columns, count))
            work = f"Importing {columns} x {count} tiles of {side} pixels, on four layers"
            ours = seconds(lambda folder=folder: import_once(folder), rounds=3)
            yield Row(work, "s", ours, "tmxrasterizer", rasterizer_seconds(folder), 2)


def level(side, columns, count):
    """Ground in runs of a few kinds, under three layers of scattered things."""
    chance = np.random.default_rng(0)
    ground = chance.integers(1, 4, (count // 5, columns // 10)).repeat(5, 0).repeat(10, 1)
    shape = (3, count, columns)
    things = chance.integers(4, 65, shape) * (chance.random(shape) < 0.01)
    layers = (layer(gids.ravel()) for gids in (ground, *things))
    text = tmx(tile_set((side, side)), *layers, size=(side, side))["m.tmx"]
    text = text.replace('width="4" height="2"', f'width="{columns}" height="{count}"')
    return {"m.tmx": text, "t.png": png(art(8 * side, 8 * side))}


def import_once(folder):
    import_map(next(read_manifest(folder).entries(Sandbox([folder]))))


def rasterizer_seconds(folder):
    """It writes a BMP, so that compressing a PNG does not count against it."""
    command = ("tmxrasterizer", folder / "m.tmx", folder / "m.bmp")
    return seconds(lambda: run_tiled(*command), rounds=3, clock=children_seconds)
