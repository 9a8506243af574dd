"""What every importer gets from its entry."""

import pytest

from tests.cart.projects import refusal


@pytest.mark.parametrize(
    ("table", "file"), [("music", "a.mml"), ("meshes", "a.obj"), ("maps", "a.tmx")]
)
def test_text_saved_as_utf_16_is_refused_by_name(tmp_path, table, file):
    message = refusal(tmp_path, f'{table}.a = "{file}"', {file: "c".encode("utf-16")})
    assert message.startswith(f"{tmp_path / 'cart.toml'}:1:")
    assert f"{file}: this is not UTF-8 text" in message


@pytest.mark.parametrize(("table", "file"), [("music", "a.mml"), ("meshes", "a.obj")])
def test_an_error_inside_a_file_gives_a_path_that_opens_it(tmp_path, table, file):
    assert refusal(tmp_path, f'{table}.a = "{file}"', {file: "?"}).startswith(f"{tmp_path / file}:")
