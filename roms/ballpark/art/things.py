"""The pictures that stand in a park: crowds, trees, lamps, dust and the ball."""

import numpy as np

from roms.art_kit import (
    Grid,
    Model,
    Picture,
    bayer,
    blank,
    from_strings,
    noise,
    paste,
    ramp,
    shade,
    sheet,
)
from roms.ballpark.art.lettering import strokes

SHIRTS = ["#b84048", "#d0c8d0", "#4860b0", "#d8a040", "#388878", "#885098", "#504878", "#4860b0"]
SEATED = "..hhh.. .hhhhh. ..sst.. ..sst.. .ccccd. cccccdd scccddt"
STANDING = "s.hhh.t shhhhht c.sst.d c.sst.d .ccccd. .ccccd. .cccdd. .cccdd. .cccdd."


def crowd(seed: int, beat: int) -> Picture:
    """Nine rows of fans, dim so that the ball shows. On each beat, others are on their feet."""
    random, picture = np.random.default_rng(seed), blank(100, 66)
    for row, seat in np.ndindex(9, 12):
        shirt, skin = random.choice(SHIRTS), random.choice(["#e0a888", "#e0a888", "#a87058"])
        colours = {"c": shirt, "d": ramp(shirt, "#282448", steps=3)[1], "s": skin, "t": "#a87058"}
        colours["h"] = random.choice(["#181828", "#604038", shirt])
        colours = {key: ramp(lit, "#282448", steps=6)[2] for key, lit in colours.items()}
        up, nudge = int(random.integers(5) == beat), int(random.integers(2))
        fan = from_strings(STANDING if up else SEATED, colours)
        if random.random() < 0.95:
            paste(picture, fan, seat * 8 + row % 2 * 4 + nudge, 3 + row * 7 - 2 * up)
    return picture


def scoreboard() -> Picture:
    """A frame of lamps round a crescent moon and the stadium's name."""
    grid, picture = Grid(96, 38), blank(96, 38)
    frame = grid.box(0, 0, 96, 31, 3)
    for x in (14, 77):
        paste(picture, blank(5, 38, "#383858"), x, 0)
    paste(picture, shade(1 - grid.y / 31, ramp("#383858", "#686890", "#8484a8"), frame > 0))
    paste(picture, shade(frame, ramp("#101028"), frame > 3))
    bulbs = (abs(frame - 1.5) < 0.5) & ((grid.x + grid.y) % 4 == 0)
    paste(picture, shade(frame, ramp("#ffe8a0"), bulbs))
    moon = np.minimum(grid.circle(19, 15.5, 10), -grid.circle(23, 12, 8))
    paste(picture, shade(moon / 4, ramp("#d8a040", "#ffe8a0"), moon > 0))
    paste(picture, sign("LANTERN", "#ffd840", "#101028", 57, 8), 33, 6)
    paste(picture, sign("STADIUM", "#a0d8f0", "#101028", 57, 8), 33, 16)
    return picture


def tree(seed: int, *colours: str) -> Picture:
    random, model = np.random.default_rng(seed), Model(84, 84)
    model.x, model.y = model.x / 1.5, model.y / 1.5
    bark, leaves = ramp("#604038", "#a87058"), ramp(*colours)
    for tip in ((28, 30), (17, 30), (39, 28)):
        model.add(model.line((28, 46), tip, 2, 1), bark)
    model.add(model.line((28, 56), (28, 44), 2.8, 2), bark)
    for _ in range(30):
        turn, reach = random.uniform(0, 6.3), random.uniform(0.2, 1) ** 0.5
        x, y = 28 + 19 * reach * np.cos(turn), 23 + 14 * reach * np.sin(turn)
        bumps = noise(84, 84, 3.5, seed) * 2.5
        clump = model.circle(x, y, random.uniform(4, 7)) + bumps - 1
        model.add(clump, leaves, base=9 - 6 * reach, rise=1.5, bumps=bumps, tone=(28 - y) / 60)
    return model.render()


def floodlight() -> Picture:
    grid, picture = Grid(56, 40), blank(56, 40)
    glow = (grid.ellipse(28, 20, 28, 20) / 15).clip(0) ** 1.5
    paste(picture, shade(glow, ramp("#8484a8", "#d0c8d0"), glow * 0.7 > bayer(56, 40)))
    paste(picture, blank(32, 17, "#8484a8"), 12, 11)
    lamp = from_strings("ywwy wwww wwww ywwy", {"w": "#ffffff", "y": "#ffe8a0"})
    for row, column in np.ndindex(3, 6):
        paste(picture, lamp, 13 + column * 5 + column // 3, 12 + row * 5)
    return picture


def sign(words: str, ink: str, ground: str, width: int = 37, pitch: int = 6) -> Picture:
    """Its letters fall on whole pixels, and from home plate so does the sign."""
    picture = blank(width, 9, ground)
    letters = strokes(Grid(width, 9), words, 6, slant=0, pitch=pitch) + 0.55
    paste(picture, shade(letters, ramp(ink), letters > 0))
    return picture


def puff(*colours: str) -> Picture:
    model = Model(24, 24)
    for x, y, radius in ((12, 8, 6.5), (7, 13, 6), (17, 13, 6), (12, 16, 6.5)):
        model.add(model.circle(x, y, radius), ramp(*colours), tone=0.1)
    return model.render()


def firework(*colours: str) -> Picture:
    grid = Grid(64, 64)
    way = grid.x - 32 + 1j * (grid.y - 32)
    reach, spoke = abs(way) / 31, np.cos(np.angle(way) * 18)
    sparks = (spoke > 0.8) & (reach > 0.68) & (reach < 1) | (spoke < -0.6) & (
        abs(reach - 0.5) < 0.1
    )
    return shade(reach * 2.2 - 1.1, ramp(*colours, "#ffffff"), sparks)


def ball() -> Picture:
    model = Model(16, 16)
    model.add(model.circle(8, 8, 6), ramp("#a8a8c0", "#f8f4e8", "#ffffff"), tone=0.35)
    for x in (-1, 17):
        model.paint(0.55 - abs(model.circle(x, 8, 6)), ramp("#d84838"))
    rim = shade(model.circle(8, 8, 8), ramp("#101028"), model.circle(8, 8, 8) > 0)
    paste(rim, model.render())  # two pixels thick, as it is mostly seen at half its size
    return rim


def pictures() -> dict[str, Picture]:
    signs = [
        sign("KOMA", "#ffffff", "#d84838"),
        sign("SODA", "#184878", "#ffd840"),
        sign("TIRES", "#d84838", "#f8f4e8"),
        sign("RAMEN", "#ffe8a0", "#388878"),
    ]
    trees = [
        tree(1, "#885098", "#d878a8", "#f8b0c8", "#ffe0e8"),
        tree(2, "#205048", "#307840", "#589c44", "#88b848"),
    ]
    fireworks = [firework("#d84838", "#f8b0c8"), firework("#3878e0", "#a0d8f0")]
    return {
        "crowd": sheet([crowd(seed, beat) for seed in range(3) for beat in range(2)]),
        "trees": sheet(trees),
        "scoreboard": scoreboard(),
        "floodlight": floodlight(),
        "signs": sheet(signs, 1),
        "puffs": sheet([puff("#e0b880", "#f8f4e8"), puff("#181828", "#383858", "#686890")]),
        "fireworks": sheet([*fireworks, firework("#d8a040", "#ffd840")]),
        "ball": ball(),
    }
