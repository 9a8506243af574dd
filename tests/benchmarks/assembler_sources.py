"""Generated Z80 source for the benchmarks."""

import random

BYTES = ("a", "b", "c", "d", "e", "h", "l")
PAIRS = ("bc", "de", "hl")
VERBS = ("move", "draw", "scan", "copy", "test", "load", "fade", "aim", "sort", "hit")


def statement(pick, routines, constants, own_label, variables=()):
    """One line that both we and pyz80 take."""
    byte, pair, number = pick.choice(BYTES), pick.choice(PAIRS), pick.randrange(256)
    routine, constant = pick.choice(routines), pick.choice(constants)
    variable = pick.choice(variables) if variables else routine
    index = f"({pick.choice(('ix', 'iy'))}+{pick.randrange(128)})"
    return pick.choice(
        (
            f"ld {byte},{pick.choice(BYTES)}",
            f"ld {byte},{number}",
            f"ld {byte},{constant}",
            f"ld {pair},0x{pick.randrange(65536):04X}",
            f"ld {pair},{routine}+{number}",
            f"ld a,({variable})",
            f"ld ({variable}+1),hl",
            f"ld {byte},{index}",
            f"ld {index},{byte}",
            f"{pick.choice(('and', 'or', 'xor', 'cp', 'sub'))} {number}",
            f"add a,{constant}*2+{number}" if number < 64 else f"add a,{byte}",
            f"{pick.choice(('inc', 'dec'))} {pick.choice(BYTES + PAIRS)}",
            f"{pick.choice(('push', 'pop'))} {pair}",
            f"{pick.choice(('bit', 'set', 'res'))} {number & 7},{pick.choice((byte, index))}",
            f"call {routine}",
            f"jp {pick.choice(('z', 'nz', 'c', 'nc'))},{routine}",
            f"jr nz,{own_label}",
            f"db {number},{pick.randrange(256)},{pick.randrange(256)}",
            f"dw {routine}",
        )
    )


def varied(lines, seed=1):
    """Routines of random statements, most with a comment. Few lines repeat."""
    pick = random.Random(seed)
    routines = [f"{pick.choice(VERBS)}_{n}" for n in range(lines // 14)]
    constants = [f"LIMIT_{n}" for n in range(lines // 14)]
    text = [" org 0"]
    text += [f"{name}: equ {pick.randrange(96)}" for name in constants]
    for count, routine in enumerate(routines):
        if lines > 20_000 and count % 1400 == 0:  # more than the CPU sees at once
            text.append(" ent\n disp 0" if count else " disp 0")
        text.append(f"{routine}:")
        for _ in range(12):
            comment = f" ; {pick.choice(VERBS)} {pick.randrange(9999)}" * (pick.random() < 0.6)
            text.append(f"    {statement(pick, routines, constants, routine)}{comment}")
    return "\n".join(text) + "\n"
