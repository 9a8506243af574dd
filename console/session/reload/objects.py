"""Makes the actors of a map's edited objects again. The others play on."""

from math import dist
from struct import unpack_from
from typing import NamedTuple

from cart.cart import Asset, Cart
from console.board.memory import cpu_address
from console.debug.calling import call_routine
from console.debug.symbolizer import rom_address
from console.machine import Machine
from console.session.reload.assets import LAYERS, read_layer
from console.session.reload.library import (
    BANK_SIZE,
    actor_field,
    actor_slots,
    address_of,
    read_variable,
    value_of,
    write_word,
)

_ID_BYTES = 4
_TRAILER_BYTES = 4  # between a table's rows and their `ObjectBanks`


class _Object(NamedTuple):
    """Equal in two builds if it has not been edited."""

    id: bytes
    row: bytes

    @property
    def kind(self) -> int:
        return int.from_bytes(self.row[:2], "little")

    @property
    def place(self) -> tuple[int, ...]:
        return unpack_from("<2h", self.row, 2)


def follow_objects(machine: Machine, old: Machine, changed: list[tuple[Asset, Asset]]) -> None:
    """The machine has the new cart in it, and its addresses have been moved."""
    for was, now in changed:
        if was.kind != "maps" or not address_of(old.cart, f"{was.name}__ids"):
            continue
        bank, machine.bank = machine.bank, now.start // BANK_SIZE or machine.bank
        if was.start == room_table(old):
            _follow_room(machine, old, was, now)
        elif address_of(machine.cart, "objects_create") or address_of(machine.cart, "objects_use"):
            _follow_table(machine, old, was, now)
        machine.bank = bank


def room_table(machine: Machine) -> int | None:
    """On the bus, or None if the scene has no room."""
    if not read_variable(machine, "room.placed.first", 2):
        return None
    table, bank = read_variable(machine, "room.table", 2), read_variable(machine, "room.bank", 1)
    return rom_address(table, bank)


def _follow_room(machine: Machine, old: Machine, was: Asset, now: Asset) -> None:
    """`use_room` knows each actor's object, and makes one that has none by itself."""
    cart = machine.cart
    before, after = _states(old.cart, was), _states(cart, now)
    for name in ("room.placed.first", "room.placed.count"):
        write_word(machine, address_of(cart, name), 0)
    size = _object_size(cart, now)
    call_routine(machine, address_of(cart, "room_use"), hl=cpu_address(now.start), de=size)
    kept = {before[each]: after[each] for each in before.keys() & after.keys()}
    for source, target in kept.items():
        machine.bus[target] = old.bus[source]
    moves = {cpu_address(source): cpu_address(target) for source, target in kept.items()}
    for actor in actor_slots(cart):
        if state := actor_field(old, actor, "placed"):
            write_word(machine, actor + value_of(cart, "Actor.placed"), moves.get(state, 0))
            if state not in moves:
                _remove(machine, actor)


def _follow_table(machine: Machine, old: Machine, was: Asset, now: Asset) -> None:
    """Of `create_objects` or `use_objects`, which keep no link from an actor to its object."""
    cart, size = machine.cart, _object_size(machine.cart, now)
    before, after = _objects(old.cart, was), _objects(cart, now)
    if (made := _count_brought_in(old, was)) is not None:
        reach = max((each.place[0] for each in before[:made]), default=-0x8000)
        before, count = before[:made], sum(each.place[0] <= reach for each in after)
        write_word(machine, address_of(cart, "objects_next"), cpu_address(now.start) + count * size)
        write_word(machine, address_of(cart, "objects_banks"), _banks(cart, now, count))
        machine.bus[address_of(cart, "objects_bank")] = machine.bank
        after = after[:count]
    pairs = _nearest_actors(old, before)
    if made is None and not (_is_shown(old, was) or any(not far for _, far in pairs.values())):
        return
    for each in pairs.keys() - {*after}:
        _remove(machine, pairs[each][0])
    create, known = address_of(cart, "object_create"), {*before}
    for number, each in enumerate(after):
        if create and each not in known:
            row = cpu_address(now.start) + number * size
            call_routine(machine, create, hl=row, de=size, bc=_banks(cart, now, number))


def _count_brought_in(machine: Machine, table: Asset) -> int | None:
    """By `objects_update`, or None if that is not this table's."""
    bank = read_variable(machine, "objects_bank", 1)
    address = rom_address(read_variable(machine, "objects_next", 2), bank)
    if table.start <= address < table.end:
        return (address - table.start) // _object_size(machine.cart, table)
    return None


def _nearest_actors(machine: Machine, objects: list[_Object]) -> dict[_Object, tuple[int, float]]:
    """An actor of its own kind for each object that can have one, and how far off it is."""
    left, state = read_variable(machine, "terrain.x", 2), value_of(machine.cart, "Actor.state")
    actors = [
        (
            actor,
            actor_field(machine, actor, "kind"),
            *(actor_field(machine, actor, axis) for axis in "xy"),
        )
        for actor in actor_slots(machine.cart)
        if machine.bus[actor + state]
    ]
    choices = sorted(
        (dist(each.place, (_signed(x + left), _signed(y))), actor, each)
        for actor, kind, x, y in actors
        for each in objects
        if each.kind == kind
    )
    pairs: dict[_Object, tuple[int, float]] = {}
    taken = set()
    for distance, actor, each in choices:
        if each not in pairs and actor not in taken:
            pairs[each] = actor, distance
            taken.add(actor)
    return pairs


def _is_shown(machine: Machine, table: Asset) -> bool:
    """Whether a layer shows the map that a table is of."""
    own = {asset.start for asset in machine.cart.assets if asset.file == table.file}
    layers = (read_layer(machine, start) for start in LAYERS)
    return any(layer["control"] and layer["attributes"] in own for layer in layers)


def _object_size(cart: Cart, table: Asset) -> int:
    entry = next(name for name, symbols in cart.asset_symbols.items() if table.name in symbols)
    return value_of(cart, f"map_{entry.partition('.')[2]}_object_size")


def _objects(cart: Cart, table: Asset) -> list[_Object]:
    ids, size = address_of(cart, f"{table.name}__ids"), _object_size(cart, table)
    return [
        _Object(
            cart.rom[ids + n * _ID_BYTES : ids + (n + 1) * _ID_BYTES],
            cart.rom[table.start + n * size : table.start + (n + 1) * size],
        )
        for n in range(value_of(cart, f"{table.name}_count"))
    ]


def _banks(cart: Cart, table: Asset, number: int) -> int:
    """The CPU's address of an object's `ObjectBanks`. They lie last first."""
    count = value_of(cart, f"{table.name}_count")
    rows_end = cpu_address(table.start) + count * _object_size(cart, table)
    return rows_end + _TRAILER_BYTES + value_of(cart, "ObjectBanks") * (count - 1 - number)


def _states(cart: Cart, table: Asset) -> dict[_Object, int]:
    """The bus address at which the room keeps each object's state."""
    first = address_of(cart, "room_objects") + value_of(cart, "Placed.box.groups")
    return {x: first + n * value_of(cart, "Placed") for n, x in enumerate(_objects(cart, table))}


def _remove(machine: Machine, actor: int) -> None:
    """As `actor_remove` does, which a game that never calls it lacks."""
    for name in ("state", "box.groups", "touches", "script.wait", "path.wait"):
        machine.bus[actor + value_of(machine.cart, f"Actor.{name}")] = 0


def _signed(word: int) -> int:
    return (word + 0x8000) % 0x10000 - 0x8000
