"""Addresses as a person would say them: labels, routines, source lines and instructions."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from asm.debuginfo import Frame
from cart.cart import Asset, Cart
from cart.hardware import DEVICES
from console.board.memory import BANK_SIZE, RAM_START, REGISTERS, WINDOW, WRITABLE, cpu_address
from console.core._koma import lib
from console.machine import Machine

if TYPE_CHECKING:
    from asm.analysis.check import Check

PORTS = {port.number: port.name for device in DEVICES for port in device.ports}
SMALLEST_POINTER = 0x100


class DisassembledLine(NamedTuple):
    """A disassembled instruction."""

    bus_address: int
    address: int  # as the CPU would see it
    code: bytes
    text: str
    t_states: int
    t_states_taken: int
    label: str  # "" if none stands here


class Symbolizer:
    """Every address here is on the bus. A cart without debug info gets numbers."""

    def __init__(self, cart: Cart) -> None:
        self.cart = cart
        self._contracts: dict[str, str] = {}

    def label(self, address: int) -> str | None:
        """The label or hardware register that stands exactly here."""
        if address - RAM_START in REGISTERS:
            return self._registers.get(address - RAM_START)
        found = self.cart.debug and self.cart.debug.label_before(address)
        return found[0] if found and found[1] == 0 else None

    def place(self, address: int) -> str:
        """Such as `ship_move+3`, `actors[2].x` or `$40A4F0`."""
        debug = self.cart.debug
        found = debug and debug.label_before(address)
        if address - RAM_START in REGISTERS or not debug or not found:
            return self.label(address) or f"${address:06X}"
        name, offset = found
        if variable := debug.variables.get(name):
            if offset >= max(variable.size, 1) and address in WRITABLE:
                return f"${address:06X}"
            if offset < variable.size and (struct := debug.structs.get(variable.struct)):
                index, offset = divmod(offset, variable.item_size)
                name += f"[{index}]" if variable.size > variable.item_size else ""
                for field in struct.fields:
                    if 0 <= offset - field.offset < field.size:
                        name, offset = f"{name}.{field.name}", offset - field.offset
                        break
        elif not debug.location(address) and offset:
            return f"${address:06X}"
        return f"{name}+{offset}" if offset else name

    def line(self, address: int) -> Frame | None:
        """The line that the user wrote: for a macro's bytes, its outermost call."""
        source = self.cart.debug and self.cart.debug.location(address)
        return source.chain[-1] if source else None

    def where(self, address: int) -> str:
        """Such as `ship_move+3 (ship.asm:41)`."""
        line = self.line(address)
        return self.place(address) + (f" ({line.file}:{line.line})" if line else "")

    def is_in_library(self, address: int) -> bool:
        line = self.line(address)
        return line is not None and self.cart.is_library(line.file)

    def contract(self, name: str) -> str:
        """Of a routine or a macro, as stated or else inferred. It is "" for any other name."""
        if name not in self._contracts:
            self._contracts[name] = self._check.contract(name) if self._check else ""
        return self._contracts[name]

    @cached_property
    def _check(self) -> "Check | None":
        from cart.build.check import check_of

        return check_of(self.cart)

    def asset(self, address: int) -> Asset | None:
        return next((each for each in self.cart.assets if each.start <= address < each.end), None)

    def routine(self, address: int) -> str:
        starts, names = self.routines
        index = bisect_right(starts, address) - 1
        return names[index] if index >= 0 and self.line(address) else f"${address:06X}"

    @cached_property
    def routines(self) -> tuple[list[int], list[str]]:
        """The first instruction and the name of each label that is not local to another.

        Data may come first, as an actor's header does. A section that opens without a label is
        named by its address.
        """
        debug = self.cart.debug
        if not debug:
            return [], []
        labels, spans = debug.bus_addresses, debug.line_table.spans
        starts = [section.bus_address for section in debug.sections]
        found = {start: f"${start:06X}" for start in starts if 0 <= start < len(self.cart.rom)}
        heads = {
            address: name
            for name, address in labels.items()
            if name.rpartition(".")[0] not in labels and 0 <= address < RAM_START
        }
        code = [span.bus_address for span in spans if span.t_states] + [RAM_START]
        for address, end in pairwise(sorted({*heads, *found, RAM_START})):
            if address in heads and (entry := code[bisect_left(code, address)]) < end:
                found[entry] = heads[address]
        return sorted(found), [found[address] for address in sorted(found)]

    def instruction(
        self, machine: Machine, bus_address: int, *, as_banked: bool = True
    ) -> DisassembledLine:
        """Disassemble what lies at an address, naming its operands.

        Those in another bank or the window are named only `as_banked` in the machine now.
        """
        from asm.z80.decoder import LONGEST_INSTRUCTION, decode

        source = self.cart.debug and self.cart.debug.location(bus_address)
        if source and not source.span.t_states and source.chain[0].macro == "farcall":
            data = machine.bus[bus_address : source.span.bus_address + source.span.size]
            text = f"{'db' if len(data) == 1 else 'dw'} ${data[::-1].hex().upper()}"
            return DisassembledLine(bus_address, cpu_address(bus_address), data, text, 0, 0, "")
        code = machine.bus[bus_address : bus_address + LONGEST_INSTRUCTION]
        form = decode(code.ljust(LONGEST_INSTRUCTION, b"\0"))
        code, pc = code.ljust(form.size, b"\0")[: form.size], cpu_address(bus_address)

        def name_of(address: int, use: str) -> str | None:
            if use == "number" and address < SMALLEST_POINTER:
                return None
            if address // BANK_SIZE == pc // BANK_SIZE == 1:
                return self.label(bus_address - pc + address)
            if not as_banked and BANK_SIZE <= address < WINDOW.stop:
                return None
            return self.label(lib.koma_bus_address(machine.core, address))

        text, instruction = form.text(code, pc, name_of), form.instruction
        if "(n)" in instruction.operands and code[-1] in PORTS:
            text = text.replace(f"${code[-1]:02X}", PORTS[code[-1]])
        timing = instruction.t_states, instruction.t_states_taken
        return DisassembledLine(bus_address, pc, code, text, *timing, self.label(bus_address) or "")

    @cached_property
    def _registers(self) -> dict[int, str]:
        return {
            start + offset: f"{instance}_{field.name.upper()}"
            for device in DEVICES
            for block in device.blocks
            for instance, start in block.instances()
            for offset, field in block.record.layout()
        }


def rom_address(address: int, bank: int) -> int:
    """Where on the bus a CPU address in ROM lies, with this bank switched in."""
    return address if address < BANK_SIZE else address + (bank - 1) * BANK_SIZE
