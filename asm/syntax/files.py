"""Finding and reading the files that a program names."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, TypeAlias

from asm.diagnostics import Failure, Location, failure
from asm.syntax.errors import SourceError
from asm.syntax.finder import Finder
from asm.syntax.literals import string_at
from asm.syntax.memo import Memo
from asm.syntax.pattern import Pattern
from asm.syntax.source import Parsed, Source

MAX_FILE_BYTES = 16 << 20

_UNQUOTED = Pattern(r"<([^>]*)>|([^\s,]+)")


def read_regular_file(path: Path) -> bytes:
    """Path.read_bytes, but for devices and pipes, which might never end."""
    if path.exists() and not path.is_file():
        raise OSError(0, "it is not a file")
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def file_name(text: str) -> tuple[str, bool, str]:
    """The name that `text` starts with, whether it is in angle brackets, and what follows."""
    if string := string_at(text, escapes=False):
        return string[0].decode("utf-8", "surrogateescape"), False, text[string[1] :].strip()
    if found := _UNQUOTED.match(text):
        return found[1] or found[2] or "", found[2] is None, text[found.end() :].strip()
    raise SourceError("a file name is missing")


def _folders_to_search(
    given: tuple[str, ...], beside: tuple[str, ...], given_first: bool
) -> tuple[str, ...]:
    here = [path.parent for path in map(Path, beside) if path.parts[:1] != ("<builtin>",)]
    others = [*map(Path, given)]
    return tuple(map(str, dict.fromkeys([*others, *here] if given_first else [*here, *others])))


def _is_text(data: bytes) -> bool:
    """Zero bytes may pad a file to a whole sector, or follow CP/M's end mark."""
    text = data[:4096].partition(b"\n\x1a")[0]
    return b"\0" not in (text.rstrip(b"\0") or text)


def is_in(folder: Path, path: Path) -> bool:
    """`is_relative_to`, ten times as fast."""
    return os.path.normcase(path).startswith(os.path.join(os.path.normcase(folder), ""))


class Search(NamedTuple):
    """A file as the source asks for it."""

    name: str
    beside: tuple[Path, ...]  # files in whose folders to look
    folders_first: bool = False  # the search folders come before those


# The latest of each file, with its bytes: by path, name, and the keywords that are labels.
KeptSources: TypeAlias = dict[tuple[Path, str, frozenset[str]], tuple[bytes, Source]]


class Files:
    """Each file is read once, however many passes there are.

    `earlier` holds the sources of earlier builds, so that an unchanged file is the same object.
    """

    def __init__(
        self,
        main: Path,
        include_dirs: Sequence[Path],
        read: Callable[[Path], bytes],
        builtins: Mapping[str, bytes],
        parse: Callable[[bytes, frozenset[str]], Parsed],
        earlier: KeptSources,
        memo: Memo,
    ) -> None:
        self.main = main
        self.contents: dict[Path, bytes] = {}
        self.sources: dict[Path, Source] = {}
        self.labels: frozenset[str] = frozenset()  # keywords that the program uses as labels
        self._folders = tuple(str(Path(folder)) for folder in (*include_dirs, main.parent))
        self._project = Path(os.path.abspath(main.parent))
        self._roots = [Path(os.path.abspath(folder)) for folder in self._folders]
        self._named: dict[str, Source] = {}
        self._read = read
        self._parse = parse
        self._earlier = earlier
        self._finder = Finder()
        self._path = memo.of(Path)  # making and hashing one costs as much as reading a small file
        self._folders_to_search = memo.of(_folders_to_search)
        self.builtins = builtins

    def read(self, path: Path) -> bytes:
        if path not in self.contents:
            data = self._read(path)
            if len(data) > MAX_FILE_BYTES:
                raise SourceError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MiB")
            self.contents[path] = data
        return self.contents[path]

    def find(self, search: Search) -> tuple[Path, bytes]:
        """A builtin, else a file beside one of those given, else one in the search folders."""
        name, beside, folders_first = search
        portable = re.sub(r"\\+", "/", name) if "\\" in name else name
        if portable in self.builtins:
            return self._path("<builtin>", portable), self.builtins[portable]
        folders = self._folders_to_search(self._folders, tuple(map(str, beside)), folders_first)
        refusal = None
        for path in map(self._path, folders, repeat(portable)):
            try:
                return self._finder.find(path, self.read)
            except (FileNotFoundError, NotADirectoryError):
                pass
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", "") or "its name is not valid"
                refusal = refusal or SourceError(f"cannot read {name}: {reason}", name, code="file")
            except Failure as refused:
                cause = refused.diagnostics[0]
                refusal = refusal or SourceError(cause.message, name, code="file", help=cause.help)
                if len(self._finder.matches(path)) > 1:
                    break  # a later folder's file must not win over twins
        searched = ", ".join(map(str, folders))
        raise refusal or SourceError(
            f"cannot find {name}",
            name,
            code="file",
            notes=[f"looked in {searched}"],
            choices=self.builtins,
        )

    def main_source(self) -> Source:
        try:
            return self.source(self.main, self.read(self.main))
        except OSError as error:
            raise failure(f"cannot read: {error.strerror}", Location(str(self.main))) from None
        except SourceError as mistake:
            raise failure(mistake.message, Location(str(self.main)), help=mistake.help) from None

    def source(self, path: Path, data: bytes) -> Source:
        key = self._path(os.path.abspath(path))
        if key not in self.sources:
            if not _is_text(data):
                raise SourceError(
                    f"{path} is not source text: it holds zero bytes",
                    help="save it as UTF-8, not UTF-16; a binary file goes in with INCBIN",
                )
            name = self._name(path, key)
            was, source = self._earlier.get((path, name, self.labels), (None, None))
            if not source or was != data:
                source = Source(path, name, self._parse(data, self.labels))
                self._earlier[path, name, self.labels] = data, source
            self.sources[key], source.name = source, name
            source.in_project = not source.is_builtin and is_in(self._project, key)
            self._claim_name(source)
        return self.sources[key]

    def use_as_labels(self, words: frozenset[str]) -> None:
        self.labels = words
        self.sources.clear()
        self._named.clear()

    def _name(self, path: Path, absolute: Path) -> str:
        """A name that is the same wherever the project lies."""
        if path.parts[:1] == ("<builtin>",):
            name = "/".join(path.parts[1:])
        else:
            root = self._project
            if not is_in(root, absolute):
                roots = (folder for folder in self._roots if is_in(folder, absolute))
                root = next(roots, absolute.parent).parent
            name = "/".join(absolute.parts[len(root.parts) :])
        return name

    def _claim_name(self, source: Source) -> None:
        """Of two files with one name, the project's keeps it, and the other gets a prefix."""
        while rival := self._named.get(source.name):
            if source.in_project and not rival.in_project:
                self._named[source.name], source = source, rival
            source.name = f"other/{source.name}"
        self._named[source.name] = source
