"""How many frames to run at each redraw, so that game speed is the same on any display."""

from cart.hardware import NAMES

FRAMES_PER_SECOND = NAMES["FRAMES_PER_SECOND"]
MAX_FRAMES_AT_ONCE = 8  # after a longer stall the game resumes rather than races

# A redraw that took about n frames runs n while the debt stays within this many frames. Without
# the slack, timer jitter on a 60 Hz display would run 0 frames, then 2.
_SLACK_FRAMES = 0.75


class Pacer:
    def __init__(self, now: float) -> None:
        self._then = now
        self._owed_frames = 0.0

    def frames_due(self, now: float) -> int:
        elapsed = min((now - self._then) * FRAMES_PER_SECOND, MAX_FRAMES_AT_ONCE)
        self._then = now
        self._owed_frames += elapsed
        frames = round(elapsed)
        if not frames or abs(self._owed_frames - frames) > _SLACK_FRAMES:
            frames = max(round(self._owed_frames), 0)
        self._owed_frames -= frames
        return frames

    def seconds_to_next(self, now: float) -> float:
        return max(self._then + (1 - self._owed_frames) / FRAMES_PER_SECOND - now, 0.0)
