"""Renaming, which is tried on a build before the editor is given it."""

from collections import defaultdict
from pathlib import Path

from asm.analysis.index import Reference
from asm.diagnostics import Location, failure
from asm.syntax.keywords import KEYWORDS
from asm.syntax.registers import register_named
from cart.build.inspector import Inspection
from console.ide.lsp.descriptions import is_generated
from console.ide.lsp.documents import Caret, lines_of, normal
from console.ide.lsp.navigation import asset_entry, named_at, references
from console.ide.lsp.workspace import Build, Workspace


def renameable(build: Build, cursor: Caret) -> Reference:
    """The name at a cursor. Raises Failure if it is not the program's own."""
    if not (reference := named_at(build, cursor)):
        raise failure("there is no name here")
    target = reference.definition
    if asset_entry(build, target):
        raise failure(f"{target.name} comes from cart.toml: rename its entry there")
    if is_generated(target) or build.is_in_library(normal(target.where.file)):
        raise failure(f"{target.name} belongs to Koma-80")
    return reference


def rename(workspace: Workspace, cursor: Caret, name: str) -> list[Location]:
    """The places to write a new name. Raises Failure if that would change the program."""
    build = workspace.owner(cursor.path)
    reference = renameable(build, cursor)
    if not name.isidentifier() or name.lower() in KEYWORDS or register_named(name):
        raise failure(f"{name} cannot be a name: use letters, digits and _, and no keyword")
    places = [each.where for each in references(workspace, build, reference.definition)]
    if any(build.is_in_library(normal(each.file)) for each in places):
        raise failure(f"the library needs the name {reference.definition.name}")
    unsaved = workspace.documents.unsaved() | _renamed(workspace, places, name)
    old = reference.where.text[reference.where.column - 1 :][: reference.where.length]
    for each in workspace.relatives(build, old):
        each.is_stale = True  # the trial takes over what its index was made from
        _compare(each.latest, each.inspect(unsaved))
    return places


def _renamed(workspace: Workspace, places: list[Location], name: str) -> dict[Path, bytes]:
    by_file: dict[Path, list[Location]] = defaultdict(list)
    for place in places:
        by_file[normal(place.file)].append(place)
    files = {}
    for path, own in by_file.items():
        lines = lines_of(workspace.text(path))
        for place in sorted(own, key=lambda each: -each.column):
            line, start = lines[place.line - 1], place.column - 1
            lines[place.line - 1] = line[:start] + name + line[start + place.length :]
        files[path] = "\n".join(lines).encode("utf-8", "surrogateescape")
    return files


def _compare(before: Inspection, after: Inspection) -> None:
    """This finds a clash, a name that hides another, and uses in maps or glued by a macro."""
    errors = [[e for e in each.diagnostics if e.severity == "error"] for each in (before, after)]
    known = {each.where and (each.where.file, each.where.line) for each in errors[0]}
    for error in errors[1]:
        if (error.where and (error.where.file, error.where.line)) not in known:
            raise failure(f"that would break the program: {error.where}: {error.message}")
    if before.program and after.program and before.program.image != after.program.image:
        raise failure("that would change the program's bytes: the new name hides another")
