"""What the games' art scripts share: ramps, lit shapes, noise, dither and sheets.

A picture is a uint8 array (height, width, 4), and a field is a float array (height, width).

>>> steel, glass = hue_ramp("#7888a8"), hue_ramp("#30c0e0")
>>> model = Model(32, 16)
>>> model.add(model.polygon([(2, 2), (30, 8), (2, 14)]), steel, bevel=3)
>>> model.add(model.ellipse(14, 8, 5, 2.5), glass, base=3, shine=0.6)
>>> outline(model.render(), "#101020").shape
(16, 32, 4)
"""

from roms.art_kit.colours import Colour, Ramp, hex_ramp, hue_ramp, ramp, rgba
from roms.art_kit.fields import (
    Grid,
    Point,
    ScalarField,
    bayer,
    blur,
    cobbles,
    noise,
    points,
    shade,
    strokes,
)
from roms.art_kit.model import Model, light, sun_when_turned
from roms.art_kit.pictures import (
    Picture,
    blank,
    from_strings,
    outline,
    paste,
    save,
    save_beside,
    sheet,
    zoom,
)

__all__ = [
    "Colour",
    "Grid",
    "Model",
    "Picture",
    "Point",
    "Ramp",
    "ScalarField",
    "bayer",
    "blank",
    "blur",
    "cobbles",
    "from_strings",
    "hex_ramp",
    "hue_ramp",
    "light",
    "noise",
    "outline",
    "paste",
    "points",
    "ramp",
    "rgba",
    "save",
    "save_beside",
    "shade",
    "sheet",
    "strokes",
    "sun_when_turned",
    "zoom",
]
