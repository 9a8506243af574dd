"""Vertex colours as a few flat tints, since the hardware gives a face one ramp."""

from statistics import fmean

from cart.assets.imported import Rgb
from cart.assets.models.obj import Obj

WHITE: Rgb = (255, 255, 255)
MAX_TINTS = 12  # each takes a ramp of the palette


def face_tints(obj: Obj) -> tuple[list[Rgb], bool]:
    """The mean of each face's corners, and whether there were too many to keep exactly."""
    if not obj.colours:
        return [WHITE] * len(obj.faces), False
    from PIL import Image

    full = 255 if max(map(max, obj.colours.values())) > 1 else 1  # exporters use either scale
    means = bytes(
        round(255 * fmean(obj.colours.get(n, (full,) * 3)[band] for n in face.corners) / full)
        for face in obj.faces
        for band in range(3)
    )
    strip = Image.frombytes("RGB", (len(obj.faces), 1), means)
    if reduced := strip.getcolors(MAX_TINTS) is None:
        means = strip.quantize(MAX_TINTS, Image.Quantize.MAXCOVERAGE).convert("RGB").tobytes()
    return list(zip(means[::3], means[1::3], means[2::3], strict=True)), reduced
