"""The kinds of object that a game has, and the picture of each, found from its build."""

import re
from itertools import islice
from typing import NamedTuple

from asm.debuginfo import DebugInfo
from cart.cart import Cart
from console.documents.project import AssetName

_PICTURE = re.compile(r"\b(img|anim)_(\w+)(?:\s*\+\s*([0-9]{1,4})\b)?")
_LABEL = re.compile(r"[A-Za-z_]")  # at the start of a line
_TABLES = {"img": "sprites", "anim": "animations"}
_MOST_LINES = 60  # of a script, that are searched for its picture


class ObjectKind(NamedTuple):
    name: str  # an object's class
    picture: tuple[AssetName, int] | None = None  # with its frame


def kinds_in(cart: Cart, pattern: str) -> list[ObjectKind]:
    """The game's own labels on the `actor` macro that a map's `spawn` pattern can name."""
    debug = cart.debug
    launch = debug and debug.symbols.get("lib.actor_launch", debug.symbols.get("actor_launch"))
    if not (debug and launch):
        return []
    mark, kinds = launch.to_bytes(2, "little"), []
    wanted = re.compile(re.escape(pattern).replace(r"\*", "([a-z0-9_]+)"))
    for label, address in debug.bus_addresses.items():
        if cart.rom[address : address + 2] == mark and (found := wanted.fullmatch(label)):
            where = debug.location(address)
            if where and not cart.is_library((line := where.chain[-1]).file):
                kinds.append(ObjectKind(found[1], _picture(cart, debug, line.file, line.line)))
    return sorted(kinds, key=lambda kind: kind.name)


def _picture(cart: Cart, debug: DebugInfo, file: str, first: int) -> tuple[AssetName, int] | None:
    """The first that is named before the next label that is not local."""
    lines = islice(debug.sources[file].split("\n"), first - 1, first + _MOST_LINES)
    for number, line in enumerate(lines):
        if number and _LABEL.match(line):
            break
        for prefix, name, frame in _PICTURE.findall(line.partition(";")[0]):
            if f"{_TABLES[prefix]}.{name}" in cart.asset_symbols:
                return AssetName(_TABLES[prefix], name), int(frame or 0)
    return None
