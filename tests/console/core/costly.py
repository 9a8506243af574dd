"""Carts that do nothing but start one command, set up to cost the host the most for its stall."""

import numpy as np

from cart.cart import Cart
from cart.hardware import NAMES
from tests.console.core.geometry.park import DEPTHS, INSTANCES, SCREEN
from tests.console.core.rig import RAM, RECORDS, Rig, port_and_value

MODEL, MOTION, NOISE = 0x8000, 0x10000, 0x40000
ROM = np.random.default_rng(0).integers(0, 256, NAMES["ROM_SIZE"], np.uint8).tobytes()


def repeating(command):
    """A rig that runs `out` after `out`, so the CPU takes as little of the frame as it can."""
    port, value = port_and_value(command)
    code = bytes([0x3E, value, *[0xD3, port] * 100, 0xC3, 2, 0])
    rig = Rig(Cart(code + ROM[len(code) :]))
    rig.blit.set(target=SCREEN, source=NOISE, mask=NOISE + 0x1000, width=320, height=240)
    rig.geometry.set(target=SCREEN, depths=DEPTHS, instance=INSTANCES)
    return rig


def blit(command, **registers):
    rig = repeating(command)
    rig.blit.set(**registers)
    return rig


def math(command, **registers):
    rig = repeating(command)
    rig.record("box_list", RAM + 0xB000).set(first=0x100, count=4096, stride=7, box=6, live=9)
    rig.layer0.set(control=0xC1, map=NOISE, tiles=NOISE, attributes=NOISE, width=999, height=999)
    rig.math.set(list=0xB000, attribute_mask=0, x=31111, y=-29999, angle=77, product=-5)
    rig.math.set(**registers)
    return rig


def drawing(corners=(), faces=0, joints=0, vertices=3, kind=0, command="GEOMETRY_DRAW", **instance):
    """A model of one two-sided triangle, many times over."""
    rig = repeating(command)
    counts = {"joints": joints, "vertices": vertices, "faces": faces, "materials": 21}
    rows = [("model", counts | {"radius": 65535, "kind": kind})]
    rows += [("model_material", {"shades": 6, "flags": 8, "ramp": 1})] * 21
    if kind:
        rows += [("model_sheet", {"pixel_size": 256, "directions": 1, "runs": 1})]
        rows += [("model_normal", {"y": 127})] * 12 + [("model_run", {"poses": 1, "images": 7})]
        rows += [("image", {"pixels": 7 + 12, "width": 1, "height": 1, "pivot_x": 0, "pivot_y": 0})]
        rows += [("cell", {"value": 1})]  # the one pixel
    rows += [("model_joint", {"parent": n - 1, "x": 1, "y": 1, "z": 1}) for n in range(joints)]
    rows += [("model_vertex", dict(zip("xyz", corner, strict=True))) for corner in corners]
    rows += [("model_face", {"material": 0, "a": 0, "b": 1, "c": 2, "d": 2})] * faces
    address = MODEL
    rig.bus[MODEL:MOTION] = 0
    for name, fields in rows:
        rig.record(name, address).set(**fields)
        address += RECORDS[name].size
    rig.record("model_motion", MOTION).set(joints=64, keys=255, loops=1)
    rig.video.images = RAM + 0xD000
    rig.record("image", RAM + 0xD00C).set(pixels=NOISE, width=256, height=256, pivot_x=128)
    pose = {"motion": MOTION, "other_motion": MOTION, "time": 999, "blend": 9, "model": MODEL}
    rig.record("instance", RAM + INSTANCES).set(**pose | instance)
    return rig


SCATTERED = {"source_stride": 2048, "source_width": 2048, "source_height": 1900}
SCATTERED |= {"pixel_step_y": 5 << 16, "line_step_x": 8 << 16, "line_step_y": 1 << 16}
FAR_APART = {"source_stride": 16411, "height": 4000, "target_height": 4000, "target_stride": 16}
TALL = {"x3": 1, "y2": 239, "y3": 239}

CARTS = {
    "copy": lambda: blit("BLIT_COPY", to=SCREEN, count=0x70000),
    "narrow image": lambda: blit("BLIT_IMAGE BLIT_KEYED BLIT_MASKED", width=15, **FAR_APART),
    "thin rectangle": lambda: blit("BLIT_RECTANGLE", width=1),
    "scattered rotated copy": lambda: blit("BLIT_ROTATED BLIT_KEYED", **SCATTERED),
    "narrow rotated copy": lambda: blit("BLIT_ROTATED BLIT_KEYED", width=3, origin_x=-1),
    "line": lambda: blit("BLIT_LINE", x2=319, y2=239),
    "thin triangle": lambda: blit("BLIT_TRIANGLE", **TALL),
    "trace": lambda: blit("BLIT_TRACE", y2=1899, trace_bits=0, **SCATTERED),
    "aim": lambda: math("MATH_AIM MATH_FINE"),
    "square root": lambda: math("MATH_SQUARE_ROOT"),
    "box search": lambda: math("MATH_FIND_BOX"),
    "map scan": lambda: math("MATH_SCAN_MAP", width=32767, height=32767),
    "matrix command": lambda: drawing(command="GEOMETRY_TEST", yaw=9, pitch=9, roll=9),
    "joints": lambda: drawing(joints=64, vertices=0),
    "vertices": lambda: drawing(vertices=1024, z=32000),
    "small faces": lambda: drawing([(0, 0, 300), (2, 0, 300), (0, 2, 301)], 2048),
    "thin faces": lambda: drawing([(0, -9, 20), (7, 900, 3000), (0, 0, 20)], 2048),
    "cut faces": lambda: drawing([(-30000, 9, 17), (30000, 9, 900), (0, 10, -900)], 2048),
    "steep faces": lambda: drawing([(0, -99, 16), (0, 99, 16), (900, 0, 32000)], 2048),
    "images": lambda: drawing(model=0, image=1, y=120, z=300),
    "small billboards": lambda: drawing(kind=1, z=300),
}
