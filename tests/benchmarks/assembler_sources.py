"""Generated Z80 source for the assembler's benchmark."""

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


def game(lines, seed=1):
    """Files shaped like a game: macros, STRUCTs, sections, and references to later routines."""
    pick = random.Random(seed)
    routines = [f"{pick.choice(VERBS)}_{n}" for n in range(lines // 20)]
    constants = [f"LIMIT_{n}" for n in range(200)]
    main = [" opt --syntax=s", *(f"{name} equ {pick.randrange(96)}" for name in constants)]
    main.append("""
    struct Actor
x   word
y   word
    ends
    macro poke address, value
    ld a,value
    ld (address),a
    endm
    macro wait count
    if count > 1
    ld b,count
.spin djnz .spin
    endif
    endm
    macro spawn actor, column, row
    ld hl,column*8
    ld (actor _ .x),hl
    poke actor _ .y, row
    endm""")
    main += [f" dw {routine}" for routine in routines]
    files, actors = {}, [f"{routine}_actor" for routine in routines]
    for count, routine in enumerate(routines):
        text = files.setdefault(f"part{count // 25}.asm", [])
        text += [" section ram, optional", f"{routine}_actor Actor"]
        text += [" section banked, optional, bank 1" if count % 2 else " section home, optional"]
        text += [f"{routine}:", ".loop"]
        text += [f" spawn {routine}_actor, {pick.randrange(40)}, {pick.randrange(30)}"]
        text += [f" poke {pick.choice(routines)}_actor, {pick.choice(constants)}" for _ in "ab"]
        text += [f" wait {pick.randrange(8)}"]
        text += [f" {statement(pick, routines, constants, '.loop', actors)}" for _ in range(10)]
    main += [f' include "{name}"' for name in files]
    return {name: "\n".join(text) + "\n" for name, text in {"main.asm": main, **files}.items()}
