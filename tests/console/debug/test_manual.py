import doctest
import re
from pathlib import Path

PAGE = Path(__file__).resolve().parents[3] / "docs/reference/debugger-api.md"


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    (tmp_path / "count.asm").write_text(re.search(r"```z80\n(.*?)```", PAGE.read_text(), re.S)[1])
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(PAGE), module_relative=False)
    assert (failed, tried > 10) == (0, True)
