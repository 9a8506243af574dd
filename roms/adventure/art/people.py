"""The hero and the keeper, pixel by pixel. Their feet are 20 pixels down."""

import numpy as np

from roms.adventure.art.palette import GOLD, INK, PLASTER, RED, SPIRIT, STEEL, WOOD
from roms.art_kit import Colour, Picture, blank, from_strings, outline, paste, sheet

COLOURS: dict[str, Colour] = {
    **dict(zip("1234", RED[1:5], strict=True)),
    **dict(zip("wxy", WOOD[1:4], strict=True)),
    **dict(zip("abc", SPIRIT[:3], strict=True)),
    **dict(zip("lmn", STEEL[2:5], strict=True)),
    **{"k": INK, "s": "#fcd0a0", "t": "#d89070", "g": GOLD[3], "h": GOLD[4], "p": PLASTER[4]},
}
HOOD = """
    .....3332.....  ....344332....  ...34433322...  ..3443333222..
"""
FRONT = """
    ..3432222221..  .3332hghgg221.  .332hsgssgg21.  .32gsksskst11.  .22tsksskst11.
    ..21tsssst11..  ...12ttt211...  ..33322g2221..  .332bpppb2211.  .s2acbbbba11t.
    ..2awwgwwa11..  ...acbbbba....
"""
BACK = """
    ..3433332221..  .334333322221.  .333332322211.  .233332222111.  .223322212111.
    ..2222121111..  ...11211111...  ..3332122221..  .334333222211.  .s3332322211t.
    ..2322212111..  ...22121111...
"""
SIDE = """
    .33433322222..  33333322hhgg..  2.33322hgsgs..  ..2332gsssks..  ..2222tsssks..
    ..12221tssst..  ...11121ttt...  ...333222g....  ..33332bpp....  ..33221cbb....
    .3222s1wwg....  .2211abbba....
"""
KEEPER = """
    ......cb......  .....ccba.....  ....cccbba....  ...cccbbbaa...  .ccchgggggbaa.
    ..aaaaaaaaaa..  ...nmsssmnl...  ...sksssskt...  ...nsstsstl...  ..cnnnnnmmla..
    .ccbnnttmmlaa.  .cbbnnnnmlbaa.  .cbbbnnmlbaww.  .sbbbbnlbbahg.  ..cbbbmbbaahg.
    ..cbbbbbbaaww.  ..cbbabbbaa...  ..bbbabbaaa...  ...ww...ww....
"""
# The legs: standing, and each of the two strides.
FRONT_LEGS = (
    "....pt..pt ....yx..yx ....xw..xw",
    "....pt..xw ....pt ....yx ....xw",
    "....xw..pt ........pt ........yx ........xw",
)
SIDE_LEGS = (
    "......pt ......yx ......xxw",
    "....tt..pp ...xw....yx ...ww....xxw",
    "....pp..tt ...yx....xw ...xxw...www",
)


def _figure(*parts: tuple[str, int]) -> Picture:
    picture = blank(16, 24)
    for rows, top in parts:
        paste(picture, from_strings(rows, COLOURS), 1, top)
    return outline(picture, INK)


def hero() -> Picture:
    """A row for each of right, down, left and up."""

    def walk(body: str, legs: tuple[str, ...]) -> list[Picture]:
        return [_figure((legs[n], 19 - (n > 0)), (HOOD + body, 3 - (n > 0))) for n in (0, 1, 0, 2)]

    right = walk(SIDE, SIDE_LEGS)
    left = [np.fliplr(frame) for frame in right]
    return sheet([*right, *walk(FRONT, FRONT_LEGS), *left, *walk(BACK, FRONT_LEGS)], 4)


def keeper() -> Picture:
    blinking = KEEPER.replace("sksssskt", "stsssstt").replace("hg.", "gh.")
    return sheet([_figure((KEEPER, 3)), _figure((blinking, 3))])
