"""A small game in a page whose display, and fingers, the test works."""

from functools import cache

from tests.carts import cart_of
from tests.waiting import eventually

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


def wait_for(tab, condition):
    """Asks from outside, since a test may have stopped the page's timers and its display."""
    eventually(lambda: tab.evaluate(f"Boolean({condition})"))


def open_game(visit, cart=None, before="", **options):
    tab = visit(cart or game(), before=DISPLAY + before, **options)
    tab.evaluate("refresh()")
    return tab


def resize(tab, width, height):
    tab.set_viewport_size({"width": width, "height": height})
    wait_for(tab, f"innerWidth === {width} && innerHeight === {height}")
    tab.evaluate("dispatchEvent(new Event('resize'))")  # which may otherwise come a picture later


def spot(tab, selector, x=0.5, y=0.5):
    """A point of an element, by shares of its width and height."""
    script = "(selector) => document.querySelector(selector).getBoundingClientRect().toJSON()"
    box = tab.evaluate(script, selector)
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


class Fingers:
    """Real touches, which the browser turns into pointer, touch and click events."""

    def __init__(self, tab):
        self._session = tab.context.new_cdp_session(tab)
        self._points = {}

    def put(self, finger, place):
        kind = "touchMove" if finger in self._points else "touchStart"
        self._points[finger] = {"id": finger, "x": place[0], "y": place[1]}
        self._send(kind, list(self._points.values()))

    def lift(self, finger):
        self._send("touchEnd", [self._points.pop(finger)])

    def tap(self, place, finger=9):
        self.put(finger, place)
        self.lift(finger)

    def _send(self, kind, points):
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
