"""The vocabulary in which each device's registers and ports are described."""

from collections.abc import Iterator
from typing import NamedTuple


class Type(NamedTuple):
    """A little-endian number format."""

    name: str
    size: int
    signed: bool = False
    fraction_bits: int = 0

    def read(self, data: bytes) -> int:
        return int.from_bytes(data[: self.size], "little", signed=self.signed)

    def write(self, value: int) -> bytes:
        return value.to_bytes(self.size, "little", signed=self.signed)


U8 = Type("u8", 1)
S8 = Type("s8", 1, signed=True)
U16 = Type("u16", 2)
S16 = Type("s16", 2, signed=True)
U32 = Type("u32", 4)
S32 = Type("s32", 4, signed=True)
ADDRESS = Type("address", 3)  # on the bus
COLOUR = Type("colour", 3)  # red, green, blue
SCALE = Type("8.8", 2, fraction_bits=8)
FIXED = Type("16.16", 4, signed=True, fraction_bits=16)


class Bits(NamedTuple):
    """Part of a field. In record `layer`, bits `kind` give LAYER_KIND (the mask),
    LAYER_KIND_SHIFT, and LAYER_KIND_BITMAP and so on for each of `values`, ready shifted."""

    name: str
    low: int
    doc: str
    width: int = 1
    values: tuple[str, ...] = ()

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.low


class Field(NamedTuple):
    name: str
    type: Type
    doc: str
    reset: int = 0
    bits: tuple[Bits, ...] = ()


class Record(NamedTuple):
    """Fields laid end to end: `struct layer` in C, STRUCT `Layer` in Z80."""

    name: str
    doc: str
    fields: tuple[Field, ...]
    padded_size: int = 0

    @property
    def used_size(self) -> int:
        return sum(field.type.size for field in self.fields)

    @property
    def size(self) -> int:
        return max(self.padded_size, self.used_size)

    @property
    def struct_name(self) -> str:
        return self.name.title().replace("_", "")

    def layout(self) -> Iterator[tuple[int, Field]]:
        """Each field with its offset."""
        offset = 0
        for field in self.fields:
            yield offset, field
            offset += field.type.size

    def offset(self, name: str) -> int:
        return {field.name: offset for offset, field in self.layout()}[name]

    def pack(self, **values: int) -> bytes:
        """Fields left out are 0. A value that does not fit raises OverflowError."""
        data = b"".join(field.type.write(values.pop(field.name, 0)) for field in self.fields)
        if values:
            raise TypeError(f"{self.struct_name} has no field {', '.join(values)}")
        return data.ljust(self.size, b"\0")

    def unpack(self, data: bytes, start: int = 0) -> dict[str, int]:
        """The record that begins at `start`, by field name."""
        own = data[start : start + self.used_size]
        if len(own) < self.used_size:
            raise ValueError(f"{self.struct_name} takes {self.used_size} bytes, not {len(own)}")
        return {field.name: field.type.read(own[offset:]) for offset, field in self.layout()}


class RegisterBlock:
    """A record that lies in the register page, `count` times over.

    Record `math` gives MATH and MATH_X; counted record `layer` gives LAYER0 and LAYER0_DEPTH.
    """

    def __init__(self, record: Record, address: int, count: int = 1, first: int = 0) -> None:
        self.record = record
        self.address = address  # as the CPU sees it
        self.count = count
        self.first = first  # the number in the first copy's name

    def instances(self) -> Iterator[tuple[str, int]]:
        """Each copy's name and address."""
        for n in range(self.count):
            number = str(self.first + n) if self.count > 1 else ""
            yield self.record.name.upper() + number, self.address + n * self.record.size


class Constant(NamedTuple):
    name: str
    value: int
    doc: str


class Port(NamedTuple):
    """`commands` are the values that mean something when written to it."""

    name: str
    number: int
    doc: str
    commands: tuple[Constant, ...] = ()


class Device(NamedTuple):
    """`records` are the layouts that it reads from anywhere on the bus."""

    name: str
    blocks: tuple[RegisterBlock, ...] = ()
    records: tuple[Record, ...] = ()
    ports: tuple[Port, ...] = ()
    constants: tuple[Constant, ...] = ()

    @property
    def all_records(self) -> tuple[Record, ...]:
        return (*(block.record for block in self.blocks), *self.records)

    def names(self) -> Iterator[tuple[str, int]]:
        """Every named number: the same in Python, C, Z80 and the manual."""
        for block in self.blocks:
            for name, address in block.instances():
                yield name, address
                for offset, field in block.record.layout():
                    yield f"{name}_{field.name.upper()}", address + offset
        for record in self.all_records:
            for bits in (bits for field in record.fields for bits in field.bits):
                name = f"{record.name}_{bits.name}".upper()
                yield name, bits.mask
                yield f"{name}_SHIFT", bits.low
                for n, value in enumerate(bits.values):
                    yield f"{name}_{value.upper()}", n << bits.low
        for port in self.ports:
            yield port.name, port.number
            yield from ((command.name, command.value) for command in port.commands)
        yield from ((constant.name, constant.value) for constant in self.constants)
