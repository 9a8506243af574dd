"""Each project in cases/ gives the result that its README states. Tiled's are tested in maps/."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cart.hardware import NAMES
from cart.hardware.geometry import MODEL, MODEL_MATERIAL
from cart.load import load_cart
from tests.cart.projects import Rom, built
from tests.commands import run_koma
from tests.listening import performance_of

CASES = Path(__file__).parent / "cases"
RED, GREEN, BLUE = (220, 40, 40), (40, 200, 60), (50, 80, 230)


def case(name):
    return Rom(load_cart(CASES / name))


def with_labels(folder, name, *labels):
    files = {path.name: path.read_bytes() for path in (CASES / name).glob("a.*")}
    return built(folder, (CASES / name / "cart.toml").read_text(), files, labels)


@pytest.mark.parametrize(
    ("name", "label", "frames"),
    [
        ("non_latin_tags", "anim_a", [0, 1, 2, 3]),
        ("one_tag", "anim_a", [0, 1]),
        ("one_tag", "anim_a_hop", [0, 1]),
        ("renamed_sheet", "anim_a", [0, 1]),
        ("same_tag_name", "anim_a_sitting", [2, 3]),
        ("same_tag_name", "anim_a_idle", [0]),
        ("same_tag_name", "anim_a_idle_2", [2]),
        ("skipped_frames", "anim_a_blink", [0, 1]),  # named 0 and 2
        ("skipped_frames", "anim_a_fly", [2, 3]),  # named 3 and 4
        ("split_tags", "anim_a_rest", [5]),
        ("tag_repeat", "anim_a_die", [2, 3]),
        ("two_sprites", "anim_a_owl_idle", [2, 3]),
    ],
)
def test_a_tag_shows_these_frames_of_the_sheet(tmp_path, name, label, frames):
    assert case(f"aseprite_{name}")["img_a_width"] == 8
    sheet = Image.open(CASES / f"aseprite_{name}" / "a.png").convert("RGB")
    rom = with_labels(tmp_path, f"aseprite_{name}", label)
    assert rom.shown(label) == [sheet.getpixel((8 * n + 4, 4)) for n in frames]
    assert [image - rom["img_a"] for _, image in rom.steps(label)[0]] == frames


def test_info_lists_every_symbol_of_a_project_and_of_its_cart(tmp_path):
    project, file = str(CASES / "aseprite_non_latin_tags"), str(tmp_path / "a.koma")
    assert run_koma("build", project, "-o", file).exit_code == 0
    for cart in (project, file):
        output = run_koma("info", cart, "--assets").stdout
        listed = dict(re.findall(r"(?m)^  (\w+) +(.*)", output.partition("animations.a\n")[2]))
        assert (listed["img_a_count"], listed["anim_a_zouru_frames"]) == ("4", "12")
        assert listed["anim_a"].startswith("$") and "left out" in listed["anim_a_buku"]


def test_a_tag_with_a_repeat_count_ends_and_one_without_loops(tmp_path):
    rom = with_labels(tmp_path, "aseprite_tag_repeat", "anim_a_die", "anim_a_walk")
    assert (rom.steps("anim_a_die")[1], rom.steps("anim_a_walk")[1]) == (0, rom["anim_a_walk"])


def test_an_aseprite_file_plays_its_tag_without_an_export(tmp_path):
    rom = with_labels(tmp_path, "aseprite_native_file", "anim_a_flap")
    assert rom.shown("anim_a_flap") == [RED, GREEN]


@pytest.mark.parametrize(
    ("name", "count", "size"),
    [
        ("aseprite_inner_padding", 2, 8),
        ("sheet_leftover_strip", 6, 18),
        ("sheet_margin_one_side", 6, 16),
    ],
)
def test_frames_are_solid_squares(name, count, size):
    rom = case(name)
    assert rom["image_count"] == 1 + count
    for pixels, _ in map(rom.image, range(1, 1 + count)):
        assert pixels.shape == (size, size, 4) and pixels[..., 3].all()


def test_a_trimmed_frame_with_inner_padding_keeps_its_place():
    wanted = np.pad(np.full((6, 6), 255), (4, 6))
    assert np.array_equal(case("aseprite_inner_padding_trimmed").image(1)[0][..., 3], wanted)


def test_a_large_canvas_is_cropped_and_keeps_its_pivot():
    pixels, pivot = case("aseprite_large_canvas").image(1)
    assert (pixels.shape[:2], pivot) == ((30, 40), (256 - 240, 256 - 236))


def lightest(rom, count):
    """Of each of a mesh's materials."""
    materials = [
        MODEL_MATERIAL.unpack(rom.bytes("mesh_m", 4, MODEL.size + 4 * n)) for n in range(count)
    ]
    return [tuple(rom.colours()[m["ramp"] + m["shades"] - 1, :3].tolist()) for m in materials]


@pytest.mark.parametrize(
    ("name", "colours"),
    [
        ("obj_colours_without_mtl", [RED]),
        ("obj_swatch_texture", [RED, GREEN]),
        ("obj_several_libraries", [(239, 110, 110), (110, 229, 133)]),  # their Kd is linear
    ],
)
def test_a_mesh_has_its_materials_colours(name, colours):
    rom = case(name)
    assert (lightest(rom, len(colours)), rom.notes) == (colours, "")


def test_a_face_that_is_listed_twice_counts_once():
    assert MODEL.unpack(case("obj_faces_listed_twice").bytes("mesh_m", MODEL.size))["faces"] == 1058


def test_tr_makes_a_material_see_through():
    material = MODEL_MATERIAL.unpack(case("obj_tr_transparency").bytes("mesh_m", 4, MODEL.size))
    assert material["flags"] == NAMES["MODEL_MATERIAL_MESH"]


def test_a_tie_to_a_bare_length_lengthens_the_note():
    assert case("mml_tie_to_length")["music_tune_frames"] == 90
    assert len(performance_of(CASES / "mml_tie_to_length/tune.mml").tracks[0].notes) == 2


@pytest.mark.parametrize(
    ("name", "reading", "advice"),
    [
        ("mml_basic_pause", "P is read as pan", "a rest is `r`"),
        ("mml_channel_letters", "A is read as a note", "a voice is a `track`"),
    ],
)
def test_the_build_says_how_it_read_another_dialect(name, reading, advice):
    (note,) = case(name).cart.notes
    assert reading in note.message and advice in note.help


def test_a_palette_is_read_from_a_text_file():
    assert np.array_equal(case("palette_text_files").colours()[1:4, :3], [RED, GREEN, BLUE])
