"""Turns any bytes into source that assembles back to the same bytes.

Debug info, when there is some, supplies the labels and tells code from data. It is never trusted
for the bytes: a name stands for an address only where this source defines it as that address.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from asm.debuginfo import DebugInfo
from asm.diagnostics import Failure
from asm.expression import Expression
from asm.syntax.keywords import KEYWORDS
from asm.z80.decoder import LONGEST_INSTRUCTION, Form, decode
from asm.z80.instructions import INSTRUCTIONS

BYTES_PER_LINE = 16
SMALLEST_POINTER = 0x100  # below this, the number in `ld hl,nn` is seldom an address
CPU_SPACE = 0x10000

# These keep the largest ROM's source within the assembler's limits.
MAX_INSTRUCTIONS = 80_000  # after that, code is written as data
LARGE_IMAGE_BYTES = 1 << 19  # past this, data is written as long lines of bare hex
LARGE_BYTES_PER_LINE = 64

OPERAND_WORDS = {operand for instruction in INSTRUCTIONS for operand in instruction.operands}
OPERAND_WORDS |= {"s", "ns", "xh", "xl", "yh", "yl", "hx", "lx", "hy", "ly"}

_PADDING = bytes(LONGEST_INSTRUCTION)
_NAME = re.compile(r"[A-Za-z]\w{0,39}(\.\w{1,40}){0,3}", re.ASCII)

# A statement is its offset in the image, its size, and its instruction unless it is data.
Statement = tuple[int, int, Form | None]


class Disassembly:
    """`image` lies at address 0, and its banks from 2 on run where bank 1 does."""

    def __init__(
        self, image: bytes, debug: DebugInfo | None = None, bank_bytes: int = 0x4000
    ) -> None:
        self.image, self.debug = image, debug
        self.bank_bytes = bank_bytes
        self.is_banked = len(image) > 2 * bank_bytes
        self.labels: dict[int, list[str]] = {}  # by offset, the best name first
        self.variables: dict[int, str] = {}  # by CPU address: what lies outside the image
        self.used_variables: dict[str, int] = {}
        self._line_bytes = (
            LARGE_BYTES_PER_LINE if len(image) > LARGE_IMAGE_BYTES else BYTES_PER_LINE
        )
        self._run = re.compile(rb"(.)\1{%d,}+" % (self._line_bytes - 1), re.DOTALL)  # worth a DS
        self._instructions_left = MAX_INSTRUCTIONS
        if debug:
            self._take_names(debug)
        self.statements = list(self._statements())
        self._label_jumps()

    def lines(self) -> Iterator[str]:
        yield "    org 0"
        for offset, size, form in self.statements:
            if offset != self._address(offset) and offset % self.bank_bytes == 0:
                yield from ["    ent"] * (offset > 2 * self.bank_bytes)
                yield f"\n    disp ${self.bank_bytes:04X} ; bank {offset // self.bank_bytes}"
            if offset in self.labels:
                if "." not in self.labels[offset][0]:
                    yield ""
                yield from (f"{name}:" for name in self.labels[offset])
            code = self.image[offset : offset + size]
            text, note = self._instruction(offset, code, form) if form else (self._define(code), "")
            yield f"    {text:31} ; {offset:06X}  {note}".rstrip()
        if self.is_banked:
            yield "    ent"
        if self.used_variables:
            yield ""
        for name, address in sorted(self.used_variables.items(), key=lambda item: item[1]):
            yield f"{name} equ ${address:04X}"

    def _address(self, offset: int) -> int:
        if self.is_banked and offset >= self.bank_bytes:
            return self.bank_bytes + offset % self.bank_bytes
        return offset

    def _offset(self, address: int, seen_from: int) -> int | None:
        """Where a CPU address lies in the image. Bank 0 cannot know which bank is switched in."""
        if not self.is_banked or address < self.bank_bytes:
            return address
        if address >= 2 * self.bank_bytes or seen_from < self.bank_bytes:
            return None
        return seen_from - self._address(seen_from) + address

    def _take_names(self, debug: DebugInfo) -> None:
        """Labels come before constants, and global labels before local ones."""
        for name in sorted(debug.symbols, key=lambda n: (n not in debug.bus_addresses, "." in n)):
            if _is_usable(name):
                offset = debug.bus_addresses.get(name, -1)
                if 0 <= offset < len(self.image):
                    self.labels.setdefault(offset, []).append(name)
                elif debug.symbols[name] >= min(len(self.image), 2 * self.bank_bytes):
                    self.variables.setdefault(debug.symbols[name], name)

    def _statements(self) -> Iterator[Statement]:
        """No statement crosses a label, a bank's end, or a border between code and data."""
        size = len(self.image)
        is_code = bytearray([self.debug is None]) * size
        for span in self.debug.line_table.spans if self.debug else ():
            start, end = span.bus_address, span.bus_address + span.size
            if span.t_states and 0 <= start < end <= min(size, start + 4 * LONGEST_INSTRUCTION):
                is_code[start:end] = b"\1" * span.size
        borders = {part.start() for part in re.finditer(b"\0+|\1+", is_code)}
        borders.update(self.labels, range(0, size, self.bank_bytes), [size])
        for start, end in pairwise(sorted(borders)):
            yield from (self._code if is_code[start] else self._data)(start, end)

    def _code(self, offset: int, end: int) -> Iterator[Statement]:
        while offset < end and self._instructions_left:
            self._instructions_left -= 1
            form: Form | None = None
            if run := self._run.match(self.image, offset, end):
                size = run.end() - offset
            else:
                form = decode(self.image[offset : offset + LONGEST_INSTRUCTION] + _PADDING)
                size = form.size
                if offset + size > end:
                    size, form = end - offset, None
            yield offset, size, form
            offset += size
        yield from self._data(offset, end)

    def _data(self, offset: int, end: int) -> Iterator[Statement]:
        runs = [run.span() for run in self._run.finditer(self.image, offset, end)]
        for run_start, run_end in [*runs, (end, end)]:
            for start in range(offset, run_start, self._line_bytes):
                yield start, min(self._line_bytes, run_start - start), None
            if run_start < run_end:
                yield run_start, run_end - run_start, None
            offset = run_end

    def _label_jumps(self) -> None:
        starts = {offset for offset, _, _ in self.statements}
        for offset, size, form in self.statements:
            if form and form.use == "jump":
                address = form.address(self.image[offset : offset + size], self._address(offset))
                target = self._offset(address, offset)
                if target is not None and target in starts and target not in self.labels:
                    name = f"L{target:04X}"
                    if not (self.debug and name in self.debug.symbols):
                        self.labels[target] = [name]

    def _instruction(self, offset: int, code: bytes, form: Form) -> tuple[str, str]:
        """Its source and a comment. What the assembler would not give back is written as data."""

        def name_of(address: int, use: str) -> str | None:
            if use == "number" and address < SMALLEST_POINTER:
                return None
            target = self._offset(address, offset)
            if target in self.labels:
                return self.labels[target][0]
            name = self.variables.get(address)
            if name:
                self.used_variables[name] = address
            return name

        pc = self._address(offset)
        text = form.text(code, pc, name_of)
        wraps = form.use == "jump" and not 0 <= form.address(code, pc) < CPU_SPACE
        if wraps or not form.instruction.canonical:
            return self._define(code), text
        return text, code.hex(" ").upper()

    def _define(self, data: bytes) -> str:
        if self._run.fullmatch(data):
            return f"ds {len(data)},${data[0]:02X}"
        if len(data) > BYTES_PER_LINE:
            return f'dh "{data.hex().upper()}"'
        return "db $" + data.hex(",").upper().replace(",", ",$")


def _is_usable(name: str) -> bool:
    """Whether the assembler would take it for a label wherever it stood."""
    if not _NAME.fullmatch(name) or name.lower() in KEYWORDS or name.lower() in OPERAND_WORDS:
        return False
    try:
        return Expression(name).names == {name}
    except Failure:
        return False
