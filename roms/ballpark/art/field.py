"""What the parks share: the diamond and its chalk. field.asm has the same measures.

The grass itself is the screen's backdrop. Everything flat is a decal, and covers what came before.
"""

from itertools import pairwise
from math import hypot

from roms.ballpark.art.mesh import Mesh, Spot, circle, level, polar

BASE_PATH = 24.04
FENCE = 84
MOUND = (0, 16)


def lined(third: float, first: float) -> Spot:
    """The spot so far along the third base line, and so far along the first."""
    return polar(-45, first, polar(45, third))


def patch(third: float, first: float, long: float, wide: float) -> list[Spot]:
    corners = (0, 0), (long, 0), (long, wide), (0, wide)
    return [lined(third + along, first + across) for along, across in corners]


def within(spot: Spot, radius: float) -> Spot:
    shrink = min(1, radius / (hypot(*spot) or 1))
    return spot[0] * shrink, spot[1] * shrink


def arc(start: float, end: float, steps: int, radius: float, centre: Spot = (0, 0)) -> list[Spot]:
    return [polar(start + (end - start) * n / steps, radius, centre) for n in range(steps + 1)]


def infield_rim() -> list[Spot]:
    return arc(-71, 71, 8, 24.5, MOUND)


def deck(mesh: Mesh, rows: list[tuple[str, list[Spot], float]]) -> None:
    """Each row is the material that leads up to it, its line and its height."""
    for (_, near, low), (material, far, high) in pairwise(rows):
        for n in range(len(near) - 1):
            corners = level(near[n : n + 2], low) + level(far[n : n + 2][::-1], high)
            mesh.face(material.format(n % 2), corners, (-near[n][0], 0, 30 - near[n][1]))


def mark_out(mesh: Mesh) -> None:
    mesh.floor("mound", circle(MOUND, 2.5, 10))
    mesh.floor("chalk", [(-0.35, 16.1), (0.35, 16.1), (0.35, 16.4), (-0.35, 16.4)])
    for side in (1, -1):
        line = [lined(2.05, 0), lined(FENCE, 0), lined(FENCE, -0.3), lined(2.05, -0.1)]
        mesh.floor("chalk", [(side * x, z) for x, z in line])
        outer = [(0.42, -0.85), (1.5, -0.85), (1.5, 0.95), (0.42, 0.95)]
        inner = [(0.47, -0.79), (1.45, -0.79), (1.45, 0.87), (0.47, 0.87)]
        for n in range(4):
            stroke = [outer[n - 1], outer[n], inner[n], inner[n - 1]]
            mesh.floor("chalk", [(side * x, z) for x, z in stroke])
    mesh.floor("chalk", [(0, -0.26), (0.25, -0.02), (0.25, 0.22), (-0.25, 0.22), (-0.25, -0.02)])
    for third, first in ((0, 1), (1, 1), (1, 0)):
        bag = patch(third * BASE_PATH - 0.35, first * BASE_PATH - 0.35, 0.7, 0.7)
        mesh.block("bag_side", "bag", bag, 0, 0.1)
