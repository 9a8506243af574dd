"""Programs written for other machines' memory and files."""

import pytest

from tests.asm.building import build, errors_of, hex_of

PAGED = " device zxspectrum128 |  org $c000,1 | a1 db $$ |  page 3 |  org $c000 | b1 db $$a1, $$b1"


def test_other_machines_directives_share_one_note():
    program = build(' device zxspectrum48 |  output "a" |  nop |  savesna "b",0 |  output "c"')
    (note,) = program.diagnostics
    assert note.severity == "note"
    assert note.message.endswith("DEVICE, OUTPUT, SAVESNA")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (" device zxspectrum128 |  org $7fff |  db $$ | x db $$x", "05 02"),
        (" device zxspectrum128 |  org $c000 | x = $$ |  page 4 |  db x, $$", "00 04"),
        (" device zxspectrum128 |  slot $8000 |  page 6 |  org $8000 |  db $$", "06"),
        (" device zxspectrumnext |  mmu 6 7, 20, $e000 |  db $$", "15"),
        (" device zxspectrum48 |  disp $c000,2 |  db $$, $$$$ |  ent", "02 02"),
        (" device zxspectrum128 |  org $4000 |  ds $$x-4 | x db 1", "00 01"),
        (" output a |  size 3 |  db 1", "01 00 00"),
        (" output a |  org 4 |  ds 1 |  org 5 |  db 1 |  outend |  org 9 |  ds 1", "00 01"),
        (" org 2 |  ds 1 |  org 5 |  db 1 |  org 7 |  ds 1 |  savebin a,5,3", "01 00 00"),
        (" device zxspectrum48 |  db 1 |  org 2 |  ds 1", "01 00 00"),
    ],
)
def test_pages_and_files_give_bytes(source, expected):
    assert hex_of(source) == expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" device mine |  db $$", "not known"),
        (" device zxspectrum48 |  slot 4", "no slot 4"),
        (" device zxspectrum128 |  mmu 2 n, 1 |  org $bfff |  dw 0", "wraps"),
        (" size 1<<30", "MiB"),
        (PAGED, "overwrites"),
    ],
)
def test_mistake(source, cause):
    (error,) = errors_of(source)
    assert cause in error.message


def test_raw_output_keeps_pages_apart():
    assert hex_of(PAGED, raw=True) == "01 01 03"


def test_lenient_build_warns_of_each_loss():
    source = " org $1ff | t sub $f8*2 |  add a,t |  cp (t) |  dw $12345 |  org t |  db 7"
    assert len(errors_of(source)) == 5
    program = build(source, lenient=True)
    assert program.image.hex(" ") == "07 f0 c6 ff fe ff 45 23"
    assert [each.severity for each in program.diagnostics] == ["warning"] * 5


@pytest.mark.parametrize(
    "source", [" ld a,(ix+128)", " jr $+200", " ds 1,256", " abyte 1 x+256 | x"]
)
def test_lenient_build_still_refuses(source):
    assert errors_of(source, lenient=True)
