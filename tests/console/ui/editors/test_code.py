import pytest

from console.ui.debugger import listing

SOURCE = """\
main:
    ld a,10
    ld (VIDEO_BACKDROP),a
    jr main
    include "koma.inc"
"""


@pytest.fixture
def author(tmp_path, edit, monkeypatch):
    (tmp_path / "main.asm").write_text(SOURCE)
    (tmp_path / "cart.toml").write_text("")
    places, draw = {}, listing.ColouredCode.draw

    def noting(code, x, y, line, column):
        places[line.strip()] = lambda columns: (x + columns * column, y + 7)
        draw(code, x, y, line, column)

    monkeypatch.setattr(listing.ColouredCode, "draw", noting)
    author = edit(tmp_path)
    author.keys(f"ctrl+_{len(author.shell.workspaces) + 1}")
    author.places = places
    return author


def red(author):
    author.game.session.play_frame()
    return author.game.picture[0, 0, 0]


def source(author):
    return author.project.unsaved_contents()[author.project.folder / "main.asm"].decode()


def test_a_dragged_number_changes_the_running_game_in_one_step(author):
    assert red(author) == 10
    x, y = author.places["ld a,10"](10)
    author.drag((x, y), (x + 13, y), (x + 31, y))
    assert (red(author), author.game.session.machine.frame) == (15, 2)
    author.keys("ctrl+z")
    assert red(author) == 10


def test_lines_are_typed_added_and_deleted(author):
    author.click_at(*author.places["ld a,10"](20), times=2)
    author._io.add_input_characters_utf8("0")
    author.wait()
    author.keys("shift+enter")
    author.enter("inc a")
    assert source(author) == SOURCE.replace("10\n", "100\n    inc a\n")
    author.keys("ctrl+e", "ctrl+a", "backspace", "enter")
    assert source(author) == SOURCE.replace("10\n", "100\n")
    assert red(author) == 100


def test_saving_takes_the_line_that_is_being_typed(author, tmp_path):
    author.click_at(*author.places["ld a,10"](20), times=2)
    author.keys("backspace", "ctrl+s")
    assert (tmp_path / "main.asm").read_text() == SOURCE.replace("10", "1")


def test_an_error_is_shown_until_its_line_is_mended(author):
    author.click_at(*author.places["jr main"](20), times=2)
    author.enter("e")
    assert "maine" in author.words("tabs")
    author.keys("ctrl+e", "backspace", "enter")
    assert not author.game.builds.error
