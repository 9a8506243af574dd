"""The shelf: bundled games and the carts in a folder, chosen by their label pictures."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from PIL import Image

from asm.diagnostics import Failure
from cart.build.manifest import is_project
from cart.load import bundled_carts, cart_cover
from console.ui.host.bindings import Bindings
from console.ui.host.theme import Placed, Size
from console.ui.host.view import Stage, View
from console.ui.shelf import art

_MOVES = {"left": -1, "right": 1, "up": -art.PLACES, "down": art.PLACES}


@dataclass(frozen=True)
class Item:
    """A cart on the shelf. Its cover is read when it comes into view; nothing is built."""

    path: Path
    bundled: bool
    is_here: bool = False  # it is the folder being shown
    place: str = ""  # what to say of where it is from, if not the usual

    @cached_property
    def cover(self) -> art.CoverArt:
        try:
            title, author, png = cart_cover(self.path)
        except Failure:  # choosing it will show why
            title, author, png = "", "", None
        title = title or self.path.name
        place = "Comes with Koma-80" if self.bundled else f"./{self.path.name}"
        label: Image.Image = art.read_label(png) or art.blank_label(title)
        return art.CoverArt(title, author, self.place or place, label)


def find_carts(folder: Path) -> list[Item]:
    """The folder itself if it is a project, then its .koma files and projects, then our games."""
    try:
        children = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except OSError:
        children = []
    ours = [path.resolve() for path in bundled_carts().values()]
    found = [folder] if is_project(folder) else []
    found += [path for path in children if path.suffix.lower() == ".koma" or is_project(path)]
    return [
        *(
            Item(path, False, path == folder)
            for path in found
            if Path(os.path.realpath(path)) not in ours
        ),
        *(Item(path, True) for path in ours),
    ]


class Shelf(View):
    verb, footnote = "Play", "Or drop a cart on this window."

    def __init__(self, stage: Stage, items: list[Item]) -> None:
        self._stage = stage
        self.items = items
        # It opens at the project that we are in, or else at the first of our games.
        self.chosen = next((n for n, item in enumerate(items) if item.bundled or item.is_here), 0)
        self._first = max(self.chosen - art.PLACES // 2, 0)  # the leftmost item in view
        self._drawn: tuple[object, Placed] | None = None

    def press(self, table: str, action: str) -> None:
        if action in _MOVES:
            self._choose(self.chosen + _MOVES[action])
        elif action in ("a", "start") and self.items:
            item = self.items[self.chosen]
            self._stage.open_cart(item.path, item.cover.title)
        elif action == "leave":
            self._stage.leave()

    def point(self, x: float, y: float, window: Size, click: bool) -> None:
        place = art.place_at(x, y, window, len(self._in_view()))
        if place is not None:
            self._choose(self._first + place)
        if click and (place is not None or art.on_big_label(x, y, window)):
            self.press("pad1", "a")

    def scroll(self, steps: float) -> None:
        self._choose(self.chosen - round(steps))

    def pictures(self, window: Size) -> list[Placed]:
        key = (self.chosen, self._first, window)
        if self.items and (self._drawn is None or self._drawn[0] != key):
            covers = [item.cover for item in self._in_view()]
            hints = _hints(self._stage.controls.bindings, self.verb)
            position = (self._first, self.chosen, len(self.items))
            self._drawn = key, art.draw_shelf(covers, position, hints, self.footnote, window)
        return [self._drawn[1]] if self._drawn else []

    def _in_view(self) -> list[Item]:
        return self.items[self._first : self._first + art.PLACES]

    def _choose(self, index: int) -> None:
        self.chosen = max(min(index, len(self.items) - 1), 0)
        self._first = min(max(self._first, self.chosen - art.PLACES + 1), self.chosen)


def _hints(bindings: Bindings, verb: str) -> list[tuple[str, str]]:
    return [
        (verb, bindings.keys_for("pad1", "start")),
        ("All keys", bindings.keys_for("player", "help")),
        ("Quit", bindings.keys_for("player", "leave")),
    ]
