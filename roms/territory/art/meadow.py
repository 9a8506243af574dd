"""Paints the title and the ending. Run it with `python -m roms.territory.art.meadow`."""

import numpy as np

from roms.art_kit import Picture, Ramp, ramp, save_beside, shade
from roms.territory.art.painting import SCREEN, WIDTH, X, Y, fill, fir, grain, ink, stars


def lakeside(sky: Ramp, land: Ramp, orb_y: float, starry: bool) -> Picture:
    """A lake under a moon or a sun, seen through pampas grass."""
    orb_x, shore = 252, 158
    glow = np.exp(-np.hypot(X - orb_x, Y - orb_y) / 52)
    level = 0.04 + Y / 420 + glow * 0.5
    picture = shade(level, sky, dither=1)
    if starry:
        stars(picture, 110, 120, 3)
    seas = (grain(11, 5, 3) > 0.06) * 0.07 * starry
    fill(picture, SCREEN.circle(orb_x, orb_y, 23), 1 - seas - (X - orb_x + 20) / 700, sky)
    cloud = grain((80, 9), 4, 3) - 0.12 - abs(Y - 112) / 170
    fill(picture, cloud, level + (cloud - np.roll(cloud, 2, axis=0)) * 1.3 - 0.03, sky)
    for row, top in enumerate((136, 147)):
        hill = Y - top + grain(90, row + 6, 3)[0] * (30 - row * 12)
        fill(picture, hill, level * (0.74 - row * 0.22) + hill / 500, sky)
    fill(picture, Y - shore + 3 + grain(3, 1)[0] * 4, 0.15, land)
    random = np.random.default_rng(1)
    for x in random.normal(0, 56, 60) % WIDTH:
        fir(picture, x, shore, int(random.uniform(8, 14) + abs(x - 190) / 11), land)
    ripple = grain((22, 1.5), 2, 2)
    rows = (shore - (Y - shore) * 1.1).astype(int).clip(0, shore - 1)
    mirrored = picture[rows, (X + ripple * (Y - shore) / 3).astype(int) % WIDTH]
    picture[shore:] = mirrored[shore:] * (0.8, 0.74, 0.78, 1)
    path = np.exp(-(((X - orb_x) / 22) ** 2)) * 0.7 + ripple - 0.56
    fill(picture, np.minimum(path, Y - shore - 2), 0.6 + path, sky)

    bank = Y - 222 + ((X - 160) / 34) ** 2 + grain((1.5, 12), 3) * 16
    fill(picture, bank, 0.3 - bank / 60, land)
    for x in random.normal(0, 26, 34) % WIDTH:
        tall, lean = random.uniform(50, 120), random.normal(8, 11) - (x > 160) * 16
        tip = (x + lean, 240 - tall)
        ink(
            picture,
            SCREEN.curve((x, 240), (x, 240 - tall * 0.7), tip, 1, 0.5),
            land[random.integers(3)],
        )
        for strand in range(5 * (tall > 76)):
            end = (tip[0] + np.sign(lean) * (9 + strand * 2), tip[1] - 13 + strand * 4.5)
            ink(
                picture,
                SCREEN.curve(tip, (tip[0] + lean / 6, end[1] - 5), end, 0.5, 0.9),
                land[7 - strand],
            )
    return picture


def meadow() -> Picture:
    sky = ramp("#080620", "#181850", "#303c88", "#5880b8", "#b0d8d8", "#fffce0", steps=32)
    return lakeside(sky, ramp("#040410", "#0c1830", "#285060", "#a0c0c0", steps=8), 112, True)


def dawn() -> Picture:
    sky = ramp("#283070", "#7858a0", "#e07890", "#ffb070", "#ffe8a0", "#ffffff", steps=32)
    return lakeside(sky, ramp("#140c28", "#382450", "#985060", "#ffd8a0", steps=8), 124, False)


if __name__ == "__main__":
    save_beside(__file__, meadow, dawn)
