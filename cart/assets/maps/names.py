"""Words for symbols, from names that may clash."""

from collections.abc import Iterable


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
