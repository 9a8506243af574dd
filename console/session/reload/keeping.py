"""Makes the machine that a running game becomes under a new build."""

from dataclasses import dataclass
from functools import partial

from asm.debuginfo import DebugInfo
from asm.diagnostics import failure
from cart.assets.kinds import SOUND_KINDS
from cart.build.save_layout import save_blocks
from cart.cart import Cart
from cart.memory_map import WORK_RAM_START
from console.machine import Machine
from console.session.reload import changes, library
from console.session.reload.animations import follow_animations
from console.session.reload.assets import follow_assets
from console.session.reload.maps import follow_maps, undo_off_grid_changes
from console.session.reload.objects import follow_objects, room_table
from console.session.reload.pointers import follow_pointers
from console.session.reload.variables import copy_variables

LISTED_POINTERS = 6


@dataclass(frozen=True)
class Kept:
    machine: Machine
    scene: str  # the one that is started again; "" if the ROM was only patched
    notes: list[str]


def keep_state(old: Machine, cart: Cart) -> Kept:
    """Raises Failure, with the reason, if it cannot be done. `old` is left alone."""
    machine = old.copy()
    machine.insert(cart)
    if changes.nothing_moved(old.cart, cart, partial(_may_move_text, old)):
        return _patched(old, machine)
    if not (old.cart.debug and cart.debug):
        raise failure("the cart carries no symbols")
    return _restarted(old, old.cart.debug, machine, cart.debug)


def _may_move_text(machine: Machine, address: int) -> bool:
    """A room makes its objects again. Elsewhere, no variable may hold the address."""
    return (
        room_table(machine) is not None
        or address.to_bytes(2, "little") not in machine.memory[WORK_RAM_START:]
    )


def _patched(old: Machine, machine: Machine) -> Kept:
    changed = changes.changed_assets(old.cart, machine.cart)
    notes = undo_off_grid_changes(machine, old, changed)
    notes += follow_assets(machine, old.cart, changed)
    if any(was.start != now.start for was, now in changed):
        notes += _follow_pointers(machine, old.cart)
    if any(was.kind in SOUND_KINDS for was, _ in changed):
        library.restart_sound(machine, old, [was for was, _ in changed])
    if any(was.kind == "maps" and was.name.endswith("_layer") for was, _ in changed):
        library.measure_terrain(machine)
    follow_animations(machine, old.cart, changed)
    follow_maps(machine, old, changed)
    follow_objects(machine, old, changed)
    return Kept(machine, "", notes)


def _restarted(old: Machine, before: DebugInfo, machine: Machine, after: DebugInfo) -> Kept:
    if save_blocks(before) != save_blocks(after):
        raise failure("its save blocks have changed")
    if old.exit_code is not None:
        raise failure("the cart has exited")
    scene = library.running_scene(old, after)
    copy_variables(old, before, machine, after)
    notes = _follow_pointers(machine, old.cart)
    machine.cpu.sp = 0
    library.restart_sound(machine, old, None)
    library.start_scene(machine, scene)
    return Kept(machine, scene, notes)


def _follow_pointers(machine: Machine, old: Cart) -> list[str]:
    """A note of those that are the game's own, since a number could be mistaken for one."""
    own = [name for name in follow_pointers(machine, old) if _is_the_games(machine.cart, name)]
    names = ", ".join(own[:LISTED_POINTERS]) + " and more" * (len(own) > LISTED_POINTERS)
    return [f"Taken for pointers, and moved with their labels: {names}."] if own else []


def _is_the_games(cart: Cart, variable: str) -> bool:
    debug = cart.debug
    source = debug and debug.location(debug.bus_addresses[variable.partition("[")[0]])
    return not (source and cart.is_library(source.file))
