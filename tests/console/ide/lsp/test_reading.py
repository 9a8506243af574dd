"""Hovers, hints, completion and signature help."""

import base64
import io
import re

import pytest
from PIL import Image


def hover(editor, path, marked):
    return editor.at("hover", path, marked)["contents"]["value"]


@pytest.mark.parametrize(
    ("name", "marked", "expected"),
    [
        ("main.asm", "call hero‸_move", ["Move the hero right.\nin: c = distance", "section home"]),
        ("main.asm", "call ‸frame_wait", ["uses:"]),
        ("main.asm", "c, SP‸EED", ["SPEED equ 12 ; $0C, %00001100", "pixels a frame"]),
        ("main.asm", "LAYER0‸_CONTROL", ["| `LAYER_KIND` | bits 0-1 |"]),
        ("main.asm", "p‸ut hero", ["put place, number", "Store a number.", "ld a, 7", "20 T-s"]),
        ("main.asm", "hero.‸x", ["Hero.x ; offset 0, byte"]),
        ("hero.asm", "hero:   H‸ero", ["2 bytes", "lives"]),
        ("hero.asm", "a‸dd a, c", ["; 81  4T", "Reads a, c.", "sign, zero, half, parity"]),
        ("hero.asm", "‸jr c", ["38 FB", "7 T-states, or 12", "Keeps the flags."]),
        ("hero.asm", "‸ld a, number", ["3E 07"]),
        ("replays/walk.replay", "he‸ro", ["in section ram, 2 bytes"]),
    ],
)
def test_a_hover_describes_what_is_under_the_cursor(editor, game, name, marked, expected):
    text = hover(editor, game / name, marked)
    assert [part for part in expected if part not in text] == [], text


def test_a_comment_has_no_hover(editor, game):
    assert editor.at("hover", game / "main.asm", "pix‸els") is None


def test_an_assets_hover_has_its_picture(editor, game):
    text = hover(editor, game / "main.asm", "img_‸ship")
    picture = Image.open(io.BytesIO(base64.b64decode(re.search(r"base64,(.*)\)", text)[1])))
    assert picture.convert("RGBA").getcolors() == [(32 * 16, (255, 128, 0, 255))]


def test_a_comment_cannot_become_markup(editor, tmp_path):
    editor.type(tmp_path / "a.asm", "; ```\n; ![x](x.png)\nstart: jr start\n")
    text = hover(editor, tmp_path / "a.asm", "jr s‸tart")
    assert "````text\n```\n![x](x.png)\n````" in text


def test_t_states_follow_each_lines_code(editor, tmp_path):
    source = " macro two\n nop : nop\n endm\n ret z ; done\n two\n db 1\n"
    editor.type(tmp_path / "a.asm", source)
    shown = {"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 0}}
    hints = editor.ask("inlayHint", tmp_path / "a.asm", range=shown)
    assert [(*each["position"].values(), each["label"]) for each in hints] == [
        (1, 10, "8T"),
        (3, 6, "5/11T"),
        (4, 4, "8T"),
    ]


def typed(editor, game, method, line):
    """Ask at the end of a new, unfinished line in hero_move."""
    path = game / "hero.asm"
    editor.type(path, path.read_text().replace("    ret c\n", f"    ret c\n{line}\n"))
    return editor.at(method, path, f"ret c\n{line}‸")


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("    jr ", ".keep"),
        ("    jr .k", ".keep"),
        ("    jp main.", "main.frame"),
        ("    call frame_w", "frame_wait"),
        ("    call hero", "hero_move"),
        ("    call heromv", "hero_move"),
        ("    ld a, (ix + Hero.l", "Hero.lives"),
        ("    ld a, (hero.l", "hero.lives"),
        ("    ld hl, img_s", "img_ship"),
        ("here: nop : ld hl, music_t", "music_theme"),
        ("    djn", "djnz"),
    ],
)
def test_the_likeliest_completion_comes_first_and_replaces_the_word(editor, game, line, first):
    item = min(typed(editor, game, "completion", line)["items"], key=lambda each: each["sortText"])
    assert item["label"] == first
    start, end = (item["textEdit"]["range"][edge]["character"] for edge in ("start", "end"))
    assert line[start:end] == re.search(r"[\w.]*$", line)[0]


def test_a_macro_is_completed_with_its_arguments(editor, game):
    item = typed(editor, game, "completion", "    put")["items"][0]
    assert item["textEdit"]["newText"] == "put ${1:place}, ${2:number}"


@pytest.mark.parametrize("line", ["    nop ; her", '    db "her', "her", "    ld a, 1"])
def test_there_is_nothing_to_complete(editor, game, line):
    assert typed(editor, game, "completion", line) is None


@pytest.mark.parametrize(
    ("line", "parameter", "comment"),
    [
        ("    put ", "place", "Store a number."),
        ("    put (1 + 2), ", "number", "Store a number."),
        ("    call nz, hero_move", "hero_move", "in: c = distance"),
    ],
)
def test_signature_help_marks_the_parameter_being_typed(editor, game, line, parameter, comment):
    found = typed(editor, game, "signatureHelp", line)
    (signature,) = found["signatures"]
    start, end = signature["parameters"][found["activeParameter"]]["label"]
    assert signature["label"][start:end] == parameter
    assert comment in signature["documentation"]["value"]
