"""A Tiled map or tile set as a document."""

import codecs
import json
import os
import re
from collections.abc import Callable
from html import unescape
from pathlib import Path
from xml.parsers.expat import ExpatError, ParserCreate
from xml.sax.saxutils import quoteattr

from asm.diagnostics import Location, failure
from cart.assets.maps.tiled.documents import beside, is_xml, parse
from cart.files import as_text
from console.documents.buffer import Buffer
from console.documents.document import Document, TextDocument
from console.documents.maps.json_nodes import read_json
from console.documents.maps.nodes import Node, Place
from console.documents.maps.xml_nodes import read_xml

_OLD_JSON = re.compile(r'"(?:properties|tiles|tileproperties)"\s*:\s*\{')
# Each has a key, and then a file's name in its quotes.
_XML_FILE_NAME = re.compile(r"""(\s(?:source|template)\s*=\s*)("[^"]+"|'[^']+')""")
_JSON_FILE_NAME = re.compile(r'("(?:source|template|image)"\s*:\s*)("(?:[^"\\]|\\.)+")')
_DECLARATION = re.compile(r"\A\s*<\?xml.*?\?>\s*")


class TiledDocument(Document[Node]):
    def __init__(self, buffer: Buffer, change: Callable[[Buffer, bytes, str], None]) -> None:
        super().__init__(buffer, change)
        self._as_text = TextDocument(buffer, change)  # which keeps line endings
        self._lossy = ""

    def decode(self, data: bytes) -> Node:
        is_utf8 = as_text(data, self.buffer.path).encode() == data.removeprefix(codecs.BOM_UTF8)
        self._lossy = "" if is_utf8 else "it is not in UTF-8"
        text = self._as_text.decode(data) if is_utf8 else as_text(data, self.buffer.path)
        try:
            return self._read(text)
        except (ValueError, ExpatError, RecursionError) as error:
            message = f"{self.buffer.name} cannot be read as a Tiled file: {error}"
            raise failure(message, Location(str(self.buffer.path))) from None

    def _read(self, text: str) -> Node:
        if is_xml(text):
            ParserCreate().Parse(text.lstrip(), True)
            return read_xml(text)
        if not isinstance(json.loads(text), dict):
            raise ValueError("it is not a JSON object")
        if _OLD_JSON.search(text):
            self._lossy = "it is in the JSON of Tiled before 1.2"
        return read_json(text)

    def encode(self, value: Node) -> bytes:
        return self._as_text.encode(str(value))

    def lossy(self) -> str:
        _ = self.value  # decoding finds it out
        return self._lossy

    def editable_copy(self, folder: Path) -> tuple[str, bytes]:
        text = str(self.value)
        text = _DECLARATION.sub("", text) if is_xml(text) else json.dumps(parse(text))
        return self.buffer.path.suffix, moved_to(text, self.buffer.path, folder).encode()

    def change(self, place: Place, change: Callable[[Node], Node | None], label: str) -> None:
        if (root := self.value.changed(place, change)) is not self.value:
            self.edit(root, label)

    def set(self, place: Place, label: str, **values: object) -> None:
        self.change(place, lambda node: node.with_values(**values), label)


def moved_to(text: str, path: Path, folder: Path) -> str:
    """A file's text for another folder, from which it must find the same pictures and tile sets."""
    if path.parent == folder:
        return text

    def moved(name: str) -> str:
        return Path(os.path.relpath(beside(path, name), folder)).as_posix()

    if is_xml(text):
        return _XML_FILE_NAME.sub(lambda x: x[1] + quoteattr(moved(unescape(x[2][1:-1]))), text)
    return _JSON_FILE_NAME.sub(lambda x: x[1] + json.dumps(moved(json.loads(x[2]))), text)
