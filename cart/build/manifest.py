"""cart.toml: a project's title, its main source file and its tables of assets."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from asm.diagnostics import Location, did_you_mean, failure, printable
from asm.syntax.finder import Finder
from cart.assets.entry import Entry
from cart.assets.kinds import KINDS
from cart.build.sandbox import Sandbox
from cart.cart import MAX_TEXT_LENGTH
from cart.legend import CONTROLS, MAX_PADS, MAX_USE_LENGTH, Legend

MANIFEST = "cart.toml"
SETTINGS = ("title", "id", "author", "main", "label", "tile_attributes")
LEGEND_TABLE = "controls"
COLOUR_KINDS = ("colours", "ramps")  # whose short form is a colour, not a file
MAX_MANIFEST_BYTES = 4 << 20
MAX_KEY_PARTS = 100  # tomllib takes the square of this in time and memory

_KEY = r"""["']?([\w-]+)["']?"""
_KEY_DOT = re.compile(r"""[\w"'-][ \t]*+\.""")
_HEADER = re.compile(rf"\s*\[+\s*{_KEY}\s*(?:\.\s*{_KEY}\s*)?\]")
# What a line that is not TOML was probably meant to be: the first of these that it matches.
_TOML_HELP = {
    r"\\": "write / between folders",
    r"[\xa0\u2018\u2019\u201c\u201d]": "retype the line, with plain spaces and straight quotes",
    r"^\s*(;|//)|[\"'}\]]\s*(;|//)": "a comment starts with #",
    r"^\s*\[[\w.]+\]": "each [table] is written once, with all of its entries under it",
    r"\{[^}]*$": "write all of { ... } on one line",
    r"=\s*[^\s\"'\[{]*[./A-Za-z]": 'put text in quotes, as in name = "art/name.png"',
}
_ASSIGNMENT = re.compile(rf"(?:^|[{{,])\s*{_KEY}\s*(?:\.\s*{_KEY}\s*)?=")


@dataclass(frozen=True)
class Manifest:
    path: Path
    text: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    tables: Mapping[str, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.path.parent

    @property
    def is_project(self) -> bool:
        """Rather than the empty manifest of a lone file."""
        return self.path.name.lower() == MANIFEST

    def top(self, sandbox: Sandbox) -> Entry:
        """The keys before the first table."""
        return Entry("", "", self.settings, self, sandbox)

    def entries(self, sandbox: Sandbox) -> Iterator[Entry]:
        """Each has a sandbox of its own, which tells what it alone has read."""
        for kind in KINDS:
            for name, table in self.tables.get(kind, {}).items():
                yield Entry(kind, name, table, self, sandbox.fresh())

    def main(self, sandbox: Sandbox) -> Path:
        top = self.top(sandbox)
        return top.find(top.path("main", "main.asm"))[0]

    def credits(self, sandbox: Sandbox, origin: Path) -> tuple[str, str, str]:
        """The title, id and author. The first two default to the name of the cart's `origin`."""
        top, name = (
            self.top(sandbox),
            printable(origin.resolve().name if self.is_project else origin.stem),
        )
        title, cart_id, author = (
            top.text("title", name),
            top.text("id", name),
            top.text("author", ""),
        )
        for key, text in (("title", title), ("id", cart_id), ("author", author)):
            if len(text) > MAX_TEXT_LENGTH:
                raise top.error(f"{key} is longer than {MAX_TEXT_LENGTH} characters", key)
        return title, cart_id, author

    def legend(self, sandbox: Sandbox) -> Legend | None:
        if LEGEND_TABLE not in self.settings:
            return None
        table = Entry("", LEGEND_TABLE, self.settings[LEGEND_TABLE], self, sandbox)
        table.allow("pads", *CONTROLS)
        pads = table.integer("pads", 0, MAX_PADS, 1)
        uses = {key: " ".join(table.text(key).split()) for key in CONTROLS if key in table}
        for key, use in uses.items():
            if not 0 < len(use) <= MAX_USE_LENGTH:
                message = f"{key} must say what it does in 1 to {MAX_USE_LENGTH} characters"
                raise table.error(message, key, help="leave out a control that does nothing")
            if not pads and key != "pointer":
                raise table.error(f"{key} is on a pad, but pads is 0", key)
        return Legend(pads, tuple(uses.items()))

    def locate(self, *keys: str) -> Location:
        """Where a key is written, or else the nearest table that holds it."""
        path = tuple(key for key in keys if key)
        while path and path not in self._places:
            path = path[:-1]
        return self._places.get(path, Location(str(self.path)))

    @cached_property
    def _places(self) -> dict[tuple[str, ...], Location]:
        """tomllib keeps no positions, so keys are found again by their look."""
        places: dict[tuple[str, ...], Location] = {}
        table: tuple[str, ...] = ()
        for number, line in enumerate(re.split(r"\r?\n", self.text), 1):
            found = []
            if header := _HEADER.match(line):
                table = tuple(filter(None, header.groups()))
                found.append((table, header.span(len(table))))
            else:
                outer = table
                for key in _ASSIGNMENT.finditer(line):
                    parts = tuple(filter(None, key.groups()))
                    found.append(((*outer, *parts), key.span(len(parts))))
                    outer = found[0][0]
            for keys, (start, end) in found:
                place = Location(str(self.path), number, start + 1, end - start, line[:400])
                places.setdefault(keys, place)
        return places


def is_project(folder: Path) -> bool:
    return bool(Finder().matches(folder / MANIFEST))


def project_of(path: Path) -> Path | None:
    """The nearest project at or above an absolute path."""
    return next(filter(is_project, (path, *path.parents)), None)


def read_manifest(folder: Path, unsaved: Mapping[Path, bytes] = {}) -> Manifest:
    try:
        return parse_manifest(*Sandbox([folder], unsaved).find(folder / MANIFEST))
    except FileNotFoundError:
        raise failure(f"this folder has no {MANIFEST}", Location(str(folder))) from None


def parse_manifest(path: Path, data: bytes) -> Manifest:
    if len(data) > MAX_MANIFEST_BYTES:
        raise failure(f"the limit is {MAX_MANIFEST_BYTES:,} bytes", Location(str(path)))
    text, document = _parse_toml(path, data)
    settings: dict[str, Any] = {}
    tables: dict[str, dict[str, Mapping[str, Any]]] = {}
    manifest = Manifest(path, text, settings, tables)
    headings = (LEGEND_TABLE, *KINDS)
    for key, value in document.items():
        if key in SETTINGS:
            settings[key] = value
        elif key not in headings:
            known = headings if isinstance(value, dict) else SETTINGS
            help = did_you_mean(key, [*SETTINGS, *headings]) or f"there are {', '.join(known)}"
            raise failure(f"unknown key {key}", manifest.locate(key), help=help)
        elif not isinstance(value, dict):
            raise failure(f"{key} must be a table, headed [{key}]", manifest.locate(key))
        elif key == LEGEND_TABLE:
            settings[key] = value
        else:
            tables[key] = {name: _table(manifest, key, name, item) for name, item in value.items()}
    return manifest


def _parse_toml(path: Path, data: bytes) -> tuple[str, dict[str, Any]]:
    try:
        text = data.decode("utf-8-sig")
        for number, line in enumerate(text.split("\n"), 1):
            if line.count(".") >= MAX_KEY_PARTS and len(_KEY_DOT.findall(line)) >= MAX_KEY_PARTS:
                message = f"a key has at most {MAX_KEY_PARTS} parts"
                raise failure(message, Location(str(path), number))
        return text, tomllib.loads(text)
    except UnicodeDecodeError:
        raise failure("this is not UTF-8 text", Location(str(path)), help="save as UTF-8") from None
    except RecursionError:
        raise failure("brackets are nested too deeply", Location(str(path))) from None
    except ValueError as error:
        message, where, help = str(error), Location(str(path)), ""
        if place := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL):
            line = text.split("\n")[int(place[2]) - 1].rstrip("\r")
            message, where = place[1], Location(str(path), int(place[2]), int(place[3]), 1, line)
            likely = (text for look, text in _TOML_HELP.items() if re.search(look, line[:400]))
            help = "each name is written once" if "overwrite" in message else next(likely, "")
        raise failure(f"not TOML: {message}", where, help=help) from None


def _table(manifest: Manifest, kind: str, name: str, item: object) -> Mapping[str, Any]:
    """An entry in its long form."""
    if not re.fullmatch(r"[A-Za-z0-9_]+", name):
        help = "use letters, digits and underscores"
        message = f'{kind}: "{name}" cannot be part of a symbol'
        raise failure(message, manifest.locate(kind, name), help=help)
    if name in SETTINGS and isinstance(item, str) and kind not in COLOUR_KINDS and "." not in item:
        help = "move it above the first [table]"
        raise failure(f"{name} is inside [{kind}]", manifest.locate(kind, name), help=help)
    if isinstance(item, dict):
        return item
    if kind in COLOUR_KINDS:
        return {"colour": item}
    if isinstance(item, str):
        return {"file": item}
    message = f"{kind}.{name} must be a file's name in quotes, or {{ file = ... }}"
    raise failure(message, manifest.locate(kind, name))
