"""The logo and the umpire's calls, in block letters like a uniform's."""

import numpy as np

from roms import art_kit as kit
from roms.art_kit import (
    Grid,
    Model,
    Picture,
    ScalarField,
    blank,
    light,
    outline,
    paste,
    ramp,
    shade,
)

# Strokes on a grid 4 wide and 6 tall: each pair of digits is a point.
LETTERS = {
    "A": "060110304146 0444",
    "B": "06003041423303 3344453606",
    "C": "4130100105163645",
    "D": "00304145360600",
    "E": "40000646 0333",
    "F": "400006 0333",
    "G": "413010010516364543 2343",
    "H": "0006 4046 0343",
    "I": "2026 1030 1636",
    "K": "0006 401346 0313",
    "L": "000646",
    "M": "0600234046",
    "N": "06004640",
    "O": "103041453616050110",
    "P": "06003041423303",
    "R": "06003041423303 2346",
    "S": "413010010213334445361605",
    "T": "0040 2026",
    "U": "000516364540",
    "W": "0006234640",
    "Y": "0002133342 4240 2326",
    " ": "",
}
GOLD = ramp("#a03010", "#f07818", "#ffc030", "#fff080", "#ffffff", steps=9)
RED = ramp("#581038", "#c02038", "#ff5848", "#ffb090", "#ffffff", steps=9)
GREEN = ramp("#104850", "#189858", "#58e070", "#c8ffa0", "#ffffff", steps=9)
ICE = ramp("#283080", "#4878d8", "#90c8ff", "#e0f4ff", "#ffffff", steps=9)
INK = "#100c28"

# hud.asm numbers them in this order.
CALLS = {
    **dict.fromkeys(["STRIKE", "STRIKE OUT", "OUT", "YOU LOSE"], RED),
    **dict.fromkeys(["BALL", "WALK", "SAFE"], GREEN),
    **dict.fromkeys(["FOUL", "PLAY BALL", "CHANGE"], ICE),
    **dict.fromkeys(["SINGLE", "DOUBLE", "TRIPLE", "HOME RUN", "SMASH", "YOU WIN"], GOLD),
}


def strokes(
    grid: Grid, words: str, tall: float, slant: float = 0.2, pitch: float = 6.4
) -> ScalarField:
    """The distance from the words' centre lines, negated. They are centred on the grid."""
    height, width = grid.x.shape
    unit, lines = tall / 6, []
    for place, letter in enumerate(words):
        for stroke in kit.strokes(LETTERS[letter]):
            digits = np.array(stroke, float) - (2, 3)
            y = digits[:, 1] * unit
            x = (digits[:, 0] + (place - (len(words) - 1) / 2) * pitch) * unit - y * slant
            lines.append(grid.path(zip(x + width / 2, y + height / 2, strict=True), 0))
    return np.asarray(np.max(lines, axis=0))


def embossed(shape: ScalarField, colours: Picture, tall: float) -> Picture:
    down = (Grid(*shape.shape[::-1]).y - len(shape) / 2) / tall
    level = light(shape.clip(0, 1.6)) + 0.17 - down * 0.3 - (down > 0.05) * 0.12
    return shade(level, colours, shape > 0)


def raised(face: Picture, depth: int) -> Picture:
    picture, edged = blank(*face.shape[1::-1]), outline(face, INK, corners=True)
    side = edged.copy()
    side[side[..., 3] > 0] = ICE[0]
    for step in range(depth, 0, -1):
        paste(picture, side, step // 2, step)
    paste(picture, edged)
    return outline(picture, INK)


def call(words: str) -> Picture:
    return raised(embossed(strokes(Grid(224, 40), words, 19) + 3, CALLS[words], 19), 3)


def logo() -> Picture:
    """The second O is a ball, as large as the moon, with a comet's tail."""
    model, picture = Model(256, 96), blank(256, 96)
    for n, (lift, length) in enumerate(((-9, 70), (0, 84), (9, 62))):
        tail = model.line((84, 54 + lift), (86 - length, 18 + lift * 1.6), 8, 0.3)
        paste(picture, shade((model.x - 10) / 90, (ICE, ICE[2:], ICE)[n], tail > 0, 1))
    paste(
        picture,
        raised(embossed(strokes(model, "MO NSHOT", 28, 0.2, 6.3) + 4.3, GOLD, 28), 5),
        0,
        12,
    )
    model.add(model.circle(84, 56, 20), ramp("#6858a8", "#c8c0e0", "#ffffff", steps=7), tone=0.25)
    model.turn(84, 56, 25)
    for x in (57, 111):
        stitches = 0.8 + 1.5 * (np.sin(model.y * 1.5) > 0.3)
        model.paint(stitches - abs(model.circle(x, 56, 19)), RED[:3])
    paste(picture, outline(model.render(dither=0.6), INK, corners=True))
    return picture
