"""What Aseprite's files and its exports both say of a timeline: tags, and the keys of a pivot."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


@dataclass(frozen=True)
class Tag:
    name: str
    frames: Sequence[int]
    direction: str = "forward"
    repeat: int = 0  # 0 is for ever. Each way of a ping-pong counts as one.

    def played(self, loops: bool) -> Iterator[int]:
        """One pass of a loop, or else all of its repeats."""
        out = list(self.frames)[:: -1 if self.direction.endswith("reverse") else 1]
        yield from out
        bounces = self.direction.startswith("pingpong") and len(out) > 1
        if loops or not self.repeat:
            yield from out[-2:0:-1] if bounces else ()
            return
        passes = cycle([out[-2::-1], out[1:]] if bounces else [out])
        for _ in range(self.repeat - 1):
            yield from next(passes)


class PivotKey(NamedTuple):
    frame: int  # it holds from here on
    x: int  # on the canvas
    y: int


def pivot_at(keys: Sequence[PivotKey], frame: int) -> tuple[int, int]:
    """`keys` are in order. The first serves for the frames before it too."""
    key = keys[max(bisect_right(keys, frame, key=lambda key: key.frame) - 1, 0)]
    return key.x, key.y
