"""A label whose bank is out stops the build, and a program that is right still builds."""

import pytest

from asm.diagnostics import Failure
from tests.asm.analysis.checking import PRELUDE, check, findings
from tests.asm.building import build_cart

FAR = "\n    section banked, bank 2\nfar: ret\ntable: db 1, 2\n"
SWITCH = "ld a, bank(far) : out (PORT_BANK), a"
FRAMES = ".frame: call actors_update : call frame_wait : jr .frame"
MUSIC = "call sound_update"

WRONG = {
    "a call": "call far : jr $",
    "a conditional call": "xor a : call z, far : jr $",
    "a jump": "jp far",
    "a load": "ld a, (table + 1) : jr $",
    "a load through a pointer": "ld hl, table : ld de, 1 : add hl, de : ld a, (hl) : jr $",
    "a pointer that the library reads": "ld hl, table : call text_write : jr $",
    "a pointer that is called": "ld hl, far : call call_hl : jr $",
    "two calls down": "call one : jr $\none: call two : ret\ntwo: jp far",
    "after a farcall": "farcall far : call far : jr $",
    "after switching back": f"{SWITCH} : ld a, 1 : out (PORT_BANK), a : call far : jr $",
    "after frames have passed": f"farcall far : {MUSIC}\n.a: call frame_wait : call far : jr .a",
    "from another bank": "jp near\n    section banked\nnear: ld hl, table : ld a, (hl) : jr $",
    "in a scene": "next_scene two\ntwo: call far : jr $",
    "in a script": f"farcall far : create k, 0, 0\n{FRAMES}\nk: actor 0, 0 : wait 1 : jp far",
    "in an actor's routine": (
        f"create k, 0, 0\n{FRAMES}\nk: actor 0, 0 : each_frame turn : stop\nturn: jp far"
    ),
}
RIGHT = {
    "a farcall": "farcall far : jr $",
    "switched by a routine": f"call choose : call far : jr $\nchoose: {SWITCH} : ret",
    "switched by an argument": (
        "ld a, 2 : call choose : call far : jr $\nchoose: out (PORT_BANK), a : ret"
    ),
    "switched through c": "ld c, PORT_BANK : ld b, 2 : out (c), b : call far : jr $",
    "switched from a variable": "ld a, (lives) : out (PORT_BANK), a : call far : jr $",
    "switched through a pointer": (
        f"ld hl, choose : call call_hl : call far : jr $\nchoose: {SWITCH} : ret"
    ),
    "switched frames ago": f"{SWITCH}\n.a: call actors_update : call frame_wait : call far : jr .a",
    "saved and restored": (
        f"{SWITCH} : in a, (PORT_BANK) : push af : ld a, 3 : out (PORT_BANK), a\n"
        "    pop af : out (PORT_BANK), a : call far : jr $"
    ),
    "a helper of the bank's own": (
        "farcall own : jr $\nhelper: jp far\n    section banked, bank 2\nown: jp helper"
    ),
    "a script made in the bank": (
        f"{SWITCH} : create k, 0, 0 : ld a, 1 : out (PORT_BANK), a\n{FRAMES}\n"
        "k: actor 0, 0 : each_frame turn : wait 1 : jp far\nturn: jp far"
    ),
    "a scene after one in the bank": (
        "next_scene own\ntwo: call far : jr $\n    section banked, bank 2\nown: next_scene two"
    ),
    "an address that is only kept": "ld hl, table : ld (total), hl : jr $",
    "a pointer read after the switch": f"ld hl, table : {SWITCH} : ld a, (hl) : jr $",
    "a silenced line": "call far ; check: ignore wrong-bank\n    jr $",
}


@pytest.mark.parametrize("name", WRONG)
def test_a_label_whose_bank_is_out_does_not_build(name):
    with pytest.raises(Failure, match="is in bank 2, but bank 1 is switched in") as caught:
        check(f"{PRELUDE}main: {WRONG[name]}{FAR}")
    assert [each.code for each in caught.value.diagnostics] == ["wrong-bank"]


@pytest.mark.parametrize("name", RIGHT)
def test_a_label_whose_bank_may_be_in_builds(name):
    assert [str(each) for each in findings(f"{PRELUDE}main: {RIGHT[name]}{FAR}")] == []


def test_code_that_nothing_uses_gets_only_a_warning():
    (finding,) = findings(f"{PRELUDE}main: jr $\nunused: jp far{FAR}")
    assert (finding.code, finding.severity) == ("wrong-bank", "warning")


def test_switching_away_from_the_only_bank_of_code_does_not_build():
    source = "main: ld a, 5 : out (PORT_BANK), a : jp near\n    section banked\nnear: jr $"
    with pytest.raises(Failure, match="near is in bank 1, but bank 5 is switched in"):
        check(PRELUDE + source)


def test_a_section_that_grows_pushes_the_next_out_of_reach():
    source = " call two\n jr $\n section banked\n ds {}\n section banked\ntwo: ret\n ds 1000"
    assert build_cart(source.format(100)).debug.bus_addresses["two"] == 0x4000 + 100
    with pytest.raises(Failure, match=r"(?s)two is in bank 2, but bank 1 .*use farcall two"):
        build_cart(source.format(16_000))


@pytest.mark.parametrize("use", ["ld a, (table)", "ld hl, table : ld a, (hl)", "call table"])
@pytest.mark.parametrize(("gap", "bank"), [(0x8000, 2), (0x14000, 5)])
def test_a_label_in_a_data_section_names_its_bank(use, gap, bank):
    with pytest.raises(Failure, match=rf"(?s)table is in a data section.* in bank {bank}"):
        build_cart(f" {use}\n jr $\n section data\n ds {gap}\ntable: db 1")
