"""What differs between two builds."""

from collections.abc import Callable

from asm.debuginfo import DebugInfo
from cart.cart import Asset, Cart
from cart.sources import Root


def has_same_source(old: Cart, new: Cart) -> bool:
    """Whether only art, maps or sound can differ."""

    def written(cart: Cart, debug: DebugInfo) -> dict[str, str]:
        sources = debug.sources.items()
        return {name: text for name, text in sources if cart.sources[name].root != Root.GENERATED}

    return bool(old.debug and new.debug and written(old, old.debug) == written(new, new.debug))


def nothing_moved(old: Cart, new: Cart, may_move_text: Callable[[int], bool]) -> bool:
    """Whether a running game's addresses hold good. Assets may have gone to free room.

    `may_move_text` is asked about the text of a map's object, by its address for the CPU.
    """
    if not (old.debug and new.debug):
        return old.rom == new.rom
    before, after = old.debug, new.debug
    if before is after:
        return True
    assets = {asset.name for asset in old.assets}
    return (
        all(
            after.bus_addresses.get(name, address) == address
            or name.partition(".")[0] in assets
            or (name.partition("__text_")[0] in assets and may_move_text(before.symbols[name]))
            for name, address in before.bus_addresses.items()
        )
        and _assets_stay_or_leave(old, before, new)
        and (has_same_source(old, new) or _has_same_outline(before, after))
    )


def changed_assets(old: Cart, new: Cart) -> list[tuple[Asset, Asset]]:
    """Each as it was and as it is, if its bytes or its place differ."""
    earlier = {asset.name: asset for asset in old.assets}
    pairs = ((earlier[asset.name], asset) for asset in new.assets if asset.name in earlier)
    return [
        (a, b) for a, b in pairs if a != b or old.rom[a.start : a.end] != new.rom[b.start : b.end]
    ]


def _assets_stay_or_leave(old: Cart, debug: DebugInfo, new: Cart) -> bool:
    """One that the CPU reads, and has moved or gone, must leave its bytes for what points there."""
    starts = {asset.name: asset.start for asset in new.assets}
    data = {section.name for section in debug.sections if section.kind == "data"}
    return all(
        starts.get(a.name) == a.start or old.rom[a.start : a.end] == new.rom[a.start : a.end]
        for a in old.assets
        if a.name not in data
    )


def _has_same_outline(before: DebugInfo, after: DebugInfo) -> bool:
    """The same STRUCTs and variables, and an instruction wherever there was one."""

    def outline(debug: DebugInfo) -> object:
        ram = [section for section in debug.sections if section.ram]
        code = [span.bus_address for span in debug.line_table.spans if span.t_states]
        return debug.structs, ram, code

    return outline(before) == outline(after)
