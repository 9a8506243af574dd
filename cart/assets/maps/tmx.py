"""Tiled's XML files as the dictionaries of its JSON ones, so that one reader serves both.

Attributes stay text: the reader converts each value as it uses it.
"""

from typing import Any
from xml.etree.ElementTree import Element, fromstring

LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}


def parse_tmx(text: str) -> dict[str, Any]:
    """A map, tile set or template."""
    if "<!ENTITY" in text:
        raise ValueError("it declares XML entities, which Tiled never does")
    root = fromstring(text)
    return _convert(root) | {"type": root.tag}


def _convert(element: Element) -> dict[str, Any]:
    result: dict[str, Any] = dict(element.attrib)
    for child in element:
        if child.tag in LAYER_TYPES:
            layer = _convert(child) | {"type": LAYER_TYPES[child.tag]}
            result.setdefault("layers", []).append(layer)
        elif child.tag in ("tileset", "object") and element.tag == "template":
            result[child.tag] = _convert(child)
        elif child.tag in ("tileset", "tile", "object"):
            result.setdefault(f"{child.tag}s", []).append(_convert(child))
        elif child.tag == "properties":
            result["properties"] = [{"value": each.text or "", **each.attrib} for each in child]
        elif child.tag == "animation":
            result["animation"] = [frame.attrib for frame in child]
        elif child.tag == "tileoffset":
            result["tileoffset"] = child.attrib
        elif child.tag == "image":
            names = {"source": "image", "trans": "transparentcolor"}
            result |= {names.get(key, f"image{key}"): value for key, value in child.items()}
        elif child.tag == "data":
            result |= child.attrib | {"data": _cells(child, child.get("encoding"))}
            result["chunks"] = [
                chunk.attrib | {"data": _cells(chunk, child.get("encoding"))}
                for chunk in child.findall("chunk")
            ]
    return result


def _cells(data: Element, encoding: str | None) -> str | list[str]:
    match encoding:
        case "base64":
            return data.text or ""
        case "csv":
            return (data.text or "").replace(",", " ").split()
    return [tile.get("gid", "0") for tile in data]
