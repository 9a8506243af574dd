import random

import numpy as np
import pytest

from cart.hardware import NAMES
from tests.console.core.rig import FAR_RAM, RAM, Rig

LIST, TABLE = 0xB000, 0xC000
MAP, TILES, ATTRIBUTES, PALETTE = (FAR_RAM + n * 0x4000 for n in range(4))


def all_found(rig, options="", **registers):
    found = []
    rig.run(f"MATH_FIND_BOX {options}", list=LIST, **registers)
    while rig.math.hit:
        found.append((rig.math.index, rig.math.found))
        rig.run(f"MATH_FIND_NEXT {options}")
    assert rig.math.found == 0
    return found


@pytest.mark.parametrize("seed", range(8))
def test_a_search_finds_each_live_overlapping_box_of_the_groups_in_order(seed):
    rig, dice = Rig(), random.Random(seed)
    stride = dice.randrange(12, 90)
    rig.record("box_list", RAM + LIST).set(first=TABLE, count=120, stride=stride, box=9, live=6)
    expected = []
    for index in range(120):
        entry = TABLE + index * stride
        x, y, live = dice.randint(-40, 40), dice.randint(-40, 40), dice.choice([0, 1, 256])
        across, down, groups = dice.randrange(30), dice.randrange(30), dice.randrange(8)
        rig.record("sprite", RAM + entry).set(x=x, y=y, image=live, x_fraction=255)
        rig.record("box", RAM + entry + 9).set(half_width=across, half_height=down, groups=groups)
        meets = max(x - across, -15) < min(x + across, 5) or (not across and -15 < x < 5)
        if meets and abs(y - 3) < down + 7 and live and groups & 5:
            expected.append((index, entry))
    assert expected
    assert all_found(rig, x=-5, y=3, half_width=10, half_height=7, groups=5) == expected


def test_sprites_are_searched_as_points_with_a_margin():
    rig = Rig()
    sprites = rig.record("box_list", RAM + LIST).set(first=TABLE, count=4, stride=16, live=6)
    for index, (x, image) in enumerate([(104, 1), (100, 0), (97, 2), (106, 1)]):
        rig.record("sprite", RAM + TABLE + 16 * index).set(x=x, y=50, image=image)
    probe = {"x": 100, "y": 50, "half_width": 4, "half_height": 4}
    assert [index for index, _ in all_found(rig, **probe)] == [2]
    sprites.margin_x = 2
    assert [index for index, _ in all_found(rig, **probe)] == [0, 2]


def test_a_subject_gives_the_box_and_does_not_meet_itself():
    rig = Rig()
    rig.record("box_list", RAM + LIST).set(first=TABLE, count=3, stride=9, box=6)
    for index, x in enumerate([32760, 0, -32765]):
        rig.record("sprite", RAM + TABLE + 9 * index).set(x=x, y=0)
        rig.record("box", RAM + TABLE + 9 * index + 6).set(half_width=8, half_height=8, groups=1)
    assert all_found(rig, "MATH_OF_SUBJECT", subject=TABLE, subject_box=6) == [(2, TABLE + 18)]


def random_layer(seed):
    rig, dice = Rig(), np.random.default_rng(seed)
    rig.bus[MAP : MAP + 0x4000].view("<u2")[:] = dice.integers(0, 65536, 0x2000) & 0xE00F
    rig.bus[TILES : TILES + 0x8000] = dice.integers(0, 256, 0x8000)
    rig.bitmap(PALETTE, 3, 256)[:, 0] = np.arange(256)
    rig.video.palette_0 = PALETTE
    rig.layer0.set(control=1 + seed % 3 | seed % 4 << 6, map=MAP, tiles=TILES, stride=50)
    rig.layer0.set(attributes=ATTRIBUTES, width=23, height=17, scroll_x=-9, scroll_y=5)
    return rig, dice


@pytest.mark.parametrize("seed", range(12))
def test_a_screen_point_hits_a_turned_layer_exactly_where_it_is_seen(seed):
    rig, dice = random_layer(seed)
    rig.layer0.set(clip_left=30, clip_bottom=220)
    scale = dice.integers(100, 700) * (6 if seed % 3 == 2 else 1)
    rig.run("MATH_SET_LAYER", x=160, y=120, angle=dice.integers(256), scale_x=scale, scale_y=scale)
    seen = rig.machine.render()[..., 0]
    assert seen.any()
    for x, y in dice.integers(0, (320, 240), (300, 2)):
        rig.run("MATH_SCREEN_POINT", x=x, y=y)
        assert (rig.math.pixel, rig.math.hit) == (seen[y, x], seen[y, x] != 0)


def test_a_map_point_gives_its_cell_address_and_attribute():
    rig, _ = random_layer(0)
    rig.bus[ATTRIBUTES + 7] = 0x21
    address = MAP + 2 * (2 * 23 + 5)
    rig.record("cell", address).value = 0x8007
    rig.run("MATH_MAP_POINT", x=47, y=16)
    math = rig.math
    assert (math.cell, math.cell_address, math.attribute, math.hit) == (0x8007, address, 0x21, 1)
    rig.run("MATH_MAP_POINT", x=-1)
    assert (math.cell, math.cell_address, math.attribute, math.hit) == (0, 0, 0, 0)


def run_of(start, size):
    return range(start, start + size, 1 if size > 0 else -1)


@pytest.mark.parametrize("seed", range(6))
def test_a_scan_stops_at_the_first_solid_pixel_in_its_direction(seed):
    rig, dice = random_layer(seed)
    rig.bus[ATTRIBUTES : ATTRIBUTES + 256] = 1
    rig.bus[ATTRIBUTES + 3] = 6
    rig.math.attribute_mask = 2

    def solid(x, y):
        rig.run("MATH_MAP_POINT", x=x, y=y)
        return rig.math.hit

    for x, y, width, height in dice.integers((-9, -9, -24, -4), (40, 40, 24, 4), (40, 4)).tolist():
        points = ((u, v) for v in run_of(y, height) for u in run_of(x, width))
        first = next((point for point in points if solid(*point)), None)
        rig.run("MATH_SCAN_MAP", x=x, y=y, width=width, height=height)
        assert ((rig.math.map_x, rig.math.map_y) if rig.math.hit else None) == first


def test_searches_are_capped():
    rig, _ = random_layer(0)
    rig.record("box_list", RAM + LIST).set(count=65535)
    assert rig.run("MATH_FIND_BOX", list=LIST) == 16 + 4 * NAMES["MAX_BOXES"]
    assert rig.run("MATH_SCAN_MAP", width=32767, height=-32768, attribute_mask=0) == 16 + 4 * 256**2
