"""The registers and flags that the analysis follows."""

from collections.abc import Iterable
from functools import cache, lru_cache

from asm.analysis.contracts import FLAGS, REGISTERS, spelt
from asm.z80.effects import parts

# A place is an index into this. The last two are not registers, but change as one does.
NAMES = (*REGISTERS, *FLAGS, *(f"{name}'" for name in (*"abcdehl", *FLAGS)), "bank", "return")
PLACES = {name: place for place, name in enumerate(NAMES)}
VISIBLE = range(len(REGISTERS) + len(FLAGS))  # what contracts speak of
A, C, H, BANK, RETURN = (PLACES[name] for name in ("a", "c", "h", "bank", "return"))
FLAG_PLACES = frozenset(range(len(REGISTERS), len(VISIBLE)))
_PAIRS = ("af", "bc", "de", "hl", "ix", "iy", "af'", "bc'", "de'", "hl'")


@lru_cache(maxsize=1 << 10)
def places(*names: str) -> tuple[int, ...]:
    """The places that the analysis follows, of some registers, pairs and flags."""
    return tuple(PLACES[part] for part in parts(names) if part in PLACES)


def spoken(held: Iterable[int]) -> str:
    """Some places, as a message names them."""
    names = [NAMES[place] for place in held]
    other_set = [f"{each}'" for each in spelt(name[:-1] for name in names if name[-1] == "'")]
    *first, last = [*spelt(names), *other_set] or [""]
    return f"{', '.join(first)} and {last}" if first else last


@cache
def pair_of(place: int) -> str:
    return next((pair for pair in _PAIRS if place in places(pair)), "")
