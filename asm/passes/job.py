"""What a build is given, and the caches that outlive it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from asm.encode.code import Encoded
from asm.encode.data import compile_data
from asm.encode.encoder import Encoder
from asm.expression import parse
from asm.layout import MemoryMap
from asm.passes.definitions import Body, Expansions
from asm.passes.hooks import Spellings
from asm.syntax.files import Files, KeptSources
from asm.syntax.keywords import DIRECTIVES, MNEMONICS, PLAIN
from asm.syntax.memo import Memo
from asm.syntax.parser import parse_file

Compiler: TypeAlias = Callable[[str, str, frozenset[str]], Encoded]  # name, operands, syntax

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
        self.memo = Memo()
        encode, data = Encoder(self.memo).encode, partial(compile_data, self.memo.of(parse))
        # For each word that starts plain code: its compiler, and its standard spelling.
        self.compilers: dict[str, tuple[Compiler, str]] = {
            spelling: (encode, word) if word in MNEMONICS else (data, DIRECTIVES[word])
            for word in PLAIN
            for spelling in (word, word.upper())
        }

    def trim(self) -> None:
        self.memo.trim()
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
    find_memory_map: Callable[[], MemoryMap | None]
    prelude: Sequence[str]
    flat: bool
    raw: bool
    lenient: bool
    trusted: Path | None
    reuse: Callable[..., None] | None  # `FileCache.read`, if files' results are to be kept

    @property
    def memory_map(self) -> MemoryMap | None:
        return self.find_memory_map()
