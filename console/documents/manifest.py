"""Changes to cart.toml that keep its comments, order and spacing."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable, Table

from asm.diagnostics import Location, failure
from cart.assets.kinds import KINDS
from cart.build.manifest import COLOUR_KINDS, Manifest, parse_manifest
from console.documents.document import TextDocument


class ManifestDocument(TextDocument):
    _parsed: tuple[bytes, Manifest] | None = None

    @property
    def parsed(self) -> Manifest:
        """As the build reads it. Raises Failure if it cannot."""
        data = self.buffer.data
        if not self._parsed or self._parsed[0] is not data:
            self._parsed = data, parse_manifest(self.buffer.path, data)
        return self._parsed[1]

    def set(self, kind: str, name: str, label: str, /, **keys: object) -> None:
        """Changes some of an entry's keys. None removes one."""
        now = self.parsed.tables[kind][name]
        keys = {key: value for key, value in keys.items() if now.get(key) != value}
        if not keys:
            return
        with self._editing(label) as document:
            entry = document[kind][name]
            if not isinstance(entry, Mapping):
                document[kind][name] = _entry(kind, {_short_key(kind): entry} | keys)
            elif isinstance(entry, InlineTable) and (keys.keys() - now or None in keys.values()):
                document[kind][name] = _entry(kind, dict(entry) | keys)
            else:
                for key, value in keys.items():
                    if value is None:
                        del document[kind][name][key]
                    else:
                        document[kind][name][key] = tomlkit.value(_written(value))

    def set_setting(self, key: str, value: object, label: str) -> None:
        """One of the keys before the first table."""
        with self._editing(label) as document:
            document[key] = value

    def add(self, kind: str, name: str, /, **keys: object) -> None:
        self.check_new_name(kind, name)
        with self._editing(f"Add {name}") as document:
            table = document.setdefault(kind, tomlkit.table())
            # The comments and blank lines that end a table belong to the next one.
            body, ending = table.value.body if isinstance(table, Table) else [], []
            while body and body[-1][0] is None:
                ending.append(body.pop())
            table[name] = _entry(kind, keys)
            body += reversed(ending)

    def remove(self, kind: str, name: str) -> None:
        with self._editing(f"Remove {name}") as document:
            del document[kind][name]

    def rename(self, kind: str, name: str, new: str) -> None:
        """tomlkit cannot rename a key where it stands, so each place that spells it is tried."""
        self.check_new_name(kind, new)
        text, wanted = self.value, tomllib.loads(self.value)
        wanted[kind][new] = wanted[kind].pop(name)
        spelling = re.compile(rf"(?<![\w-]){name}(?=[\"']?[ \t]*[=.\]])")
        for place in reversed([*spelling.finditer(text)]):
            tried = text[: place.start()] + new + text[place.end() :]
            with suppress(tomllib.TOMLDecodeError):
                was, now = (tomllib.loads(each).get(kind, {}) for each in (text, tried))
                if now.get(new) != was.get(new) and now.get(name) != was.get(name):
                    text = tried
        if tomllib.loads(text) != wanted:
            raise failure(f"{name} cannot be renamed here", help=f"edit {self.buffer.name}")
        self._commit(text, f"Rename {name}")

    def check_new_name(self, kind: str, name: str) -> None:
        assert kind in KINDS
        if not (name.isascii() and name.replace("_", "a").isalnum()):
            help = "use letters, digits and underscores"
            raise failure(f'"{name}" cannot be part of a symbol', help=help)
        if name in self.parsed.tables.get(kind, {}):
            raise failure(f"[{kind}] already has {name}", help="choose another name")

    @contextmanager
    def _editing(self, label: str) -> Iterator[Any]:
        try:
            document = tomlkit.parse(self.value)
            yield document
        except TOMLKitError as error:
            where = Location(str(self.buffer.path))
            raise failure(f"{self.buffer.name} cannot be changed: {error}", where) from None
        self._commit(document.as_string(), label)

    def _commit(self, text: str, label: str) -> None:
        parse_manifest(self.buffer.path, self.encode(text))  # never leave one that cannot be read
        self.edit(text, label)


def _short_key(kind: str) -> str:
    return "colour" if kind in COLOUR_KINDS else "file"


def _entry(kind: str, keys: Mapping[str, object]) -> object:
    """In its short form if it has one."""
    keys = {key: value for key, value in keys.items() if value is not None}
    return tomlkit.value(
        _written(keys[_short_key(kind)] if [*keys] == [_short_key(kind)] else keys)
    )


def _written(value: object) -> str:
    """A value that was parsed keeps its spelling, and a new table is spaced as the manual's are."""
    if isinstance(value, dict) and not isinstance(value, InlineTable):
        pairs = (f"{tomlkit.key(key).as_string()} = {_written(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    return tomlkit.item(value).as_string()
