"""Paints each stage over its layout, in which `#` is solid and `o` can be shot away.

Textures repeat, so that like cells share a tile.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from roms.art_kit import (
    Picture,
    Ramp,
    ScalarField,
    blank,
    blur,
    cobbles,
    hex_ramp,
    light,
    noise,
    outline,
    paste,
    shade,
)
from roms.shooter.art.palette import INK, Creature
from roms.shooter.art.tiled import COLUMNS, ROWS, SOFT, SOLID, TILE, write_map
from roms.shooter.art.trim import (
    ammonite,
    coral,
    kelp,
    railing,
    sea_fan,
    sponge,
    thorns,
    valve,
    watcher,
    weed,
)

Cells: TypeAlias = NDArray[np.bool_]

WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
REPEAT = (96, 64)
RACE_COLUMN = 276

ROCK = hex_ramp("140c24 28183c 442850 6c3c58 9c5c5c cc8868 f4c088")
MOSS = hex_ramp("101c34 143c50 1c6464 388c70 74b478 c8dc90")
ROSE = hex_ramp("301030 5c1c48 943054 c45060 e88474")
LILAC = hex_ramp("1c1440 342868 544890 7870b4 a8a4d4")
VERDIGRIS = hex_ramp("081018 14282c 244840 3c6c58 609470 94c090 d4ecc0")
COPPER = hex_ramp("180c18 3c1c20 6c3424 9c582c c88840 ecc070")
KELP = hex_ramp("08201c 143c24 2c6028 54882c 8cb040")
MEAT = hex_ramp("14061c 340c2c 581438 842444 b03c50 d86864 f4a088")
IVORY = hex_ramp("241430 50304c 84586c b48c8c d8b8a4 f4e4c8")
GUNMETAL = hex_ramp("0c0818 1c1830 302c50 484874 68709c 98a4c4 d0dcec")
GLOW = hex_ramp("14304c 186074 24a0a0 70e0c8 d8fff0")
JELLY = hex_ramp("102030 184848 287860 50ac78 a0dc98 f0ffd8")


def repeated(texture: ScalarField) -> ScalarField:
    height, width = texture.shape
    return np.tile(texture, (HEIGHT // height + 1, WIDTH // width))[:HEIGHT]


def softened(solid: Cells, radius: int) -> ScalarField:
    """1 deep in the terrain, 0 in the open and a half at the edge."""
    mask = np.pad(np.kron(solid, np.ones((TILE, TILE))), TILE, "edge")
    return blur(mask, radius)[TILE:-TILE, TILE:-TILE].round(6)


def along_edge(swell: ScalarField) -> NDArray[np.int_]:
    """Each pixel's y on a wall, and its x on a floor or ceiling."""
    y, x = np.indices(swell.shape)
    down, across = np.gradient(swell)
    return np.where(abs(across) > abs(down), y, x)


def trimmed(
    body: Picture, solid: Cells, floor: Sequence[Picture], ceiling: Sequence[Picture]
) -> Picture:
    """The terrain, outlined, with things rooted behind about half of its floors and ceilings."""
    picture, random = blank(WIDTH, HEIGHT), np.random.default_rng(4)
    ledges = np.diff(solid.astype(int), axis=0)  # 1 over a floor, -1 in a ceiling
    for row, column in np.argwhere(ledges):
        side = ledges[row, column]
        choices = floor if side > 0 else ceiling
        thing = choices[int(random.integers(len(choices)))]
        height, width = thing.shape[:2]
        footing = ledges[row, column : column + width // TILE]
        if side and random.random() < 0.55 and footing.sum() == side * width // TILE:
            footing[:] = 0
            top = (row + 1) * TILE + (4 - height if side > 0 else -4)
            paste(picture, thing[::side], column * TILE, top)
    paste(picture, outline(body, INK))
    return picture


def bury(body: Picture, solid: Cells, things: Sequence[Picture]) -> None:
    """Set things two cells square into the thick parts, in turn and well apart."""
    padded = np.pad(solid, 1, "edge")
    last, count = -COLUMNS, 0
    for column, row in np.argwhere(solid[:-1].T):
        if column > last + 9 and padded[row : row + 4, column : column + 4].all():
            paste(body, things[count % len(things)], column * TILE, row * TILE)
            last, count = column, count + 1


def reef(solid: Cells) -> Picture:
    """Boulders that darken inward, under a turf of weed."""
    joints, stones = map(repeated, cobbles(*REPEAT, (19, 13), 8))
    rough = repeated(noise(*REPEAT, 5, 1, 2)) - 0.5
    swell = softened(solid, 13)
    inside = swell + 0.035 * np.minimum(joints, 4) + 0.08 * rough > 0.53
    level = light(blur(np.minimum(joints, 3.2), 1) * 1.15 + 1.5 * rough + 9 * swell)
    level += 0.2 * stones - 0.33 * (joints < 0.7) - 0.36 * softened(solid, 16) ** 6 + 0.15
    body = shade(level, ROCK, inside)
    cover = sum(np.pad(inside, ((8, 0), (0, 0)), "edge")[n : n + HEIGHT] * 1 for n in range(8))
    drips = 2 + 6 * repeated(noise(REPEAT[0], 1, (4, 1), 3, 2))
    paste(body, shade(level - 0.3, ROCK, inside & (cover < np.minimum(drips + 2, 8))))
    paste(body, shade(0.95 - cover / 9 + 0.5 * rough, MOSS, inside & (cover < drips)))
    bury(body, solid, [ammonite(IVORY[1:]), watcher(COPPER[:5], ROSE)])
    floor = [
        coral(ROSE, 1),
        sea_fan(ROSE, 2),
        sea_fan(LILAC, 5),
        kelp(MOSS[:5], 1),
        sponge(LILAC, 1),
        coral(LILAC, 3),
    ]
    floor += [weed(MOSS[:5], seed) for seed in range(3)]
    ceiling = [thorns(ROCK[:5], 1), thorns(ROCK[:5], 2), weed(MOSS[:4], 5), kelp(MOSS[:4], 6)]
    return trimmed(body, solid, floor, ceiling)


def panel(columns: int, rows: int, design: int, metal: Ramp, fittings: Ramp) -> Picture:
    width, height = columns * TILE, rows * TILE
    m, x, y = Creature(width, height), width / 2, height / 2
    wear = (
        0.16 * noise(width, height, (3, 14), design + width, 2)
        - 0.08
        - (m.y + m.x / 3) / height / 4
    )
    m.plate(m.box(0, 0, width, height), metal, 0, tone=-1)
    m.plate(m.box(0, 0, width - 1, height - 1, 1), metal, 1.5, tone=wear)
    recess = m.box(3, 3, width - 7, height - 7, 1)
    if design == 0:
        for left in range(3, width, width - 9):
            for top in range(3, height, height - 9):
                m.plate(m.box(left, top, 2, 2), metal, 1, tone=0.1)
    elif design == 1:
        m.paint(recess, tone=-0.3)
        for top in range(4, height - 5, 3):
            m.paint(m.box(4, top, width - 9, 1), tone=0.5)
    elif design == 2:
        m.paint(recess, tone=-0.5)
        for top in range(8, height, 16):
            m.plate(m.box(-9, top - 4, width + 18, 7), fittings)
            for left in range(1, width, width - 6):
                m.plate(m.box(left, top - 5, 3, 9), fittings, 1)
    elif design == 3:
        m.paint(recess, tone=-0.5)
        braces = 1.8 - abs(abs(m.x % (2 * height) - height) - m.y)
        m.plate(np.minimum(braces, recess), metal, 1, tone=-0.05)
    elif min(columns, rows) > 1:
        m.paint(recess, tone=-0.5)
        reach, bearing = m.polar(x - 0.5, y - 0.5)
        wheel = np.minimum(np.sin(bearing * 14 * np.pi + reach / 3) * 2 + 0.8, 10 - reach)
        m.plate(1.8 - abs(reach - 11), metal)
        m.plate(wheel, fittings, 1.5, tone=-0.05)
        m.plate(3.4 - reach, metal)
    else:
        for left in range(8, width, 16):
            m.plate(m.circle(left - 0.5, y - 0.5, 5.4), fittings)
            m.lamp(left - 0.5, y - 0.5, 3.4, GLOW[:4])
    return m.render(shadow=0)


def machinery(solid: Cells, metal: Ramp, fittings: Ramp) -> Picture:
    """Panels of mixed sizes, packed inside a bolted rail."""
    sizes = ((3, 2), (2, 2), (4, 1), (2, 1), (1, 1))
    panels = {
        size: [panel(*size, design, metal, fittings) for design in (0, 0, 1, 2, 3, 4)]
        for size in sizes
    }
    body, free, random = blank(WIDTH, HEIGHT), solid.copy(), np.random.default_rng(7)
    for row, column in np.argwhere(solid):
        for columns, rows in sizes[random.integers(3) :]:
            room = free[row : row + rows, column : column + columns]
            if room.sum() == columns * rows:
                room[:] = False
                paste(body, panels[columns, rows][random.integers(6)], column * TILE, row * TILE)
    edge = softened(solid, 8)
    body[edge < 0.5] = 0
    along = along_edge(edge)
    rail = light(np.minimum(edge, 0.72) * 14 - np.maximum(edge - 0.8, 0) * 14) + 0.22
    paste(body, shade(0 * edge, metal, (edge > 0.5) & (edge < 0.965)))
    paste(body, shade(rail - 0.35 * (along % 16 == 0) - 0.08, metal, (edge > 0.5) & (edge < 0.93)))
    paste(
        body, shade(rail + 0.1, fittings, (edge > 0.62) & (edge < 0.85) & (abs(along % 32 - 8) < 4))
    )
    return body


def foundry(solid: Cells) -> Picture:
    weeds = [weed(KELP, 0), weed(KELP, 1), kelp(KELP[:4], 2)]
    floor = [*weeds, railing(VERDIGRIS[:5], 1), valve(COPPER[:4], 0), sponge(ROSE[:4], 2)]
    ceiling = [weeds[0], railing(VERDIGRIS[:4], 0), thorns(VERDIGRIS[:4], 3)]
    return trimmed(machinery(solid, VERDIGRIS, COPPER), solid, floor, ceiling)


def flesh(solid: Cells) -> Picture:
    """Bundles of muscle and live veins, inside a rind of vertebrae."""
    joints, stones = map(repeated, cobbles(*REPEAT, (24, 10), 2))
    swell = softened(solid, 14)
    level = (
        light(blur(np.sqrt(joints) * 2.6, 1) + 8 * swell, shine=0.4)
        + 0.16 * stones
        - 0.09
        - 0.24 * softened(solid, 16) ** 8
    )
    body = shade(level - 0.25 * (joints < 0.6), MEAT, swell > 0.5)
    charge = repeated(noise(*REPEAT, 24, 5))
    paste(body, shade(charge * 2 - 1.1, GLOW, (swell > 0.5) & (joints < 0.55) & (charge > 0.55)))
    bury(body, solid, [watcher(MEAT, GLOW[:4]), ammonite(IVORY)])
    knuckles = abs(np.sin(along_edge(swell) * np.pi / 12)) ** 0.7
    rind = (0.08 + 0.16 * knuckles - abs(swell - 0.63)) * 16
    paste(body, shade(0 * swell, MEAT, rind > -0.9))
    paste(body, shade(light(np.sqrt(rind.clip(0)) * 2) + 0.04, IVORY, rind > 0))
    return body


def cell() -> Picture:
    """An egg of jelly, which light passes through to gather at the bottom right, in a web."""
    m = Creature(TILE, TILE)
    strands = 1.6 - abs(abs(m.x - 8) - abs(m.y - 8))
    m.plate(strands, MEAT, tone=-0.08)
    egg = m.circle(8, 8, 7.6)
    m.plate(egg, JELLY, 0, tone=-0.16 - (m.x + m.y) / 200)
    m.paint(np.minimum(egg, 1 - egg), tone=-0.14)
    for radius in (5.6, 7):
        m.paint(np.minimum(egg - 1, -m.circle(6.5, 6.5, radius)), tone=0.24)
    m.plate(m.curve((7, 7), (11, 7.5), (8.5, 10.5), 2.2, 0.8), ROSE, tone=0.1)
    m.paint(m.line((3.5, 5.5), (5.5, 3.5), 0.9), tone=1)
    return outline(m.render(shadow=0), INK)


def nerve(solid: Cells) -> Picture:
    floor = [
        thorns(IVORY[:5], 1),
        weed(MEAT[:6], 2),
        weed(MEAT[:6], 3),
        coral(GLOW[:3], 4),
        sponge(LILAC, 5),
        kelp(MEAT[:4], 3),
        sea_fan(GLOW[:3], 1),
    ]
    picture = trimmed(flesh(solid), solid, floor, floor[:4])
    race = np.s_[:, RACE_COLUMN * TILE :]
    fittings = [railing(GUNMETAL[:5], 1), valve(GUNMETAL[:5], 1), weed(MEAT[:5], 2)]
    picture[race] = trimmed(machinery(solid, GUNMETAL, MEAT), solid, fittings, fittings[1:])[race]
    return picture


def pictures() -> dict[str, Picture]:
    """Writes the maps, whose tile sets lie beside them and not with the other pictures."""
    for stage, paint in (("stage1", reef), ("stage2", foundry), ("stage3", nerve)):
        rows = (Path(__file__).parent / "layouts" / f"{stage}.txt").read_text().split()
        kinds = np.array([[".#o".index(mark) for mark in row] for row in rows])
        picture = paint(kinds == SOLID)
        for row, column in np.argwhere(kinds == SOFT):
            picture[row * TILE :, column * TILE :][:TILE, :TILE] = cell()
        write_map(stage, paint.__name__, picture, kinds)
    return {"cell": cell()}
