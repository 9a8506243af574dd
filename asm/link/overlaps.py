"""ORGs that meet at one address: a mistake, unless the program keeps their bytes apart."""

from array import array
from collections.abc import Iterator
from itertools import pairwise

from asm.passes.engine import Pass
from asm.passes.output import Block, Record
from asm.syntax.errors import SourceError, Truncation, place


def check_overlaps(state: Pass) -> None:
    """A later ORG may write over reserved space and, with a warning, over filled padding.

    No flat image holds two pages of a DEVICE, or two stretches of an OUTPUT, at one address. Such
    a program comes out raw.
    """
    fixed = [block for block in state.blocks if block.data and not block.region]
    flat = not state.evaluator.memory_map
    losses: dict[tuple[Block, bool], Truncation] = {}
    for first, second, address in _clashes(fixed):
        notes = [f"first written at {place(first[3:])}"]
        if flat and _kept_apart(state, first[0].block, second[0].block, address):
            message = (
                f"${address:04X} is used again, so bytes follow in source order, as with --raw"
            )
            state.report(
                SourceError(message, notes=notes, severity="warning", code="overlap"), second[3:]
            )
            state.raw = True
            return
        is_padding = first[2].shape.padding
        if (second[0].block, is_padding) not in losses:
            losses[second[0].block, is_padding] = Truncation(
                f"this overwrites {'padding at' if is_padding else 'address'} ${address:04X}",
                notes=notes,
                severity="warning" if is_padding else "error",
                site=second[3:],
                code="overlap",
            )
    for loss in losses.values():
        state.report(loss)
    if flat:
        _check_stream(state, fixed)


def _clashes(fixed: list[Block]) -> Iterator[tuple[Record, Record, int]]:
    """A statement, a later one that writes over it, and the first address that they share."""
    spans = sorted((block.bus, block.bus + len(block.data)) for block in fixed)
    if all(first[1] <= second[0] for first, second in pairwise(spans)):
        return
    writers: list[Record] = []
    owners = array("i", [-1]) * max(end for _, end in spans)  # an index into writers, by address
    for block in fixed:
        for record, start, end in block.extents():
            if record[2].shape.reserved:
                continue
            start, end = block.bus + start, block.bus + end
            for index in sorted(set(owners[start:end]) - {-1}):
                first = writers[index]
                yield first, record, max(start, first[0].block.bus + first[1])
            owners[start:end] = array("i", [len(writers)]) * (end - start)
            writers.append(record)


def _kept_apart(state: Pass, first: Block, second: Block, address: int) -> bool:
    pages = {state.device.page_written(block, address) for block in (first, second)}
    return len(pages - {None}) == 2 or {first, second} <= state.saved.streamed


def _check_stream(state: Pass, fixed: list[Block]) -> None:
    """Warn once if the program's own OUTPUT would not be laid out as our image is."""
    for before, block in pairwise(block for block in fixed if block in state.saved.streamed):
        if block.bus != before.bus + len(before.data):
            message = "this ORG moves the bytes in the binary, but would not in OUTPUT's file"
            hint = "--raw gives the bytes in source order"
            state.report(
                SourceError(message, help=hint, severity="warning", code="overlap"), block.site
            )
            return
