"""The tiles: ground that repeats, terrains that join at their corners, and things to stamp."""

import numpy as np

from roms.adventure.art.palette import (
    EARTH,
    GOLD,
    GRASS,
    INK,
    LEAF,
    PLASTER,
    RED,
    STONE,
    VAULT,
    WATER,
    WOOD,
)
from roms.adventure.art.things import flame
from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    ScalarField,
    blank,
    cobbles,
    from_strings,
    light,
    noise,
    outline,
    paste,
    shade,
    sheet,
)
from roms.art_kit.tiled import corner_field

TUFTS = ("4...4 3.4.3 .131.", ".4. 43. .1.", "4.4 313")
FLOWERS = (".p. pgp .p. .1.", ".r. rgr .r. .1.")


def grass(variant: int) -> Picture:
    """0 is plain, 1 to 3 have tufts, and 4 and 5 flowers."""
    picture = shade(0.47 + 0.14 * noise(16, 16, (3, 2), seed=4), GRASS[[2, 2, 3, 3, 3, 4]])
    picture[noise(16, 16, (2, 2), seed=9) < 0.1] = GRASS[2]
    key = {"1": GRASS[1], "3": GRASS[4], "4": GRASS[5], "p": PLASTER[4], "g": GOLD[3], "r": RED[4]}
    if variant:
        mark = from_strings((*TUFTS, *FLOWERS)[variant - 1], key)
        for x, y in (((2, 3), (9, 10)), ((10, 2), (4, 9)), ((6, 6),))[variant % 3]:
            paste(picture, mark, x, y)
    return picture


def path() -> Picture:
    tiles = []
    for corners in range(16):
        inside = corner_field(corners) * (0.7 + 0.6 * noise(16, 16, 4, seed=2))
        tile = grass(0)
        tile[inside > 0.17] = GRASS[2]
        grit = noise(16, 16, 1, seed=corners)
        level = 0.6 + 0.2 * (grit > 0.98) - 0.2 * (grit < 0.03) - 0.2 * (inside < 0.36)
        paste(tile, shade(level, EARTH, inside > 0.25))
        tiles.append(tile)
    return sheet(tiles, 4)


def water(frame: int) -> Picture:
    tiles, grid, phase = [], Grid(16, 16), frame * np.pi / 2
    for corners in range(16):
        inside = corner_field(corners) * (0.9 + 0.2 * noise(16, 16, 5, seed=3))
        bank = 0.2 + 0.22 * (np.gradient(corner_field(corners), axis=0) > 0.01)
        tile = grass(0)
        tile[inside > 0.08] = GRASS[4]
        paste(tile, shade(0.5 - inside, EARTH, inside > 0.13))
        swell = np.sin(grid.y * np.pi / 4 + 1.3 * np.sin(grid.x * np.pi / 8 + phase))
        crests = swell * noise(16, 16, (5, 4), seed=8)
        level = 0.4 + 0.2 * (crests > 0.45) + 0.2 * (crests > 0.8) + 0.2 * (inside < bank + 0.2)
        level[inside < bank + 0.08 + 0.03 * np.sin(phase)] = 0.8
        paste(tile, shade(level, WATER, inside > bank))
        tiles.append(tile)
    return sheet(tiles, 4)


def _standing(model: Model, shadow: ScalarField, ground: Ramp = GRASS) -> Picture:
    picture = shade(0 * shadow + 0.2, ground, shadow > 0)
    paste(picture, outline(model.render(), LEAF[0] if ground is GRASS else INK))
    return picture


def _leaves(m: Model, clumps: list[tuple[float, float, float]]) -> None:
    height, width = m.x.shape
    bumps = 1.7 * noise(width, height, 2.6, seed=5)
    for n, (x, y, radius) in enumerate(clumps):
        tone = 0.3 - 0.22 * y / height - 0.14 * x / width
        shape = m.circle(x, y, radius) + bumps - 0.9
        m.add(shape, LEAF, base=4 + n * 1.5, rise=0.7, bumps=bumps, tone=tone, seam=0.12)


def tree() -> Picture:
    m = Model(32, 48)
    trunk = m.polygon([(13, 28), (19, 28), (20, 41), (24, 45), (16, 44), (8, 45), (12, 41)])
    m.add(trunk, WOOD, bumps=noise(32, 48, (2, 8)), tone=(m.y - 44) / 30)
    clumps = [(9, 29, 7.5), (23, 29, 7.5), (16, 31, 7), (8.5, 20, 7), (23.5, 20, 7)]
    _leaves(m, [*clumps, (16, 23, 8), (20, 13, 6.5), (13, 12.5, 7)])
    return _standing(m, m.ellipse(17, 42, 15, 5.5))


def bush() -> Picture:
    m = Model(16, 16)
    _leaves(m, [(5, 10, 3.8), (11, 10, 3.8), (8, 6, 4.8)])
    return _standing(m, m.ellipse(8.5, 13, 7.5, 3))


def rock() -> Picture:
    m = Model(16, 16)
    shape = m.polygon([(1.5, 12), (3, 5), (8, 1.5), (13, 4), (14.5, 12), (9, 14.5)])
    m.add(shape, STONE, bevel=3.5, bumps=noise(16, 16, 4), tone=0.1)
    return _standing(m, m.ellipse(9, 13, 7, 3))


def fence() -> Picture:
    m = Model(16, 16)
    for y in (5, 10):
        m.add(m.box(-4, y, 24, 2), WOOD, bevel=1, tone=0.05)
    m.add(m.box(6, 1, 4, 13, 1), WOOD, base=2, bevel=1.5, tone=0.2, seam=0.3)
    return _standing(m, m.box(-2, 14, 20, 2))


def _masonry(width: int, height: int, ramp: Ramp, tone: ScalarField | float = 0) -> Picture:
    """Courses of blocks, 16 by 8."""
    y, x = np.indices((height, width))
    x = x + y // 8 % 2 * 8
    level = 0.55 + 0.16 * noise(width, height, 3, seed=1) + tone
    level += 0.2 * ((y % 8 == 0) | (x % 16 == 0)) - 0.14 * (y % 8 == 6)
    level[(y % 8 == 7) | (x % 16 == 15)] = 0.2
    return shade(level, ramp)


def ruin() -> Picture:
    m = Model(16, 16)
    m.add(m.box(0, 0, 16, 10), STONE, bevel=1.2, bumps=0.7 * noise(16, 16, 3), tone=0.17)
    m.paint(noise(16, 16, 5, seed=7) - 0.78, GRASS)
    picture = _masonry(16, 16, STONE, -0.2)
    paste(picture, m.render())
    return picture


def column(ground: Ramp) -> Picture:
    m, stone = Model(16, 32), STONE
    m.add(m.box(1, 24, 14, 7, 1), stone, bevel=1.2)
    flutes = 0.35 * np.cos(m.x * 2.1)
    m.add(m.box(3, -9, 10, 36, 3) * (m.y > 8), stone, base=2, bumps=flutes, tone=0.05, seam=0.2)
    m.add(m.box(1, 3, 14, 8, 1), stone, base=9, bevel=1.2, tone=0.18)
    return _standing(m, m.box(3, 27, 13, 5, 2), ground)


def cottage() -> Picture:
    m = Model(80, 64)
    m.add(m.box(6, 30, 68, 31), PLASTER, bevel=0.5, bumps=0.3 * noise(80, 64, 3), tone=0.14)
    for x in (6, 28, 49, 71):
        m.add(m.box(x, 30, 3, 31), WOOD, base=1, bevel=1)
    m.add(m.box(5, 57, 70, 5), STONE, base=2, bevel=1, bumps=cobbles(80, 64, (7, 5))[0].clip(0, 1))
    m.add(m.box(33, 41, 14, 26, 5) * (m.y < 62), WOOD, base=4, bevel=1, tone=-0.12 * (m.x % 4 < 1))
    m.paint(m.circle(44, 53, 1.2), GOLD, 0.3)
    for x in (13, 56):
        m.add(m.box(x, 42, 11, 11), WOOD, base=2, bevel=1, tone=-0.1)
        for across, down in np.ndindex(2, 2):
            m.paint(m.box(x + 1 + 5 * across, 43 + 5 * down, 4, 4), GOLD, 0.45 - 0.2 * down)
    m.paint(m.box(0, 36, 80, 4), tone=-0.25)
    scallop = (m.y + 2 * abs(np.sin((m.x / 6 + m.y // 6 / 2) * np.pi)) * -1) % 6
    roof = m.polygon([(10, 6), (70, 6), (79, 36), (1, 36)])
    m.add(roof, RED[:5], base=9, bevel=1.5, tone=0.2 - m.y / 160 - 0.25 * (scallop < 1.2))
    m.add(m.box(9, 4, 62, 4, 2), WOOD, base=12, tone=0.15)
    m.add(m.box(55, 1, 9, 15), STONE, base=16, bevel=1.2, tone=0.15 - 0.2 * (m.y % 4 < 1))
    return _standing(m, m.box(9, 40, 70, 24, 3))


def cliff() -> Picture:
    joints, stones = cobbles(32, 48, (11, 15), seed=3)
    y = Grid(32, 48).y
    level = light(np.minimum(joints, 2.2) * 1.3) + 0.12 * stones - y / 260 - 0.25 * (joints < 0.5)
    picture = shade(level, EARTH, y < 45 + 3 * noise(32, 48, (5, 48)))
    turf = 7 + 5 * noise(32, 48, (4, 48), seed=2) - y
    paste(picture, shade(0 * y, EARTH, turf > -2))
    paste(picture, shade(0.3 + turf.clip(0, 2) / 7, GRASS, turf > 0))
    return picture


def portal() -> Picture:
    """The way into the crypt."""
    m = Model(64, 48)
    for x in (3, 49):
        m.add(m.box(x, 8, 12, 38), STONE, bevel=3, bumps=0.4 * np.cos(m.x * 2.1), tone=0.08)
        m.add(m.box(x - 2, 42, 16, 6), STONE, base=4, bevel=1.2, tone=0.1)
    m.add(
        m.polygon([(0, 16), (0, 9), (32, 0), (64, 9), (64, 16)]), STONE, base=6, bevel=2, tone=0.15
    )
    for side in (-1, 1):
        m.paint(m.polygon([(32, 10), (32 + 10 * side, 6), (32 + 6 * side, 13)]), tone=-0.35)
    picture = shade((m.y - 26) / 36 - 0.2 * (m.y % 5 < 1), VAULT, m.box(2, 10, 60, 38) > 0)
    paste(picture, outline(m.render(), INK))
    return picture


def flagstone(variant: int) -> Picture:
    """0 and 1 are whole, 2 is cracked, and 3 lies in a wall's shadow."""
    grid = Grid(16, 16)
    level = 0.43 + 0.14 * (noise(16, 16, 3, seed=variant) - 0.55)
    level += 0.17 * ((grid.x < 1) | (grid.y < 1))
    level[(grid.x > 15) | (grid.y > 15)] = 0.2
    if variant == 2:
        level[grid.path([(11, 0), (9, 5), (11, 8), (6, 12)], 0.55) > 0] = 0.2
    if variant == 3:
        level -= 0.2 * (grid.y < 6)
    return shade(level, VAULT)


def carpet() -> Picture:
    grid = Grid(32, 16)
    across = abs(grid.x - 16)
    picture = np.hstack([flagstone(0)] * 2)
    diamond = across + abs(grid.y - 8)
    paste(
        picture, shade(0.2 - 0.2 * (abs(diamond - 6) < 1) - 0.2 * (across > 13), RED, across < 14)
    )
    picture[abs(across - 11.5) < 0.5] = GOLD[1]
    return picture


def wall_top() -> Picture:
    tiles = []
    for corners in range(16):
        inside, tile = corner_field(corners), blank(16, 16, VAULT[0])
        joints = cobbles(16, 16, (8, 8), seed=2)[0]
        level = light(np.minimum(joints, 1.2)) + 0.3 - 0.55 * inside - 0.25 * (joints < 0.4)
        paste(tile, shade(level, VAULT, inside < 0.7))
        tiles.append(tile)
    return sheet(tiles, 4)


def wall_face() -> Picture:
    return _masonry(16, 16, VAULT, 0.2 - Grid(16, 16).y / 60)


def torch(frame: int) -> Picture:
    picture, glow = wall_face(), Grid(16, 16).circle(8, 7, 7.5 + frame % 2 * 0.5)
    lit = _masonry(16, 16, EARTH, glow / 16 - 0.35)
    picture[glow > 0] = lit[glow > 0]
    paste(
        picture, from_strings("kyyyyk .kxxk. ..kk..", {"k": INK, "y": GOLD[2], "x": GOLD[1]}), 5, 11
    )
    paste(picture, flame(8, 11, frame), 4, 0)
    return picture
