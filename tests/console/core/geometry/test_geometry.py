"""Cameras, clipping, depth and light, against floating point."""

from itertools import product

import numpy as np
import pytest

from cart.hardware import NAMES
from tests.console.core.geometry.park import DEPTHS, GeometryRig, build
from tests.console.core.geometry.ray_caster import UNSURE, Camera, fixed, rotation
from tests.console.core.rig import FAR_RAM, RAM, RECORDS

MODEL = FAR_RAM + 0x50000
FLOOR = [(-9000, 0, -9000), (-9000, 0, 9000), (9000, 0, 9000), (9000, 0, -9000)]


@pytest.fixture(scope="module")
def cart(tmp_path_factory):
    return build(tmp_path_factory.mktemp("cart"), {"cart.toml": "", "main.asm": " d24 palette_0"})


@pytest.fixture
def rig(cart):
    return GeometryRig(cart)


def store(rig, faces, shades=1, flags=0, first=1):
    """A mesh in RAM in which face n has the ramp `first + n`."""
    points = [point for face in faces for point in face]
    rows = [("model", {"materials": len(faces), "vertices": len(points), "faces": len(faces)})]
    rows[0][1]["radius"] = 65535
    for n in range(len(faces)):
        rows.append(("model_material", {"ramp": first + n, "shades": shades, "flags": flags}))
    rows += [("model_vertex", dict(zip("xyz", point, strict=True))) for point in points]
    start = 0
    for n, face in enumerate(faces):
        corners = {name: start + min(k, len(face) - 1) for k, name in enumerate("abcd")}
        rows.append(("model_face", corners | {"material": n}))
        start += len(face)
    address = MODEL
    for name, fields in rows:
        rig.record(name, address).set(**fields)
        address += RECORDS[name].size
    return MODEL


def random_place(dice, reach):
    values = [*dice.uniform(-reach, reach, 3), *dice.uniform(0, 256, 3)]
    names = ("x", "y", "z", "yaw", "pitch", "roll")
    return {name: round(value * 256) / 256 for name, value in zip(names, values, strict=True)}


def placed(points, x, y, z, **angles):
    return np.asarray(points) @ rotation(**angles).T + (x, y, z)


@pytest.mark.parametrize("seed", range(24))
def test_triangles_all_round_the_camera_look_as_rays_see_them(rig, seed):
    dice = np.random.default_rng(seed)
    reach = (100, 1000, 30000)[seed % 3]
    triangles = dice.integers(-reach, reach, (16, 3, 3))
    lens = {"focal": int(dice.integers(80, 700)), "near": int(dice.integers(4, reach // 2))}
    camera, place = Camera(**random_place(dice, reach / 9), **lens), random_place(dice, reach / 9)
    rig.geometry.set(**camera.registers())
    drawn = rig.alone(store(rig, triangles), **fixed(**place))[::3, ::3]
    expected = camera.cast(placed(triangles, **place), every=3, slack=0.1)
    sure = expected != UNSURE
    assert sure.mean() > 0.95
    assert np.array_equal(drawn[sure], expected[sure])


def test_a_triangle_through_the_near_plane_is_cut_there(rig):
    camera = Camera(y=10, near=50)
    rig.geometry.set(**camera.registers())
    triangle = [(-3000, 0, -500), (0, 0, 3000), (3000, 0, -500)]
    rows = np.flatnonzero(rig.alone(store(rig, [triangle]))[:, 160])
    assert (rows[0], rows[-1]) == (120 + 1, 120 + 300 * 10 // 50 - 1)


@pytest.mark.parametrize("seed", range(6))
def test_a_closed_room_has_no_cracks(rig, seed):
    corners = np.array(list(product((-700, 700), repeat=3)))
    walls = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
    model, dice = store(rig, corners[np.array(walls)]), np.random.default_rng(seed)
    for _ in range(30):
        rig.geometry.set(**Camera(**random_place(dice, 650), near=4).registers())
        assert rig.alone(model).all()


@pytest.mark.parametrize("distance", [200, 2000, 15000])
def test_walls_a_two_thousandth_of_their_distance_apart_never_fight(rig, distance):
    wall = [(-999, -999, 0), (-999, 999, 0), (999, 999, 0), (999, -999, 0)]
    for yaw, order in product((0, 7, 243), ((1, 2), (2, 1))):
        rig.run("GEOMETRY_CLEAR", camera_yaw=yaw)
        for colour in order:
            rig.draw(store(rig, [wall], first=colour), **fixed(z=distance * (1 + colour / 1800)))
        assert set(np.unique(rig.screen)) - {0} == {1}


@pytest.mark.parametrize("seed", range(6))
def test_a_decal_covers_the_ground_wholly_from_any_height(rig, seed):
    dice, compared = np.random.default_rng(seed), 0
    stripes = [[(x, 0, -8000), (x, 0, 8000), (x + 90, 0, 8000)] for x in range(-8000, 8000, 900)]
    for height in (30, 170, 3000):
        view = random_place(dice, 5000) | {"y": height, "pitch": dice.integers(30), "roll": 0}
        rig.geometry.set(**Camera(**view).registers())
        alone = rig.alone(store(rig, stripes, first=2))
        rig.alone(store(rig, [FLOOR]))
        rig.draw(store(rig, stripes, first=2), flags=NAMES["INSTANCE_DECAL"])
        assert np.array_equal(rig.screen[alone > 0], alone[alone > 0])
        compared += np.count_nonzero(alone)
    assert compared > 1000


def test_a_decal_stays_under_what_stands_a_centimetre_above_it(rig):
    rig.geometry.set(camera_y=170, camera_pitch=40)
    rig.alone(store(rig, [FLOOR]), y=1)
    rig.draw(store(rig, [FLOOR], first=2), flags=NAMES["INSTANCE_DECAL"])
    assert (rig.screen == 1).all()


def test_a_face_takes_its_shade_from_the_light_and_not_the_camera(rig):
    dice, seen = np.random.default_rng(0), 0
    two_sided = NAMES["MODEL_MATERIAL_TWO_SIDED"]
    model = store(rig, [[(-50, -50, 0), (50, -50, 0), (0, 50, 0)]], 16, two_sided, first=100)
    for _ in range(100):
        light, place = dice.integers(-127, 127, 3), random_place(dice, 0) | {"z": 200}
        rig.geometry.set(light_x=light[0], light_y=light[1], light_z=light[2])
        rig.geometry.camera_roll = dice.integers(256)
        normal = rotation(place["yaw"], place["pitch"], place["roll"])[:, 2]
        facing = -np.sign(normal[2]) * normal @ light / np.linalg.norm(light)
        if colour := rig.alone(model, **fixed(**place)).max():
            assert abs(colour + 0.5 - (100 + 8 * (facing + 1))) < 0.51
            seen += 1
    assert seen > 90


def test_mesh_transparency_shows_what_is_behind_in_any_order(rig):
    rig.geometry.set(camera_y=170, camera_pitch=64)
    y, x = np.mgrid[:240, :320]
    layers = [(1, {}), (2, {"y": 50, "flags": NAMES["INSTANCE_MESH"]})]
    for order in (layers, layers[::-1]):
        rig.run("GEOMETRY_CLEAR")
        for colour, fields in order:
            rig.draw(store(rig, [FLOOR], first=colour), **fields)
        assert np.array_equal(rig.screen, 2 - (x + y) % 2)


def test_a_shadow_falls_along_the_light(rig):
    camera = Camera(y=900, z=-300, pitch=50)
    rig.geometry.set(**camera.registers(), light_x=50, light_y=100, light_z=-25, ground=-20)
    roof = np.array([(-100, 180, -100), (0, 380, 100), (100, 180, -100)])
    drawn = rig.alone(store(rig, [roof]), flags=NAMES["INSTANCE_SHADOW"])
    expected = camera.cast([roof - np.outer(roof[:, 1] + 20, (0.5, 1, -0.25))])
    assert expected.max() == 1
    assert np.array_equal(drawn[expected != UNSURE], 255 * expected[expected != UNSURE])


def test_without_a_depth_buffer_the_last_face_wins(rig):
    rig.geometry.set(camera_y=170, camera_pitch=64, depths=0)
    rig.alone(store(rig, [FLOOR]))
    rig.draw(store(rig, [FLOOR], first=2), y=-100)
    assert (rig.screen == 2).all()
    assert not rig.bus[DEPTHS : DEPTHS + 9999].any()


def test_a_smaller_view_stays_inside_its_window(rig):
    rig.geometry.set(camera_y=170, camera_pitch=64, width=101, height=50, clear_colour=9)
    drawn = rig.alone(store(rig, [FLOOR]))
    assert (drawn[:50, :101] == 1).all()
    assert np.count_nonzero(drawn) == 101 * 50


def test_a_sphere_is_projected_as_in_floating_point(rig):
    dice, seen = np.random.default_rng(0), 0
    walls = np.array([(300, 0, 160), (-300, 0, 160), (0, 300, 120), (0, -300, 120)], float)
    walls /= np.linalg.norm(walls, axis=1)[:, None]
    for _ in range(400):
        camera, place = Camera(**random_place(dice, 5000)), random_place(dice, 5000)
        point, radius = [place[axis] for axis in "xyz"], dice.integers(2000)
        rig.run("GEOMETRY_PROJECT", radius=radius, **camera.registers(), **fixed(**place))
        result, view = rig.geometry, camera.view(point)
        inside = min(*(walls @ view), view[2] - 16) + radius
        assert result.visible == (inside > 0) or abs(inside) < radius / 200
        if result.visible and view[2] > 2000:
            seen += 1
            spot = np.array([result.screen_x, result.screen_y]) + 0.5
            assert abs(spot - camera.project(point)).max() < 0.55
            assert abs(result.distance + 0.5 - view[2]) < 1
            assert result.size / 256 == pytest.approx(min(300 * radius / view[2], 256), abs=0.05)
    assert seen > 20


@pytest.mark.parametrize("command", ["GEOMETRY_LOOK_AT", "GEOMETRY_ORBIT"])
def test_camera_commands_put_the_point_in_the_middle(rig, command):
    dice = np.random.default_rng(1)
    for _ in range(50):
        rig.geometry.set(**Camera(**random_place(dice, 9000)).registers(), radius=1234)
        rig.run(command, **fixed(**random_place(dice, 9000)))
        rig.run("GEOMETRY_PROJECT")
        result = rig.geometry
        assert result.screen_x in (159, 160)
        assert result.screen_y in (119, 120)
        assert result.distance in (1233, 1234) if "ORBIT" in command else result.distance > 0


def test_the_matrix_stack_nests_and_comes_back(rig):
    dice, matrices = np.random.default_rng(2), [np.eye(4)]
    for _ in range(6):
        place, step = random_place(dice, 500), np.eye(4)
        step[:3, 3] = [place.pop(axis) for axis in "xyz"]
        step[:3, :3] = rotation(**place) * (1, 1.25, 0.75)
        matrices.append(matrices[-1] @ step)
        rig.geometry.set(**fixed(**place, **dict(zip("xyz", step[:3, 3], strict=True))))
        for command in ("PUSH", "TRANSLATE", "ROTATE", "SCALE"):
            rig.run(f"GEOMETRY_{command}", scale_y=0x140, scale_z=0xC0)
    for matrix in reversed(matrices):
        rig.run("GEOMETRY_LOCATE", **fixed(x=100, y=-200, z=300))
        assert np.allclose(rig.point(), (matrix @ (100, -200, 300, 1))[:3], atol=0.2)
        rig.run("GEOMETRY_POP")


def test_an_image_faces_the_camera_at_its_depth_and_never_vanishes(rig):
    art = rig.bitmap(MODEL + 0x1000, 4, 2)
    art[:] = [[0, 12, 13, 14], [15, 16, 17, 18]]
    rig.video.images = RAM + 0xD000
    image = rig.record("image", RAM + 0xD000 + 12)
    image.set(pixels=MODEL + 0x1000, width=4, height=2, pivot_x=1, pivot_y=2)
    expected = np.zeros((240, 320))
    expected[114:120, 157:169] = art.repeat(3, 0).repeat(3, 1)
    assert np.array_equal(rig.alone(0, image=1, z=200, scale=0x200), expected)
    rig.draw(store(rig, [[(0, -999, 0), (0, 999, 0), (999, 0, 0)]]), z=199)
    rig.draw(store(rig, [[(0, 999, 0), (0, -999, 0), (-999, 0, 0)]]), z=201)
    assert (rig.screen[:, :160] == 1).all()
    assert np.array_equal(rig.screen[:, 160:], np.maximum(expected[:, 160:], 1))
    assert np.count_nonzero(rig.alone(0, image=1, z=30000, tint=5) == 5) == 1


def test_a_draw_costs_what_the_manual_says_and_is_capped(rig):
    rig.geometry.set(camera_z=-300)
    square = [(-10, -10, 0), (-10, 10, 0), (10, 10, 0), (10, -10, 0)]
    assert rig.run("GEOMETRY_CLEAR") == 48 + 19440
    assert rig.draw(store(rig, [square])) == 96 + 4 * 24 + 12 + 2 * (12 + 20) + 400 // 4
    assert rig.geometry.vertices == 4
    assert 262144 < rig.draw(store(rig, [square] * 100), z=-283) < 262144 + 21000
