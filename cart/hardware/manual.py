"""The register table as the manual's page: `python -m cart.hardware.manual`."""

from collections.abc import Iterable, Iterator

from cart.hardware import DEVICES
from cart.hardware.diagrams import field_diagram
from cart.hardware.schema import Bits, Device, Record

INTRODUCTION = """\
# Registers and ports

`include "koma.inc"` defines every name on this page, and so does the library. `koma docs NAME`
shows one of them. `make docs` generates the page from `cart/hardware`.

A register is named for its block and field, as in `LAYER2_SCROLL_X`. Each record is also a
STRUCT, so `Sprite.angle` is an offset and `Sprite` a size. A group of bits gives a mask
(`LAYER_BLEND`), a shift (`LAYER_BLEND_SHIFT`) and its values ready to combine with `|`
(`LAYER_BLEND_ADD`). Numbers are little-endian, an `address` is three bytes on the bus, and
registers are 0 at power-on unless a value is given.
"""


def manual() -> str:
    return "\n".join([INTRODUCTION, *(part for device in DEVICES for part in _device(device))])


def descriptions() -> dict[str, str]:
    """What the manual says of each name in koma.inc, in Markdown."""
    return {name: text for device in DEVICES for name, text in _descriptions(device)}


def _descriptions(device: Device) -> Iterator[tuple[str, str]]:
    for record in device.all_records:
        blocks = [block for block in device.blocks if block.record is record]
        instances = [name for block in blocks for name, _ in block.instances()]
        whole = "\n".join(_record(record, ""))
        yield from ((name, whole) for name in (record.struct_name, *instances))
        for field in record.fields:
            text = f"{field.doc} ({field.type.name})"
            if field.bits:
                rows = (_bits(record, bits)[1:] for bits in field.bits)
                text += "\n\n" + _table(("Name", "Bits", "Meaning"), rows)
            yield f"{record.struct_name}.{field.name}", text
            yield from ((f"{name}_{field.name.upper()}", text) for name in instances)
            for bits in field.bits:
                _, name, span, meaning = _bits(record, bits)
                text = f"`{record.struct_name}.{field.name}`, {span}: {meaning}".strip()
                for ending in ("", "_SHIFT", *(f"_{value.upper()}" for value in bits.values)):
                    yield name.strip("`") + ending, text
    for port in device.ports:
        rows = ((f"`{command.name}`", command.doc) for command in port.commands)
        yield port.name, port.doc + f"\n\n{_table(('Command', 'Does'), rows)}" * bool(port.commands)
        yield from ((command.name, command.doc) for command in port.commands)
    yield from ((constant.name, constant.doc) for constant in device.constants)


def _device(device: Device) -> Iterator[str]:
    yield f"## {device.name.title()}\n"
    for block in device.blocks:
        places = ", ".join(f"`{name}` at {address:04X}" for name, address in block.instances())
        yield from _record(block.record, f"{places}. ")
    for record in device.records:
        yield from _record(record, f"{record.size} bytes, anywhere on the bus. ")
    if device.ports:
        rows = ((f"`{p.name}`", f"{p.number:02X}", p.doc) for p in device.ports)
        yield _table(("Port", "Number", "Does"), rows)
    for port in device.ports:
        if port.commands:
            rows = ((f"`{c.name}`", str(c.value), c.doc) for c in port.commands)
            yield _table((f"Command for `{port.name}`", "Value", "Does"), rows)
    if device.constants:
        rows = ((f"`{c.name}`", f"{c.value} (${c.value:X})", c.doc) for c in device.constants)
        yield _table(("Constant", "Value", "Meaning"), rows)


def _record(record: Record, place: str) -> Iterator[str]:
    yield f"### {record.struct_name}\n\n{place}{record.doc}\n"
    rows: list[tuple[str, ...]] = []
    for offset, field in record.layout():
        reset = f" At power-on {field.reset}." if field.reset else ""
        rows.append((str(offset), f"`{field.name}`", field.type.name, field.doc + reset))
        rows += [_bits(record, bits) for bits in field.bits]
    yield _table(("Offset", "Field", "Type", "Meaning"), rows)
    yield from (field_diagram(record, field) + "\n" for field in record.fields if field.bits)


def _bits(record: Record, bits: Bits) -> tuple[str, ...]:
    span = f"bit {bits.low}" if bits.width == 1 else f"bits {bits.low}-{bits.low + bits.width - 1}"
    values = ", ".join(f"`_{value.upper()}`" for value in bits.values)
    return "", f"`{record.name.upper()}_{bits.name.upper()}`", span, f"{bits.doc} {values}"


def _table(heading: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = (heading, ("---",) * len(heading), *rows)
    cells = ([cell.strip().replace("|", "\\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(row)} |\n" for row in cells)


if __name__ == "__main__":
    print(manual(), end="")
