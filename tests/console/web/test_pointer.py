"""The mouse and a finger, on the page's picture."""

from tests.carts import POINTED, cart_of
from tests.console.web.playing import PHONE, Fingers, open_game, spot

AWAY, OVER, LEFT, RIGHT = 0, 0x80, 0x81, 0x82
REGISTERS = """(frames) => Array.from({ length: frames }, () => {
    refresh();
    const view = new DataView(player.machine.bus.slice(0x40A038, 0x40A03D).buffer);
    return [view.getUint16(0, true), view.getUint16(2, true), view.getUint8(4)].join(" ");
})"""


def frames(tab, count=1):
    return [tuple(map(int, each.split())) for each in tab.evaluate(REGISTERS, count)]


def pixel(tab, x, y):
    return spot(tab, "#screen", (x + 0.5) / 320, (y + 0.5) / 240)


def test_the_mouse_hovers_clicks_and_drags_to_the_edge(visit):
    tab = open_game(visit, cart_of(POINTED))
    tab.mouse.move(*pixel(tab, 319, 0))
    assert frames(tab) == [(319, 0, OVER)]
    tab.mouse.click(*pixel(tab, 10, 20), button="right")
    tab.mouse.move(*pixel(tab, 30, 40))
    assert frames(tab, 3) == [(10, 20, RIGHT), (10, 20, OVER), (30, 40, OVER)]
    tab.mouse.down()
    tab.mouse.move(*pixel(tab, 350, 50))
    assert frames(tab, 2) == [(30, 40, LEFT), (319, 50, LEFT)]
    tab.mouse.up()
    tab.mouse.move(*pixel(tab, 350, 60))
    assert frames(tab, 2) == [(319, 50, OVER), (319, 50, AWAY)]


def test_the_click_that_ends_a_pause_is_not_the_games(visit):
    tab = open_game(visit, cart_of(POINTED))
    tab.keyboard.press("p")
    tab.mouse.click(*pixel(tab, 10, 20))
    assert tab.evaluate("player.mode") == "playing"
    assert {buttons for *_, buttons in frames(tab, 3)} <= {AWAY, OVER}


def test_the_first_finger_on_the_picture_points_while_a_thumb_holds_the_cross(visit):
    tab = open_game(visit, cart_of(POINTED), viewport={"width": 360, "height": 640}, **PHONE)
    fingers = Fingers(tab)
    fingers.put(0, spot(tab, "#cross", 0.1, 0.5))
    fingers.put(1, pixel(tab, 100, 200))
    fingers.tap(pixel(tab, 5, 5))
    assert frames(tab, 2) == [(100, 200, LEFT)] * 2
    fingers.lift(1)
    assert frames(tab, 2) == [(100, 200, OVER), (100, 200, AWAY)]
    fingers.tap(pixel(tab, 5, 5))
    assert frames(tab, 3) == [(5, 5, LEFT), (5, 5, OVER), (5, 5, AWAY)]
    assert tab.evaluate("player.pads.holding(0) === BUTTON.left")
