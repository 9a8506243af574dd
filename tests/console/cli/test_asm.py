from pathlib import Path

import pytest

from tests.commands import run_koma


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def asm(source, *arguments):
    Path("a.asm").write_text(source)
    return run_koma("asm", "a.asm", *arguments)


def test_writes_a_binary_beside_the_source_and_knows_the_registers():
    assert asm(' include "koma.inc"\n org $8000\n db high PAD1\n').exit_code == 0
    assert Path("a.bin").read_bytes() == b"\xa0"


def test_defines_and_include_folders():
    Path("lib").mkdir()
    Path("lib/x.asm").write_text(" db ON, LEVEL")
    asm(" include x.asm", "-o", "out", "-I", "lib", "-D", "ON", "-DLEVEL=2+3")
    assert Path("out").read_bytes() == b"\1\5"


def test_listing_and_symbols():
    source = " macro wait\n djnz $\n endm\n org $100\ngo: ld a,1\n wait\n"
    asm(source, "--listing", "a.lst", "--symbols", "a.sym")
    rows = [" ".join(row.split()) for row in Path("a.lst").read_text().splitlines()]
    assert rows[5:] == [
        "5 000100 3E 01 7 go: ld a,1",
        "6 000102 10 FE 8/13 wait",
        "> 000102 10 FE 8/13 djnz $",
    ]
    assert Path("a.sym").read_text() == "go: EQU 0x00000100\n"


@pytest.mark.parametrize(
    "arguments",
    [(), ("-o", "a.asm"), ("-o", "link"), ("-o", "x", "--listing", "./a.asm"), ("-o", "hard")],
)
def test_never_overwrites_an_input(arguments):
    Path("a.bin").write_bytes(b"art")
    Path("link").symlink_to("a.asm")
    Path("hard").hardlink_to("a.bin")
    result = asm(" incbin a.bin", *arguments)
    assert (result.exit_code, "would replace" in result.stderr) == (1, True)
    assert (Path("a.asm").read_text(), Path("a.bin").read_bytes()) == (" incbin a.bin", b"art")
    assert not Path("x").exists()


def test_a_loss_names_the_options_that_allow_it():
    source = " sub 496\n org 0\n ret"
    refusal = asm(source).stderr
    assert (refusal.count("--lenient"), refusal.count("--raw")) == (2, 1)
    assert asm(source, "--lenient", "--raw").exit_code == 0
    assert Path("a.bin").read_bytes() == b"\xd6\xf0\xc9"


def test_a_failure_in_a_project_points_to_koma_build():
    assert "koma build" not in asm(" db img_ship").stderr
    Path("cart.toml").touch()
    assert "koma build ." in asm(" db img_ship").stderr


def test_a_game_on_the_library_gets_one_error_that_points_to_koma_build():
    errors = asm(' include "lib.asm"\n section home\nmain: jr $').stderr
    assert errors.count("error:") == 1
    assert "try koma build a.asm" in errors


def test_a_constant_with_a_registers_name_is_pointed_out():
    assert "give the symbol H another name" in asm("H equ 240\n ld hl, H").stderr


def test_a_failed_build_keeps_the_last_output():
    asm(" ret")
    result = asm(" ld a,300")
    assert (result.exit_code, Path("a.bin").read_bytes()) == (1, b"\xc9")
    assert result.stderr.startswith("a.asm:1:7: error: 300 does not fit in a byte")


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], "02 c1 d1"), (["--syntax=abfs"], "01 c1 d1"), (["--reversepop"], "02 d1 c1")],
)
def test_an_option_of_sjasmplus_holds_from_the_first_line(options, expected):
    assert asm("v_x = 1\nv_y = 2\n define x y\n db v_x\n pop bc,de", *options).exit_code == 0
    assert Path("a.bin").read_bytes().hex(" ") == expected
