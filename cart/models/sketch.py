"""Poses a shape and draws it without perspective, as a billboard's pictures are made."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from cart.models.materials import MAX_SHADES
from cart.models.motion import MOVE, Pose
from cart.models.shape import Shape
from cart.registers import NAMES

Reals: TypeAlias = NDArray[np.float64]

# Toward the light: above the viewer's right shoulder.
LIGHT = np.array([0.25, 0.85, 0.46])
BATCH_PIXELS = 1 << 20


@dataclass(frozen=True)
class Picture:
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


def posed(shape: Shape, pose: Pose | None) -> Reals:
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


class Sketcher:
    """Draws one shape. It is seen from +z, with one unit of `vertices` to a pixel."""

    def __init__(self, shape: Shape) -> None:
        numbers = {name: n for n, name in enumerate(shape.materials)}
        materials = [shape.materials[face.material] for face in shape.faces]
        flags = np.array([material.flags for material in materials])
        self.quads = np.array([(*face.corners, face.corners[-1])[:4] for face in shape.faces])
        self.codes = MAX_SHADES * np.array([numbers[face.material] + 1 for face in shape.faces])
        self.shades = np.array([len(material.ramp.colors) for material in materials])
        self.two_sided = flags & NAMES["MODEL_MATERIAL_TWO_SIDED"] != 0
        self.mesh = flags & NAMES["MODEL_MATERIAL_MESH"] != 0
        self.lead = 0.05 * (flags & NAMES["MODEL_MATERIAL_DECAL"] != 0)
        self.work = 0  # pixels tried

    def draw(self, vertices: Reals) -> Picture:
        points = vertices * (1, -1, 1)
        left, top = np.floor(points[:, :2].min(0)).astype(int)
        points -= (left + 0.5, top + 0.5, 0)  # pixel centres are now whole numbers
        width, height = np.floor(points[:, :2].max(0)).astype(int).clip(0) + 1
        pixels, depths = np.zeros(width * height, np.uint8), np.full(width * height, -np.inf)
        codes = self._lit(vertices)
        batch = max(BATCH_PIXELS // (width * height), 1)
        for half in ([0, 1, 2], [0, 2, 3]):
            triangles = points[self.quads[:, half]]
            area = _area(*triangles.transpose(1, 0, 2))
            seen = np.flatnonzero((area < -1e-9) | (area > 1e-9) & self.two_sided)
            for faces in np.split(seen, range(batch, len(seen), batch)):
                owner, x, y, z = self._cover(triangles[faces])
                face, place = faces[owner], y * width + x
                z = np.where(self.mesh[face] & ((x + y) % 2 == 1), -np.inf, z + self.lead[face])
                np.maximum.at(depths, place, z)
                wins = (z == depths[place]) & np.isfinite(z)
                pixels[place[wins]] = codes[face[wins]]
        return Picture(pixels.reshape(height, width), (int(-left), int(-top)))

    def _lit(self, vertices: Reals) -> NDArray[np.int64]:
        a, b, c, d = vertices[self.quads].transpose(1, 0, 2)
        normals = np.cross(c - a, d - b)
        facing = normals @ LIGHT / (np.linalg.norm(normals, axis=1) + 1e-12)
        facing[self.two_sided & (normals[:, 2] < 0)] *= -1
        shades = np.clip((facing + 1) / 2 * self.shades, 0, self.shades - 1)
        return np.asarray(self.codes + shades.astype(int))

    def _cover(
        self, triangles: Reals
    ) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64], Reals]:
        """Every covered pixel: its triangle, x, y and z."""
        low = np.ceil(triangles[:, :, :2].min(1)).astype(int)
        size = np.floor(triangles[:, :, :2].max(1)).astype(int) + 1 - low
        counts = size.prod(1)
        self.work += int(counts.sum())
        owner = np.repeat(np.arange(len(triangles)), counts)
        row, column = np.divmod(
            np.arange(len(owner)) - (counts.cumsum() - counts)[owner], size[owner, 0]
        )
        point = low[owner] + np.stack([column, row], 1)
        a, b, c = triangles[owner].transpose(1, 0, 2)
        weights = np.stack([_area(point, b, c), _area(a, point, c), _area(a, b, point)], 1)
        weights /= _area(a, b, c)[:, None]
        inside = weights.min(1) >= -1e-9
        z = (weights * triangles[owner, :, 2]).sum(1)
        return owner[inside], point[inside, 0], point[inside, 1], z[inside]


def _area(a: Reals, b: Reals, c: Reals) -> Reals:
    return (b[:, 0] - a[:, 0]) * (c[:, 1] - a[:, 1]) - (b[:, 1] - a[:, 1]) * (c[:, 0] - a[:, 0])
