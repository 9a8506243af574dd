"""Each command against a plain reference that works a pixel at a time."""

import random
from fractions import Fraction
from itertools import pairwise, product
from math import floor

import numpy as np
import pytest

from cart.hardware import NAMES
from tests.console.core.rig import FAR_RAM, RAM, RAM_END, Rig

TARGET, SOURCE, MASK = FAR_RAM + 0x1000, FAR_RAM + 0x4000, FAR_RAM + 0x8000
WIDTH, HEIGHT, STRIDE = 45, 20, 50
BUS = NAMES["BUS_SIZE"]
OPTIONS = [
    " ".join(names)
    for names in product(*(("", f"BLIT_{name}") for name in ("KEYED", "MASKED", "INK")))
]


@pytest.fixture
def rig():
    dice = np.random.default_rng(1)
    rig = Rig(dice.bytes(0x8000))
    rig.bus[FAR_RAM : FAR_RAM + 0xC000] = dice.integers(0, 256, 0xC000) * dice.integers(
        0, 2, 0xC000
    )
    rig.blit.set(target=TARGET, target_stride=STRIDE, target_width=WIDTH, target_height=HEIGHT)
    rig.blit.set(source=SOURCE, source_stride=64, source_width=30, source_height=25)
    rig.blit.set(mask=MASK, mask_stride=40, colour=77)
    return rig


def assert_draws(rig, command, pixels, **registers):
    """The command writes `pixels`, by (x, y), as far as they are on the target, and no more."""
    expected = rig.bus[FAR_RAM : FAR_RAM + 0xC000].copy()
    for (x, y), colour in pixels.items():
        if 0 <= x < WIDTH and 0 <= y < HEIGHT:
            expected[TARGET - FAR_RAM + y * STRIDE + x] = colour
    rig.run(command, **registers)
    assert np.array_equal(rig.bus[FAR_RAM : FAR_RAM + 0xC000], expected), registers


def rectangles(dice, count):
    for _ in range(count):
        box = {"x": dice.randint(-15, 30), "y": dice.randint(-8, 15)}
        box |= {"width": dice.randint(0, 60), "height": dice.randint(0, 24)}
        yield box, list(product(range(box["width"]), range(box["height"])))


def copied(rig, options, box, samples):
    """`samples` maps a place in the rectangle to a place in the source."""
    source, stride, pixels = rig.blit.source, rig.blit.source_stride, {}
    for (x, y), (u, v) in samples.items():
        pixel = rig.bus[(source + v * stride + u) % BUS]
        if "KEYED" in options and not pixel:
            continue
        if "MASKED" not in options or rig.bus[MASK + v * 40 + u]:
            pixels[box["x"] + x, box["y"] + y] = 77 if "INK" in options and pixel else pixel
    return pixels


def test_a_rectangle_fills_exactly_its_pixels(rig):
    for colour, (box, places) in enumerate(rectangles(random.Random(0), 30)):
        pixels = {(box["x"] + x, box["y"] + y): colour for x, y in places}
        assert_draws(rig, "BLIT_RECTANGLE", pixels, colour=colour, **box)


@pytest.mark.parametrize("options", OPTIONS)
def test_an_image_is_copied_from_anywhere_even_the_target_itself(rig, options):
    dice = random.Random(options)
    sources = [(SOURCE, 64), (SOURCE, 0), (BUS - 100, 64), (TARGET, STRIDE)]
    for box, places in rectangles(dice, 40):
        source, stride = dice.choice(sources)
        rig.blit.set(source=source, source_stride=stride)
        u, v = max(box["x"] + dice.randint(-3, 3), 0), max(box["y"] + dice.randint(-1, 1), 0)
        pixels = copied(rig, options, box, {(x, y): (u + x, v + y) for x, y in places})
        assert_draws(rig, f"BLIT_IMAGE {options}", pixels, source_x=u, source_y=v, **box)


def test_an_image_in_place_reads_where_it_writes(rig):
    for box, places in rectangles(random.Random(2), 10):
        pixels = copied(rig, "", box, {(x, y): (box["x"] + x, box["y"] + y) for x, y in places})
        assert_draws(rig, "BLIT_IMAGE BLIT_IN_PLACE", pixels, source_x=9, **box)


@pytest.mark.parametrize("options", OPTIONS)
def test_a_rotated_image_is_sampled_along_its_steps(rig, options):
    dice = random.Random(options)
    for box, places in rectangles(dice, 40):
        rig.blit.source = dice.choice([SOURCE, BUS - 500])
        steps = [dice.randint(-90000, 90000) for _ in range(12)] + [0, 65536, -65536, -(2**31)]
        ux, vx, uy, vy = dice.choices(steps, k=4)
        u, v = (dice.randint(-9, 40) * 65536 + dice.choice([0, 65535, 999]) for _ in "uv")
        samples = {
            (x, y): (u + x * ux + y * uy >> 16, v + x * vx + y * vy >> 16) for x, y in places
        }
        inside = {at: (a, b) for at, (a, b) in samples.items() if 0 <= a < 30 and 0 <= b < 25}
        rig.blit.set(origin_x=u, origin_y=v, pixel_step_x=ux, pixel_step_y=vx)
        rig.blit.set(line_step_x=uy, line_step_y=vy)
        assert_draws(rig, f"BLIT_ROTATED {options}", copied(rig, options, box, inside), **box)


@pytest.mark.parametrize("command", ["BLIT_IMAGE BLIT_KEYED", "BLIT_ROTATED"])
def test_a_row_longer_than_the_screen_is_copied_whole(rig, command):
    rig.blit.set(target_stride=2000, target_width=2000, source_width=2000, x=0, y=0, height=1)
    rig.blit.source = source = TARGET - 3 if "IMAGE" in command else SOURCE
    row, under = rig.bus[source : source + 1500].copy(), rig.bus[TARGET : TARGET + 1500].copy()
    rig.run(command, width=1500)
    expected = np.where(row, row, under) if "KEYED" in command else row
    assert np.array_equal(rig.bus[TARGET : TARGET + 1500], expected)


def test_a_rotated_copy_of_the_whole_screen_is_exact(rig):
    rig.blit.set(target=FAR_RAM + 0x20000, target_stride=320, target_width=320, target_height=240)
    rig.blit.set(origin_x=-99999, pixel_step_x=7001, line_step_x=3003, source=0)
    rig.blit.set(origin_y=400000, pixel_step_y=-2002, line_step_y=6005)
    rig.run("BLIT_ROTATED", width=320, height=240)
    y, x = np.mgrid[:240, :320]
    u, v = -99999 + 7001 * x + 3003 * y >> 16, 400000 - 2002 * x + 6005 * y >> 16
    expected = np.where((u >= 0) & (u < 30) & (v >= 0) & (v < 25), rig.bus[v * 64 + u], 0)
    assert np.array_equal(rig.bitmap(FAR_RAM + 0x20000, 320, 240), expected)


def points(dice, count):
    return [(dice.randint(-10, 55), dice.randint(-10, 30)) for _ in range(count)]


def corners(*places):
    names = ("x", "y", "x2", "y2", "x3", "y3")
    return dict(zip(names, (n for place in places for n in place), strict=False))


def test_lines_take_the_nearest_pixels_from_either_end(rig):
    dice = random.Random(3)
    for a, b in [((5, 5), (5, 5)), *(points(dice, 2) for _ in range(80))]:
        axis = int(abs(b[1] - a[1]) > abs(b[0] - a[0]))
        start, end = sorted([a, b], key=lambda point: point[axis])
        steps = end[axis] - start[axis]
        line = [
            tuple(
                s + int(np.sign(e - s)) * floor(Fraction(abs(e - s) * n, steps or 1) + 0.5)
                for s, e in zip(start, end, strict=True)
            )
            for n in range(steps + 1)
        ]
        for colour, ends in enumerate([(a, b), (b, a)]):
            pixels = dict.fromkeys(line, colour)
            assert_draws(rig, "BLIT_LINE", pixels, colour=colour, **corners(*ends))


def covers(triangle, x, y):
    """Nudging the centre right, and far less down, settles those on an edge as top-left does."""
    px, py = (2 * x + 1 << 60) + (1 << 30), (2 * y + 1 << 60) + 1
    sides = [
        (bx - ax) * (py - (ay << 61)) - (by - ay) * (px - (ax << 61))
        for (ax, ay), (bx, by) in pairwise([*triangle, triangle[0]])
    ]
    return min(sides) > 0 or max(sides) < 0


def test_triangles_cover_the_pixels_whose_centres_they_hold(rig):
    dice = random.Random(4)
    huge = [(-32768, -32768), (32767, 32767), (32767, -32768)]
    flat = [(0, 0), (9, 9), (18, 18)]
    for colour, triangle in enumerate([huge, flat, *(points(dice, 3) for _ in range(60))]):
        inside = (p for p in product(range(WIDTH), range(HEIGHT)) if covers(triangle, *p))
        pixels = dict.fromkeys(inside, colour)
        assert_draws(rig, "BLIT_TRIANGLE", pixels, colour=colour, **corners(*triangle))


def test_triangles_that_share_edges_leave_no_gap_and_no_overlap(rig):
    dice = random.Random(5)
    target, times = rig.bitmap(TARGET, WIDTH, HEIGHT, STRIDE), np.zeros((HEIGHT, WIDTH))
    grid = {
        (i, j): (9 * i - 9 + dice.randint(-2, 2), 9 * j - 9 + dice.randint(-2, 2))
        for i, j in product(range(8), range(6))
    }
    for i, j in product(range(7), range(5)):
        for third in (grid[i + 1, j], grid[i, j + 1]):
            target[:] = 0
            rig.run("BLIT_TRIANGLE", colour=1, **corners(grid[i, j], grid[i + 1, j + 1], third))
            times += target
    assert (times == 1).all()


def traced(rig, start, end, command="BLIT_TRACE"):
    rig.run(command, **corners(start, end))
    blit = rig.blit
    return blit.result, (blit.hit_x, blit.hit_y), (blit.last_x, blit.last_y)


def test_a_trace_stops_beside_a_thin_diagonal_wall_from_every_direction(rig):
    field = rig.bitmap(SOURCE, 30, 25, 64)
    field[:] = 9 * np.eye(25, 30)
    for start, end in product([(20, 2), (5, 4), (29, 24)], [(0, 24), (3, 4), (4, 5), (10, 20)]):
        result, (x, y), (last_x, last_y) = traced(rig, start, end)
        assert (result, x, rig.blit.hit_pixel) == (NAMES["TRACE_HIT"], y, 9)
        assert abs(x - last_x) + abs(y - last_y) == 1
        assert last_x > last_y
        (ax, ay), (bx, by) = start, end
        away = abs((bx - ax) * (y - ay) - (by - ay) * (x - ax))
        assert 2 * away <= abs(bx - ax) + abs(by - ay)


def test_a_trace_ends_at_a_hit_at_its_end_or_outside_the_source(rig):
    field = rig.bitmap(SOURCE, 30, 25, 64)
    field[:] = 1
    field[:, 10:] = 3
    reached, hit, outside = (NAMES[f"TRACE_{end}"] for end in ("REACHED", "HIT", "OUTSIDE"))
    assert traced(rig, (2, 2), (20, 2)) == (hit, (2, 2), (2, 2))
    rig.blit.trace_bits = 2
    assert traced(rig, (2, 2), (20, 2)) == (hit, (10, 2), (9, 2))
    assert traced(rig, (2, 2), (9, 20)) == (reached, (9, 20), (9, 20))
    assert traced(rig, (2, 2), (2, -900)) == (outside, (2, -1), (2, 0))
    assert traced(rig, (20, 2), (2, 2), "BLIT_TRACE_CLEAR") == (hit, (9, 2), (10, 2))


@pytest.mark.parametrize("to", [TARGET - 5, TARGET + 5, RAM - 41, RAM_END - 41, 0x100, BUS - 9])
@pytest.mark.parametrize("origin", [TARGET, BUS - 60])
def test_copies_and_fills_overlap_safely_and_write_only_ram(rig, to, origin):
    writes = {
        "BLIT_COPY": rig.bus.take(range(origin, origin + 99), mode="wrap"),
        "BLIT_FILL": [0x34] * 99,
        "BLIT_FILL_WORDS": [0x34, 0x12] * 50,
    }
    near = np.arange(to - 20, to + 120) % BUS
    for command, data in writes.items():
        expected = rig.bus[near]
        for n in range(99):
            if RAM <= to + n < RAM_END:
                expected[20 + n] = data[n]
        assert rig.run(command, to=to, count=99, value=0x1234, **{"from": origin}) == 16 + 25
        assert np.array_equal(rig.bus[near], expected)


def test_a_target_ends_where_ram_does(rig):
    rig.run("BLIT_RECTANGLE", target=RAM_END - 120, width=999, height=999)
    assert np.count_nonzero(rig.bus[RAM_END - 120 : RAM_END + 9999]) == 2 * WIDTH
    rom = rig.bus[:0x8000].copy()
    rig.run("BLIT_RECTANGLE", target=0)
    assert np.array_equal(rig.bus[:0x8000], rom)


def test_selecting_an_image_readies_a_copy_of_it(rig):
    rig.video.images = RAM + 0xC000
    rig.record("image", RAM + 0xC000 + 24).set(pixels=MASK, width=5, height=3)
    rig.run("BLIT_SELECT", image_number=2, source_x=7)
    pixels = {(4 + x, y): rig.bus[MASK + 5 * y + x] for x in range(5) for y in range(3)}
    assert_draws(rig, "BLIT_IMAGE", pixels, x=4, y=0)
