"""Lantern Stadium, under lights. Its crowd and signs are pictures, placed in parks.asm."""

from itertools import product
from math import hypot

from roms.ballpark.art.field import (
    FENCE,
    MOUND,
    arc,
    deck,
    infield_rim,
    lined,
    mark_out,
    patch,
    within,
)
from roms.ballpark.art.mesh import Mesh, Spot, circle, polar, save_materials

COLOURS = {
    "mown": "#3c9c48",
    "dirt": "#b87048",
    "mound": "#cc8858",
    "scuff": "#a86040",
    "track": "#8c5440",
    "chalk": "#f8f4e8",
    "bag": "#ffffff",
    "bag_side": "#a8a8c0",
    "pad_0": "#184878",
    "pad_1": "#205890",
    "rail": "#ffd840",
    "seats": "#282448",
    "concrete_0": "#686890",
    "concrete_1": "#8484a8",
    "steel": "#383858",
}
WALL = 2.8


def ground() -> Mesh:
    mesh = Mesh()
    for third, first in product(range(8), repeat=2):
        square = patch(third * 10.5, first * 10.5, 10.5, 10.5)
        if (third + first) % 2 and hypot(*square[2]) > 38 and hypot(*square[0]) < FENCE - 5:
            mesh.floor("mown", [within(corner, FENCE - 2) for corner in square])
    mesh.floor("track", arc(-48, 48, 12, FENCE + 0.5) + arc(48, -48, 12, FENCE - 4))
    lawn = [lined(1.1, 1.1), lined(22.4, 1.1), lined(22.4, 22.4), lined(1.1, 22.4)]
    tip, rim = lined(-1.1, -1.1), infield_rim()
    mesh.floor("dirt", [tip, *rim[:5], lawn[2], lawn[3], lawn[0]])
    mesh.floor("dirt", [tip, lawn[0], lawn[1], lawn[2], *rim[4:]])
    for third, first in product(range(5), repeat=2):
        if (third + first) % 2:
            mesh.floor("mown", patch(1.1 + third * 4.26, 1.1 + first * 4.26, 4.26, 4.26))
    mesh.floor("dirt", circle((0, 0), 3.7, 14))
    for side in (1, -1):
        mesh.floor("scuff", [(side * 0.95 + x * 0.6, z) for x, z in circle((0, 0), 0.62, 7)])
    mark_out(mesh)
    mesh.floor("scuff", [(x * 0.5, MOUND[1] - 0.9 + z) for x, z in circle((0, 0), 0.9, 5)])
    return mesh


def outfield() -> Mesh:
    mesh = Mesh()
    wall, back = arc(-48, 48, 12, FENCE + 0.2), arc(-48, 48, 12, FENCE + 13)
    rows = [("", wall, 0), ("pad_{}", wall, WALL - 0.25), ("rail", wall, WALL)]
    deck(mesh, [*rows, ("seats", back, 8.6), ("concrete_{}", back, 9.6)])
    for degrees in (-45, 45):
        mesh.wall("rail", polar(degrees - 0.15, FENCE), polar(degrees + 0.15, FENCE), 0, 17)
    for tower in (-38, -18.3, 18.3, 38):
        feet = polar(tower - 0.35, 101), polar(tower + 0.35, 101)
        mesh.wall("steel", *feet, 9.6, 15)
    return mesh


def grandstand() -> Mesh:
    """Two decks round foul ground, from one pole to the other."""

    def line(back: float) -> list[Spot]:
        left = [lined(FENCE, -4.4 - back), lined(62, -11 - back)]
        left += [lined(along, -11 - back) for along in (46, 30, 14, -4)]
        left += [(6 + back * 0.4, -20 - back)]
        return left + [(-x, z) for x, z in reversed(left)]

    mesh = Mesh()
    rows = [("", line(0), 0), ("steel", line(0), 0.3), ("pad_{}", line(0), WALL - 0.7)]
    rows += [
        ("rail", line(0), WALL - 0.55),
        ("concrete_{}", line(0), WALL),
        ("seats", line(12), 8.6),
    ]
    rows += [("concrete_{}", line(12), 11), ("seats", line(22), 17), ("steel", line(17), 20.5)]
    deck(mesh, rows)
    return mesh


def draw() -> None:
    for model in (ground, outfield, grandstand):
        model().save(f"stadium_{model.__name__}", "stadium")
    save_materials("stadium", COLOURS)
