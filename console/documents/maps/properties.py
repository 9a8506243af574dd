"""The custom properties of a layer, a tile or an object."""

import math
import re
from contextlib import suppress

from cart.assets.maps.tiled.documents import flag
from cart.assets.maps.tiled.properties import property_name
from console.documents.maps.nodes import Node

Value = bool | int | float | str
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}
_ALSO_FIT = {int: ("float", "object"), str: ("color", "file")}


def find_property(node: Node, name: str) -> int | None:
    """Names are compared as the build compares them."""
    names = [property_name(each.get("name", "")) for each in node.items("properties")]
    return names.index(property_name(name)) if property_name(name) in names else None


def with_property(node: Node, name: str, value: Value | None) -> Node:
    """None removes it. One that is there keeps its spelling, and its type if the value fits."""
    index = find_property(node, name)
    if value is None:
        return node if index is None else node.spliced("properties", index, 1)
    kind = _TYPES[type(value)]
    if index is None:
        return node.appended(
            "properties", node.new("properties", name=name, type=kind, value=value)
        )
    old = node.items("properties")[index]
    if old.get("type", "string") not in (kind, *_ALSO_FIT.get(type(value), ())):
        old = old.with_values(type=kind, propertytype=None)
    return node.spliced("properties", index, 1, old.with_values(value=value))


def shown_value(item: Node) -> str:
    value = item.get("value", "")
    return str(flag(value)).lower() if item.get("type") == "bool" else str(value)


def typed_value(words: str) -> Value:
    """What someone means by the words that they type."""
    word = words.strip()
    if word.lower() in ("true", "false"):
        return word.lower() == "true"
    if re.fullmatch(r"-?[0-9]{1,9}", word):
        return int(word)
    with suppress(ValueError):
        if "." in word and math.isfinite(number := float(word)):
            return number
    return word
