import pytest

from console.documents.document import TextDocument

SOURCE = """\
loop:
    ld a,(data_level & $FFFF)
    jr loop
"""


@pytest.fixture
def author(tmp_path, edit):
    (tmp_path / "main.asm").write_text(SOURCE)
    (tmp_path / "cart.toml").write_text('[data]\nlevel = "level.txt"\n')
    (tmp_path / "level.txt").write_text("old")
    return edit(tmp_path)


def change(author, text):
    author.project.open(author.project.folder / "level.txt", TextDocument).edit(text, "Type")


def level(author):
    machine = author.game.session.machine
    start = machine.cart.debug.bus_addresses["data_level"]
    return bytes(machine.bus[start : start + 3])


def test_an_edit_reaches_the_game_in_one_tick_and_the_disk_when_saved(author, tmp_path):
    change(author, "new")
    author.wait(1)
    assert level(author) == b"new"
    assert (tmp_path / "level.txt").read_text() == "old"
    author.keys("ctrl+z")
    assert level(author) == b"old"
    author.keys("ctrl+shift+z", "ctrl+s")
    assert (tmp_path / "level.txt").read_text() == "new"


def test_a_change_on_both_sides_is_asked_about(author, tmp_path):
    change(author, "new")
    (tmp_path / "level.txt").write_text("out")
    author.wait()
    author.click("Take theirs")
    assert level(author) == b"out"


@pytest.mark.parametrize(
    ("answer", "closes", "text"),
    [("Save", True, "new"), ("Discard", True, "old"), ("Cancel", False, "old")],
)
def test_closing_asks_about_unsaved_work(author, tmp_path, answer, closes, text):
    change(author, "new")
    author.shell.is_closing = True
    author.wait()
    author.click(answer, "Save before closing?")
    assert author.shell.may_close == closes
    assert (tmp_path / "level.txt").read_text() == text
    assert (tmp_path / ".koma-unsaved").exists() != closes


@pytest.mark.parametrize(
    ("name", "text", "mended"),
    [("main.asm", "loop:\n    jr lo", "op"), ("cart.toml", '#\ntitle = "Mine', '"')],
)
def test_a_project_whose_first_build_fails_is_mended_in_code(tmp_path, edit, name, text, mended):
    (tmp_path / "main.asm").write_text("loop: jr loop")
    (tmp_path / "cart.toml").write_text("")
    (tmp_path / name).write_text(text + "\n")
    author = edit(tmp_path)
    assert f"{name}:2" in author.words("Code")
    author.click("Edit this line")
    author.enter(mended)
    assert author.game.session
    author.keys("ctrl+s")
    assert (tmp_path / name).read_text() == f"{text}{mended}\n"


def test_an_asset_is_duplicated_with_a_file_of_its_own(author, tmp_path):
    change(author, "new")
    author.click("data.level", button=1)
    author.click("Duplicate")
    author.enter("next")
    assert (tmp_path / "next.txt").read_text() == "new"
    assert "data_next" in author.game.session.machine.symbols
