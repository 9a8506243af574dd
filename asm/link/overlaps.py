"""ORGs that meet at one address: a mistake, unless the program keeps their bytes apart."""

from collections.abc import Iterator
from itertools import pairwise

from asm.passes.engine import Pass
from asm.passes.output import Block, Emitted
from asm.syntax.errors import SourceError, Truncation


def check_overlaps(state: Pass) -> None:
    """A later ORG may write over reserved space and, with a warning, over filled padding.

    No flat image holds two pages of a DEVICE, or two stretches of an OUTPUT, at one address. Such
    a program comes out raw.
    """
    fixed = [block for block in state.output.blocks if block.data and not block.region]
    flat = not state.evaluator.memory_map
    losses: dict[tuple[Block, bool], Truncation] = {}
    for first, second, address in _clashes(fixed):
        notes = [f"first written at {first.site}"]
        if flat and any(
            each.keeps_apart(first.origin.block, second.origin.block, address)
            for each in state.dialects.values()
        ):
            blocks = first.origin.block, second.origin.block
            asked = any(each.asks_for_source_order(*blocks) for each in state.dialects.values())
            if not (asked or state.job.lenient):
                message = f"${address:04X} is used in two pages, and a flat binary holds one"
                hint = "--raw gives the pages one after another"
                state.report(
                    SourceError(message, code="overlap", help=hint, notes=notes), second.site
                )
                return
            message = (
                f"${address:04X} is used again, so bytes follow in source order, as with --raw"
            )
            state.report(
                SourceError(message, notes=notes, severity="warning", code="overlap"), second.site
            )
            state.output.raw = True
            return
        is_padding = first.code.shape.padding
        if (second.origin.block, is_padding) not in losses:
            losses[second.origin.block, is_padding] = Truncation(
                f"this overwrites {'padding at' if is_padding else 'address'} ${address:04X}",
                notes=notes,
                severity="warning" if is_padding else "error",
                site=second.site,
                code="overlap",
            )
    for loss in losses.values():
        state.report(loss)
    for dialect in state.dialects.values() if flat else ():
        dialect.check_layout(fixed)


def _clashes(fixed: list[Block]) -> Iterator[tuple[Emitted, Emitted, int]]:
    """A statement, a later one that writes over it, and the first address that they share."""
    spans = sorted((block.bus, block.bus + len(block.data)) for block in fixed)
    if all(end <= start for (_, end), (start, _) in pairwise(spans)):
        return
    from array import array  # few programs come this far

    writers: list[Emitted] = []
    owners = array("i", [-1]) * max(end for _, end in spans)  # an index into writers, by address
    for block in fixed:
        for record, start, end in block.extents():
            if record.code.shape.reserved:
                continue
            start, end = block.bus + start, block.bus + end
            for index in sorted(set(owners[start:end]) - {-1}):
                first = writers[index]
                yield first, record, max(start, first.origin.block.bus + first.offset)
            owners[start:end] = array("i", [len(writers)]) * (end - start)
            writers.append(record)
