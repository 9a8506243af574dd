"""Colours, and ramps of them from dark to light."""

import colorsys
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

Ramp: TypeAlias = NDArray[np.uint8]  # (steps, 4), darkest first
Colour: TypeAlias = str | NDArray[np.uint8]  # "#rrggbb", or one step of a ramp

SHADOW_HUE = 255 / 360
LIGHT_HUE = 52 / 360


def rgba(colour: Colour) -> NDArray[np.uint8]:
    return np.array(
        ImageColor.getcolor(colour, "RGBA") if isinstance(colour, str) else colour, "u1"
    )


def ramp(*colours: Colour, steps: int | None = None) -> Ramp:
    """These colours, or `steps` colours evenly spread through them."""
    stops = np.array([rgba(colour) for colour in colours])
    places = np.linspace(0, len(stops) - 1, steps or len(stops))
    channels = [np.interp(places, np.arange(len(stops)), channel) for channel in stops.T]
    return np.stack(channels, axis=1).round().astype(np.uint8)


def hex_ramp(codes: str, steps: int | None = None) -> Ramp:
    """A `ramp` from "rrggbb rrggbb"."""
    return ramp(*(f"#{code}" for code in codes.split()), steps=steps)


def hue_ramp(
    middle: Colour, steps: int = 6, *, shift: float = 40, dark: float = 0.75, bright: float = 0.75
) -> Ramp:
    """A ramp through `middle` whose shadows turn toward blue and whose lights toward yellow.

    The ends turn by up to `shift` degrees, and go `dark` of the way to black and `bright` of
    the way to white.
    """
    hue, saturation, value = colorsys.rgb_to_hsv(*(rgba(middle)[:3] / 255))
    colours = []
    for place in np.linspace(-1, 1, steps):
        away = abs(place)
        turn = ((LIGHT_HUE if place > 0 else SHADOW_HUE) - hue + 0.5) % 1 - 0.5
        turned = (hue + away * np.clip(turn, -shift / 360, shift / 360)) % 1
        if place > 0:
            paler = saturation * (1 - bright * away**1.5)
            colour = colorsys.hsv_to_rgb(turned, paler, value + (1 - value) * bright**0.5 * away)
        else:
            richer = saturation + (1 - saturation) * 0.3 * away
            colour = colorsys.hsv_to_rgb(turned, richer, value * (1 - dark * away))
        colours.append([round(255 * channel) for channel in (*colour, 1)])
    return np.array(colours, np.uint8)
