"""Nodes of .tmx and .tsx files. XML libraries drop the spacing and quotes that these keep."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast
from xml.etree.ElementTree import fromstring
from xml.sax.saxutils import escape

from cart.assets.maps.tiled.documents import LAYER_TYPES
from console.documents.maps.cell_text import CellText
from console.documents.maps.nodes import Node, plain

_MARKUP = re.compile(
    r"<(?:!--.*?-->|\?.*?\?>|!\[CDATA\[.*?\]\]>|!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>"
    r"""|(?P<end>/?)(?P<tag>[^\s/>]+)(?P<attributes>(?:[^>"'/]|"[^"]*"|'[^']*')*+)(?P<empty>/?)>)""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""")
_CHUNK = re.compile(r"\s*(?:<!--.*?-->\s*)*+<chunk\b", re.DOTALL)
_ESCAPES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAGS = {"layers": tuple(LAYER_TYPES), "properties": ("property",), "colors": ("wangcolor",)}
_TAGS |= {"transformations": ("transformations",), "text": ("text",)}
_WRAPPERS = {"properties": "properties", "wangsets": "wangsets", "chunks": "data"}
_COMES_BEFORE = {"tileset": tuple(LAYER_TYPES), "tile": ("wangsets",), "wangcolor": ("wangtile",)}
_LEFT_OUT = {"visible": "1", "locked": "0", "opacity": "1", "rotation": "0", "type": "string"}
_CODING = ("encoding", "compression")


@dataclass(frozen=True, eq=False)
class Element(Node):
    """One with no tag is a comment or the like, which is all in `lead`."""

    lead: str  # the text before it
    tag: str
    attributes: str = ""
    children: tuple["Element", ...] = ()
    tail: str | CellText = ""  # the text after its last child
    closing: str = ""  # its end tag, unless it closes itself
    after: str = ""  # what follows the root

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        if not self.tag:
            return self.lead
        inside = [*map(str, self.children), str(self.tail)]
        if self.closing or any(inside):
            inside = [">", *inside, self.closing or f"</{self.tag}>"]
        else:
            inside = ["/>"]
        return "".join([self.lead, "<", self.tag, self.attributes, *inside, self.after])

    @cached_property
    def _values(self) -> dict[str, str]:
        found = _ATTRIBUTE.findall(self.attributes)
        return {key: fromstring(f"<a b={quoted}/>").attrib["b"] for key, quoted in found}

    def get(self, key: str, default: Any = None) -> Any:
        if key == "type" and self.tag in LAYER_TYPES:
            return LAYER_TYPES[self.tag]
        if key in _CODING and (data := self._child("data")):
            return data.get(key, default)
        if key == "image" and (image := self._child("image")):
            return image.get("source", default)
        if key == self._text_key and key not in self._values:
            return fromstring(str(self).lstrip()).text or ""
        return self._values.get(key, default)

    def has_only(self, key: str) -> bool:
        return [*self._values] == [key] and not self.children

    @property
    def _text_key(self) -> str | None:
        """The value that may be written between its tags."""
        return {"property": "value", "text": "text"}.get(self.tag)

    def with_values(self, **values: Any) -> "Element":
        node = self
        for key, value in values.items():
            words = None if value is None else self._spelt(value)
            if words == node.get(key):
                continue
            if key == self._text_key and (node.tail or key == "text") and key not in node._values:
                node = replace(node, children=(), tail=escape(words or "", {"\r": "&#13;"}))
            else:
                is_usual = words == _LEFT_OUT.get(key) and (key != "type" or self.tag == "property")
                node = node._with_attribute(key, None if is_usual else words)
        return node

    def _spelt(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(value).lower() if self.tag == "property" else str(int(value))
        words = ",".join(map(str, value)) if isinstance(value, list) else str(plain(value))
        return _FORBIDDEN.sub("", words)

    def _with_attribute(self, key: str, words: str | None) -> "Element":
        old, quoted = self.attributes, f'"{escape(words or "", _ESCAPES)}"'
        if found := next((each for each in _ATTRIBUTE.finditer(old) if each[1] == key), None):
            kept = old[: found.start()] if words is None else old[: found.start(2)] + quoted
            return replace(self, attributes=kept + old[found.end() :])
        end = len(old.rstrip())
        added = "" if words is None else f" {key}={quoted}"
        return replace(self, attributes=old[:end] + added + old[end:])

    def items(self, collection: str) -> Sequence["Element"]:
        if (wrapper := _WRAPPERS.get(collection, self.tag)) != self.tag:
            holder = self._child(wrapper)
            return holder.items(collection) if holder else ()
        return self._tagged(*_tags(collection))

    def with_items(self, collection: str, items: Sequence[Node]) -> "Element":
        if (wrapper := _WRAPPERS.get(collection, self.tag)) == self.tag:
            return self._with_children(_tags(collection), cast(Sequence[Element], items))
        holder = self._holder(wrapper).with_items(collection, items)
        return self._with_children(
            (wrapper,), [holder] if holder.children or holder.attributes else []
        )

    def _with_children(self, tags: Sequence[str], items: Sequence["Element"]) -> "Element":
        """In place of those with these tags. Comments and unknown elements keep their places."""
        children = list(self.children)
        slots = [n for n, child in enumerate(children) if child.tag in tags]
        old, new = [children[n] for n in slots], list(items)
        end = slots[-1] + 1 if slots else self._first_slot(tags[0])
        while old and new and old[-1] is new[-1] and len(old) != len(new):
            end, _, _ = slots.pop(), old.pop(), new.pop()
        children[end:end] = new[len(slots) :]
        for slot in reversed(slots[len(new) :]):
            del children[slot]
        for slot, item in zip(slots, new, strict=False):
            children[slot] = item
        if not children and not str(self.tail).strip():
            return replace(self, children=(), tail="", closing="")
        return replace(self, children=tuple(children), tail=self.tail or self._margin)

    def _first_slot(self, tag: str) -> int:
        later = (n for n, x in enumerate(self.children) if x.tag in _COMES_BEFORE.get(tag, ()))
        return 0 if tag == "properties" else next(later, len(self.children))

    def new(self, collection: str, **values: Any) -> "Element":
        if (wrapper := _WRAPPERS.get(collection, self.tag)) != self.tag:
            return self._holder(wrapper).new(collection, **values)
        tag = _tags(collection)[0]
        if collection == "layers":
            tag = {kind: own for own, kind in LAYER_TYPES.items()}[values.pop("type")]
        coding = {key: values.pop(key) for key in _CODING if key in values}
        node = Element(self._inner_margin, tag).with_values(**values)
        return node._with_children(
            ["data"], [node._holder("data").with_values(**coding)] * bool(coding)
        )

    def with_shape(self, shape: str, points: Sequence[tuple[float, float]] = ()) -> "Element":
        words = " ".join(f"{plain(x)},{plain(y)}" for x, y in points)
        return self._with_children([shape], [self._holder(shape).with_values(points=words or None)])

    @property
    def cell_text(self) -> CellText:
        tail = (self._child("data") or self).tail
        return tail if isinstance(tail, CellText) else CellText(tail)

    def with_cell_text(self, cells: CellText) -> "Element":
        if self.tag == "layer":
            return self._with_children(["data"], [self._holder("data").with_cell_text(cells)])
        return replace(self, tail=cells)

    def _child(self, tag: str) -> "Element | None":
        return next(iter(self._tagged(tag)), None)

    def _tagged(self, *tags: str) -> Sequence["Element"]:
        """Kept, since a layer of many chunks or objects is asked once for each."""
        if tags not in self._by_tags:
            self._by_tags[tags] = [child for child in self.children if child.tag in tags]
        return self._by_tags[tags]

    @cached_property
    def _by_tags(self) -> dict[tuple[str, ...], Sequence["Element"]]:
        return {}

    def _holder(self, tag: str) -> "Element":
        return self._child(tag) or Element(self._inner_margin, tag)

    @property
    def _margin(self) -> str:
        """A new line, as far in as it stands."""
        last = self.lead.rpartition("\n")[2]
        return "\n" + ("" if last.strip() else last)

    @property
    def _inner_margin(self) -> str:
        return next((x._margin for x in self.children if x.tag), self._margin + " ")


def _tags(collection: str) -> Sequence[str]:
    return _TAGS.get(collection) or (collection.removesuffix("s"),)


def read_xml(text: str) -> Element:
    """Of text that is known to be well formed."""
    opened: list[tuple[Element, list[Element]]] = []
    at = scanned = 0
    while found := _MARKUP.search(text, scanned):
        lead, tag, scanned = text[at : found.start()], found["tag"], found.end()
        if not tag:
            if opened:
                opened[-1][1].append(Element(lead + found[0], ""))
                at = scanned
            continue
        at = scanned
        if found["end"]:
            node, children = opened.pop()
            tail = CellText(lead) if tag in ("data", "chunk") else lead
            node = replace(node, children=tuple(children), tail=tail, closing=found[0])
        else:
            node = Element(lead, tag, found["attributes"])
            if not found["empty"]:
                opened.append((node, []))
                if tag in ("data", "chunk") and not _CHUNK.match(text, at):
                    scanned = text.index(f"</{tag}", at)
                continue
        if not opened:
            return replace(node, after=text[at:])
        opened[-1][1].append(node)
    raise ValueError("its first element does not end")
