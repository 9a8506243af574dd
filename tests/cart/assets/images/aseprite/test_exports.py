"""Sheets from Aseprite's exporter, under each of its options."""

import numpy as np
import pytest

from tests.cart.assets.images.aseprite.exporter import TAGS, export
from tests.cart.projects import built, refusal

FORMATS = [
    None,
    "{frame}",
    "{tag}:{tagframe}",
    "{title}_{tag}_{frame1}",
    "{title}_{tag} {frame}.aseprite",
    "{title}{frame1}.aseprite",
]


def plays(folder, files, *words):
    labels = [f"anim_a_{word}" for word in words]
    rom = built(folder, '[animations]\na = "a.json"', files, labels)
    return [[colour[0] for colour in rom.shown(label)] for label in labels], rom.notes


@pytest.mark.parametrize("name_format", FORMATS)
@pytest.mark.parametrize("empty", [(), (0, 4)])
def test_tags_find_their_frames_whatever_the_names(tmp_path, name_format, empty):
    files = export(name_format=name_format, empty=empty, as_hash=True)
    found, notes = plays(tmp_path, files, "idle", "attack", "hit_2", "rest")
    assert found == [[n for n in range(a, b + 1) if n not in empty] for _, a, b in TAGS]
    assert ("tag attack plays without 1 of its frames" in notes) == bool(empty)


@pytest.mark.parametrize("name_format", [None, "{tag}:{tagframe}", "{title}_{tag}_{frame1}"])
@pytest.mark.parametrize("empty", [(), (4,)])
def test_each_split_tag_plays_its_own_frames(tmp_path, name_format, empty):
    files = export(name_format=name_format, empty=empty, split_tags=True)
    found, _ = plays(tmp_path, files, "idle", "attack", "hit_2", "rest")
    assert found == [[n for n in range(a, b + 1) if n not in empty] for _, a, b in TAGS]


@pytest.mark.parametrize("name_format", ["", "{title}", "{tag}", "{tagframe}", "a {frame1}.ase"])
def test_a_whole_timeline_needs_no_help_from_the_names(tmp_path, name_format):
    files = export(name_format=name_format, as_hash=True)
    assert plays(tmp_path, files, "attack", "rest") == ([[2, 3, 4, 5, 6], [8]], "")


@pytest.mark.parametrize("split_tags", [False, True])
def test_each_file_of_a_sheet_has_its_own_tags(tmp_path, split_tags):
    files = export(files=("moth", "owl"), split_tags=split_tags)
    assert plays(tmp_path, files, "idle", "idle_2", "rest_2")[0] == [[0, 1], [100, 101], [108]]


@pytest.mark.parametrize("split_tags", [False, True])
def test_split_layers_each_have_their_animations(tmp_path, split_tags):
    files = export(layers=("body", "Wing L"), split_tags=split_tags)
    found, notes = plays(tmp_path, files, "idle", "body_rest", "wing_l_idle")
    assert found == [[0, 1], [8], [10, 11]] and "layers are split" in notes


def test_a_lone_tag_is_known_by_its_length(tmp_path):
    found, notes = plays(tmp_path, export(only=range(2, 7)), "attack", "hit_2")
    assert found == [[2, 3, 4, 5, 6], [3, 4, 5]] and "tag idle was not exported" in notes


def test_tags_that_could_mean_any_frames_are_left_out_and_the_error_says_why(tmp_path):
    files = export(only=range(2, 4), tags=[("walk", 0, 1), ("run", 2, 3)])
    assert "holds only some of its file's frames" in plays(tmp_path, files)[1]
    assert "anim_a_walk" in refusal(tmp_path, '[animations]\na = "a.json"', files, ["anim_a_walk"])


def test_empty_frames_at_the_end_shorten_the_last_tag(tmp_path):
    files = export(empty=(7, 8), tags=[("walk", 0, 3), ("die", 4, 8)])
    assert plays(tmp_path, files, "walk", "die")[0] == [[0, 1, 2, 3], [4, 5, 6]]


def test_the_versions_that_renumber_tags_are_taken_at_their_word(tmp_path):
    files = export(empty=(1,), tags=[("blink", 0, 1), ("fly", 2, 3)], version="1.2.25-x64")
    assert plays(tmp_path, files, "blink", "fly") == ([[0, 2], [3, 4]], "")


def test_another_tools_names_leave_the_tags_counting_the_sheet(tmp_path):
    files = export(tags=[("fly", 3, 4)])
    for n in range(9):
        files["a.json"] = files["a.json"].replace(f"moth {n}.aseprite", f"{'xyz'[n // 3]}{n % 3}")
    assert plays(tmp_path, files, "fly") == ([[3, 4]], "")


def test_a_cell_of_a_split_grid_is_its_own_canvas(tmp_path):
    files = export(tags=[])
    files["a.json"] = files["a.json"].replace('Size": {"x": 0', 'Size": {"x": 7')
    assert np.array_equal(
        built(tmp_path, 'sprites.a = "a.json"', files).image(3)[0], [[[2, 0, 0, 255]]]
    )


def test_a_sheet_outside_the_project_is_not_read(tmp_path):
    files = export()
    (tmp_path / "b.png").write_bytes(files.pop("a.png"))
    files["a.json"] = files["a.json"].replace("a.png", "../b.png")
    assert "outside the folders" in refusal(tmp_path / "game", 'animations.a = "a.json"', files)
