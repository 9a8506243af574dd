"""Words for symbols, from names that may clash."""

from collections.abc import Iterable

from cart.assets.entry import as_word
from cart.assets.names import latin_word


def word_for(name: str) -> str:
    """A name that has no letter from a to z is spelt in them first."""
    return as_word(name) if any(map(str.isalpha, as_word(name))) else latin_word(name)


class Names:
    """A word that is taken gets a number, from 2."""

    def __init__(self, reserved: Iterable[str]) -> None:
        self._uses = dict.fromkeys(reserved, 1)

    def take(self, word: str) -> str:
        unique = word
        while unique in self._uses:
            self._uses[word] += 1
            unique = f"{word}_{self._uses[word]}"
        self._uses[unique] = 1
        return unique
