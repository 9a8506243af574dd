"""A map's tile sets: each tile's picture as the build reads it, and its attributes."""

import os
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np

from asm.diagnostics import Failure, failure
from cart.assets.entry import Entry
from cart.assets.images.pictures import Array
from cart.assets.images.sheets import SheetLayout
from cart.assets.maps.model import TILE_MASK, Drawing, Stamp
from cart.assets.maps.tiled.documents import Document, beside
from cart.assets.maps.tiled.properties import class_of
from cart.assets.maps.tiled.tile_sets import Sources, TileSet, tile_size
from cart.assets.names import as_word
from console.documents.maps.document import TiledDocument
from console.documents.maps.layers import IMAGE, MapDocument
from console.documents.maps.nodes import Node, Place
from console.documents.maps.properties import with_property
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.shapes import Box, Point
from console.documents.pictures.sheet import tile_key, tile_layout
from console.documents.project import Project

TILE_SET_SUFFIXES = (".tsx", ".tsj")
_MISSING = 0xFFFF00FF  # magenta
_COLLECTION_COLUMNS = 6


@dataclass(frozen=True, eq=False)
class OpenTileSet:
    """It lies at `place` in its document, which is the map's own unless it has a file."""

    first_gid: int
    document: TiledDocument
    place: Place
    path: Path
    sources: Sources

    @property
    def node(self) -> Node:
        return self.document.value.at(self.place)

    @cached_property
    def reader(self) -> TileSet:
        return TileSet(self.sources, self.path, self.node.document)

    @cached_property
    def size(self) -> Point:
        """Of its largest tile."""
        return tile_size(self.node.document)

    @cached_property
    def gids(self) -> Array:
        """As a palette lays them out."""
        own = self.node.document
        if "image" in own:
            columns, rows = max(self._layout.columns, 1), max(self._layout.rows, 1)
            return np.arange(rows * columns, dtype=np.uint32).reshape(rows, -1) + self.first_gid
        gids = [self.first_gid + number for number in self.reader.described] or [0]
        gids += [0] * (-len(gids) % _COLLECTION_COLUMNS)
        return np.array(gids, np.uint32).reshape(-1, _COLLECTION_COLUMNS)

    def pixels_of(self, project: Project, number: int) -> tuple[PictureDocument, Box, int]:
        """A tile's picture file, its box there, and the colour that is transparent, or 0."""
        own = self.node.document
        holder = own if "image" in own else self.reader.described[number]
        document = project.open(beside(self.path, holder["image"]), PictureDocument)
        x, y = (int(holder.get(key, 0)) for key in "xy")
        if holder is own and self._layout.used:
            x, y = self._layout.corner(number)
        box = Box.at((x, y), *self.reader.size(number)).within(document.value.box)
        if not box:
            raise failure(f"{document.buffer.name} has no tile {number}")
        return document, box, tile_key(self.sources.entry, holder)

    @cached_property
    def _layout(self) -> SheetLayout:
        height, width = self.sources.picture(self.node.document, self.path).shape
        return tile_layout(self.node.document, self.size, (width, height))


class TileSets:
    """It holds good while `is_current`, which strokes on the map itself do not end."""

    def __init__(self, project: Project, entry: Entry, document: MapDocument) -> None:
        self._project, self._document, self._path = project, document, entry.path()
        in_colour = {key: value for key, value in entry.table.items() if key != "keep_order"}
        self.sources = Sources(replace(entry, table=in_colour))
        self.attributes = entry.tile_attributes()
        self._grid, self._buffers = document.map.grid, [project.manifest.buffer]
        sets = (self._open(n, node) for n, node in enumerate(document.value.items("tilesets")))
        self.sets = sorted(sets, key=lambda each: each.first_gid)
        self._watch(self._path, [layer.node.document for layer in document.map.of_kind(IMAGE)])
        self._made_from = self._inputs()
        self._stamps: dict[int, Stamp] = {}
        self._pixels: dict[int, Array] = {}

    @property
    def is_current(self) -> bool:
        return self._inputs() == self._made_from

    @property
    def numbering(self) -> object:
        """Equal for maps in which a gid is the same tile."""
        return [(each.first_gid, each.document.buffer, each.place) for each in self.sets]

    def find(self, gid: int) -> tuple[OpenTileSet, int]:
        index = bisect_right(self.sets, gid & TILE_MASK, key=lambda each: each.first_gid) - 1
        if index < 0:
            raise failure(f"tile {gid & TILE_MASK} is in no tile set")
        return self.sets[index], (gid & TILE_MASK) - self.sets[index].first_gid

    def stamp(self, gid: int) -> Stamp:
        """A tile as a layer shows it, from its cell's top left. A missing one is magenta."""
        if gid not in self._stamps:
            try:
                tile_set, number = self.find(gid)
                tile = tile_set.reader.on_grid(number, self._grid)
                drawing, (x, y) = tile.drawing.flipped(gid), tile.offset
            except Failure:
                pixels, x, y = np.full((1, *self._grid[::-1]), _MISSING, np.uint32), 0, 0
                drawing = Drawing(pixels, (), np.zeros(self._grid[::-1], np.uint8))
            self._stamps[gid] = Stamp(drawing, (x, y + self._grid[1] - drawing.size[1]))
        return self._stamps[gid]

    def pixels(self, gid: int) -> Array:
        """The same array each time."""
        if gid not in self._pixels:
            self._pixels[gid] = self.stamp(gid).drawing.frames[0]
        return self._pixels[gid]

    def attributes_of(self, gid: int) -> list[str]:
        bits = int(np.bitwise_or.reduce(self.stamp(gid).drawing.mask, None))
        return [name for name, mask in self.attributes.items() if bits & mask]

    def set_attribute(self, gid: int, name: str, is_on: bool) -> None:
        """It belongs to the tile, so it changes wherever that tile is used."""
        tile_set, number = self.find(gid)
        if (name in self.attributes_of(gid)) == is_on:
            return

        def changed(tile: Node) -> Node | None:
            tile = self.with_attribute(tile, name, is_on, bool(tile.document.get("objectgroup")))
            return None if tile.has_only("id") else tile

        tile_set.document.change(
            tile_set.place,
            lambda node: node.changed_by_number("tiles", "id", number, changed),
            f"{'Set' if is_on else 'Clear'} {name}",
        )

    def with_attribute(self, node: Node, name: str, is_on: bool, has_shapes: bool = False) -> Node:
        """A tile or a layer gets a property only where its class does not already say so."""
        node = with_property(node, name, None)
        if not is_on:
            names_it = (key for key in ("class", "type") if as_word(node.get(key, "")) == name)
            node = node.with_values(**dict.fromkeys(names_it))
        is_settled = self.has_attribute(node, name) == is_on and not has_shapes
        return node if is_settled else with_property(node, name, is_on)

    def has_attribute(self, node: Node, name: str) -> bool:
        classes = self.sources.classes
        kind = class_of({key: node.get(key) for key in ("class", "type")})
        own = classes.own({"properties": [each.document for each in node.items("properties")]})
        return bool(classes.attributes(kind, classes.defaults(kind) | own) & self.attributes[name])

    def unused_files(self) -> list[Path]:
        """The project's tile sets and PNG pictures that the map could take on."""
        found = {*self._project.files((*TILE_SET_SUFFIXES, ".png"))}
        found -= {buffer.path for buffer in self._buffers}
        return sorted(found, key=lambda path: (path.suffix.lower() == ".png", path))

    def add(self, path: Path) -> None:
        """A tile set's file, or a picture, which is cut to the map's grid for a new one."""
        if path.suffix.lower() not in TILE_SET_SUFFIXES:
            path = self._project.folder / new_tile_set(self._project, path, self._grid)
        first = max((max(int(x.gids.max()), x.first_gid) for x in self.sets), default=0) + 1
        root = self._document.value
        item = root.new("tilesets", firstgid=first, source=self._spelt(path))
        self._document.edit(root.appended("tilesets", item), "Add a tile set")

    def edit_a_copy(self, tile_set: OpenTileSet) -> str:
        """Of one whose file is read-only. This map then uses the copy."""
        self._document.check_editable()
        name, first = self._project.copy_of(tile_set.document), tile_set.first_gid
        index = [int(x.get("firstgid")) for x in self._document.value.items("tilesets")].index(
            first
        )
        source = self._spelt(self._project.folder / name)
        self._document.set((("tilesets", index),), "Edit a copy", source=source)
        return name

    def _spelt(self, path: Path) -> str:
        return Path(os.path.relpath(path, self._path.parent)).as_posix()

    def _open(self, index: int, node: Node) -> OpenTileSet:
        first, place = int(node.get("firstgid")), (("tilesets", index),)
        found = OpenTileSet(first, self._document, place, self._path, self.sources)
        if source := node.get("source"):
            path = beside(self._path, source)
            found = replace(
                found, document=self._project.open(path, TiledDocument), place=(), path=path
            )
            self._buffers.append(found.document.buffer)
        self._watch(found.path, [found.node.document, *found.reader.described.values()])
        return found

    def _watch(self, path: Path, holders: list[Document]) -> None:
        """Opens their pictures, so that the project notices when one changes."""
        for holder in holders:
            with suppress(Failure, KeyError):
                picture = self._project.open(beside(path, holder["image"]), PictureDocument)
                self._buffers.append(picture.buffer)

    def _inputs(self) -> list[object]:
        own = map(str, self._document.value.items("tilesets"))
        return [self._document.map.grid, *own, *(buffer.data for buffer in self._buffers)]


def new_tile_set(project: Project, picture: Path, grid: Point) -> str:
    """Writes it beside its picture, and returns its file's name."""
    _, _, width, height = project.open(picture, PictureDocument).value.box
    columns, rows = width // grid[0], height // grid[1]
    if not columns * rows:
        raise failure(f"{picture.name} is smaller than one tile of {grid[0]} x {grid[1]}")
    text = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.10" name={quoteattr(picture.stem)} tilewidth="{grid[0]}" '
        f'tileheight="{grid[1]}" tilecount="{columns * rows}" columns="{columns}">\n'
        f' <image source={quoteattr(picture.name)} width="{width}" height="{height}"/>\n'
        "</tileset>\n"
    )
    name = os.path.relpath(picture.with_suffix(".tsx"), project.folder)
    return project.create(name, text.encode())


def add_attribute(project: Project, entry: Entry, name: str) -> None:
    names = [*entry.manifest.settings.get("tile_attributes", ["solid"]), name]
    settings = {"tile_attributes": names}
    replace(entry, manifest=replace(project.manifest.parsed, settings=settings)).tile_attributes()
    project.manifest.set_setting("tile_attributes", names, f"Add {name}")
