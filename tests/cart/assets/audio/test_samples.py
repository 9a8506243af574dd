"""Recordings to samples."""

import contextlib
import random
import struct
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from asm.diagnostics import Failure
from cart.assets.audio.samples import Recording, looped, read_recording, sample_bytes
from tests.cart.projects import built
from tests.listening import decibels, hertz, loudness, sine, spectrum, wav_file

RECORDINGS = Path(__file__).parent / "recordings"  # 0.2 seconds of 1 kHz, at half of full scale


def imported(file, **options):
    return np.frombuffer(sample_bytes(read_recording(file, "x.wav"), **options)[8:], np.int8) / 127


@pytest.mark.parametrize("rate", [8000, 11_025, 22_050, 44_100, 48_000, 96_000])
@pytest.mark.parametrize(("width", "channels"), [(1, 1), (2, 2), (3, 1), (4, 6)])
def test_every_rate_and_depth_gives_the_same_sound(rate, width, channels):
    levels = imported(wav_file(0.8 * sine(1000, 0.2, rate), rate, width, channels))
    assert len(levels) == 9600
    assert np.abs(levels - 0.8 * sine(1000, 0.2))[300:-300].max() < 0.02


@pytest.mark.parametrize("suffix", ["aiff", "flac", "mp3", "ogg"])
def test_other_formats_give_the_same_sound(tmp_path, suffix):
    files = {f"a.{suffix}": (RECORDINGS / f"sine.{suffix}").read_bytes()}
    rom = built(tmp_path, f'samples.a = "a.{suffix}"', files)
    levels = np.frombuffer(rom.bytes("sample_a", 9600, 8), np.int8)[3000:8000] / 127
    assert hertz(levels) == approx(1000, abs=1) and loudness(levels) == approx(0.354, abs=0.02)
    assert 12 <= rom["sfx_a_frames"] <= 13 + 9 * (suffix == "mp3")  # whose frames are padded


def test_damaged_ogg_headers_raise_only_failure():
    """miniaudio's decoder crashes on some of these."""
    file = (RECORDINGS / "sine.ogg").read_bytes()
    for at in range(60, 200):
        with pytest.raises(Failure):
            imported(file[:at] + bytes([file[at] ^ 0x7F]) + file[at + 1 :])


def test_the_comments_of_an_ogg_file_mark_its_loop():
    comments = b"\x0d\0\0\0LOOPSTART=800" + b"1\0\0\0" + bytes(49) + b"\x0e\0\0\0LoopLength=400"
    recording, start = looped(Recording(np.zeros(8000), 8000), b"OggS" + comments)
    assert (start, recording.seconds) == (0.1, 0.15)


def test_floating_point_files_are_read_and_kept_within_range():
    data = (2 * sine(1000, 0.1)).astype("<f4").tobytes()
    header = struct.pack("<4sI8sI", b"RIFF", 36 + len(data), b"WAVEfmt ", 16)
    header += struct.pack("<HHIIHH4sI", 3, 1, 48_000, 192_000, 4, 32, b"data", len(data))
    assert np.abs(imported(header + data) - sine(1000, 0.1))[:-100].max() < 0.01


@pytest.mark.parametrize(("right", "mixed"), [(-1, 1), (0, 0.5), (0.5, 0.75)])
def test_stereo_is_mixed_without_cancelling_out(right, mixed):
    left = 0.8 * sine(1000, 0.1)
    file = bytearray(wav_file(left, channels=2))
    file[44:] = (32767 * np.stack([left, right * left], axis=1)).astype("<i2").tobytes()
    assert np.abs(imported(bytes(file)) - mixed * left)[:-100].max() < 0.01


def test_what_a_lower_rate_cannot_hold_is_left_out():
    file = wav_file((sine(1000, 1, 44_100) + sine(6000, 1, 44_100)) / 2, 44_100)
    levels = spectrum(imported(file, rate=8000), 8000)
    assert levels[1000] == approx(0.5, abs=0.01)
    assert decibels(levels[2000] / levels[1000]) < -55


def test_a_loop_is_the_one_that_the_file_marks(tmp_path):
    marks = struct.pack("<4sI28xI12x2I8x", b"smpl", 60, 1, 2400, 7199)
    file = wav_file(sine(1000, 0.5, 24_000), 24_000) + b"note\1\0\0\0x\0" + marks
    manifest = '[samples]\na = { file = "a.wav", loop = true }'
    header = built(tmp_path, manifest, {"a.wav": file}, ["sample_a"]).bytes("sample_a", 6)
    assert [int.from_bytes(header[n : n + 3], "little") for n in (0, 3)] == [14_400, 9600]


def test_a_loop_joins_without_a_click_at_another_rate():
    file = wav_file(0.8 * np.cos(2 * np.pi * np.arange(8000) / 80), 8000)
    levels = imported(file, loop_seconds=0.5)
    assert np.abs(levels[-480:] - levels[24_000:24_480]).max() < 0.02


def test_normalising_makes_it_as_loud_as_fits():
    assert loudness(imported(wav_file(sine(500, 1) / 50), normalise=True)) == approx(
        0.707, abs=0.01
    )


@pytest.mark.parametrize(
    ("file", "error"),
    [
        (b"OggS" + bytes(100), "not a WAV, AIFF, FLAC, MP3 or Ogg file"),
        (wav_file(np.zeros(0)), "sound in it"),
        (wav_file(np.zeros(61 * 8000), 8000), "longer than 60 seconds"),
        (wav_file(np.zeros(10), 2), "rate of 2 Hz"),
    ],
    ids=["ogg", "empty", "long", "slow"],
)
def test_unusable_files_are_refused_by_name(file, error):
    with pytest.raises(Failure, match=f"x.wav: error: .*{error}"):
        imported(file)


def test_damaged_wav_headers_raise_only_failure():
    chance, read = random.Random(1), 0
    for _ in range(300):
        file = bytearray(wav_file(sine(1000, 0.01), width=chance.randint(1, 4)))
        for _ in range(chance.randint(1, 3)):
            file[chance.randrange(48)] = chance.choice([0, 1, 2, 3, 255, chance.randrange(256)])
        with contextlib.suppress(Failure):
            read += len(imported(bytes(file[: chance.choice([45, 100, 9999])]))) > 0
    assert read > 20
