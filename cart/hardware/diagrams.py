"""Bit diagrams, drawn from the register table: `python -m cart.hardware.diagrams PAGE...`.

In a page of the manual, a text block after `<!-- bits: NAME -->` is redrawn. NAME is a field, such
as `Layer.control`, or a port whose commands take options.
"""

import re
import sys
from itertools import groupby
from pathlib import Path

from cart.hardware import DEVICES
from cart.hardware.schema import Field, Port, Record

DIAGRAM = re.compile(r"<!-- bits: (\S+) -->\n```text\n.*?```", re.DOTALL)


def field_diagram(record: Record, field: Field) -> str:
    names = [""] * (8 * field.type.size)
    for bits in field.bits:
        names[bits.low : bits.low + bits.width] = [bits.name.upper()] * bits.width
    return _draw(f"{record.struct_name}.{field.name}", f"{record.name.upper()}_", names)


def port_diagram(port: Port) -> str:
    """The commands are numbered from 0, and each later constant is the bit of an option."""
    count = sum(each.value == number for number, each in enumerate(port.commands))
    width = (count - 1).bit_length()
    prefix = port.name.removeprefix("PORT_") + "_"
    names = ["command"] * width + [""] * (8 - width)
    for option in port.commands[count:]:
        names[option.value.bit_length() - 1] = option.name.removeprefix(prefix)
    return _draw(port.name, prefix, names)


def with_fresh_diagrams(page: str) -> str:
    return DIAGRAM.sub(lambda found: f"<!-- bits: {found[1]} -->\n{_diagram(found[1])}", page)


def _diagram(name: str) -> str:
    for device in DEVICES:
        for port in device.ports:
            if port.name == name:
                return port_diagram(port)
        for record in device.all_records:
            for field in record.fields:
                if f"{record.struct_name}.{field.name}" == name:
                    return field_diagram(record, field)
    raise KeyError(name)


def _draw(title: str, prefix: str, names: list[str]) -> str:
    """`names` has an item for each bit from the lowest, which is "" if the bit is unused."""
    spans, labels = [], []
    for name, run in groupby(reversed(range(len(names))), names.__getitem__):
        high, *rest = run
        span = f"{high}-{rest[-1]}" if rest else f"{high}"
        width = max(len(span), len(name)) + 2
        spans.append(span.center(width))
        labels.append((name or "-").center(width))
    edge = "+" + "+".join("-" * len(label) for label in labels) + "+"
    heading = f"{title} (the constants begin with {prefix})"
    lines = [heading, f" {' '.join(spans)}".rstrip(), edge, f"|{'|'.join(labels)}|", edge]
    return "\n".join(["```text", *lines, "```"])


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        path.write_text(with_fresh_diagrams(path.read_text("utf-8")), "utf-8")
