import pytest

from asm.layout import Pin
from cart.memory_map import MEMORY_MAP
from tests.asm.building import build, build_cart, errors_of


def bus_addresses(source, files=None):
    return dict(build_cart(source, files).debug.bus_addresses)


def test_each_kind_has_its_own_addresses():
    kinds = ("home", "banked", "data", "ram", "far_ram", "save")
    debug = build_cart(" nop | " + " | ".join(f" section {k} | {k}: ds 2" for k in kinds)).debug
    assert [debug.symbols[k] for k in kinds] == [1, 0x4000, 3, 0xA400, 0x410000, 0x8000]
    assert [debug.bus_addresses[k] for k in kinds] == [1, 0x4000, 3, 0x40A400, 0x410000, 0x480000]


def test_a_section_at_the_end_neither_moves_nor_is_moved():
    last, other = " section save, at_end | last ds 6", " section save | other ds 3"
    assert bus_addresses(f"{last} | {other}") == {"last": 0x481FFA, "other": 0x480000}
    (error,) = errors_of(f"{last} | {other.replace('save', 'save, at_end')}", memory_map=MEMORY_MAP)
    assert "does not fit in save" in error.message


def test_sections_that_are_together_follow_the_rest_and_share_a_bank():
    one, two = " section banked, together | one jp two", " section banked, together | two ds 9"
    big = " section banked | big ds {}"
    assert bus_addresses(f"{one} | {big.format(16372)} | {two}")["two"] == 0x8000 - 9
    tight = bus_addresses(f"{one} | {big.format(16373)} | {two}")
    assert tight == {"big": 0x4000, "one": 0x8000, "two": 0x8003}
    (error,) = errors_of(
        f"{two} | {big.format(16380).replace('d', 'd, together', 1)}", memory_map=MEMORY_MAP
    )
    assert "does not fit in one bank with the other" in error.message


@pytest.mark.parametrize(("size", "address"), [(9, 0xC000), (10, 0x4000)])
def test_sections_that_are_together_keep_their_pinned_bank_while_they_fit(size, address):
    pins = (Pin("one", 0xC000, 0xC009, may_resize=True), Pin("", 0xC009, 0x10000))
    source = f" section banked, together | one ds {size}"
    debug = build(source, memory_map=MEMORY_MAP._replace(pins=pins)).debug
    assert debug.bus_addresses["one"] == address


def test_sections_pack_round_fixed_code_and_into_alignment_holes():
    source = (
        " nop |  org 8 |  ret |  section home | big ds 8 |  section home, align 32 | wide nop"
        " |  section home | small ds 7 |  section home |  nop |  align 16 | inner nop"
    )
    assert bus_addresses(source) == {"big": 9, "wide": 32, "small": 1, "inner": 64}


def test_banked_sections_never_span_banks_and_pinned_ones_go_first():
    source = (
        " db bank(b), $$c |  d24 b+1 |  dd bus(c) |  section banked | a1 ds $2800"
        " |  section banked | b ds $2800 |  section banked, bank 1 | c ds $2000"
    )
    assert build_cart(source).image[:9].hex(" ") == "03 01 01 c0 00 00 40 00 00"


def test_d24_gives_a_bus_address_for_any_sum_that_is_an_address():
    source = (
        "first d24 v+last-first, last-first, alias | last |  section ram | v ds 1 | alias = 2+v"
    )
    assert build_cart(source).image.hex(" ") == "09 a4 40 09 00 00 02 a4 40"


def test_optional_sections_are_kept_only_if_reached():
    source = """
        call first
        assert unused != 1234
        section home, optional
first:  ld a,(alias)
        section home, optional
unused: call ring : call missing
        section home, optional
ring:   jp unused
        section ram, optional
score:  db ?
alias   equ score+1
"""
    assert bus_addresses(source) == {"first": 3, "score": 0x40A400}


def test_a_typo_in_a_dropped_section_warns_unless_it_is_a_librarys():
    files = {"../lib.asm": " section home, optional\n call hook"}
    source = " include ../lib.asm | draw ret |  section home, optional |  jr drw |  jr draw"
    (warning,) = build_cart(source, files).diagnostics
    assert (warning.severity, warning.help) == ("warning", "did you mean draw?")


def test_a_write_to_fixed_rom_warns_but_not_to_code_that_is_copied():
    source = "x ld (x),a |  disp $b000 | y ld (y),a |  ent"
    (warning,) = build_cart(source).diagnostics
    assert (warning.severity, warning.where.line) == ("warning", 1)


def test_a_macro_declares_a_variable_and_resumes_with_its_locals_in_scope():
    source = " macro var n |  section ram | n: dw ? |  endsection |  endm | f | .l var v |  jr .l"
    assert build_cart(source).image == b"\x18\xfe"


def test_an_included_files_sections_end_with_it_but_its_org_lasts():
    files = {"lib.asm": " section ram\nv: ds 1", "org.asm": " org 16\n section ram\n ds 1"}
    source = " section banked |  include lib.asm | a1 nop |  org 0 |  include org.asm | b1 nop"
    assert bus_addresses(source, files) == {"v": 0x40A400, "a1": 0x4000, "b1": 16}


def test_sizes_may_depend_on_where_sections_land():
    source = (
        "alias equ far |  ds bank(alias) | after |  section banked |  ds $4000"
        " |  section banked | far nop |  ds 4-($-far) | stop"
    )
    assert bus_addresses(source) == {"after": 2, "far": 0x8000, "stop": 0x8004}


def test_an_org_in_ram_names_variables_that_sections_avoid():
    program = build_cart(" nop |  org $a400 | fixed ds 4 |  section ram | free ds 1")
    assert program.image == b"\0"
    assert program.debug.bus_addresses == {"fixed": 0x40A400, "free": 0x40A404}


def test_flat_uses_the_memory_map_only_for_a_program_with_sections():
    source = " org $8000 |  nop |  section home, optional | unused ret"
    assert build_cart(source, flat=True).origin == 0x8000
    assert build_cart(" org 1 |  nop |  section home |  ret", flat=True).image == b"\xc9\0"


def test_cycles_counts_with_no_branch_taken():
    assert build(" db cycles(a1, b1) | a1 ld b,1 |  djnz $ |  ld hl,de | b1 nop").image[0] == 23


def test_cycles_takes_offsets_from_labels():
    source = "a1 ld b,1 |  ld a,(ix) |  nop |  db cycles(a1+2, a1+6), cycles(a1, a1+2)"
    assert build(source).image[6:] == bytes([23, 7])


def test_overflow_lists_what_filled_the_bank():
    source = " section home | big ds 16000 |  section home, name table |  ds 300"
    (error,) = errors_of(source + " |  section home | last ds 100", memory_map=MEMORY_MAP)
    assert error.message == "section last of 100 bytes does not fit in home"
    assert error.detail == "84 of 16,384 bytes are free"
    assert error.notes == (" 16,000 bytes: big (main.asm:1)", "    300 bytes: table (main.asm:3)")


def test_overflow_lists_only_the_banks_own_sections_and_the_largest_first():
    sizes = {"small": (2, 10), "before": (1, 30), "large": (2, 20), "after": (3, 40)}
    source = "".join(f" section banked, bank {b} | {n} ds {s} | " for n, (b, s) in sizes.items())
    (error,) = errors_of(source + " section banked, bank 2 | whole ds $4000", memory_map=MEMORY_MAP)
    assert error.message == "section whole of 16,384 bytes does not fit in bank 2"
    assert [note.split()[2] for note in error.notes] == ["large", "small"]


def test_an_aligned_section_at_the_end_takes_the_last_such_address():
    assert bus_addresses(" section save, at_end, align 16 | last ds 6") == {"last": 0x481FF0}


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (" section banked,bank 1 |  call f |  section banked,bank 2 | f ret", 2, "in bank 2"),
        (" org $4000 |  jp nz,f |  section banked,bank 2 | f ret", 2, "in bank 2"),
        (" call f |  section data | f ret", 1, "cannot run"),
        (" ld hl,v |  section far_ram | v ds 1", 1, "the CPU cannot see"),
        (" section home | coins dw 0 |  ld (coins+1),a", 3, "write is lost"),
        (" section ram |  db 1", 2, "RAM holds no"),
        (" struct S | x byte |  ends |  section ram |  S 1", 5, "RAM holds no"),
        (" section banked |  ds $4001", 1, "larger than a bank"),
        (" section banked, bank 0", 1, "banks 1 to 255"),
        (" section rom", 1, "no kind of section"),
        (" section home, optonal", 1, "a section takes"),
        (" endsection", 1, "no SECTION"),
        (" org $8000 |  nop", 2, "runs past address $7FFF"),
    ],
)
def test_a_mistake_gives_one_error_with_its_line_and_cause(source, line, cause):
    (error,) = errors_of(source, memory_map=MEMORY_MAP)
    assert error.where.line == line
    assert cause in error.message


def test_cpu_bank_is_the_bank_that_must_be_switched_in():
    kinds = ("home", "banked, bank 3", "data", "ram", "far_ram", "save")
    sections = " | ".join(f" section {kind} | l{n}: ds 2" for n, kind in enumerate(kinds))
    asked = ", ".join(
        f"cpu_bank({each})" for each in ["l0", "l1+1", "l2", "l3", "l4", "l5", "$4000"]
    )
    assert build_cart(f" db {asked} | {sections}").image[:7] == bytes([0, 3, 255, 0, 255, 0, 0])


def test_an_assertion_shows_values():
    source = ' assert far < 9, "it is in bank ", bank(far), "!" |  section banked, bank 3 | far nop'
    (error,) = errors_of(source, memory_map=MEMORY_MAP)
    assert error.message == "assertion failed: it is in bank 3!"


@pytest.mark.parametrize("offset", ["Slot.spare + 2", "Half", "Half.last + 1"])
def test_a_structure_laid_over_a_final_one_must_fit(offset):
    slot = ' struct Slot | used byte | spare block 4 |  final "use less" |  ends'
    source = f"{slot} |  struct Half, Slot.spare | first byte | last byte |  ends"
    source += f" |  struct Mine, {offset} | own block {{}} |  ends |  db Mine"
    assert build(source.format(2)).image == bytes([5])
    (error,) = errors_of(source.format(3))
    assert (error.message[:30], error.help) == ("Mine runs past the end of Slot", "use less")


@pytest.mark.parametrize(
    ("user", "owner", "message"),
    [
        ("home", "data", "table is in a data section, in bank 0, which the CPU cannot read"),
        ("home", "far_ram", "table is in a far_ram section, which the CPU cannot read"),
        ("banked, bank 1", "banked, bank 2", "table is in bank 2, which is not switched in"),
    ],
)
def test_a_load_that_the_cpu_cannot_make_is_refused(user, owner, message):
    source = f" section {user} |  ld a,(table) |  section {owner} | table: ds 1"
    (error,) = errors_of(source, memory_map=MEMORY_MAP)
    assert error.message.startswith(message)
