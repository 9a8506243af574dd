"""Names from an editor, in any script and perhaps alike, as parts of symbols."""

from collections import Counter
from collections.abc import Sequence

from cart.assets.entry import as_word

MAX_WORD_LENGTH = 80


def latin_word(name: str) -> str:
    """As `as_word`, after spelling it in Latin letters: "Бег 1" is beg_1."""
    if not name.isascii():
        from anyascii import anyascii

        name = anyascii(name[:MAX_WORD_LENGTH])
    return as_word(name)[:MAX_WORD_LENGTH]


def distinct_words(words: Sequence[str], suffix: str) -> list[str]:
    """Later words of a kind get _2, _3 and so on. Each also takes its name with `suffix`."""
    wanted, taken, result = set(words), {suffix.lstrip("_")}, []
    uses = Counter[str]()
    for word in words:
        unique = word
        while {unique, unique + suffix} & taken or (unique != word and unique in wanted):
            uses[word] += 1
            unique = f"{word}_{uses[word] + 1}"
        taken |= {unique, unique + suffix}
        result.append(unique)
    return result
