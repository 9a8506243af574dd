"""Notes and lengths as MML spells them."""

WHOLE = 192  # ticks in a whole note
NOTE_NAMES = ("c", "c+", "d", "d+", "e", "f", "f+", "g", "g+", "a", "a+", "b")
_PLAIN = {WHOLE // n: str(n) for n in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 192)}
LENGTHS = {ticks * 3 // 2: f"{_PLAIN[ticks]}." for ticks in (96, 48, 24, 12, 6)} | _PLAIN


def spelt(ticks: int) -> str:
    """A length, tied together from as few as come easily."""
    parts = []
    while ticks not in LENGTHS:
        fitting = sorted((n for n in LENGTHS if n < ticks), reverse=True)
        plain = [n for n in fitting if n % 3 == 0 or ticks % 3]  # no triplets in straight time
        part = next((n for n in plain if ticks - n in LENGTHS), plain[0])
        parts.append(LENGTHS[part])
        ticks -= part
    return "^".join([*parts, LENGTHS[ticks]])


def octave_marks(change: int) -> str:
    return ">" * change + "<" * -change
