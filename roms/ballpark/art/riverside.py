"""Heron Bank: a dirt diamond between a river and its grass bank, and the cars on top."""

from itertools import pairwise
from random import Random

from roms.ballpark.art.field import FENCE, arc, deck, infield_rim, lined, mark_out, patch
from roms.ballpark.art.mesh import Mesh, Point, Spot, circle, level, polar, save_materials

COLOURS = {
    "lush": "#5ca03c",
    "dry": "#88b848",
    "paddy": "#c0c058",
    "dirt": "#d0a068",
    "mound": "#e0b880",
    "raked": "#d8ac74",
    "scuff": "#c08c5c",
    "pebble": "#a87058",
    "chalk": "#f8f4e8",
    "bag": "#ffffff",
    "bag_side": "#a8a8c0",
    "slope_0": "#4c9040",
    "slope_1": "#589c44",
    "brow_0": "#6cac44",
    "brow_1": "#7cb44c",
    "road": "#a09ca0",
    "steps": "#d8d0c0",
    "shingle": "#c8c0a0",
    "water": "#4890d0",
    "ripple": "#a0d8f0",
    "net": "#28604880",
    "rail": "#f8f4e8",
    "girder": "#d84838",
    "pier": "#a09ca0",
    "rug": "#3878e0",
}
CAR_COLOURS = {"paint": "#f04838", "glass": "#484458", "tyre": "#181828", "lamp": "#ffd840"}
TOP = 3.5


def blob(random: Random, centre: Spot, radius: float) -> list[Spot]:
    return [
        polar(n * 60 + random.uniform(0, 40), radius * random.uniform(0.6, 1.2), centre)
        for n in range(6)
    ]


def ground() -> Mesh:
    mesh, random = Mesh(), Random(4)
    for n in range(12):  # fields beyond the bank
        near, yaw = 112 * 1.4 ** (n % 3), n // 3 * 26 + n % 2 * 13 - 48
        mesh.floor(
            ("paddy", "lush")[n % 2],
            arc(yaw, yaw + 15, 1, near) + arc(yaw + 15, yaw, 1, near * 1.35),
        )
    mesh.floor("shingle", patch(-60, -150, 47, 540))
    mesh.floor("water", patch(-56, -150, 40, 540))
    for n in range(10):
        mesh.floor(
            "ripple", patch(random.uniform(-50, -18), n * 15 - 30, 0.7, random.uniform(6, 14))
        )
    for n in range(18):
        centre = polar(-52 + n * 6.5, 48 + n * 13 % 30)
        mesh.floor("lush" if n % 2 else "dry", blob(random, centre, random.uniform(4, 8)))
    mesh.floor("dirt", [*infield_rim(), lined(4, -2), *arc(110, 250, 4, 4.2), lined(-2, 4)])
    for radius in (4, 7.5, 11.5):  # where the rake went round
        mesh.floor("raked", arc(-45, 45, 5, radius) + arc(45, -45, 5, radius + 1.5))
    for centre in [lined(24, 0), lined(24, 24), lined(0, 24), lined(25, 15), lined(15, 25)]:
        mesh.floor("scuff", blob(random, centre, 2))
    for side in (1, -1):
        mesh.floor("scuff", blob(random, (0.95 * side, 0), 0.5))
    for n in range(14):
        pebble = polar(n * 47 % 76 - 38, 1.4 + n * 0.55)
        mesh.floor("pebble", circle(pebble, 0.05 + n * 0.004, 3))
    mark_out(mesh)
    return mesh


def on_slope(degrees: float, radius: float) -> Point:
    x, z = polar(degrees, radius)
    return x, (radius - 86) * TOP / 7 + 0.3, z


def bank() -> Mesh:
    mesh = Mesh()
    foot, middle, brow, far = (arc(-53, 107, 16, radius) for radius in (86, 90, 93, 101))
    deck(mesh, [("", foot, 0), ("slope_{}", middle, 2), ("brow_{}", brow, TOP)])
    for n in range(16):
        mesh.floor("road", [*brow[n : n + 2], *far[n : n + 2][::-1]], TOP)
    mesh.face("slope_0", level([foot[0], far[0]], 0) + level([far[0], brow[0]], TOP), (-1, 0, -1))
    for material, degrees, wide, low, high in (
        ("steps", -3, 1.5, 86, 92.8),
        *(("pier", -3, 1.5, 86.4 + n * 1.6, 87.1 + n * 1.6) for n in range(4)),
        ("rug", 8, 3, 88.5, 91),
        ("girder", -16, 3, 88.5, 91),
        ("rail", 26, 3, 88.5, 91),
    ):
        corners = [(0, low), (wide, low), (wide, high), (0, high)]
        mesh.face(material, [on_slope(degrees + turn, out) for turn, out in corners], (0, 1, 0))
    fence = arc(-48, 48, 12, FENCE + 0.2)
    deck(mesh, [("", fence, 0), ("net", fence, 1.05), ("rail", fence, 1.2)])
    for degrees in (-45, 45):
        mesh.wall("rail", polar(degrees - 0.1, FENCE), polar(degrees + 0.1, FENCE), 0, 9)
    return mesh


def bridge() -> Mesh:
    """It carries the bank's road over the river."""
    mesh = Mesh()

    def at(along: float, y: float) -> Point:
        x, z = lined(-10 - along, 92)
        return x, y, z

    def girder(material: str, *corners: tuple[float, float]) -> None:
        mesh.face(material, [at(*corner) for corner in corners], (1, 0, -1))

    girder("girder", (0, 3), (54, 3), (54, 4.2), (0, 4.2))
    girder("girder", (4.5, 10), (49.5, 10), (49.5, 10.7), (4.5, 10.7))
    for (a, low), (b, high) in pairwise((n * 4.5, 10 if n % 2 else 4.2) for n in range(13)):
        girder("girder", (a - 0.4, low), (a + 0.4, low), (b + 0.4, high), (b - 0.4, high))
    for along in (0, 17, 35, 52):
        girder("pier", (along - 0.3, 0), (along + 2.3, 0), (along + 2, 3), (along, 3))
    return mesh


def backstop() -> Mesh:
    mesh = Mesh()
    posts: list[Spot] = [(9, -15), (4, -18), (-4, -18), (-9, -15)]
    deck(mesh, [("", posts, 0), ("pier", posts, 0.7), ("net", posts, 4.4), ("rail", posts, 4.55)])
    for x, z in posts:
        mesh.wall("rail", (x - 0.07, z + 0.1), (x + 0.07, z + 0.1), 0, 4.5)
    return mesh


def car() -> Mesh:
    """It points along +x."""
    mesh = Mesh()

    def slab(back: float, front: float, half: float, y: float) -> list[Point]:
        return level([(back, -half), (front, -half), (front, half), (back, half)], y)

    sill, waist = slab(-2.6, 2.6, 1.1, 0.35), slab(-2.5, 2.4, 1.1, 1.15)
    roof = slab(-1.5, 0.6, 0.85, 1.95)
    mesh.tube("paint", sill, waist)
    mesh.face("paint", waist, (0, 1, 0))
    mesh.tube("glass", slab(-2.1, 1.3, 1.05, 1.15), roof)
    mesh.face("paint", roof, (0, 1, 0))
    for x in (-1.6, 1.6):
        mesh.face("tyre", [(px, y, -1.2) for px, y in circle((x, 0.45), 0.5, 6)], (0, 0, -1))
    pillar = [(-0.6, 1.15), (-0.3, 1.15), (-0.3, 1.95), (-0.6, 1.95)]
    mesh.face("paint", [(x, y, -1.15) for x, y in pillar], (0, 0, -1))
    mesh.face("lamp", [(2.1, 1, -1.2), (2.45, 1, -1.2), (2.5, 0.7, -1.2)], (0, 0, -1))
    return mesh


def draw() -> None:
    for model in (ground, bank, bridge, backstop):
        model().save(f"riverside_{model.__name__}", "riverside")
    save_materials("riverside", COLOURS)
    car().save("car", "car")
    save_materials("car", CAR_COLOURS)
