"""Draws the firefly and its enemies. Run it with `python -m roms.territory.art.creatures`."""

import numpy as np

from roms.art_kit import Grid, Model, Picture, Ramp, noise, outline, ramp, save_beside, shade, sheet
from roms.territory.art.palette import BONE, GOLD, ICE, INK, JADE, LIME, PLUM, RED, SLATE

WHITE, BLACK = ramp("#ffffff"), ramp(INK)


def insect(size: int) -> Model:
    """A model that points right, is mirrored about its spine, and has (0, 0) in its middle."""
    model = Model(size, size)
    model.x, model.y = model.x - size / 2, abs(model.y - size / 2)
    return model


def firefly() -> Picture:
    frames = []
    for tip in ((-3, 6), (0, 7), (-3, 6), (-5, 4.5)):
        model = insect(20)
        model.add(model.line((2, 1), tip, 1, 2), ICE, tone=0.45, rise=0.3)
        model.add(model.ellipse(-3, 0, 5, 3.3), LIME, base=2, tone=0.35)
        model.add(model.ellipse(2.5, 0, 2.8, 2.8), RED, base=4, tone=0.2)
        model.add(model.line((6, 1), (8, 3), 0.6), GOLD, tone=0.4)
        model.add(model.circle(5.5, 0, 2), GOLD, base=4, tone=0.3)
        frames.append(outline(model.render(shadow=0), INK))
    return sheet(frames)


def midge() -> Picture:
    frames = []
    for tip in ((-1, 5), (-4, 4)):
        model = insect(16)
        model.add(model.line((1, 1), tip, 1, 1.9), PLUM, tone=0.3, rise=0.3)
        model.add(model.line((-5, 0), (1, 0), 1, 3.4), PLUM, base=2, tone=0, shine=0.4)
        model.add(model.line((4, 0), (6.5, 0), 0.8), BONE, tone=0.3)
        model.add(model.circle(3, 2, 1.7), GOLD, base=6, tone=0.3)
        frames.append(outline(model.render(shadow=0), INK))
    return sheet(frames)


def hornet() -> Picture:
    frames = []
    for tip in ((0, 7.5), (-4, 6.5)):
        model = insect(22)
        model.add(model.line((3, 1), tip, 1, 2.2), RED, tone=0.25, rise=0.3)
        model.add(model.line((-10, 0), (-6, 0), 0.6, 1.4), BONE, tone=0.3)
        belly = model.ellipse(-3, 0, 5.2, 3.7)
        model.add(belly, GOLD, base=2, tone=0.1, shine=0.4)
        model.paint(belly * (model.x % 3 < 1), SLATE, -0.4)
        model.add(model.circle(3, 0, 3), RED, base=4)
        model.add(model.ellipse(7, 0, 2.4, 3), GOLD, base=4, tone=0.1)
        model.paint(model.circle(7.5, 2, 1.3), RED)
        frames.append(outline(model.render(shadow=0), INK))
    return sheet(frames)


def wisp() -> Picture:
    frames = []
    for step in range(4):
        model = Model(20, 20)
        model.x = model.x + np.sin(model.y / 2 + step * np.pi / 2) * (10 - model.y).clip(0) / 5
        flame = model.line((10, 12), (10, 2), 5.8, 0.6)
        model.add(flame, ICE, rise=0.3, tone=flame / 10)
        for x in (7.5, 12.5):
            model.paint(model.ellipse(x, 11.5, 1, 1.8), BLACK)
        model.paint(model.ellipse(10, 15, 1.4, 0.7 + step % 2 * 0.6), BLACK)
        frames.append(outline(model.render(shadow=0), INK))
    return sheet(frames)


def moth_frames(wing: Ramp, band: Ramp, fur: Ramp) -> Picture:
    frames = []
    for spread in (1, 0.95, 0.8, 0.62, 0.8, 0.95):
        model = Model(64, 52)
        across = abs(model.x - 32)
        model.x = across / spread
        reach, bearing = np.hypot(model.x, model.y - 22), np.arctan2(model.y - 22, model.x)
        scallops, veins = abs(np.sin(bearing * 9)), 0.14 * (np.sin(bearing * 18) > 0.75)
        hind = np.maximum(
            model.line((3, 27), (14, 33), 3, 8.5), model.line((15, 36), (17, 49), 4, 1)
        )
        fore = model.polygon([(2, 19), (13, 8), (27, 4), (28.5, 8), (23, 22), (4, 26)]) + 1.5
        for base, shape, spot in ((0, hind, (14, 34, 4)), (3, fore, (18, 14, 5.2))):
            shape = shape + scallops * 0.8 - 0.4
            model.add(shape, wing, base=base, bevel=2, tone=reach / 70 - 0.12 - veins)
            model.paint(np.minimum(shape, 2.2 - shape) * (reach > 13), band, -0.05)
            x, y, size = spot
            model.paint(model.circle(x, y, size), BLACK)
            model.paint(model.circle(x, y, size - 1), GOLD, 0.2)
            model.paint(model.circle(x, y, size - 2.6), BLACK)
            model.paint(model.circle(x - 0.8, y - 0.8, 0.9), WHITE)
        model.x = across
        hair = noise(64, 52, 1.5, seed=1)
        model.add(model.line((0, 26), (0, 39), 4.2, 2), fur, base=6, tone=0.2 * (model.y % 3 < 2))
        model.add(model.ellipse(0, 21, 5.5, 6) + hair - 0.5, fur, base=9, bumps=hair, tone=0.15)
        model.add(model.line((1, 12), (7, 3), 0.6, 1.6), GOLD, base=8, tone=0.3 * (model.y % 2 < 1))
        model.add(model.circle(0, 14, 3.8), fur, base=11, tone=0.1)
        model.add(model.circle(2.6, 13.5, 1.8), RED, base=15, tone=0.2, shine=0.5)
        frames.append(outline(model.render(dither=0.3), INK))
    return sheet(frames)


def moth() -> Picture:
    return moth_frames(JADE, PLUM, BONE)


def death_moth() -> Picture:
    return moth_frames(RED, BONE, PLUM)


def centipede_parts(shell: Ramp, legs: Ramp) -> Picture:
    """The head, one jaw, the tail, and four steps of a link."""
    head = insect(40)
    head.add(head.line((2, 6), (-6, 14), 2.2, 0.6), legs, tone=0.2)
    head.add(head.line((-3, 6), (-12, 10), 2.2, 0.6), legs, tone=0.2)
    head.add(head.ellipse(0, 0, 10.5, 9), shell, base=2, shine=0.5, rise=0.8)
    head.paint(head.line((-9, 0), (4, 0), 2.2, 0.6), legs, 0.1)
    head.paint(head.line((2, 5.5), (6.5, 3.5), 2.9, 2), BLACK)
    head.paint(head.line((2, 5.5), (6.5, 3.5), 1.9, 1), LIME[3:4])
    jaw = Model(40, 40)
    hook = np.minimum(jaw.ellipse(30, 21, 9, 7.5), -jaw.ellipse(32, 19.5, 8, 5.5))
    jaw.add(np.minimum(hook, jaw.y - 21), BONE, tone=0.25)
    tail = insect(40)
    tail.add(tail.line((-2, 2), (-10, 6), 2.4, 1.6), legs, tone=0.15)
    tail.add(tail.line((-10, 6), (-17, 4), 1.6, 0.5), legs, tone=0.25)
    tail.add(tail.ellipse(0, 0, 7, 5.5), shell, base=2, shine=0.5)
    parts = [head, jaw, tail]
    for swing in (3, 0, -3, 0):
        link = insect(40)
        link.add(link.line((0, 5), (swing / 2 + 1, 10), 1.5, 1.1), legs, tone=0.15)
        link.add(link.line((swing / 2 + 1, 10), (swing - 1, 13.5), 1.1, 0.5), legs, tone=0.3)
        link.add(link.ellipse(0, 0, 7, 7.3), shell, base=2, shine=0.5, rise=0.8)
        link.paint(link.line((-6, 0), (-1, 0), 0.5, 1.8), legs, 0.1)
        parts.append(link)
    return sheet([outline(part.render(dither=0.3), INK) for part in parts])


def centipede() -> Picture:
    return centipede_parts(RED, GOLD)


def ice_centipede() -> Picture:
    return centipede_parts(ICE, PLUM)


def corona(flames: Ramp, count: int) -> Picture:
    model = Model(64, 64, sun=(0, 0, 1))  # lit from the front, because it turns
    reach, bearing = np.hypot(model.x - 32, model.y - 32), np.arctan2(model.y - 32, model.x - 32)
    for lag, length, base, colours in ((0.5, 8, 0, PLUM), (0, 13, 2, flames)):
        tooth = (bearing * count / (2 * np.pi) + reach / 22 + lag) % 1
        blade = 18 + length * (1 - abs(tooth * 2 - 1)) ** 1.2 - reach
        heat = blade / 22 - 0.4 + 0.2 * (tooth < 0.5)
        model.add(blade, colours, base=base, bevel=0, tone=heat)
    model.add(18 - reach, SLATE, base=5, bevel=0, tone=-0.85 + 0.45 * (reach / 18) ** 4)
    model.paint(0.7 - abs(reach - 17.6), flames, 0.7)
    model.paint((1 - abs(reach - 14.2)) * (np.cos(bearing * count) > 0.75), flames, 0.55)
    return outline(model.render(dither=0.3, shadow=0), INK)


def eclipse() -> Picture:
    return sheet([corona(GOLD, 8), corona(RED, 11)])


def eye() -> Picture:
    """It looks right."""
    grid = Grid(26, 26)
    ball = grid.circle(13, 13, 11)
    picture = shade(0.3 + ball / 7, BONE, ball > 0, dither=0.4)
    iris = grid.circle(16.5, 13, 6.5)
    picture[iris > 0] = shade(0.1 + iris / 5, RED)[iris > 0]
    picture[grid.ellipse(17, 13, 4.4, 2) > 0] = BLACK[0]
    picture[grid.circle(14.5, 10, 1.3) > 0] = WHITE[0]
    return outline(picture, INK)


if __name__ == "__main__":
    save_beside(
        __file__,
        firefly,
        midge,
        hornet,
        wisp,
        moth,
        death_moth,
        centipede,
        ice_centipede,
        eclipse,
        eye,
    )
