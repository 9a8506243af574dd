"""Sound out: the queue under simulated clocks, and the device itself."""

import random

import miniaudio
import numpy as np
import pytest

from console.ui.host import audio
from console.ui.host.audio import PERIOD, SampleQueue, Speaker
from tests.listening import FRAME, RATE, sharpest_step
from tests.waiting import eventually

LEVEL = 10_000
SLOPE = LEVEL * 2 * np.pi * 101 / RATE


def frame(number):
    """Of a 101 Hz tone on the left, and a steady level on the right, which shows any gap."""
    wave = LEVEL * np.cos(2 * np.pi * 101 * (number * FRAME + np.arange(FRAME)) / RATE)
    return np.stack([wave, np.full(FRAME, LEVEL)], axis=1).astype(np.int16)


def simulate(pushes, seconds):
    """`pushes` is (time, frame number, follows on). Gives the sound, and each frame's wait."""
    queue, heard, waits = SampleQueue(), [], []
    pulls = [(n * PERIOD / RATE, None, True) for n in range(int(seconds * RATE / PERIOD))]
    for now, number, follows_on in sorted([*pushes, *pulls], key=lambda event: event[0]):
        if number is None:
            heard.append(queue.pull(PERIOD))
            continue
        if not follows_on:
            queue.cut()
        queue.push(frame(number))
        waits.append(len(heard) * PERIOD / RATE - now + (len(queue) - FRAME) / RATE)
    return np.concatenate(heard).astype(float), np.array(waits)


@pytest.mark.parametrize("hertz", [59.7, 59.94, 60, 60.3])
def test_drifting_clocks_leave_no_gap_and_no_growing_delay(hertz):
    chance = random.Random(1)
    pushes = [(n / hertz + chance.uniform(0, 0.002), n, True) for n in range(int(21 * hertz))]
    heard, waits = simulate(pushes, 20)
    assert heard[RATE // 10 :, 1].min() == LEVEL
    assert sharpest_step(heard[RATE // 10 :]) < 1.03 * SLOPE
    assert waits[900:1190].mean() < 0.012


def test_two_frames_at_a_time_leave_no_gap():
    heard, _ = simulate([(n // 2 / 30, n, True) for n in range(600)], 10)
    assert heard[RATE // 10 :, 1].min() == LEVEL


def test_a_pause_fades_out_and_in():
    heard, waits = simulate([(n / 60 + (n >= 31), n, True) for n in range(60)], 2.5)
    assert not heard[int(0.6 * RATE) : int(1.5 * RATE)].any()
    assert sharpest_step(heard) < 2 * SLOPE
    assert waits.max() < 0.03


def test_the_delay_that_a_stall_leaves_is_gone_within_a_second():
    late = range(60, 63)
    heard, waits = simulate([((63 if n in late else n) / 60, n, True) for n in range(180)], 3)
    assert waits[63] > 0.05 and waits[110:].max() < 0.02
    assert sharpest_step(heard) < 2.5 * SLOPE


def test_a_loaded_state_does_not_click():
    heard, _ = simulate([(n / 60, n + 7 * (n // 5), n % 5 != 0) for n in range(60)], 1)
    assert sharpest_step(heard) < 2.5 * SLOPE


def test_fast_forward_neither_clicks_nor_piles_up():
    heard, waits = simulate([(n / 480, n, True) for n in range(480)], 1)
    assert sharpest_step(heard) < 2.5 * SLOPE
    assert waits.max() < 0.08


def play_until_taken(speaker):
    for number in range(3):
        speaker.play(frame(number))
    eventually(lambda: len(speaker._queue) <= FRAME // 2 and speaker._unanswered_since is None)


@pytest.mark.parametrize("patience", [audio.SILENT_SECONDS, -1])
def test_sound_comes_back_after_the_system_stops_the_device(monkeypatch, patience):
    monkeypatch.setattr(audio, "SILENT_SECONDS", patience)
    speaker = Speaker(backends=[miniaudio.Backend.NULL])
    miniaudio.lib.ma_device_stop(speaker._device._device)
    speaker.play(frame(0))
    speaker.play(frame(1))
    miniaudio.lib.ma_device_start(speaker._device._device)
    play_until_taken(speaker)
    speaker.close()


def test_the_device_takes_what_is_played_and_its_loss_is_told_once(monkeypatch):
    warnings = []
    speaker = Speaker(warnings.append, [miniaudio.Backend.NULL])
    play_until_taken(speaker)
    assert not warnings
    speaker._device.stop()
    monkeypatch.setattr(audio, "SILENT_SECONDS", -1)
    for number in range(5):
        speaker.play(frame(number))
    speaker.close()
    assert warnings == ["the sound device has gone away; playing without sound until it is back"]


def test_with_no_device_it_says_so_once_and_plays_on(capfd):
    warnings = []
    speaker = Speaker(warnings.append, [miniaudio.Backend.WEBAUDIO])
    speaker.play(frame(0))
    speaker.close()
    assert warnings == ["there is no sound device; playing without sound"]
    assert capfd.readouterr().err == ""
