"""The page's sound. What is measured is rendered offline, so the test owns both clocks."""

from functools import cache

import numpy as np
import pytest
from pytest import approx

from tests.console.web.playing import open_game, wait_for
from tests.listening import FRAME, RATE, cart_of_files, hertz, loudness, sharpest_step

HERTZ, PEAK = 110, 6554
STEEPEST = PEAK * 2 * np.pi * HERTZ / RATE
A_FRAME = "player.playFrame()"

# Each step is a time on the sound card's clock, and what the page does then.
RENDER = """async (steps) => {
    const context = new OfflineAudioContext(1, (steps.at(-1)[0] + 0.25) * SAMPLE_RATE, SAMPLE_RATE);
    Object.defineProperty(context, "state", { value: "running" });
    window.AudioContext = function () { return context; };
    player.speaker.wake();
    for (const [time, act] of steps)
        context.suspend(time).then(act).finally(() => context.resume());
    const levels = (await context.startRendering()).getChannelData(0);
    return levels.map((level) => Math.round(32768 * level)).join(" ");
}"""


@cache
def tone():
    return cart_of_files({"t.mml": "@sine o2 a1^1^1^1^1"}, "t.mml")


def render(visit, scripts, rate=60):
    """What is heard when the page runs `rate` of the scripts a second, and its delay at the end."""
    tab = open_game(visit, tone())
    steps = ", ".join(f"[{n / rate}, () => {{ {script} }}]" for n, script in enumerate(scripts, 1))
    heard = np.array(tab.evaluate(f"({RENDER})([{steps}])").split(), float)
    return heard, np.flatnonzero(heard)[-1] - len(scripts) / rate * RATE - FRAME


def test_sound_starts_at_the_first_gesture(visit):
    tab = visit(cart_of_files({"t.mml": "@sine loop a1"}, "t.mml"))
    assert tab.evaluate("player.speaker.context") is None
    tab.keyboard.press("x")
    tab.evaluate("""() => { window.ear = new AnalyserNode(player.speaker.context);
        player.speaker.fader.connect(ear); window.heard = new Float32Array(ear.fftSize); }""")
    wait_for(tab, "(ear.getFloatTimeDomainData(heard), Math.max(...heard) > 0.1)")


@pytest.mark.parametrize("rate", [59.8, 60, 60.2])
def test_there_is_no_gap_click_or_growing_delay_as_clocks_drift(visit, rate):
    heard, delay = render(visit, [A_FRAME] * 360, rate)
    steady = heard[RATE // 10 : 6 * RATE]
    assert hertz(steady[-RATE:]) == approx(HERTZ, rel=0.006)
    assert min(loudness(part) for part in steady.reshape(-1, 480)) > 4200
    assert sharpest_step(heard) < 1.3 * STEEPEST
    assert delay < 0.04 * RATE


@pytest.mark.parametrize(
    "upset",
    [
        pytest.param(["refresh(12)"], id="the sound card stalls"),
        pytest.param([""] * 9 + ["refresh(1, 6)"], id="the page stalls"),
        pytest.param(["player.muted = true; refresh(); player.muted = false"], id="a muted frame"),
    ],
)
def test_frames_that_are_left_out_make_no_click_and_leave_no_delay(visit, upset):
    steady = [A_FRAME] * 20
    heard, delay = render(visit, (steady + upset) * 3 + steady)
    assert sharpest_step(heard) < 1.5 * STEEPEST
    assert delay < 0.08 * RATE and loudness(heard[-RATE // 3 : -RATE // 4]) > 4200
