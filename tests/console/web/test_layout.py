"""The picture, the legend and the touch controls, over a sweep of screens."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from pytest import approx

from cart.legend import Legend
from tests.console.web.playing import PHONE, game, open_game, resize

SHOOTER = Legend(1, (("cross", "Move"), ("a", "Fire"), ("b", "Power up"), ("start", "Pause")))
PARTS = ["screen", "legend", "cross", "face", "start", "select", "pause", "mute", "full"]
BOXES = """(ids) => Object.fromEntries(ids
    .map((id) => [id, element(id).getBoundingClientRect().toJSON()])
    .filter(([, box]) => box.width))"""


def boxes_at(tab, size):
    """Of the parts that show, none of which may leave the screen."""
    resize(tab, *size)
    boxes = tab.evaluate(BOXES, PARTS)
    for name, box in boxes.items():
        assert box["left"] >= 0 and box["right"] <= size[0] + 0.1, (size, name)
        assert box["top"] >= 0 and box["bottom"] <= size[1] + 0.1, (size, name)
    return boxes


def overlaps(boxes):
    def meet(a, b, low, high):
        return min(a[high], b[high]) - max(a[low], b[low]) > 0.1

    return [
        (first, second)
        for (first, a), (second, b) in combinations(boxes.items(), 2)
        if meet(a, b, "left", "right") and meet(a, b, "top", "bottom")
    ]


def test_a_phones_controls_are_clear_of_the_picture_and_leave_it_large(visit):
    tab = open_game(visit, replace(game(), legend=SHOOTER), **PHONE)
    least = {(320, 454): 320, (360, 512): 360, (412, 400): 300, (390, 760): 390, (800, 360): 480}
    for size in [*least, *product((280, 412, 568, 1024), (260, 340, 500, 1200))]:
        boxes = boxes_at(tab, size)
        assert overlaps(boxes) == [] and boxes["face"]["width"] >= 110, size
        assert boxes["screen"]["width"] >= least.get(size, 110), size
    assert "legend" in boxes_at(tab, (390, 760))


@pytest.mark.parametrize("density", [1, 1.5])
def test_a_desktops_picture_is_sharp_with_the_legend_in_its_margin(visit, density):
    tab = open_game(visit, replace(game(), legend=SHOOTER), device_scale_factor=density)
    for size in [(1280, 720), (1366, 641), (1000, 740), (700, 900), (960, 540), (1920, 1080)]:
        boxes = boxes_at(tab, size)
        assert overlaps(boxes) == [] and set(boxes) == {"screen", "legend", "pause", "mute", "full"}
        left, top, width = (boxes["screen"][side] * density for side in ("left", "top", "width"))
        for whole in (left, top, width / 320):
            assert whole == approx(round(whole), abs=0.03) and width >= 640, size
    assert boxes_at(tab, (640, 480))["screen"]["width"] == approx(640)


def test_the_legend_lists_what_the_game_uses(visit):
    def words(legend, name):
        tab = open_game(visit, replace(game(), legend=legend), name=name)
        return " ".join(tab.inner_text("#legend").split())

    assert words(Legend(1, (("a", "Fire"),)), "one.html") == "A Fire X or Space"
    two = Legend(2, (("cross", "Run"), ("pointer", "Choose")))
    assert words(two, "two.html") == "+ Run P1 Arrows P2 I J K L Choose Mouse"
    assert words(None, "unstated.html").endswith("START Enter SELECT Backspace")
