"""Which tracks an edit cannot have changed, so that they need not be parsed or played again."""

import re
from collections.abc import Collection, Sequence

from cart.assets.audio.editing.source import (
    CALL,
    MmlSource,
    Splice,
    inside,
    text_of,
    without_comments,
)
from cart.assets.audio.score import Declaration

_STRUCTURE = re.compile(r'[{}";]')


def unchanged_blocks(source: MmlSource, splices: Sequence[Splice]) -> dict[int, int]:
    """The start and end, after the splices, of the tune's blocks that will play as they did.

    There are none unless the splices change only commands, inside tracks and patterns.
    """
    tune, patterns = source.score.tune, source.defined("pattern").values()
    bodies = [
        (block, *inside(block)) for block in (*tune.blocks, *patterns) if source.holds(block.place)
    ]
    edited = []
    for start, end, text in splices:
        around = [block for block, first, last in bodies if first <= start and end <= last]
        if not around or _STRUCTURE.search(source.text[start:end] + text):
            return {}
        edited += around
    stale = {block.name for block in edited if block.kind == "pattern"}
    for pattern in patterns:  # each can call only those before it
        if _calls(pattern, stale):
            stale.add(pattern.name)
    if stale and any(command.action in ("call", "repeat") for command in tune.opening):
        return {}

    def shifted(offset: int) -> int:
        return offset + sum(
            len(text) - (end - start) for start, end, text in splices if end < offset
        )

    return {
        shifted(block.place.offset): shifted(block.end)
        for block in tune.blocks
        if source.holds(block.place)
        and block not in edited
        and not _calls(block, stale)
        and '"' not in text_of(block)  # the score lists the files that it names
    }


def _calls(block: Declaration, names: Collection[str]) -> bool:
    called = CALL.findall(without_comments(text_of(block)).lower()) if names else ()
    return any(name in names for name in called)
