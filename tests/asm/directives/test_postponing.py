"""A trusted library's optional sections are run only if needed, and nothing shows it."""

import pytest

from asm.assembler import Assembler, analyse, assemble
from asm.diagnostics import Failure
from asm.link.listing import listing
from asm.passes.output import Label
from cart.hardware.emit import koma_inc
from cart.memory_map import MEMORY_MAP
from cart.sources import LIBRARY

SMALL_LIBRARY = """
    opt --syntax=s --library=lib
    macro say words
    ld hl, .text
    section data, optional
.text:
    db words
    endsection
    endm
step = 1
    section home, optional
first:
    say "one"
    ldi a, (hl)
    push bc, de
.loop:
    djnz .loop
    jp second
first_end:
    section home, optional
second:
    say "two"
    ld a, LIMIT
    ret
    section home, optional
third:
    ld a, step
    ret
    section home, optional
fourth:
    jp hook
    section home, optional
fifth:
    nop
    section data, optional
    db 5
    endsection
    ret
    section home, optional
sixth:
    say "before"
.SIZE equ 3
    if .SIZE > 2
.inner:
    say "between"
    endif
    include "rest.asm"
    say "after"
    section home, optional
seventh:
    nop
SEVENTH_SIZE equ $ - seventh
    section home, optional
last:
    nop
    include "rest.asm"
"""
PROGRAMS = {
    "nothing is used": " nop",
    "one routine needs another": " call first",
    "sections of macros keep their order": ' call second | call first | say "three"',
    "a section comes in several parts": " call sixth.inner | call first",
    "a constant reads the address": " db SEVENTH_SIZE",
    "a file's last label runs on into an include": " db sizeof(last)",
    "a local label": " jp first.loop",
    "a constant measures dropped code": "size equ first_end - first | db 0",
    "an assertion measures dropped code": " assert sizeof(first) == 0 | db 0",
    "space is sized by library code": " ds first_end - first | db 1",
    "a define comes later": " define bc hl | call first",
    "a setting changes later": " define+ LIMIT 9 | call second",
    "a variable changes later": "step = 2 | call third",
    "a macro later takes an instruction's name": " macro ldi x, y | endm | call first",
    "the syntax changes later": " opt --syntax=F | call first",
    "the source ends in a module": " call first | module m |second: ret | end",
    "dropped code counts as a use": " ifused hook |hook: ret | endif | db 0",
    "a section is resumed": " call fifth",
    "the program takes a library's name": "second: call first",
    "a second pass": " call second | ds size | section home |later: call first |size equ $ - later",
    "a name is misspelt": " jp first.lop",
    "kept code lacks a name": " call fourth",
}


def outcome(path, **options):
    try:
        program = assemble(path, memory_map=MEMORY_MAP, **options)
    except Failure as failure:
        return str(failure)
    return program.image, program.debug.to_bytes(), listing(program), program.diagnostics


def project(folder, program, library=SMALL_LIBRARY, settings=" define LIMIT 4"):
    for name in ("game", "lib"):
        (folder / name).mkdir()
    (folder / "lib/small.asm").write_text(library)
    (folder / "lib/rest.asm").write_text('    say "included"\n')
    start = settings + ' | section home | include "small.asm" |'
    (folder / "game/main.asm").write_text((start + program).replace("|", "\n"))
    return folder / "game/main.asm", {"include_dirs": [folder / "lib"]}


@pytest.mark.parametrize("name", PROGRAMS)
def test_postponing_changes_no_result(tmp_path, name):
    main, options = project(tmp_path, PROGRAMS[name])
    whole = outcome(main, **options)
    assert isinstance(whole, str) == name.startswith(("a name", "kept code", "an assertion"))
    assert outcome(main, trusted=tmp_path / "lib", **options) == whole


@pytest.mark.parametrize(
    ("settings", "program", "builds"),
    [
        ("most = 4 | define LIMIT most", "most = 9 | call second", True),
        (" define LIMIT 1.2.3", " nop", False),
        (" define LIMIT", " nop", False),
    ],
)
def test_a_setting_that_is_no_plain_number_is_read_at_once(tmp_path, settings, program, builds):
    main, options = project(tmp_path, program, settings=settings)
    whole = outcome(main, **options)
    assert isinstance(whole, tuple) == builds
    assert outcome(main, trusted=tmp_path / "lib", **options) == whole


def test_only_a_trusted_librarys_dropped_code_goes_unread(tmp_path):
    main, options = project(tmp_path, " nop", SMALL_LIBRARY.replace("jp hook", "jp 1, 2, +"))
    trusted = tmp_path / "lib"
    assert outcome(main, trusted=trusted, **options)[0] == b"\0"
    assert "small.asm" in outcome(main, trusted=tmp_path / "other", **options)
    assert analyse(main, trusted=trusted, memory_map=MEMORY_MAP, **options).program is None


def test_all_of_the_library_is_the_same_when_it_is_run_late(tmp_path):
    """This is what makes it trusted."""
    tables = "".join(f"{name} equ 0\n" for name in ("images", *(f"palette_{n}" for n in range(4))))
    start = f'{tables}image_count equ 2\n include "lib.asm"\n section home\nmain: ret\n'
    (main := tmp_path / "main.asm").write_text(start)
    options = {"include_dirs": [LIBRARY], "builtins": {"koma.inc": koma_inc().encode()}}

    def sections(trusted):
        assembler = Assembler()
        state = assembler._last_pass(
            main, {"memory_map": MEMORY_MAP, "trusted": trusted, **options}
        )
        postponed = len(state.postponed)
        state.evaluator.placed = False
        state.stop_postponing()
        state.symbols.close()
        assert not state.errors.found
        values = state.symbols.values
        labels = {n: v.offset for n, v in values.items() if type(v) is Label and ">" not in n}
        names = {name for name in state.symbols.used if ">" not in name}
        sizes = {name: size for name, size in state.symbols.sizes().items() if ">" not in name}
        blocks = [bytes(block.data) for block in state.output.blocks]
        return postponed, (blocks, labels, names, sizes)

    (postponed, late), (none, at_once) = sections(LIBRARY), sections(None)
    assert none == 0 and postponed > 200
    assert late == at_once
