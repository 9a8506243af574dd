"""The data directives whose size does not depend on any symbol."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from asm.encode.code import BUS_ADDRESS, BYTE, DOUBLE_WORD, WORD, Encoded, Shape, ValueFormat, store
from asm.expression import Node, combine, parse, parse_start
from asm.syntax.arithmetic import BINARY, Number, whole
from asm.syntax.errors import SourceError
from asm.syntax.literals import whole_string
from asm.syntax.pattern import Pattern
from asm.syntax.statements import split_operands

Parse: TypeAlias = Callable[[str], Node]

KINDS = {"db": BYTE, "dw": WORD, "d24": BUS_ADDRESS, "dd": DOUBLE_WORD}
SHAPES = {size: Shape(item_size=size) for size in (1, 2, 3, 4)}

_UNSET = Pattern(r"\?(?:\s*,\s*\?)*")
_QUOTED = Pattern(r"""(["']).*\1""")
_ZEROS = str.maketrans("-._", "000")


def byte_values(
    text: str, offset: Node = 0, *, mark_ends: bool = False
) -> Iterator[tuple[Node, str]]:
    """Each byte of a list of strings and expressions, with the text that it came from."""
    for written in split_operands(text):
        operand = written.strip()
        string = whole_string(operand) if operand[:1] in ("'", '"') else None
        values: list[Node] = [parse(operand)] if string is None else list(string)
        if offset != 0 and string and type(offset) is int:
            values = [(byte + offset) & 0xFF for byte in string]
        elif offset != 0:
            values = [combine(_plus_offset, value, offset) for value in values]
        if mark_ends and string and (len(string) > 1 or operand[0] == '"'):
            values[-1] = combine(BINARY["|"][1], values[-1], 0x80)
        for value in values:
            yield value, operand


def _code(kind: ValueFormat, values: Iterable[tuple[Node, str]]) -> Encoded:
    data, fixups, blank = bytearray(), [], bytes(kind.size)
    for value, text in values:
        if kind is BYTE and type(value) is int and 0 <= value <= 0xFF:
            data.append(value)
            continue
        offset = len(data)
        data += blank
        if type(value) is int and kind.low <= value <= kind.high:
            store(data, offset, kind, value, text)
        else:
            fixups.append((offset, kind, value, text))
    return Encoded(bytes(data), fixups, SHAPES[kind.size])


def _bytes(parse: Parse, text: str) -> Encoded:
    if "'" in text or '"' in text:
        string = whole_string(text)
        return _code(BYTE, byte_values(text)) if string is None else Encoded(string, (), SHAPES[1])
    operands = split_operands(text) if "(" in text else text.split(",")
    values = list(map(parse, operands))
    try:
        return Encoded(bytes(values), (), SHAPES[1])
    except (TypeError, ValueError):
        return _code(BYTE, zip(values, operands, strict=True))


def _numbers(parse: Parse, kind: ValueFormat, text: str) -> Encoded:
    operands = split_operands(text) if "," in text else [text]
    return _code(kind, zip(map(parse, operands), operands, strict=True))


def _zero_ended(text: str) -> Encoded:
    return _code(BYTE, [*byte_values(text), (0, "")])


def _counted(text: str) -> Encoded:
    values = list(byte_values(text))
    return _code(BYTE, [(len(values), text), *values])


def _plus_offset(byte: Number, offset: Number) -> int:
    """The sum wraps, as in sjasmplus, but the byte itself must fit."""
    store(bytearray(1), 0, BYTE, byte, "")
    return whole(byte + offset) & 0xFF


def _shifted(ending: str, text: str) -> Encoded:
    """abyte := offset bytes"""
    offset, rest = parse_start(text)
    values = list(byte_values(rest.removeprefix(","), offset, mark_ends=ending == "c"))
    return _code(BYTE, [*values, (0, "")] if ending == "z" else values)


def _graphics(text: str) -> Encoded:
    pixels = "".join((text[1:-1] if _QUOTED.fullmatch(text) else text).split())
    if not pixels or len(pixels) % 8:
        raise SourceError(f"dg takes eight characters a byte, and here are {len(pixels)}", text)
    bits = re.sub(r"[^-._]", "1", pixels).translate(_ZEROS)
    return Encoded(int(bits, 2).to_bytes(len(bits) // 8, "big"), (), SHAPES[1])


def _hexadecimal(text: str) -> Encoded:
    try:
        return Encoded(bytes.fromhex(re.sub("[\"',]", " ", text) or "?"), (), SHAPES[1])
    except ValueError:
        raise SourceError("dh takes pairs of hexadecimal digits", text) from None


_OTHERS: dict[str, Callable[[str], Encoded]] = {
    "dz": _zero_ended,
    "dc": lambda text: _code(BYTE, byte_values(text, mark_ends=True)),
    "dp": _counted,
    "abyte": partial(_shifted, ""),
    "abytec": partial(_shifted, "c"),
    "abytez": partial(_shifted, "z"),
    "dg": _graphics,
    "dh": _hexadecimal,
}


def compile_data(parse: Parse, name: str, text: str, _: frozenset[str]) -> Encoded:
    """`parse` is `expression.parse`, remembering its results."""
    if name not in KINDS:
        return _OTHERS[name](text)
    if text[:1] == "?" and _UNSET.fullmatch(text):
        size = KINDS[name].size
        return Encoded(bytes(size * text.count("?")), (), Shape(item_size=size, reserved=True))
    return _bytes(parse, text) if name == "db" else _numbers(parse, KINDS[name], text)
