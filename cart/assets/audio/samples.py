"""Recordings, in any usual format, to the chip's signed bytes."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import miniaudio
import numpy as np
from numpy.typing import NDArray

from asm.diagnostics import Location, failure
from cart.hardware import NAMES
from cart.hardware.sound import SAMPLE_HEADER

MAX_SECONDS = 60
MAX_VALUES = 1 << 25  # in all the channels
LOWEST_RATE, HIGHEST_RATE = 1000, 384_000
PASSED = 0.9  # of the highest frequency that the new rate holds; the filter closes above this
EDGE_SECONDS = 0.002  # a sample that is played once fades over this at its end, so as not to click
OPPOSED = 0.9  # how closely one channel must mirror another to count as wired backwards
FIRST_LOOP = struct.Struct("<28xI12x2I")  # of a smpl chunk: how many loops, first and last frame

# After its length. The next comment's length may look like one more digit.
_LOOP_COMMENT = re.compile(rb"(?s)(.\0\0\0)((?i:LOOP_?(?:START|END|LENGTH)))=(\d{1,9})")

Decoding: TypeAlias = tuple[int, int, Iterator[bytes]]  # rate, channels, and runs of 32-bit floats


@dataclass(frozen=True)
class Recording:
    levels: NDArray[np.float64]  # one channel, -1 to 1
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.levels) / self.rate


def read_recording(data: bytes, name: str) -> Recording:
    where, values = Location(name), bytearray()
    try:
        rate, channels, pieces = _ogg(data) if data.startswith(b"OggS") else _other(data)
        if not LOWEST_RATE <= rate <= HIGHEST_RATE:
            raise failure(f"a rate of {rate:,} Hz cannot be used", where)
        for piece in pieces:  # a header's length may be false
            values += piece
            if len(values) > 4 * MAX_SECONDS * rate * channels:
                help = "cut it shorter; music is written in MML or MIDI"
                raise failure(f"this sample is longer than {MAX_SECONDS} seconds", where, help=help)
            if len(values) > 4 * MAX_VALUES:
                message = f"this sample has more than {MAX_VALUES:,} values in all its channels"
                raise failure(message, where, help="export it in mono")
    except (miniaudio.MiniaudioError, RuntimeError):
        message = "this is not a WAV, AIFF, FLAC, MP3 or Ogg file with sound in it"
        raise failure(message, where, help="export it as a 16-bit PCM WAV") from None
    except OSError:
        message = "reading an Ogg file needs the library libsndfile"
        raise failure(message, where, help="install it, or export a WAV") from None
    if not values:
        raise failure("this file has no sound in it", where)
    levels = np.nan_to_num(np.frombuffer(values, np.float32)).astype(np.float64)
    return Recording(_mixed(levels.reshape(-1, channels)), rate)


def _ogg(data: bytes) -> Decoding:
    """Never through miniaudio, whose Vorbis decoder corrupts memory on a damaged file."""
    import soundfile

    file = soundfile.SoundFile(io.BytesIO(data))
    return file.samplerate, file.channels, iter(lambda: file.read(4096, "float32").tobytes(), b"")


def _other(data: bytes) -> Decoding:
    """At the file's own rate: miniaudio's resampler aliases."""
    for read in (miniaudio.wav_get_info, miniaudio.flac_get_info):
        with suppress(miniaudio.DecodeError, ZeroDivisionError):
            info = read(data)
            break
    else:  # last, because it finds frames in almost anything
        info = miniaudio.mp3_get_info(data)
    rate, channels = info.sample_rate, info.nchannels
    return (
        rate,
        channels,
        miniaudio.stream_memory(data, miniaudio.SampleFormat.FLOAT32, channels, rate),
    )


def _mixed(frames: NDArray[np.float64]) -> NDArray[np.float64]:
    """Channels in opposite phase would cancel out, so those are turned over."""
    loudest = frames[:, np.square(frames).sum(axis=0).argmax()]
    opposed = loudest @ frames < -OPPOSED * np.linalg.norm(loudest) * np.linalg.norm(frames, axis=0)
    levels: NDArray[np.float64] = np.where(opposed, -frames, frames).mean(axis=1)
    return levels


def looped(recording: Recording, data: bytes) -> tuple[Recording, float]:
    """Up to the end of the loop that its file marks, or else whole; and the time to go back to."""
    for first, end in _loops(data):
        if first < min(end - 1, len(recording.levels)):
            return Recording(recording.levels[:end], recording.rate), first / recording.rate
    return recording, 0.0


def _loops(data: bytes) -> Iterator[tuple[int, int]]:
    """In frames: from a WAV's smpl chunk, or the comments that games put in Ogg and FLAC files."""
    at = 12 if data.startswith(b"RIFF") else len(data)
    while at + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, at)
        if kind == b"smpl" and len(body := data[at + 8 : at + 8 + size]) >= FIRST_LOOP.size:
            loops, first, last = FIRST_LOOP.unpack_from(body)
            yield from [(first, last + 1)] if loops else []
        at += 8 + size + size % 2
    tags = {}
    for found in _LOOP_COMMENT.finditer(data):
        digits = int.from_bytes(found[1], "little") - len(found[2]) - 1
        tags[found[2].upper().replace(b"_", b"")] = int(found[3][: max(digits, 1)])
    if (first := tags.get(b"LOOPSTART")) is not None:
        yield first, tags.get(b"LOOPEND", first + tags.get(b"LOOPLENGTH", MAX_VALUES))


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
