"""Builds for a game that is running: what can stay where it was does."""

from collections.abc import Iterable, Sequence

from asm.debuginfo import DebugInfo, Section
from asm.layout import MemoryMap, Pin
from asm.link.room import Room
from cart.assets.kinds import SOUND_KINDS
from cart.cart import Cart
from cart.memory_map import MEMORY_MAP


def pinned_map(running: Cart, assets_yield: bool = False) -> MemoryMap:
    """Keeps a cart's sections in place. An asset that has outgrown its room goes elsewhere.

    With `assets_yield` it may take another's room, and nothing is left behind.
    """
    assets = {asset.name for asset in running.assets}
    # Code may count on finding an asset in its own bank, but the sound driver switches for itself.
    sounds = {asset.name for asset in running.assets if asset.kind in SOUND_KINDS}
    pins, sections = [], running.debug.sections if running.debug else ()
    fillers = _fillers(sections)
    for each in sections:
        if each.kind != "org":
            start, is_asset = each.bus_address, each.name in assets
            yields, stays = is_asset and (assets_yield or each in fillers), each.name not in sounds
            pins.append(Pin(each.name, start, start + each.size, is_asset, yields, stays))
    if not assets_yield:
        pins += [Pin("", part.start, part.stop) for part in running.left_behind]
    return map_with_pins(pins)


def map_with_pins(pins: Iterable[Pin]) -> MemoryMap:
    return MEMORY_MAP._replace(pins=tuple(pins))


def leave_old_bytes(rom: bytearray, debug: DebugInfo, running: Cart) -> tuple[range, ...]:
    """Copies what has moved or gone, for whatever still points there, and says where it lies.

    Does nothing if code or variables have moved too, as the game must then start its scene again.
    """
    earlier = running.debug.sections if running.debug else ()
    assets = {asset.name for asset in running.assets}
    names, now = {each.name for each in debug.sections} - assets, set(debug.sections)
    if any(each.name in names and each not in now for each in earlier):
        return ()
    free = Room()
    for each in debug.sections:
        free.take(each.bus_address, each.bus_address + each.size)
    fillers = _fillers(earlier)
    kept = (s for s in earlier if not s.ram and not (s.name in assets and s in fillers))
    used = [range(each.bus_address, each.bus_address + each.size) for each in kept]
    parts = [
        gap for old in (*used, *running.left_behind) for gap in free.within(old.start, old.stop)
    ]
    for start, end in parts:
        rom += bytes(max(end - len(rom), 0))
        rom[start:end] = running.rom[start:end]
    return tuple(range(start, end) for start, end in parts)


def _fillers(sections: Sequence[Section]) -> set[Section]:
    """Data that takes what code leaves of a bank, though it could lie anywhere."""
    size = MEMORY_MAP.bank_bytes
    banks = {0, *(each.bus_address // size for each in sections if each.kind == "banked")}
    return {each for each in sections if each.kind == "data" and each.bus_address // size in banks}
