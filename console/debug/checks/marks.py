"""Tells the core's checks what each byte of a cart is, from its debug info."""

from functools import cache
from mmap import mmap
from typing import Any

from asm.analysis.contracts import Trick
from asm.analysis.findings.telling import silenced_codes
from asm.analysis.flow.graph import Graph, Subject
from asm.debuginfo import DebugInfo
from asm.gc_pause import collector_paused
from asm.z80.effects import parts
from cart.cart import Cart
from cart.hardware import NAMES
from cart.memory_map import CPU_SPACE, MEMORY_MAP, WORK_RAM_START
from console.core._koma import lib
from console.debug.checks.faults import CODES, KEPT_REGISTERS
from console.debug.views import views

RAM_START, ROM_SIZE = NAMES["RAM_START"], NAMES["ROM_SIZE"]
ANY_CODE = lib.BYTE_CODE | lib.BYTE_RETURN_HERE
WORK_RAM = range(WORK_RAM_START, CPU_SPACE)


@collector_paused()
def mark_cart(cart: Cart, checks: Any, marks: mmap, banks: mmap, keeps: mmap) -> None:
    """Without debug info, everything may be code."""
    if not (debug := cart.debug):
        _fill(marks, range(len(cart.rom)), ANY_CODE)
        marks[RAM_START] = lib.BYTE_RETURN_HERE
        return
    graph = Graph(Subject(cart.rom, 0, debug, MEMORY_MAP))
    _mark_code(graph, marks, banks)
    _mark_contracts(graph, keeps)
    _mark_silenced(debug, marks)
    _mark_variables(debug, marks)
    for _, pool in views(cart, "pool")[:1]:
        records = range(pool["at"], pool["at"] + pool["size"] * pool["count"])
        is_sound = (
            pool["size"] > 0 and records and records[0] in WORK_RAM and records[-1] in WORK_RAM
        )
        if is_sound and pool["free"] in WORK_RAM:
            fields = {name: pool[name] & 0xFFFF for name in ("alive", "alive_mask", "free", "next")}
            checks.pool = {
                **fields,
                "start": records[0],
                "size": pool["size"],
                "count": pool["count"],
            }
            _fill(
                marks, range(RAM_START + records.start, RAM_START + records.stop), lib.BYTE_IN_POOL
            )
    if "images" in debug.bus_addresses:
        checks.images = debug.bus_addresses["images"] & 0xFFFFFF
        checks.image_count = debug.symbols.get("image_count", 0) & 0xFFFFF


def _fill(marks: mmap, addresses: range, bits: int) -> None:
    if addresses and addresses.start >= 0 and addresses.stop <= len(marks):
        old = marks[addresses.start : addresses.stop]
        marks[addresses.start : addresses.stop] = old.translate(_with_bits(bits))


@cache
def _with_bits(bits: int) -> bytes:
    return bytes(n | bits for n in range(256))


def _mark_code(graph: Graph, marks: mmap, banks: mmap) -> None:
    """Data counts as code if it is padding or opcodes, or if an instruction goes to it by name."""
    inside = bytes([lib.BYTE_CODE]) * 4
    steps = [step for step in graph.steps.values() if step.end <= ROM_SIZE]
    for step in steps:
        marks[step.bus : step.end] = inside[: step.form.size]
        marks[step.bus] = ANY_CODE
    for step in steps:
        goes = step.op.is_jump or step.op.is_call
        if not step.next and step.op.runs_on and (following := graph.through_data(step)):
            _fill(marks, range(step.end, following.bus), ANY_CODE)
        if not step.previous and step.bus and (span := graph.span_at(step.bus - 1)):
            marks[step.bus - 1] |= ANY_CODE * (span.size == 1)  # an opcode that skips the step
        if step.address in WORK_RAM or (goes and step.operand >= MEMORY_MAP.fixed_end):
            marks[RAM_START] = lib.BYTE_RETURN_HERE  # it keeps code in RAM
        elif goes and not step.target:
            bus = step.operand if step.label is None else step.label
            if (span := graph.span_at(bus)) and not span.t_states and not marks[bus]:
                _fill(marks, range(span.bus_address, graph.section_end(bus)), ANY_CODE)
        if step.needs_bank and step.label and step.operand in graph.switched and not step.bank:
            marks[step.bus] |= lib.BYTE_NEEDS_BANK | lib.BYTE_GOES_THERE * goes
            banks[step.bus] = graph.bank_of(step.label)


def _mark_contracts(graph: Graph, keeps: mmap) -> None:
    """A register that the comment speaks of, such as an input, may be handed back on purpose."""
    for entry, header in graph.routine_headers.items():
        contract = header.contract
        lines = (graph.debug.source_line(header.file, n) for n in (*header.lines, header.line))
        is_silenced = any("broken-contract" in silenced_codes(line) for line in lines)
        is_plain = contract.tricks <= {Trick.RESTORES_BANK, Trick.STARTS_SCRIPT}
        if contract.lists_uses and is_plain and not is_silenced and entry.bus < ROM_SIZE:
            keeps[entry.bus] = sum(
                1 << bit
                for bit, name in enumerate(KEPT_REGISTERS)
                if (contract.may_change | contract.mentioned).isdisjoint(parts([name]))
            )


def _mark_silenced(debug: DebugInfo, marks: mmap) -> None:
    for file, text in debug.sources.items():
        for number, line in enumerate(text.split("\n"), 1) if "ignore" in text else ():
            if "ignore" in line and not silenced_codes(line).isdisjoint(_SILENCED_BY_LINE):
                for span in debug.spans(file, number):
                    addresses = range(span.bus_address, span.bus_address + span.size)
                    _fill(marks, addresses, lib.BYTE_SILENCED)


_SILENCED_BY_LINE = set(CODES.values()) - {"broken-contract"}


def _mark_variables(debug: DebugInfo, marks: mmap) -> None:
    ends = [each.bus_address + each.size for each in debug.sections if each.kind == "ram"]
    if (end := max(ends, default=0)) - RAM_START in WORK_RAM:
        marks[end - 1] |= lib.BYTE_LAST_VARIABLE
        marks[end + 1] |= lib.BYTE_PAST_VARIABLES
