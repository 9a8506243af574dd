"""What an importer needs of the build that calls it, which supplies a Manifest and a Sandbox."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from asm.diagnostics import Location

# Gives what an earlier build made under the same key, or else calls the function and keeps that.
Memo: TypeAlias = Callable[[object, Callable[[], bytes]], bytes]


class Decoded(bytes):
    """A file's contents from an editor, which has no need to parse them to say what they hold."""

    value: Callable[[], Any]  # whatever the importer of that kind of file expects

    def __new__(cls, data: bytes, value: Callable[[], Any]) -> "Decoded":
        self = super().__new__(cls, data)
        self.value = value
        return self


class BuildProject(Protocol):
    @property
    def folder(self) -> Path: ...

    @property
    def settings(self) -> Mapping[str, Any]:
        """The keys before the first table."""

    @property
    def tables(self) -> Mapping[str, Mapping[str, Mapping[str, Any]]]:
        """Each entry's keys, by kind and name."""

    def locate(self, *keys: str) -> Location: ...


class ProjectFiles(Protocol):
    seen: dict[str, str]  # digest by path
    decoded: dict[object, Any]  # pictures, which all the entries of one build share
    kept: dict[object, Any]  # an importer's work, for other entries and for an editor's next change

    def find(self, path: Path) -> tuple[Path, bytes]: ...

    def with_suffix(self, folder: Path, suffix: str) -> list[Path]: ...

    def has_folder(self, path: Path) -> bool: ...

    def still_sees(self, seen: Mapping[str, str]) -> bool: ...
