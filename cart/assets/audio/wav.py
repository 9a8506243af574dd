"""WAV files to the chip's signed bytes."""

import struct
from dataclasses import dataclass

import miniaudio
import numpy as np
from numpy.typing import NDArray

from asm.diagnostics import Location, failure
from cart.hardware import NAMES
from cart.hardware.sound import SAMPLE_HEADER

MAX_SECONDS = 60
LOWEST_RATE, HIGHEST_RATE = 1000, 384_000
PASSED = 0.9  # of the highest frequency that the new rate holds; the filter closes above this
EDGE_SECONDS = 0.002  # a sample that is played once fades over this at its end, so as not to click
OPPOSED = 0.9  # how closely one channel must mirror another to count as wired backwards
FIRST_LOOP = struct.Struct("<28xI12x2I")  # of a smpl chunk: how many loops, first and last frame


@dataclass(frozen=True)
class Recording:
    levels: NDArray[np.float64]  # one channel, -1 to 1
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.levels) / self.rate


def read_wav(data: bytes, name: str) -> Recording:
    where = Location(name)
    try:
        info = miniaudio.wav_get_info(data)
        if not LOWEST_RATE <= info.sample_rate <= HIGHEST_RATE:
            raise failure(f"a rate of {info.sample_rate:,} Hz cannot be used", where)
        # A recorder that was cut off leaves a header that promises more than there is.
        if min(info.num_frames, 2 * len(data)) > MAX_SECONDS * info.sample_rate:
            raise failure(f"this sample is longer than {MAX_SECONDS} seconds", where)
        # At the file's own rate: miniaudio's resampler aliases.
        sound = miniaudio.decode(
            data, miniaudio.SampleFormat.FLOAT32, info.nchannels, info.sample_rate
        )
    except miniaudio.MiniaudioError:
        message = "this is not a WAV file with sound in it, or its encoding cannot be read"
        raise failure(message, where, help="export it as a 16-bit PCM WAV") from None
    channels = np.nan_to_num(np.frombuffer(sound.samples, np.float32)).astype(np.float64)
    if not len(channels):
        raise failure("this WAV file has no sound in it", where)
    return Recording(_mixed(channels.reshape(-1, sound.nchannels)), sound.sample_rate)


def _mixed(frames: NDArray[np.float64]) -> NDArray[np.float64]:
    """Channels in opposite phase would cancel out, so those are turned over."""
    loudest = frames[:, np.square(frames).sum(axis=0).argmax()]
    opposed = loudest @ frames < -OPPOSED * np.linalg.norm(loudest) * np.linalg.norm(frames, axis=0)
    levels: NDArray[np.float64] = np.where(opposed, -frames, frames).mean(axis=1)
    return levels


def looped(recording: Recording, data: bytes) -> tuple[Recording, float]:
    """Up to the end of the loop that its file marks, or else whole; and the time to go back to."""
    at = 12
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        if kind == b"smpl" and len(body := data[at + 8 : at + 8 + size]) >= FIRST_LOOP.size:
            loops, first, last = FIRST_LOOP.unpack_from(body)
            if loops and first < min(last, len(recording.levels)):
                levels = recording.levels[: last + 1]
                return Recording(levels, recording.rate), first / recording.rate
        at += 8 + size + size % 2
    return recording, 0.0


def sample_bytes(
    recording: Recording,
    rate: int = NAMES["SAMPLE_RATE"],
    normalise: bool = False,
    loop_seconds: float | None = None,
) -> bytes:
    """A SampleHeader and what follows it."""
    levels = _resampled(recording, rate, loop_seconds)
    if loop_seconds is None:
        edge = min(round(EDGE_SECONDS * rate), len(levels))
        levels[len(levels) - edge :] *= np.linspace(1, 0, edge)
    peak = np.abs(levels).max()
    if peak > 1 or (normalise and peak > 0):
        levels /= peak
    loop = 0 if loop_seconds is None else max(len(levels) - round(loop_seconds * rate), 1)
    header = SAMPLE_HEADER.pack(length=len(levels), loop_length=loop, rate=rate)
    return header + np.rint(127 * levels).astype(np.int8).tobytes()


def _resampled(recording: Recording, rate: int, loop_seconds: float | None) -> NDArray[np.float64]:
    """Through the spectrum, where what the new rate cannot hold is simply left out."""
    levels = recording.levels
    if rate == recording.rate:
        return levels.copy()
    length = max(round(recording.seconds * rate), 1)
    # Silence keeps the end from ringing into the start. Whole seconds make both sizes exact.
    seconds = int(recording.seconds + 1.1)
    old_size, new_size = seconds * recording.rate, seconds * rate
    if loop_seconds == 0:
        old_size, new_size = len(levels), length
    elif loop_seconds:  # what follows the end is the loop, and silence there would click
        again = levels[round(loop_seconds * recording.rate) :]
        levels = np.append(levels, np.resize(again, recording.rate // 20))
    spectrum = np.fft.rfft(levels, old_size)[: min(old_size, new_size) // 2 + 1]
    closing = (np.linspace(0, 1, len(spectrum)) - PASSED) / (1 - PASSED)
    spectrum *= np.cos(np.pi / 2 * closing.clip(0, 1)) ** 2
    return np.fft.irfft(spectrum, new_size)[:length] * (new_size / old_size)
