"""OBJ, MTL, skeleton and motion files, each on its own."""

from math import cos, sin, tau

import pytest

from asm.diagnostics import Failure
from cart.assets.models.motion import read_motion
from cart.assets.models.obj import read_mtl, read_obj
from cart.assets.models.polygons import split_polygon
from cart.assets.models.skeleton import read_skeleton
from tests.cart.projects import assert_damage_is_refused
from tests.console.core.geometry import park

TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
BLENDER = """# Blender 4.2.0
mtllib my scene.mtl
o Cube.001
v 1.000000 1.000000 -1.000000
v 1.000000 -1.000000 -1.000000 0.5 0.5 0.5
v -1.0e0 -1.000000 -1.000000
vn -0.0000 1.0000 -0.0000
vt 0.625000 0.500000
s 0
usemtl Red Paint.001
f 1/1/1 2/1/1 3/1/1
f -1//1 -2//1 -3//1
l 1 2
"""


def motion(text):
    return read_motion(text, "m", read_skeleton(park.SKELETON, "s"), "person")


READERS = {
    "obj": lambda text: read_obj(text, "f"),
    "mtl": lambda text: read_mtl(text, "f"),
    "skeleton": lambda text: read_skeleton(text, "f"),
    "motion": motion,
}


def test_an_obj_as_blender_writes_it():
    obj = read_obj(BLENDER, "f")
    assert obj.vertices == [(1, 1, -1), (1, -1, -1), (-1, -1, -1)]
    assert [face.corners for face in obj.faces] == [(0, 1, 2), (2, 1, 0)]
    assert (obj.faces[0].material, list(obj.parts[0])) == ("red_paint_001", ["cube_001"])
    assert obj.libraries[0].rest == "my scene.mtl"


@pytest.mark.parametrize("form", ["o {}\n{}f -3 -2 -1\n", "{1}g {0}\nf -3 -2 -1\n"])
def test_a_part_may_be_named_before_or_after_its_vertices(form):
    obj = read_obj(form.format("arm", TRIANGLE) + form.format("leg", TRIANGLE), "f")
    assert [list(parts) for parts in obj.parts] == [["arm"]] * 3 + [["leg"]] * 3


def area(points):
    pairs = zip(points, [*points[1:], points[0]], strict=True)
    return sum(a[0] * b[2] - a[2] * b[0] for a, b in pairs) / 2


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    "outline",
    [
        [(0, 0), (2, 1), (4, 0), (2, 3)],
        [(0, 0), (1, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)],
        [((1 + n % 2) * cos(tau * n / 30), (1 + n % 2) * sin(tau * n / 30)) for n in range(30)],
        [(cos(tau * n / 9), sin(tau * n / 9)) for n in range(9)],
    ],
)
def test_the_pieces_of_an_outline_cover_it_once_and_face_its_way(outline, way):
    points = [(x, 0, z) for x, z in outline[::way]]
    pieces = [[points[n] for n in piece] for piece in split_polygon(points)]
    halves = [way * area(half) for p in pieces for half in (p[:3], [p[0], *p[2:]])]
    assert min(halves) >= 0
    assert sum(halves) == pytest.approx(abs(area(points)))


def test_a_joint_goes_evenly_between_the_keys_that_name_it():
    found = motion("key 2\nhead 10\nkey 4\nchest 1 2 3\nkey 10\nHead 50")
    assert found.frames == [0, 2, 4, 10]
    assert [pose["head"][0] for pose in found.poses] == [10, 10, 20, 50]
    assert (found.poses[0]["chest"], found.poses[0]["hips"]) == ((1, 2, 3), (0, 0, 0))


def test_a_mirrored_key_exchanges_left_and_right():
    pose = motion("key 0\narm_l 1 2 3\nmove 4 5 6\nkey 9 mirror 0").poses[1]
    assert (pose["arm_r"], pose["move"]) == ((1, -2, -3), (-4, 5, 6))


@pytest.mark.parametrize(
    "names",
    [
        "LeftArm RightArm",
        "armL armR",
        "wing_l1 wing_r1 wing_r2",
        "mixamorig:LeftShoulder mixamorig:RightShoulder",
        "wheelRL wheelRR wheelFR wheelFL",
        "lip_l lip_r rip_l",
    ],
)
def test_a_side_may_be_anywhere_in_a_name(names):
    joints = "".join(f"joint {name} root 0 0 0\n" for name in names.split())
    skeleton = read_skeleton(f"joint root - 0 0 0\n{joints}", "s")
    text = "key 0\n{} 1\n{} 2\nkey 9 mirror 0".format(*names.split())
    pose = read_motion(text, "m", skeleton, "s").poses[1]
    assert [pose[name][0] for name in list(skeleton)[1:3]] == [2, 1]


@pytest.mark.parametrize("end", ["key 30\nhead 270", "key 40\nhead 360"])
def test_a_loop_can_spin_without_unwinding(end):
    found = motion(f"loop 40\nkey 0\nhead 0\n{end}")
    assert [found.at(frame)["head"][0] for frame in (0, 20, 35, 40)] == [0, 180, 315, 360]


@pytest.mark.parametrize(
    ("reader", "text", "said"),
    [
        ("obj", TRIANGLE + "f 1 2 4", "f:4:7: error: there is no vertex 4"),
        ("obj", TRIANGLE + "f 0 1 2", "there is no vertex 0"),
        ("obj", TRIANGLE + "f 1 2", "a face of 3 to 256 corners"),
        ("obj", TRIANGLE, "no faces"),
        ("obj", "v 1,5 0 0", "write decimals with a point"),
        ("obj", "v nan 0 0", "nan is not a number"),
        ("obj", "v 1e999 0 0", "too large"),
        ("obj", "curv 0 1", "unknown statement curv"),
        ("obj", "".join(f"v {n} 0 0\n" for n in range(1025)), "more than 1,024 vertices"),
        (
            "obj",
            TRIANGLE + "".join(f"usemtl {n}\nf 1 2 3\n" for n in range(2049)),
            "more than 2,048 faces",
        ),
        ("mtl", "newmtl a\nKd 255 0 0", "from 0 to 1"),
        ("mtl", "newmtl Red\nnewmtl red", "already a material red"),
        ("mtl", "Kd 1 1 1", "before any newmtl"),
        ("skeleton", "joint a - 0 0 0\njoint b c 0 0 0", "no joint c above"),
        ("skeleton", "joint a - 0 0 0\njoint b - 0 0 0", "b needs a parent"),
        ("skeleton", "joint a - 0 0 0\njoint A a 0 0 0", "already a joint"),
        ("skeleton", "", "no joints"),
        ("motion", "key 0\n thighl 4", "did you mean thigh_l?"),
        ("motion", "head 4", "before any key"),
        ("motion", "key 5\nkey 5", "in order"),
        ("motion", "key 1.5", "whole number"),
        ("motion", "loop 4\nkey 5", "ends before the key at frame 5"),
        ("motion", "key 5 mirror 0", "no key at frame 0"),
        ("motion", "key 0\nhead 9999", "at most 2160 degrees"),
        ("motion", "", "no keys"),
    ],
    ids=lambda value: value[:24],
)
def test_mistakes_are_named(reader, text, said):
    with pytest.raises(Failure) as caught:
        READERS[reader](text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("reader", "text"),
    [
        ("obj", BLENDER),
        ("mtl", "newmtl a\nKd 1 0.5 0\nd 1\n"),
        ("skeleton", park.SKELETON),
        ("motion", park.SKELETON + park.RUN),
    ],
    ids=lambda value: value[:8],
)
def test_damaged_files_raise_only_failure(reader, text):
    assert READERS[reader](text)
    assert_damage_is_refused(
        lambda data: READERS[reader](data.decode(errors="replace")), text.encode(), 300
    )


def test_a_backslash_continues_a_line_unless_it_ends_a_comment_or_a_folder():
    obj = read_obj(f"# C:\\\no Box #1\n{TRIANGLE}f 1 \\\r\n2\\\n3 \\", "f")
    assert (obj.faces[0].corners, list(obj.parts[0])) == ((0, 1, 2), ["box_1"])
    assert read_mtl("newmtl a\nbump C:\\maps\\\nKd 1 \\\n0 0", "f")["a"].diffuse == (1, 0, 0)
    with pytest.raises(Failure, match="f:3:1"):
        read_obj("v 0 \\\n0 0\nbad", "f")
