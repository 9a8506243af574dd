"""Sound out. The machine's clock fills a queue, and the sound card's clock empties it."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cart.hardware import NAMES

SAMPLE_RATE = NAMES["SAMPLE_RATE"]
PERIOD_MS = 5  # what the card takes at a time
DEVICE_PERIODS = 3  # how many of those it holds

# Lengths are in samples.
PERIOD = SAMPLE_RATE * PERIOD_MS // 1000
MIN_MARGIN = 240  # what should still be queued when the next frame arrives
FIRST_MARGIN = 360  # ... until the drift between the clocks is known
MAX_MARGIN = 1280  # ... on a host that has been delivering frames late
LATE_MARGIN = 160  # is added for each late frame
MARGIN_DECAY = 4  # ... and this is taken off after each window
MAX_SPARE = 600  # more than this, never needed in a whole window, is dropped
MAX_AHEAD = 3 * NAMES["FRAME_SAMPLES"]  # more than this beyond the margin is dropped
WINDOW = SAMPLE_RATE // 4  # the speed is set again after each of these
MAX_SPEED_CHANGE = 0.01
SILENT_SECONDS = 2.0  # a card that takes nothing for this long has gone away

# A jump in the wave is hidden by adding its opposite, dying away over 4 ms.
EASE = (0.5 + 0.5 * np.cos(np.linspace(0, np.pi, 192, dtype=np.float32)))[:, None]


class SampleQueue:
    """Stays short and never runs dry, by playing up to 1% faster or slower."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._samples = np.zeros((0, 2), np.float32)
        self._position = 1.0  # interpolation reads one sample behind and two ahead
        self._speed = 1.0
        self._drift = 0.0  # how much faster the machine's clock has proved than the card's
        self._margin = float(FIRST_MARGIN)
        self._lowest = float("inf")  # the least that was left in this window
        self._window_left = WINDOW
        self._dry_for = SAMPLE_RATE
        self._last = np.zeros(2, np.float32)  # the newest sample queued
        self._follows_on = False

    def __len__(self) -> int:
        return len(self._samples)

    def cut(self) -> None:
        self._follows_on = False

    def push(self, samples: NDArray[np.int16]) -> None:
        with self._lock:
            if self._dry_for:
                if self._dry_for < SAMPLE_RATE // 20:  # a late frame rather than a pause
                    self._margin = min(self._margin + LATE_MARGIN, MAX_MARGIN)
                self._dry_for = 0
                self._append_silence(int(self._margin) + PERIOD - len(self))
            elif len(self) > self._margin + PERIOD + MAX_AHEAD:
                self._skip(len(self) - int(self._margin) - PERIOD)
            self._append(samples.astype(np.float32))

    def pull(self, count: int) -> NDArray[np.int16]:
        with self._lock:
            places = self._position + self._speed * np.arange(count + 1)
            used = int(places[-1]) - 1
            missing = used + 4 - len(self)
            if missing > 0:
                self._append_silence(missing)
            if missing > 0 or self._dry_for:
                self._dry_for += count
            played = _interpolate(self._samples, places[:-1])
            self._samples = self._samples[used:]
            self._position = places[-1] - used
            if not self._dry_for:
                self._steer(count)
        return np.clip(np.rint(played), -32768, 32767).astype(np.int16)

    def _steer(self, count: int) -> None:
        self._lowest = min(self._lowest, len(self))
        self._window_left -= count
        if self._window_left <= 0:
            if (spare := self._lowest - self._margin) > MAX_SPARE:  # the burst after a stall
                self._skip(int(spare))
                self._lowest = self._margin
            change = (self._lowest - self._margin) / SAMPLE_RATE  # undone in about a second
            self._drift = _limited(self._drift + _limited(change) / 16)
            wanted = 1 + _limited(self._drift + change)
            self._speed += (wanted - self._speed) / 2
            self._margin = max(self._margin - MARGIN_DECAY, MIN_MARGIN)
            self._lowest, self._window_left = float("inf"), WINDOW

    def _skip(self, count: int) -> None:
        """The oldest go, so that a new sound keeps its start."""
        playing, self._samples = self._samples[1], self._samples[count:]
        self._samples[: len(EASE)] += (playing - self._samples[1]) * EASE[: len(self)]

    def _append_silence(self, count: int) -> None:
        self._follows_on = False
        self._append(np.zeros((max(count, len(EASE)), 2), np.float32))
        self._follows_on = False

    def _append(self, samples: NDArray[np.float32]) -> None:
        if not self._follows_on:
            samples[: len(EASE)] += (self._last - samples[0]) * EASE[: len(samples)]
        self._samples = np.concatenate([self._samples, samples])
        self._last = samples[-1]
        self._follows_on = True


def _limited(speed_change: float) -> float:
    return min(max(speed_change, -MAX_SPEED_CHANGE), MAX_SPEED_CHANGE)


def _interpolate(samples: NDArray[np.float32], places: NDArray[Any]) -> NDArray[np.float32]:
    """Catmull-Rom: straight lines would dull high notes in time with the drift."""
    index = places.astype(np.intp)
    t = (places - index).astype(np.float32)[:, None]
    a, b, c, d = (samples[index + offset] for offset in (-1, 0, 1, 2))
    curve: NDArray[np.float32] = b + 0.5 * t * (
        c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))
    )
    return curve


@contextmanager
def _standard_error_closed() -> Iterator[None]:
    """ALSA prints dozens of lines for each device that it does not find."""
    with open(os.dup(2), "wb") as saved, open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved.fileno(), 2)


class Speaker:
    """The sound card. Without one, or while it is away, `warn` is told once and play goes on.

    `backends` are miniaudio's; tests pass its NULL.
    """

    def __init__(
        self, warn: Callable[[str], object] = lambda message: None, backends: Any = None
    ) -> None:
        import miniaudio

        class Device(miniaudio.PlaybackDevice):  # type: ignore[misc]
            def _stop_callback(self, device: object) -> None:
                """The library's drops the feed for good, even if the card only changed or slept."""

        self._warn = warn
        self._queue = SampleQueue()
        self._unanswered_since: float | None = None
        self._has_warned = False
        self._device = None
        try:
            with _standard_error_closed():
                self._device = Device(
                    nchannels=2,
                    sample_rate=SAMPLE_RATE,
                    buffersize_msec=PERIOD_MS,
                    callback_periods=DEVICE_PERIODS,
                    backends=backends,
                    app_name="Koma-80",
                )
            feed = self._feed()
            next(feed)
            self._device.start(feed)
        except miniaudio.MiniaudioError:
            self.close()
            warn("there is no sound device; playing without sound")

    def play(self, samples: NDArray[np.int16]) -> None:
        """Queue a copy of one frame. Never blocks. When calls stop, the sound fades out."""
        if not self._device:
            return
        self._queue.push(samples)
        since = self._unanswered_since
        if since is None:
            self._unanswered_since = time.perf_counter()
        elif time.perf_counter() - since > SILENT_SECONDS and not self._has_warned:
            self._has_warned = True
            self._warn("the sound device has gone away; playing without sound until it is back")

    def cut(self) -> None:
        """The next frame does not follow from the last, as after loading a state: hide the join."""
        self._queue.cut()

    def close(self) -> None:
        if self._device:
            self._device.close()
            self._device = None

    def _feed(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            self._unanswered_since = None
            count = yield self._queue.pull(count).tobytes()
