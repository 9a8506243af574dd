"""Poses a shape and draws it without perspective, as a billboard's pictures are made."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cart.assets.models.motion import MOVE, Pose
from cart.assets.models.shape import ModelShape
from cart.hardware import NAMES

Reals: TypeAlias = NDArray[np.float64]

BATCH_PIXELS = 1 << 20


@dataclass(frozen=True)
class Rendering:
    pixels: NDArray[np.uint8]  # as `ModelRun` describes them
    pivot: tuple[int, int]


def turn(pitch: float, yaw: float, roll: float) -> Reals:
    """By degrees: roll first, then pitch, then yaw."""
    angles = np.radians([pitch, yaw, roll])
    (sp, sy, sr), (cp, cy, cr) = np.sin(angles), np.cos(angles)
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_x = np.array([[1, 0, 0], [0, cp, -sp], [0, sp, cp]])
    about_z = np.array([[cr, -sr, 0], [sr, cr, 0], [0, 0, 1]])
    return np.asarray(about_y @ about_x @ about_z)


# The ways that a pixel may face, by pitch and yaw: level, tilted up, tilted down, and straight up.
_FACINGS = [(0, yaw) for yaw in (-70, -35, 0, 35, 70)]
_FACINGS += [(pitch, yaw) for pitch in (-40, 40) for yaw in (-55, 0, 55)] + [(-85, 0)]
NORMALS = np.array([turn(pitch, yaw, 0)[:, 2] for pitch, yaw in _FACINGS])


def posed(shape: ModelShape, pose: Pose | None) -> Reals:
    """Where each vertex is, in the files' units."""
    rest = np.array(shape.vertices)
    if pose is None:
        return rest
    vertices, joints = rest.copy(), np.array(shape.joints)
    placed = {"": (np.eye(3), np.array(pose[MOVE]))}
    for name, joint in shape.skeleton.items():
        axes, origin = placed[joint.parent]
        origin = origin + axes @ shape.from_joint(joint.position, joint.parent)
        axes = axes @ turn(*pose[name])
        placed[name] = axes, origin
        vertices[joints == name] = (rest[joints == name] - joint.position) @ axes.T + origin
    return vertices


class Rasterizer:
    """Draws one shape. It is seen from +z, with one unit of `vertices` to a pixel."""

    def __init__(self, shape: ModelShape) -> None:
        numbers = {name: n for n, name in enumerate(shape.materials)}
        materials = [shape.materials[face.material] for face in shape.faces]
        flags = np.array([material.flags for material in materials])
        self.quads = np.array([(*face.corners, face.corners[-1])[:4] for face in shape.faces])
        self.triangles = np.concatenate([self.quads[:, :3], self.quads[:, [0, 2, 3]]])
        self.faces = np.tile(np.arange(len(self.quads)), 2)  # of each triangle
        self.materials = np.array([numbers[face.material] for face in shape.faces])
        self.two_sided = flags & NAMES["MODEL_MATERIAL_TWO_SIDED"] != 0
        self.mesh = flags & NAMES["MODEL_MATERIAL_MESH"] != 0
        self.lead = 0.05 * (flags & NAMES["MODEL_MATERIAL_DECAL"] != 0)
        self.work = 0  # pixels tried

    def draw(self, vertices: Reals) -> Rendering:
        points = vertices * (1, -1, 1)
        left, top = np.floor(points[:, :2].min(0)).astype(int)
        points -= (left + 0.5, top + 0.5, 0)  # pixel centres are now whole numbers
        width, height = np.floor(points[:, :2].max(0)).astype(int).clip(0) + 1
        pixels, depths = np.zeros(width * height, np.uint8), np.full(width * height, -np.inf)
        codes = self._codes(vertices)
        batch = max(BATCH_PIXELS // (width * height), 1)
        corners = points.T[:, self.triangles.T].swapaxes(0, 1)  # by corner, axis and triangle
        area = _area(*corners)
        seen = np.flatnonzero((area < -1e-9) | (area > 1e-9) & self.two_sided[self.faces])
        for start in range(0, len(seen), batch):
            some = seen[start : start + batch]
            owner, x, y, z = self._cover(corners.take(some, 2))
            face, place = self.faces[some[owner]], y * width + x
            z = np.where(self.mesh[face] & ((x + y) % 2 == 1), -np.inf, z + self.lead[face])
            np.maximum.at(depths, place, z)
            wins = (z == depths[place]) & np.isfinite(z)
            pixels[place[wins]] = codes[face[wins]]
        return Rendering(pixels.reshape(height, width), (int(-left), int(-top)))

    def _codes(self, vertices: Reals) -> NDArray[np.int64]:
        a, b, c, d = vertices[self.quads].transpose(1, 0, 2)
        normals = np.cross(c - a, d - b)
        normals[self.two_sided & (normals[:, 2] < 0)] *= -1
        return np.asarray(1 + len(NORMALS) * self.materials + (normals @ NORMALS.T).argmax(1))

    def _cover(
        self, corners: Reals
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64], Reals]:
        """Every covered pixel: its triangle, x, y and z."""
        low = np.ceil(corners[:, :2].min(0)).astype(int)
        width, height = np.floor(corners[:, :2].max(0)).astype(int) + 1 - low
        counts = width * height
        self.work += int(counts.sum())
        owner = np.repeat(np.arange(len(counts)), counts)
        row, column = np.divmod(
            np.arange(len(owner)) - (counts.cumsum() - counts)[owner], width[owner]
        )
        point = low.take(owner, 1) + np.array([column, row])
        a, b, c = corners.take(owner, 2)
        weights = np.array([_area(point, b, c), _area(a, point, c), _area(a, b, point)])
        weights /= _area(a, b, c)
        inside = np.flatnonzero(weights.min(0) >= -1e-9)
        z = (weights * (a[2], b[2], c[2])).sum(0)
        return owner[inside], point[0, inside], point[1, inside], z[inside]


def _area(a: Reals, b: Reals, c: Reals) -> Reals:
    """Each argument is a row of x and a row of y."""
    return np.asarray((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))
