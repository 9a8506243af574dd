"""What a pass knows of each macro and STRUCT."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from asm import debuginfo
from asm.encode.code import Fixup, ValueFormat
from asm.syntax.source import Site, Statement

Body: TypeAlias = tuple[Statement, ...]


class Expansion(NamedTuple):
    """A body with one call's arguments in."""

    statements: Body
    has_glue: bool
    cost: int


Expansions: TypeAlias = dict[object, Expansion]  # by the arguments


class Macro(NamedTuple):
    name: str
    parameters: list[str]
    body: Body
    site: Site
    expansions: Expansions
    variadic: bool  # it takes any number of arguments


class Member(NamedTuple):
    """A named part of a STRUCT."""

    name: str  # "position.x" for a part of a nested one
    offset: int
    size: int
    layout: StructLayout | None  # if it is itself a STRUCT


class Final(NamedTuple):
    """A STRUCT whose size is fixed, and its advice to one that is laid over it and too large."""

    name: str
    advice: str


@dataclass
class StructLayout:
    """`slots` are what initial values go to: a number, a TEXT's length, or a nested STRUCT."""

    name: str
    data: bytearray = field(default_factory=bytearray)
    defaults: dict[int, Fixup] = field(default_factory=dict)  # by offset; the trees are bound
    slots: list[tuple[int, ValueFormat | int | StructLayout]] = field(default_factory=list)
    named: list[Member] = field(default_factory=list)
    final: Final | None = None  # this one, or the one that it is laid over

    @property
    def size(self) -> int:
        return len(self.data)

    def describe(self) -> debuginfo.Struct:
        leaves = [(name, at, size) for name, at, size, nested in self.named if not nested]
        return debuginfo.Struct(
            self.name, self.size, tuple(debuginfo.StructField(*f) for f in leaves)
        )
