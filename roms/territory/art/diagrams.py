"""Draws the figures of docs/games/territory.md: `python -m roms.territory.art.diagrams`."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from console.replay.format import read_replay
from roms.art_kit import Point, points, save, sheet
from roms.territory.replays.driver import FOLDER, Game, State

DOCS = Path(__file__).parents[3] / "docs/games"
UNIT, MARGIN, COLUMNS, ROWS = 22, 20, 12, 9
PANEL = COLUMNS * UNIT + 2 * MARGIN, ROWS * UNIT + 2 * MARGIN + 20
OPEN, CLAIMED, EDGE, LINE, BOSS = "#302860", "#94602c", "#ffd058", "#70ff90", "#ff70c8"
BLANK = "#181030"

FRAME = points("0,0 12,0 12,9 0,9")
RING = points("0,0 12,0 12,6 9,6 9,9 0,9")
CUT = points("4,0 4,4 2,4 2,7 6,7 6,2 8,2 8,5 12,5")
FIRST = CUT + points("12,6 9,6 9,9 0,9 0,0")
SECOND = CUT[::-1] + points("12,0")
ISLAND, LOOP = points("7,3 3,3 3,7 7,7"), points("5,3 5,1 10,1 10,5 7,5")


class Panel:
    def __init__(self, caption: str, ground: str = CLAIMED) -> None:
        self.image = Image.new("RGBA", PANEL, "#100820")
        self.draw = ImageDraw.Draw(self.image)
        self.fill(FRAME, ground)
        self.label((COLUMNS / 2, ROWS + 1), caption)

    @staticmethod
    def pixels(path: list[Point]) -> list[Point]:
        return [(MARGIN + x * UNIT, MARGIN + y * UNIT) for x, y in path]

    def fill(self, corners: list[Point], colour: str) -> "Panel":
        self.draw.polygon(self.pixels(corners), colour)
        return self

    def label(self, place: Point, text: str, colour: str = "white") -> "Panel":
        self.draw.text(self.pixels([place])[0], text, colour, ImageFont.load_default(14), "mm")
        return self

    def path(self, corners: list[Point], colour: str) -> "Panel":
        """With an arrow on each side."""
        for start, end in pairwise(self.pixels(corners)):
            self.draw.line([start, end], colour, 3)
            a, b = complex(*start), complex(*end)
            head = [(a + b) / 2 + (b - a) / abs(b - a) * side for side in (6, -4 + 5j, -4 - 5j)]
            self.draw.polygon([(z.real, z.imag) for z in head], colour)
        return self

    def ring(self, corners: list[Point], inside: str = OPEN) -> "Panel":
        return self.fill(corners, inside).path([*corners, corners[0]], EDGE)

    def boss(self, x: float, y: float, crossings: tuple[int, ...] | None = None) -> "Panel":
        if crossings is not None:
            self.draw.line(self.pixels([(x, y), (-0.8, y)]), BOSS, 1)
            for number, across in enumerate(crossings, 1):
                self.label((across + 0.4, y - 0.4), str(number), BOSS)
        self.draw.circle(self.pixels([(x, y)])[0], 7, BOSS)
        return self


def splitting() -> list[Panel]:
    whole = Panel("A line from A to B").ring(RING).path(CUT, LINE).boss(7.5, 5.5)
    return [
        whole.label((4, -0.5), "A").label((12.5, 5), "B"),
        Panel("Three crossings: this part is kept", BLANK).ring(FIRST).boss(7.5, 5.5, (6, 2, 0)),
        Panel("Two crossings: this part is claimed", BLANK)
        .ring(SECOND, CLAIMED)
        .boss(7.5, 5.5, (6, 2)),
    ]


def turning_over() -> list[Panel]:
    grown, pocket = points("5,3 3,3 3,7 7,7 7,5 10,5 10,1 5,1"), LOOP + points("7,3")
    return [
        Panel("An island: the outside is open", OPEN).ring(ISLAND, CLAIMED).path(LOOP, LINE),
        Panel("The boss is outside: the island grows", OPEN).ring(grown, CLAIMED).boss(1.5, 1.5),
        Panel("The boss is inside: the flag turns over").ring(pocket).boss(8.5, 2.5),
    ]


def sweeping() -> list[Panel]:
    panels = []
    stops = sorted({x for x, _ in SECOND})
    for reached in (1, 2, 4):
        panel, marks, areas = Panel("", BLANK).fill(SECOND, OPEN), set[float](), []
        for left, right in pairwise(stops[: reached + 1]):
            marks ^= {y for x, y in SECOND if x == left}
            for top, bottom in zip(sorted(marks)[::2], sorted(marks)[1::2], strict=True):
                panel.draw.rectangle(panel.pixels([(left, top), (right, bottom)]), CLAIMED, "white")
                areas.append(f"{(right - left) * (bottom - top):g}")
                panel.label(((left + right) / 2, (top + bottom) / 2), areas[-1])
        rows = " and ".join(f"{y:g}" for y in sorted(marks))
        caption = f"Rows {rows} marked; area {' + '.join(areas)}"
        panels.append(panel.label((COLUMNS / 2, ROWS + 1), caption))
    return panels


def screens() -> None:
    """A moment of three stages, when a line is under way and some of the picture shows."""
    game, replay, pictures = Game(), read_replay(FOLDER / "replays/clear.replay"), []
    for stage in range(3):
        while not (
            game.read("stage_number") == stage
            and game.share > 250
            and game.state == State.DRAWING
            and game.read("line_age") > 35
        ):
            game.machine.play(replay, game.machine.frame + 1)
            assert game.machine.frame < replay.last_frame
        pictures.append(game.machine.render())
    save(sheet(pictures), DOCS / "territory-screens.png")


if __name__ == "__main__":
    for figure in (splitting, turning_over, sweeping):
        panels = [np.asarray(panel.image) for panel in figure()]
        save(sheet(panels), DOCS / f"territory-{figure.__name__.replace('_', '-')}.png")
    screens()
