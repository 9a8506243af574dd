"""Tiled's files as dictionaries. XML takes the form of the JSON, so that one reader serves both.

XML's attributes stay text: the reader converts each value as it uses it.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, fromstring

import numpy as np

from asm.diagnostics import Failure, Location
from cart.assets.entry import Entry
from cart.assets.images.pictures import Array
from cart.assets.project import Decoded

Document: TypeAlias = Mapping[str, Any]

LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_AS_SPACES = str.maketrans(",\r\n", "   ")


def load(entry: Entry, path: Path) -> Document:
    """A map, tile set, template, project or list of classes."""
    with entry.reading("a Tiled file", path):
        data = entry.read(path)
        return data.value() if isinstance(data, Decoded) else parse(entry.read_text(path))


def parse(text: str) -> Document:
    """Of a whole file, or of one part of it."""
    text = text.lstrip()
    if not is_xml(text):
        found = json.loads(text, object_hook=_modern)
        return {"propertyTypes": found} if isinstance(found, list) else dict(found)
    root = fromstring(text)
    if root.tag == "property":
        return _property(root)
    return _convert(root) | ({} if root.tag in ("object", "tile") else {"type": root.tag})


def is_xml(text: str) -> bool:
    """Or else JSON. Raises ValueError for any other text, and for XML that is unsafe to parse."""
    first = text.lstrip()[:1]
    if first not in ("<", "{", "["):
        raise ValueError("it is neither XML nor JSON" if first else "it is empty")
    if first == "<" and "<!ENTITY" in text:
        raise ValueError("it declares XML entities, which Tiled never does")
    return first == "<"


def beside(holder: Path, name: str) -> Path:
    """The file that one document names."""
    return holder.parent / name.replace("\\", "/")


@contextmanager
def naming(entry: Entry, holder: Path, name: str) -> Iterator[Path]:
    """The same. Within this, an error about that file points at the line that names it."""
    try:
        yield beside(holder, name)
    except Failure:
        where = None
        for number, line in enumerate(entry.read_text(holder).split("\n"), 1):
            if not where and (column := line.replace("\\/", "/").find(f'"{name}"') + 1):
                where = Location(str(holder), number, column + 1, len(name), line.rstrip()[:400])
        with entry.named_at(where):
            raise


def flag(value: object) -> bool:
    return value in (True, "1", "true")


def _modern(item: dict[str, Any]) -> dict[str, Any]:
    """Before Tiled 1.2, JSON had tiles and properties by key, rather than in lists."""
    if "tilewidth" in item and isinstance(tiles := item.get("tiles", {}), dict):
        for number, values in item.get("tileproperties", {}).items():
            tiles[number] = _modern({**tiles.get(number, {}), "properties": values})
        item["tiles"] = [{**tile, "id": number} for number, tile in tiles.items()]
    if isinstance(values := item.get("properties"), dict):
        item["properties"] = [{"name": name, "value": value} for name, value in values.items()]
    return item


def _convert(element: Element) -> dict[str, Any]:
    result: dict[str, Any] = dict(element.attrib)
    for child in element:
        match child.tag:
            case "objectgroup" if element.tag == "tile":
                result[child.tag] = _convert(child)
            case "tileset" | "object" if element.tag == "template":
                result[child.tag] = _convert(child)
            case tag if tag in LAYER_TYPES:
                result.setdefault("layers", []).append(_convert(child) | {"type": LAYER_TYPES[tag]})
            case "tileset" | "tile" | "object":
                result.setdefault(f"{child.tag}s", []).append(_convert(child))
            case "objecttype":
                members = [{"value": each.get("default", ""), **each.attrib} for each in child]
                result.setdefault("propertyTypes", []).append(child.attrib | {"members": members})
            case "properties":
                result["properties"] = [*map(_property, child)]
            case "animation":
                result["animation"] = [frame.attrib for frame in child]
            case "tileoffset":
                result["tileoffset"] = child.attrib
            case "ellipse" | "capsule" | "point":
                result[child.tag] = True
            case "polygon" | "polyline":
                pairs = (pair.split(",") for pair in child.attrib["points"].split())
                result[child.tag] = [{"x": x, "y": y} for x, y in pairs]
            case "text":
                result["text"] = {"text": child.text or ""}
            case "image":
                names = {"source": "image", "trans": "transparentcolor"}
                result |= {names.get(key, f"image{key}"): value for key, value in child.items()}
            case "data":
                result |= child.attrib | {"data": cells_in(child, child.get("encoding"))}
                result["chunks"] = [
                    chunk.attrib | {"data": cells_in(chunk, child.get("encoding"))}
                    for chunk in child.findall("chunk")
                ]
    return result


def _property(element: Element) -> dict[str, Any]:
    return {"value": element.text or "", **_convert(element)}


def cells_in(data: Element, encoding: str | None) -> str | list[str] | Array:
    match encoding:
        case "base64":
            return data.text or ""
        case "csv":
            numbers = (data.text or "").translate(_AS_SPACES)
            return (
                np.loadtxt([numbers], np.uint32, comments=None, ndmin=1) if numbers.strip() else []
            )
    return [tile.get("gid", "0") for tile in data]
