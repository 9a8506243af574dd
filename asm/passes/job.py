"""What a build is given, and the caches that outlive it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from asm.encode.code import Encoded
from asm.layout import MemoryMap
from asm.passes.definitions import Body, Expansions
from asm.passes.hooks import Spellings
from asm.syntax.files import Files, KeptSources
from asm.syntax.parser import parse_file

_MAX_FILES = 1024
_MAX_CODES = 300_000
_MAX_BODIES = 2048


class Caches:
    """Results that depend on text alone, kept between builds so that only new text is parsed."""

    def __init__(self, spellings: Spellings) -> None:
        self.parse = partial(parse_file, spellings.prepare)
        self.sources: KeptSources = {}
        self.codes: dict[frozenset[str], dict[str, Encoded]] = {}  # by syntax, then by statement
        self.expansions: dict[Body, Expansions] = {}
        self.variadic: dict[tuple[Body, tuple[str, ...]], bool] = {}  # by body and parameters

    def trim(self) -> None:
        if len(self.sources) > _MAX_FILES:
            self.sources.clear()
        if sum(map(len, self.codes.values())) > _MAX_CODES:
            self.codes.clear()
        if len(self.expansions) > _MAX_BODIES:
            self.expansions.clear()
            self.variadic.clear()


class Job(NamedTuple):
    """One build. `asm.assembler.Options` explains the fields."""

    files: Files
    caches: Caches
    spellings: Spellings
    foreign_directives: Callable[[], Mapping[str, Callable[..., None]]]  # given a Pass and text
    defines: Mapping[str, str]
    memory_map: MemoryMap | None
    prelude: Sequence[str]
    flat: bool
    raw: bool
    lenient: bool
    reuse: Callable[..., None] | None  # `FileCache.read`, if files' results are to be kept
