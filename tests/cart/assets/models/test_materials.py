"""Libraries and textures as exporters write them."""

import pytest

from cart.assets.models.obj import read_mtl, read_obj
from tests.cart.projects import BLUE, GREEN, RED, built, png, refusal

MANIFEST = '[meshes]\na = { file = "m/a.obj", shades = 1 }'
WHITE = (255,) * 4
SWATCHES = png([[RED, GREEN], [BLUE, WHITE]])
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"


def model(mtllib="a.mtl", mtl="Kd 0 1 0", uvs=("0.25 0.75",) * 3):
    places = "".join(f"vt {uv}\n" for uv in uvs)
    obj = f"mtllib {mtllib}\n{TRIANGLE}{places}usemtl paint\nf 1/1 2/-2/1 3/3"
    return {"m/a.obj": obj, "m/a.mtl": f"newmtl paint\n{mtl}", "m/Textures/my art.png": SWATCHES}


@pytest.mark.parametrize(
    ("line", "uv", "colour"),
    [
        ("Textures/my art.png", "0.25 0.75", RED),
        ("C:\\Users\\me\\MY ART.PNG", "0.25 0.25", BLUE),
        ("my art.png", "-0.25 2.75 0", GREEN),
        ("my art.png", "1 1", GREEN),
        ("-clamp on my art.png", "-0.25 2.75", RED),
        ("-bm 1 -s 3 1 1 -o 0 -0.5 my art.png", "0.25 0.75", WHITE),
    ],
)
def test_a_face_takes_its_swatch_in_place_of_kd(tmp_path, line, uv, colour):
    rom = built(tmp_path, MANIFEST, model(mtl=f"Kd 0.5 0 0\nmap_Kd {line}", uvs=[uv] * 3))
    assert (tuple(rom.colours()[1]), rom.notes) == (colour, "")


def test_a_face_across_swatches_takes_the_commonest_with_a_note(tmp_path):
    rom = built(tmp_path, MANIFEST, model(mtl="map_Kd my art.png", uvs=["0 .9", "0 .6", "1 .9"]))
    assert tuple(rom.colours()[1]) == RED and "the detail in the texture" in rom.notes


@pytest.mark.parametrize(
    ("name", "uv", "reason"),
    [
        ("a.obj", "0 0", "not a PNG"),
        ("../../b.png", "0 0", "no b.png"),
        ("my art.png", "nan", "vt"),
    ],
)
def test_a_texture_that_cannot_be_used_leaves_kd_and_says_why(tmp_path, name, uv, reason):
    (tmp_path / "b.png").write_bytes(SWATCHES)
    rom = built(tmp_path / "game", MANIFEST, model(mtl=f"Kd 0 1 0\nmap_Kd {name}", uvs=[uv] * 3))
    assert tuple(rom.colours()[1]) == GREEN and reason in rom.notes


@pytest.mark.parametrize(
    "mtllib", ["a.mtl my b.mtl", "gone.mtl A.MTL", "D:\\kit\\a.mtl", '"a.mtl"', "old name.mtl"]
)
def test_the_library_is_found_and_the_first_on_a_line_wins(tmp_path, mtllib):
    files = model(mtllib) | {"m/my b.mtl": "newmtl paint\nKd 1 0 0"}
    assert tuple(built(tmp_path, MANIFEST, files).colours()[1]) == GREEN


@pytest.mark.parametrize(("mtl", "words"), [({}, "there is no file"), ({"m/b.mtl": "\0"}, "UTF-8")])
def test_a_library_that_is_needed_is_reported_at_its_line(tmp_path, mtl, words):
    message = refusal(tmp_path, MANIFEST, {"m/a.obj": model("b.mtl")["m/a.obj"], **mtl})
    assert "a.obj:1:8: error" in message and words in message


@pytest.mark.parametrize(
    ("lines", "opacity"),
    [("Tr 0.75", 0.25), ("Tr 0", 1), ("Tr 1", 1), ("d 1\nTr 0.5", 1), ("Tr 0\nd -halo 0.5", 0.5)],
)
def test_a_material_has_the_opacity_of_its_first_definition(lines, opacity):
    assert read_mtl(f"newmtl a\n{lines}\nnewmtl a\nd 0", "f")["a"].opacity == opacity


def test_only_a_face_that_is_the_same_again_is_dropped():
    faces = "f 1 2 3\nf 2 3 1\nf 4 5 6\nf 3 2 1\nusemtl decal\nf 1 2 3"
    assert [face.corners for face in read_obj(2 * TRIANGLE + faces, "f").faces] == [
        (0, 1, 2),
        (2, 1, 0),
        (0, 1, 2),
    ]


def test_repeated_vertices_are_welded_to_fit():
    strip = [[(n, 0, 0), (n + 1, 0, 0), (n, 1, 0)] for n in range(500)]
    text = "".join("".join(f"v {x} {y} {z}\n" for x, y, z in f) + "f -3 -2 -1\n" for f in strip)
    obj = read_obj(text, "f")
    assert len(obj.vertices) == 1001
    assert [[obj.vertices[n] for n in face.corners] for face in obj.faces] == strip


@pytest.mark.parametrize("names", [("Material #25", "Material #26"), ("#ff0000", "#0000ff")])
def test_a_hash_is_part_of_a_materials_name(tmp_path, names):
    faces = "".join(f"usemtl {name} # a comment\nf 1 2 3 #another\n" for name in names)
    library = "newmtl {}\nKd 1 0 0\nnewmtl {}\nKd 0 0 1".format(*names)
    files = {"m/a.obj": f"mtllib b #2.mtl\n{TRIANGLE}{faces}", "m/b #2.mtl": library}
    assert list(map(tuple, built(tmp_path, MANIFEST, files).colours()[1:3])) == [RED, BLUE]


def test_a_hash_is_part_of_a_textures_name(tmp_path):
    files = model(mtl="map_Kd t #1.png") | {"m/t #1.png": SWATCHES}
    assert tuple(built(tmp_path, MANIFEST, files).colours()[1]) == RED


def test_emission_adds_to_a_texture_unless_it_has_a_map(tmp_path):
    glowing = "Ke 0 0 1\nmap_Kd my art.png"
    rom = built(tmp_path, MANIFEST, model(mtl=glowing))
    assert (tuple(rom.colours()[1]), rom.notes) == ((255, 0, 255, 255), "")
    rom = built(tmp_path, MANIFEST, model(mtl=f"{glowing}\nmap_Ke eyes.png"))
    assert tuple(rom.colours()[1]) == RED and "the emission map of paint" in rom.notes
