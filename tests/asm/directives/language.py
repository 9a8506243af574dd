"""The sources in cases/, whole and damaged.

Each is named for its rule, and has its `bytes`, or the `line` and some words of its one `error`.
"""

import random
import tomllib
from pathlib import Path

from asm.syntax.keywords import KEYWORDS

CASES = {
    f"{path.stem}: {name}": case
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text("utf-8")).items()
}
RIGHT = {name: case for name, case in CASES.items() if "bytes" in case}
WRONG = {name: case for name, case in CASES.items() if name not in RIGHT}


def mutations(count, seed):
    """Working sources, with words swapped for troublesome ones."""
    pick = random.Random(seed)
    sources = [case["source"].rstrip().replace("\n", " | ") for case in RIGHT.values()]
    sources += [" section ram | v dw ? |  section banked, bank 2, optional | f d24 bus(v), $$f"]
    sources += [" device zxspectrum128 |  mmu 3 n, 1, $c000 | f db $$f |  savebin a, f, 1"]
    words = [*sorted(KEYWORDS), *",:;'\"(){}[]<>=$#%&.@!?_\\*+-/\n\t\0é²٣", " _ ", "1.5", "1_f"]
    words += ["cycles(x,f)", "sizeof", "exist", "bank(", "$$$", "-1", "99", "(ix+", "hl", "x"] * 4
    for _ in range(count):
        parts = " | ".join(pick.sample(sources, 2)).replace(" | ", " \n").split(" ")
        for _ in range(pick.randint(1, 4)):
            index = pick.randrange(len(parts))
            word, old = pick.choice(words if pick.random() < 0.7 else parts), parts[index]
            parts[index] = pick.choice((word, word + old, old + word, ""))
        yield " ".join(parts).encode()
