"""The project's palettes as an artist wants them: in ramps from dark to light."""

import colorsys
import math
from itertools import chain, count

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.colouring import palette_name
from cart.assets.images.pictures import Array, pack, unpack
from cart.assets.imported import Ramp
from cart.assets.kinds import importer
from cart.cart import Cart
from console.documents.project import Project

RAMP_LENGTH = 5
_WARM, _COOL = 1 / 7, 2 / 3  # hues
_NEAR = 0.13  # how far apart neighbours in a ramp may be, by `_distance`


def built_colours(cart: Cart, entry: Entry) -> list[int]:
    """Of an asset's palette, from index 1 to the last that is taken.

    The ROM fills the rest with black, so [palettes] has to tell of any black at the end.
    """
    palette = palette_name(entry)
    declared = entry.others("palettes").get(palette)
    fixed = max(importer("palettes")(declared).fixed_colours, default=0) if declared else 0
    asset = next((each for each in cart.assets if each.name == f"palette_{palette}"), None)
    data = cart.rom[asset.start + 3 : asset.end].rstrip(b"\0") if asset else b""
    data = (data + bytes(-len(data) % 3)).ljust(3 * fixed, b"\0")
    return [pack(colour) for colour in zip(data[::3], data[1::3], data[2::3], strict=True)]


def swatches(entry: Entry) -> Array:
    """The colours that an entry of [palettes] or [colours] names, as a square picture."""
    imported = importer(entry.kind)(entry)
    named = [each.colours for each in imported.constants.values() if isinstance(each, Ramp)]
    colours = [pack(colour) for colour in chain(imported.fixed_colours.values(), *named)]
    side = math.ceil(math.sqrt(len(colours)))
    return np.array(colours + [0] * (side**2 - len(colours)), "<u4").reshape(side, side)


def ramps(colours: list[int]) -> list[list[int]]:
    """Joins the nearest colours first, each to at most one darker and one lighter."""
    colours = [*dict.fromkeys(colours)]
    if not colours:
        return []
    light, a, b = _oklab(colours).T
    gaps = _distance(light, a, b)
    lighter: dict[int, int] = {}
    has_darker: set[int] = set()
    for flat in np.argsort(gaps, axis=None, kind="stable")[: np.count_nonzero(gaps < _NEAR)]:
        dark, pale = divmod(int(flat), len(colours))
        if dark not in lighter and pale not in has_darker:
            lighter[dark] = pale
            has_darker.add(pale)
    runs = [[first] for first in range(len(colours)) if first not in has_darker]
    for run in runs:
        while run[-1] in lighter:
            run.append(lighter[run[-1]])
    runs.sort(key=lambda run: (len(run) < 3, math.atan2(-b[run].sum(), -a[run].sum())))
    return [[colours[number] for number in run] for run in runs]


def ramp_through(colour: int) -> list[int]:
    """With this colour in the middle, cooler shadows and warmer lights."""
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in unpack(colour)))
    ramp, reach = [], RAMP_LENGTH // 2
    for step in range(-reach, reach + 1):
        part = abs(step) / (reach + 1)
        turn = ((_WARM if step > 0 else _COOL) - hue + 0.5) % 1 - 0.5
        shade = hue + min(max(turn, -0.1), 0.1) * part, light + ((step > 0) - light) * part * 0.9
        red, green, blue = (round(255 * n) for n in colorsys.hls_to_rgb(*shade, saturation))
        ramp.append(pack((red, green, blue)))
    return ramp


def add_ramp(project: Project, entry: Entry, colour: int) -> str:
    """To [colours], in an asset's palette. Returns its name."""
    taken = project.manifest.parsed.tables.get("colours", {})
    name = next(name for number in count(1) if (name := f"ramp_{number}") not in taken)
    palette = palette_name(entry)
    own = None if palette == "0" else int(palette) if palette.isdigit() else palette
    texts = [f"#{bytes(unpack(each)).hex()}" for each in ramp_through(colour)]
    project.manifest.add("colours", name, colour=texts, palette=own)
    return name


def _distance(light: Array, a: Array, b: Array) -> Array:
    """From each colour to each lighter one. Hue counts for most, and a slight step for no step."""
    rise, chroma = light[None] - light[:, None], np.hypot(a, b)
    apart = np.hypot(a[None] - a[:, None], b[None] - b[:, None])
    fading = np.abs(chroma[None] - chroma[:, None])
    turning = np.sqrt(np.maximum(apart**2 - fading**2, 0))
    return np.where(rise > 0.02, 0.4 * np.abs(rise - 0.1) + 0.6 * fading + 1.5 * turning, np.inf)


def _oklab(colours: list[int]) -> Array:
    """Lightness and two axes of hue, in which equal distances look about equal."""
    to_cones = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
    to_lab = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))
    linear = (np.array([unpack(colour) for colour in colours]) / 255) ** 2.2
    lab: Array = np.cbrt(linear @ np.transpose(to_cones)) @ np.transpose(to_lab)
    return lab
