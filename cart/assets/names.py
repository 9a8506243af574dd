"""Names from an editor, in any script and perhaps alike, as parts of symbols."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

MAX_WORD_LENGTH = 80


def composed(text: str) -> str:
    """With each accent joined to its letter. macOS may hand them over apart."""
    return unicodedata.normalize("NFC", text)


def as_word(name: str) -> str:
    """Only its letters from a to z and its digits: "Tile Layer 1" is tile_layer_1."""
    return re.sub(r"[^a-z0-9]+", "_", composed(name).lower()).strip("_")


def latin_word(name: str) -> str:
    """As `as_word`, after spelling it in Latin letters: "Бег 1" is beg_1."""
    if not name.isascii():
        from anyascii import anyascii

        name = anyascii(composed(name)[:MAX_WORD_LENGTH])
    return as_word(name)[:MAX_WORD_LENGTH]


def word_for(name: str) -> str:
    """For a name in a map. It is spelt in Latin letters only if it has none from a to z."""
    return as_word(name) if any(map(str.isalpha, as_word(name))) else latin_word(name)


class UniqueWords:
    """Gives out each word once. One that is taken gets a number, from 2."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._uses = dict.fromkeys(reserved, 1)

    def take(self, word: str) -> str:
        unique = word
        while unique in self._uses:
            self._uses[word] += 1
            unique = f"{word}_{self._uses[word]}"
        self._uses[unique] = 1
        return unique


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
