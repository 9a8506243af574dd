"""Vertex colours and textures as a few flat tints, since the hardware gives a face one ramp."""

from collections.abc import Sequence
from statistics import fmean

from cart.assets.imported import Rgb
from cart.assets.models.obj import Obj

WHITE: Rgb = (255, 255, 255)
# Each tint takes a ramp of the palette.
MAX_EXACT_TINTS = 20
QUANTISED_TINTS = 12


def vertex_tints(obj: Obj) -> list[Rgb]:
    """The mean of each face's corners."""
    if not obj.colours:
        return [WHITE] * len(obj.faces)
    full = 255 if max(map(max, obj.colours.values())) > 1 else 1  # exporters use either scale
    return _colours(
        bytes(
            round(255 * fmean(obj.colours.get(n, (full,) * 3)[band] for n in face.corners) / full)
            for face in obj.faces
            for band in range(3)
        )
    )


def multiplied(one: Rgb, other: Rgb) -> Rgb:
    red, green, blue = (round(a * b / 255) for a, b in zip(one, other, strict=True))
    return red, green, blue


def quantised(tints: Sequence[Rgb]) -> list[Rgb]:
    """White, which leaves a material as it is, stays exact."""
    from PIL import Image

    strip = Image.frombytes("RGB", (len(tints), 1), b"".join(map(bytes, tints)))
    few = _colours(
        strip.quantize(QUANTISED_TINTS, Image.Quantize.MAXCOVERAGE).convert("RGB").tobytes()
    )
    return [WHITE if old == WHITE else new for old, new in zip(tints, few, strict=True)]


def _colours(data: bytes) -> list[Rgb]:
    return list(zip(data[::3], data[1::3], data[2::3], strict=True))
