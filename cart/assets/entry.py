"""One entry of cart.toml as its importer sees it: checked keys, and files within the sandbox."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from asm.diagnostics import Diagnostic, Failure, Location, did_you_mean, failure
from cart.assets.imported import Rgb
from cart.assets.project import BuildProject, ProjectFiles
from cart.cart import MAX_ROM_BYTES
from cart.files import as_text

Choice = TypeVar("Choice", bound=str)
SYMBOL = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_PLAIN_PATH = re.compile(r"\w[\w.-]*+(?:/\w[\w.-]*+)*+")  # which needs no tidying
_DAMAGE = (ArithmeticError, IndexError, RecursionError, SyntaxError, ValueError)


@dataclass(frozen=True)
class Entry:
    """`ship = { file = "ship.png", size = 16 }` under `[sprites]`; a bare string is the file.

    An importer calls `allow` first. Each getter takes a default; with none the key is required.
    """

    kind: str  # "sprites"
    name: str  # "ship": letters, digits and underscores
    table: Mapping[str, Any]
    manifest: BuildProject
    sandbox: ProjectFiles

    def allow(self, *keys: str) -> None:
        """Refuse any other key. The build itself reads `palette`, where that is allowed."""
        for key in self.table:
            if key not in keys:
                help = did_you_mean(key, keys) or f"the keys are {', '.join(keys)}"
                raise self.error(f"unknown key {key}", key, help=help)

    def __contains__(self, key: str) -> bool:
        return key in self.table

    # Errors

    def where(self, key: str = "") -> Location:
        return self.manifest.locate(self.kind, self.name, key)

    def error(self, message: str, key: str = "", *, help: str = "") -> Failure:
        """An error that names this entry, and points at it or at one of its keys."""
        return failure(self._about(message), self.where(key), help=help)

    def note(self, message: str, *, help: str = "") -> Diagnostic:
        return Diagnostic(self._about(message), self.where(), help=help, severity="note")

    def check_size(self, size_bytes: int, *, help: str = "") -> None:
        """Refuse what could never fit, before making it."""
        if size_bytes > MAX_ROM_BYTES:
            message = f"{self.shown()} needs {size_bytes:,} bytes; a ROM holds {MAX_ROM_BYTES:,}"
            raise self.error(message, help=help)

    @contextmanager
    def reading(self, what: str, path: Path | None = None) -> Iterator[None]:
        """Within this, a parsed document's missing or mistyped values become one error."""
        start = f"{self.shown(path)} cannot be read as {what}"
        try:
            yield
        except KeyError as error:
            raise self.error(f"{start}: {error} is missing") from None
        except (AttributeError, TypeError):
            reason = "a value is of the wrong kind, such as null or a list where a number belongs"
            raise self.error(f"{start}: {reason}") from None
        except _DAMAGE as error:
            raise self.error(f"{start}: {error}") from None

    @contextmanager
    def named_at(self, where: Location | None = None) -> Iterator[None]:
        """Within this, an error about a file as a whole points at the line that names the file.

        That is `where`, or else this entry's.
        """
        try:
            yield
        except Failure as error:
            raise Failure(*(self._moved(each, where) for each in error.diagnostics)) from None

    def _moved(self, fault: Diagnostic, where: Location | None) -> Diagnostic:
        place, own = fault.where, self.where("file")
        if place is None or (where and place in (own, self.where())):
            return replace(fault, where=where or own)
        if place.line or place.file == own.file or not (where or own).line:
            return fault
        message = self._about(f"{self.shown(Path(place.file))}: {fault.message}")
        return replace(fault, message=message, where=where or own)

    def _about(self, message: str) -> str:
        return f"{self.kind}.{self.name}: {message}" if self.kind else message

    # Values

    def value(self, key: str, default: Any, kinds: tuple[type, ...], wanted: str) -> Any:
        """A value of one of these types; `wanted` says which, for the error."""
        if key not in self.table:
            if default is None:
                raise self.error(f"{key} is missing: give {wanted}")
            return default
        if type(self.table[key]) not in kinds:
            raise self.error(f"{key} must be {wanted}", key)
        return self.table[key]

    def text(self, key: str, default: str | None = None) -> str:
        return str(self.value(key, default, (str,), "text in quotes"))

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self.value(key, default, (bool,), "true or false"))

    def integer(self, key: str, low: int, high: int, default: int | None = None) -> int:
        found: int = self.value(key, default, (int,), "a whole number")
        self._check_range(key, [found], low, high)
        return found

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        found = self.value(key, default, (int, float), "a number")
        self._check_range(key, [found], low, high)
        return float(found)

    def pair(
        self, key: str, low: int, high: int, default: tuple[int, int] | None = None
    ) -> tuple[int, int]:
        """`[x, y]`, or one number for both."""
        wanted = "a whole number, or two such as [16, 24]"
        found = self.value(key, default, (int, list), wanted)
        both = [found, found] if isinstance(found, int) else found
        if [type(number) for number in both] != [int, int]:
            raise self.error(f"{key} must be {wanted}", key)
        self._check_range(key, both, low, high)
        return both[0], both[1]

    def choice(self, key: str, choices: Sequence[Choice], default: Choice | None = None) -> Choice:
        found = self.text(key, default)
        for choice in choices:
            if choice == found.lower():
                return choice
        help = did_you_mean(found, choices) or f"choose from {', '.join(choices)}"
        raise self.error(f'{key} cannot be "{found}"', key, help=help)

    def texts(self, key: str, default: Sequence[str] | None = None) -> list[str]:
        wanted = 'a list such as ["one", "two"]'
        found = self.value(key, default, (list,), wanted)
        if not all(isinstance(item, str) for item in found):
            raise self.error(f"{key} must be {wanted}", key)
        return list(found)

    def integers(self, key: str, low: int, high: int) -> list[int]:
        wanted = "a list of whole numbers"
        found: list[int] = self.value(key, None, (list,), wanted)
        if not all(type(item) is int for item in found):
            raise self.error(f"{key} must be {wanted}", key)
        self._check_range(key, found, low, high)
        return found

    def colour(self, key: str) -> Rgb:
        return self.rgb(self.text(key), key)

    def rgb(self, text: str, key: str = "") -> Rgb:
        if not re.fullmatch(r"#?[0-9a-fA-F]{6}", text):
            raise self.error(f'"{text}" is not a colour such as "#ff8000"', key)
        red, green, blue = bytes.fromhex(text[-6:])
        return red, green, blue

    def symbol(self, text: str, key: str = "") -> str:
        """`text`, if it is safe to write into assembly as a name."""
        if not SYMBOL.fullmatch(text):
            help = "use letters, digits and underscores, and start with a letter"
            raise self.error(f'"{text}" cannot be the name of a symbol', key, help=help)
        return text

    def _check_range(self, key: str, numbers: Sequence[float], low: float, high: float) -> None:
        for number in numbers:
            if key in self.table and not low <= number <= high:
                raise self.error(f"{key} is {number}; it must be from {low} to {high}", key)

    # Files and other entries

    def path(self, key: str = "file", default: str | None = None) -> Path:
        return self.manifest.folder / self.text(key, default).replace("\\", "/")

    def read(self, path: Path | None = None) -> bytes:
        """The entry's `file`, or another that it leads to."""
        return self.find(path)[1]

    def find(self, path: Path | None = None) -> tuple[Path, bytes]:
        """The same, after its name as the disk spells it."""
        path = path or self.path()
        try:
            return self.sandbox.find(path)
        except Failure as error:
            placed = (replace(each, where=each.where or self.where()) for each in error.diagnostics)
            raise Failure(*placed) from None
        except FileNotFoundError:
            message = f"there is no file {self.shown(path)}"
            raise self.error(message, "file", help=self._look_for(path)) from None

    def has_file(self, path: Path) -> bool:
        """Whether it is there, and the build may read it."""
        try:
            self.sandbox.find(path)
        except (Failure, FileNotFoundError):
            return False
        return True

    def _look_for(self, missing: Path) -> str:
        """The same name in another of the project's folders, or a near one in its own."""
        folder = self.manifest.folder
        for each in [folder, *sorted(folder.glob("*/"))]:
            if self.sandbox.has_folder(each) and os.path.isfile(each / missing.name):
                return f"did you mean {self.shown(each / missing.name)}?"
        beside = os.listdir(missing.parent) if self.sandbox.has_folder(missing.parent) else []
        return did_you_mean(missing.name, beside)

    def digest(self, path: Path | None = None) -> str:
        """Stands for a file's contents."""
        return self.sandbox.seen[str(self.find(path)[0])]

    def read_text(self, path: Path | None = None) -> str:
        return as_text(self.read(path), path or self.path())

    def shown(self, path: Path | None = None) -> str:
        """A path as the manifest would spell it."""
        if not path and _PLAIN_PATH.fullmatch(text := self.text("file")):
            return text
        return Path(os.path.relpath(path or self.path(), self.manifest.folder)).as_posix()

    def tile_attributes(self) -> dict[str, int]:
        """The mask of each bit of a tile's attribute byte, by name: a setting of the project."""
        top, key = replace(self, kind="", name="", table=self.manifest.settings), "tile_attributes"
        names = [top.symbol(name, key).lower() for name in top.texts(key, ["solid"])]
        if len(names) > 8 or len(set(names)) < len(names):
            raise top.error(f"{key} takes up to eight different names", key)
        return {name: 1 << bit for bit, name in enumerate(names)}

    def others(self, kind: str) -> "dict[str, Entry]":
        """Every entry of a kind, by name. What is read through them counts as read by this one."""
        return {
            name: Entry(kind, name, table, self.manifest, self.sandbox)
            for name, table in self.manifest.tables.get(kind, {}).items()
        }

    def other(self, key: str, kind: str) -> "Entry":
        """The entry of another kind that `key` names."""
        name, tables = self.text(key), self.manifest.tables.get(kind, {})
        if name not in tables:
            raise self.error(f"[{kind}] has no {name}", key, help=did_you_mean(name, tables))
        return Entry(kind, name, tables[name], self.manifest, self.sandbox)
