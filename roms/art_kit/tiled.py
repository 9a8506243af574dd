"""Writing Tiled tile sets and maps, which a user then edits as any others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from numpy.typing import NDArray

from cart.hardware.video import HEIGHT, WIDTH
from roms.art_kit.fields import Grid, ScalarField
from roms.art_kit.pictures import Picture, blank, save

TILE = 16
Cells: TypeAlias = NDArray[np.int_]  # tile numbers from 1, and 0 for none
Properties: TypeAlias = Mapping[str, str | int | bool]


@dataclass(frozen=True)
class Thing:
    """An object of a map, by its centre in pixels."""

    kind: str
    x: float
    y: float
    properties: Properties = field(default_factory=dict)
    size: tuple[int, int] = (TILE, TILE)


@dataclass(frozen=True)
class Route:
    """A polygon for the game to follow."""

    name: str
    corners: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Backdrop:
    """An image layer that repeats sideways. `top` is where it lies while the camera is at 0."""

    file: str
    parallax: tuple[float, float]
    top: int = 0


class TileSheet:
    """A tile set. Pictures are put on it whole, left to right and then down, so that one can be
    picked as a stamp in Tiled."""

    def __init__(self, columns: int) -> None:
        self.columns = columns
        self.picture = blank(columns * TILE, 0)
        self.tiles: dict[int, Element] = {}
        self._terrains = Element("wangsets")
        self._column = self._row = 0

    def add(self, picture: Picture) -> Cells:
        rows, columns = (side // TILE for side in picture.shape[:2])
        if self._column + columns > self.columns:
            self._column, self._row = 0, len(self.picture) // TILE
        top, left = self._row * TILE, self._column * TILE
        more = max(0, top + rows * TILE - len(self.picture))
        self.picture = np.pad(self.picture, ((0, more), (0, 0), (0, 0)))
        self.picture[top : top + rows * TILE, left : left + columns * TILE] = picture
        down, across = np.indices((rows, columns))
        self._column += columns
        return np.asarray((self._row + down) * self.columns + left // TILE + across + 1)

    def tile(self, number: int) -> Element:
        """A tile's element, for whatever else Tiled can say about one."""
        return self.tiles.setdefault(number, Element("tile", id=str(number - 1)))

    def mark(self, cells: Cells, kind: str, properties: Properties | None = None) -> None:
        """Give tiles a class, such as "solid"."""
        for number in np.ravel(cells).tolist():
            self.tile(number).set("type", kind)
            _add_properties(self.tile(number), properties or {})

    def shape(self, number: int, corners: Sequence[tuple[int, int]]) -> None:
        """Make a tile collide only within a polygon."""
        item = _child(SubElement(self.tile(number), "objectgroup"), "object", id=1, x=0, y=0)
        _child(item, "polygon", points=" ".join(f"{x},{y}" for x, y in corners))

    def animate(self, frames: Sequence[Cells], milliseconds: int) -> None:
        """Each tile of the first frame goes through those at its place in the others."""
        for numbers in zip(*map(np.ravel, frames), strict=True):
            animation = SubElement(self.tile(numbers[0]), "animation")
            for number in numbers:
                _child(animation, "frame", tileid=number - 1, duration=milliseconds)

    def terrain(self, name: str, cells: Cells, outside: str) -> None:
        """Make a terrain brush of 16 tiles, in the order of `corner_tiles`."""
        brush = _child(self._terrains, "wangset", name=name, type="corner", tile=-1)
        for each, colour in ((outside, "#00ff00"), (name, "#ff0000")):
            _child(brush, "wangcolor", name=each, color=colour, tile=-1, probability=1)
        for corners, number in enumerate(np.ravel(cells)):
            clockwise = (f"0,{1 + (corners >> bit & 1)}" for bit in (1, 3, 2, 0))
            _child(brush, "wangtile", tileid=number - 1, wangid=",".join(clockwise))

    def save(self, path: Path) -> None:
        """Write a .tsx file, and the .png beside it."""
        save(self.picture, path.with_suffix(".png"))
        height, width = self.picture.shape[:2]
        root = Element("tileset", version="1.10", name=path.stem)
        count = self.columns * height // TILE
        _set(root, tilewidth=TILE, tileheight=TILE, tilecount=count, columns=self.columns)
        _child(root, "image", source=f"{path.stem}.png", width=width, height=height)
        root.extend(tile for _, tile in sorted(self.tiles.items()))
        if len(self._terrains):
            root.append(self._terrains)
        _write(root, path)


def corner_tiles(region: NDArray[np.bool_]) -> Cells:
    """For each cell, the corners round which all four cells are in the region: 1 for the top left,
    2 the top right, 4 the bottom left and 8 the bottom right. The region goes on past the edges."""
    wide = np.pad(region, 1, mode="edge")
    inside = wide[:-1, :-1] & wide[:-1, 1:] & wide[1:, :-1] & wide[1:, 1:]
    corners = (inside[:-1, :-1], inside[:-1, 1:], inside[1:, :-1], inside[1:, 1:])
    return np.asarray(sum(corner << bit for bit, corner in enumerate(corners)))


def corner_field(corners: int) -> ScalarField:
    """Over a tile of `corner_tiles`: 1 at the corners that are inside, and 0 at the others."""
    grid = Grid(TILE, TILE)
    x, y = grid.x / TILE, grid.y / TILE
    weights = ((1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y)
    return np.asarray(sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights)))


def write_map(
    path: Path,
    tile_set: str,
    layers: Mapping[str, Cells | Backdrop | Sequence[Thing | Route]],
    background: str = "",
) -> None:
    """Write a .tmx file of tile, image and object layers, lowest first."""
    rows, columns = next(x.shape for x in layers.values() if isinstance(x, np.ndarray))
    root = Element("map", version="1.10", orientation="orthogonal", renderorder="right-down")
    _set(root, width=columns, height=rows, tilewidth=TILE, tileheight=TILE, infinite=0)
    if background:
        _set(root, backgroundcolor=background)
    _child(root, "tileset", firstgid=1, source=tile_set)
    objects = 0
    for number, (name, layer) in enumerate(layers.items(), 1):
        if isinstance(layer, np.ndarray):
            tiles = _child(root, "layer", id=number, name=name, width=columns, height=rows)
            lines = ",\n".join(",".join(map(str, row)) for row in layer)
            _child(tiles, "data", encoding="csv").text = f"\n{lines}\n"
            continue
        if isinstance(layer, Backdrop):
            _set(root, parallaxoriginx=WIDTH // 2, parallaxoriginy=HEIGHT // 2)
            image = _child(root, "imagelayer", id=number, name=name, offsety=layer.top, repeatx=1)
            _set(image, parallaxx=layer.parallax[0], parallaxy=layer.parallax[1])
            _child(image, "image", source=layer.file)
            continue
        group = _child(root, "objectgroup", id=number, name=name)
        for thing in layer:
            objects += 1
            if isinstance(thing, Route):
                item = _child(group, "object", id=objects, name=thing.name, type="route", x=0, y=0)
                _child(item, "polygon", points=" ".join(f"{x},{y}" for x, y in thing.corners))
                continue
            width, height = thing.size
            corner = {"x": f"{thing.x - width / 2:g}", "y": f"{thing.y - height / 2:g}"}
            item = _child(group, "object", id=objects, name=thing.kind, type=thing.kind, **corner)
            _set(item, width=width, height=height)
            _add_properties(item, thing.properties)
    _set(root, nextlayerid=len(layers) + 1, nextobjectid=objects + 1)
    _write(root, path)


def _add_properties(element: Element, properties: Properties) -> None:
    if properties:
        group = SubElement(element, "properties")
        for name, value in properties.items():
            if isinstance(value, str):
                _child(group, "property", name=name, value=value)
            else:
                kind = type(value).__name__
                _child(group, "property", name=name, type=kind, value=str(value).lower())


def _set(element: Element, /, **attributes: object) -> Element:
    element.attrib |= {name: str(value) for name, value in attributes.items()}
    return element


def _child(parent: Element, tag: str, /, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _write(root: Element, path: Path) -> None:
    indent(root, " ")
    root.tail = "\n"
    ElementTree(root).write(path, "UTF-8", xml_declaration=True)
