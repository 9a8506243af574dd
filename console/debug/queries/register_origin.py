"""Where a register's value came from: back through moves and the stack, to where it was made."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

import numpy

from asm.analysis.contracts import spelt
from asm.diagnostics import failure
from asm.z80.decoder import decode_at
from asm.z80.effects import FLAGS, PARTS, Effects, effects_of, parts
from asm.z80.instructions import Instruction
from console.core._koma import lib
from console.debug.history.position import Position
from console.debug.history.tracer import Deadline, Tracer
from console.debug.queries.last_write import SearchTooLong, find_last_write

MAX_STEPS = 64  # for each byte
_BYTES = {*parts(("af", "bc", "de", "hl", "ix", "iy", "af'", "bc'", "de'", "hl'")), "sp"}
_effects = cache(effects_of)

How = Literal["made", "loaded", "moved", "popped", "pushed", "edited", "unknown"]


@dataclass(frozen=True)
class RegisterStep:
    """One step of a value's way. An "unknown" one is as far back as the search could look."""

    position: Position  # just before the instruction
    pc: int | None  # on the bus
    how: How
    places: tuple[str, ...]  # the byte registers or flags that it wrote, or for a push, read
    address: int | None = None  # on the bus: what was loaded

    @property
    def register(self) -> str:
        others = [f"{name}'" for name in spelt(each[:-1] for each in self.places if "'" in each)]
        return ", ".join([*spelt(self.places), *others]) or self.places[0]


def find_register_origin(
    tracer: Tracer, register: str, before: Position, deadline: Deadline
) -> list[RegisterStep]:
    """Newest first. The halves of a pair share a step wherever they went together."""
    name = register.lower().replace("_", "'")
    places = [each for each in parts([name]) if name == "f" or each == name or each not in FLAGS]
    if not _BYTES.issuperset(places):
        raise failure(f"{register} is no register that can be followed", help="try hl, a or carry")
    merged: dict[tuple[Position, How], RegisterStep] = {}
    for place in places:
        for step in _follow(tracer, place, before, deadline):
            if old := merged.get((step.position, step.how)):
                addresses = [each for each in (old.address, step.address) if each is not None]
                step = replace(
                    old, places=old.places + step.places, address=min(addresses, default=None)
                )
            merged[step.position, step.how] = step
    return [merged[key] for key in sorted(merged, reverse=True)]


def _follow(tracer: Tracer, place: str, before: Position, deadline: Deadline) -> list[RegisterStep]:
    steps: list[RegisterStep] = []
    while len(steps) < MAX_STEPS:
        step = _last_change(tracer, place, before, deadline)
        if step.pc is None:
            return [*steps, step]
        before = step.position
        tracer.cursor.seek(before)
        machine = tracer.machine
        instruction = decode_at(machine.bus, step.pc).instruction
        if source := _moved_from(instruction, place):
            steps.append(replace(step, how="moved"))
            place = source
        elif "sp" in _effects(instruction).pointers and place != "sp":
            steps.append(replace(step, how="popped"))
            is_high = place == PARTS[instruction.operands[-1]][0]
            slot = machine.memory.bus_address(machine.cpu.sp + is_high)
            push, source = _push_of(tracer, slot, place, is_high, before, deadline)
            steps.append(push)
            if not source:
                return steps
            place, before = source, push.position
        else:
            address = _loaded_from(machine, instruction, step.pc, place)
            return [
                *steps,
                step if address is None else replace(step, how="loaded", address=address),
            ]
    return steps


def _last_change(tracer: Tracer, place: str, before: Position, deadline: Deadline) -> RegisterStep:
    start = tracer.history.start
    edits = [
        edit.position
        for edit in tracer.history.edits_between(start, before)
        if edit.register and place in parts([edit.register[0].replace("_", "'")])
    ]
    edited = RegisterStep(edits[-1], None, "edited", (place,)) if edits else None
    for frame in range(before.frame, start.frame - 1, -1):
        steps = tracer.trace(frame).steps
        steps = steps[steps["kind"] == lib.STEP_INSTRUCTION]
        if frame == before.frame:
            steps = steps[steps["t_state"] < before.t_state]
        pcs, bus = numpy.unique(steps["pc"]).tolist(), tracer.machine.bus
        writers = [pc for pc in pcs if place in _effects(decode_at(bus, pc).instruction).writes]
        if len(found := steps[numpy.isin(steps["pc"], writers)]):
            position = Position(frame, int(found[-1]["t_state"]))
            if not edited or edited.position <= position:
                return RegisterStep(position, int(found[-1]["pc"]), "made", (place,))
        if edited and edited.position.frame >= frame:
            return edited
        if deadline.has_passed and frame < before.frame - 1:
            return RegisterStep(Position(frame), None, "unknown", (place,))
    return RegisterStep(start, None, "unknown", (place,))


def _moved_from(instruction: Instruction, place: str) -> str | None:
    """The register that an instruction copies a place from, if it is a move."""
    mnemonic, operands = instruction[:2]
    sides = [("bc", "de", "hl"), ("bc'", "de'", "hl'")] if mnemonic == "exx" else [*zip(operands)]
    if mnemonic not in ("ld", "ex", "exx"):
        return None
    one, other = map(parts, sides)
    if len(one) != len(other) or not _BYTES.issuperset((*one, *other)):
        return None
    return dict(zip((*other, *one), (*one, *other), strict=True)).get(place)


def _push_of(
    tracer: Tracer, slot: int, place: str, is_high: bool, before: Position, deadline: Deadline
) -> tuple[RegisterStep, str | None]:
    """What wrote a byte of the stack, and the register that it came from, if that was a push."""
    try:
        write = find_last_write(tracer, range(slot, slot + 1), before, deadline)
    except SearchTooLong as unfinished:
        return RegisterStep(unfinished.reached, None, "unknown", (place,)), None
    if not write:
        return RegisterStep(tracer.history.start, None, "unknown", (place,)), None
    if write.pc is None:
        return RegisterStep(write.position, None, "edited", (place,)), None
    instruction = decode_at(tracer.machine.bus, write.pc).instruction
    if instruction.mnemonic not in ("push", "ex"):
        return RegisterStep(write.position, write.pc, "made", (place,)), None
    high, *low = PARTS[instruction.operands[-1]]
    source = high if is_high else place if place in low else low[-1]
    return RegisterStep(write.position, write.pc, "pushed", (source,)), source


def _loaded_from(machine: Any, instruction: Instruction, pc: int, place: str) -> int | None:
    effects: Effects = _effects(instruction)
    if instruction.mnemonic != "ld" or "memory" not in effects.reads:
        return None
    code = machine.bus[pc : pc + instruction.size]
    if effects.pointers:
        offset = (code[2] ^ 0x80) - 0x80 if "d" in instruction.encoding else 0
        address = getattr(machine.cpu, effects.pointers[0]) + offset
    else:
        is_high = place == PARTS.get(instruction.operands[0], "_")[0]
        address = int.from_bytes(code[-2:], "little") + is_high
    return int(lib.koma_bus_address(machine.core, address & 0xFFFF))
