"""Building for an editor: whatever is broken, there is an index, and every fault is a value."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Unpack

from asm.analysis.check import Check
from asm.analysis.flow.routines import Flows
from asm.analysis.index import Index
from asm.assembler import Analysis, Assembler, Options, Program
from asm.diagnostics import Diagnostic, Failure
from asm.gc_pause import collector_paused
from cart.build.builder import Builder, Recipe
from cart.build.bundle import Bundle, Bundler
from cart.build.cache import DiskCache
from cart.build.check import check_of
from cart.build.manifest import Manifest
from cart.build.sandbox import Sandbox
from cart.cart import Cart
from cart.progress import Progress


@dataclass(frozen=True)
class Inspection:
    diagnostics: tuple[Diagnostic, ...] = ()
    index: Index = field(default_factory=lambda: Index(None))
    program: Program | None = None  # None if the source has an error
    cart: Cart | None = None  # the latest that built
    bundle: Bundle = field(default_factory=Bundle)
    asset_files: Sequence[str] = ()  # what was read for the bundle
    assets_failed: bool = False
    check: Check | None = None  # None unless the present source built

    @cached_property
    def problems(self) -> tuple[Diagnostic, ...]:
        """The diagnostics and the checker's findings, which take longer."""
        return (*self.diagnostics, *(self.check.findings() if self.check else ()))

    def problems_near(self, path: Path) -> tuple[Diagnostic, ...]:
        """The same, but with only one file's findings, which is quicker."""
        if not self.check or not self.cart:
            return self.diagnostics
        names = (name for name, each in self.cart.source_paths.items() if each == path)
        return (*self.diagnostics, *(each for name in names for each in self.check.findings(name)))


class Inspector:
    """Keep one for each program. It goes on with the last good assets while the present fail."""

    def __init__(self) -> None:
        self._assembler, self._bundler = _Indexing(), _Forgiving(DiskCache())
        self._builder = Builder(self._assembler, self._bundler)
        self._cart: Cart | None = None
        self._flows = Flows()

    @collector_paused()
    def inspect(self, recipe: Recipe) -> Inspection:
        assembler, bundler = self._assembler, self._bundler
        assembler.takes_flat = not (recipe.manifest.is_project or recipe.manifest.tables)
        assembler.is_cart, bundler.errors = True, ()
        try:
            self._cart = self._builder.build(recipe, fresh=True)
            found, check = self._cart.notes, check_of(self._cart, self._flows)
        except Failure as error:
            check = None
            found = error.diagnostics if assembler.is_cart else assembler.latest.diagnostics
        if bundler.errors and not bundler.good:
            found = ()  # each asset's name would be reported as undefined
        return Inspection(
            (*bundler.errors, *found),
            assembler.latest.index,
            assembler.latest.program,
            self._cart,
            bundler.good or Bundle(),
            bundler.files,
            bool(bundler.errors),
            check,
        )


class _Indexing(Assembler):
    """Keeps the index of each build."""

    def __init__(self) -> None:
        super().__init__()
        self.latest = Analysis((), None, Index(None))
        self.takes_flat = False  # a lone file may be one for `koma asm`, or hold only definitions
        self.is_cart = True

    def assemble(self, path: Path, **options: Unpack[Options]) -> Program:
        self.latest = self.analyse(path, **options)
        if self.takes_flat and any(each.code == "out-of-range" for each in self.latest.diagnostics):
            options["flat"] = True
            if (flat := self.analyse(path, **options)).program:
                self.latest, self.is_cart = flat, False
        program = self.latest.program
        if self.takes_flat and program and not program.image:
            self.is_cart = False
        if not program or not self.is_cart:
            raise Failure(*self.latest.diagnostics)
        return program


class _Forgiving(Bundler):
    """Keeps the errors of assets, and lets the build go on."""

    def __init__(self, cache: DiskCache) -> None:
        super().__init__(cache)
        self.good: Bundle | None = None
        self.files: list[str] = []
        self.errors: tuple[Diagnostic, ...] = ()

    def bundle(self, manifest: Manifest, sandbox: Sandbox, progress: Progress | None) -> Bundle:
        try:
            self.good = super().bundle(manifest, sandbox, progress)
            self.files = sandbox.files()
        except Failure as error:
            self.errors = error.diagnostics
        return self.good or self.defaults(Manifest(manifest.path), sandbox, b"")
