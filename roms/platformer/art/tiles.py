"""The tiles of a level, in its own colours. Each repeats every 16 pixels, so any two fit."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    Ramp,
    blank,
    cobbles,
    from_strings,
    light,
    outline,
    paste,
    shade,
)
from roms.platformer.art.backdrops import billow
from roms.platformer.art.palette import CREAM, CRYSTAL, GOLD, INK, PLUM, STEEL, TEAL, WOOD

TILE = 16
TURF = np.array([5, 6, 7, 7, 6, 5, 5, 6, 8, 8, 7, 5, 6, 7, 6, 5])  # its depth, column by column


@dataclass(frozen=True)
class Theme:
    turf: Ramp
    rock: Ramp
    liquid: Ramp
    is_cave: bool


def ground(solid: NDArray[np.bool_], theme: Theme) -> Picture:
    """Cobbled earth under turf, wherever a picture of whole tiles is solid."""
    rows, columns = (side // TILE for side in solid.shape)
    joints, stones = cobbles(TILE, TILE, (8, 8), 5 if theme.is_cave else 11)
    relief = light(np.tile(np.minimum(joints, 1.6), (3, 3)))[TILE:-TILE, TILE:-TILE]
    level = np.tile(0.08 + 0.5 * relief + 0.12 * stones - 0.2 * (joints < 0.45), (rows, columns))

    def from_edge(axis: int, way: int, limit: int) -> NDArray[np.int_]:
        wide, count = np.pad(solid, limit, mode="edge"), np.zeros(solid.shape, int)
        inside = solid.copy()
        for step in range(1, limit + 1):
            inside &= np.roll(wide, way * step, axis)[limit:-limit, limit:-limit]
            count += inside
        return count

    top, bottom = from_edge(0, 1, 12), from_edge(0, -1, 4)
    left, right = from_edge(1, 1, 4), from_edge(1, -1, 4)
    level += 0.3 * (left < 3) - 0.2 * (right < 3) - 0.2 * (bottom < 3)
    turf = np.tile(TURF, columns)
    level -= 0.3 * (top < turf + 3)
    level[np.minimum(np.minimum(left, right), bottom) == 0] = 0
    picture = shade(level, theme.rock, solid)
    blades = 0.12 * np.tile(np.arange(TILE) * 7 % 3 == 0, columns)
    green = np.where(top == turf - 1, 0.1, 0.95 - top * 0.1 - blades * (top > 0))
    paste(picture, shade(green, theme.turf, solid & (top < turf)))
    return picture


def buried(plain: Picture, theme: Theme, kind: int) -> Picture:
    """The plain tile with a stone or a gem in it."""
    m, picture = Model(TILE, TILE), plain.copy()
    if kind:
        gem = m.polygon([(8, 4), (12, 8), (8, 12), (4, 8)])
        m.add(gem, PLUM if theme.is_cave else GOLD, bevel=3, tone=-0.1)
    else:
        m.add(m.ellipse(8, 8, 6.5, 5), theme.rock, bevel=2.5, tone=0.08)
    paste(picture, outline(m.render(), theme.rock[0]))
    return picture


def planks() -> Picture:
    """Three tiles: two ends and a middle."""
    m = Model(3 * TILE, TILE)
    for x in (6, 42):
        m.add(m.line((x, 5), (x, 10), 2, 1.2), WOOD, tone=-0.1)
    grain = 0.1 * np.sin(m.y * 2.4 + 2 * np.sin(m.x * np.pi / 8))
    m.add(m.box(1, 0, 46, 6, 1.5), WOOD, base=3, bevel=1.2, tone=0.22 + grain)
    m.paint((m.x % TILE == 11.5) * 1.0, tone=-0.35)
    return outline(m.render(), INK)


def ladder() -> Picture:
    m = Model(TILE, 3 * TILE)
    m.add(1.5 - abs(m.y % 8 - 2.5) - (abs(m.x - 8) > 6) * 9, WOOD, tone=0.25)
    m.add(1.1 - abs(abs(m.x - 8) - 6), WOOD, base=2, tone=0.2)
    return outline(m.render(), INK)[TILE:-TILE]


def spikes() -> Picture:
    m = Model(TILE, TILE)
    for x in (4, 12):
        m.add(m.polygon([(x - 3.6, 17), (x, 4), (x + 3.6, 17)]), STEEL, bevel=4, tone=0.25)
    return outline(m.render(), INK)


def liquid(theme: Theme, step: int) -> Picture:
    """The surface, above a tile of the depths. There are four steps."""
    g = Grid(TILE, 2 * TILE)
    depth = g.y - 5 - 1.3 * np.sin((g.x / TILE + step / 4) * 2 * np.pi)
    ripple = np.sin((g.x / TILE - step / 4) * 2 * np.pi + g.y // 4 * np.pi / 2 * 3) > 0.6
    level = np.maximum(0.25, 1 - depth / 11) + 0.25 * (ripple & (g.y % 4 == 2.5) & (depth > 5))
    return shade(level, theme.liquid, depth > 0, 0.5)


def plants(theme: Theme) -> list[Picture]:
    """What stands on the ground, from the smallest."""
    colours = dict(zip("dgGl", theme.turf[1:5], strict=True))
    colours |= {"w": CREAM[3], "y": GOLD[3], "c": CREAM[1], "t": TEAL[2], "T": TEAL[4]}
    colours |= dict(zip("pPL", PLUM[2:], strict=True))
    tuft = "...l......... .l.G..l....l. .G.g.G...l.G. ..gdGg...GGg. ..gddg....gd."
    foxglove = """....L.. ...PL.. ...pP.. ..LPg.. ..PpLP. ...gPp. .LPg... .PpgLP. ...gPp.
        l..g... .G.g..l ..Gg.G. ...dg.."""
    daisies = ".w........ wyw....w.. .w....wyw. .g..l..w.. .gG.G..g.. .dg.g.Gd.."
    caps = "..TTt...... .TtTtt..... tttttttt... ...c....Tt. ...c...tttt ...c....c.."
    small = []
    for rows in (tuft, caps) if theme.is_cave else (tuft, foxglove, daisies):
        plant, tile = from_strings(rows, colours), blank(TILE, TILE)
        paste(tile, plant, 2, TILE - len(plant))
        small.append(tile)
    if theme.is_cave:
        return [*small, crystals(32, 16), crystals(48, 48)]
    return [*small, outline(billow(32, 16, 6, 3, theme.turf, -0.05), theme.turf[0]), tree(theme)]


def tree(theme: Theme) -> Picture:
    m = Model(48, 80)
    bark = 0.5 * np.sin(m.x * 1.7 + np.sin(m.y / 5))
    trunk = 3.5 + (m.y - 68).clip(0) ** 2 / 30 - abs(m.x - 24 - 1.5 * np.sin(m.y / 9))
    m.add(np.minimum(trunk, m.y - 30), WOOD, bumps=bark, tone=-0.3 * (m.y < 56))
    random = np.random.default_rng(4)
    for reach, turn in random.uniform(0, (1, 2 * np.pi), (70, 2)):
        x, y = 16 * reach**0.5 * np.cos(turn), 18 * reach**0.5 * np.sin(turn)
        tone = -0.14 - (x + 1.3 * y) / 110
        m.add(m.circle(24 + x, 27 + y, 6), theme.turf, base=14 - 8 * reach, rise=0.7, tone=tone)
    return outline(m.render(dither=0.4), theme.turf[0])


def crystals(width: int, height: int) -> Picture:
    m = Model(width, height)
    for order, (lean, length) in enumerate(((-38, 0.6), (34, 0.7), (-14, 0.85), (9, 0.95))):
        g, half, top = Grid(width, height), 2 + height / 16, height * (1 - length)
        x = width / 2 + lean * width / 240
        g.turn(x, height, lean)
        corners = [(x - half, top + half * 1.5), (x, top), (x + half, top + half * 1.5)]
        shard = g.polygon([*corners, (x + half, height + 9), (x - half, height + 9)])
        m.add(shard, CRYSTAL, base=4 * order, bevel=half, tone=0.05 - 0.3 * m.y / height, seam=0.2)
    return outline(m.render(dither=0.3), CRYSTAL[0])
