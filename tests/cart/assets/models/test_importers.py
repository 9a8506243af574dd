"""Models through cart.toml."""

import pytest

from tests.cart.projects import assert_damage_is_refused, built, refusal
from tests.console.core.geometry import park
from tests.manual import examples

TRIANGLE = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n"
FILES = {"a.obj": TRIANGLE, "a.mtl": "newmtl Paint\nKd 0.215861 1.000000 0.000000\n"}
PEOPLE = {name: text for name, text in park.files().items() if name != "cart.toml"}
FIGURE = '[skeletons]\nperson = "person.skeleton"\n[figures.one]\nfile = "full.obj"\n'
MOTION = '[skeletons]\nperson = "person.skeleton"\n[motions]\nrun = "run.motion"\n'


def mesh(keys=""):
    return f'[meshes.a]\nfile = "a.obj"\n{keys}\n'


def ramp_of(rom):
    first, shades = rom.bytes("mesh_a", 2, 16)
    return rom.colours()[first : first + shades, :3].tolist()


def swapped(text):
    return text.replace("arm_l", "arm_x").replace("arm_r", "arm_l").replace("arm_x", "arm_r")


def test_blenders_linear_colour_is_the_lightest_of_a_rising_ramp(tmp_path):
    ramp = ramp_of(built(tmp_path, mesh(), FILES))
    assert (len(ramp), ramp[-1]) == (6, [128, 255, 0])
    assert ramp == sorted(ramp)


@pytest.mark.parametrize(
    ("keys", "ramp"),
    [
        ("srgb = true\nshades = 1", [[55, 255, 0]]),
        ('unlit = ["paint"]', [[128, 255, 0]]),
        ('unlit = true\ncolours = { PAINT = "#010203" }', [[1, 2, 3]]),
        ('unlit = true\ncolours = { paint = ["#010203", "#040506"] }', [[4, 5, 6]]),
        ('colours = { paint = ["#010203", "#040506"] }', [[1, 2, 3], [4, 5, 6]]),
    ],
)
def test_colours_from_the_manifest(tmp_path, keys, ramp):
    assert ramp_of(built(tmp_path, mesh(keys), FILES)) == ramp


def test_a_blender_object_without_a_material_does_not_take_the_last_ones(tmp_path):
    text = f"# Blender 3.4.1\n{TRIANGLE}o Bare\nv 0 0 1\nv 1 0 1\nv 0 1 1\n"
    wanted = built(tmp_path, mesh(), FILES | {"a.obj": text + "usemtl (null)\nf 4 5 6"}).cart.rom
    assert built(tmp_path, mesh(), {"a.obj": text + "f 4 5 6"}).cart.rom == wanted


@pytest.mark.parametrize(
    ("material", "same"),
    [
        ("Kd 0 0 0\nKe 3 0 0", 'colours = { paint = ["#ff0000"] }'),
        ("Ke 0 0 1", 'colours = { paint = ["#0000ff"] }'),
        ("Kd 0\nKe 1", 'colours = { paint = ["#ffffff"] }'),
        ("Kd 0 1 0\nKe 1 0 0", 'colours = { paint = "#ffff00" }'),
    ],
)
def test_emission_adds_to_the_colour_and_alone_is_unlit(tmp_path, material, same):
    glowing = built(tmp_path, mesh(), FILES | {"a.mtl": f"newmtl Paint\n{material}"})
    assert glowing.cart.rom == built(tmp_path, mesh(same), FILES).cart.rom


def painted_triangles(colours):
    corners = ("0 0 0", "1 0 0", "0 1 0")
    return "".join(
        "".join(f"v {corner} {colour}\n" for corner in corners) + "f -3 -2 -1\n"
        for colour in colours
    )


@pytest.mark.parametrize("colours", [("1 0 0", "0 0.2 1"), ("255 0 0", "0 51 255")])
def test_vertex_colours_colour_their_faces(tmp_path, colours):
    rom = built(tmp_path, mesh("shades = 1"), {"a.obj": painted_triangles(colours)})
    assert rom.cart.rom[rom["palette_0"] + 3 :][:6] == bytes.fromhex("ff0000 0033ff")
    assert not rom.notes


def test_many_vertex_colours_are_quantised_with_a_note(tmp_path):
    files = {"a.obj": painted_triangles(f"{n} 9 {255 - n}" for n in range(0, 256, 2))}
    assert built(tmp_path, mesh(), files).notes.endswith("more than 12 of its faces' colours")


def test_a_texture_is_noted_until_the_manifest_gives_a_colour(tmp_path):
    files = FILES | {"a.mtl": "newmtl Paint\nKe 0 0 0\nmap_Kd wood.png"}
    assert built(tmp_path, mesh(), files).notes.endswith("paint (the project has no wood.png)")
    assert not built(tmp_path, mesh('colours = { paint = "#804000" }')).notes


def test_files_as_windows_saves_them_give_the_same_rom(tmp_path):
    clean = built(tmp_path / "a", park.MANIFEST, PEOPLE).cart.rom
    untidy = {
        name: "\ufeff" + text.replace(" ", " \t").replace("\n", "  # note\r\n\r\n")
        for name, text in PEOPLE.items()
        if name != "main.asm"
    }
    assert built(tmp_path / "b", park.MANIFEST, untidy | {"main.asm": " halt"}).cart.rom == clean


def test_another_build_may_list_its_joints_in_another_order(tmp_path):
    lines = park.SKELETON.splitlines(keepends=True)
    files = PEOPLE | {"stout.skeleton": "".join(lines[:2] + lines[7:] + lines[2:7])}
    same = built(tmp_path / "a", FIGURE + 'joints = "stout.skeleton"', files).cart.rom
    assert same == built(tmp_path / "b", FIGURE, files).cart.rom


def test_a_mesh_can_have_a_billboard(tmp_path):
    rom = built(tmp_path, mesh("billboard = 10\ndirections = 1"), FILES)
    picture = rom.indices(rom["billboard_a"] + 16 + 4 + 4 + 36 + 7 + 12, 10, 10)
    assert (picture > 0).sum(1).tolist() == list(range(1, 11))


WITHOUT_SHIN = "".join(
    line for line in park.SKELETON.splitlines(True) if "joint shin_l" not in line
)


@pytest.mark.parametrize(
    ("manifest", "files", "said"),
    [
        (MOTION, {"run.motion": WITHOUT_SHIN + "key 0"}, "skeleton person: it lacks shin_l"),
        (MOTION, {"run.motion": swapped(park.SKELETON) + "key 0"}, "arm_l and arm_r are swapped"),
        (MOTION, {"person.skeleton": WITHOUT_SHIN}, "skeleton person has no joint shin_l"),
        (MOTION, {"run.motion": "key 0\nmove 30"}, "reaches 30; the limit is 20.4"),
        ('[motions]\nrun = "run.motion"', {}, "there is no skeleton"),
        (FIGURE, {"full.obj": swapped(park.person(True))}, "swapped between full.obj and its"),
        (FIGURE, {"person.skeleton": WITHOUT_SHIN}, "the skeleton has no joint shin_l"),
        (FIGURE, {"full.obj": TRIANGLE}, "vertex 1 belongs to no joint"),
        (FIGURE + 'joints = "b"', {"b": park.SKELETON + "joint tail hips 0 0 0"}, "extra tail"),
        (
            FIGURE + 'joints = "b"',
            {"b": park.SKELETON.replace("head chest", "head hips")},
            "its head hangs from hips, not chest",
        ),
        (FIGURE + 'parts = { hat = "head" }', {}, "has no part hat"),
        (FIGURE + 'billboard = 9\nmotions = ["skip"]', {}, "has no motion skip"),
        (FIGURE + "poses = 3", {}, "poses needs billboard"),
        (mesh('swap = ["pant"]'), {}, "did you mean paint?"),
        (mesh("colours = { paint = 4 }"), {}, "give a colour"),
        (mesh("scale = 40000"), {}, "reaches 1; the limit is 0.8"),
        (mesh("billboard = 200"), {"a.obj": TRIANGLE.replace("v 1", "v 9")}, "lower `billboard`"),
        (mesh("billboard = 4"), {"a.obj": TRIANGLE.replace("v 1", "v 99")}, "396 pixels across"),
        (mesh("billboard = 4"), {"a.obj": TRIANGLE.replace("v 1", "v 99")}, "as a mesh"),
        (mesh(), {"a.mtl": ""}, "no material library defines paint"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "",
)
def test_mistakes_are_named(tmp_path, manifest, files, said):
    assert said in refusal(tmp_path, manifest, PEOPLE | FILES | files)


def test_a_material_library_outside_the_project_is_not_read(tmp_path):
    (tmp_path / "a.mtl").write_text(FILES["a.mtl"])
    files = {"a.obj": TRIANGLE.replace("a.mtl", "../a.mtl")}
    assert "outside" in refusal(tmp_path / "game", mesh(), files)


@pytest.mark.parametrize("name", ["matchbox.obj", "person.skeleton", "run.motion"])
def test_damaged_figures_raise_only_failure(tmp_path, name):
    manifest = MOTION + '[figures.one]\nfile = "matchbox.obj"\nparts = { body = "hips" }\n'
    manifest += "billboard = 8\nposes = 2\ndirections = 2\n"
    assert built(tmp_path, manifest, PEOPLE)["figure_one_vertices"] == 64
    assert_damage_is_refused(
        lambda data: built(tmp_path, manifest, PEOPLE | {name: data}), PEOPLE[name].encode(), 15
    )


def test_the_manuals_motion_moves_the_manuals_skeleton(tmp_path):
    skeleton, motion = examples("models", "text")
    rom = built(tmp_path, MOTION, {"person.skeleton": skeleton, "run.motion": motion})
    assert (rom["motion_run_frames"], rom["joint_person_thigh_r"]) == (32, 3)
