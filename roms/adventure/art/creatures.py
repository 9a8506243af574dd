"""The enemies, as lit shapes."""

import numpy as np

from roms.adventure.art.palette import FIRE, GOLD, INK, JELLY, PLASTER, RED, STEEL, VAULT
from roms.art_kit import Model, Picture, from_strings, outline, paste, sheet


def slime() -> Picture:
    frames = []
    for wide, tall in ((7.5, 7), (8.5, 5.8), (7.5, 7), (6.5, 8.2)):
        m = Model(20, 20)
        body = np.minimum(m.ellipse(10, 18.6 - tall, wide, tall), 17 - m.y)
        m.add(body, JELLY, shine=0.7, tone=0.12)
        picture = outline(m.render(), INK)
        eyes = from_strings("wk..wk kk..kk kk..kk", {"k": INK, "w": "#ffffff"})
        paste(picture, eyes, 7, round(17.5 - tall))
        frames.append(picture)
    return sheet(frames)


def beetle() -> Picture:
    """A row for each of right, down, left and up. It is turned before it is lit."""
    frames = []
    for degrees in (0, 90, 180, 270):
        for stride in (1, -1):
            m = Model(22, 22)
            m.turn(11, 11, degrees)
            for side in (-1, 1):
                for n, x in enumerate((5, 9, 13)):
                    foot = (x - 1 + n + 1.4 * stride * side * (-1) ** n, 11 + 8.3 * side)
                    m.add(m.line((x, 11), foot, 0.8), STEEL, tone=-0.15)
                jaw = (16, 11 + 2 * side), (20, 11 + (5 + stride) * side), (20.4, 11 + 1.5 * side)
                m.add(m.curve(*jaw, 1.2, 0.6), PLASTER, tone=0.35)
            m.add(m.ellipse(15, 11, 3, 3.8), VAULT, base=2, tone=0.35)
            m.add(m.ellipse(8.5, 11, 6.8, 6), GOLD, base=2, shine=0.6, tone=0.1)
            m.paint(np.minimum(m.line((1, 11.5), (14, 11.5), 0.5), 1), tone=-0.35)
            for side in (-1, 1):
                m.paint(m.circle(16.5, 11 + 1.5 * side, 0.8), RED, 0.1)
                m.paint(m.circle(7, 11 + 3 * side, 1.2), VAULT, -0.3)
            frames.append(outline(m.render(), INK))
    return sheet(frames, 2)


def gloam() -> Picture:
    """The boss: a moth, with the stolen ember under its mask."""
    frames = []
    for spread in (1, 0.86, 0.66, 0.86):
        m = Model(72, 56)
        across = abs(m.x - 36)
        m.x = 36 + across / spread
        m.y = m.y + across * (1 - spread) * 0.35
        hind = np.maximum(m.ellipse(50, 37, 12, 10), m.line((52, 40), (59, 52), 5, 1))
        fore = m.polygon([(38, 18), (52, 7), (69, 4), (68, 16), (61, 29), (40, 31)]) + 1
        ribs = np.sin(m.polar(36, 26)[1] * 2 * np.pi * 22) * 0.3
        for wing, base in ((hind, 0), (fore, 3)):
            m.add(wing, JELLY, base=base, bevel=2, bumps=ribs, tone=-0.12, seam=0.3)
            m.paint(np.minimum(wing, 2.2 - wing), tone=0.28)
        for x, y, radius in ((57, 17, 6), (52, 39, 3.8)):
            m.paint(m.circle(x, y, radius), GOLD, 0.25)
            m.paint(m.circle(x, y, radius - 1.5), RED, -0.15)
            m.paint(m.circle(x, y, radius - 3), VAULT, -0.5)
        m.y = m.y - across * (1 - spread) * 0.35
        m.x = 36 + across
        m.add(m.curve((38, 13), (40, 3), (47, 2.5), 1.1, 0.8), GOLD, base=6, tone=0.2)
        m.add(m.ellipse(36, 38, 6, 13), VAULT, base=6, bumps=np.sin(m.y * 1.6) * 0.6, tone=0.3)
        m.add(m.ellipse(36, 26, 9.5, 7), STEEL, base=9, bumps=np.sin(m.x * 2) * 0.5, tone=-0.1)
        m.add(m.circle(36, 30, 3.6), FIRE, base=16, tone=0.35, seam=0.5)
        mask = m.polygon([(30, 11), (41, 11), (43, 17), (38, 24), (30, 24)]) + 0.6
        m.add(mask, PLASTER, base=16, bevel=2.5, tone=0.3, seam=0.4)
        m.paint(m.line((38, 18), (41, 15.5), 1.6), RED, -0.3)
        frames.append(outline(m.render(), INK))
    return sheet(frames)
