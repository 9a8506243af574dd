"""The page's keys, gamepads and touch controls, and its pause."""

import io
import random
from pathlib import Path

import pytest
from PIL import Image

from console import Pad
from console.ui.host.bindings import read_bindings
from console.ui.host.controls import Controls
from tests.console.web.playing import PADS, PHONE, Fingers, open_game, resize, spot, wait_for

GAMEPADS = "window.gamepads = []; navigator.getGamepads = () => gamepads;"


def mode(tab):
    return tab.evaluate("player.mode")


def window_controls():
    return Controls(read_bindings(Path("absent"), ()), lambda *_: None)


def test_keys_reach_both_pads_and_the_picture_reaches_the_screen(visit):
    tab = open_game(visit)
    for key in ("ArrowRight", "a", "Enter", "i"):
        tab.keyboard.down(key)
    assert tab.evaluate(PADS) == [Pad.RIGHT | Pad.A | Pad.START, Pad.UP]
    screen = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    assert screen.getpixel((640, 360)) == (Pad.RIGHT + Pad.A, 0, 0)


def test_keys_and_a_stick_read_as_they_do_in_the_window(visit):
    chance, controls, steps, wanted = random.Random(1), window_controls(), [], []
    codes = {"left": "ArrowLeft", "right": "ArrowRight", "x": "KeyX", "space": "Space", "g": "KeyG"}
    for _ in range(400):
        keys = [
            (chance.choice([*codes]), chance.random() < 0.5) for _ in range(chance.randrange(4))
        ]
        for key, down in keys:
            controls.key(key, down)
        y = chance.choice([-1, -0.5, -0.4, 0, 0.3, 0.4, 0.5])
        controls.direction("gamepad", "leftstick", 0, -y)
        steps.append([[[codes[key], down] for key, down in keys], y])
        wanted.append([*controls.latch()[:2]])
    script = f"""(steps) => steps.map(([keys, y]) => {{
        for (const [code, down] of keys)
            dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", {{ code }}));
        gamepads = [{{ index: 0, axes: [0, y], buttons: [] }}];
        return {PADS};
    }})"""
    assert open_game(visit, before=GAMEPADS).evaluate(script, steps) == wanted


def test_gamepads_keep_their_seats_and_start_ends_a_pause(visit):
    tab = open_game(visit, before=GAMEPADS)
    tab.evaluate("""gamepads = [null,
        { index: 1, axes: [0, 0], buttons: { 0: { pressed: true }, 14: { pressed: true } } },
        { index: 2, axes: [0.7, 0.7], buttons: {} }]""")
    assert tab.evaluate(PADS) == [Pad.A | Pad.LEFT, Pad.DOWN | Pad.RIGHT]
    tab.evaluate("gamepads[1] = null")
    assert tab.evaluate(PADS) == [0, Pad.DOWN | Pad.RIGHT]
    tab.keyboard.press("p")
    tab.evaluate("gamepads[2].buttons[9] = { pressed: true }")
    assert (tab.evaluate(PADS), mode(tab)) == ([0, Pad.DOWN | Pad.RIGHT], "playing")


def test_a_pause_says_how_to_end_it_and_keeps_the_keys_that_are_held(visit):
    tab = open_game(visit)
    tab.keyboard.down("ArrowLeft")
    tab.click("#pause")
    assert tab.evaluate("refresh(3)") == [0] * 3 and "Enter" in tab.inner_text("#way-out")
    tab.keyboard.press("c")
    tab.keyboard.down("Enter")
    tab.keyboard.down("Enter")  # a repeat
    assert (mode(tab), tab.evaluate(PADS)) == ("playing", [Pad.LEFT, 0])
    tab.keyboard.up("Enter")
    tab.keyboard.press("Enter")
    assert tab.evaluate(PADS) == [Pad.LEFT | Pad.START, 0]

    resize(tab, 330, 200)
    tab.keyboard.press("p")
    tab.mouse.move(100, 120)
    tab.mouse.wheel(0, 1000)
    wait_for(tab, "element('paused').lastElementChild.getBoundingClientRect().bottom < 200")
    tab.mouse.click(100, 120)
    assert mode(tab) == "playing"


def test_tab_reaches_the_buttons_only_in_a_pause(visit):
    tab = open_game(visit)
    for key in ("Tab", "Space", "Enter"):
        tab.keyboard.press(key)
    assert tab.evaluate(PADS) == [Pad.A | Pad.START, 0]
    for key in ("p", "Tab", "Tab", "Space", "p"):
        tab.keyboard.press(key)
    tab.evaluate("refresh()")
    tab.keyboard.press("Space")
    assert tab.evaluate(PADS) == [Pad.A, 0] and tab.evaluate("player.muted")


def test_a_key_does_not_stick_when_its_release_goes_elsewhere(visit):
    tab = open_game(visit)

    tab.evaluate("changes = 0, addEventListener('fullscreenchange', () => changes++)")

    def leave_full_screen():
        tab.evaluate("document.exitFullscreen()")
        wait_for(tab, "changes === 2")

    tab.keyboard.press("f")
    wait_for(tab, "changes === 1")
    for interrupt in (
        leave_full_screen,
        lambda: tab.keyboard.press("Meta"),
        lambda: tab.click("#legend", button="right"),
    ):
        tab.keyboard.down("x")
        assert tab.evaluate(PADS) == [Pad.A, 0]
        interrupt()
        assert tab.evaluate(PADS) == [0, 0]


def test_letters_go_by_their_marking_or_else_by_their_place(visit):
    tab = open_game(visit)
    session = tab.context.new_cdp_session(tab)

    def press(key, code):
        for kind in ("keyDown", "keyUp"):
            session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})
        return tab.evaluate(PADS)[0], tab.evaluate("refresh(), player.muted")

    assert press(",", "KeyM") == (0, False)  # AZERTY
    assert press("m", "Semicolon") == (0, True)
    assert press("X", "KeyB") == (Pad.A, True)  # Dvorak, with Caps Lock
    assert press("ч", "KeyX") == (Pad.A, True)  # Russian


def test_mute_outlasts_a_reload_and_shows_in_any_layout(visit):
    tab = open_game(visit)
    tab.keyboard.press("m")
    tab.reload()
    wait_for(tab, "window.player?.muted")
    resize(tab, 640, 480)
    assert tab.is_visible("#mute .off") and not tab.is_visible("#pause")
    tab.keyboard.press("f")
    wait_for(tab, "document.fullscreenElement")
    assert tab.is_visible("#mute .off")


def test_in_a_hosts_frame_it_is_exact_waits_for_a_click_and_pauses_when_left(visit, tmp_path):
    tab = open_game(visit)
    host = tmp_path / "host.html"
    host.write_text(
        '<input><iframe src="game.html" width=640 height=480 allow="fullscreen \'none\'"></iframe>'
    )
    tab.goto(host.as_uri())
    frame = tab.frames[1]
    wait_for(frame, "window.player")
    assert spot(frame, "#screen", 0, 0) + spot(frame, "#screen", 1, 1) == (0, 0, 640, 480)
    assert frame.inner_text("#way-out") == "Click to play" and frame.is_visible(
        "#paused kbd >> nth=2"
    )
    tab.mouse.click(500, 300)
    tab.keyboard.down("x")
    assert frame.evaluate(PADS) == [Pad.A, 0]
    tab.keyboard.press("f")
    wait_for(frame, "element('message').textContent.includes('not allowed')")
    tab.mouse.click(*spot(tab, "input"))
    wait_for(frame, "player.mode === 'paused'")
    tab.mouse.click(500, 300)
    assert frame.evaluate(PADS) == [0, 0] and mode(frame) == "playing"


def test_a_laptops_keys_come_back_after_a_touch(visit):
    tab = open_game(visit)
    tab.context.new_cdp_session(tab).send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    Fingers(tab).tap(spot(tab, "#screen"))
    assert tab.is_visible("#cross") and not tab.is_visible("#legend kbd >> nth=0")
    tab.keyboard.press("x")
    assert not tab.is_visible("#cross") and tab.is_visible("#legend kbd >> nth=0")


@pytest.fixture
def phone(visit):
    return open_game(visit, viewport={"width": 360, "height": 640}, **PHONE)


def test_two_thumbs_slide_and_a_third_finger_works_the_buttons(phone):
    fingers = Fingers(phone)
    fingers.put(0, spot(phone, "#cross", 0.9, 0.1))
    fingers.put(1, spot(phone, "#face", 0.5, 0.9))
    assert phone.evaluate(PADS)[0] == Pad.UP | Pad.RIGHT | Pad.A
    fingers.put(0, spot(phone, "#cross", 0.1, 0.5))
    fingers.put(1, spot(phone, "#face", 0.75, 0.75))
    wait_for(phone, f"player.pads.holding(0) === {Pad.LEFT | Pad.A | Pad.B}")
    fingers.lift(1)
    for button in ("#mute", "#pause"):
        fingers.tap(spot(phone, button))
    assert phone.evaluate("[player.muted, player.mode]") == [True, "paused"]
    fingers.tap(spot(phone, "#start"))
    assert (mode(phone), phone.evaluate(PADS)[0]) == ("playing", Pad.LEFT)
    fingers.lift(0)
    fingers.tap(spot(phone, "#mute"))  # once, though a lone finger also clicks
    assert (phone.evaluate(PADS)[0], phone.evaluate("player.muted")) == (0, False)


def test_a_touch_anywhere_in_a_drawn_button_presses_it_alone(phone):
    script = """(part) => {
        const { x, y, width } = part.getBoundingClientRect(), found = new Set();
        for (let across = -20; across <= 20; across++)
            for (let down = -20; down <= 20; down++)
                if (Math.hypot(across, down) < 19.5) found.add(buttonsAt(part.parentElement, {
                    clientX: x + width * (0.5 + across / 40), clientY: y + width * (0.5 + down / 40)
                }));
        return [...found];
    }"""
    for name in ("a", "b", "x", "y", "up", "down", "left", "right"):
        assert phone.eval_on_selector(f"[data-button={name}]", script) == [Pad[name.upper()]]


def test_turning_a_phone_pauses_and_a_tap_goes_on(phone):
    resize(phone, 640, 360)
    wait_for(phone, "player.mode === 'paused'")
    Fingers(phone).tap(spot(phone, "#way-out"))
    assert mode(phone) == "playing"
