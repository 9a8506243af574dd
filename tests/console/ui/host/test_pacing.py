import random

import pytest

from console.ui.host.pacing import MAX_FRAMES_AT_ONCE, Pacer


def counts(hertz, seconds, jitter=0.002):
    chance, pacer = random.Random(1), Pacer(0)
    times = (n / hertz + chance.uniform(0, jitter) for n in range(1, round(hertz * seconds) + 1))
    return [pacer.frames_due(now) for now in times]


@pytest.mark.parametrize("hertz", [30, 50, 59.94, 60, 75, 120, 144, 240])
def test_a_minute_is_3600_frames_on_any_display(hertz):
    assert abs(sum(counts(hertz, 60)) - 3600) <= 1


def test_jitter_at_60_hertz_never_drops_or_doubles_a_frame():
    assert set(counts(60, 60, jitter=0.006)) == {1}


def test_a_display_a_little_slow_doubles_only_the_frames_that_it_must():
    frames = counts(59.94, 60)
    assert 0 not in frames and frames.count(2) <= 4


def test_a_stall_is_not_raced_through():
    pacer = Pacer(0)
    assert pacer.frames_due(30) == MAX_FRAMES_AT_ONCE
    assert pacer.frames_due(30 + 1 / 60) == 1


def test_sleeping_as_told_gives_one_frame_a_wake():
    pacer, now = Pacer(0), 0.0
    for _ in range(600):
        now += pacer.seconds_to_next(now) + 0.001
        assert pacer.frames_due(now) == 1
    assert now == pytest.approx(10, abs=0.01)
