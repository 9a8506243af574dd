"""The tile set, the first version of the map, and its chart. Running it replaces the map."""

import cmath
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from cart.assets.maps.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from roms.art_kit import Grid, Picture, Ramp, ScalarField, blank, noise, outline, paste, save, shade
from roms.art_kit.tiled import (
    TILE,
    Cells,
    Route,
    Thing,
    TileSheet,
    corner_field,
    corner_tiles,
    write_map,
)
from roms.racer.art.palette import ARROWS, GLINTS, GRASS, INK, RED, ROAD, SAND, SEA, TYRE, WHITE

COLUMNS, ROWS = 168, 136
START = 896 + 1728j
# A number is a straight of that many pixels; L and R are quarter turns of that radius.
LAP = (
    "960 L256 256 L128 64 R128 R128 64 L256 L256 448 L256 384 R256 R128 384 L256 L256 768 L256 256"
)
BOOSTS = ((1600 + 1696j, 1), (1792 + 352j, -1), (1280 + 672j, 1j), (352 + 1088j, 1j))
HALF_ROAD, KERB = 64, 9
CHART_SHRINK = 32


def pieces() -> Iterator[tuple[complex, complex, int, int]]:
    """Each one's start, direction, turn (1 right, -1 left, 0 none), and length or radius."""
    place, way = START, 1 + 0j
    for word in LAP.split():
        side, size = {"L": -1, "R": 1}.get(word[0], 0), int(word.lstrip("LR"))
        yield place, way, side, size
        place += size * way * (1 + side * 1j)
        way *= side * 1j or 1


def centre_line(step: float) -> Iterator[tuple[complex, complex, int]]:
    """Points about `step` apart, each with its direction and the way that the road turns."""
    for place, way, side, size in pieces():
        count = max(1, round(size * (np.pi / 2 if side else 1) / step))
        for part in np.arange(count) / count:
            turned = cmath.exp(side * 1j * np.pi / 2 * part)
            offset = side * 1j * (1 - turned) if side else part
            yield place + size * way * offset, way * turned, side


def tarmac(across: ScalarField, along: ScalarField) -> Picture:
    """From each pixel's distance from the middle of the road, and along it in stripes."""
    height, width = across.shape
    grit = np.tile(noise(TILE, TILE, 1.3, 1), (height // TILE, width // TILE))
    edge = HALF_ROAD - abs(across)
    worn = np.exp(-(((abs(across) - 26) / 10) ** 2))
    picture = shade(0.35 + 0.45 * grit - 0.16 * worn + 0.14 * (along % 4 < 2), ROAD, edge > 0, 0.5)
    paint = (abs(edge - KERB - 4) < 1) | ((abs(across) < 1.5) & (along % 4 < 2))
    paste(picture, shade(0.4 + 0.3 * grit, WHITE, paint))
    hump = np.sin(np.pi * (edge / KERB).clip(0, 1))
    is_kerb = (edge > 0) & (edge < KERB)
    paste(picture, shade(0.25 + 0.55 * hump, WHITE, is_kerb))
    paste(picture, shade(0.15 + 0.33 * hump, RED, is_kerb & (along % 2 < 1)))
    return picture


def straight() -> Picture:
    grid = Grid(64, 2 * HALF_ROAD)
    return tarmac(grid.y - HALF_ROAD, grid.x / 16)


def bend(radius: int) -> Picture:
    """It comes in at the top left, going right, and turns right."""
    side = radius + HALF_ROAD
    reach, bearing = Grid(side, side).polar(0, side)
    return tarmac(reach - radius, (bearing - 0.75) * 4 * (radius * 3 // 32))


def start_line() -> Picture:
    picture, grid = straight(), Grid(64, 2 * HALF_ROAD)
    band = (grid.x < 32) & (abs(grid.y - HALF_ROAD) < HALF_ROAD - 8)
    chequers = np.stack([TYRE[1], WHITE[3]])
    paste(picture, shade((grid.x // 8 + grid.y // 8) % 2, chequers, band))
    return picture


def boost() -> Picture:
    grid = Grid(64, 32)
    picture = shade(-(abs(grid.y - 16) + grid.x) // 5 % 4 / 3, ARROWS)
    paste(picture, shade(0 * grid.x, RED, grid.box(0, 0, 64, 32) < 2))
    return picture


def ground(colours: Ramp, level: float, seed: int) -> Picture:
    return shade(level + 0.26 * (noise(TILE, TILE, 2, seed) - 0.5), colours)


def sea() -> Picture:
    swell = noise(64, 64, (22, 11), 2, 2)
    picture = shade(0.08 + 0.36 * swell, SEA, dither=0.6)
    paste(picture, shade(noise(64, 64, 12, 5) * 3 % 1, GLINTS, abs(swell - 0.66) < 0.035))
    return picture


def edges(shore: bool) -> Picture:
    """Sixteen tiles in the order of `corner_tiles`: sand in the sea, or grass on the sand."""
    grid, picture = Grid(TILE, TILE), blank(16 * TILE, TILE)
    for corners in range(16):
        inside = corner_field(corners) + grid.grain(5, 3) * 0.3
        if shore:
            tile = shade(0.26 + inside * 1.35, SEA, dither=0.6)
            paste(tile, shade(0.25 + 0 * inside, SAND, inside > 0.55))
            paste(tile, ground(SAND, 0.62, 4) * (inside > 0.75)[..., None])
        else:
            tile = ground(SAND, 0.62, 4)
            paste(tile, ground(GRASS, 0.43, 6) * (inside > 0.5)[..., None])
        paste(picture, tile, corners * TILE)
    return picture


def lay(layer: Cells, stamp: Cells, place: complex, way: complex, top: int, side: int = 1) -> None:
    """Put down a stamp that points right, so that it points `way`. Its left edge is `top` pixels
    above `place`, or below it and upside down if `side` is -1."""
    down = way * 1j * side
    is_upright = abs(way.real) > 0.5
    flips = FLIP_DIAGONAL * (not is_upright)
    flips |= FLIP_X * ((way + down).real < 0) | FLIP_Y * ((way + down).imag < 0)
    for (row, column), tile in np.ndenumerate(stamp):
        middle = place + way * (column + 0.5) * TILE + down * ((row + 0.5) * TILE - top)
        if tile:
            layer[int(middle.imag // TILE), int(middle.real // TILE)] = tile | flips


def road(tiles: TileSheet) -> Cells:
    def stamp(picture: Picture, kind: str) -> Cells:
        cells = tiles.add(picture)
        cover = (picture[..., 3] > 0).reshape(len(cells), TILE, -1, TILE).mean(axis=(1, 3))
        tiles.mark(cells[cover > 0.25], kind)
        return np.asarray(cells * (cover > 0))

    bends = {radius: stamp(bend(radius), "road") for radius in (256, 128)}
    plain, line = stamp(straight(), "road"), stamp(start_line(), "road")
    arrows, layer = stamp(boost(), "boost"), np.zeros((ROWS, COLUMNS), int)
    for place, way, side, size in pieces():
        if side:
            lay(layer, bends[size], place, way, HALF_ROAD, side)
        for along in range(0, 0 if side else size, 64):
            lay(layer, plain, place + along * way, way, HALF_ROAD)
    lay(layer, line, START, 1, HALF_ROAD)
    for place, way in BOOSTS:
        lay(layer, arrows, place, way, 16)
    return layer


def from_road() -> ScalarField:
    """Each cell's distance in pixels from the middle of the road."""
    grid = Grid(COLUMNS, ROWS)
    line = np.array([place for place, _, _ in centre_line(32)])
    return np.asarray(abs((grid.x + 1j * grid.y)[..., None] * TILE - line).min(axis=-1))


def inland() -> ScalarField:
    """Each cell's distance in pixels from the sea, roughly."""
    grid = Grid(COLUMNS, ROWS)
    land = np.maximum(205 - from_road(), grid.ellipse(80, 86, 52, 22) * TILE)
    lagoon = grid.ellipse(83, 47, 15, 11) * TILE
    return np.asarray(np.minimum(land + 90 * (noise(COLUMNS, ROWS, 13, 1) - 0.3), -lagoon))


def terrain(tiles: TileSheet) -> Cells:
    shore, verge, waves = tiles.add(edges(True))[0], tiles.add(edges(False))[0], tiles.add(sea())
    mown = tiles.add(ground(GRASS, 0.55, 6))[0, 0]
    tiles.terrain("beach", shore, "shallows")
    tiles.terrain("grass", verge, "beach")
    tiles.mark(waves, "water")
    tiles.mark(shore[:1], "water")
    height = inland()
    row, column = np.indices(height.shape)
    beach, grass = corner_tiles(height > 0), corner_tiles(height > 64)
    layer = np.where(beach > 0, shore[beach], waves[row % 4, column % 4])
    layer = np.where(grass > 0, verge[grass], layer)
    layer[(grass == 15) & ((row // 3 + column // 3) % 2 > 0)] = mown
    return np.asarray(layer)


def scenery() -> Iterator[Thing]:
    height, distance, random = inland(), from_road(), np.random.default_rng(4)
    yield Thing("lighthouse", 2290, 1790)
    yield Thing("lighthouse", 640, 250)
    for number, (place, way, side) in enumerate(centre_line(156)):
        is_sign = side and number % 3 == 0
        outward = -side if is_sign else (-1) ** number
        spot = place + way * 1j * outward * (92 if is_sign else random.uniform(100, 170))
        cell = int(spot.imag // TILE), int(spot.real // TILE)
        kind = str(random.choice(["palm", "palm", "palm", "bush"])) if height[cell] > 10 else "rock"
        if distance[cell] > 80:
            sign = "turn_right" if side > 0 else "turn_left"
            yield Thing(sign if is_sign else kind, round(spot.real), round(spot.imag))


def chart() -> Picture:
    grid = Grid(COLUMNS * TILE // CHART_SHRINK, ROWS * TILE // CHART_SHRINK)
    line = [place / CHART_SHRINK for place, _, _ in centre_line(64)]
    course = grid.path([(each.real, each.imag) for each in [*line, line[0]]], 1.4)
    picture = shade(0.6 + course / 3, WHITE, course > 0)
    picture[(course > 0) & (grid.circle(line[0].real, line[0].imag, 2) > 0)] = RED[2]
    return outline(picture, INK)


if __name__ == "__main__":
    art = Path(__file__).parent
    tiles = TileSheet(32)
    track = road(tiles)
    lap = Route("lap", [(round(at.real), round(at.imag)) for at, _, _ in centre_line(112)])
    write_map(
        art.parent / "maps/island.tmx",
        "tiles.tsx",
        {"ground": terrain(tiles), "track": track, "scenery": [*scenery()], "routes": [lap]},
    )
    tiles.save(art.parent / "maps/tiles.tsx")
    save(chart(), art / "chart.png")
