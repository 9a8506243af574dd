"""Nodes of .tmj and .tsj files, which keep the spacing and spelling that `json` drops."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from console.documents.maps.cell_text import CellText
from console.documents.maps.nodes import Node, plain

T = TypeVar("T")
_SPACE, _COLON = re.compile(r"\s*"), re.compile(r"\s*:\s*")
_GAP, _NUMBERS = re.compile(r"\s*,\s*"), re.compile(r"\[[\d\s,]++\]")
_DECODER = json.JSONDecoder()
# XML may leave these out, but Tiled takes a missing one in JSON for false or 0.
_NEEDED: dict[str, dict[str, Any]] = {
    "layers": {"opacity": 1, "visible": True, "x": 0, "y": 0},
    "objects": {"name": "", "rotation": 0, "visible": True},
}


@dataclass(frozen=True)
class _Run(Generic[T]):
    """What lies in brackets or braces."""

    opening: str
    parts: tuple[T, ...]
    gaps: tuple[str, ...]  # each with its comma
    closing: str

    def __str__(self) -> str:
        gaps = (self.opening, *self.gaps)
        texts = [text for pair in zip(gaps, map(str, self.parts), strict=False) for text in pair]
        return "".join([*(texts or [self.opening]), self.closing])

    def holding(self, parts: Sequence[T]) -> "_Run[T]":
        usual = self.gaps[-1] if self.gaps else "," + (self.opening.lstrip()[1:] or " ")
        gaps = (*self.gaps, *[usual] * (len(parts) - len(self.gaps)))[: max(len(parts) - 1, 0)]
        return replace(self, parts=tuple(parts), gaps=gaps)


class _Member(NamedTuple):
    key: str
    head: str  # the key as it is written, and its colon
    value: "str | CellText | Object | _Run[Any]"

    def __str__(self) -> str:
        return self.head + str(self.value)


@dataclass(frozen=True, eq=False)
class Object(Node):
    members: _Run[_Member]

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return str(self.members)

    @cached_property
    def _values(self) -> dict[str, Any]:
        return {member.key: member.value for member in self.members.parts}

    def get(self, key: str, default: Any = None) -> Any:
        return json.loads(str(self._values[key])) if key in self._values else default

    def has_only(self, key: str) -> bool:
        return [*self._values] == [key]

    def with_values(self, **values: Any) -> "Object":
        node = self
        for key, value in values.items():
            old, value = node.get(key), plain(value)
            if old != value or isinstance(old, bool) != isinstance(value, bool):
                text = None if value is None else json.dumps(value, ensure_ascii=False)
                node = node._with(key, text)
        return node

    def _with(self, key: str, value: Any) -> "Object":
        members = list(self.members.parts)
        if key not in self._values:
            colon = members[0].head.rpartition('"')[2] if members else ":"
            members.append(_Member(key, json.dumps(key) + colon, value))
        members = [each._replace(value=value) if each.key == key else each for each in members]
        return Object(self.members.holding([x for x in members if x.value is not None]))

    def items(self, collection: str) -> Sequence[Node]:
        held = self._values.get(collection)
        parts = held.parts if isinstance(held, _Run) else [held]
        return [part for part in parts if isinstance(part, Object)]

    def with_items(self, collection: str, items: Sequence[Node]) -> "Object":
        held = self._values.get(collection)
        if isinstance(held, Object):
            return self._with(collection, items[0])
        if not items and collection in ("properties", "tiles", "wangsets"):
            return self._with(collection, None)
        run = held if isinstance(held, _Run) else _Run[Node]("[", (), (), "]")
        return self._with(collection, run.holding(items))

    def new(self, collection: str, **values: Any) -> "Object":
        like = next(iter(self.items(collection)), None)
        run = like.members if isinstance(like, Object) else _Run[_Member]("{", (), (), "}")
        node = Object(run.holding([])).with_values(**values | _NEEDED.get(collection, {}) | values)
        return node.with_items("objects", []) if values.get("type") == "objectgroup" else node

    def with_shape(self, shape: str, points: Sequence[tuple[float, float]] = ()) -> "Object":
        return self.with_values(
            **{shape: [{"x": plain(x), "y": plain(y)} for x, y in points] or True}
        )

    @property
    def cell_text(self) -> CellText:
        cells: CellText = self._values.get("data") or CellText("[]")
        return cells

    def with_cell_text(self, cells: CellText) -> "Object":
        return self._with("data", cells)


def read_json(text: str) -> Object:
    """Of text that is known to be well formed."""
    start = len(text) - len(text.lstrip())
    run, end = _run(text, start, _member)
    edges = text[:start] + run.opening, run.closing + text[end:]
    return Object(replace(run, opening=edges[0], closing=edges[1]))


def _run(text: str, start: int, read: Callable[[str, int], tuple[T, int]]) -> tuple[_Run[T], int]:
    at = _past(_SPACE, text, start + 1)
    opening, parts, gaps = text[start:at], [], []
    while text[_past(_SPACE, text, at)] not in "]}":
        part, at = read(text, at)
        parts.append(part)
        if gap := _GAP.match(text, at):
            gaps.append(gap[0])
            at = gap.end()
    end = _past(_SPACE, text, at) + 1
    return _Run(opening, tuple(parts), tuple(gaps), text[at:end]), end


def _member(text: str, start: int) -> tuple[_Member, int]:
    key, at = _DECODER.raw_decode(text, start)
    at = _past(_COLON, text, at)
    value, end = _value(text, at)
    return _Member(key, text[start:at], CellText(str(value)) if key == "data" else value), end


def _value(text: str, start: int) -> tuple[Any, int]:
    if numbers := _NUMBERS.match(text, start):
        return numbers[0], numbers.end()
    if text[start] == "[":
        return _run(text, start, _value)
    if text[start] == "{":
        members, end = _run(text, start, _member)
        return Object(members), end
    end = _DECODER.raw_decode(text, start)[1]
    return text[start:end], end


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
