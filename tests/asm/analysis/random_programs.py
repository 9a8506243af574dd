"""Programs of random instructions, labels and contracts."""

from asm.analysis.contracts import Trick
from asm.z80.instructions import INSTRUCTIONS

LABELS = 8
ANY = [str(each) for each in INSTRUCTIONS if each.canonical and each.mnemonic not in ("jr", "djnz")]
COMMON = [
    *("call nn", "call z,nn", "jp nn", "jp nc,nn", "ret", "ret z", "jp (hl)", "ld hl,nn", "twice"),
    *("push hl", "pop hl", "push af", "pop bc", "out (0),a", "ld a,n", "db n", "dw nn", "djnz $"),
    *("ld (cell),hl", "ld ix,cell", "ldir", "section home", "section banked", "ld b,n", "ds 3"),
]
COMMENTS = ["in: hl, a = {x}", "out: carry, de", "uses: bc", "Uses hl.", "uses: q{"]
COMMENTS += [f"flow: {trick.value}" for trick in Trick]


def random_source(rng):
    lines = [f" {rng.choice(rng.choice([ANY, COMMON, COMMON]))}" for _ in range(60)]
    for number in range(LABELS):
        comments = "".join(f"; {each}\n" for each in rng.sample(COMMENTS, rng.randrange(3)))
        lines.insert(rng.randrange(len(lines)), f"{comments}at_{number}:")
    lines = [
        line.replace("nn", f"at_{rng.randrange(LABELS)}").replace("+d", "+1")
        .replace(",n", ",2").replace(" n", " 2").replace("(n)", "(0)")
        if line[0] == " " and line != " nop" and " nc" not in line and " nz" not in line
        else line.replace("nn", "at_0")
        for line in lines
    ]  # fmt: skip
    lines = [line for line in lines if not line.startswith(" ld (at_")]
    macro = (
        f"; Uses a.\n macro twice\n {rng.choice(COMMON[:7]).replace('nn', 'at_1')}\n inc l\n endm"
    )
    return "\n".join([macro, *lines, " section ram", "cell: ds 5"])
