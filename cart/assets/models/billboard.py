"""A shape's billboard: its picture from several sides, at several moments of each motion."""

from collections.abc import Iterable, Mapping
from itertools import chain
from math import ceil

import numpy as np

from cart.assets.entry import Entry
from cart.assets.imported import MAX_IMAGE_SIZE, RomBlock
from cart.assets.models.encoding import encode_head
from cart.assets.models.motion import Motion, Pose
from cart.assets.models.rasterizer import NORMALS, Rasterizer, Rendering, posed, turn
from cart.assets.models.shape import ModelShape
from cart.assets.records import joined, record
from cart.hardware import NAMES, geometry, video

MAX_MATERIALS = 255 // NAMES["SHEET_NORMALS"]
MAX_MOTIONS = 254
MAX_PICTURES = 8192
MIN_HEIGHT = 4
MAX_SIDE = MAX_IMAGE_SIZE - 2  # a picture is rounded outward to whole pixels
MAX_PIVOT = 32000
MAX_WORK = 50_000_000  # pixels tried


def make_billboard(entry: Entry, shape: ModelShape, motions: Mapping[str, Motion]) -> RomBlock:
    """`motions` are by label."""
    directions, poses = entry.integer("directions", 1, 32, 8), entry.integer("poses", 1, 64, 6)
    runs: dict[str, list[Pose | None]] = {"0": [None]}
    runs |= {name: _moments(motion, poses) for name, motion in motions.items()}
    for count, limit, what in (
        (len(shape.materials), MAX_MATERIALS, "materials"),
        (len(motions), MAX_MOTIONS, "motions"),
        (directions * sum(map(len, runs.values())), MAX_PICTURES, "pictures"),
    ):
        if count > limit:
            raise entry.error(f"the billboard has {count:,} {what}; the limit is {limit:,}")

    pixel_size = _pixel_size(entry, shape)
    pictures = _draw(entry, shape, chain(*runs.values()), directions, 256 / pixel_size)
    parts = encode_head(entry, shape, kind=NAMES["MODEL_BILLBOARD"], vertices=1)
    sheet = {"pixel_size": pixel_size, "directions": directions, "runs": len(runs)}
    parts += record(geometry.MODEL_SHEET, **sheet)
    for x, y, z in (127 * NORMALS).round().astype(int).tolist():
        parts += record(geometry.MODEL_NORMAL, x=x, y=y, z=z)
    offset = len(runs) * geometry.MODEL_RUN.size
    for motion, moments in runs.items():
        parts += record(geometry.MODEL_RUN, motion=motion, poses=len(moments), images=offset)
        offset += len(moments) * directions * video.IMAGE.size
    for picture in pictures:
        (height, width), (x, y) = picture.pixels.shape, picture.pivot
        size = {"width": width, "height": height, "pivot_x": x, "pivot_y": y}
        parts += record(video.IMAGE, pixels=offset, **size)
        offset += width * height
    parts += [picture.pixels.tobytes() for picture in pictures]
    return RomBlock(f"billboard_{entry.name}", joined(parts))


def _draw(
    entry: Entry,
    shape: ModelShape,
    poses: Iterable[Pose | None],
    directions: int,
    pixels_a_unit: float,
) -> list[Rendering]:
    zoom = shape.scale * pixels_a_unit
    views = [turn(0, 360 * n / directions, 0) * zoom for n in range(directions)]
    rasterizer = Rasterizer(shape)
    pictures, stored = [], 0
    for vertices in (posed(shape, pose) for pose in poses):
        for seen in (vertices @ view for view in views):
            _check_size(entry, np.ptp(seen[:, :2], axis=0).max(), abs(seen).max())
            _check_total(entry, rasterizer.work, stored)
            pictures.append(rasterizer.draw(seen))
            stored += pictures[-1].pixels.size
    return pictures


def _check_size(entry: Entry, across: float, from_origin: float) -> None:
    """Of one picture, in pixels."""
    for size, limit, what, remedy in (
        (across, MAX_SIDE, "across", "draw so long a model as a mesh, or split it"),
        (from_origin, MAX_PIVOT, "from its origin", "move the model nearer to its origin"),
    ):
        if size > limit:
            message = f"a billboard's picture is {ceil(size):,} pixels {what}"
            can_shrink = _height(entry) * limit / size >= MIN_HEIGHT
            help = "lower `billboard`" if can_shrink else remedy
            raise entry.error(f"{message}; the limit is {limit:,}", "billboard", help=help)


def _check_total(entry: Entry, work: int, stored: int) -> None:
    for total, limit, what in (
        (work, MAX_WORK, "pixels of drawing"),
        (stored, NAMES["ROM_SIZE"], "bytes"),
    ):
        if total > limit:
            message = f"the billboard's pictures take more than {limit:,} {what}"
            help = "lower `billboard`, `directions` or a figure's `poses`"
            raise entry.error(message, "billboard", help=help)


def _height(entry: Entry) -> int:
    return entry.integer("billboard", MIN_HEIGHT, MAX_SIDE)


def _pixel_size(entry: Entry, shape: ModelShape) -> int:
    """In 256ths of a unit."""
    heights = [y for _, y, _ in shape.vertices]
    tall = (max(heights) - min(heights)) * shape.scale
    size = round(256 * tall / _height(entry))
    if not 0 < size <= 0xFFFF:
        message = f"a billboard's pixel would be {size / 256:g} units; it must be from 1/256 to 255"
        raise entry.error(message, "billboard")
    return size


def _moments(motion: Motion, poses: int) -> list[Pose | None]:
    length = motion.frames[-1]
    count = 1 if all(p == motion.poses[0] for p in motion.poses) else poses
    gaps = count if motion.loops else max(count - 1, 1)
    return [motion.at(length * n / gaps) for n in range(count)]
