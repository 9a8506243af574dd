"""The exported page, used as a player would use it."""

import random
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pytest
from pytest import approx

from cart.legend import Legend
from console import Pad
from console.session.feel import MAX_FRAMES_AT_ONCE
from console.ui.host.pacing import Pacer
from tests.carts import cart_of
from tests.console.web.playing import DISPLAY, game, open_game
from tests.listening import built, hertz, loudness, sharpest_step


def tap(tab, key):
    tab.keyboard.press(key)
    tab.evaluate("refresh(10)")


def saved(tab):
    return tab.evaluate("player.machine.saveRam[0]")


def test_the_speed_is_right_on_any_display(visit):
    tab = open_game(visit)
    assert set(tab.evaluate("refresh(600, 60)")) == {1}
    for rate in (24, 30, 50, 59.94, 75, 90, 120, 144, 240):
        frames = tab.evaluate(f"refresh({round(5 * rate)}, {rate})")
        assert sum(frames) == approx(300, abs=1.5)
        assert max(frames) <= 60 // rate + 1


def test_frames_are_paced_as_in_the_window(visit):
    chance = random.Random(1)
    times = list(accumulate(chance.choice([4, 7, 16, 17, 18, 33, 50, 900]) for _ in range(500)))
    pacer = Pacer(0)
    wanted = [pacer.frames_due((time + 0.01) / 1000) for time in times]
    script = """(times) => { const pacer = new Pacer(); pacer.framesDue(0);
        return times.map((time) => pacer.framesDue(time + 0.01)); }"""
    assert open_game(visit).evaluate(script, times) == wanted
    assert max(wanted) >= MAX_FRAMES_AT_ONCE


def test_sound_starts_at_the_first_gesture(visit):
    tab = visit(built({"t.mml": "@sine loop a1"}, "t.mml"))
    assert tab.evaluate("player.speaker.context") is None
    tab.keyboard.press("x")
    tab.wait_for_function("() => player.speaker.context.state === 'running'")
    tab.evaluate("""() => { window.ear = new AnalyserNode(player.speaker.context);
        player.speaker.fader.connect(ear); window.heard = new Float32Array(2048); }""")
    tab.wait_for_function(
        "() => (ear.getFloatTimeDomainData(heard), heard.filter((x) => x).length > 2000)"
    )
    assert hertz(np.array(tab.evaluate("Array.from(heard)"))) == approx(440, rel=0.01)


@pytest.mark.parametrize("rate", [59.8, 60, 60.2])
def test_sound_has_no_gap_click_or_growing_delay_as_clocks_drift(visit, rate):
    tab = open_game(visit, built({"t.mml": "@sine o2 a1^1^1^1^1"}, "t.mml"))
    heard, lead = tab.evaluate(
        """async (rate) => {
        const context = new OfflineAudioContext(1, 6.2 * SAMPLE_RATE, SAMPLE_RATE);
        const speaker = new Speaker();
        Object.defineProperty(context, "state", { value: "running" });
        window.AudioContext = function () { return context; };
        speaker.wake();
        for (let frame = 1; frame < 6 * rate; frame++) {
            context.suspend(frame / rate).then(() => {
                player.machine.runFrames(1, 0, 0);
                speaker.play(player.machine.audio());
                context.resume();
            });
        }
        const levels = (await context.startRendering()).getChannelData(0);
        return [levels.map((level) => Math.round(32768 * level)).join(" "), speaker.lead];
    }""",
        rate,
    )
    heard = np.array(heard.split(), float)
    assert min(loudness(part) for part in heard[4800:288_000].reshape(-1, 480)) > 4200
    assert sharpest_step(heard) < 1.3 * 6554 * 2 * np.pi * 110 / 48_000
    assert not heard[-2000:].any()
    assert lead < 0.04 * 48_000


def test_a_save_outlives_the_page_and_follows_its_game_about_the_site(visit):
    tab = open_game(visit)
    tap(tab, "x")
    tab.close()
    assert saved(open_game(visit)) == Pad.A
    assert saved(open_game(visit, replace(game(), id="another"))) == 0
    assert saved(open_game(visit, replace(game(), title="Another"), name="other.html")) == 0
    moved = open_game(visit, replace(game(), rom=game().rom + b"new"), name="moved.html")
    tap(moved, "x")
    assert saved(moved) == 2 * Pad.A
    assert moved.evaluate("decodeSave(stored(SAVE_KEY.replace('moved', 'game')))[0]") == Pad.A


@pytest.mark.parametrize(("plays_at_home", "wanted"), [(False, 2 * Pad.A), (True, Pad.A + Pad.B)])
def test_an_update_at_an_old_address_carries_on_unless_the_saves_have_forked(
    visit, plays_at_home, wanted
):
    home = open_game(visit)
    tap(home, "x")
    away = open_game(visit, replace(game(), rom=game().rom + b"2"), name="away.html")
    if plays_at_home:
        tap(home, "c")
    home.close()
    tap(away, "x")
    assert saved(open_game(visit, replace(game(), rom=game().rom + b"3"))) == wanted


def test_a_version_1_save_from_another_address_loads(visit):
    before = """localStorage.setItem('koma80 ["main","/old/"]',
        "1 " + btoa("\\x07".padEnd(8192, "\\0")));"""
    assert saved(open_game(visit, before=before)) == 7


def test_a_new_export_keeps_the_save_that_it_displaces(visit):
    tab = open_game(visit)
    tap(tab, "x")
    old = tab.evaluate("player.save.flush(), player.save.stored")
    tab.close()
    tab = open_game(visit, replace(game(), rom=game().rom + b"new"))
    tap(tab, "x")
    new = tab.evaluate("player.save.flush(), player.save.stored")
    assert old != new and {old, new} <= set(tab.evaluate("Object.values(localStorage)"))


def test_a_second_tab_is_told_before_play_and_can_take_over(visit):
    first = open_game(visit)
    first.keyboard.press("x")
    first.evaluate("refresh()")  # not written yet
    second = first.context.new_page()
    second.add_init_script(DISPLAY)
    second.goto(first.url)
    second.wait_for_function("() => !element('elsewhere').hidden", polling=20)
    assert second.evaluate("window.player") is None
    second.keyboard.press("Enter")
    second.wait_for_function("() => window.player", polling=20)
    assert saved(second) == Pad.A
    assert first.locator("#elsewhere").is_visible() and first.evaluate("refresh(2)") == [0, 0]


@pytest.mark.parametrize(("text", "told"), [("2 new", "version 2"), ("1 broken", "damaged")])
def test_a_save_that_cannot_be_read_is_told_of_and_kept(visit, text, told):
    tab = open_game(visit)
    tab.evaluate("(text) => localStorage.setItem(player.save.key, text)", text)
    tab.close()
    tab = open_game(visit)
    tap(tab, "x")
    assert told in tab.inner_text("#message")
    assert text in tab.evaluate("Object.values(localStorage)")


def test_a_browser_that_refuses_to_save_says_so(visit):
    tab = open_game(visit, before="Storage.prototype.setItem = () => { throw new Error(); };")
    tap(tab, "x")
    assert "will not store" in tab.inner_text("#message")


def test_a_carts_words_stay_text(visit):
    words = '</script></title>"><img src=x onerror="window.hit=1"><!--<script> $data &amp; é'
    failing = "".join(f"    ld a, {byte}\n    out (PORT_PRINT), a\n" for byte in words.encode())
    cart = cart_of(failing + "    out (PORT_FAIL), a")
    legend = Legend(1, (("a", "<img src=x> $hints"),))
    tab = open_game(visit, replace(cart, title=words, author=words, id=words, legend=legend))
    assert "<img src=x> $hints" in tab.inner_text("#legend")
    assert [tab.title(), tab.text_content("h1"), tab.text_content("#author")] == [words] * 3
    assert tab.text_content("#message") == f"Assertion failed in frame 0. {words}"
    assert tab.evaluate("[window.hit, document.images.length, CART.id]") == [None, 0, words]
