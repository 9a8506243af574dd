"""From the milliseconds of an editor's animation to the machine's frames."""

from collections.abc import Iterable
from itertools import accumulate, pairwise

from cart.hardware import NAMES


def holds_for(milliseconds: Iterable[float], longest: int) -> list[int]:
    """How many frames each step lasts. The running time is rounded, so errors do not add up."""
    rate = NAMES["FRAMES_PER_SECOND"]
    ends = [round(time * rate / 1000) for time in accumulate(milliseconds, initial=0)]
    return [min(max(end - start, 1), longest) for start, end in pairwise(ends)]
