"""Builds for a game that is running: what can stay where it was does."""

from collections.abc import Iterable

from asm.debuginfo import DebugInfo, Section
from asm.layout import MemoryMap, Pin
from asm.link.room import Room
from cart.cart import Cart
from cart.memory_map import MEMORY_MAP


def pinned_map(running: Cart) -> MemoryMap:
    """Keeps a cart's sections in place. An asset that has outgrown its room goes elsewhere."""
    assets = {asset.name for asset in running.assets}
    pins = []
    for each in running.debug.sections if running.debug else ():
        if each.kind != "org":
            start, is_asset = each.bus_address, each.name in assets
            yields = is_asset and _fills_home(each)
            pins.append(Pin(each.name, start, start + each.size, is_asset, yields))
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
    kept = (s for s in earlier if not s.ram and not (s.name in assets and _fills_home(s)))
    used = [range(each.bus_address, each.bus_address + each.size) for each in kept]
    parts = [
        gap for old in (*used, *running.left_behind) for gap in free.within(old.start, old.stop)
    ]
    for start, end in parts:
        rom += bytes(max(end - len(rom), 0))
        rom[start:end] = running.rom[start:end]
    return tuple(range(start, end) for start, end in parts)


def _fills_home(section: Section) -> bool:
    """Data takes what code leaves of home, though it could lie anywhere."""
    return section.kind == "data" and section.bus_address < MEMORY_MAP.bank_bytes
