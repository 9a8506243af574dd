"""The words that can begin a statement, in all their spellings."""

from asm.z80.instructions import mnemonics

_MNEMONICS = mnemonics()
MNEMONIC_ALIASES = {"sli": "sll", "sl1": "sll", "exa": "exa", "exd": "exd", "inf": "inf"}
MNEMONICS = frozenset({word for word, _ in _MNEMONICS} | {*MNEMONIC_ALIASES})

# The first word of each group is the name that the rest of the assembler uses.
_GROUPS = """
    db byte defb dm defm | dw word defw | d24 | dd dword defd | dz | dc | dp defp | dg defg
    | dh defh hex | abyte | abytec | abytez | ds block defs | align | incbin binary insert | inchob
    | inctrd | equ | defl | org | disp phase textarea | ent unphase dephase endt
    | section | endsection | include | end | module | endmodule endmod | proc | endp | local
    | struct | ends | macro | endm | exitm | .shift | dup rept | while | irp | edup endr endw
    | if | ifn | ifdef | ifndef | ifused | ifnused | elseif | else | endif
    | define | define+ | undefine | defarray | defarray+ | opt | encoding
    | assert | display | error | warning | relocate_start | relocate_end | relocate_table
    | device | defdevice | slot | page | mmu | output | outend | savebin | size | fpos
    | skipped bplist cspectmap emptytap emptytrd export hexend hexout labelslist
      public save3dos saveamsdos savecdt savecpcsna savecpr savedev
      savehex savehob savenex savesna savetap savetrd setbp setbreakpoint sldopt tapend tapout z80
    | lua | refused endlua includelua shellexec
"""
DIRECTIVES = {
    prefix + spelling: names[0]
    for names in map(str.split, _GROUPS.split("|"))
    for spelling in names
    for prefix in ("", ".")
    if spelling not in ("skipped", "refused") and not (prefix and spelling[0] == ".")
}

KEYWORDS = frozenset({*MNEMONICS, *DIRECTIVES})

# Keywords that are a whole statement. Any other, alone where a label could be, is a label.
COMPLETE = frozenset(
    {word for word, has_operands in _MNEMONICS if not has_operands}
    | {"exa", "exd", "inf", "relocate_start", "relocate_end", "relocate_table"}
    | {
        spelling
        for spelling, name in DIRECTIVES.items()
        if name in ("else", "edup", "ent", "exitm") or (name.startswith("end") and name != "end")
        if spelling[0] != "."
    }
)

OTHER_CPUS = {
    mnemonic: cpu
    for cpu, mnemonics in {
        "the Z80N": "brlc bsla bsra bsrf bsrl lddrx lddx ldirx ldix ldpirx ldws mirror mul nextreg "
        "outinb pixelad pixeldn setae swapnib test",
        "the R800": "mulub muluw",
        "the Game Boy's CPU": "ldh stop swap",
        "the 8080's mnemonics": "mov mvi lxi lda sta lhld shld inx dcx dad inr dcr xchg jmp",
    }.items()
    for mnemonic in mnemonics.split()
}

# Directives that take a name as it is written, with no DEFINE replaced.
NAMING = {
    "define",
    "define+",
    "undefine",
    "defarray",
    "defarray+",
    "ifdef",
    "ifndef",
    "macro",
}

# The directives whose size depends on no symbol. With the instructions, they are plain code.
DATA_DIRECTIVES = frozenset(
    {"db", "dw", "d24", "dd", "dz", "dc", "dp", "abyte", "abytec", "abytez", "dg", "dh"}
)
PLAIN = MNEMONICS | {word for word, name in DIRECTIVES.items() if name in DATA_DIRECTIVES}
