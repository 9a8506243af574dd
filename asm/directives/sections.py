"""The directives that say where bytes go: SECTION, ORG, DISP, and space with DS and ALIGN."""

from asm.encode.code import BYTE, Encoded, Shape, store
from asm.encode.data import byte_values
from asm.layout import Region
from asm.passes.engine import Handlers, Pass
from asm.passes.output import MAX_BLOCKS, Block, Origin
from asm.syntax.errors import SourceError, Truncation
from asm.syntax.statements import split_operands, split_operation, take_operands

MAX_ADDRESS = 1 << 22

_OPTIONS = ("align", "optional", "bank", "name", "at_end", "together")


def space_shape(reserved: bool, item_size: int = 1, struct: str = "") -> Shape:
    return Shape(0, 0, 0, item_size, struct, reserved, not struct)


def _open(state: Pass, block: Block) -> None:
    if len(state.output.blocks) >= MAX_BLOCKS:
        raise SourceError(f"there are more than {MAX_BLOCKS:,} sections and ORGs", code="limit")
    state.output.blocks.append(block)
    state.output.switch(block.origin)


def _twin(state: Pass, region: Region | None) -> Block | None:
    """The block about to open, as the last pass placed it: the best guess at its address."""
    earlier = state.evaluator.previous.blocks if state.evaluator.previous else []
    index = len(state.output.blocks)
    return earlier[index] if index < len(earlier) and earlier[index].region is region else None


def _region(state: Pass, kind: str) -> Region:
    if not (memory_map := state.job.memory_map):
        raise SourceError("sections need a memory map, and this build has none", code="bad-section")
    if not state.evaluator.previous:
        state.evaluator.memory_map = memory_map  # a flat build has guessed without one so far
    regions = {region.kind: region for region in memory_map.regions}
    if kind.lower() not in regions:
        raise SourceError(
            f"there is no kind of section called '{kind}'",
            kind,
            help=f"the kinds are {', '.join(regions)}",
            code="bad-section",
        )
    return regions[kind.lower()]


def _section(state: Pass, operands: str) -> None:
    """section := "SECTION" kind {"," option}
    option := "align" n | "optional" | "at_end" | "together" | "bank" n | "name" word
    """
    kind, *options = (operand.strip() for operand in split_operands(operands))
    region = _region(state, kind)
    block = Block(
        region, region.start if region.cpu_start is None else region.cpu_start, state.site
    )
    block.bus = region.start
    if twin := _twin(state, region):
        block.bus, block.origin.base = twin.bus, twin.origin.base
    state.output.resumed.append((state.output.origin, state.symbols.parent))
    _open(state, block)
    for option in options:
        word, value = split_operation(option)
        word = word.lower()
        if word == "align":
            block.alignment = _alignment(state, value)
        elif word == "bank" and not region.ram:
            block.bank = state.number(value)
        elif word == "name" and value:
            block.name = value.strip('"')
        elif word == "optional" and not value:
            block.kept = False
        elif word == "at_end" and region.ram and not value:
            block.at_end = True
        elif word == "together" and region.switched and not value:
            block.together = True
        else:
            usage = (
                "align N, optional, name WORD, in ROM bank N, banked together, and in RAM at_end"
            )
            raise SourceError(
                f"a section takes {usage}; not '{option}'",
                word,
                choices=_OPTIONS,
                code="bad-section",
            )
    if block.together and block.bank is not None:
        raise SourceError("a section takes `together` or `bank N`, not both", code="bad-section")
    block.origin.base += -block.origin.base % block.alignment


def _endsection(state: Pass, _: str) -> None:
    if not state.output.resumed:
        raise SourceError("this ENDSECTION has no SECTION", code="unbalanced-block")
    origin, state.symbols.parent = state.output.resumed.pop()
    state.catch_up(origin.block)
    state.output.switch(origin)


def _address(state: Pass, text: str) -> int:
    address = state.number(text)
    if not -0x8000 <= address < MAX_ADDRESS:
        raise SourceError(f"{address} is not an address", text, code="out-of-range")
    return address & 0xFFFF if address < 0 else address


def org(state: Pass, operands: str) -> None:
    """Inside DISP, ORG moves only the addresses, as in sjasmplus."""
    text, page = take_operands(operands, 1, 2, "ORG address")
    address, block = _address(state, text), state.output.origin.block
    opened = None
    if state.output.origin is block.origin:
        state.output.resumed.clear()
        opened = block = Block(None, address, state.site)
        if (twin := _twin(state, None)) and twin.origin.base == address:
            block.bus = twin.bus
        _open(state, block)
    else:
        state.output.switch(Origin(block, address - len(block.data)))
    for dialect in state.dialects.values():
        dialect.org(page, opened)


def _disp(state: Pass, operands: str) -> None:
    block = state.output.origin.block
    if state.output.origin is not block.origin:
        message, hint = "DISP does not nest, so this is ignored", "close the last one with ENT"
        raise SourceError(
            message,
            help=hint,
            severity="error" if block.region else "warning",
            code="unbalanced-block",
        )
    text, page = take_operands(operands, 1, 2, "DISP address")
    block.displaced = True
    state.output.switch(Origin(block, _address(state, text) - len(block.data)))
    for dialect in state.dialects.values():
        dialect.disp(page)


def _ent(state: Pass, _: str) -> None:
    if state.output.origin is state.output.origin.block.origin:
        raise SourceError("this ENT has no DISP", code="unbalanced-block")
    state.output.switch(state.output.origin.block.origin)
    for dialect in state.dialects.values():
        dialect.disp("")


def fill(state: Pass, size: int, text: str) -> bytes:
    """`size` bytes that begin as `text` lists them; its last byte fills the rest."""
    if size < 0:
        raise SourceError(f"cannot reserve {size} bytes", code="out-of-range")
    state.output.make_room(size)
    if not text:
        return bytes(size)
    values = list(byte_values(state.settings.encoded(text)))
    data = bytearray(len(values))
    for index, (node, written) in enumerate(values):
        value = state.settle(state.bind(node))
        try:
            store(data, index, BYTE, value, written, Truncation)
        except Truncation as loss:
            loss.severity = "warning" if state.job.lenient else "error"
            state.report(loss)
            data[index] = value & 0xFF
    if len(data) > max(size, 1):
        raise SourceError(f"{len(data)} bytes do not fit in {size}", text, code="out-of-range")
    return bytes(data[:size].ljust(size, data[-1:] or b"\0"))


def _ds(state: Pass, operands: str) -> None:
    """ds := "DS" size ["," bytes]"""
    size, *rest = split_operands(operands)
    data = fill(state, state.size(size), ",".join(rest))
    shape = space_shape(not rest)
    for word in map(str.strip, size.split("*")):
        layout = state.structs.get(state.symbols.module + word) or state.structs.get(word)
        if layout and layout.size and len(data) % layout.size == 0:
            shape = space_shape(not rest, layout.size, layout.name)
    state.emit(Encoded(data, (), shape))


def _alignment(state: Pass, text: str) -> int:
    alignment = state.number(text)
    if not 0 < alignment <= 0x10000 or alignment & (alignment - 1):
        raise SourceError(
            f"cannot align to {alignment}",
            text,
            detail="not a power of two up to 65536",
            code="out-of-range",
        )
    return alignment


def padding(state: Pass, operands: str, address: int) -> tuple[int, bytes, bool]:
    """ALIGN's boundary, the bytes that reach it from an address, and whether they are unset."""
    boundary, value = take_operands(operands, 0, 2, "ALIGN boundary[, fill]")
    alignment = _alignment(state, boundary or "4")
    return alignment, fill(state, -address % alignment, value), not value


def _align(state: Pass, operands: str) -> None:
    """A section takes on the widest alignment asked for inside it."""
    block = state.output.origin.block
    movable = block.region and state.output.origin is block.origin
    address = len(block.data) + (0 if movable else state.output.origin.base)
    alignment, data, reserved = padding(state, operands, address)
    if movable:
        block.alignment = max(block.alignment, alignment)
    state.emit(Encoded(data, (), space_shape(reserved, 0)))


HANDLERS: Handlers = {
    "section": _section,
    "endsection": _endsection,
    "org": org,
    "disp": _disp,
    "ent": _ent,
    "ds": _ds,
    "align": _align,
}
