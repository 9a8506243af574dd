"""What one statement assembles to: its bytes, and the fixups in them still to be filled."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from asm.expression import Node
from asm.syntax.arithmetic import Number, whole
from asm.syntax.errors import SourceError


class ValueFormat:
    """How a value is stored. As in sjasmplus a byte takes -256 to 255, so that ~$80 fits."""

    __slots__ = ("help", "high", "low", "name", "opcodes", "size")

    def __init__(
        self,
        name: str,
        size: int,
        low: int,
        high: int,
        help: str = "",
        opcodes: Mapping[int, int] | None = None,  # for a number that selects the opcode
    ) -> None:
        self.name, self.size, self.low, self.high = name, size, low, high
        self.help, self.opcodes = help, opcodes


BYTE = ValueFormat(
    "a byte", 1, -0x100, 0xFF, "use a word, or write low(...) to keep only the low byte"
)
BRACKETED_BYTE = ValueFormat("a byte", 1, -0x100, 0xFF, "to read memory, go through a or (hl)")
WORD = ValueFormat("a word", 2, -0x10000, 0xFFFF, "write (...) & $FFFF to keep only the low word")
LOAD = ValueFormat("a word", 2, -0x10000, 0xFFFF, WORD.help)  # the address that ld reads from
STORE = ValueFormat("a word", 2, -0x10000, 0xFFFF, WORD.help)  # the address that ld writes to
TARGET = ValueFormat("an address", 2, -0x10000, 0xFFFF)  # of a call or jp
BUS_ADDRESS = ValueFormat("three bytes", 3, -0x1000000, 0xFFFFFF)
DOUBLE_WORD = ValueFormat("four bytes", 4, -0x100000000, 0xFFFFFFFF)
DISPLACEMENT = ValueFormat("an index offset", 1, -128, 127)
RELATIVE = ValueFormat("a relative jump", 1, -128, 127)

# A value still to be stored: its offset in the statement, kind, tree and text. There is one for
# most statements, so it is a bare tuple.
Fixup: TypeAlias = tuple[int, ValueFormat, Node, str]


class Shape(NamedTuple):
    """What many statements have in common."""

    t_states: int = 0
    t_states_taken: int = 0
    immediate: int = 0  # offset of the operand that `label+*` points at
    item_size: int = 0  # 0 for instructions
    struct: str = ""
    reserved: bool = False  # space whose contents nobody gave
    padding: bool = False  # from DS or ALIGN


class Encoded:
    __slots__ = ("data", "fixups", "shape")

    def __init__(self, data: bytes, fixups: Sequence[Fixup], shape: Shape) -> None:
        self.data = data
        self.fixups = fixups
        self.shape = shape


def store(
    data: bytearray,
    offset: int,
    kind: ValueFormat,
    number: Number,
    text: str,
    loss: type[SourceError] = SourceError,
) -> None:
    value = number if type(number) is int else whole(number)
    if kind.opcodes is not None:
        if value not in kind.opcodes:
            choices = ", ".join(map(str, kind.opcodes))
            raise SourceError(
                f"{value} is not {kind.name}",
                text,
                detail=f"must be one of {choices}",
                code="out-of-range",
            )
        data[offset] = kind.opcodes[value]
    elif not kind.low <= value <= kind.high:
        raise (SourceError if kind is DISPLACEMENT and not 0 < value < 256 else loss)(
            f"{value} does not fit in {kind.name}",
            text,
            detail=f"the range is {kind.low} to {kind.high}",
            help=kind.help,
            code="out-of-range",
        )
    elif kind.size == 1:
        data[offset] = value & 0xFF
    else:
        size = kind.size
        data[offset : offset + size] = (value & kind.high).to_bytes(size, "little")


def store_if_known(data: bytearray, start: int, fixup: Fixup, tree: Node) -> bool:
    """Fills a fixup of the statement at `start`, if its value fits and needs no address."""
    offset, kind, _, text = fixup
    if type(tree) is not int or kind is RELATIVE:
        return False
    try:
        store(data, start + offset, kind, tree, text)
    except SourceError:
        return False
    return True
