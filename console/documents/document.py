"""A file as a value that an editor can work on."""

import codecs
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from asm.diagnostics import Location, failure
from console.documents.buffer import Buffer

T = TypeVar("T")


class Document(ABC, Generic[T]):
    """A subclass says how its file becomes a value and back, and adds commands that call `edit`.

    The bytes are the truth: undo, recovery and reloading change them, and `value` follows. So
    never change a value in place. Get a document from `Project.open`.
    """

    def __init__(self, buffer: Buffer, change: Callable[[Buffer, bytes, str], None]) -> None:
        self.buffer, self._change = buffer, change
        self._decoded: tuple[bytes, T] | None = None

    @abstractmethod
    def decode(self, data: bytes) -> T:
        """Raises Failure for a file that is damaged."""

    @abstractmethod
    def encode(self, value: T) -> bytes:
        """It runs at each movement of a drag. `self.value` is still the value before the edit."""

    def lossy(self) -> str:
        """Why this file could not be written back whole, or "" if it can."""
        return ""

    def editable_copy(self, folder: Path) -> tuple[str, bytes]:
        """The suffix and contents of a copy to work on in this folder, of a read-only file."""
        return self.buffer.path.suffix, self.buffer.data

    @property
    def read_only(self) -> str:
        """The reason, or "" if it can be edited."""
        return self.lossy() or self.buffer.read_only

    @property
    def value(self) -> T:
        """The same object until the file changes."""
        data = self.buffer.data
        if self._decoded is None or self._decoded[0] is not data:
            self._decoded = data, self.decode(data)
        return self._decoded[1]

    def check_editable(self) -> None:
        if reason := self.read_only:
            where = Location(str(self.buffer.path))
            raise failure(f"{self.buffer.name} is read-only: {reason}", where, help="edit a copy")

    def edit(self, value: T, label: str) -> None:
        """`label` names the step for undo, as "Pencil"."""
        self.check_editable()
        self._change(self.buffer, self.encode(value), label)
        self._decoded = self.buffer.data, value


class TextDocument(Document[str]):
    """Keeps a byte order mark, line endings, and even bytes that are not UTF-8.

    Lines end in \\n in the value of a file that has only \\r\\n. Mixed endings stay as they are.
    """

    def decode(self, data: bytes) -> str:
        text = data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
        return text.replace("\r\n", "\n") if _is_crlf(data) else text

    def encode(self, value: str) -> bytes:
        old = self.buffer.data
        text = value.replace("\n", "\r\n") if _is_crlf(old) else value
        mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
        return mark + text.encode(errors="surrogateescape")


def _is_crlf(data: bytes) -> bool:
    return b"\r" in data and 0 < data.count(b"\r\n") == data.count(b"\n")
