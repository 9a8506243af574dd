"""How many frames to run at each redraw, so that game speed is the same on any display."""

from cart.hardware import NAMES
from console.session.feel import MAX_FRAMES_AT_ONCE, SLACK_FRAMES

FRAMES_PER_SECOND = NAMES["FRAMES_PER_SECOND"]


class Pacer:
    def __init__(self, now: float) -> None:
        self._then = now
        self._owed_frames = 0.0

    def frames_due(self, now: float) -> int:
        elapsed = min((now - self._then) * FRAMES_PER_SECOND, MAX_FRAMES_AT_ONCE)
        self._then = now
        self._owed_frames += elapsed
        frames = round(elapsed)
        if not frames or abs(self._owed_frames - frames) > SLACK_FRAMES:
            frames = max(round(self._owed_frames), 0)
        self._owed_frames -= frames
        return frames

    def seconds_to_next(self, now: float) -> float:
        return max(self._then + (1 - self._owed_frames) / FRAMES_PER_SECOND - now, 0.0)
