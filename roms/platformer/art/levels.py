"""The levels as they were first laid out, and the Tiled maps and tile sets made from them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roms.art_kit import Grid, Picture, sheet
from roms.art_kit.tiled import TILE, Backdrop, Cells, Thing, TileSheet, write_map
from roms.platformer.art import tiles
from roms.platformer.art.tiles import Theme

# The height of the ground's surface at the left and right of a tile, in pixels from its top.
SLOPES = {"/": (16, 0), "\\": (0, 16), "a": (16, 8), "b": (8, 0), "c": (0, 8), "d": (8, 16)}
SURFACES = {"#": (0, 0), **SLOPES}
KINDS = {"o": "coin", "B": "beetle", "M": "spring", "G": "goal", "S": "sign", "F": "flag"}
# Those that sway, with the size of their way in tiles. Each starts in the middle of it.
SWAYING = {"L": ("lift", 5, 0), "V": ("lift", 0, 5), "W": ("wasp", 4, 0), "Y": ("wasp", 0, 4)}
# Every way that ground meets air, to head the tile set in a form that can be picked as stamps.
SAMPLER = r"""
    ................
    .###.#../\..abcd
    .###.#./##\.####
    .###.#.####.....
    ................
    .###.#..........
    ................
"""


class Level(NamedTuple):
    name: str
    theme: Theme
    backdrops: tuple[Backdrop, Backdrop]
    parts: tuple[str, ...]  # from left to right
    signs: tuple[str, ...]
    leads_to: str


def cells_of(*parts: str) -> NDArray[np.str_]:
    return np.hstack([[list(row) for row in part.split()] for part in parts])


def solid_pixels(cells: NDArray[np.str_]) -> NDArray[np.bool_]:
    g = Grid(TILE, TILE)
    shapes = {key: g.y >= a + (b - a) * g.x / TILE for key, (a, b) in SURFACES.items()}
    return np.block([[shapes.get(key, g.y < 0) for key in row] for row in cells])


class Tiles(TileSheet):
    def __init__(self, theme: Theme) -> None:
        super().__init__(16)
        self.theme = theme
        self._ground: dict[bytes, int] = {}
        sampler = cells_of(SAMPLER)
        picture = tiles.ground(solid_pixels(sampler), theme)
        self.ground(sampler, self.add(picture[TILE:-TILE]))
        plain = picture[2 * TILE : 3 * TILE, 2 * TILE : 3 * TILE]
        self.plain = self._ground[plain.tobytes()]
        self.buried = self.add(sheet([tiles.buried(plain, theme, kind) for kind in (0, 1)]))[0]
        self.planks, self.ladder = self.add(tiles.planks())[0], self.add(tiles.ladder())[0, 0]
        self.spikes = self.add(tiles.spikes())[0, 0]
        waves = [self.add(tiles.liquid(theme, step)) for step in range(4)]
        self.surface, self.depths = waves[0].ravel()
        self.plants = [self.add(plant) for plant in tiles.plants(theme)[::-1]][::-1]
        self.animate(waves, 150)
        for cells, kind in (
            (self.buried, "solid"),
            (self.planks, "one_way"),
            (self.ladder, "ladder"),
            (self.spikes, "sharp"),
            (self.depths, "deadly"),
        ):
            self.mark(np.asarray(cells), kind)
        self.shape(self.spikes, [(1, 8), (15, 8), (15, 16), (1, 16)])

    def ground(self, cells: NDArray[np.str_], drawn: Cells | None = None) -> Cells:
        """The tile for each cell of ground. New ones are added, unless they are `drawn` already."""
        picture, numbers = tiles.ground(solid_pixels(cells), self.theme), np.zeros(cells.shape, int)
        for row, column in np.argwhere(np.isin(cells, list(SURFACES))):
            tile: Picture = picture[row * TILE :, column * TILE :][:TILE, :TILE]
            if drawn is not None or tile.tobytes() not in self._ground:
                number = self.add(tile)[0, 0] if drawn is None else drawn[row - 1, column]
                self._ground[tile.tobytes()] = number
                self.mark(np.asarray(number), "solid")
                if slope := SLOPES.get(cells[row, column]):
                    corners = [(0, slope[0]), (16, slope[1]), (16, 16), (0, 16)]
                    self.shape(number, list(dict.fromkeys(corners)))
            numbers[row, column] = self._ground[tile.tobytes()]
        return numbers


def write_level(folder: Path, level: Level) -> None:
    cells, tile_set = cells_of(*level.parts), Tiles(level.theme)
    random = np.random.default_rng(1)
    ground = tile_set.ground(cells)
    dice = random.random(cells.shape)
    for number, chance in zip(tile_set.buried, (0.09, 0.015), strict=True):
        ground[(dice < chance) & np.isin(ground, [tile_set.plain, *tile_set.buried])] = number
    ground[cells == "H"], ground[cells == "^"] = tile_set.ladder, tile_set.spikes
    plank, liquid = cells == "=", cells == "~"
    ends = 1 + np.roll(plank, 1, 1).astype(int) - np.roll(plank, -1, 1)
    ground[plank] = tile_set.planks[ends[plank]]
    ground[liquid] = np.where(np.roll(liquid, 1, 0), tile_set.depths, tile_set.surface)[liquid]
    layers: dict[str, Cells | Backdrop | list[Thing]] = {
        "far": level.backdrops[0],
        "near": level.backdrops[1],
        "plants": plants(cells, tile_set.plants, random),
        "ground": ground,
        "things": things(cells, level),
    }
    tile_set.save(folder / f"{level.name}_tiles.tsx")
    write_map(folder / f"{level.name}.tmx", f"{level.name}_tiles.tsx", layers)


def plants(cells: NDArray[np.str_], kinds: list[Cells], random: np.random.Generator) -> Cells:
    """Scattered on flat ground, the largest first, wherever they have room."""
    layer = np.zeros(cells.shape, int)
    for plant in kinds[::-1]:
        rows, columns = plant.shape
        for row, column in np.ndindex(len(cells) - rows, cells.shape[1] - columns):
            place = np.s_[row : row + rows, column : column + columns]
            is_free = np.isin(cells[place], list(".oB")).all() and not layer[place].any()
            is_flat = (cells[row + rows, column : column + columns] == "#").all()
            if is_free and is_flat and random.random() < (0.1 if rows > 1 else 0.2):
                layer[place] = plant
    return layer


def things(cells: NDArray[np.str_], level: Level) -> list[Thing]:
    found, signs, gate = [], iter(level.signs), 1
    for column, row in np.ndindex(cells.shape[::-1]):
        key, x, y = str(cells[row, column]), (column + 0.5) * TILE, (row + 0.5) * TILE
        if key in SWAYING:
            kind, width, height = SWAYING[key]
            found.append(Thing(kind, x, y - 4, {}, (width * TILE, height * TILE)))
        elif key == "@":
            found.append(Thing("start", x, y - 3, {"gate": 1}))
        elif key == "F":
            found.append(Thing("flag", x, y, {"gate": (gate := gate + 1)}))
        elif key == "S":
            found.append(Thing("sign", x, y, {"says": next(signs)}))
        elif key == "G":
            found.append(Thing("goal", x, y, {"to": level.leads_to, "gate": 1}))
        elif key in KINDS:
            found.append(Thing(KINDS[key], x, y))
    return found
