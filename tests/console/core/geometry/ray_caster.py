"""The geometry unit's floating-point reference: a ray for each pixel, with no clipping at all."""

from dataclasses import dataclass

import numpy as np

UNSURE = -1


def rotation(yaw=0, pitch=0, roll=0):
    """By steps, as turns of whole planes rather than as the product's matrices."""
    axes = np.eye(3)
    for angle, (start, toward) in ((roll, (0, 1)), (pitch, (1, 2)), (yaw, (2, 0))):
        plane = (axes[start] + 1j * axes[toward]) * np.exp(2j * np.pi * angle / 256)
        axes[start], axes[toward] = plane.real, plane.imag
    return axes


def fixed(prefix="", **values):
    """Register values for real numbers that are whole 256ths."""
    whole = {prefix + name: int(value // 1) for name, value in values.items()}
    return whole | {f"{prefix}{name}_fraction": int(v % 1 * 256) for name, v in values.items()}


@dataclass
class Camera:
    x: float = 0
    y: float = 0
    z: float = 0
    yaw: float = 0
    pitch: float = 0
    roll: float = 0
    focal: int = 300
    near: int = 16

    def registers(self):
        place = {name: getattr(self, name) for name in ("x", "y", "z", "yaw", "pitch", "roll")}
        return fixed("camera_", **place) | {"focal": self.focal, "near": self.near}

    def view(self, points):
        """To the right, down and ahead."""
        axes = rotation(self.yaw, self.pitch, self.roll)
        return (np.asarray(points) - (self.x, self.y, self.z)) @ axes * (-1, -1, 1)

    def project(self, points):
        seen = self.view(points)
        return seen[..., :2] / seen[..., 2:] * self.focal + (160, 120)

    def cast(self, triangles, every=1, slack=0.03):
        """For every so many pixels, 1 + the number of the nearest triangle, or 0.

        UNSURE where `slack` pixels, or one part in 2,000 of distance, would change the answer.
        """
        y, x = np.mgrid[0.5:240:every, 0.5:320:every]
        a, b, c = self.view(triangles).transpose(1, 0, 2)
        volumes = np.einsum("ij,ij->i", a, np.cross(b, c))
        front = np.flatnonzero(volumes < 0)
        sides = np.stack([np.cross(b, a), np.cross(c, b), np.cross(a, c)])[:, front]
        answers = []
        for dx, dy in ((slack, slack), (-slack, slack), (slack, -slack), (-slack, -slack)):
            rays = np.stack([x + dx - 160, y + dy - 120, 0 * x + self.focal]).reshape(3, -1)
            weights = sides @ (rays / self.focal)
            z = np.where(weights.min(0) >= 0, -volumes[front, None] / weights.sum(0), np.inf)
            z[z < self.near * (1 + np.sign(dx * dy) / 2000)] = np.inf
            z = np.vstack([np.full(x.size, 1e30), z])
            nearest = z.min(0)
            alone = (z < nearest * 1.0005).sum(0) == 1
            answers.append(np.where(alone, np.r_[0, front + 1][z.argmin(0)], UNSURE))
        agreed = (np.array(answers) == answers[0]).all(0)
        return np.where(agreed, answers[0], UNSURE).reshape(x.shape)
