"""Every Z80 instruction: the table behind the assembler, disassembler, interpreter and manual.

A pattern is a line of opcode bits, source and T-states. A run of one letter in the bits is a
field; `{letter}` in the source is the name that FIELDS gives to the field's value. Where two
patterns cover an opcode, the first has it. The IX and IY forms are derived from the HL forms.
effects.py says what each instruction reads and writes.
"""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from itertools import chain
from typing import NamedTuple


class Flow(Enum):
    """Where the CPU goes after an instruction, if its condition holds."""

    NEXT = auto()  # a repeat of LDIR and its like counts as part of the instruction
    JUMP = auto()
    COMPUTED_JUMP = auto()
    CALL = auto()
    RETURN = auto()
    HALT = auto()


FLOWS = {
    **dict.fromkeys(("jp", "jr", "djnz"), Flow.JUMP),
    **dict.fromkeys(("call", "rst"), Flow.CALL),
    **dict.fromkeys(("ret", "reti", "retn"), Flow.RETURN),
    "halt": Flow.HALT,
}


class Instruction(NamedTuple):
    mnemonic: str
    operands: tuple[str, ...]  # as written, or a placeholder: n nn (n) (nn) e (ix+d) (iy+d)
    encoding: tuple[int | str, ...]  # bytes, and the fields "n", "nn", "d" and "e"
    t_states: int  # when the condition fails, or on the last repeat
    t_states_taken: int
    canonical: bool = True  # False for a second encoding of the same source

    @property
    def size(self) -> int:
        return len(self.encoding) + ("nn" in self.encoding)

    @property
    def opcode(self) -> tuple[int, ...]:
        """The encoding without its fields."""
        return tuple(part for part in self.encoding if isinstance(part, int))

    @property
    def flow(self) -> Flow:
        if self.mnemonic == "jp" and "nn" not in self.operands:
            return Flow.COMPUTED_JUMP
        return FLOWS.get(self.mnemonic, Flow.NEXT)

    @property
    def condition(self) -> str:
        """One of FIELDS["c"], "b" for DJNZ, or "" if it has none."""
        if self.mnemonic == "djnz":
            return "b"
        first = self.operands[0] if self.mnemonic in FLOWS and self.operands else ""
        return first if first in FIELDS["c"].split() else ""

    def __str__(self) -> str:
        return f"{self.mnemonic} {','.join(self.operands)}".rstrip()


FIELDS = {
    "r": "b c d e h l (hl) a",
    "s": "b c d e h l (hl) a",
    "p": "bc de hl sp",
    "q": "bc de hl af",
    "c": "nz z nc c po pe p m",
    "b": "0 1 2 3 4 5 6 7",
    "t": "0 8 16 24 32 40 48 56",
    "a": "add_a, adc_a, sub_ sbc_a, and_ xor_ or_ cp_",  # _ stands for a space
    "h": "rlc rrc rl rr sla sra sll srl",
    "f": "rlca rrca rla rra daa cpl scf ccf",
    "m": "0 0 1 2",
    "k": "ld cp in out",
    "l": "ld cp in ot",
    "i": "i d",
    "x": "0 1 2 3 4 5 6 7",  # bits that the CPU ignores
}

PATTERNS = {
    (): """
        00000000  nop             4
        00001000  ex af,af'       4
        00010000  djnz e          8/13
        00011000  jr e            12
        001cc000  jr {c},e        7/12
        00pp0001  ld {p},nn       10
        00pp1001  add hl,{p}      11
        00000010  ld (bc),a       7
        00001010  ld a,(bc)       7
        00010010  ld (de),a       7
        00011010  ld a,(de)       7
        00100010  ld (nn),hl      16
        00101010  ld hl,(nn)      16
        00110010  ld (nn),a       13
        00111010  ld a,(nn)       13
        00pp0011  inc {p}         6
        00pp1011  dec {p}         6
        00110100  inc (hl)        11
        00110101  dec (hl)        11
        00110110  ld (hl),n       10
        00rrr100  inc {r}         4
        00rrr101  dec {r}         4
        00rrr110  ld {r},n        7
        00fff111  {f}             4
        01110110  halt            4
        01110sss  ld (hl),{s}     7
        01rrr110  ld {r},(hl)     7
        01rrrsss  ld {r},{s}      4
        10aaa110  {a}(hl)         7
        10aaasss  {a}{s}          4
        11aaa110  {a}n            7
        11ccc000  ret {c}         5/11
        11ccc010  jp {c},nn       10
        11ccc100  call {c},nn     10/17
        11qq0001  pop {q}         10
        11qq0101  push {q}        11
        11ttt111  rst {t}         11
        11000011  jp nn           10
        11001001  ret             10
        11001101  call nn         17
        11010011  out (n),a       11
        11011011  in a,(n)        11
        11011001  exx             4
        11100011  ex (sp),hl      19
        11101001  jp (hl)         4
        11101011  ex de,hl        4
        11110011  di              4
        11111001  ld sp,hl        6
        11111011  ei              4
    """,
    (0xCB,): """
        00hhh110  {h} (hl)        15
        01bbb110  bit {b},(hl)    12
        10bbb110  res {b},(hl)    15
        11bbb110  set {b},(hl)    15
        00hhhrrr  {h} {r}         8
        01bbbrrr  bit {b},{r}     8
        10bbbrrr  res {b},{r}     8
        11bbbrrr  set {b},{r}     8
    """,
    (0xED,): """
        01110000  in f,(c)        12
        01110001  out (c),0       12
        01rrr000  in {r},(c)      12
        01rrr001  out (c),{r}     12
        01pp0010  sbc hl,{p}      15
        01pp1010  adc hl,{p}      15
        01pp0011  ld (nn),{p}     20
        01pp1011  ld {p},(nn)     20
        01xxx100  neg             8
        01001101  reti            14
        01xxx101  retn            14
        01xmm110  im {m}          8
        01000111  ld i,a          9
        01001111  ld r,a          9
        01010111  ld a,i          9
        01011111  ld a,r          9
        01100111  rrd             18
        01101111  rld             18
        1010i0kk  {k}{i}          16
        1011i0ll  {l}{i}r         16/21
        xxxxxxxx  nop             8
    """,
}

INDEX_PREFIXES = {0xDD: "ix", 0xFD: "iy"}
PREFIXES = (*PATTERNS, (0xDD,), (0xDD, 0xCB), (0xFD,), (0xFD, 0xCB))
_FIELD_OF = {"n": "n", "(n)": "n", "nn": "nn", "(nn)": "nn"}


def _matches(bits: str) -> list[tuple[int, dict[str, str]]]:
    """Each opcode that fits `bits`, with the names of its fields' values."""
    matches: list[tuple[int, dict[str, str]]] = [
        (int("".join(bit if bit == "1" else "0" for bit in bits), 2), {})
    ]
    for letter in dict.fromkeys(filter(str.isalpha, bits)):
        names = FIELDS[letter].split()
        shift = 7 - bits.rindex(letter)
        matches = [
            (opcode | value << shift, {**fields, letter: names[value % len(names)]})
            for opcode, fields in matches
            for value in range(1 << bits.count(letter))
        ]
    return matches


def _patterns(prefix: tuple[int, ...]) -> Iterator[tuple[str, str, str]]:
    for bits, *words, timing in map(str.split, PATTERNS[prefix].strip().splitlines()):
        yield bits, " ".join(words), timing


def mnemonics() -> set[tuple[str, bool]]:
    """Each with whether operands follow it. This is far quicker than working out the table."""
    found = set()
    for prefix in PATTERNS:
        for _, source, _ in _patterns(prefix):
            word, space, _ = source.partition(" ")
            spellings = [word]
            for letter in (field[0] for field in word.split("{")[1:]):
                names = FIELDS[letter].split()
                spellings = [s.replace(f"{{{letter}}}", name) for s in spellings for name in names]
            found |= {(each.partition("_")[0], bool(space) or "_" in each) for each in spellings}
    return found


@cache
def _expand(prefix: tuple[int, ...]) -> list[Instruction]:
    found: dict[int, Instruction] = {}
    for bits, source, timing in _patterns(prefix):
        t_states = [int(t) for t in timing.split("/")]
        for opcode, names in _matches(bits):
            if opcode not in found:
                mnemonic, _, rest = source.format_map(names).replace("_", " ").partition(" ")
                operands = tuple(rest.split(",")) if rest else ()
                fields = [_FIELD_OF[operand] for operand in operands if operand in _FIELD_OF]
                if mnemonic in ("jr", "djnz"):  # elsewhere e is the register
                    fields = ["e"]
                encoding: tuple[int | str, ...] = (*prefix, opcode, *fields)
                found[opcode] = Instruction(mnemonic, operands, encoding, t_states[0], t_states[-1])
    return [found[opcode] for opcode in sorted(found)]


def _indexed(plain: Instruction, prefix: int, index: str) -> Instruction:
    """What an unprefixed instruction becomes after DD or FD, which may be itself, slower."""
    mnemonic, operands, (opcode, *fields), t_states, taken, _ = plain
    extra, names = 4, {"hl": index, "h": index + "h", "l": index + "l", "(hl)": f"({index})"}
    if "(hl)" in operands and mnemonic != "jp":
        extra, names = 9 if fields else 12, {"(hl)": f"({index}+d)"}
        fields = ["d", *fields]
    if operands != ("de", "hl"):
        operands = tuple([names.get(operand, operand) for operand in operands])
    return Instruction(
        mnemonic, operands, (prefix, opcode, *fields), t_states + extra, taken + extra
    )


def _indexed_bits(plain: Instruction, prefix: int, index: str) -> Instruction:
    """After DD CB or FD CB the operand is memory, and a register gets a copy of the result."""
    *bit, register = plain.operands
    is_test = plain.mnemonic == "bit"
    copy = () if is_test or register == "(hl)" else (register,)
    t_states = 20 if is_test else 23
    encoding = (prefix, 0xCB, "d", plain.encoding[1])
    return Instruction(plain.mnemonic, (*bit, f"({index}+d)", *copy), encoding, t_states, t_states)


def _with_prefix(prefix: tuple[int, ...]) -> list[Instruction]:
    if prefix in PATTERNS:
        return _expand(prefix)
    first, index = prefix[0], INDEX_PREFIXES[prefix[0]]
    if len(prefix) == 1:
        return [_indexed(instruction, first, index) for instruction in _expand(())]
    bits = sorted(_expand((0xCB,)), key=lambda instruction: "(hl)" not in instruction.operands)
    return [_indexed_bits(instruction, first, index) for instruction in bits]


@cache
def page(prefix: tuple[int, ...]) -> tuple[Instruction, ...]:
    """The instructions that begin with one of PREFIXES.

    Of several encodings of one source, the one that assemblers emit comes first.
    """
    seen = {instruction[:2] for instruction in _expand(())} if prefix else set()
    found = []
    for instruction in _with_prefix(prefix):
        source = instruction[:2]
        found.append(Instruction(*instruction[:5], False) if source in seen else instruction)
        seen.add(source)
    return tuple(found)


class _Table:
    """Each page is worked out at its first use."""

    def __iter__(self) -> Iterator[Instruction]:
        return chain.from_iterable(map(page, PREFIXES))


# DD or FD before another prefix is not here: it does nothing, in 4 T-states.
INSTRUCTIONS: Iterable[Instruction] = _Table()

# The mnemonics whose last operand is the address that they go to.
BRANCHES = (*(mnemonic for mnemonic, flow in FLOWS.items() if flow is Flow.JUMP), "call")
