"""Builds for a game that is running: what can stay where it was does, and quickly."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from asm.debuginfo import DebugInfo
from asm.link.pins import Pin, PinnedMap
from asm.link.placement import Room
from cart.build.bundle import LABEL, SOURCE, Bundle
from cart.cart import Cart
from cart.memory_map import MEMORY_MAP


@dataclass(frozen=True)
class Assembly:
    """What the assembler and the steps after it made of a bundle."""

    bundle: Bundle
    cart: Cart  # without its credits, which are the manifest's
    settings: object  # the assembler's, beyond the files
    seen: Mapping[str, str]  # a Sandbox's digests of the source files
    reads_bytes: bool  # the source depends on what is in the ROM, by {address}


def refilled(assembly: Assembly, bundle: Bundle) -> Assembly | None:
    """With another bundle's bytes in its ROM, if they need no assembling."""
    old, new, debug = assembly.bundle.files, bundle.files, assembly.cart.debug
    if not debug or assembly.reads_bytes or old[SOURCE] != new[SOURCE]:
        return None
    changed = {name: data for name, data in new.items() if name != LABEL and old[name] != data}
    if any(len(old[name]) != len(data) for name, data in changed.items()):
        return None
    rom, lines = bytearray(assembly.cart.rom), new[SOURCE].decode().split("\n")
    for name, data in changed.items():
        for span in debug.spans(SOURCE, lines.index(f'    incbin "{name}"') + 1):
            rom[span.bus_address : span.bus_address + span.size] = data
    bundle.fill_image_table(rom, debug.bus_addresses)
    return replace(assembly, bundle=bundle, cart=replace(assembly.cart, rom=bytes(rom)))


def pinned_map(running: Cart) -> PinnedMap:
    """Keeps a cart's sections in place. An asset that has outgrown its room goes elsewhere."""
    assets = {asset.name for asset in running.assets}
    pins = [
        Pin(each.name, each.bus_address, each.bus_address + each.size, each.name in assets)
        for each in (running.debug.sections if running.debug else ())
        if each.kind != "org"
    ]
    pins += [Pin("", part.start, part.stop) for part in running.left_behind]
    plain = {field.name: getattr(MEMORY_MAP, field.name) for field in fields(MEMORY_MAP)}
    return PinnedMap(**plain, pins=tuple(pins))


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
    used = [range(s.bus_address, s.bus_address + s.size) for s in earlier if not s.ram]
    parts = [
        gap for old in (*used, *running.left_behind) for gap in free.within(old.start, old.stop)
    ]
    for start, end in parts:
        rom += bytes(max(end - len(rom), 0))
        rom[start:end] = running.rom[start:end]
    return tuple(range(start, end) for start, end in parts)
