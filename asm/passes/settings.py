"""The syntax that is in force, as OPT and ENCODING set it, and the code that is known in it."""

from asm.passes.job import Caches
from asm.syntax.literals import to_dos_code_page


class SourceSettings:
    """The letters are those of OPT --syntax, and more: "r" for --reversepop, "d" for DOS strings,
    "c" where a word such as `Hl` is a name, and "1" for --dirbol.
    """

    def __init__(self, caches: Caches, letters: frozenset[str]) -> None:
        self.pushed: list[frozenset[str]] = []
        self.shadowed = False  # a macro or STRUCT has a keyword's name
        self._caches = caches
        self.set(letters)

    def set(self, letters: frozenset[str]) -> None:
        self.letters = letters
        self.subwords = "s" not in letters
        self.code_letters = letters - {"s", "1"}
        self.codes = {} if self.shadowed else self._caches.codes.setdefault(self.code_letters, {})
        self.compilers = {} if self.shadowed or "d" in letters else self._caches.compilers

    def shadow(self) -> None:
        """From now on, code is not known by its text alone."""
        self.shadowed = True
        self.set(self.letters)

    def encoded(self, text: str) -> str:
        """Operands with their strings in the ENCODING that is in force."""
        return to_dos_code_page(text) if "d" in self.letters else text
