"""[data]: any file, byte for byte."""

from cart.assets.entry import Entry
from cart.assets.imported import SECTIONS, Imported, RomBlock


def import_data(entry: Entry) -> Imported:
    entry.allow("file", "section")
    data, name = entry.read(), f"data_{entry.name}"
    block = RomBlock(name, [data], entry.choice("section", SECTIONS, "data"))
    return Imported([block], {f"{name}_size": len(data)})
