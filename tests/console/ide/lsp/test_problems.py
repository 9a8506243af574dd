"""Errors as they are typed, their quick fixes, and what is dimmed."""

import pytest

from tests.console.ide.lsp.client import edited


def problems(diagnostics):
    """Each as its line, from 1, and its message's first line."""
    return [
        (each["range"]["start"]["line"] + 1, each["message"].splitlines()[0])
        for each in diagnostics
        if "tags" not in each
    ]


def changed(editor, path, old, new):
    text = path.read_text()
    assert old in text
    return editor.type(path, text.replace(old, new))


def fixed(editor, path, diagnostic):
    context = {"diagnostics": [diagnostic]}
    action = editor.ask("codeAction", path, range=diagnostic["range"], context=context)[0]
    return edited(editor.texts[path], action["edit"]["changes"][path.as_uri()])


@pytest.mark.parametrize(
    "name",
    ["main.asm", "hero.asm", "cart.toml", "theme.mml", "tests/moving.asm", "replays/walk.replay"],
)
def test_a_good_file_of_a_project_has_no_problem(editor, game, name):
    assert problems(editor.type(game / name)) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "line", "message"),
    [
        ("hero.asm", "add a, c", "add a, cc", 20, "cc is not defined"),
        ("main.asm", '"hero.asm"', '"her', 2, "cannot find"),
        ("tests/moving.asm", "hero_move", "hero_mov", 3, "hero_mov is not defined"),
        ("cart.toml", '"ship.png"', '"ship.png', 3, "not TOML"),
        ("cart.toml", "ship.png", "shop.png", 3, "there is no file shop.png"),
        ("theme.mml", "c d e", "c\nd ? e", 2, "?"),
        ("replays/walk.replay", "5 ", "1 a\n2 jump\n5 ", 2, "jump"),
        ("replays/walk.replay", "hero.x", "heor.x", 1, "heor.x is not defined"),
    ],
)
def test_an_error_comes_and_goes_unsaved(editor, game, name, old, new, line, message):
    ((found_line, found),) = problems(changed(editor, game / name, old, new))
    assert (found_line, message in found) == (line, True)
    assert problems(editor.type(game / name)) == []


def test_an_error_shows_in_a_file_that_is_not_open_until_it_is_mended(editor, game):
    changed(editor, game / "hero.asm", "hero_move:", "hero_walk:")
    assert problems(editor.wait_for(game / "main.asm", problems))[0][0] == 13
    editor.type(game / "hero.asm")
    assert editor.wait_for(game / "main.asm", lambda found: not found) == []


def test_source_is_still_checked_while_the_manifest_is_broken(editor, game):
    editor.type(game / "main.asm")
    changed(editor, game / "cart.toml", "[sprites]", "[sprites")
    assert problems(changed(editor, game / "main.asm", "c, SPEED", "c, SPED")) == [
        (12, "SPED is not defined")
    ]


def test_a_new_file_in_a_project_knows_the_games_names(editor, game):
    assert problems(editor.type(game / "new.asm", " section home\nboss: jp hero_move\n")) == []


@pytest.mark.parametrize("source", [" org $c000\n jp $\n", "LIVES equ 3\n", " jr $\n"])
def test_a_lone_file_need_not_be_a_cart(editor, tmp_path, source):
    assert problems(editor.type(tmp_path / "lone.asm", source)) == []


def test_a_lone_tune_is_checked(editor, tmp_path):
    assert problems(editor.type(tmp_path / "a.mml", "c d\ne ?"))[0][0] == 2


def test_no_file_outside_the_project_is_read(editor, game, tmp_path):
    (secret := tmp_path / "secret.asm").write_text(" error hunter2")
    found = problems(changed(editor, game / "main.asm", "hero.asm", secret.as_posix()))
    assert "outside the folders" in found[0][1]


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        ('score: db "🙂", scoer\n', "scoer", "score"),
        ("top: ds 200\n jr nz, top\n ret\n", "jr", "jp"),
        ("top: ds 200\n nop : djnz top\n ret\n", "djnz", "dec b : jp nz,"),
        (
            ' include "lib.asm"\n section banked, bank 1\nmain: call far\n jr main\n'
            " section banked, bank 2\nfar: ret\n",
            "call",
            "farcall",
        ),
    ],
)
def test_a_quick_fix_mends_its_error(editor, tmp_path, source, old, new):
    path = tmp_path / "lone.asm"
    mended = fixed(editor, path, editor.type(path, source)[0])
    assert mended == source.replace(old, new)
    assert problems(editor.type(path, mended)) == []


COUNTING = """\
    include "lib.asm"
    section home
main:
    ld b, 60
.wait:
    call helper
    djnz .wait
    jr main
helper:
    ld b, 1
    ret
"""


def test_a_finding_is_shown_and_mended_by_saving_the_register(editor, tmp_path):
    path = tmp_path / "lone.asm"
    source = COUNTING.replace("call helper", "call frame_wait").partition("helper:")[0]
    (finding,) = editor.type(path, source)
    assert (finding["severity"], bool(finding["relatedInformation"])) == (2, True)
    mended = fixed(editor, path, finding)
    assert "    push bc\n    call frame_wait\n    pop bc\n" in mended
    assert editor.type(path, mended) == []


def test_an_inferred_contract_is_shown_and_can_be_written(editor, tmp_path):
    path = tmp_path / "lone.asm"
    editor.type(path, source := COUNTING.replace("ld b, 1", "ld d, 1 : djnz $"))
    assert (
        "in:  b\nout: b\nuses: d" in editor.at("hover", path, "call hel‸per")["contents"]["value"]
    )
    label = {"start": {"line": 8, "character": 0}, "end": {"line": 8, "character": 0}}
    mended = fixed(editor, path, {"range": label, "message": ""})
    assert mended == source.replace("helper:", "; in:  b\n; out: b\n; uses: d\nhelper:")


def test_unused_code_is_dimmed(editor, tmp_path):
    source = """\
USED equ 1
SPARE equ 2
ONLY_IF equ 3
    macro never
    endm
    db USED
    if 0
    db ONLY_IF
    endif
    section home, optional
helper: nop
    ret
"""
    found = editor.type(tmp_path / "lone.asm", source)
    assert all(each["tags"] == [1] for each in found)
    lines = [(each["range"]["start"]["line"], each["range"]["end"]["line"]) for each in found]
    assert sorted(lines) == [(1, 1), (3, 3), (7, 8), (10, 12)]
