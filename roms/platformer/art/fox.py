"""The hero, facing right: a head drawn pixel by pixel, on a body that is posed."""

import numpy as np

from roms.art_kit import Model, Picture, Point, from_strings, outline, paste, sheet
from roms.platformer.art.palette import CREAM, FUR, INK, RED, TEAL, WOOD

COLOURS = dict(zip("drfoO", FUR, strict=True)) | dict(zip("sWcw", CREAM, strict=True))
COLOURS |= {"k": INK, "b": WOOD[0], "p": RED[4]}
FACE = """
    .b.......b......
    .bb.....bbb.....
    .bpr....bfb.....
    .rpcr..rfoo.....
    .rpcfffoooo.....
    .rffooOOOOOo....
    rffoooOOwkOo....
    rffooooOkkOoo...
    rfffooookkoOOOkk
    Wrffffocwwwwwwkk
    cWccccwwwwwkww..
    .sWWccccwwwwW...
    ...sWWWWWWW.....
"""
BACK = """
    .b..........b.
    .bb........bb.
    .bbf......fbb.
    .rfof....ffrr.
    .rfoooOOoofrr.
    .foooOOoooffr.
    rfooOOooooffrr
    rfoooooooffrrr
    rffoooooffrrrr
    cWfffffffrrrWs
    .cWrrfffrrrWs.
    ...drrrrrrd...
"""
BLINK = FACE.replace("OwkO", "OOOO").replace("OkkOoo", "OOOOoo")


def fox(
    feet: tuple[Point, Point],
    hands: tuple[Point, Point],
    tail: Point,
    bob: int = 0,
    lean: int = 0,
    face: str = FACE,
) -> Picture:
    """Of each pair of limbs, the far one comes first. The ground is at y = 27."""
    m = Model(32, 32)
    hip, shoulder = (15, 21.5 + bob), (15.5 + lean, 17 + bob)
    m.add(m.curve(hip, (8, 23 + bob), tail, 1.2, 2.6), FUR, tone=0.12)
    m.add(m.ellipse(tail[0] * 0.7 + 2.6, tail[1] * 0.7 + 6.4, 3.6, 3.6), FUR, tone=0.12)
    m.paint(m.circle(tail[0] - 1.5, tail[1] - 1.5, 3.6), CREAM, 0.25)
    for near, (foot, hand) in enumerate(zip(feet, hands, strict=True)):
        base, tone = 8 * near, 0.3 * near - 0.15
        m.add(m.line(hip, (foot[0], foot[1] - 1), 1.7, 1.2), FUR, base=base, tone=tone)
        m.add(m.ellipse(foot[0] + 0.8, foot[1] - 1.4, 2.6, 1.6), WOOD, base=base + 2, tone=tone)
        m.add(m.line(shoulder, hand, 1.3), FUR, base=base + 3 * near, tone=tone, seam=0.3)
        m.add(m.circle(*hand, 1.7), CREAM, base=base + 5 * near, tone=tone + 0.15)
    m.add(m.line(hip, shoulder, 3.6, 3), TEAL, base=6, tone=0.1)
    picture = m.render(shadow=0)
    paste(picture, from_strings(face, COLOURS), 9 + lean, 3 + bob)
    return outline(picture, INK)


def running(step: int) -> Picture:
    turns = 2 * np.pi * (step / 6 + np.array([0.5, 0]))
    far, near = ((15 + 5.5 * np.cos(t), 27 - max(0, -3.5 * np.sin(t) + 0.8)) for t in turns)
    behind, ahead = ((16.5 - 5 * np.cos(t), 20 - abs(np.cos(t))) for t in turns)
    return fox((far, near), (behind, ahead), (4.5, 17 + step % 3), -(step % 3 == 0), 1)


def climbing(side: int) -> Picture:
    m = Model(32, 32)
    for way in (-1, 1):
        reach = 2 * way * side
        m.add(m.line((16 + 2 * way, 17), (16 + 7.5 * way, 14 + reach), 1.3), FUR)
        m.add(m.circle(16 + 7.5 * way, 13 + reach, 1.8), CREAM, base=2, tone=0.2)
        m.add(m.line((16 + 2 * way, 21), (16 + 3.5 * way, 24 - reach), 1.6), FUR)
        m.add(m.ellipse(16 + 3.8 * way, 25 - reach * 0.8, 2.2, 1.7), WOOD, base=2, tone=0.1)
    m.add(m.line((16, 17), (16, 20), 3.8), TEAL, base=3, tone=0.1)
    m.add(m.line((16, 22), (16 + 2 * side, 27), 1.6, 3), FUR, base=8, tone=0.12)
    m.paint(m.circle(16 + 2.5 * side, 29.5, 3), CREAM, 0.3)
    picture = m.render(shadow=0)
    paste(picture, from_strings(BACK, COLOURS), 9, 3)
    return outline(picture, INK)


def hero() -> Picture:
    """A row each for standing, running, and then rising, falling and climbing."""
    feet, hands = ((17.5, 27), (13, 27)), ((20, 20), (13, 21))
    standing = [
        fox(feet, hands, (5 + sway, 16 - sway), bob, face=face)
        for sway, bob, face in (
            (0, 0, FACE),
            (1, 0, FACE),
            (1, 1, FACE),
            (0, 1, FACE),
            (0, 0, BLINK),
        )
    ]
    rising = fox(((19, 24), (12, 28)), ((22, 15), (11, 20)), (6, 25), -1)
    falling = fox(((19.5, 27), (13, 25.5)), ((23, 17), (9.5, 16)), (5, 13))
    run = [running(step) for step in range(6)]
    return sheet([*standing, standing[0], *run, rising, falling, climbing(1), climbing(-1)], 6)
