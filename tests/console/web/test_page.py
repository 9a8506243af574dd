"""The exported page, used as a player would use it."""

import random
from dataclasses import replace
from itertools import accumulate

import pytest
from pytest import approx

from cart.legend import Legend
from console import Pad
from console.session.feel import MAX_FRAMES_AT_ONCE
from console.ui.host.pacing import Pacer
from tests.carts import cart_of
from tests.console.web.playing import DISPLAY, game, open_game, wait_for

# A tab's time limits run out only when the test calls ring().
TIMERS = """
    const timers = [];
    window.setTimeout = (wake) => timers.push(wake);
    window.ring = () => timers.splice(0).forEach((wake) => wake());
"""


def tap(tab, key):
    tab.keyboard.press(key)
    tab.evaluate("refresh(10)")


def leave(tab):
    """A busy browser may close a tab before its last writes are stored. It waits for a new page."""
    tab.goto("about:blank")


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


def test_a_save_outlives_the_page_and_follows_its_game_about_the_site(visit):
    tab = open_game(visit)
    tap(tab, "x")
    leave(tab)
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
    leave(home)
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
    leave(tab)
    tab = open_game(visit, replace(game(), rom=game().rom + b"new"))
    tap(tab, "x")
    new = tab.evaluate("player.save.flush(), player.save.stored")
    assert old != new and {old, new} <= set(tab.evaluate("Object.values(localStorage)"))


def test_the_pause_screen_goes_back_to_an_earlier_save(visit):
    tab = open_game(visit)
    tap(tab, "x")
    leave(tab)
    tab = open_game(visit, replace(game(), rom=game().rom + b"new"))
    tap(tab, "x")
    assert not tab.locator("#backups").is_visible()
    for wanted in (Pad.A, 2 * Pad.A):
        tab.keyboard.press("p")
        with tab.expect_navigation():
            tab.select_option("#backups", index=1)
        wait_for(tab, "window.player")
        assert saved(tab) == wanted


def test_a_second_tab_is_told_before_play_and_can_take_over(visit):
    first = open_game(visit)
    first.keyboard.press("x")
    first.evaluate("refresh()")  # not written yet
    second = first.context.new_page()
    second.add_init_script(DISPLAY + TIMERS)
    second.goto(first.url)
    wait_for(second, "stored(`${SAVE_KEY} tab answer`)")
    second.evaluate("ring()")
    wait_for(second, "!element('elsewhere').hidden")
    assert second.evaluate("window.player") is None
    second.keyboard.press("Enter")
    wait_for(second, "stored(SAVE_KEY)")
    with second.expect_navigation():
        second.evaluate("ring()")
    wait_for(second, "(ring(), window.player)")
    assert saved(second) == Pad.A
    assert first.locator("#elsewhere").is_visible() and first.evaluate("refresh(2)") == [0, 0]


@pytest.mark.parametrize(("text", "told"), [("2 new", "version 2"), ("1 broken", "damaged")])
def test_a_save_that_cannot_be_read_is_told_of_and_kept(visit, text, told):
    tab = open_game(visit)
    tab.evaluate("(text) => localStorage.setItem(player.save.key, text)", text)
    leave(tab)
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
