"""What a pass is given: the job, the readings that earlier passes settled, and the caches."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from asm.encode.code import Code
from asm.link.layout import MemoryMap
from asm.syntax.files import Files

SizeKey: TypeAlias = tuple[str, str]  # a file's name, and an expression in it
Sizes: TypeAlias = Mapping[SizeKey, int]

_MAX_CODES = 300_000
_MAX_BODIES = 2048


class Caches:
    """Results that depend on text alone, kept between builds so that only new text is parsed."""

    def __init__(self) -> None:
        self.codes: dict[frozenset[str], dict[str, Code]] = {}  # by syntax, then by statement
        self.expansions: dict[object, dict[object, Any]] = {}  # by a macro's body, then arguments

    def trim(self) -> None:
        if sum(map(len, self.codes.values())) > _MAX_CODES:
            self.codes.clear()
        if len(self.expansions) > _MAX_BODIES:
            self.expansions.clear()


class Job(NamedTuple):
    """One build. `asm.assembler.Options` explains the fields."""

    files: Files
    caches: Caches
    defines: Mapping[str, str]
    memory_map: MemoryMap | None
    prelude: Sequence[str]
    flat: bool
    raw: bool
    lenient: bool
