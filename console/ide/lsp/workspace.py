"""Which program each file belongs to, and what the latest build of that program found."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from asm.analysis.index import Index
from asm.diagnostics import Failure
from cart.build.builder import Recipe
from cart.build.inspector import Inspection, Inspector
from cart.build.manifest import Manifest, project_of, read_manifest
from cart.build.sandbox import MAX_FILE_BYTES
from cart.files import read_limited
from cart.load import tune_recipe
from cart.sources import LIBRARY
from console.ide.lsp.documents import Documents, normal
from console.testing.routines import routines_recipe

_ALL_OF_THE_LIBRARY = b' include "lib.asm"\n section home\nmain: jr main\n'


class Role(Enum):
    GAME = auto()  # a project's own build
    BESIDE_GAME = auto()  # a test, or a file that the game does not include yet
    ALONE = auto()
    TUNE = auto()
    LIBRARY = auto()


class Target(NamedTuple):
    """What to build."""

    role: Role
    path: Path  # the file, or for a game its folder


class Build:
    """One program, built again when it is asked for after a change."""

    def __init__(self, target: Target, documents: Documents) -> None:
        self.target = target
        self.is_stale = True
        self.recipe: Recipe | None = None  # the latest whose manifest could be read
        self.latest = Inspection()
        self._documents, self._inspector = documents, Inspector()

    @property
    def index(self) -> Index:
        return self.latest.index

    @property
    def folder(self) -> Path:
        """Where its own files lie."""
        return project_of(self.target.path) or self.target.path.parent

    def is_in_library(self, path: Path) -> bool:
        """Whether a file is one that comes with Koma-80, and not the program's to change."""
        return path.is_relative_to(LIBRARY) and self.target.role is not Role.LIBRARY

    def refreshed(self) -> "Build":
        if self.is_stale:
            self.latest, self.is_stale = self.inspect(self._documents.unsaved()), False
        return self

    def inspect(self, unsaved: Mapping[Path, bytes]) -> Inspection:
        """While cart.toml cannot be read, its errors come with a build from the last that could."""
        try:
            self.recipe = self._recipe(unsaved)
        except Failure as error:
            if not self.recipe:
                return Inspection(error.diagnostics, assets_failed=True)
            found = self._inspector.inspect(replace(self.recipe, unsaved=unsaved))
            diagnostics = (*error.diagnostics, *found.diagnostics)
            return replace(found, diagnostics=diagnostics, assets_failed=True)
        return self._inspector.inspect(self.recipe)

    def _recipe(self, unsaved: Mapping[Path, bytes]) -> Recipe:
        role, path = self.target
        if role is Role.TUNE:
            return replace(tune_recipe(path), unsaved=unsaved)
        if role is Role.ALONE:
            return Recipe(Manifest(path), path, main=path, unsaved=unsaved)
        if role is Role.LIBRARY:
            main, generated = LIBRARY / "<library>", {"<library>": _ALL_OF_THE_LIBRARY}
            return Recipe(Manifest(main), main, generated=generated, main=main, unsaved=unsaved)
        game = Recipe(read_manifest(self.folder, unsaved), self.folder, unsaved=unsaved)
        return game if role is Role.GAME else routines_recipe(game, True, path)


class Workspace:
    def __init__(self) -> None:
        self.documents = Documents()
        self.builds: dict[Target, Build] = {}
        self._owners: dict[Path, Build] = {}  # as they were last found

    def changed(self) -> None:
        for build in self.builds.values():
            build.is_stale = True

    def owner(self, path: Path) -> Build:
        """The program that a file is part of, up to date."""
        self._owners[path] = self._find_owner(path)
        return self._owners[path]

    def last_owner(self, path: Path) -> Build:
        """The same without building again, for answers that cannot wait and need no columns."""
        return self._owners.get(path) or self.owner(path)

    def owners(self) -> list[Build]:
        """Those of the open files, as they stand."""
        found = (self._owners.get(path) for path in self.documents.texts)
        return [*dict.fromkeys(filter(None, found))]

    def refresh(self) -> None:
        """Build for every open file, and forget the programs that none of them needs."""
        self._owners = {path: self.owner(path) for path in self.documents.texts}
        folders = {build.folder for build in self.owners()}
        self.builds = {
            target: build
            for target, build in self.builds.items()
            if target.path in self._owners
            or build in self._owners.values()
            or (target.role is Role.GAME and target.path in folders)
        }

    def relatives(self, build: Build, name: str) -> Iterator[Build]:
        """A program, its game, and each of the game's tests that may use a name."""
        yield build
        folder = build.folder
        if build.target.role not in (Role.GAME, Role.BESIDE_GAME):
            return
        tests = [*self.files(folder / "tests", ".asm"), *self.files(folder / "tests", ".inc")]
        users = [path for path in tests if name in self.text(path)]
        if any(path.suffix.lower() == ".inc" for path in users):
            users = tests
        targets = [
            Target(Role.BESIDE_GAME, each) for each in users if each.suffix.lower() == ".asm"
        ]
        for target in [Target(Role.GAME, folder), *targets]:
            if target != build.target:
                yield self._built(target)

    def files(self, folder: Path, suffix: str) -> list[Path]:
        """Links are not followed: they may lead out of the project."""
        found = (path for path in sorted(folder.rglob("*")) if path.suffix.lower() == suffix)
        return [path for path in found if path.is_file() and path.resolve() == path]

    def text(self, path: Path) -> str:
        if path in self.documents.texts:
            return self.documents.texts[path]
        return read_limited(path, MAX_FILE_BYTES, "input").decode("utf-8-sig", "surrogateescape")

    def _built(self, target: Target) -> Build:
        if target not in self.builds:
            self.builds[target] = Build(target, self.documents)
        return self.builds[target].refreshed()

    def _find_owner(self, path: Path) -> Build:
        suffix, project = path.suffix.lower(), project_of(path)
        if project:
            game = self._built(Target(Role.GAME, project))
            if suffix in (".toml", ".replay") or _reads(game, path):
                return game
            if game.latest.assets_failed and (suffix == ".mml" or not game.recipe):
                return game
        if suffix == ".mml":
            return self._built(Target(Role.TUNE, path))
        if suffix in (".toml", ".replay"):
            return Build(Target(Role.ALONE, path), self.documents)  # there is nothing to build
        for build in self.owners():
            if build.target.path != path and str(path) in build.refreshed().index:
                return build
        if path.is_relative_to(LIBRARY):
            library = self._built(Target(Role.LIBRARY, LIBRARY))
            if str(path) in library.index:
                return library
        return self._stray(path, project) if project else self._built(Target(Role.ALONE, path))

    def _stray(self, path: Path, project: Path) -> Build:
        """A source in a project that the game does not include."""
        if path.is_relative_to(project / "tests"):
            tests = self.files(project / "tests", ".asm") if path.suffix.lower() != ".asm" else []
            for test in (each for each in tests if path.name in self.text(each)):
                if str(path) in (build := self._built(Target(Role.BESIDE_GAME, test))).index:
                    return build
            return self._built(Target(Role.BESIDE_GAME, path))
        alone = self._built(Target(Role.ALONE, path))
        if "main" in alone.index.symbols:
            return alone
        return min(self._built(Target(Role.BESIDE_GAME, path)), alone, key=_error_count)


def _reads(build: Build, path: Path) -> bool:
    if path.suffix.lower() == ".mml":
        return any(normal(each) == path for each in build.latest.asset_files)
    return str(path) in build.index


def _error_count(build: Build) -> int:
    return sum(each.severity == "error" for each in build.latest.diagnostics)
