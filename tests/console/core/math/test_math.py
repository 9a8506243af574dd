import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cart.hardware import NAMES
from tests.console.core.rig import FAR_RAM, Rig

words = st.integers(-32768, 32767)
longs = st.integers(-(2**31), 2**31 - 1)
STEP = math.tau / 256


@pytest.fixture(scope="module")
def rig():
    return Rig()


@given(words, words)
def test_signed_and_unsigned_products_are_exact(rig, a, b):
    rig.run("MATH_MULTIPLY_SIGNED", a=a, b=b)
    assert rig.math.product == a * b
    rig.run("MATH_MULTIPLY")
    assert rig.math.product % 2**32 == (a % 65536) * (b % 65536)


@given(longs, words.filter(lambda n: n not in (0, -1)))
def test_division_rounds_toward_zero_and_gives_the_remainder(rig, value, divisor):
    rig.run("MATH_DIVIDE_SIGNED", product=value, divisor=divisor)
    assert rig.math.quotient == math.trunc(value / divisor)
    assert rig.math.remainder == math.fmod(value, divisor)
    rig.run("MATH_DIVIDE")
    found = rig.math.quotient % 2**32, rig.math.remainder % 65536
    assert found == divmod(value % 2**32, divisor % 65536)


@pytest.mark.parametrize(
    ("command", "value", "divisor", "quotient"),
    [
        ("MATH_DIVIDE", 5, 0, -1),
        ("MATH_DIVIDE", 0, 0, 0),
        ("MATH_DIVIDE_SIGNED", 5, 0, 2**31 - 1),
        ("MATH_DIVIDE_SIGNED", -5, 0, -(2**31)),
        ("MATH_DIVIDE_SIGNED", -(2**31), -1, 2**31 - 1),
    ],
)
def test_a_quotient_that_does_not_fit_is_the_nearest_that_does(
    rig, command, value, divisor, quotient
):
    rig.run(command, product=value, divisor=divisor, remainder=1)
    assert (rig.math.quotient, rig.math.remainder) == (quotient, 0)


@given(st.integers(0, 65535), st.integers(-1, 1))
def test_square_roots_round_down(rig, root, nudge):
    value = (root * root + nudge) % 2**32
    rig.run("MATH_SQUARE_ROOT", product=value)
    assert rig.math.root == math.isqrt(value)


@pytest.mark.parametrize("length", [1, 100, 0x180, -0x400, 32767])
def test_every_direction_gives_a_vector_of_the_stated_precision_and_its_exact_opposite(rig, length):
    vectors = []
    for angle in range(256):
        rig.run("MATH_FROM_POLAR", angle=angle, length=length, angle_fraction=99)
        vectors.append((rig.math.x, rig.math.y))
    exact = length * np.exp(1j * STEP * np.arange(256))
    error = np.array(vectors) - np.stack([exact.real, exact.imag], 1)
    assert abs(error).max() <= 0.5 + abs(length) / 2**17
    assert vectors[128:] == [(-x, -y) for x, y in vectors[:128]]


def polar_error(rig, length, fine_angle, command="MATH_FROM_POLAR MATH_FINE"):
    rig.run(command, angle=fine_angle >> 8, angle_fraction=fine_angle & 255, length=length)
    exact = length * np.exp(1j * STEP * fine_angle / 256)
    return max(abs(rig.math.x - exact.real), abs(rig.math.y - exact.imag))


@given(words, st.integers(0, 65535))
def test_a_fine_angle_gives_a_vector_of_the_stated_precision(rig, length, angle):
    assert polar_error(rig, length, angle) <= 0.5 + abs(length) / 2**16


def test_the_shortest_misrounded_lengths_are_those_that_the_manual_gives(rig):
    def misrounds(length):
        eighth = range(0, 0x2001, 256)  # the rest are its mirror images
        return any(polar_error(rig, length, angle, "MATH_FROM_POLAR") > 0.5 for angle in eighth)

    assert next(filter(misrounds, range(100))) == 89
    assert polar_error(rig, 8, 12891) < 0.5 < polar_error(rig, 9, 12891)
    rig.run("MATH_FROM_POLAR", angle=23, length=100)
    assert rig.math.y == 54


def test_every_direction_comes_back_from_its_velocity(rig):
    for angle in range(256):
        rig.run("MATH_FROM_POLAR", angle=angle, length=0x80)
        rig.run("MATH_TO_POLAR", angle=0)
        assert rig.math.angle == angle


@given(words, words)
def test_a_vector_gives_its_angle_and_its_rounded_length(rig, x, y):
    rig.run("MATH_TO_POLAR MATH_FINE", x=x, y=y)
    error = rig.math.angle + rig.math.angle_fraction / 256 - math.atan2(y, x) / STEP
    assert abs((error + 128) % 256 - 128) < 1 / 256
    assert rig.math.distance == round(math.hypot(x, y))


@given(st.integers(-20000, 20000), st.integers(-20000, 20000), st.integers(0, 65535))
def test_a_point_turned_by_a_fine_angle_is_within_about_a_unit(rig, x, y, angle):
    rig.run("MATH_ROTATE MATH_FINE", x=x, y=y, angle=angle >> 8, angle_fraction=angle)
    exact = complex(x, y) * np.exp(1j * STEP * angle / 256)
    assert abs(complex(rig.math.x, rig.math.y) - exact) < 1.3


def test_aiming_gives_the_angle_and_a_velocity(rig):
    rig.run("MATH_AIM", x=100, y=50, target_x=70, target_y=80, length=0x200)
    assert (rig.math.angle, rig.math.distance, rig.math.x, rig.math.y) == (96, 42, -362, 362)


def picture_layer(rig):
    """A 16 x 8 bitmap whose pixels all differ, with a palette in which red is the index."""
    art = rig.bitmap(FAR_RAM, 16, 8)
    art[:] = np.arange(1, 129).reshape(8, 16)
    rig.bitmap(FAR_RAM + 0x1000, 3, 256)[:, 0] = np.arange(256)
    rig.video.palette_0 = FAR_RAM + 0x1000
    rig.layer2.set(control=NAMES["LAYER_KIND_BITMAP"], map=FAR_RAM, width=16, height=8, stride=16)
    return art


@pytest.mark.parametrize("quarters", range(4))
def test_a_layer_set_up_at_right_angles_shows_every_pixel_about_its_pivot(quarters):
    rig = Rig()
    art = picture_layer(rig)
    place = {"x": 100, "y": 60, "pivot_x": 8, "pivot_y": 4, "scale_x": 0x200, "scale_y": 0x300}
    rig.run("MATH_SET_LAYER", layer=NAMES["LAYER2"], angle=64 * quarters, **place)
    turned = np.rot90(art.repeat(3, 0).repeat(2, 1), -quarters)
    height, width = turned.shape
    expected = np.zeros((240, 320))
    expected[60 - height // 2 : 60 + height // 2, 100 - width // 2 : 100 + width // 2] = turned
    assert (rig.machine.render()[..., 0] == expected).all()


@pytest.mark.parametrize("angle", range(0, 256, 23))
def test_the_blitter_set_up_draws_what_a_layer_would_show(angle):
    rig = Rig()
    picture_layer(rig)
    place = {"x": 20, "y": 200, "pivot_x": 3, "pivot_y": -2, "scale_x": 0x500, "scale_y": 0x333}
    rig.run("MATH_SET_LAYER", layer=NAMES["LAYER2"], angle=angle, **place)
    rig.blit.set(source=FAR_RAM, source_stride=16, source_width=16, source_height=8)
    rig.blit.target = FAR_RAM + 0x2000
    rig.run("MATH_SET_BLITTER")
    rig.run("BLIT_ROTATED")
    drawn = rig.bitmap(FAR_RAM + 0x2000, 320, 240)
    assert drawn.any()
    assert (drawn == rig.machine.render()[..., 0]).all()
    assert rig.blit.width < 90
