"""What must be true of each page of the tour."""

from functools import cache

import numpy as np
import pytest

from cart.build.builder import ROMS
from cart.hardware.video import SPRITE, VIDEO
from cart.load import load_cart
from console import Machine, Pad
from console.picture import dropped_sprites, render_only, sprite_corners, what_made
from console.replay.format import read_replay
from tests.console.core.video import reference as video_reference
from tests.console.core.video.reference import N

SPIN = ROMS / "spin"
LAKE, FLOOR, SWARM, PIVOTS, LANTERNS = range(5)


@cache
def spin():
    return load_cart(SPIN)


def at_page(page):
    machine = Machine(spin())
    machine.run_frames(40)
    for _ in range(page):
        machine.run_frames(1, Pad.RIGHT)
        machine.run_frames(40)
    return machine


def sprites(machine, image, count=1):
    """By number, those that show one of these images."""
    bus = np.frombuffer(machine._bus, np.uint8)
    video = video_reference.read(bus, VIDEO, N.RAM_START + N.VIDEO)
    table = [video_reference.read(bus, SPRITE, video.sprites, n) for n in range(video.sprite_count)]
    first = machine.symbols[image]
    return {n: sprite for n, sprite in enumerate(table) if 0 <= sprite.image - first < count}


def moved_left(before, after):
    return next(n for n in range(100) if np.array_equal(before[:, n:], after[:, : 320 - n]))


def test_the_replay_tours_every_page():
    machine, replay, pages = Machine(spin()), read_replay(SPIN / "tests/tour.replay"), []
    for frame in (*range(150, replay.last_frame, 300), replay.last_frame):
        machine.play(replay, frame)
        pages.append(machine.memory[machine.symbols["page_number"]])
    assert pages == [LAKE, FLOOR, SWARM, PIVOTS, LANTERNS, LAKE]


def test_left_from_the_first_page_is_the_last():
    machine = at_page(LAKE)
    machine.run_frames(30, Pad.LEFT)
    assert machine.memory[machine.symbols["page_number"]] == LANTERNS


@pytest.mark.parametrize("frames", [2, 3, 7])
def test_no_quick_press_is_dropped(frames):
    machine = at_page(LAKE)
    for turns in range(1, 12):
        machine.run_frames(frames, Pad.RIGHT)
        machine.run_frames(frames)
        assert machine.memory[machine.symbols["page_number"]] == turns % 5


@pytest.mark.parametrize("page", range(5))
def test_a_page_keeps_time_drops_no_sprite_and_is_drawn_as_the_manual_says(page):
    machine = at_page(page)
    for _ in range(100):
        machine.run_frames(7)
        assert dropped_sprites(machine) == {}
    assert machine.overruns == 0
    assert np.array_equal(machine.render()[..., :3], video_reference.draw(machine)[0])


def test_nearer_scenery_moves_faster():
    machine = at_page(LAKE)
    before = [render_only(machine, [n]) for n in range(3)]
    machine.run_frames(32)
    after = [render_only(machine, [n]) for n in range(3)]
    bands = [(0, 0, 24), (0, 24, 48), (0, 48, 72), (1, 80, 170), (2, 80, 170), (0, 80, 220)]
    moves = [moved_left(before[n][top:end], after[n][top:end]) for n, top, end in bands]
    assert moves == [16, 8, 4, 4, 16, 32]


def test_the_lake_mirrors_the_hills():
    solid = render_only(at_page(LAKE), [2])[..., 3] > 0
    assert (solid[172:212] == solid[171:91:-2]).mean() > 0.93
    assert solid[172].all() and not solid[220].any()


def test_the_tops_stay_on_their_spots_as_the_floor_turns():
    machine, spots, screens = at_page(FLOOR), [], []
    for _ in range(3):
        tops = sprites(machine, "img_top", 4).values()
        feet = [(top.x, min(top.y, 239)) for top in tops]
        floor = machine.bus_address("bitmap_floor")
        spots.append([divmod(floor_pixel(machine, *foot) - floor, 128) for foot in feet])
        screens.append(feet)
        machine.run_frames(90)
    assert np.ptp(spots, axis=0).max() <= 5 < np.ptp(screens, axis=0)[1:].max(axis=1).min()
    assert np.allclose(spots[0][0], 64, atol=1)


def floor_pixel(machine, x, y):
    state = machine.save_state()
    machine.memory[N.VIDEO_SPRITE_COUNT] = machine.memory[N.LAYER3_CONTROL] = 0
    (hit,) = what_made(machine, x, y)
    machine.load_state(state)
    return hit.pixel


def test_256_sprites_are_on_screen_and_each_turns_and_zooms():
    machine = at_page(SWARM)
    frames = []
    for _ in range(3):
        frames.append(sprites(machine, "img_tops", 8))
        machine.run_frames(10)
    assert len(frames[-1]) == 256
    for n in frames[0]:
        assert len({frame[n].angle for frame in frames}) == 3
        assert len({frame[n].scale_x for frame in frames}) > 1
        x, y = np.mean(sprite_corners(machine, n), axis=0)
        assert 0 < x < 320 and 0 < y < 208


@pytest.mark.parametrize(("image", "corners"), [("corner", 1), ("centre", 4)])
def test_the_carp_is_at_64_angles_about_one_point(image, corners):
    machine = at_page(PIVOTS)
    carp = sprites(machine, f"img_carp_by_{image}")
    assert np.diff(sorted(sprite.angle for sprite in carp.values())).tolist() == [4] * 63
    pivots = [np.mean(sprite_corners(machine, n)[:corners], axis=0) for n in carp]
    assert np.ptp(pivots, axis=0).max() < 0.01


def test_each_lantern_has_the_blend_that_its_label_names():
    machine = at_page(LANTERNS)
    fronts = [what_made(machine, x, 60)[0] for x in range(40, 320, 80)]
    assert [hit.source for hit in fronts] == ["sprite"] * 4
    assert [hit.blend for hit in fronts] == ["opaque", "half", "add", "mesh"]
