"""The rotate/scale copy beside OpenCV, a polygon scene, and the costliest carts we know of."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

from console.core._koma import lib
from tests.benchmarks.harness import FRAME_MS, Row, seconds
from tests.console.core.costly import CARTS
from tests.console.core.geometry import park
from tests.console.core.rig import FAR_RAM, Rig, port_and_value

SOURCE = 0x100000


def rotated_copy(width, height, side):
    """Every target pixel is inside the source, at eight angles and scales from 0.5 to 2."""
    rig = Rig()
    source = rig.bitmap(SOURCE, side, side)
    source[:] = np.random.default_rng(0).integers(0, 256, (side, side))
    rig.blit.set(source=SOURCE, source_stride=side, source_width=side, source_height=side)
    rig.blit.set(target=FAR_RAM, target_stride=width, target_width=width, target_height=height)
    rig.math.set(x=width // 2, y=height // 2, pivot_x=side // 2, pivot_y=side // 2)
    ours = peer = 0
    out = np.empty((height, width), np.uint8)
    for n, scale in enumerate(np.geomspace(128, 512, 8)):
        rig.run("MATH_SET_BLITTER", angle=11 + 29 * n, scale_x=scale, scale_y=scale)
        parts = [[f"{p}_{axis}" for p in ("pixel_step", "line_step", "origin")] for axis in "xy"]
        matrix = np.array([[getattr(rig.blit, name) / 65536 for name in row] for row in parts])
        matrix[:, 2] -= 0.5  # OpenCV rounds to the nearest
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        warp = partial(cv2.warpAffine, source, matrix, (width, height), out, flags)
        command = port_and_value("BLIT_ROTATED")
        ours += seconds(partial(lib.coprocessor_out, rig.machine.core, *command), calls=20)
        peer += seconds(warp, calls=20)
        assert np.mean(rig.bitmap(FAR_RAM, width, height) == out) > 0.98
    ours, peer = (1e9 * total / (8 * width * height) for total in (ours, peer))
    return Row(f"Rotate/scale copy, {width} x {height}", "ns a pixel", ours, "OpenCV", peer, 2)


def ball_park():
    """The time inside the unit alone, command by command."""
    with TemporaryDirectory() as folder:
        rig = park.GeometryRig(park.build(Path(folder), park.files()))
    rig.geometry.set(camera_y=130, camera_z=-220, camera_pitch=3)
    times = []

    def timed(command):
        value = port_and_value(command)
        times.append(seconds(partial(lib.coprocessor_out, rig.machine.core, *value), calls=5))
        return 0

    rig.run = timed
    rig.crowd()
    work = "A frame of a ball park and 17 people with shadows"
    return Row(work, "ms", 1e3 * sum(times), target=FRAME_MS)


def costliest():
    times = {
        name: seconds(partial(make().machine.run_frames, 8), rounds=3) / 8
        for name, make in CARTS.items()
    }
    name = max(times, key=times.get)
    work = f"A frame of the costliest of {len(times)} carts that only start commands ({name})"
    return Row(work, "ms", 1e3 * times[name], target=FRAME_MS)


def rows():
    cv2.setNumThreads(1)
    yield rotated_copy(320, 240, 1024)
    yield rotated_copy(64, 64, 256)
    yield ball_park()
    yield costliest()
