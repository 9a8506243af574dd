import doctest

from tests.manual import example, path


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    (tmp_path / "count.asm").write_text(example("debugger-api", "z80"))
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(path("debugger-api")), module_relative=False)
    assert (failed, tried > 10) == (0, True)
