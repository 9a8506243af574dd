"""From a name to its definition and its uses, and the lists of a file's and a project's names."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lsprotocol import types as lsp

from asm.analysis.index import Reference
from asm.analysis.outline import Definition
from asm.diagnostics import Failure, Location
from asm.syntax.tokens import words
from cart.assets.entry import Entry
from cart.build.bundle import SOURCE
from cart.build.cache import cache_folder
from cart.files import write_atomically
from console.ide.lsp.descriptions import is_generated, is_hardware, is_in_memory, is_variable, usage
from console.ide.lsp.documents import Caret, Documents, lines_of
from console.ide.lsp.workspace import Build, Role, Workspace
from console.replay.format import parse_replay

MAX_FOUND = 300
_KINDS = {
    "label": lsp.SymbolKind.Function,
    "constant": lsp.SymbolKind.Constant,
    "struct": lsp.SymbolKind.Struct,
    "field": lsp.SymbolKind.Field,
    "macro": lsp.SymbolKind.Method,
    "define": lsp.SymbolKind.Constant,
}


def named_at(build: Build, cursor: Caret) -> Reference | None:
    """The name at a cursor, in source or in a replay's condition."""
    if cursor.path.suffix.lower() != ".replay":
        return build.index.at(cursor.file, cursor.line, cursor.column)
    for each in _in_replay(build, cursor.file, cursor.text, cursor.line):
        if each.where.column <= cursor.column <= each.where.column + each.where.length:
            return each
    return None


def _in_replay(build: Build, file: str, text: str, line: int) -> Iterator[Reference]:
    """A condition's names are global, and each part of a dotted one is a reference."""
    with suppress(Failure):
        for _, condition, place in parse_replay(text).expectations:
            for word in words(condition):
                for part, back, definition in build.index.parts(word.text):
                    column = place.column + word.end - back - len(part)
                    yield Reference(definition, Location(file, line, column, len(part), text))


def asset_entry(build: Build, definition: Definition) -> Entry | None:
    """The entry of cart.toml that a symbol comes from."""
    owner = build.latest.bundle.owners.get(definition.name.partition(".")[0])
    if not (owner and build.recipe and definition.where.file.endswith(SOURCE)):
        return None
    (kind, name), manifest = owner, build.recipe.manifest
    table = manifest.tables.get(kind, {}).get(name, {}) if kind else manifest.settings
    return Entry(kind, name, table, manifest, build.recipe.sandbox())


def definition(build: Build, cursor: Caret) -> Location | None:
    """An INCLUDE leads to its file, and an asset's symbol to its line of cart.toml."""
    if not (reference := named_at(build, cursor)):
        file = build.index.included(cursor.file, cursor.line)
        return _on_disk(build, Location(file)) if file else None
    if entry := asset_entry(build, reference.definition):
        return entry.where() if entry.manifest.folder.is_dir() else None
    found = reference.definition
    return None if is_generated(found) and not is_hardware(found) else _on_disk(build, found.where)


def _on_disk(build: Build, where: Location) -> Location:
    """koma.inc exists only in memory, so the editor is given a copy."""
    if Path(where.file).parts != ("<builtin>", "koma.inc"):
        return where
    copy = cache_folder() / "koma.inc"
    copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(copy, build.index.text(where.file).encode())
    return Location(str(copy), where.line, where.column, where.length, where.text)


def references(workspace: Workspace, build: Build, target: Definition) -> list[Reference]:
    """In the program, the project's tests and its replays."""
    part = target.name.rpartition(">")[2].rpartition(".")[2]
    found: dict[Location, Reference] = {}
    for each in workspace.relatives(build, part):
        twin = (each.index.macros if target.kind == "macro" else each.index.symbols).get(
            target.name
        )
        if twin and twin.where.file == target.where.file:
            found |= {reference.where: reference for reference in each.index.references(twin)}
    if build.target.role in (Role.GAME, Role.BESIDE_GAME):
        for path in workspace.files(build.folder, ".replay"):
            for number, line in enumerate(lines_of(workspace.text(path)), 1):
                for each_use in _in_replay(build, str(path), line, number) if part in line else ():
                    if each_use.definition is target:
                        found[each_use.where] = each_use
    return [each for where, each in found.items() if not is_in_memory(where.file)]


def outline(build: Build, file: str, documents: Documents) -> list[lsp.DocumentSymbol]:
    """Local labels and fields lie inside their owners, and a label runs on to the next name."""
    definitions = [each for each in build.index.outline(file) if each.kind in _KINDS]
    top: list[lsp.DocumentSymbol] = []
    owner, children = "", []
    last_line = len(lines_of(build.index.text(file))) if definitions else 0
    for each, following in zip(definitions, [*definitions[1:], None], strict=False):
        name = documents.range(each.where)
        end = following.where.line - 1 if following else last_line
        extent = lsp.Range(lsp.Position(name.start.line, 0), max(lsp.Position(end, 0), name.end))
        detail = usage(each).partition(" ")[2] if each.kind == "macro" else None
        symbol = lsp.DocumentSymbol(each.written, _kind(build, each), extent, name, detail)
        if owner and each.name.startswith(f"{owner}."):
            children.append(symbol)
            top[-1].range = lsp.Range(top[-1].range.start, extent.end)
        else:
            owner, children = each.name, []
            symbol.children = children
            top.append(symbol)
    return top


def search(workspace: Workspace, query: str) -> list[lsp.SymbolInformation]:
    """Names that hold the query's letters in order: the nearest first, and a game's own."""
    found = {
        (each.name, each.kind): (each, build)
        for build in workspace.owners()
        for each in (*build.index.symbols.values(), *build.index.macros.values())
        if ">" not in each.name and has_letters(each.name, query) and not is_generated(each)
    }
    lower = query.lower()
    best = sorted(
        found.values(),
        key=lambda pair: (lower not in pair[0].name.lower(), pair[0].library, len(pair[0].name)),
    )
    return [
        lsp.SymbolInformation(
            name=each.name,
            kind=_kind(build, each),
            location=workspace.documents.location(each.where),
        )
        for each, build in best[:MAX_FOUND]
    ]


def has_letters(name: str, letters: str) -> bool:
    rest = iter(name.lower())
    return all(letter in rest for letter in letters.lower())


def _kind(build: Build, definition: Definition) -> lsp.SymbolKind:
    if definition.kind == "label" and is_variable(build, definition):
        return lsp.SymbolKind.Variable
    return _KINDS[definition.kind]
