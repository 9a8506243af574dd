"""Joining replays, where a run has gone back to an earlier state."""

import dataclasses

from console.board.interface import Board
from console.replay.format import Press, Replay


def next_frame(machine: Board) -> int:
    """The first whose buttons are not latched yet."""
    return machine.frame + machine.in_frame


def joined(earlier: Replay, frame: int, recent: Replay) -> Replay:
    """The buttons of `earlier` before a frame, and of `recent` from it on."""
    presses = (
        *(press for press in earlier.presses if press.frame < frame),
        Press(frame, *recent.inputs(frame)),
        *(press for press in recent.presses if press.frame > frame),
    )
    return dataclasses.replace(earlier, presses=presses)


def leads_to(earlier: Replay, frame: int, later: Replay) -> bool:
    """Whether going back to a frame of `earlier` is only a rewind of `later`."""

    def past(replay: Replay) -> object:
        return replay.save_ram, replay.state, [p for p in replay.presses[:-1] if p.frame < frame]

    return frame <= later.last_frame and past(earlier) == past(later)
