import pytest

from asm.z80.instructions import INSTRUCTIONS
from tests.asm.building import build, errors_of, hex_of

FIELDS = {"n": [0x12], "nn": [0x34, 0x12], "d": [0xFB], "e": [0x03]}


def written(instruction, n, nn, d):
    names = {"n": n, "nn": nn, "(n)": f"({n})", "(nn)": f"({nn})"}
    names |= {"(ix+d)": f"(ix+{d})", "(iy+d)": f"(iy+{d})"}
    names |= {"e": "$+5"} if "e" in instruction.encoding else {}
    return f" {instruction.mnemonic} " + ",".join(names.get(o, o) for o in instruction.operands)


@pytest.mark.parametrize("values", [("$12", "$1234", "-5"), ("n1", "n2", "n3")])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_every_instruction_with_numbers_and_with_later_symbols(values, case):
    table = [each for each in INSTRUCTIONS if each.canonical]
    source = [written(each, *values) for each in table] + ["n1 equ $12", "n2 = $1234", "n3 = -5"]
    expected = [b for each in table for part in each.encoding for b in FIELDS.get(part, [part])]
    assert build(case("\n".join(source))).image == bytes(expected)


SPELLINGS = {
    "rotating a pair": ("rl de : rr hl", "rl e : rl d : rr h : rr l"),
    "shifting a pair left": ("sla bc : sla hl : sli de", "sla c : rl b : add hl,hl : sll e : rl d"),
    "shifting a pair right": ("sra de : srl bc", "sra d : rr e : srl b : rr c"),
    "loading a pair by halves": (
        "ld bc,ix : ld iy,de",
        "ld b,ixh : ld c,ixl : ld iyh,d : ld iyl,e",
    ),
    "loading between hl and the index registers": (
        "ld hl,ix : ld ix,iy : ld hl,hl",
        "push ix : pop hl : push iy : pop ix : ld h,h : ld l,l",
    ),
    "loading a pair through hl": ("ld de,(hl)", "ld e,(hl) : inc hl : ld d,(hl) : dec hl"),
    "storing a pair through an index register": ("ld (iy+4),hl", "ld (iy+4),l : ld (iy+5),h"),
    "loading a pair and stepping on": (
        "ldi bc,(ix+1)",
        "ld c,(ix+1) : inc ix : ld b,(ix+1) : inc ix",
    ),
    "storing and stepping": ("ldd (de),a : ldi (hl),7", "ld (de),a : dec de : ld (hl),7 : inc hl"),
    "adding to de": ("add de,hl", "ex de,hl : add hl,de : ex de,hl"),
    "subtracting from de": ("sub de,bc", "or a : ex de,hl : sbc hl,bc : ex de,hl"),
    "other spellings of ex": (
        "ex hl,de : exd : ex af : ex ix,(sp)",
        "ex de,hl : ex de,hl : ex af,af' : ex (sp),ix",
    ),
    "in with no register": ("in (c) : inf", "in f,(c) : in f,(c)"),
    "jumping to an index register": ("jp ix : jp (iy)", "jp (ix) : db $fd,$e9"),
    "the halves of a pair": ("ld a,high bc : ld low ix,a : inc HY", "ld a,b : ld ixl,a : inc iyh"),
    "several sets of operands": ("ld a,b,c,(hl),d,1", "ld a,b : ld c,(hl) : ld d,1"),
    "a double comma between sets of operands": (
        "sub a,b,,c : add b,c",
        "sub b : sub c : add a,b : add a,c",
    ),
    "$ in each set of operands": ("ld hl,$,de,$", "ld hl,0 : ld de,3"),
    "s and ns for the sign": ("jp s,1 : ret ns", "jp m,1 : ret p"),
    "any spacing and letter case": ("Ld\tA , ( Ix + 2 )", "ld a,(ix+2)"),
    "--reversepop": ("opt --reversepop : pop bc,de", "pop de : pop bc"),
    "m for (hl)": ("opt --syntax=M : ld a,m", "ld a,(hl)"),
    "only square brackets read memory, until OPT POP": (
        "opt push --syntax=B : ld a,(5) : opt pop : ld a,(5)",
        "ld a,5 : ld a,[5]",
    ),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_short_form_gives_the_bytes_of_the_long_one(name):
    short, long = SPELLINGS[name]
    assert hex_of(f" {short}") == hex_of(f" {long}")


def test_condition_and_alias_words_serve_as_names_where_no_register_fits():
    assert hex_of("p: jp p | z: jp z,z | Lx = 7 |  ld a,Lx |  dup 1,i |  cp i |  edup") == (
        "c3 00 00 ca 03 00 3e 07 fe 00"
    )


@pytest.mark.parametrize(
    "line",
    [
        "ld (hl),(hl)",
        "ld hl,(hl)",
        "ld bc,(de)",
        "ld h,ixl",
        "ld hl,(ix+127)",
        "add ix,hl",
        "jr pe,0",
        "jp (ix+1)",
        "rst 3",
        "im 3",
        "out (c),1",
        "ld a",
        "ld a,",
        "nop 1",
        "ld b,[5]",
        "opt --syntax=b : ld b,(5)",
        "opt --syntax=F : ld hl,de",
        "opt --syntax=a : ld a,b,c,d",
        "ld hl,65536",
        "ld a,-257",
    ],
)
def test_what_the_z80_cannot_do_is_an_error(line):
    assert [error.where.line for error in errors_of(f" nop |  {line}")] == [2]


def test_relative_jumps_reach_exactly_their_range():
    assert hex_of(" org 200 |  jr $+129 |  djnz $-126") == "18 7f 10 80"
    assert len(errors_of(" org 200 |  jr $+130 |  djnz $-127")) == 2


def test_a_bracketed_distance_from_a_fixed_address_is_a_value():
    assert hex_of("base equ $8000 |  org base |  ld b,(last-base) | last") == "06 02"
    (error,) = errors_of(" org $100 | first ld b,(first-1)")
    assert "cannot read memory" in error.message
