"""Moments in a run."""

from typing import NamedTuple


class Position(NamedTuple):
    """A moment between two instructions.

    A frame's first moment has the T-states that the frame before ran over by, and comes before
    its pads are latched.
    """

    frame: int
    t_state: int = 0

    def __str__(self) -> str:
        return f"frame {self.frame}, T-state {self.t_state}"
