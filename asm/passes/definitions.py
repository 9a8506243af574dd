"""What a pass knows of each macro and STRUCT."""

from typing import NamedTuple, TypeAlias

from asm.encode.code import Fixup, ValueFormat
from asm.syntax.source import Site, Statement, text_of

Body: TypeAlias = tuple[Statement, ...]


class Expansion:
    """A body with one call's arguments in."""

    __slots__ = ("cost", "statements", "text")

    def __init__(self, statements: Body, cost: int) -> None:
        self.statements, self.text, self.cost = statements, text_of(statements), cost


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
    layout: "StructLayout | None"  # if it is itself a STRUCT
    is_list: bool  # several bytes of a BLOCK or TEXT, rather than one number


class Final(NamedTuple):
    """A STRUCT whose size is fixed, and its advice to one that is laid over it and too large."""

    name: str
    advice: str


class StructLayout:
    """`slots` are what initial values go to: a number, a TEXT's length, or a nested STRUCT."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.data = bytearray()
        self.defaults: dict[int, Fixup] = {}  # by offset; the trees are bound
        self.slots: list[tuple[int, ValueFormat | int | StructLayout]] = []
        self.named: list[Member] = []
        self.final: Final | None = None  # this one, or the one that it is laid over

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StructLayout) and vars(self) == vars(other)

    @property
    def size(self) -> int:
        return len(self.data)
