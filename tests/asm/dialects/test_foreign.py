"""Programs written for other machines' memory and files."""

import pytest

from cart.memory_map import MEMORY_MAP
from tests.asm.building import build, errors_of, hex_of, warnings_of

PAGED = " device zxspectrum128 |  org $c000,1 | a1 db $$ |  page 3 |  org $c000 | b1 db $$a1, $$b1"


def test_other_machines_directives_share_one_note():
    program = build(' device zxspectrum48 |  output "a" |  nop |  savesna "b",0 |  output "c"')
    (note,) = program.diagnostics
    assert note.severity == "note"
    assert note.message.endswith("DEVICE, OUTPUT, SAVESNA")


PAGES_AND_FILES = {
    "$$ is the page of its slot": (
        " device zxspectrum128 |  org $7fff |  db $$ | x db $$x",
        "05 02",
    ),
    "PAGE maps the last slot": (
        " device zxspectrum128 |  org $c000 | x = $$ |  page 4 |  db x, $$",
        "00 04",
    ),
    "SLOT chooses where PAGE maps": (
        " device zxspectrum128 |  slot $8000 |  page 6 |  org $8000 |  db $$",
        "06",
    ),
    "MMU maps a run of slots": (" device zxspectrumnext |  mmu 6 7, 20, $e000 |  db $$", "15"),
    "DISP takes a page": (" device zxspectrum48 |  disp $c000,2 |  db $$, $$$$ |  ent", "02 00"),
    "naming the device again keeps its pages": (
        " device zxspectrum128 |  page 3 |  device zxspectrum128 |  org $c000 |  db $$",
        "03",
    ),
    "DEFDEVICE gives slots and a first page": (
        " defdevice rom,$2000,4,1 |  device rom |  org $3fff |  db $$ |  db $$",
        "02 03",
    ),
    "a size may depend on a later label's page": (
        " device zxspectrum128 |  org $4000 |  ds $$x-4 | x db 1",
        "00 01",
    ),
    "SIZE pads the output": (" output a |  size 3 |  db 1", "01 00 00"),
    "space after OUTEND is left out": (
        " output a |  org 4 |  ds 1 |  org 5 |  db 1 |  outend |  org 9 |  ds 1",
        "00 01",
    ),
    "space outside a SAVEBIN is left out": (
        " org 2 |  ds 1 |  org 5 |  db 1 |  org 7 |  ds 1 |  savebin a,5,3",
        "01 00 00",
    ),
    "space is kept if nothing saves a part": (
        " device zxspectrum48 |  db 1 |  org 2 |  ds 1",
        "01 00 00",
    ),
}


@pytest.mark.parametrize("name", PAGES_AND_FILES)
def test_pages_and_files_give_bytes(name):
    source, expected = PAGES_AND_FILES[name]
    assert hex_of(source) == expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" device mine |  db $$", "not known"),
        (" device zxspectrum48 |  slot 4", "no slot 4"),
        (" device zxspectrum128 |  mmu 2 n, 1 |  org $bfff |  dw 0", "wraps"),
        (" size 1<<30", "MiB"),
        (" defdevice rom", "missing"),
        (PAGED.replace("page 3", "page 1"), "overwrites"),
        (" db 1 |  output a |  org 0 |  db 2", "overwrites"),
    ],
)
def test_a_mistake_gives_one_error_that_names_its_cause(source, cause):
    (error,) = errors_of(source)
    assert cause in error.message


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (PAGED, "01 01 03"),
        (" device zxspectrum128 |  org $bfff |  ds 2,1 |  org $c000,3 |  db 2", "01 01 02"),
    ],
)
def test_two_pages_at_one_address_need_raw_or_lenient(source, expected):
    assert [each.code for each in errors_of(source)] == ["overlap"]
    assert hex_of(source, raw=True) == hex_of(source, lenient=True) == expected
    assert not warnings_of(source, raw=True)


def test_output_at_one_address_comes_out_raw_with_a_warning():
    source = " output a |  org $4000 |  db 1 |  org $8000 |  db 2 |  org $8000 |  db 3"
    assert hex_of(source) == "01 02 03"
    (warning,) = warnings_of(source)
    assert "source order" in warning.message


def test_a_cart_has_no_room_for_two_pages_at_one_address():
    (error,) = errors_of(" output a |  db 1 |  org 0 |  db 2", memory_map=MEMORY_MAP)
    assert "overwrites" in error.message


def test_output_leaves_no_gap_at_an_org():
    source = " output a |  db 1 |  org 1 |  db 2 |  org 3 |  db 3"
    assert hex_of(source) == "01 02 03"
    assert [warning.where.line for warning in warnings_of(source)] == [5]


def test_lenient_build_runs_on_past_the_last_address():
    assert hex_of(" org $ffff |  nop | x dw x+1", lenient=True) == "00 01 00"


def test_lenient_build_warns_of_each_loss():
    source = " org $1ff | t sub $f8*2 |  add a,t |  cp (t) |  dw $12345 |  org t |  db 7"
    assert len(errors_of(source)) == 5
    program = build(source, lenient=True)
    assert program.image.hex(" ") == "07 f0 c6 ff fe ff 45 23"
    assert [each.severity for each in program.diagnostics] == ["warning"] * 5


@pytest.mark.parametrize("source", [" ld a,(ix+256)", " jr $+200", " abyte 1 x+256 | x"])
def test_lenient_build_still_refuses(source):
    assert errors_of(source, lenient=True)


def test_lenient_takes_an_unsigned_index_offset_and_a_wide_fill():
    source = " ld a,(ix+214) |  ds 2,$1234"
    assert hex_of(source, lenient=True) == "dd 7e d6 34 34"
    assert len(warnings_of(source, lenient=True)) == 2
