"""The hooks by which another machine's pages and files bear on our own bytes."""

from __future__ import annotations

from itertools import pairwise

from asm.dialects.devices import Saved, TargetDevice
from asm.expression import Node
from asm.passes.engine import Pass
from asm.passes.hooks import Dialect
from asm.passes.output import Block
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError


class OtherMachine(Dialect):
    def __init__(self, state: Pass, previous: OtherMachine | None) -> None:
        self.state = state
        self.device, self.saved = TargetDevice(), Saved()
        self.skipped: SourceError | None = None  # the one note that lists what was skipped
        self._earlier_device: TargetDevice | None = previous.device if previous else None

    def org(self, page: str, opened: Block | None) -> None:
        if page and self.device.pages:
            self.device.map(self.device.slot, self.state.number(page))
        if opened:
            if self.saved.streaming:
                self.saved.streamed.add(opened)
            self.note_pages()

    def disp(self, page: str) -> None:
        self.device.displaced_page = self.state.number(page) if page else None
        self.note_pages()

    def note_pages(self) -> None:
        """The DEVICE's pages hold from here on."""
        state = self.state
        device, block = self.device, state.output.origin.block
        if not device.pages:
            return
        state.separate_labels()
        device.note(block)
        slot_bytes, start = 0x10000 // len(device.pages), block.bus + len(block.data)

        def refuse_wrapping() -> None:
            if block.bus + len(block.data) > (start // slot_bytes + 1) * slot_bytes:
                raise SourceError(
                    "code that wraps into its slot's next page (MMU n) is not supported",
                    code="unsupported",
                )

        if start // slot_bytes in device.wrapping:
            state.later(refuse_wrapping)

    def page_of(self, node: Node, physical: bool) -> int:
        evaluator, device = self.state.evaluator, self.device
        label = evaluator.label_of(node)
        if evaluator.previous and label and label.origin.block not in device.history:
            device = self._earlier_device or device
        address = evaluator.bus(node) if physical else whole(evaluator.value(node))
        return device.page(label, address, physical=physical)

    def keeps_apart(self, first: Block, second: Block, address: int) -> bool:
        pages = {self.device.page_written(block, address) for block in (first, second)}
        return len(pages - {None}) == 2 or self.asks_for_source_order(first, second)

    def asks_for_source_order(self, first: Block, second: Block) -> bool:
        return {first, second} <= self.saved.streamed

    def leaves_out(self, block: Block) -> bool:
        return self.saved.leaves_out(block)

    def check_layout(self, fixed: list[Block]) -> None:
        """OUTPUT leaves no gap at an ORG, so a program that has one there comes out raw."""
        for before, block in pairwise(block for block in fixed if block in self.saved.streamed):
            if block.bus != before.bus + len(before.data):
                message = "OUTPUT leaves no gap, so bytes follow in source order, as with --raw"
                self.state.report(
                    SourceError(message, severity="warning", code="overlap"), block.site
                )
                self.state.output.raw = True
                return
