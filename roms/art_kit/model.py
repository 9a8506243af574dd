"""Shapes with height, stacked, lit from one direction and quantised to their ramps."""

from typing import TypeAlias

import numpy as np

from roms.art_kit.colours import Ramp
from roms.art_kit.fields import Grid, ScalarField, shade
from roms.art_kit.pictures import Picture, blank, paste

Direction: TypeAlias = tuple[float, float, float]  # right, down, out of the screen

UPPER_LEFT: Direction = (-0.5, -0.65, 0.6)


def sun_when_turned(turns: float) -> Direction:
    """Where the sun lies for a picture that will be shown turned so far clockwise."""
    sun = complex(*UPPER_LEFT[:2]) * np.exp(-2j * np.pi * turns)
    return sun.real, sun.imag, UPPER_LEFT[2]


def light(height: ScalarField, sun: Direction = UPPER_LEFT, shine: float = 0) -> ScalarField:
    """How bright each pixel of a surface is, from 0 to about 1. A flat one is about a half."""
    down, across = np.gradient(height)
    normal = np.stack([-across, -down, np.ones_like(height)], axis=-1)
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    toward = np.array(sun) / np.linalg.norm(sun)
    halfway = np.add(toward, (0, 0, 1))
    glint = np.maximum(normal @ (halfway / np.linalg.norm(halfway)), 0) ** 40
    return np.asarray(0.88 * ((normal @ toward + 0.5) / 1.5).clip(0) ** 1.7 + shine * glint)


class Model(Grid):
    """A relief that is built part by part. Where parts overlap, the higher one shows."""

    def __init__(self, width: int, height: int, sun: Direction = UPPER_LEFT) -> None:
        super().__init__(width, height)
        self.sun = sun
        self.surface: ScalarField = np.full((height, width), -np.inf)
        self._level: ScalarField = np.zeros((height, width))
        self._part = np.full((height, width), -1)
        self._ramps: list[Ramp] = []

    def add(
        self,
        shape: ScalarField,
        ramp: Ramp,
        *,
        base: float = 0,
        bevel: float | None = None,
        rise: float = 1,
        bumps: ScalarField | float = 0,
        tone: ScalarField | float = 0,
        shine: float = 0,
        seam: float = 0,
    ) -> None:
        """Add a part that stands on `base`: a dome, or a slab with a `bevel` so many pixels wide.

        `rise` scales its height (a hollow, if negative) and `bumps` is added to it. `tone` is
        added to its light, and `shine` gives it a highlight. `seam` darkens a line round it.
        """
        inside = np.maximum(shape, 0)
        if bevel is None:
            profile = np.sqrt(inside * (2 * inside.max() - inside))
        else:
            profile = np.minimum(shape, bevel)
        surface = base + rise * profile + bumps
        shows = (shape > 0) & (surface >= self.surface)
        self._level[(shape > -1) & (shape <= 0) & (surface >= self.surface)] -= seam
        self.surface[shows] = surface[shows]
        self._level[shows] = (light(surface, self.sun, shine) + tone)[shows]
        self._paint(shape * shows, ramp)

    def paint(self, shape: ScalarField, ramp: Ramp | None = None, tone: float = 0) -> None:
        """Recolour, darken or lighten what is already there: stripes, panel lines, lamps."""
        self._level[shape > 0] += tone
        if ramp is not None:
            self._paint(shape * (self._part >= 0), ramp)

    def _paint(self, shape: ScalarField, ramp: Ramp) -> None:
        self._part[shape > 0] = len(self._ramps)
        self._ramps.append(ramp)

    def render(self, dither: float = 0, shadow: float = 0.2) -> Picture:
        """The picture. Parts darken what they hide from the sun by `shadow`."""
        level = self._level - shadow * self._in_shadow()
        picture = blank(level.shape[1], level.shape[0])
        for part, ramp in enumerate(self._ramps):
            paste(picture, shade(level, ramp, self._part == part, dither))
        return picture

    def _in_shadow(self, reach: int = 3) -> ScalarField:
        x, y, z = np.array(self.sun) / (np.hypot(*self.sun[:2]) or 1)
        rows, columns = self.surface.shape
        padded = np.pad(self.surface, reach, constant_values=-np.inf)
        hidden = np.zeros((rows, columns), bool)
        for step in range(1, reach + 1):
            top, left = reach + round(step * y), reach + round(step * x)
            hidden |= padded[top : top + rows, left : left + columns] > self.surface + step * z + 1
        return hidden.astype(float)
