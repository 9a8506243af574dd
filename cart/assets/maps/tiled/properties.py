"""Custom properties, with the members of classes and the defaults that a Tiled project holds."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cart.assets.entry import Entry
from cart.assets.maps.model import Properties
from cart.assets.maps.tiled.documents import Document, flag, load, naming
from cart.assets.names import as_word, composed

MAX_DEFAULTS = 1024  # of one class, with the members of its members
CONVERTERS: dict[str, Callable[[Any], int | float]] = {
    "bool": flag,
    "int": int,
    "object": int,
    "float": float,
}


def property_name(name: str) -> str:
    """As it is compared: "One Way" is one_way, and "body.mass" is body_mass."""
    return as_word(name) if name.isascii() else composed(name).lower()


def class_of(item: Document) -> str:
    return composed(str(item.get("class") or item.get("type") or ""))  # "class" in Tiled 1.9


class Classes:
    """A map holds only the values that differ from their class's, so the rest come from here."""

    def __init__(self, entry: Entry) -> None:
        self._masks = {as_word(name): mask for name, mask in entry.tile_attributes().items()}
        self._members: dict[str, list[Document]] = {}
        self._defaults: dict[str, Properties] = {}
        self.solid = self._masks.get("solid", 0)
        if path := entry.path("classes") if "classes" in entry else _find_project(entry):
            with entry.reading("Tiled's classes", path):
                project = load(entry, path)
                if older := project.get("objectTypesFile"):
                    with naming(entry, path, older) as older_path:
                        self._learn(load(entry, older_path))
                self._learn(project)

    def defaults(self, name: str) -> Properties:
        if (name := composed(name)) not in self._defaults:
            self._defaults[name] = {}  # in case it holds itself
            found = dict(self._flattened(self._members.get(name, ())))
            if len(found) > MAX_DEFAULTS:
                raise ValueError(f"class {name} has more than {MAX_DEFAULTS:,} members")
            self._defaults[name] = found
        return self._defaults[name]

    def own(self, item: Document) -> Properties:
        """A member of a class is a property of its own, as body_mass."""
        return dict(self._flattened(item.get("properties", ())))

    def attributes(self, kind: str, properties: Properties, otherwise: int = 0) -> int:
        """The bits that a class or true properties name. With none, those of `otherwise` that
        no property turns off."""
        named = denied = 0
        for name, mask in self._masks.items():
            if _is_set(properties.get(name, as_word(kind) == name)):
                named |= mask
            elif name in properties:
                denied |= mask
        return named or otherwise & ~denied

    def _learn(self, document: Document) -> None:
        for each in document.get("propertyTypes", ()):
            members = each.get("members") or each.get("properties", ())
            self._members[composed(each["name"])] = list(members)

    def _flattened(self, properties: Iterable[Document]) -> Iterator[tuple[str, int | float | str]]:
        for each in properties:
            name, value = property_name(each["name"]), each.get("value", "")
            if each.get("type") == "class":
                kind = each.get("propertytype") or each.get("propertyType", "")
                members = self.defaults(kind) | self.own(each) | dict(_leaves(value or {}))
                yield from ((f"{name}_{member}", held) for member, held in members.items())
            elif convert := CONVERTERS.get(each.get("type", "")):
                yield name, convert(value or 0)
            else:
                yield name, value if isinstance(value, int | float) else str(value)


def _leaves(value: object) -> Iterator[tuple[str, int | float | str]]:
    """JSON holds a class's members as plain values."""
    for name, held in value.items() if isinstance(value, Mapping) else ():
        if isinstance(held, int | float | str):
            yield property_name(name), held
        else:
            yield from ((f"{property_name(name)}_{inner}", leaf) for inner, leaf in _leaves(held))


def _find_project(entry: Entry) -> Path | None:
    """The nearest one in the map's folder or above it."""
    for folder in Path(os.path.abspath(entry.find()[0])).parents:
        if not entry.sandbox.has_folder(folder):
            break
        match entry.sandbox.with_suffix(folder, ".tiled-project"):
            case [only]:
                return only
            case [first, second, *_]:
                message = f"the classes could be in {entry.shown(first)} or {entry.shown(second)}"
                raise entry.error(message, help=f'choose, as in classes = "{entry.shown(first)}"')
    return None


def _is_set(value: int | float | str) -> bool:
    """A new property in Tiled is text, so people type the answer."""
    return bool(value) and str(value).strip().lower() not in ("", "0", "false", "no", "off")
