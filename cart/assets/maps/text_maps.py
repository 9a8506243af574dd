"""A map typed as text, with its legend in cart.toml. It is read as the Tiled map that it means."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from asm.diagnostics import Failure
from cart.assets.entry import Entry
from cart.assets.maps.model import FLIP_X, FLIP_Y, Map, Point
from cart.assets.maps.tiled.documents import Document
from cart.assets.maps.tiled.reader import MAX_OBJECTS, read_map
from cart.assets.maps.tiled.tile_sets import MAX_HOLD, MAX_TILE_SIDE, Sources, tile_size
from cart.assets.names import composed

TEXT_KEYS = ("legend", "tiles", "size", "margin", "spacing", "background")
TILE_SET_SUFFIXES = (".tsx", ".tsj", ".json")
BLANKS = " ."
TILE_KEYS = ("tile", "hold", "flip_x", "flip_y", "name")
MAX_LEGEND = 1024
TILES_APART = 1 << 16  # each character has a tile set to itself, for attributes of its own
PROPERTY_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


@dataclass(frozen=True)
class _Meaning(Entry):
    """The keys of one character of the legend."""

    character: str

    def error(self, message: str, key: str = "", *, help: str = "") -> Failure:
        return super().error(f"{self.character!r} in the legend: {message}", help=help)


def read_text_map(entry: Entry) -> Map:
    sources = Sources(entry)
    legend = _legend(entry)
    tile_set = tile_set_of(sources, any("tile" in meaning for meaning in legend.values()))
    grid = tile_size(tile_set)
    tile_sets, gids = [], dict.fromkeys([*BLANKS, *legend], 0)
    for n, (character, meaning) in enumerate(legend.items()):
        if "tile" in meaning:
            tile = _tile(sources, tile_set, meaning)
            others = [each for each in tile_set.get("tiles", ()) if int(each["id"]) != tile["id"]]
            first = 1 + n * TILES_APART
            tile_sets.append({**tile_set, "firstgid": first, "tiles": [*_as_frames(others), tile]})
            flips = FLIP_X * meaning.flag("flip_x") | FLIP_Y * meaning.flag("flip_y")
            gids[character] = first + tile["id"] | flips

    rows = _rows(entry, gids)
    width = max(map(len, rows))
    entry.check_size(2 * width * len(rows))
    cells = [gids[character] for row in rows for character in row.ljust(width)]
    marks = (
        (x, y, legend[character])
        for y, row in enumerate(rows)
        for x, character in enumerate(row)
        if "object" in legend.get(character, ())
    )
    objects = (_object(n, *mark, grid) for n, mark in enumerate(marks, 1))
    layers = [
        {"type": "tilelayer", "name": "cells", "data": cells},
        {"type": "objectgroup", "name": "objects", "objects": [*islice(objects, MAX_OBJECTS + 1)]},
    ]
    document = {"orientation": "orthogonal", "width": width, "height": len(rows), "layers": layers}
    document |= {"tilewidth": grid[0], "tileheight": grid[1], "tilesets": tile_sets}
    background = entry.colour("background") if "background" in entry else (0, 0, 0)
    return replace(read_map(sources, document), background=background)


def _legend(entry: Entry) -> dict[str, Entry]:
    wanted = 'a table such as { "#" = 1, "@" = "hero" }'
    table = entry.value("legend", None, (dict,), wanted)
    if len(table) > MAX_LEGEND:
        raise entry.error(f"a legend has up to {MAX_LEGEND:,} characters", "legend")
    legend: dict[str, Entry] = {}
    for key, value in table.items():
        if len(character := composed(key)) != 1:
            raise entry.error(f"{key!r} in the legend is not one character", "legend")
        short = "object" if isinstance(value, str) else "tile"
        keys: Mapping[str, Any] = value if isinstance(value, dict) else {short: value}
        keys = {name.lower(): held for name, held in keys.items() if (name, held) != ("tile", 0)}
        meaning = _Meaning(entry.kind, entry.name, keys, entry.manifest, entry.sandbox, key)
        legend[character] = meaning
        if "object" not in meaning:
            meaning.allow("object", *TILE_KEYS, *entry.tile_attributes())
    return legend


def tile_set_of(sources: Sources, is_needed: bool) -> Document:
    """As if it were written in the map's own file, so its pictures are named from there."""
    entry = sources.entry
    width, height = entry.pair("size", 1, MAX_TILE_SIDE, (16, 16))
    sheet: dict[str, Any] = {"tilewidth": width, "tileheight": height}
    if not is_needed and "tiles" not in entry:
        return sheet
    path = entry.path("tiles")
    from_map = os.path.relpath(path.parent, entry.path().parent)
    if path.suffix.lower() not in TILE_SET_SUFFIXES:
        sheet |= {key: entry.integer(key, 0, 4096, 0) for key in ("margin", "spacing")}
        return sheet | {"image": f"{from_map}/{path.name}"}

    def moved(holder: Document) -> Document:
        return {**holder, "image": f"{from_map}/{holder['image']}"} if "image" in holder else holder

    document = sources.document(path)
    return {**moved(document), "tiles": [moved(tile) for tile in document.get("tiles", ())]}


def _tile(sources: Sources, tile_set: Document, meaning: Entry) -> dict[str, Any]:
    """Tiles are numbered from 1, as under [tiles]. A list of them is an animation."""
    is_list = isinstance(meaning.table["tile"], list)
    last = TILES_APART
    if "image" in tile_set:
        height, width = sources.picture(tile_set, sources.entry.path()).shape
        margin, spacing = (int(tile_set.get(key, 0)) for key in ("margin", "spacing"))
        across, down = (
            (whole - margin + spacing) // (one + spacing)
            for whole, one in zip((width, height), tile_size(tile_set), strict=True)
        )
        last = min(across * down, last)
    numbers = meaning.integers("tile", 1, last) if is_list else [meaning.integer("tile", 1, last)]
    if not numbers:
        raise meaning.error("tile is an empty list")
    own: Document = next(
        (x for x in tile_set.get("tiles", ()) if int(x["id"]) == numbers[0] - 1), {}
    )
    names = {"name", *meaning.tile_attributes()}
    properties = [*own.get("properties", ()), *_properties(meaning, names)]
    tile = {**own, "id": numbers[0] - 1, "properties": properties}
    if is_list:
        duration = round(meaning.integer("hold", 1, MAX_HOLD, 6) * 1000 / 60)
        tile["animation"] = [{"tileid": number - 1, "duration": duration} for number in numbers]
    return tile


def _as_frames(tiles: list[Document]) -> list[Document]:
    """Other tiles of the set matter only as frames."""
    return [{**tile, "properties": ()} for tile in tiles if "image" in tile]


def _object(number: int, x: int, y: int, meaning: Entry, grid: Point) -> Document:
    names = meaning.table.keys() - {"object", "tile", "hold"}
    return {
        "id": number,
        "class": meaning.text("object"),
        "x": x * grid[0],
        "y": y * grid[1],
        "width": grid[0],
        "height": grid[1],
        "properties": _properties(meaning, names),
    }


def _properties(meaning: Entry, names: set[str]) -> list[Document]:
    values = {
        name: meaning.value(name, None, tuple(PROPERTY_TYPES), "a number, text, true or false")
        for name in meaning.table
        if name in names
    }
    return [{"name": n, "type": PROPERTY_TYPES[type(v)], "value": v} for n, v in values.items()]


def _rows(entry: Entry, known: Mapping[str, int]) -> list[str]:
    """Without the blank lines before and after, or the spaces at the ends of lines."""
    text = composed(entry.read_text())
    lines = [line.rstrip() for line in text.splitlines()]
    for number, line in enumerate(lines, 1):
        if unknown := set(line) - known.keys():
            column = min(map(line.index, unknown))
            character = line[column]
            raise entry.error(
                f"{entry.shown()} has {character!r} at line {number}, column {column + 1}, "
                "which is not in the legend",
                help="use spaces, not tabs" if character == "\t" else "add it to the legend",
            )
    if not any(lines):
        raise entry.error(f"{entry.shown()} is empty")
    return "\n".join(lines).strip("\n").split("\n")
