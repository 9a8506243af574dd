"""The end of a pass: drop unused sections, place the rest, fill in fixups, check the guesses."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property

from asm.diagnostics import Severity
from asm.encode.code import (
    BRACKETED_BYTE,
    BUS_ADDRESS,
    BYTE,
    LOAD,
    RELATIVE,
    STORE,
    TARGET,
    WORD,
    Fixup,
    ValueFormat,
    store,
)
from asm.expression import Node
from asm.layout import MemoryMap
from asm.link.fixed import place_fixed
from asm.link.keeping import keep_what_is_used
from asm.link.overlaps import check_overlaps
from asm.passes.engine import Pass
from asm.passes.output import Block, Deferred, Emitted, Label, Task
from asm.passes.values import Evaluator, Late, Undefined
from asm.syntax.arithmetic import whole
from asm.syntax.errors import SourceError, Truncation

_CHECKED = (TARGET, LOAD, STORE)  # against a memory map
_MAX_READS = 16  # in a chain of `{address}`, each of which needs the next


def link(state: Pass) -> SourceError | None:
    """Returns None when the pass stands, or else what would not settle.

    With `flat`, a program that keeps no section is laid out as if there were no memory map.
    """
    evaluator = state.evaluator
    flat, state.output.raw, state.errors.lenient = state.job.flat, state.job.raw, state.job.lenient
    keep_what_is_used(state)
    state.symbols.close()
    has_sections = any(block.region and block.kept and block.data for block in state.output.blocks)
    evaluator.memory_map = None if flat and not has_sections else state.job.memory_map
    _name_blocks(state)
    for mistake in _place(state.output.blocks, evaluator.memory_map):
        state.report(mistake)
    if not state.output.raw:
        check_overlaps(state)
    evaluator.placed, evaluator.previous = True, None
    evaluator.fill = _EarlyFixups(state).fill
    _run_tasks(state)
    evaluator.fill = None
    _check_dropped(state)
    foreign = [dialect.unsettled() for dialect in state.dialects.values()]
    return state.assumptions.check(state.report) or next(filter(None, foreign), None)


def _place(blocks: list[Block], memory_map: MemoryMap | None) -> Iterator[SourceError]:
    for block in blocks:
        if not block.region:
            yield from place_fixed(block, memory_map)
    if memory_map:
        from asm.link.placement import place_sections  # a flat program does not pay for loading it

        yield from place_sections(blocks, memory_map)


def _name_blocks(state: Pass) -> None:
    """A block that has no name takes its first label's."""
    for name, value in state.symbols.values.items():
        if type(value) is Label and not value.origin.block.name and ">" not in name:
            value.origin.block.name = name
    for block in state.output.blocks:
        block.name = block.name or (block.region.kind if block.region else "org")


def _blocks_that_need_no_check(state: Pass) -> dict[ValueFormat, set[Block]]:
    """Those that any instruction may jump to, read or write."""
    memory_map, blocks = state.evaluator.memory_map, state.output.blocks
    if not memory_map:
        return {kind: set(blocks) for kind in _CHECKED}
    always_seen = {
        block
        for block in blocks
        if block.region and block.region.cpu_start is not None and not block.region.switched
    }
    return {TARGET: always_seen, LOAD: always_seen, STORE: {each for each in blocks if each.ram}}


def _run_tasks(state: Pass) -> None:
    evaluator, values = state.evaluator, state.symbols.values
    plain = _blocks_that_need_no_check(state)
    for record, fixup, tree in state.output.tasks:
        block = record.origin.block
        try:
            if fixup is None:
                if type(tree) is Late:
                    evaluator.value(tree)
                elif block.kept and type(tree) is Deferred:
                    tree.run(evaluator, tree.trees)
                elif block.kept:
                    tree()
            elif block.kept:
                if type(tree) is str:
                    tree = values.get(tree, tree)
                offset, kind, _, text = fixup
                # Most fixups are a label's address.
                if type(tree) is Label and (
                    kind is WORD or (kind in _CHECKED and tree.origin.block in plain[kind])
                ):
                    address, at = tree.origin.base + tree.offset, record.offset + offset
                    if 0 <= address <= 0xFFFF:
                        block.data[at], block.data[at + 1] = address & 0xFF, address >> 8
                        continue
                if type(tree) is not int or kind is RELATIVE:
                    tree = _fixup_value(state, record, fixup, tree)
                store(block.data, record.offset + offset, kind, tree, text, Truncation)
        except SourceError as mistake:
            if block.kept:
                if fixup and type(mistake) is Truncation:
                    low_bits = whole(evaluator.value(tree)) % 256**kind.size
                    at = record.offset + offset
                    block.data[at : at + kind.size] = low_bits.to_bytes(kind.size, "little")
                mistake.text = mistake.text or (text if fixup else "")
                state.report(mistake, record.site)


class _EarlyFixups:
    """Stores a value ahead of its turn, for `{address}` to read."""

    def __init__(self, state: Pass) -> None:
        self._state = state
        self._storing: list[tuple[Block, int]] = []

    @cached_property
    def _tasks(self) -> dict[tuple[Block, int], Task]:
        """By each byte that they fill."""
        return {
            (record.origin.block, record.offset + fixup[0] + index): (record, fixup, tree)
            for record, fixup, tree in self._state.output.tasks
            if fixup and record.origin.block.kept
            for index in range(fixup[1].size)
        }

    def fill(self, block: Block, offset: int) -> None:
        record, fixup, tree = self._tasks.get((block, offset), (None, None, None))
        if not (record and fixup):
            return
        if (block, offset) in self._storing or len(self._storing) >= _MAX_READS:
            message = f"this reads a byte that depends on itself, or on {_MAX_READS} other reads"
            raise SourceError(message, code="circular")
        self._storing.append((block, offset))
        within, kind, _, text = fixup
        try:
            value = _fixup_value(self._state, record, fixup, tree)
            with suppress(SourceError):  # it is reported in its turn
                store(block.data, record.offset + within, kind, value, text)
        finally:
            self._storing.pop()
        del self._tasks[block, offset]


def _check_dropped(state: Pass) -> None:
    """Warn of undefined names in the project's own dropped sections.

    A library's are left alone: they may name what only the programs that use them define.
    """
    dropped = {
        block
        for block in state.output.blocks
        if not block.kept and block.site and block.site.outermost().context.source.in_project
    }
    for record, fixup, tree in state.output.tasks if dropped else ():
        if fixup and record.origin.block in dropped and type(tree) is not Label:
            try:
                state.evaluator.value(tree)
            except Undefined as mistake:
                warning = copy(mistake)
                warning.severity = "warning"
                warning.notes = ("nothing uses this optional section yet",)
                state.report(warning, record.site)
            except SourceError:
                pass  # it has no addresses, so its values mean nothing


def _fixup_value(state: Pass, record: Emitted, fixup: Fixup, tree: Node) -> int:
    offset, kind, _, text = fixup
    evaluator = state.evaluator
    if kind is BUS_ADDRESS and evaluator.memory_map:
        return evaluator.bus(tree)
    value = whole(evaluator.value(tree))
    if kind is BRACKETED_BYTE and _is_address(evaluator, tree, value):
        raise Truncation(
            "this instruction cannot read memory at an address",
            text,
            detail="here the brackets would only group",
            help=kind.help,
            code="brackets-group",
        )
    if kind in (TARGET, RELATIVE, LOAD) and evaluator.memory_map:
        _check_banks(evaluator.memory_map, record, evaluator.label_of(tree), fixup)
    if kind is WORD and value > kind.high and evaluator.memory_map:
        _check_visible(evaluator.memory_map, evaluator.label_of(tree), text)
    if kind is STORE and evaluator.memory_map and (label := evaluator.label_of(tree)):
        block = label.origin.block
        if (
            not block.ram
            and label.origin is block.origin
            and value < evaluator.memory_map.fixed_end
        ):
            message = f"{text[1:-1]} is in ROM, so this write is lost"
            hint = "reserve it with ds under `section ram`"
            severity: Severity = "error" if block.region else "warning"
            state.report(
                SourceError(message, text, help=hint, severity=severity, code="write-to-rom"),
                record.site,
            )
    if kind is RELATIVE:
        value -= record.origin.base + record.offset + offset + 1
        if not kind.low <= value <= kind.high:
            from asm.z80.decoder import decode_at  # which is slow to load

            name = decode_at(record.code.data, offset - 1).instruction.mnemonic
            raise SourceError(
                f"jump is too far for {name}",
                text,
                detail=f"{abs(value)} bytes {'ahead' if value > 0 else 'back'}; "
                f"{name} reaches -128 to 127",
                help="use jp" if name == "jr" else "use dec b, then jp nz",
                code="jump-too-far",
                instead="jp" if name == "jr" else "dec b : jp nz,",
            )
    return value


def _is_address(evaluator: Evaluator, tree: Node, value: int) -> bool:
    """`count+1` is an address, but `last-$8000`, if it fits in a byte, is a distance."""
    label = evaluator.label_of(tree)
    return bool(label) and not value <= BYTE.high < evaluator.value(label) - value


def _is_plain_call(record: Emitted) -> bool:
    return record.statement.body.lower().startswith("call") and "," not in record.statement.body


def _check_visible(memory_map: MemoryMap, label: Label | None, text: str) -> None:
    """Says why a label does not fit in a word."""
    if label and (region := label.origin.block.region) and region.cpu_start is None:
        bank = "" if region.ram else f", in bank {label.bus // memory_map.bank_bytes}"
        seen = " or ".join(
            f"`section {each.kind}`"
            for each in memory_map.regions
            if each.cpu_start is not None and each.ram == region.ram
        )
        raise SourceError(
            f"{text} is in a {region.kind} section{bank}, which the CPU cannot see",
            text,
            detail="its bus address does not fit in a word",
            help=f"move it to {seen}, or use all 24 bits of bus({text})",
            code="wrong-bank",
        )


def _check_banks(
    memory_map: MemoryMap, record: Emitted, target: Label | None, fixup: Fixup
) -> None:
    (_, kind, _, text), origin = fixup, record.origin
    reads = kind is LOAD
    text = text.strip()[1:-1] if reads else text
    if not target or target.origin.block is origin.block or origin is not origin.block.origin:
        return
    if (region := target.origin.block.region) and region.cpu_start is None:
        bank = target.bus // memory_map.bank_bytes
        place = f"a {region.kind} section" + f", in bank {bank}" * (not region.ram)
        raise SourceError(
            f"{text} is in {place}, which the CPU cannot {'read' if reads else 'run'}",
            text,
            help=f"move it to `section {'ram' if region.ram else 'home'}`",
            code="wrong-bank",
        )
    if target.origin is not target.origin.block.origin:
        return
    if there := memory_map.switched_bank(target.bus):
        here = memory_map.switched_bank(origin.block.bus + record.offset)
        if here and here != there:
            raise SourceError(
                f"{text} is in bank {there}, which is not switched in while bank {here} runs",
                text,
                help=f"{'move it home' if reads else f'use farcall {text}'}, "
                "or give both sections one `bank N`",
                code="wrong-bank",
                instead="farcall" if _is_plain_call(record) else "",
            )
