"""Plants one fault at a time in the bundled games' own code, and sees if the checker finds it.

An instruction is deleted by writing NOPs over it. `python -m tests.benchmarks.planted_faults`
tries every fault, lists those that are missed, and says which of them change the game's replay.
"""

import random
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from typing import NamedTuple

from asm.analysis.check import Check
from asm.diagnostics import Failure
from asm.z80.decoder import decode_at
from asm.z80.effects import effects_of, parts
from asm.z80.instructions import Flow
from cart.cart import Cart
from cart.load import bundled_carts, load_cart
from cart.memory_map import MEMORY_MAP
from console import Machine
from console.replay.format import read_replay
from tests.benchmarks import carts


class Fault(NamedTuple):
    cart: Cart
    deleted: tuple[range, ...]  # bus addresses

    @property
    def rom(self):
        rom = bytearray(self.cart.rom)
        for bus in (bus for instruction in self.deleted for bus in instruction):
            rom[bus] = 0
        return bytes(rom)

    def is_found(self):
        return bool(Check(self.rom, self.cart.debug, MEMORY_MAP).findings())

    def shows_in_play(self):
        """Many a push and pop is only a precaution, and the game is the same without it."""
        faulty = pictures(replace(self.cart, rom=self.rom))
        return any(one != other for one, other in zip_longest(right_pictures(self.cart), faulty))

    def __str__(self):
        debug = self.cart.debug
        file, line, _ = debug.location(self.deleted[0].start).chain[0]
        deleted = decode_at(self.cart.rom, self.deleted[0].start).instruction
        return f"{self.cart.origin.name}/{file}:{line}: {deleted}"


def pictures(cart):
    """Checksums, one a second through the game's longest replay."""
    if cart.origin in carts.games().values():
        replay, machine = read_replay(carts.longest_replay(cart.origin)), Machine(cart)
        with suppress(Failure):
            for frame in range(60, replay.last_frame, 60):
                machine.play(replay, frame)
                yield zlib.crc32(machine.render())


@cache
def right_pictures(cart):
    return list(pictures(cart))


def instructions(cart):
    """Each with its bytes' addresses, and whether the game itself wrote it."""
    for span in cart.debug.line_table.spans:
        bus = span.bus_address
        while span.t_states and bus < span.bus_address + span.size:
            form = decode_at(cart.rom, bus)
            is_own = not cart.is_library(cart.debug.chain(span)[0].file)
            yield form.instruction, range(bus, bus + form.size), is_own
            bus += form.size


def deleted_pops(cart):
    own = ((each, at) for each, at, is_own in instructions(cart) if is_own)
    return [Fault(cart, (at,)) for each, at in own if each.mnemonic == "pop"]


def deleted_pairs(cart):
    """A push and the pop of the same pair, with a call and no jump between them."""
    faults, pushes, calls = [], [], 0
    for each, at, is_own in instructions(cart):
        if each.mnemonic == "push":
            pushes.append((each.operands, at, calls))
        elif each.mnemonic == "pop" and pushes:
            pair, push, calls_before = pushes.pop()
            if is_own and pair == each.operands and calls > calls_before:
                faults.append(Fault(cart, (push, at)))
        elif each.flow is Flow.CALL:
            calls += 1
        elif each.flow is not Flow.NEXT or "(sp)" in each.operands:
            pushes.clear()
    return faults


def pairs_round_calls_alone(cart):
    """The deleted pairs between which no instruction but a call changes that pair."""
    changes = {at.start: effects_of(each).writes for each, at, _ in instructions(cart)}

    def is_changed(push, pop):
        pair = parts(decode_at(cart.rom, pop.start).instruction.operands)
        return any(changes.get(bus, set()) & {*pair} for bus in range(push.stop, pop.start))

    return [fault for fault in deleted_pairs(cart) if not is_changed(*fault.deleted)]


def sample(kind, count=None, seed=1):
    faults = [fault for name in bundled_carts() for fault in kind(load_cart(name))]
    return random.Random(seed).sample(faults, min(count, len(faults))) if count else faults


if __name__ == "__main__":
    for kind in (deleted_pops, deleted_pairs):
        faults = sample(kind)
        missed = [fault for fault in faults if not fault.is_found()]
        for fault in missed:
            print(fault, "(shows in play)" * fault.shows_in_play(), flush=True)
        print(f"{kind.__name__}: found {len(faults) - len(missed)} of {len(faults)}")
