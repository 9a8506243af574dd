"""The editor's open files, and the conversion between its positions and our places."""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from asm.diagnostics import Location
from cart.build.cache import cache_folder


class Caret(NamedTuple):
    """As in a Location, lines and columns count characters from 1."""

    path: Path
    line: int
    column: int
    text: str  # of the line

    @property
    def file(self) -> str:
        return str(self.path)

    @property
    def before(self) -> str:
        return self.text[: self.column - 1]


class Documents:
    def __init__(self) -> None:
        self.texts: dict[Path, str] = {}
        self.codec = PositionCodec()
        self._uris: dict[Path, str] = {}

    def put(self, uri: str, text: str) -> Path:
        path = path_of(uri)
        self.texts[path], self._uris[path] = text, uri
        return path

    def close(self, uri: str) -> None:
        self.texts.pop(path_of(uri), None)

    def unsaved(self) -> dict[Path, bytes]:
        return {path: text.encode("utf-8", "replace") for path, text in self.texts.items()}

    def uri(self, file: str | Path) -> str:
        """An open file keeps the editor's own spelling."""
        path = normal(file)
        return self._uris[path] if path in self._uris else from_fs_path(str(path)) or ""

    def cursor(self, uri: str, position: lsp.Position) -> Caret:
        path = path_of(uri)
        text = "".join(lines_of(self.texts.get(path, ""))[position.line : position.line + 1])
        units = min(position.character, self.codec.client_num_units(text))
        index = self.codec.position_from_client_units([text], lsp.Position(0, units)).character
        return Caret(path, position.line + 1, index + 1, text)

    def range(self, where: Location) -> lsp.Range:
        """A place with no column is its whole line, and one with no line is the file's start."""
        line, start = max(where.line - 1, 0), max(where.column - 1, 0)
        end = start + where.length if where.column else len(where.text)
        text, units = where.text.ljust(end), self.codec.client_num_units
        return lsp.Range(*(lsp.Position(line, units(text[:index])) for index in (start, end)))

    def location(self, where: Location) -> lsp.Location:
        return lsp.Location(self.uri(where.file), self.range(where))


def path_of(uri: str) -> Path:
    """A document that has never been saved stands alone, in a folder that does not exist.

    So does one whose path the system refuses to look at.
    """
    with suppress(OSError, ValueError):
        if uri.startswith("file:") and (path := to_fs_path(uri)):
            with suppress(FileNotFoundError, NotADirectoryError):
                os.stat(path)
            return normal(path)
    folder = cache_folder() / "untitled" / f"{zlib.crc32(ascii(uri).encode()):08x}"
    return normal(folder / (re.sub(r"\W", "_", uri, flags=re.ASCII)[-100:] + ".asm"))


def normal(file: str | Path) -> Path:
    """One spelling for a file, through whatever links its folder is reached."""
    folder, name = os.path.split(file)
    return Path(os.path.realpath(folder), name)


def lines_of(text: str) -> list[str]:
    """The protocol ends a line at these three, and not at all that `splitlines` does."""
    return re.split(r"\r\n?|\n", text)
