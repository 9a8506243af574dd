"""The hardware's records as parts of ROM, where a field may await a label or a palette index."""

from itertools import groupby

from cart.assets.imported import Part
from cart.hardware.schema import Record


def record(layout: Record, **values: Part | int) -> list[Part]:
    """As `Record.pack`, but a part for each field. Text is the bus address of that expression."""
    parts: list[Part] = []
    for field in layout.fields:
        value = values.get(field.name, 0)
        if isinstance(value, int):
            value = field.type.write(value)
        parts.append(f"d24 {value}" if isinstance(value, str) else value)
    return parts


def joined(parts: list[Part]) -> list[Part]:
    """The same, with neighbouring bytes as one part."""
    runs: list[Part] = []
    for is_bytes, group in groupby(parts, lambda part: isinstance(part, bytes)):
        run = list(group)
        runs += [b"".join(p for p in run if isinstance(p, bytes))] if is_bytes else run
    return runs
