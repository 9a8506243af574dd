"""The library's level of detail, against a reference, over random cameras."""

import re
from collections import Counter
from itertools import groupby
from math import cos, sin, tau
from pathlib import Path
from random import Random

import pytest

from console import Machine
from roms.play_kit import Variables
from tests.manual import page
from tests.roms.ballpark import detail_reference as reference
from tests.roms.ballpark.detail_reference import BILLBOARD, FULL, GIANT, MATCHBOX, PATIENCE, Figure
from tests.roms.ballpark.records import column

RULES = {"classic": reference.classic, "steady": reference.steady}


class Crowd(Variables):
    def __init__(self, rule):
        super().__init__(Machine(Path(__file__).with_name("crowd.asm")))
        self.machine.run_frames(4)
        self.write("detail_classic", rule == "classic")

    def put(self, number, field, value, size=1):
        symbols = self.machine.symbols
        self.write(symbols["crowd"] + number * symbols["Detail"] + symbols[field], value, size)

    def scatter(self, random, reach):
        self.figures, self.places = [], []
        for number in range(17):
            figure = Figure(random.choice([0, 2, 2, 4, 4, 4, 4, 8]), random.choice([180, 196, 230]))
            self.figures.append(figure)
            self.places.append((random.randint(-reach, reach), random.randint(-reach, reach)))
            self.put(number, "Instance.x", self.places[-1][0], 2)
            self.put(number, "Instance.z", self.places[-1][1], 2)
            self.put(
                number, "Detail.forms", self.machine.symbols[f"forms_{figure.full_vertices}"], 2
            )
            self.put(number, "Detail.weight", figure.weight)
            self.put(number, "Detail.form", 0)

    def look(self, x, z, yaw):
        self.write("GEOMETRY_CAMERA_X", x, size=2)
        self.write("GEOMETRY_CAMERA_Z", z, size=2)
        self.write("GEOMETRY_CAMERA_YAW_FRACTION", int(yaw / tau * 65536), size=2)
        self.machine.run_frames(1)
        for number, figure in enumerate(self.figures):
            size = self.read(self.names["sizes"] + 2 * number, 2)
            figure.size = size // 16 if size else None
        return column(self.machine, "crowd", "Detail", "Detail.form")


def wander(crowd, scenes=60, frames=50):
    """Cameras that cut, and then drift and shake. Yields each frame's camera and forms."""
    random = Random(8)
    for _ in range(scenes):
        reach = random.choice([600, 2000, 4000])
        crowd.scatter(random, reach)
        yaw, away = random.uniform(0, tau), random.uniform(0.3, 3.5) * reach
        for _ in range(frames):
            yaw, away = yaw + random.gauss(0.004, 0.02), away * random.gauss(0.995, 0.01)
            camera = int(-sin(yaw) * away), int(-cos(yaw) * away), yaw + random.gauss(0, 0.02)
            yield camera, crowd.look(*camera)


@pytest.mark.parametrize("rule", RULES)
def test_the_forms_are_the_references(rule):
    crowd, mixes = Crowd(rule), Counter()
    for _, forms in wander(crowd):
        RULES[rule](crowd.figures)
        assert forms == [figure.form for figure in crowd.figures]
        cost = sum(figure.cost(figure.form) for figure in crowd.figures)
        assert crowd.read("detail_vertices", size=2) == cost <= 700
        mixes[FULL in forms, BILLBOARD in forms] += 1
    assert mixes[True, False] > 100 and mixes[False, True] > 100
    assert (mixes[True, True] > 100) if rule == "steady" else not mixes[True, True]


def test_sizes_and_sight_are_those_of_perspective():
    crowd, seen = Crowd("classic"), Counter()
    for (x, z, yaw), _ in wander(crowd, frames=3):
        for figure, (px, pz) in zip(crowd.figures, crowd.places, strict=True):
            ahead = (px - x) * sin(yaw) + (pz - z) * cos(yaw)
            aside = abs((px - x) * cos(yaw) - (pz - z) * sin(yaw))
            outside = (aside * 300 - ahead * 160) / 340 - 120  # of the view's side, less the radius
            if ahead > 200 and abs(outside) > 10:
                seen[outside < 0] += 1
                size = pytest.approx(120 * 300 * 16 / ahead, rel=0.01, abs=1)
                assert figure.size == (size if outside < 0 else None)
    assert min(seen[True], seen[False]) > 100


def flaws(rule):
    """How often one of the three largest was a giant matchbox, and a lesser form a passing one."""
    crowd, giants, history = Crowd(rule), 0, []
    for _, forms in wander(crowd, scenes=25):
        seen = [(f.size, form) for f, form in zip(crowd.figures, forms, strict=True) if form]
        large = [form for size, form in seen if size >= GIANT * 16 * 0.8]
        giant = [form for size, form in seen if size >= GIANT * 16]
        giants += len(large) <= 3 and MATCHBOX in giant
        small = [f.size is not None and f.size < GIANT * 16 * 0.8 for f in crowd.figures]
        history.append([form * is_small for form, is_small in zip(forms, small, strict=True)])
    blinks = 0
    for start in range(0, len(history), 50):
        for forms in zip(*history[start : start + 50], strict=True):
            runs = [(form, len(list(frames))) for form, frames in groupby(forms)]
            for (before, _), (form, frames), (after, _) in zip(
                runs, runs[1:], runs[2:], strict=False
            ):
                blinks += 0 < form < min(before, after) and frames < PATIENCE
    return giants, blinks


def test_only_the_classic_rule_has_giant_matchboxes_and_flicker():
    assert min(flaws("classic")) > 10
    assert flaws("steady") == (0, 0)


def test_the_manuals_table_is_the_classic_rule():
    lines = re.findall(r"(?m)^\| \d+ \|.*", page("ballpark"))
    rows = [list(map(int, re.findall(r"\d+", line))) for line in lines]
    assert len(rows) == 4
    for count, *rest in rows:
        figures = [Figure(4, 196, size=100) for _ in range(count)]
        reference.classic(figures)
        forms = [figure.form for figure in figures]
        cost = sum(figure.cost(figure.form) for figure in figures)
        assert rest == [*map(forms.count, (FULL, MATCHBOX, BILLBOARD)), cost]
