"""The sprites' ramps, and the letters that stand for their colours in typed pictures."""

import numpy as np

from roms.art_kit import (
    Colour,
    Model,
    Picture,
    Ramp,
    ScalarField,
    from_strings,
    hex_ramp,
    outline,
)

INK = "#100820"
TEAL = hex_ramp("101c50 10489c 0c84c8 18c0dc 78f4e8 e4fff8")
ORANGE = hex_ramp("501428 98301c e05c14 ff9424 ffcc60 fff4c0")
BONE = hex_ramp("282040 544468 8c7890 c0b0ac e8dcc4 fffcec")
STEEL = hex_ramp("14142c 282c4c 444e74 6c80a0 a4bcc8 e4f4f4")
BRASS = hex_ramp("301428 683420 a46020 d8982c f8d058 fff8b8")
CORAL = hex_ramp("380828 781034 c02434 f45040 ff9868 ffe4b8")
PINK = hex_ramp("400838 900c60 e01888 ff50b0 ffa8dc ffffff")
VIOLET = hex_ramp("20104c 402488 6c44c0 9c74e8 ccacf8 f8ecff")
LIME = hex_ramp("0c282c 145440 288c44 68c848 c0f068 f8ffc8")
FLESH = hex_ramp("24081c 4c1034 7c2048 ac3c5c d46874 ec9c94 fcd0b8 fff4e4")
FIRE = hex_ramp("241830 48283c 84283c cc3828 f87820 ffb838 ffec88 ffffff")

KEY: dict[str, Colour] = {"#": INK, "w": "#ffffff"}
for letters, shades in (
    ("012345", TEAL),
    ("abcdef", ORANGE),
    ("ABCDEF", BONE),
    ("ghijkl", STEEL),
    ("GHIJKL", BRASS),
    ("mnopqr", CORAL),
    ("MNOPQR", PINK),
):
    KEY.update(zip(letters, shades, strict=True))


def pixels(rows: str, swap: tuple[str, str] = ("", "")) -> Picture:
    """A typed picture, with each letter of `swap[0]` changed to its fellow in `swap[1]`."""
    return from_strings(rows.translate(str.maketrans(*swap)), KEY)


def inked(picture: Picture) -> Picture:
    """Outlined, and so a pixel larger all round."""
    return outline(np.pad(picture, ((1, 1), (1, 1), (0, 0))), INK)


class Creature(Model):
    """A relief of polished plates, each lying on those before it."""

    _top = 0.0

    def plate(
        self,
        shape: ScalarField,
        shades: Ramp,
        bevel: float | None = None,
        tone: ScalarField | float = 0,
        bumps: ScalarField | float = 0,
    ) -> None:
        self._top += 100
        self.add(
            shape,
            shades,
            base=self._top,
            bevel=bevel,
            bumps=bumps,
            tone=tone + 0.1,
            shine=0.45,
            seam=0.4,
        )

    def lamp(self, x: float, y: float, radius: float, shades: Ramp = CORAL) -> None:
        """A lens that glows from within, with a glint at its top left."""
        glow, _ = self.polar(x + radius / 5, y + radius / 4)
        lens = self.circle(x, y, radius)
        self.plate(lens, shades, 0, tone=0.32 - 0.55 * glow / radius)
        self.paint(self.circle(x - radius / 3, y - radius / 2.6, max(radius / 4, 0.72)), tone=1)

    def picture(self, dither: float = 0) -> Picture:
        return outline(self.render(dither, shadow=0), INK)
