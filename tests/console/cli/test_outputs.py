"""An output replaces an earlier one of its kind, and nothing that a person made."""

from pathlib import Path

import pytest

from cart import files
from tests.commands import run_koma

RUN = "run x.asm --headless --frames 2"
SOURCE = "; mine\nstart: halt\n jr start\n"
OUTPUTS = [
    ("asm x.asm -o", "out"),
    ("asm x.asm --listing", "y.asm"),
    ("asm x.asm --symbols", "y.inc"),
    ("disasm x.asm -o", "y.asm"),
    ("header -o", "y.h"),
    (f"{RUN} --record", "y.replay"),
    (f"{RUN} --screenshot", "y.png"),
    (f"{RUN} --gif", "y.gif"),
    (f"{RUN} --wav", "y.wav"),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("x.asm").write_text(SOURCE)


def run(line):
    return run_koma(*line.split())


@pytest.mark.parametrize(("command", "name"), OUTPUTS)
def test_a_command_can_be_run_again(command, name):
    for _ in range(2):
        result = run(f"{command} {name}")
        assert result.exit_code == 0, result.stderr
    assert Path(name).stat().st_size


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        *((*output, SOURCE) for output in OUTPUTS),
        ("asm x.asm -o", "main.ASM", " halt"),
        ("export x.asm -o", "index.html", "<h1>Mine</h1>"),
        (f"{RUN} --record", "y.replay", "version 1\n2 expect frame == 2\n"),
        (f"{RUN} --record", "y.replay", "version 1\n2 a # jump\n"),
    ],
)
def test_what_a_person_wrote_is_kept(command, name, text):
    Path(name).write_text(text)
    result = run(f"{command} {name}")
    assert (result.exit_code, "would replace" in result.stderr) == (1, True)
    assert Path(name).read_text() == text


def test_new_outputs_differ_by_more_than_case_where_the_disk_ignores_it(monkeypatch):
    monkeypatch.setattr(files, "_ignores_case", lambda folder: True)
    assert "two outputs" in run("asm x.asm --listing a.txt --symbols A.TXT").stderr


def test_a_short_run_says_what_it_did_not_check():
    Path("y.replay").write_text("1 expect frame == 1\n5 expect 0\n6 expect 0\n")
    assert "did not reach 2 of 3 expectations" in run(f"{RUN} --input y.replay").stderr
