"""Keeps each actor at its step of an animation whose table has changed."""

from cart.cart import Asset, Cart
from console.board.memory import cpu_address
from console.debug.symbolizer import rom_address
from console.machine import Machine
from console.session.reload.library import (
    actor_field,
    actor_slots,
    address_of,
    value_of,
    write_word,
)

_STEP_BYTES = 3  # a hold, which is 0 after the last step, and an image


def follow_animations(machine: Machine, old: Cart, changed: list[tuple[Asset, Asset]]) -> None:
    """One whose step has gone is put after the last."""
    tables = [pair for pair in changed if pair[0].name.startswith("anim_")]
    for actor in actor_slots(old) if tables and address_of(old, "actors") else ():
        bank = machine.bus[actor + value_of(old, "Actor.bank")]
        step = rom_address(actor_field(machine, actor, "animation"), bank)
        for was, now in tables:
            if was.start < step < was.end:
                steps = machine.cart.rom[now.start : now.end : _STEP_BYTES].index(0)
                moved = now.start + min(step - was.start, steps * _STEP_BYTES)
                write_word(machine, actor + value_of(old, "Actor.animation"), cpu_address(moved))
