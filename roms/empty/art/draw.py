"""Draws player.png: `python roms/empty/art/draw.py`."""

from roms import art_kit as kit

INK = "#0c0820"


def player() -> kit.Picture:
    model = kit.Model(18, 18)
    model.add(model.circle(9, 9, 7.8), kit.hue_ramp("#f0a030"), shine=0.5, tone=0.1)
    picture = kit.outline(model.render(), INK)
    face = kit.from_strings("wk..wk kk..kk kk..kk ...... .k..k. ..kk..", {"k": INK, "w": "#ffffff"})
    kit.paste(picture, face, 6, 7)
    return picture


if __name__ == "__main__":
    kit.save_beside(__file__, player)
