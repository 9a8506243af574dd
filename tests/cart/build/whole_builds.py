"""Compares an editor's build with a whole one that is laid out alike."""

from cart.build.builder import Builder
from cart.build.bundle import SOURCE
from cart.load import load_cart


def facts(cart, sections):
    """All that a game or a debugger can tell of these sections. Spare room is left out."""
    debug = cart.debug

    def real(table):
        return {name: value for name, value in table.items() if not name.endswith(".spare")}

    def is_spare(frame):
        return frame.file == SOURCE and ".spare:" in debug.source_line(SOURCE, frame.line)

    # The save directory follows the last section, and this one holds its address.
    compared = (each for each in sections if each.name != "save_layout")
    chains = ((span, debug.chain(span)) for span in debug.line_table.spans)
    return {
        "symbols": real(debug.symbols),
        "addresses": real(debug.bus_addresses),
        "variables": real(debug.variables),
        "references": dict(debug.references),
        "lines": {(span[:3], chain) for span, chain in chains if not is_spare(chain[0])},
        "bytes": {s: cart.rom[s.bus_address : s.bus_address + s.size] for s in compared},
        "assets": [asset[:4] for asset in cart.assets],
        "asset symbols": {entry: tuple(names) for entry, names in cart.asset_symbols.items()},
    }


def whole_build_like(cart, folder, unsaved, builder=None):
    """Asserts that it is the same, and returns it."""
    plain = {path: bytes(memoryview(data)) for path, data in unsaved.items()}
    whole = load_cart(folder, unsaved=plain, builder=builder or Builder(), beside=cart)
    ours, theirs = (facts(each, whole.debug.sections) for each in (cart, whole))
    for name, value in ours.items():
        pair = (each.items() if isinstance(each, dict) else each for each in (value, theirs[name]))
        differences = set.symmetric_difference(*map(set, pair))
        assert not differences, f"{name}: {str(differences)[:1000]}"
    return whole
