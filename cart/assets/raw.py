"""[data]: any file, byte for byte."""

from cart.assets.entry import Entry
from cart.assets.imported import SECTIONS, Block, Imported


def import_data(entry: Entry) -> Imported:
    entry.allow("file", "section")
    data, name = entry.read(), f"data_{entry.name}"
    block = Block(name, [data], entry.choice("section", SECTIONS, "data"))
    return Imported([block], {f"{name}_size": len(data)})
