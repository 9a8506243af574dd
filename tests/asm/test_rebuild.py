"""What an Assembler remembers never changes a result."""

import gc
import random
from pathlib import Path

import pytest

from asm.assembler import Assembler
from asm.diagnostics import Failure
from asm.gc_pause import collector_paused
from asm.passes.engine import Pass
from cart.memory_map import MEMORY_MAP

STARTS = ["start: ds n\nstop: db 1", "x = 0\n dup n\nx = x+1\n nop\n edup\nstart:\nstop:"]
ENDS = [
    "n equ 3",
    "n equ 5",
    "n equ m+1\nm equ 2",
    "n equ stop-start",
    "n equ x",
    " if stop-start > 2\nn equ 3\n else\nn equ 0\n endif",
]
EXTRAS = ["", "camera: db camera", " if 0\ncamera:\n endif", " dw camera"]
LIBRARY = {"lib.asm": b" opt --library=lib\ncamera: dw camera"}


def result(assembler, source):
    try:
        program = assembler.assemble(
            Path("main.asm"), read=lambda _: source.encode(), builtins=LIBRARY
        )
    except Failure as failure:
        return failure.diagnostics
    return program.image, program.debug.symbols, program.diagnostics


def test_a_rebuild_equals_a_fresh_build():
    pick, kept = random.Random(1), Assembler()
    for _ in range(200):
        source = "\n".join([" include lib.asm", *map(pick.choice, (STARTS, ENDS, EXTRAS))])
        assert result(kept, source) == result(Assembler(), source), source


def test_a_rebuild_follows_a_size_that_is_defined_later():
    source, kept = " ds n\n dup n\n db n\n edup\nn equ {}", Assembler()
    built = [result(kept, source.format(n))[0].hex(" ") for n in (2, 2, 1, 1, 0)]
    assert built == ["00 00 02 02", "00 00 02 02", "00 01", "00 01", ""]


# What the files of a program do to one another. {n} is one of a few numbers, so names often meet.
OPENERS = [" section home"] * 4 + [" section home, optional", " section banked", " org $2{n}00", ""]
LINES = [
    " nop",
    " ld a,{n}",
    "own{u}: ld hl,own{u} | .x djnz .x | size{u} equ $ - own{u} |  db size{u}, sizeof own{u}",
    " call code{n}",
    " jr code{n}",
    " ld a,number{n} |  ld (ix+number{n}),a",
    " db number{n} * 100",
    " ds number{n}",
    " db number{n} / 2 * 2",
    " dw near{n}, $",
    "far{u} equ code{n} + 1 |  if far{u} & 1 |  nop |  endif",
    " if code{n} & 1 |  nop |  endif",
    " if near{n} & 1 |  nop |  endif",
    " if $ & 1 |  nop |  endif",
    " if number{n} > 1 |  db 7 |  else |  dw 8 |  endif",
    " ifused code{n} |  db 9 |  endif",
    " if exist extra |  db 10 |  endif",
    " ifndef FLAG |  define FLAG {n} |  endif |  db FLAG",
    " ifdef FLAG |  undefine FLAG |  endif",
    " defarray+ LIST {n} |  db LIST[#]",
    "count = count + {n} |  db count",
    "mark = $ |  dw mark",
    " dw mark",
    " dup 2, count |  db count |  edup",
    " put {n}",
    " put code{n}",
    " Pair {n}",
    "pair{u} Pair |  dw pair{u}.y",
    " section ram | var{u} ds Pair |  endsection |  ld a,(var{u})",
    " module m{u} |  db number{n} | number{n} equ 9 |  endmodule",
    " module m{u} |  dw code{n} |  endmodule",
    ".loose{u} dw .loose{u}",
    "1 jr 1b",
    " assert code{n} != {n}, 'it is ', code{n}",
    " display number{n}",
    ' incbin "bytes"',
    " db {{b code{n}}}",
    " align 4",
    " opt --reversepop",
    " pop bc, de",
    " disp $9000 |  dw $ |  ent",
    " db __LINE__",
    "camera dw camera",
]
SHARED = [
    [f"number{n} equ {value}" for value in ("1", "2", "3", "3.0", "later")] for n in range(3)
] + [
    [" macro put x | .a dw x, .a |  endm", " macro put x |  dw x |  endm"],
    [" struct Pair | x byte | y word 1 |  ends", " struct Pair | x word | y word code0 |  ends"],
    ["", "extra"],
]
NAMES = ["shared.asm", "0.asm", "1.asm", "2.asm"]
PARTS = ["3.asm", "4.asm"]  # which 1.asm may include, as a library's file or not


def random_file(pick, name):
    if name == "bytes":
        return "x" * pick.randrange(3)
    if name == "shared.asm":
        return " | ".join(each[0] if pick.random() < 0.8 else pick.choice(each) for each in SHARED)
    lines = [pick.choice(OPENERS), *pick.sample(LINES, pick.randrange(4))]
    lines = [each.format(n=pick.randrange(3), u=f"{name[0]}_{at}") for at, each in enumerate(lines)]
    if name == "main.asm":
        start = "count = 0 | mark = 0 |  defarray LIST 0 |  include lib.asm"
        includes = [f" include {each}" for each in NAMES]
        return " | ".join([start, *includes, " section home", *lines[1:], "later equ 2"])
    n = name[0]
    if name == "1.asm":
        for part in pick.sample(PARTS, pick.randrange(3)):
            lines.insert(pick.randrange(len(lines) + 1), f" include {part}")
        lines[:0] = [" opt --library=lib"] * (pick.random() < 0.8)
    lines.insert(pick.randrange(len(lines)) + 1, f"code{n} ret | near{n} equ code{n} + 1")
    return " | ".join(lines)


def analysed(assembler, files):
    def read(path):
        return files[path.name].replace(" | ", "\n").encode()

    return assembler.analyse(Path("main.asm"), read=read, builtins=LIBRARY, memory_map=MEMORY_MAP)


def everything(assembler, files):
    found = analysed(assembler, files)
    program = found.program
    return found.diagnostics, program and (program.image, program.debug.to_bytes())


def test_files_that_are_not_run_again_give_what_they_would():
    edits = 400
    pick, kept, names = random.Random(1), Assembler(), [*NAMES, *PARTS, "main.asm", "bytes"]
    files, built = {name: random_file(pick, name) for name in names}, 0
    for _ in range(edits):
        name = pick.choice(names)
        files[name] = random_file(pick, name)
        fresh = everything(Assembler(), files)
        assert everything(kept, files) == fresh, files
        built += bool(fresh[1])
    assert built > edits / 4


def test_a_build_is_unchanged_by_those_after_it():
    """Its debug info is made late, from blocks which later builds must not be given."""
    pick, kept, waiting, compared = random.Random(2), Assembler(), [], 0
    files = {name: random_file(pick, name) for name in [*NAMES, *PARTS, "main.asm", "bytes"]}
    for _ in range(60):
        name = pick.choice(NAMES)
        edited = files | {name: random_file(pick, name)}
        if (fresh := everything(Assembler(), edited)[1]) is not None:
            files = edited
            waiting.append((analysed(kept, files).program.debug, fresh[1]))
        if len(waiting) > 3:
            debug, expected = waiting.pop(pick.randrange(4))
            assert debug.to_bytes() == expected
            compared += 1
    assert compared > 20


@pytest.mark.parametrize("ending", [" nop", " call missing", " ld a,"])
def test_a_rebuild_leaves_nothing_for_the_garbage_collector(ending):
    files = {
        "main.asm": " include a.asm |  include b.asm",
        "b.asm": "k equ first + 1 |  section home | .x jp k |  assert first < 99",
    }
    kept = Assembler()
    with collector_paused():
        for size in range(8):
            files["a.asm"] = f" section home | first ds {size} | {ending}"
            if size == 3:
                gc.collect(0)  # what importing left
            everything(kept, files)
        assert gc.collect(0) == 0


def files_run(monkeypatch):
    """The list grows as they are."""
    run, real = [], Pass.run

    def watched(state, statements, context, *text, **options):
        run.append(context.source.name)
        real(state, statements, context, *text, **options)

    monkeypatch.setattr(Pass, "run", watched)
    return run


def test_only_a_changed_file_and_those_that_depend_on_it_are_run(monkeypatch):
    files = {
        "main.asm": " include a.asm |  include b.asm |  include c.asm",
        "a.asm": "k equ 1 |  section home | first nop | last ret",
        "b.asm": " section home | .x jp last |  dw $ | done",
        "c.asm": " section home |  db k",
    }
    kept = Assembler()
    for _ in range(2):
        everything(kept, files)
    run = files_run(monkeypatch)
    files["a.asm"] = files["a.asm"].replace("1", "2").replace("nop", "ld a,0")
    assert everything(kept, files)[1][0].hex(" ") == "3e 00 c9 c3 02 00 06 00 02"
    assert run == ["main.asm", "a.asm", "c.asm"]


def test_a_librarys_file_is_kept_with_the_few_that_it_includes(monkeypatch):
    files = {
        "main.asm": " include a.asm |  section home |  nop",
        "a.asm": " opt --library=a |  section home |  db 1 |  include b.asm",
        "b.asm": " db 2",
    }
    kept = Assembler()
    for _ in range(2):
        everything(kept, files)
    run = files_run(monkeypatch)
    assert everything(kept, files)[1][0] == bytes([1, 2, 0])
    assert run == ["main.asm"]
    assert everything(kept, files | {"b.asm": " db 3"})[1][0] == bytes([1, 3, 0])


# The first file before and after the edit, and the second file.
CHANGES = {
    "a label comes into use": (" dw 0", " dw x", "x nop |  ifused x |  db 1 |  endif"),
    "a label is now defined twice": ("y nop", "x nop", "x nop"),
    "a label comes to exist": ("y nop", "x nop", " if exist x |  db 1 |  endif"),
    "a whole number becomes a fraction": ("x equ 3", "x equ 3.0", " db x / 2 * 2"),
    "a variable becomes a constant": ("x = 1", "x equ 1", "x = 2"),
    "a label that gives a size moves": ("x nop", " nop | x nop", " ds x"),
    "a label that gives a size through EQU moves": ("x nop", " nop | x nop", "y equ x |  ds y"),
    "an option is set": (" nop", " opt --reversepop", " pop bc, de"),
    "a define changes": (" define X 1", " define X 2", " db X"),
    "a macro hides an instruction": (" nop", " macro nop |  db 1 |  endm", " nop"),
    "a missing macro is defined": (" nop", " macro m |  db 1 |  endm", " m"),
    "a structure's default changes": (
        " struct S | a byte 1 |  ends",
        " struct S | a byte 2 |  ends",
        " S",
    ),
    "a temporary label is added": ("1 nop", "1 nop | 1 nop", " jr 1b"),
    "only the text of a faulty macro changes": (
        " macro m |  db x |  endm",
        " macro m |  db x |  endm ; ",
        " m",
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_file_follows_a_change_in_an_earlier_one(name):
    earlier, edited, unchanged = CHANGES[name]
    files = {"main.asm": " include a.asm |  include b.asm", "b.asm": f" section home | {unchanged}"}
    kept = Assembler()
    for text in (earlier, earlier, edited):
        files["a.asm"] = f" section home | {text} | last"
        assert everything(kept, files) == everything(Assembler(), files)


def test_a_rebuild_sees_an_edit_inside_an_included_macro():
    kept = Assembler()
    for body, expected in (("db n", b"\1"), ("db n+1", b"\2")):
        files = {"main.asm": " include m.asm |  m 1", "m.asm": f" macro m n |  {body} |  endm"}
        _, (image, _) = everything(kept, files)
        assert image == expected
