"""Definitions, references, renaming and the lists of names."""

import shutil
from pathlib import Path

import pytest
from pygls.uris import to_fs_path

from cart.load import load_cart
from tests.commands import run_koma
from tests.console.ide.lsp.client import Refused, edited


def shown(location):
    """A location's file, and its line from there on."""
    path, start = Path(to_fs_path(location["uri"])), location["range"]["start"]
    return path.name, path.read_text().split("\n")[start["line"]][start["character"] :]


@pytest.mark.parametrize(
    ("marked", "file", "start"),
    [
        ("call h‸ero_move", "hero.asm", "hero_move:"),
        ("jr ‸.frame", "main.asm", ".frame:"),
        ("‸put hero", "hero.asm", "put place"),
        ("hero.x‸", "hero.asm", "x       byte"),
        ("frame_‸wait", "frame.asm", "frame_wait:"),
        ("LAYER0‸", "koma.inc", "LAYER0_CONTROL equ"),
        ("img_‸ship", "cart.toml", "ship = "),
        ('"he‸ro.asm"', "hero.asm", "    struct"),
    ],
)
def test_a_name_leads_to_its_definition(editor, game, marked, file, start):
    name, text = shown(editor.at("definition", game / "main.asm", marked))
    assert (name, text[: len(start)]) == (file, start)


def test_the_library_can_be_followed_further(editor, game):
    found = editor.at("definition", game / "main.asm", "frame_‸wait")
    path = Path(to_fs_path(found["uri"]))
    assert editor.type(path) == []
    uses = editor.at("references", path, "\nframe_‸wait:", context={"includeDeclaration": False})
    assert ("main.asm", "frame_wait") in map(shown, uses)


def test_references_reach_tests_and_replays(editor, game):
    uses = editor.at(
        "references", game / "main.asm", "hero.‸x", context={"includeDeclaration": True}
    )
    names = sorted(shown(each)[0] for each in uses)
    assert names == [*["hero.asm"] * 3, "main.asm", "moving.asm", "walk.replay"]


def test_a_renamed_project_has_the_same_rom_and_passes_its_tests(editor, game, tmp_path):
    copy = shutil.copytree(game, tmp_path / "copy")
    changes = editor.at("rename", copy / "main.asm", "put h‸ero", newName="player")["changes"]
    for uri, edits in changes.items():
        path = Path(to_fs_path(uri))
        path.write_text(edited(path.read_text(), edits))
    assert (copy / "replays/walk.replay").read_text() == "5 expect player.x == 7\n"
    assert "; Move the hero right." in (copy / "hero.asm").read_text()
    assert load_cart(copy).rom == load_cart(game).rom
    assert run_koma("test", copy).exit_code == 0


@pytest.mark.parametrize(
    ("marked", "name", "reason"),
    [
        ("frame_‸wait", "pause", "belongs to Koma-80"),
        ("img_‸ship", "boat", "cart.toml"),
        ("ma‸in:", "start", "the library needs"),
        ("SPEED‸", "hl", "cannot be a name"),
        ("SPEED‸", "hero_move", "defined twice"),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(editor, game, marked, name, reason):
    with pytest.raises(Refused, match=reason):
        editor.at("rename", game / "main.asm", marked, newName=name)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("old equ 1\n module m\nnew equ 2\n db old\n endmodule", "hides another"),
        ("old equ 1\n macro m p\n db p _ ld\n endm\n m o", "old is not defined"),
    ],
)
def test_a_rename_is_tried_on_a_build(editor, tmp_path, source, reason):
    editor.type(tmp_path / "a.asm", source)
    with pytest.raises(Refused, match=reason):
        editor.at("rename", tmp_path / "a.asm", "o‸ld equ", newName="new")


def test_the_outline_nests_fields_and_local_labels(editor, game):
    editor.type(game / "hero.asm", (game / "hero.asm").read_text() + " broken (")
    symbols = editor.ask("documentSymbol", game / "hero.asm")
    assert {each["name"]: [child["name"] for child in each["children"]] for each in symbols} == {
        "Hero": ["x", "lives"],
        "hero": [],
        "put": [],
        "hero_move": [".keep"],
    }


def test_a_loose_query_finds_a_symbol_in_another_file(editor, game):
    editor.type(game / "main.asm")
    best = editor.request("workspace/symbol", query="heromove")[0]
    assert shown(best["location"]) == ("hero.asm", "hero_move:")
