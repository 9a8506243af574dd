"""The perspective floor, against a pinhole camera in floating point."""

import cmath
import shutil
import struct

import numpy as np
import pytest

from cart.build.builder import ROMS
from cart.build.check import check_of
from console import Machine, Pad
from console.machine import CartAssertion
from tests.cart.projects import built, png
from tests.manual import write_example
from tests.roms.lib.games import machine_of
from tests.roms.playing import value

MAIN = """
    include "lib.asm"
    section ram
view:   FloorView
thing:  Sprite
    section home
main:
    show_layer LAYER0, bitmap_ground_layer, LAYER_WRAP_X | LAYER_WRAP_Y, 0
    use_floor LAYER0
.frame:
    call frame_wait
    ld hl, thing : call sprite_draw
    call floor_gather
    ld ix, view
    ld a, (view.bottom) : or a
    call nz, floor_draw
    jr .frame
"""
FOCUS = 160
GROUND = np.full((15, 17, 4), 255, np.uint8)  # each pixel's colour is its place
GROUND[..., 1], GROUND[..., 0] = np.indices((15, 17))


@pytest.fixture(scope="module")
def cart(tmp_path_factory):
    files = {"main.asm": MAIN, "ground.png": png(GROUND)}
    return built(tmp_path_factory.mktemp("floor"), '[bitmaps]\nground = "ground.png"', files).cart


def position(place):
    return b"".join(
        round(n * 256).to_bytes(3, "little", signed=True) for n in (place.real, place.imag)
    )


def look(cart, eye, heading, height, lines, thing=b""):
    machine = Machine(cart)
    machine.run_frames(20)  # past the fade
    view = position(eye) + struct.pack("<HB3BBBH", heading, height, *lines, 10, 0, 1600)
    for name, record in (("view", view), ("thing", thing)):
        machine.memory[machine.symbols[name] : machine.symbols[name] + len(record)] = record
    machine.run_frames(1)
    return machine


def forward(heading):
    return cmath.exp(2j * cmath.pi * heading / 65536)


def seen(machine, field):
    return value(machine, f"signed({{floor_projected + Sprite.{field}}})")


def sprite(place, flags=0, angle=0, lift=0):
    return position(place) + struct.pack("<HBHHBBB", 1, angle, 128, 384, flags, lift, 0)


@pytest.mark.parametrize(
    ("eye", "heading", "height", "lines"),
    [
        (3.25 + 7.5j, 0, 20, (0, 0, 240)),
        (-900.75 + 4000.125j, 12345, 40, (120, 150, 240)),
        (2000.5 - 77.25j, 50000, 255, (0, 30, 118)),
    ],
)
def test_each_pixel_shows_where_its_ray_meets_the_floor(cart, eye, heading, height, lines):
    picture = look(cart, eye, heading, height, lines).render()
    _, horizon, bottom = lines
    below, across = np.mgrid[1 : bottom - horizon, :320]
    zoom = 256 / np.floor(256 * below / height + 0.5)  # a scale is 8.8
    place = eye + forward(heading) * (FOCUS - 0.5 + 1j * (across - 159.5)) * zoom
    shown = picture[horizon + 1 : bottom].astype(int)
    for channel, wanted, size in ((0, place.real, 17), (1, place.imag, 15)):
        error = (shown[..., channel] + 0.5 - wanted + size / 2) % size - size / 2
        assert (abs(error) <= 0.52 + zoom / 25).all()
    assert not picture[: horizon + 1, :, :3].any()
    assert not picture[bottom:, :, :3].any()


@pytest.mark.parametrize("offset", [40 + 49j, 160 - 100j, 333.3 + 350j, 1020 - 1000j])
@pytest.mark.parametrize("heading", [0, 23456, 60000])
def test_a_sprite_stands_where_it_would_be_seen(cart, offset, heading):
    eye = 500.5 - 20.25j
    thing = sprite(eye + forward(heading) * offset, lift=50)
    machine = look(cart, eye, heading, 30, (0, 90, 240), thing)
    zoom = FOCUS / offset.real
    assert seen(machine, "x") == pytest.approx(160 + offset.imag * zoom, abs=1)
    assert seen(machine, "y") == pytest.approx(91 + (30 - 50) * zoom, abs=1)
    assert seen(machine, "scale_x") == pytest.approx(128 * zoom, rel=0.005, abs=1)
    assert seen(machine, "scale_y") == pytest.approx(384 * zoom, rel=0.005, abs=1)


def test_nearer_sprites_are_in_front_and_all_are_before_the_floor(cart):
    depths = [
        seen(look(cart, 0j, 0, 30, (0, 90, 240), sprite(complex(ahead))), "depth") & 255
        for ahead in (22, 80, 90, 255, 290, 1599)
    ]
    assert depths == sorted(set(depths))
    assert 10 <= depths[0] < depths[-1] < 10 + 110


def test_a_sprite_grows_as_it_comes_into_sight(cart):
    machine = look(cart, 0j, 0, 30, (0, 90, 240), sprite(complex(1600 - 32)))
    assert seen(machine, "scale_y") == pytest.approx(384 * FOCUS / 1568 / 4, abs=1)


@pytest.mark.parametrize(("angle", "picture"), [(64, 0), (71, 0), (72, 1), (192, 8), (50, 15)])
def test_a_facing_sheet_shows_the_side_that_the_view_sees(cart, angle, picture):
    machine = look(cart, 0j, 64 << 8, 30, (0, 90, 240), sprite(100j, 0x80, angle))
    assert (seen(machine, "image") - 1, seen(machine, "angle") & 255) == (picture, 0)


@pytest.mark.parametrize(("ahead", "drawn"), [(52, 0), (56, 1)])
def test_no_sprite_of_an_upper_view_stands_below_it(cart, ahead, drawn):
    machine = look(cart, 0j, 0, 30, (0, 30, 120), sprite(complex(ahead)))
    assert value(machine, "VIDEO_SPRITE_COUNT") == drawn


@pytest.mark.parametrize("lines", [(50, 40, 240), (0, 119, 120), (0, 255, 240), (0, 100, 241)])
def test_a_view_whose_lines_are_out_of_order_is_refused(cart, lines):
    with pytest.raises(CartAssertion, match="a view"):
        look(cart, 0j, 0, 30, lines)


def test_the_guides_two_players_steer_their_own_views(tmp_path):
    shutil.copytree(ROMS / "starter", tmp_path, dirs_exist_ok=True)
    machine = Machine(write_example("floor", tmp_path))
    assert not check_of(machine.cart).findings()
    machine.run_frames(30)
    assert value(machine, "VIDEO_SPRITE_COUNT") == 3  # the lower player sees the upper
    machine.run_frames(21, Pad.LEFT, Pad.RIGHT)
    headings = [
        value(machine, f"[views + {n} * FloorView + FloorView.heading + 1]") for n in (0, 1)
    ]
    assert (headings, machine.overruns) == ([236, 20], 0)


def test_a_line_list_takes_a_colour_and_a_value_of_four_bytes(tmp_path):
    source = """
    show_layer LAYER0, .dot, 0, 0
    show_lines .lines, .end
.frame:
    call frame_wait
    jr .frame
.dot:
    db LAYER_KIND_BITMAP, 0 : d24 .dot, 0, 0 : dw 1, 240, 0
.lines:
    line_colour 0, VIDEO_BACKDROP, $ff8040
    line_value 100, LAYER0_ORIGIN_X, 4, -5 << 16
.end:
"""
    machine = machine_of(tmp_path, source)
    machine.run_frames(20)
    is_backdrop = (machine.render()[..., :3] == (0xFF, 0x80, 0x40)).all(axis=2)
    assert [np.flatnonzero(~is_backdrop[line]).tolist() for line in (99, 100)] == [[0], [5]]
