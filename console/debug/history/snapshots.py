"""Saved states at frames' starts, kept small and under a cap."""

import math
import zlib
from bisect import bisect_right

PAGE_BYTES = 4096
PAGE_OVERHEAD_BYTES = 64  # what Python spends on holding one
NEARBY_FRAMES = 600  # thinning treats all this near the present alike
AGE_POWER = 0.2  # gaps widen with age, but the oldest stay within a quarter of the mean

_BLANK_PAGE = bytes(PAGE_BYTES)

Pages = tuple[bytes, ...]  # each compressed, or empty for a blank one


class Snapshots:
    """A page that has not changed is shared with the snapshot before.

    Over the cap, snapshots are dropped where they lie closest together, sparing the recent ones.
    The first is always kept.
    """

    def __init__(self, frame: int, state: bytes) -> None:
        self.frames: list[int] = []
        self.size_bytes = 0
        self._pages: dict[int, Pages] = {}  # by frame
        self._newest = b""  # the last snapshot's state, when we have it
        self.add(frame, state)

    def add(self, frame: int, state: bytes) -> None:
        newest = self._newest or (self.state(self.frames[-1]) if self.frames else b"")
        pages = []
        for number, start in enumerate(range(0, len(state), PAGE_BYTES)):
            page = state[start : start + PAGE_BYTES]
            if newest.startswith(page, start):
                pages.append(self._pages[self.frames[-1]][number])
            else:
                pages.append(b"" if page == _BLANK_PAGE else zlib.compress(page, 1))
        self._pages[frame] = tuple(pages)
        self.frames.append(frame)
        self._newest = state
        self.size_bytes += self._own_bytes(len(self.frames) - 1)

    def frame_before(self, frame: int) -> int:
        """The last snapshot's frame that is not after `frame`."""
        return self.frames[max(bisect_right(self.frames, frame) - 1, 0)]

    def state(self, frame: int) -> bytes:
        pages = self._pages[frame]
        return b"".join([zlib.decompress(page) if page else _BLANK_PAGE for page in pages])

    def drop_after(self, frame: int) -> None:
        while len(self.frames) > 1 and self.frames[-1] > frame:
            self._drop(len(self.frames) - 1)

    def thin(self, limit_bytes: int) -> None:
        """If over the limit, drop enough to be some way under it."""
        if self.size_bytes <= limit_bytes:
            return
        frames, goal = self.frames, limit_bytes * 31 // 32

        def loss(index: int) -> float:
            gap = frames[index + 1] - frames[index - 1]
            return gap / math.pow(frames[-1] - frames[index] + NEARBY_FRAMES, AGE_POWER)

        while self.size_bytes > goal and len(frames) > 1:
            ranked = sorted(range(1, len(frames) - 1), key=loss) or [1]
            chosen: set[int] = set()
            for index in ranked[: len(ranked) // 32 + 1]:
                if index - 1 not in chosen and index + 1 not in chosen:
                    chosen.add(index)
            for index in sorted(chosen, reverse=True):
                self._drop(index)

    def mend(self) -> None:
        """After a change that was cut short. `frames` says which there are."""
        self._pages = {frame: self._pages[frame] for frame in self.frames}
        self.size_bytes = sum(map(self._own_bytes, range(len(self.frames))))
        self._newest = b""

    def _drop(self, index: int) -> None:
        self.size_bytes -= self._own_bytes(index) + self._own_bytes(index + 1)
        del self._pages[self.frames.pop(index)]
        self.size_bytes += self._own_bytes(index)
        if index == len(self.frames):
            self._newest = b""

    def _own_bytes(self, index: int) -> int:
        """What a snapshot costs beyond the one before."""
        if index >= len(self.frames):
            return 0
        pages = self._pages[self.frames[index]]
        earlier = self._pages[self.frames[index - 1]] if index else (b"",) * len(pages)
        own = [page for page, old in zip(pages, earlier, strict=True) if page is not old]
        return 8 * len(pages) + sum(map(len, own)) + PAGE_OVERHEAD_BYTES * len(own)
