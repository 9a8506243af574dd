"""Why memory and the picture are as they are: the last write to a byte, and a pixel's makers."""

from dataclasses import dataclass
from typing import Literal

from asm.debuginfo import Frame
from asm.diagnostics import Diagnostic, Failure
from asm.z80.decoder import LONGEST_INSTRUCTION, decode
from cart.cart import Asset
from cart.hardware import NAMES
from cart.hardware.video import CELL, SPRITE
from console.board.memory import RAM_START, REGISTERS, WRITABLE
from console.core._koma import lib
from console.debug.history.edits import MachineEdit
from console.debug.history.position import Position
from console.debug.history.tracer import Deadline, Mark, TraceEvent, Tracer
from console.debug.symbolizer import Symbolizer
from console.machine import Machine
from console.picture import Hit, what_made

WRITES = lib.EVENT_WRITE | lib.EVENT_COPROCESSOR_WRITE


@dataclass(frozen=True)
class Write:
    """A coprocessor's `pc` is the OUT that started it."""

    position: Position  # just before it; for an edit, just after
    address: int  # on the bus
    by: Literal["cpu", "coprocessor", "edit"]
    pc: int | None = None
    line: Frame | None = None
    before: int | None = None
    after: int | None = None
    copied_from: int | None = None  # on the bus, for the blitter's copies and LDIR and its like
    old: bytes | None = None  # all the bytes asked about, before it and after
    new: bytes | None = None


class SearchTooLong(Failure):
    """The debugger's patience ran out. Nothing from `reached` on fits: ask again from there."""

    def __init__(self, reached: Position) -> None:
        super().__init__(Diagnostic(f"not written since frame {reached.frame}"))
        self.reached = reached


@dataclass(frozen=True)
class PixelOrigin:
    hit: Hit
    subject: range  # on the bus: the sprite, the cell, the bitmap's pixel or the backdrop colour
    asset: Asset | None  # that holds the source pixel
    subject_asset: Asset | None  # for a map in ROM
    write: Write | None  # to the subject; None in ROM, or if it is as the history began
    searched_to: Position | None = None  # set if patience ran out before a write was found


def explain_pixel(
    machine: Machine,
    tracer: Tracer,
    names: Symbolizer,
    now: Position,
    x: int,
    y: int,
    limit: Deadline,
) -> list[PixelOrigin]:
    origins = []
    for hit in what_made(machine, x, y):
        subject, write, reached = _subject(hit), None, None
        if subject.start in WRITABLE:
            try:
                write = find_last_write(tracer, subject, now, limit)
            except SearchTooLong as error:
                reached = error.reached
        assets = names.asset(hit.pixel), names.asset(subject.start)
        origins.append(PixelOrigin(hit, subject, *assets, write, reached))
    return origins


def _subject(hit: Hit) -> range:
    start, size = {
        "sprite": (hit.record, SPRITE.size),
        "tile": (hit.record, CELL.size),
        "bitmap": (hit.pixel, 1),
        "backdrop": (hit.pixel, len(hit.colour)),
    }[hit.source]
    return range(start, start + size)


def find_last_write(
    tracer: Tracer,
    addresses: range,
    before: Position,
    deadline: Deadline,
    changes_only: bool = False,
) -> Write | None:
    edits = tracer.history.edits_between(tracer.history.start, before)
    edit = next(filter(None, (_edit_write(edit, addresses) for edit in reversed(edits))), None)
    tracer.mark([Mark(lib.EVENT_WRITE, addresses)])
    for frames in tracer.stretches_before(before):
        last: TraceEvent | None = None
        for trace in tracer.traces(frames):
            last = trace.last_event(WRITES, before, changes_only) or last
        if last and not (edit and edit.position > last.position):
            return _write(tracer, last, addresses)
        if edit and edit.position.frame >= frames.start:
            return edit
        if deadline.has_passed and tracer.history.start.frame < frames.start < before.frame:
            raise SearchTooLong(Position(frames.start))
    return None


def _write(tracer: Tracer, event: TraceEvent, addresses: range) -> Write:
    """If the instruction changed any of the bytes, it is the first of those that is reported."""
    frame, t_state = event.position
    tracer.cursor.seek(Position(frame, t_state + 1))
    new = tracer.machine.bus[addresses.start : addresses.stop]
    if event.kind == lib.EVENT_WRITE:
        stores = [e for e in tracer.trace(frame).events(event.kind) if e.position == event.position]
        event = next((store for store in stores if store.before != store.after), stores[0])
    tracer.cursor.seek(event.position)
    machine, source = tracer.machine, -1
    instruction = decode(machine.bus[event.pc : event.pc + LONGEST_INSTRUCTION]).instruction
    if instruction.mnemonic in ("ldi", "ldir", "ldd", "lddr"):
        source = lib.koma_bus_address(machine.core, machine.cpu.hl)
    elif instruction.mnemonic == "out":
        target, register = instruction.operands
        port = machine.bus[event.pc + instruction.size - 1] if target == "(n)" else machine.cpu.c
        if port == NAMES["PORT_BLIT"]:
            command = getattr(machine.cpu, register, 0)
            source = lib.debug_blit_source(machine.core, command, event.address)
    return Write(
        event.position,
        event.address,
        "cpu" if event.kind == lib.EVENT_WRITE else "coprocessor",
        event.pc,
        tracer.names.line(event.pc),
        event.before,
        event.after,
        None if source < 0 or source - RAM_START in REGISTERS else source,
        machine.bus[addresses.start : addresses.stop],
        new,
    )


def _edit_write(edit: MachineEdit, addresses: range) -> Write | None:
    for start, data in edit.writes:
        address = max(start, addresses.start)
        if address < min(start + len(data), addresses.stop):
            return Write(edit.position, address, "edit", after=data[address - start])
    return None
