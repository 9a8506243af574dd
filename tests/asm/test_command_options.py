"""The options of `koma asm` that stand for sjasmplus's own."""

import pytest
from click.testing import CliRunner

from console.cli.asm import command


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], "02 c1 d1"), (["--syntax=abfs"], "01 c1 d1"), (["--reversepop"], "02 d1 c1")],
)
def test_an_option_holds_from_the_first_line(tmp_path, options, expected):
    source = tmp_path / "a.asm"
    source.write_text("v_x = 1\nv_y = 2\n define x y\n db v_x\n pop bc,de")
    assert CliRunner().invoke(command, [str(source), *options]).exit_code == 0
    assert source.with_suffix(".bin").read_bytes().hex(" ") == expected
