"""Draws the pictures that the tutorial adds: `python -m roms.starter.art.spare.draw`."""

from pathlib import Path

import numpy as np

from roms import art_kit as kit
from roms.starter.art.draw import FIRE, GLASS, INK, STEEL

VIOLET, BRASS = kit.hue_ramp("#a058e0"), kit.hue_ramp("#e0a040")
ROSE = kit.ramp("#801050", "#ff3888", "#ffa0c8", "#ffffff")
LIGHTINGS = 16


def shot() -> kit.Picture:
    glow = kit.Grid(20, 8).line((2, 4), (16, 4), 0.8, 3.4)
    return kit.shade(0.55 + glow / 5, GLASS, glow > 0)


def pellet() -> kit.Picture:
    glow = kit.Grid(8, 8).circle(4, 4, 4)
    return kit.shade(glow / 2.8, ROSE, glow > 0)


def drone() -> kit.Picture:
    model = kit.Model(24, 24)
    for side in (-1, 1):
        horn = model.curve((19, 12 + 3 * side), (15, 12 + 13 * side), (2, 12 + 7 * side), 3, 0.8)
        model.add(horn, BRASS, tone=0.12, shine=0.3)
    model.add(model.ellipse(14, 12, 8.5, 6), VIOLET, base=2, shine=0.5, tone=0.1, seam=0.2)
    model.add(model.circle(10, 12, 3.2), FIRE, base=7, tone=0.25, shine=0.5, seam=0.4)
    return kit.outline(model.render(), INK)


def hub() -> kit.Picture:
    model = kit.Model(56, 56)
    reach, bearing = model.polar(28, 28)
    teeth = 24.5 + (4 * np.cos(bearing * 24 * np.pi)).clip(-2, 2) - reach
    model.add(teeth, BRASS, bevel=2, tone=0.05)
    ribs = np.cos(bearing * 12 * np.pi).clip(0.6) * -3
    model.add(model.circle(28, 28, 21), VIOLET, base=5, rise=0.7, bumps=ribs, shine=0.4, seam=0.3)
    model.add(2.2 - abs(reach - 11), STEEL, base=19, shine=0.4, tone=0.1, seam=0.3)
    model.add(model.circle(28, 28, 9), FIRE, base=18, rise=0.6, tone=0.22, shine=0.6)
    model.paint(model.ellipse(27, 28, 2.2, 6.5), tone=-1)
    return kit.outline(model.render(dither=0.2), INK)


def bone(lighting: int) -> kit.Picture:
    """Its joint is at (6, 7). The sun goes back as far as the sprite will be turned."""
    model = kit.Model(24, 14, kit.sun_when_turned(lighting / LIGHTINGS))
    model.add(model.line((6, 7), (19, 7), 4, 3.2), STEEL, shine=0.4, tone=0.08)
    model.add(model.circle(6, 7, 5.2), VIOLET, base=1, shine=0.5, tone=0.1, seam=0.25)
    return kit.outline(model.render(), INK)


def claw() -> kit.Picture:
    """Its joint is at (6, 12)."""
    model = kit.Model(28, 24)
    for side in (-1, 1):
        finger = model.curve((7, 12 + 2 * side), (15, 12 + 14 * side), (26, 12 + 3 * side), 3.2, 1)
        model.add(finger, BRASS, tone=0.12, shine=0.4)
    model.add(model.circle(7, 12, 5.5), FIRE, base=2, tone=0.15, shine=0.6, seam=0.3)
    return kit.outline(model.render(), INK)


if __name__ == "__main__":
    here = Path(__file__).parent
    for draw in (shot, pellet, drone, hub, claw):
        kit.save(draw(), here / f"{draw.__name__}.png")
    kit.save(kit.sheet([bone(n) for n in range(LIGHTINGS)], 4), here / "bone.png")
