"""The exported page, used as a player would use it."""

import io
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from console import Pad
from console.ui.host.bindings import read_bindings
from console.ui.host.controls import Controls
from tests.carts import cart_of
from tests.listening import built, hertz, loudness, sharpest_step

PHONE = {"is_mobile": True, "has_touch": True, "device_scale_factor": 2}

# The test is the display: refresh(n, hertz) shows n pictures, each up to a millisecond late.
DISPLAY = """
    let next, clock = 0;
    window.requestAnimationFrame = (callback) => { next = callback; };
    window.refresh = (count = 1, hertz = 60) => Array.from({ length: count }, (_, n) => {
        const before = player.machine.frame;
        clock += 1000 / hertz;
        next(clock + (n * 7 % 5) / 4);
        return player.machine.frame - before;
    });
"""
PADS = "refresh(), Array.from(new Uint16Array(player.machine.bus.slice(0x40A030, 0x40A034).buffer))"


@cache
def game():
    """Adds pad 1 to a saved byte each frame, and shows that byte as red."""
    return cart_of("""
    im 1
    ld a, $48
    out (PORT_WINDOW_HIGH), a
    xor a
    out (PORT_WINDOW_LOW), a
.frame:
    ld hl, $8000
    ld a, (PAD1_BUTTONS)
    add a, (hl)
    ld (hl), a
    ld (VIDEO_BACKDROP), a
    ei
    halt
    jr .frame
    org $38
    ret
""")


def open_game(visit, cart=None, before="", **options):
    tab = visit(cart or game(), before=DISPLAY + before, **options)
    tab.evaluate("refresh()")
    return tab


def tap(tab, key):
    tab.keyboard.press(key)
    tab.evaluate("refresh(10)")


def saved(tab):
    return tab.evaluate("player.machine.saveRam[0]")


def test_keys_reach_both_pads_and_the_picture_reaches_the_screen(visit):
    tab = open_game(visit)
    for key in ("ArrowRight", "x", "Enter", "i"):
        tab.keyboard.down(key)
    assert tab.evaluate(PADS) == [Pad.RIGHT | Pad.A | Pad.START, Pad.UP]
    tab.evaluate("dispatchEvent(new Event('blur'))")
    assert tab.evaluate(PADS) == [0, 0]
    tab.keyboard.press("c")  # down and up between two frames
    assert [tab.evaluate(PADS), tab.evaluate(PADS)] == [[Pad.B, 0], [0, 0]]
    screen = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    assert screen.getpixel((640, 360)) == (Pad.RIGHT + Pad.A + Pad.B, 0, 0)


def test_of_two_opposite_directions_the_later_wins(visit):
    tab = open_game(visit)
    for key in ("ArrowLeft", "ArrowUp", "ArrowRight"):
        tab.keyboard.down(key)
    assert [tab.evaluate(PADS)[0] for _ in range(2)] == [Pad.RIGHT | Pad.UP] * 2
    tab.keyboard.up("ArrowRight")
    assert tab.evaluate(PADS)[0] == Pad.LEFT | Pad.UP


def test_a_stick_reads_as_it_does_in_the_window(visit):
    path = [(0.42, 0), (0.5, 0), (0.4, 0.9), (0.3, 0.4), (-0.95, 0.42), (0.32, -0.32), (0, -1)]
    controls, wanted = Controls(read_bindings(Path("absent"), ()), lambda *_: None), []
    for x, y in path:
        controls.direction("gamepad", "leftstick", x, -y)
        wanted.append(controls.latch()[0])
    script = "(path, held = 0) => path.map((p) => held = stickDirections(...p, held))"
    assert open_game(visit).evaluate(script, [list(place) for place in path]) == wanted


def test_two_gamepads_by_buttons_and_stick(visit):
    gamepads = """navigator.getGamepads = () => [null,
        { axes: [0.1, -0.2], buttons: { 0: { pressed: true }, 14: { pressed: true } } },
        { axes: [0.7, 0.7], buttons: { 9: { pressed: true } } }];"""
    tab = open_game(visit, before=gamepads)
    assert tab.evaluate(PADS) == [Pad.A | Pad.LEFT, Pad.DOWN | Pad.RIGHT | Pad.START]
    assert not tab.locator("#cross").is_visible()


@pytest.mark.parametrize("size", [(360, 640), (800, 360)], ids=["upright", "sideways"])
def test_a_phone_has_controls_clear_of_the_screen_that_take_two_thumbs(visit, size):
    tab = open_game(visit, viewport=dict(zip(("width", "height"), size, strict=True)), **PHONE)
    tab.screenshot()  # lets the page lay itself out
    boxes = {}
    for name in ("screen", "cross", "face", "start", "select", "pause"):
        x, y, width, height = tab.locator(f"#{name}").bounding_box().values()
        assert 0 <= x < x + width <= size[0] and 0 <= y < y + height <= size[1]
        for left, top, wide, high in boxes.values():
            assert x >= left + wide or left >= x + width or y >= top + high or top >= y + height
        boxes[name] = x, y, width, height
    assert boxes["screen"][2] >= 360

    def touch(kind, *fingers):
        points = [
            {"x": boxes[name][0] + boxes[name][2] * x, "y": boxes[name][1] + boxes[name][3] * y}
            for name, x, y in fingers
        ]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.screenshot()  # moves are delivered with the next picture
        return tab.evaluate(PADS)[0]

    session = tab.context.new_cdp_session(tab)
    assert (
        touch("touchStart", ("cross", 0.9, 0.1), ("face", 0.5, 0.9)) == Pad.UP | Pad.RIGHT | Pad.A
    )
    assert touch("touchMove", ("cross", 0.1, 0.5), ("face", 0.9, 0.5)) == Pad.LEFT | Pad.B
    assert touch("touchEnd") == 0
    assert touch("touchStart", ("start", 0.5, 0.5)) == Pad.START


def test_the_speed_is_right_on_any_display(visit):
    tab = open_game(visit)
    assert set(tab.evaluate("refresh(600, 60)")) == {1}
    for rate in (24, 30, 50, 59.94, 75, 90, 120, 144, 240):
        frames = tab.evaluate(f"refresh({round(5 * rate)}, {rate})")
        assert sum(frames) == approx(300, abs=1.5)
        assert max(frames) <= 60 // rate + 1
    assert tab.evaluate("refresh(1, 0.01)") == [6]  # after a long hold-up


def test_pause_and_full_screen(visit):
    tab = open_game(visit)
    tab.click("#pause")
    assert (tab.evaluate("refresh(3)"), tab.locator("#paused").is_visible()) == ([0] * 3, True)
    tab.keyboard.press("p")
    tab.keyboard.press("Enter")  # goes to the game, not to the button last clicked
    assert tab.evaluate(PADS) == [Pad.START, 0]
    tab.keyboard.press("f")
    tab.wait_for_function("() => document.fullscreenElement", polling=20)
    assert not tab.locator("header").is_visible()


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
    tab = open_game(visit, replace(cart, title=words, author=words, id=words))
    assert [tab.title(), tab.text_content("h1"), tab.text_content("#author")] == [words] * 3
    assert tab.text_content("#message") == f"Assertion failed in frame 0. {words}"
    assert tab.evaluate("[window.hit, document.images.length, CART.id]") == [None, 0, words]
