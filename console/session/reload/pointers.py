"""Moves the addresses that a running game holds to where a new build has those things.

A hardware register's type says whether it is an address. A variable has no type, so it is judged
by what the program does with it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, partial

from asm.debuginfo import DebugInfo, Span
from asm.z80.decoder import decode_at
from asm.z80.instructions import Flow
from cart.cart import Cart
from cart.hardware import DEVICES, NAMES
from cart.hardware.schema import ADDRESS
from console.board.memory import cpu_address
from console.debug.symbolizer import rom_address
from console.machine import Machine
from console.session.reload.variables import places

REGISTER_RECORDS = [
    (block.record, NAMES["RAM_START"] + address)
    for device in DEVICES
    for block in device.blocks
    for _, address in block.instances()
]
WORD = 2
PAIRS = ("bc", "de", "hl", "ix", "iy")
LOOK_AHEAD = 8  # instructions after a load
LARGEST_TABLE_BYTES = 1024  # data that is longer holds pictures or sound, not labels
SMALLEST_ADDRESS = 0x40  # the vectors lie below, and small numbers are common


class Use(Enum):
    POINTER = auto()  # memory is reached through it
    BASE_OR_INDEX = auto()  # ... after something is added
    NUMBER = auto()  # it is only reckoned with


def follow_pointers(machine: Machine, old: Cart) -> list[str]:
    """The machine has the new cart in it. Returns the variables that were taken for pointers."""
    before, after = old.debug, machine.cart.debug
    if not (before and after) or before.bus_addresses == after.bus_addresses:
        return []
    for record, start in REGISTER_RECORDS:
        for at in (start + n for n, field in record.layout() if field.type is ADDRESS):
            address = ADDRESS.read(machine.bus[at : at + ADDRESS.size])
            machine.bus[at : at + ADDRESS.size] = ADDRESS.write(_moved(address, before, after))
    # These two take long, and a change to a map or a picture seldom needs them.
    find_uses = cache(partial(_uses, machine.cart, after))
    find_named = cache(partial(_named_addresses, old, before, machine.bank))
    followed, on_bus = [], set(before.bus_addresses.values())
    moved_values = {
        before.symbols.get(name)
        for name, address in before.bus_addresses.items()
        if after.bus_addresses.get(name) != address
    }
    for name, place in places(after).items():
        if len(place) not in (WORD, ADDRESS.size):
            continue
        value = now = int.from_bytes(machine.bus[place.start : place.stop], "little")
        address = _bus_address(value, machine.bank)
        if len(place) == ADDRESS.size:
            now = _moved(value, before, after) if value in on_bus else value
        elif value in moved_values or _moved(address, before, after) != address:
            use, named = find_uses().get(cpu_address(place.start), set()), find_named()
            if Use.POINTER in use or (value in named and use != {Use.NUMBER}):
                address = named.get(value, address)
                if (moved := _moved(address, before, after)) != address:
                    now = cpu_address(moved)
        if now != value:
            machine.bus[place.start : place.stop] = now.to_bytes(len(place), "little")
            followed.append(name)
    return followed


def _moved(address: int, before: DebugInfo, after: DebugInfo) -> int:
    """As far from its label as it was, if it lies in a section."""
    label = before.label_before(address) if address >= SMALLEST_ADDRESS else None
    if not label or label[0] not in after.bus_addresses:
        return address
    is_inside = any(0 <= address - each.bus_address < each.size for each in before.sections)
    return after.bus_addresses[label[0]] + label[1] if is_inside else address


def _bus_address(value: int, bank: int) -> int:
    """0 in the window, whose page is not known."""
    if value >= NAMES["WINDOW_START"]:
        return NAMES["RAM_START"] + value if value >= NAMES["REGISTERS_START"] else 0
    return rom_address(value, bank)


def _named_addresses(cart: Cart, debug: DebugInfo, bank: int) -> dict[int, int]:
    """The bus address, by value, of each label that is loaded into a pair or listed in a table."""
    taken: set[int] = set()
    for span in debug.line_table.spans:
        code = cart.rom[span.bus_address : span.bus_address + min(span.size, LARGEST_TABLE_BYTES)]
        if span.t_states and (form := decode_at(code, 0)).use == "number":
            taken.add(form.address(code.ljust(form.size, b"\0"), 0))
        elif not span.t_states and len(code) % WORD == 0 and span.size < LARGEST_TABLE_BYTES:
            taken.update(code[at] | code[at + 1] << 8 for at in range(0, len(code), WORD))
    labels = sorted(  # of several with one value, the one in the bank that is switched in wins
        ((debug.symbols.get(name), address) for name, address in debug.bus_addresses.items()),
        key=lambda label: label[1] // NAMES["BANK_SIZE"] == bank,
    )
    return {v: at for v, at in labels if v in taken and v == cpu_address(at)}


def _uses(cart: Cart, debug: DebugInfo) -> dict[int, set[Use]]:
    """By CPU address, what is done with each word after it is loaded into a pair."""
    code = [span for span in debug.line_table.spans if span.t_states]
    uses: dict[int, set[Use]] = defaultdict(set)
    for index, span in enumerate(code):
        form = decode_at(cart.rom, span.bus_address)
        target, *source = form.instruction.operands or ("",)
        if target in PAIRS and source == ["(nn)"]:
            address = form.address(cart.rom[span.bus_address : span.bus_address + form.size], 0)
            uses[address].update(_use_of(target, cart, code[index + 1 : index + 1 + LOOK_AHEAD]))
    return uses


def _use_of(pair: str, cart: Cart, following: Sequence[Span]) -> Iterator[Use]:
    """Nothing, if the instructions that follow do not show."""
    is_sum = is_counted = False
    for span in following:
        instruction = decode_at(cart.rom, span.bus_address).instruction
        mnemonic, operands = instruction.mnemonic, instruction.operands
        copies = mnemonic in ("ldi", "ldir", "ldd", "lddr") and pair in ("hl", "de")
        if copies or f"({pair})" in operands or f"({pair}+d)" in operands:
            yield Use.BASE_OR_INDEX if is_sum else Use.POINTER
            return
        if mnemonic in ("add", "adc", "sbc") and pair in operands:
            pair, is_sum = operands[0], True
        elif mnemonic in ("inc", "dec") and pair in operands:
            is_counted = True
        elif (mnemonic, operands) == ("ex", ("de", "hl")):
            pair = {"de": "hl", "hl": "de"}.get(pair, pair)
        elif (mnemonic in ("ld", "pop") and operands[0] in (pair, *pair)) or (
            instruction.flow is not Flow.NEXT and not instruction.condition
        ):
            break
    if is_sum or is_counted:
        yield Use.NUMBER
