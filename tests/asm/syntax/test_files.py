from pathlib import Path

import pytest

from asm.assembler import assemble
from asm.diagnostics import Failure, failure
from tests.asm.building import build, errors_of, hex_of


def test_quotes_look_beside_the_includer_first_and_angles_in_the_folders():
    files = {
        "x.asm": " db 1",
        "lib/x.asm": " db 2",
        "sub/y.asm": " include z.asm",
        "z.asm": " db 3",
    }
    source = ' include "x.asm" |  include <x.asm> |  include sub/y.asm'
    assert hex_of(source, files, include_dirs=[Path("lib")]) == "01 02 03"


def test_prelude_builtins_and_defines():
    builtins = {"first": b"n equ 7", "blob": b"\1\2"}
    options = {"builtins": builtins, "prelude": ["first"], "defines": {"LEVEL": "n+1"}}
    program = build(" db LEVEL |  incbin blob", **options)
    assert (program.image, program.files) == (b"\x08\1\2", (Path("main.asm"),))


def test_incbin_counts_negative_offsets_from_the_end():
    source = ' incbin "d",-3,-1 |  incbin d ,,1 |  insert "d",5'
    assert build(source, {"d": "abcde"}).image == b"cda"
    assert "only 5 bytes" in errors_of(' incbin "d",4,2', {"d": "abcde"})[0].message


def test_inchob_drops_the_header_and_sector_padding():
    assert build(' inchob "d",1', {"d": bytes(11) + b"\3\0" + bytes(4) + b"abc..."}).image == b"bc"


def test_inctrd_finds_a_file_in_the_catalogue():
    catalogue = b"font    B..\1\0\1\0\1" + b"font    C..\3\0\1\1\1" + b"read.me txt\1\0\1\1\1"
    files = {"d": catalogue.ljust(4096 + 256, b"\0") + b"abc.", "cut": catalogue}
    source = ' inctrd "d", "font.C" |  inctrd d,font.C,1,1 |  inctrd "d","read.me.txt"'
    assert build(source, files).image == b"abcba"
    assert "not on this disk" in errors_of(' inctrd "d","font.D"', files)[0].message
    assert "ends before" in errors_of(' inctrd "cut","font.C"', files)[0].message


def test_a_macro_looks_beside_its_caller_and_then_beside_itself():
    files = {
        "lib/m.asm": " macro put name\n incbin name\n endm",
        "lib/x": "1",
        "lib/y": "2",
        "game/use.asm": " put x\n put y",
        "game/x": "3",
    }
    assert build(" include lib/m.asm |  include game/use.asm", files).image == b"32"


@pytest.mark.parametrize("ending", [b"\0\0", b"\r\n\0\0", b"\r\n\x1a\0junk"])
def test_padding_after_the_text_is_ignored(ending):
    assert hex_of(b" nop" + ending) == "00"


def test_a_missing_include_hides_the_errors_that_follow_from_it():
    (error,) = errors_of(' include "gone.asm" |  its_macro |  call its_routine')
    assert error.message == "cannot find gone.asm"


def test_a_refused_read_is_reported_at_the_line_that_asked():
    def read(path):
        if path.name != "main.asm":
            raise failure("outside the project")
        return b" nop\n incbin ../secret"

    with pytest.raises(Failure, match=r"main.asm:2:9: error: outside the project"):
        assemble(Path("main.asm"), read=read)


@pytest.mark.parametrize("name", ["absent.asm", "."])
def test_an_unreadable_main_file_is_a_failure(tmp_path, name):
    with pytest.raises(Failure, match="cannot read"):
        assemble(tmp_path / name)


def test_utf16_is_refused_by_name():
    assert "UTF-16" in errors_of(" nop".encode("utf-16"))[0].help


def test_a_file_may_be_named_in_another_letter_case(tmp_path):
    (tmp_path / "Lib").mkdir()
    (tmp_path / "Lib" / "part.asm").write_text(' nop\n incbin "Font.bin"')
    (tmp_path / "FONT.BIN").write_text("a")
    (tmp_path / "main.asm").write_text(' include "lib\\PART.ASM"')
    assert assemble(tmp_path / "main.asm").image == b"\0a"


def test_the_nearest_folder_wins_then_the_exact_name_and_twins_are_ambiguous(tmp_path):
    def found():
        return assemble(tmp_path / "main.asm", include_dirs=[tmp_path / "lib"]).image

    (tmp_path / "lib").mkdir()
    (tmp_path / "main.asm").write_text(' incbin "ab"')
    for name in ("lib/ab", "Ab"):
        (tmp_path / name).write_text(name)
        assert found() == name.encode()
    if (tmp_path / "aB").exists():
        pytest.skip("this file system ignores letter case, so it can hold no twins")
    (tmp_path / "aB").write_text("aB")
    with pytest.raises(Failure, match="ab could be Ab or aB"):
        found()
    (tmp_path / "ab").write_text("ab")
    assert found() == b"ab"
