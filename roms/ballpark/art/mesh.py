"""Building a model face by face, and saving it as OBJ and MTL. Lengths are in metres."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import cos, radians, sin
from pathlib import Path
from typing import TypeAlias

import numpy as np

from roms.art_kit import rgba

Point: TypeAlias = tuple[float, float, float]
Spot: TypeAlias = tuple[float, float]  # x and z

GAME = Path(__file__).parents[1]


def polar(degrees: float, radius: float, centre: Spot = (0, 0)) -> Spot:
    """0 degrees is toward centre field, and 45 is along the third base line."""
    return centre[0] + radius * sin(radians(degrees)), centre[1] + radius * cos(radians(degrees))


def circle(centre: Spot, radius: float, sides: int) -> list[Spot]:
    return [polar(360 * (n + 0.5) / sides, radius, centre) for n in range(sides)]


def level(spots: Sequence[Spot], y: float) -> list[Point]:
    return [(x, y, z) for x, z in spots]


class Mesh:
    def __init__(self) -> None:
        self.parts: dict[Point, str] = {}  # each vertex, and the joint that moves it
        self.faces: list[tuple[str, list[Point]]] = []

    def part(self, name: str, points: Sequence[Point]) -> list[Point]:
        """Claim some vertices for a part, unless they already belong to one."""
        rounded = [(round(x, 3) + 0.0, round(y, 3) + 0.0, round(z, 3) + 0.0) for x, y, z in points]
        for point in rounded:
            self.parts.setdefault(point, name)
        return rounded

    def face(self, material: str, points: Sequence[Point], facing: Sequence[float]) -> None:
        """Add a face whose front is the side toward the direction `facing`."""
        corners = list(dict.fromkeys(self.part("model", points)))
        if len(corners) > 2:
            normal = np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0)
            self.faces.append((material, corners if normal @ facing > 0 else corners[::-1]))

    def floor(self, material: str, spots: Sequence[Spot], y: float = 0) -> None:
        self.face(material, level(spots, y), (0, 1, 0))

    def wall(self, material: str, start: Spot, end: Spot, bottom: float, top: float) -> None:
        """An upright face, toward the pitcher's mound."""
        corners = level([start, end], bottom) + level([end, start], top)
        self.face(material, corners, (-start[0], 0, 16 - start[1]))

    def tube(self, material: str, start: Sequence[Point], end: Sequence[Point]) -> None:
        """Join two rings of as many points, or a ring and a single point."""
        end = list(end) * (len(start) // len(end))
        middle = np.mean([*start, *end], axis=0)
        for (a, d), (b, c) in pairwise(zip([*start, start[0]], [*end, end[0]], strict=True)):
            self.face(material, [a, b, c, d], np.mean([a, b, c, d], axis=0) - middle)

    def block(self, sides: str, top: str, spots: Sequence[Spot], low: float, high: float) -> None:
        self.tube(sides, level(spots, low), level(spots, high))
        self.floor(top, spots, high)

    def save(self, name: str, library: str) -> None:
        numbers: dict[Point, int] = {}
        lines = [f"mtllib {library}.mtl"]
        for part in dict.fromkeys(self.parts.values()):
            lines.append(f"o {part}")
            for point in (point for point, owner in self.parts.items() if owner == part):
                numbers[point] = len(numbers) + 1
                lines.append("v {:g} {:g} {:g}".format(*point))
        last = ""
        for material, corners in self.faces:
            if material != last:
                lines.append(f"usemtl {(last := material)}")
            lines.append("f " + " ".join(str(numbers[corner]) for corner in corners))
        (GAME / "models" / f"{name}.obj").write_text("\n".join(lines) + "\n")


def save_materials(library: str, colours: Mapping[str, str]) -> None:
    """In linear light, as Blender writes them. "#rrggbb80" is see-through."""
    text = ""
    for name, colour in colours.items():
        *shown, opacity = rgba(colour) / 255
        light = [((c + 0.055) / 1.055) ** 2.4 if c > 0.04045 else c / 12.92 for c in shown]
        text += "newmtl {}\nKd {:.6f} {:.6f} {:.6f}\nd {:.1f}\n".format(name, *light, opacity)
    (GAME / "models" / f"{library}.mtl").write_text(text)
