"""Aseprite's blend modes, which are those of W3C's Compositing and Blending, and three more."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
NORMAL = 0


def blend(under: Array, over: Array, mode: int, opacity: int) -> Array:
    """Each is a list of RGBA pixels, of bytes."""
    under, over = under.astype(np.int32), over.astype(np.int32)
    over[:, 3] = times(over[:, 3], opacity)
    result = _over(under, over)
    if mode != NORMAL:
        colours = MODES[mode](under[:, :3] / 255, over[:, :3] / 255)
        mixed = _over(under, np.hstack([np.rint(255 * colours.clip(0, 1)), over[:, 3:]]))
        # A mode counts for as much as there is underneath, and Aseprite weighs that twice.
        for share in (under[:, 3:], times(under[:, 3:], over[:, 3:])):
            result = np.rint(result + (mixed - result) * share / 255)
    return result.astype(np.uint8)


def times(one: Any, other: Any) -> Any:
    """The product of two fractions of 255."""
    return (one * other + 127) // 255


def _over(under: Array, over: Array) -> Array:
    alpha = over[:, 3:] + under[:, 3:] - times(over[:, 3:], under[:, 3:])
    change = np.trunc((over[:, :3] - under[:, :3]) * over[:, 3:] / np.maximum(alpha, 1))
    return np.asarray(np.hstack([under[:, :3] + change, alpha]))


def _ratio(top: Array, bottom: Array) -> Array:
    return np.asarray(np.minimum(top / np.maximum(bottom, 1e-9), 1))


def _hard_light(under: Array, over: Array) -> Array:
    return np.asarray(np.where(over < 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over)))


def _soft_light(under: Array, over: Array) -> Array:
    light = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    mixed: Array = under + (2 * over - 1) * np.where(over <= 0.5, under - under**2, light - under)
    return mixed


def _luminosity(colours: Array) -> Array:
    luminosity: Array = (colours * (0.3, 0.59, 0.11)).sum(1, keepdims=True)
    return luminosity


def _with_luminosity(colours: Array, model: Array) -> Array:
    """Greyer, where that takes it out of range."""
    grey, tints = _luminosity(model), colours - _luminosity(colours)
    below, above = -tints.min(1, keepdims=True), tints.max(1, keepdims=True)
    mixed: Array = grey + tints * np.minimum(_ratio(grey, below), _ratio(1 - grey, above))
    return mixed


def _with_saturation(colours: Array, model: Array) -> Array:
    spread = _ratio(colours - colours.min(1, keepdims=True), np.ptp(colours, 1, keepdims=True))
    mixed: Array = spread * np.ptp(model, 1, keepdims=True)
    return mixed


# By the file's number. Each takes and gives rows of red, green and blue, from 0 to 1.
MODES: dict[int, Callable[[Array, Array], Array]] = {
    1: np.multiply,
    2: lambda under, over: under + over - under * over,  # screen
    3: lambda under, over: _hard_light(over, under),  # overlay
    4: np.minimum,  # darken
    5: np.maximum,  # lighten
    6: lambda under, over: _ratio(under, 1 - over),  # colour dodge
    7: lambda under, over: 1 - _ratio(1 - under, over),  # colour burn
    8: _hard_light,
    9: _soft_light,
    10: lambda under, over: abs(under - over),  # difference
    11: lambda under, over: under + over - 2 * under * over,  # exclusion
    12: lambda under, over: _with_luminosity(_with_saturation(over, under), under),  # hue
    13: lambda under, over: _with_luminosity(_with_saturation(under, over), under),  # saturation
    14: lambda under, over: _with_luminosity(over, under),  # colour
    15: _with_luminosity,
    16: np.add,
    17: np.subtract,
    18: _ratio,  # divide
}
