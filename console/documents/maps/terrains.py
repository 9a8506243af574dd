"""Tiled's terrain sets, which its files call Wang sets: brushes that choose edges and corners.

A tile's marks are a 3 x 3 array of the colours of its corners and edges, where 0 is no terrain.
A node is a point of the lattice of half cells, so cell (x, y) has the nodes from (2x, 2y) to
(2x + 2, 2y + 2).
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np

from cart.assets.images.pictures import Array
from cart.assets.maps.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, FLIPS, TILE_MASK, flipped
from cart.assets.maps.tiled.documents import flag
from console.documents.maps.nodes import Node, Place
from console.documents.maps.tile_sets import OpenTileSet
from console.documents.pictures.shapes import Box, Point

MAX_COLOURS = 254
# The rows and columns of a `wangid`, which runs clockwise from the top.
_CLOCKWISE = (0, 0, 1, 2, 2, 2, 1, 0), (1, 2, 2, 2, 1, 0, 0, 0)
_CORNERS = np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]], bool)
_EDGES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], bool)
_TINTS = ("#ff5a5a", "#5ad66e", "#5a9bff", "#ffd24a", "#d77aff", "#4adbd6")
_UNMARKED = np.zeros((3, 3), int)
_VISITS = 3  # to one cell, in case no tiles can be made to meet
_REACH = 8  # cells from the brush that may change to make a tile fit


class Terrains:
    """One set, as it was when this was made."""

    def __init__(self, tile_set: OpenTileSet, index: int) -> None:
        self.tile_set, self.node = tile_set, tile_set.node.items("wangsets")[index]
        self.place: Place = (*tile_set.place, ("wangsets", index))
        self.colours = self.node.items("colors")  # the first is number 1
        kinds = {"corner": _CORNERS, "edge": _EDGES}
        self.used: Array = kinds.get(self.node.get("type"), _CORNERS | _EDGES)
        self.marks = {
            tile_set.first_gid + int(tile.get("tileid")): _marks(tile.get("wangid")) * self.used
            for tile in self.node.items("wangtiles")
        }

    def nearest_node(self, x: float, y: float) -> Point:
        """To a place in cells."""
        nodes = self.nodes_of((int(x // 1), int(y // 1)))
        return min(nodes, key=lambda node: (node[0] - 2 * x) ** 2 + (node[1] - 2 * y) ** 2)

    def nodes_of(self, cell: Point) -> list[Point]:
        return [(2 * cell[0] + x, 2 * cell[1] + y) for y, x in np.argwhere(self.used).tolist()]

    def example(self, colour: int) -> int:
        """The gid that has most of it, or 0."""
        return max(self.marks, key=lambda gid: (self.marks[gid] == colour).sum(), default=0)

    def paint(
        self, cells: Array, nodes: Iterable[Point], colour: int, seed: int
    ) -> dict[Point, int]:
        """The cells that change. Where no tile fits, the nearest is used, and others follow."""
        gids, marks, weights = self._choices
        grid, random = _Grid(self, cells), np.random.default_rng(seed)
        fixed = dict.fromkeys(nodes, colour)
        painted, visits = set(fixed), Counter[Point]()
        guesses = np.minimum(marks, 2)  # where nothing says, no terrain is best, and then the first
        prices = np.where(marks == colour, 1, 3)  # the brush's terrain spreads before any other
        waiting = dict.fromkeys((cell for node in fixed for cell in _cells_at(node)), 0)
        while waiting:
            distance = waiting.pop(cell := next(iter(waiting)))
            visits[cell] += 1
            if not grid.box.holds(cell) or (not colour and grid.marks(cell) is None):
                continue
            own = self.nodes_of(cell)
            goal = np.array([fixed[n] if n in fixed else grid.colour(n, cell) for n in own])
            firmness = np.array(
                [10_000 if n in painted else 500 if n in fixed else 20 for n in own]
            )
            costs = np.where(goal < 0, guesses, (marks != goal) * firmness * prices).sum(1)
            best = np.flatnonzero(costs == costs.min())
            if len(same := best[gids[best] == grid[cell]]):
                chosen = int(same[0])
            else:
                chosen = int(random.choice(best, p=weights[best] / weights[best].sum()))
                grid.changes[cell] = int(gids[chosen])
            for node, was, now in zip(own, goal.tolist(), marks[chosen].tolist(), strict=True):
                if was not in (now, -1) and node not in painted and distance < _REACH:
                    fixed[node] = now
                    for other in _cells_at(node):
                        if (
                            other != cell
                            and visits[other] < _VISITS
                            and grid.marks(other) is not None
                        ):
                            waiting.setdefault(other, distance + 1)
        return grid.changes

    @cached_property
    def has_gaps(self) -> bool:
        """Whether its tiles fade into no terrain, so that an empty cell is one of them."""
        return not all(marks[self.used].all() for marks in self.marks.values())

    @cached_property
    def _choices(self) -> tuple[Array, Array, Array]:
        """The empty cell, and each tile in each flip that its set allows: gids, marks, weights."""
        described, first = self.tile_set.reader.described, self.tile_set.first_gid
        rows = [(0, _UNMARKED, 1.0)]
        for (gid, own), flips in product(self.marks.items(), _flips(self.tile_set.node)):
            weight = max(float(described.get(gid - first, {}).get("probability", 1)), 1e-9)
            rows.append((gid | flips, flipped(own, flips), weight / (1e3 if flips else 1)))
        gids, marks, weights = map(np.array, zip(*rows, strict=True))
        return gids, marks[:, self.used], weights

    # ---- Changing the set ----

    def mark(self, gid: int, spot: Point, colour: int) -> None:
        """Gives a colour to one corner or edge of a tile. `spot` is (0, 0) to (2, 2)."""
        number = gid - self.tile_set.first_gid

        def marked(tile: Node) -> Node | None:
            marks = _marks(tile.get("wangid", ""))
            marks[spot[::-1]] = colour
            return tile.with_values(wangid=marks[_CLOCKWISE].tolist()) if marks.any() else None

        self.tile_set.document.change(
            self.place,
            lambda node: node.changed_by_number("wangtiles", "tileid", number, marked),
            "Mark a terrain",
        )

    def add_colour(self) -> None:
        if len(self.colours) < MAX_COLOURS:
            self.tile_set.document.change(self.place, _with_colour, "Add a terrain")

    def rename(self, colour: int, name: str) -> None:
        """0 is the set itself."""
        place = (*self.place, ("colors", colour - 1)) if colour else self.place
        self.tile_set.document.set(place, "Rename a terrain", name=name)

    def remove(self) -> None:
        self.tile_set.document.change(self.place, lambda _: None, "Remove a terrain set")


class _Grid:
    """A layer's cells, with a brush's changes so far."""

    def __init__(self, terrains: Terrains, cells: Array) -> None:
        self._terrains, self._cells = terrains, cells
        self.box, self.changes = Box(0, 0, *cells.shape[::-1]), dict[Point, int]()

    def __getitem__(self, cell: Point) -> int:
        return self.changes.get(cell, int(self._cells[cell[::-1]]))

    def marks(self, cell: Point) -> Array | None:
        """None if its tile is not one of the set's."""
        if not self.box.holds(cell):
            return None
        if not (gid := self[cell]):
            return _UNMARKED if self._terrains.has_gaps else None
        own = self._terrains.marks.get(gid & TILE_MASK)
        return None if own is None else flipped(own, gid)

    def colour(self, node: Point, cell: Point) -> int:
        """As this cell has it, or else a neighbour; or -1."""
        for x, y in (cell, *_cells_at(node)):
            if (own := self.marks((x, y))) is not None:
                return int(own[node[1] - 2 * y, node[0] - 2 * x])
        return -1


def terrains_of(tile_set: OpenTileSet) -> list[Terrains]:
    return [Terrains(tile_set, index) for index in range(len(tile_set.node.items("wangsets")))]


def add_terrains(tile_set: OpenTileSet, kind: str) -> None:
    def added(node: Node) -> Node:
        name = f"Set {len(node.items('wangsets')) + 1}"
        new = node.new("wangsets", name=name, type=kind, tile=-1)
        return node.appended("wangsets", _with_colour(new))

    tile_set.document.change(tile_set.place, added, "Add a terrain set")


def _with_colour(node: Node) -> Node:
    count = len(node.items("colors"))
    name, tint = f"Terrain {count + 1}", _TINTS[count % len(_TINTS)]
    return node.appended(
        "colors", node.new("colors", name=name, color=tint, tile=-1, probability=1)
    )


def _marks(wangid: str | list[int]) -> Array:
    """Tiled before 1.5 wrote them in another way, and those count as unmarked."""
    numbers = wangid.split(",") if isinstance(wangid, str) else wangid
    marks = np.zeros((3, 3), int)
    if len(numbers) == len(_CLOCKWISE[0]):
        marks[_CLOCKWISE] = [*map(int, numbers)]
    return marks


def _cells_at(node: Point) -> Iterator[Point]:
    across, down = (sorted({(n - 1) // 2, n // 2}) for n in node)
    return product(across, down)


def _flips(tile_set: Node) -> list[int]:
    allowed = {
        key
        for each in tile_set.items("transformations")
        for key in ("hflip", "vflip", "rotate")
        if flag(each.get(key))
    }
    if "rotate" in allowed:
        turns = [0, FLIP_DIAGONAL | FLIP_X, FLIP_X | FLIP_Y, FLIP_DIAGONAL | FLIP_Y]
        return turns if len(allowed) == 1 else list(range(0, FLIPS + 1, FLIP_DIAGONAL))
    across, down = FLIP_X * ("hflip" in allowed), FLIP_Y * ("vflip" in allowed)
    return sorted({0, across, down, across | down})
