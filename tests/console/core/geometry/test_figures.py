"""Figures and billboards, from their files to the screen."""

import numpy as np
import pytest

from cart.hardware import NAMES
from tests.console.core.geometry import park
from tests.console.core.geometry.ray_caster import Camera, fixed, rotation

STEPS = 256 / 360


@pytest.fixture(scope="module")
def cart(tmp_path_factory):
    return park.build(tmp_path_factory.mktemp("park"), park.files())


@pytest.fixture
def rig(cart):
    rig = park.GeometryRig(cart)
    rig.geometry.set(camera_y=100, camera_z=-400)
    return rig


def head_top(rig, **fields):
    """The point 30 cm above the head's joint."""
    rig.place(model="figure_matchbox", **fields)
    rig.run("GEOMETRY_IDENTITY")
    rig.run("GEOMETRY_ENTER_JOINT", joint=rig.symbols["joint_person_head"])
    rig.run("GEOMETRY_LOCATE", **fixed(x=0, y=30, z=0))
    return rig.point()


def bowed(share):
    """The same point, that far through the bow."""
    hips = rotation(yaw=170 * STEPS * share, roll=5 * STEPS * share)
    chest = rotation(pitch=70 * STEPS * share)
    return np.array([10, -20, 30]) * share + (0, 95, 0) + hips @ (chest @ (0, 72, 0) + (0, 15, 0))


@pytest.mark.parametrize("time", [0, 0.25, 7.5, 19, 20, 500])
def test_a_pose_lies_between_its_keys_and_holds_at_the_end(rig, time):
    found = head_top(rig, motion="motion_bow", **fixed(time=time))
    assert np.allclose(found, bowed(min(time / 20, 1)), atol=0.1)


def test_a_loop_comes_round(rig):
    first, half, again = (head_top(rig, motion="motion_run", time=t) for t in (3, 19, 3 + 320))
    assert np.array_equal(first, again)
    assert np.allclose(half, first * (-1, 1, 1), atol=0.05)
    assert abs(first[0]) > 3


def test_blending_goes_from_one_motion_to_the_other(rig):
    found = head_top(rig, other_motion="motion_bow", other_time=20, blend=64)
    assert np.allclose(found, bowed(0.25), atol=0.1)


def test_an_instance_moves_turns_and_scales_its_figure(rig):
    found = head_top(rig, motion="motion_bow", time=10, x=1000, yaw=64, scale=0x200)
    assert np.allclose(found, 2 * rotation(yaw=64) @ bowed(0.5) + (1000, 0, 0), atol=0.2)


def likeness(a, b):
    return np.sum((a > 0) & (b > 0)) / np.sum((a > 0) | (b > 0))


@pytest.mark.parametrize("yaw", range(0, 256, 32))
@pytest.mark.parametrize(("motion", "time"), [("motion_run", 16), ("motion_bow", 20), (0, 0)])
def test_all_three_forms_strike_one_pose_in_one_light(rig, yaw, motion, time):
    rig.geometry.set(camera_z=-3000, focal=1500)
    pose = {"yaw": yaw, "motion": motion, "time": time}
    full = rig.alone("figure_full", **pose)
    assert likeness(full, rig.alone("figure_matchbox", **pose)) > 0.7
    billboard = rig.alone("billboard_full", **pose)
    assert likeness(full, billboard) > 0.65
    for light_z in (-127, 127):
        rig.geometry.light_z = light_z
        shades = [rig.alone(form, tint=100, **pose) for form in ("figure_full", "billboard_full")]
        assert abs(np.subtract(*(each[each > 0].mean() for each in shades))) < 0.5


@pytest.mark.parametrize("model", ["figure_full", "billboard_full"])
def test_team_colours_change_the_shirt_alone_and_a_tint_changes_all(rig, model):
    blue = rig.symbols["ramp_blue"]
    plain, swapped = rig.alone(model), rig.alone(model, ramp_1=blue)
    changed = plain != swapped
    assert 0.2 < changed.sum() / np.count_nonzero(plain) < 0.6
    assert np.array_equal(changed, (swapped >= blue) & (swapped < blue + 6))
    assert len(set(swapped[changed] - plain[changed])) == 1
    assert set(np.unique(rig.alone(model, tint=200))) <= {0, *range(200, 206)}


def test_the_sphere_holds_the_figure_in_every_pose(rig):
    y, x = np.mgrid[:240, :320]
    rig.geometry.set(camera_z=-3000, focal=1500)
    for time in range(0, 24, 4):
        drawn = rig.alone("figure_full", motion="motion_bow", time=time) > 0
        rig.run("GEOMETRY_TEST")
        result = rig.geometry
        reach = np.hypot(x - result.screen_x, y - result.screen_y)[drawn].max()
        assert result.size / 512 < reach < result.size / 256


def test_a_figure_out_of_view_costs_only_its_test(rig):
    assert rig.draw("figure_full", x=900) == 96
    rig.run("GEOMETRY_TEST")
    assert (rig.geometry.visible, rig.geometry.size, rig.geometry.vertices) == (0, 0, 0)


def test_a_person_two_metres_away_looks_the_same_at_the_far_end_of_the_park(rig):
    pictures = []
    for away in (0, 15000.5):
        rig.geometry.set(**Camera(x=away, y=130, z=away - 200, yaw=1.25).registers())
        pictures.append(rig.alone("figure_full", motion="motion_run", **fixed(x=away, z=away)))
    assert np.count_nonzero(pictures[0]) > 9000
    assert np.array_equal(*pictures)


def test_the_park_and_seventeen_people_with_shadows_leave_a_third_of_the_frame(rig):
    assert rig.symbols["figure_matchbox_vertices"] == 64
    assert rig.symbols["figure_full_vertices"] == 200
    rig.geometry.set(camera_y=130, camera_z=-220, camera_pitch=3)
    assert rig.crowd() < NAMES["FRAME_T_STATES"] * 2 / 3
    assert rig.geometry.vertices == rig.symbols["mesh_park_vertices"] + 17 * 64 + 667
