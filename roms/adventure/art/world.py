"""Turns the layouts into Tiled maps that share one tile set."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roms.adventure.art import scenery
from roms.adventure.art.palette import GRASS, VAULT
from roms.art_kit import Picture, sheet
from roms.art_kit.tiled import TILE, Cells, Thing, TileSheet, corner_tiles, write_map

HERE = Path(__file__).parent
MAPS = HERE.parent / "maps"


def _at(kind: str, column: float, row: float, **properties: str | int) -> Thing:
    return Thing(kind, (column + 0.5) * TILE, (row + 0.5) * TILE, properties)


KEEPER = (
    "Wren! The Gloam has stolen the lighthouse's ember, "
    "and the boats can't find their way home.\n\n"
    "It hides in the crypt, to the north. The key was left in the old ruin, past the meadow.\n\n"
    "Swing your sword with A, and rest at any blue flame."
)
ISLE = [
    _at("keeper", 6, 21, says=KEEPER),
    _at("shrine", 14.5, 19.25, gate=1),
    _at("sign", 12, 20, says="North: the crypt.\nEast: the meadow, and the ruin beyond."),
    *(_at("slime", *place) for place in ((26, 19), (27, 24), (34, 19), (5, 6), (15, 7))),
    *(_at("beetle", *place) for place in ((25, 3), (35, 3), (29.5, 6))),
    _at("key", 29.5, 8),
    _at("heart", 37, 17),
    _at("bars", 9.5, 1.5),
    _at("door", 9.5, 1.5, to="crypt", gate=10),
]
CRYPT = [
    _at("door", 9.5, 28.5, to="isle", gate=10),
    _at("shrine", 16.5, 27, gate=2),
    *(_at("beetle", *place) for place in ((3, 19), (16, 19))),
    *(_at("slime", *place) for place in ((7, 19), (12, 20))),
    _at("sign", 12, 26, says="Those who wake the moth do not leave until it sleeps."),
    _at("gloam", 9.5, 5),
]
CELLAR = [  # spare, for the guide
    _at("door", 9.5, 13, to="isle", gate=11),
    _at("sign", 6, 5, says="Lamp oil. Keep out."),
]


class Tiles(TileSheet):
    def __init__(self) -> None:
        super().__init__(16)
        self.path = self.add(scenery.path())
        self.wall_top = self.solid(scenery.wall_top())
        self.cottage = self.solid(scenery.cottage(), overhead=1)
        self.tree = self.solid(scenery.tree(), overhead=1)
        self.column = self.solid(scenery.column(GRASS), overhead=1)
        self.cliff, self.portal = self.solid(scenery.cliff()), self.add(scenery.portal())
        self.mark(self.portal[:, [0, 3]], "solid")
        self.pillar = self.solid(scenery.column(VAULT), overhead=1)
        self.grass = self.add(sheet([scenery.grass(n) for n in range(6)], 2)).ravel()
        self.floor = self.add(sheet([scenery.flagstone(n) for n in range(4)], 2)).ravel()
        small = (scenery.bush, scenery.rock, scenery.fence, scenery.ruin, scenery.wall_face)
        self.bush, self.rock, self.fence, self.ruin, self.wall_face = self.solid(
            sheet([draw() for draw in small], 2)
        ).ravel()[:5]
        self.carpet = self.add(scenery.carpet()).ravel()
        torches = [self.solid(scenery.torch(frame)) for frame in range(4)]
        waters = [self.add(scenery.water(frame)) for frame in range(4)]
        self.torch, self.water = torches[0].item(), waters[0]
        self.mark(np.array([water.ravel()[1:] for water in waters]), "solid")
        self.animate(torches, 120)
        self.animate([water.ravel()[1:] for water in waters], 260)
        self.terrain("path", self.path, "grass")
        self.terrain("water", self.water, "grass")
        self.terrain("darkness", self.wall_top, "wall")

    def solid(self, picture: Picture, overhead: int = 0) -> Cells:
        """All is solid but the top `overhead` rows, which one can walk behind."""
        cells = self.add(picture)
        self.mark(cells[overhead:], "solid")
        return cells


class Layout:
    def __init__(self, name: str) -> None:
        rows = (HERE / "layouts" / f"{name}.txt").read_text().split()
        self.marks = np.array([list(row) for row in rows])
        self.ground, self.standing, self.overhead = np.zeros((3, *self.marks.shape), int)

    def where(self, marks: str) -> NDArray[np.bool_]:
        return np.isin(self.marks, list(marks))

    def scatter(self, tiles: Cells, weights: tuple[int, ...]) -> Cells:
        shares = np.divide(weights, sum(weights))
        return np.asarray(np.random.default_rng(3).choice(tiles, self.marks.shape, p=shares))

    def stamp(self, mark: str, cells: Cells, above: int = 0, overhead: int = 0) -> None:
        """Fill the marked cells with copies, whose top `above` rows lie outside them."""
        free, (rows, columns) = self.where(mark), cells.shape
        for top, left in np.argwhere(free):
            if free[top, left]:
                free[top : top + rows - above, left : left + columns] = False
                for n, row in enumerate(cells):
                    if top + n >= above:
                        layer = self.overhead if n < overhead else self.standing
                        layer[top + n - above, left : left + columns] = row

    def write(self, name: str, things: list[Thing]) -> None:
        layers: dict[str, Cells | list[Thing]] = {"ground": self.ground, "standing": self.standing}
        layers |= {"things": things, "overhead": self.overhead}
        write_map(MAPS / f"{name}.tmx", "tiles.tsx", layers)


def isle(tiles: Tiles) -> Layout:
    plan = Layout("isle")
    plan.ground[:] = plan.scatter(tiles.grass[:4], (9, 1, 1, 1))
    plan.ground[plan.where(",")] = plan.scatter(tiles.grass[4:], (1, 1))[plan.where(",")]
    for marks, terrain in (("=C", tiles.path), ("~", tiles.water)):
        corners = corner_tiles(plan.where(marks))
        plan.ground[corners > 0] = terrain.ravel()[corners[corners > 0]]
    for mark, tile in zip("brf#", (tiles.bush, tiles.rock, tiles.fence, tiles.ruin), strict=True):
        plan.standing[plan.where(mark)] = tile
    plan.ground[0, plan.where("C")[0]] = np.tile(tiles.cliff[0], 2)
    plan.stamp("^", tiles.cliff)
    plan.stamp("C", tiles.portal, overhead=1)
    plan.stamp("H", tiles.cottage, overhead=1)
    plan.stamp("T", tiles.tree, above=1, overhead=1)
    plan.stamp("p", tiles.column, above=1, overhead=1)
    return plan


def indoors(tiles: Tiles, name: str) -> Layout:
    plan = Layout(name)
    walls = plan.where("#i")
    faces = walls & ~np.vstack([walls[1:], walls[-1:]])
    plan.ground[:] = plan.scatter(tiles.floor[:3], (5, 5, 1))
    plan.ground[np.roll(faces, 1, axis=0)] = tiles.floor[3]
    plan.ground[plan.where("=")] = np.resize(tiles.carpet, plan.where("=").sum())
    plan.standing[walls] = tiles.wall_top.ravel()[corner_tiles(walls & ~faces)[walls]]
    plan.standing[faces] = tiles.wall_face
    plan.standing[plan.where("i")] = tiles.torch
    plan.stamp("p", tiles.pillar, above=1, overhead=1)
    return plan


def write_maps() -> None:
    tiles = Tiles()
    tiles.save(MAPS / "tiles.tsx")
    isle(tiles).write("isle", ISLE)
    indoors(tiles, "crypt").write("crypt", CRYPT)
    indoors(tiles, "cellar").write("cellar", CELLAR)
