"""What each instruction reads and writes: registers, flags, memory and ports.

A line of EFFECTS is mnemonics, what they read, and what they write. `1` and `2` stand for the
first and second operand, and `$` for the last. The first line that fits an instruction has it.
The pointer in a memory operand, and a condition's flag, are always read.
"""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import compress
from typing import NamedTuple

from asm.z80.instructions import Instruction

# The documented flags, with their bits in F. Bits 3 and 5 may change whenever another does.
FLAGS = {"sign": 7, "zero": 6, "half": 4, "parity": 2, "subtract": 1, "carry": 0}
CONDITION_FLAGS = {
    **dict.fromkeys(("z", "nz"), "zero"),
    **dict.fromkeys(("c", "nc"), "carry"),
    **dict.fromkeys(("pe", "po"), "parity"),
    **dict.fromkeys(("m", "p"), "sign"),
}
# What each name of several places stands for, the high byte first.
PARTS: dict[str, tuple[str, ...]] = {
    "f": (*FLAGS,),
    "af": ("a", *FLAGS),
    **{pair: (*pair,) for pair in ("bc", "de", "hl")},
    **{index: (index + "h", index + "l") for index in ("ix", "iy")},
}
PARTS |= {f"{p}'": tuple(f"{part}'" for part in PARTS[p]) for p in ("af", "bc", "de", "hl")}
PARTS["szhpn"] = tuple(flag for flag in FLAGS if flag != "carry")
PARTS["hnc"] = ("half", "subtract", "carry")

EFFECTS = """
    ld_a,[ir]                       | 2                     | a szhpn
    ld_*                            | 2                     | 1
    push_*                          | 1 sp                  | sp (sp)
    pop_*                           | (sp)                  | 1 sp
    ex_*                            | 1 2                   | 1 2
    exx                             | bc de hl bc' de' hl'  | bc de hl bc' de' hl'
    xor_a sub_a                     |                       | a f
    cp_a                            |                       | f
    and_a or_a                      | a                     | f
    sbc_a,a                         | carry                 | a szhpn
    sbc_hl,hl                       | carry                 | hl szhpn
    add_a,*                         | 1 2                   | a f
    add_*                           | 1 2                   | 1 hnc
    adc_* sbc_*                     | 1 2 carry             | 1 f
    sub_* and_* xor_* or_*          | a 1                   | a f
    cp_*                            | a 1                   | f
    inc_?? dec_??                   | 1                     | 1
    inc_* dec_*                     | 1                     | 1 szhpn
    rlca rrca                       | a                     | a hnc
    rla rra                         | a carry               | a hnc
    rl_* rr_*                       | 1 carry               | 1 $ f
    rlc_* rrc_* sla_* sra_* s?l_*   | 1                     | 1 $ f
    rld rrd                         | a (hl)                | a (hl) szhpn
    bit_*                           | 2                     | szhpn
    set_* res_*                     | 2                     | 2 $
    daa                             | a hnc                 | a sign zero half parity carry
    cpl                             | a                     | a half subtract
    neg                             | a                     | a f
    scf                             |                       | hnc
    ccf                             | carry                 | hnc
    ldi ldd ldir lddr               | (hl) bc               | (de) bc de hl half parity subtract
    cpi cpd cpir cpdr               | a (hl) bc             | bc hl szhpn
    ini ind inir indr               | bc port               | (hl) b hl f
    outi outd otir otdr             | (hl) bc               | port b hl f
    in_a,(n)                        | a port                | a
    in_f,*                          | bc port               | szhpn
    in_*                            | bc port               | 1 szhpn
    out_(n),a                       | a                     | port
    out_*                           | bc 2                  | port
    jp_(hl)                         | hl                    |
    jp_(ix)                         | ix                    |
    jp_(iy)                         | iy                    |
    djnz_*                          | b                     | b
    call_* rst_*                    | sp                    | sp (sp)
    ret*                            | (sp)                  | sp
    jp_* jr_* nop halt di ei im_*   |                       |
"""
_LINES = [[column.split() for column in line.split("|")] for line in EFFECTS.strip().splitlines()]
_PATTERNS = [(pattern, columns) for patterns, *columns in _LINES for pattern in patterns]
_STEMS = [re.split(r"[*?[]", pattern)[0] for pattern, _ in _PATTERNS]  # before any wildcard
_NUMBERS = ("n", "nn", "0")


class Effects(NamedTuple):
    """A place is a byte register, `sp`, a key of FLAGS, `memory` or `port`.

    The other set's have a `'`. The interrupt state, WZ, Q and the count in R are left out.
    """

    reads: frozenset[str]
    writes: frozenset[str]
    pointers: tuple[str, ...]  # the pairs through which it reads or writes memory


def parts(names: Iterable[str]) -> tuple[str, ...]:
    """The places that some registers, pairs and flags consist of."""
    return tuple([part for name in names for part in PARTS.get(name, (name,))])


def effects_of(instruction: Instruction) -> Effects:
    source, operands = str(instruction).replace(" ", "_"), instruction.operands
    candidates = compress(_PATTERNS, map(source.startswith, _STEMS))
    columns = next(columns for pattern, columns in candidates if _fits(source, pattern))
    meanings = dict(zip(("$", "1", "2"), (*operands[-1:], *operands), strict=False))
    read, written = ([meanings.get(word, word) for word in column] for column in columns)
    memory = [word[1:3] for word in (*read, *written) if word[0] == "(" and word != "(nn)"]
    pointers = tuple(dict.fromkeys(memory))
    if flag := CONDITION_FLAGS.get(instruction.condition):
        read.append(flag)
    return Effects(_places([*read, *pointers]), _places(written), pointers)


def _fits(source: str, pattern: str) -> bool:
    """Compiling a pattern is slow, and most are a plain beginning or a whole instruction."""
    if "?" in pattern or "[" in pattern:
        return fnmatchcase(source, pattern)
    return source.startswith(pattern[:-1]) if pattern[-1] == "*" else source == pattern


def _places(words: list[str]) -> frozenset[str]:
    return frozenset(parts("memory" if w[0] == "(" else w for w in words if w not in _NUMBERS))
