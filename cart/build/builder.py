"""Building a cart: a manifest's assets and its source, through the assembler, in a sandbox."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from asm.diagnostics import Failure, Location, failure
from cart.build.bundle import LABEL, SOURCE, Bundle, Bundler
from cart.build.cache import CacheEntry, DiskCache, diagnostic_from
from cart.build.manifest import Manifest, read_manifest
from cart.build.prebuilt import read_prebuilt, write_prebuilt
from cart.build.sandbox import Sandbox
from cart.cart import Asset, Cart
from cart.legend import legend_from
from cart.progress import Progress
from cart.sources import LIBRARY, ROMS, Root, SourceFile, sources_from

if TYPE_CHECKING:
    from asm.assembler import Assembler
    from cart.build.refilling import Assembly


@dataclass(frozen=True)
class Recipe:
    """What to build, beyond what the manifest says."""

    manifest: Manifest
    origin: Path  # the project's folder, or the lone file
    include_dirs: Sequence[Path] = ()
    # In-memory source files, by their names in the manifest's folder.
    generated: Mapping[str, bytes] = field(default_factory=dict)
    main: Path | None = None  # instead of the manifest's; it may be one of `generated`
    defines: Mapping[str, str] = field(default_factory=dict)
    # An editor's contents of files, in place of those on disk. Their digests key the cache.
    unsaved: Mapping[Path, bytes] = field(default_factory=dict, repr=False)

    @property
    def generated_files(self) -> dict[Path, bytes]:
        return {self.manifest.folder / name: text for name, text in self.generated.items()}

    @property
    def settings(self) -> object:
        """What the assembler is given besides files."""
        return self.include_dirs, self.generated, self.defines

    def sandbox(self) -> Sandbox:
        return Sandbox([self.manifest.folder, LIBRARY, *self.include_dirs], self.unsaved)


class Builder:
    """Owns all that one build keeps for the next, so keep it to make a rebuild quick."""

    def __init__(
        self,
        assembler: "Assembler | None" = None,
        bundler: Bundler | None = None,
        leaves_room: bool = False,
    ) -> None:
        """An editor's `leaves_room` after assets, so that they grow where they lie."""
        self._leaves_room = leaves_room
        self._cache = DiskCache()
        self._bundler = bundler or Bundler(self._cache)
        if assembler:
            self._assembler = assembler
        self._built: set[str] = set()  # keys
        self._rebuilds = False  # more builds are to come
        self._last: Assembly | None = None
        self._latest: tuple[Recipe, Sandbox] | None = None

    def build(
        self,
        recipe: Recipe,
        progress: Progress | None = None,
        fresh: bool = False,
        beside: Cart | None = None,
    ) -> Cart:
        """From the cache, unless `fresh` or something that went into the cart has changed.

        `beside` is an earlier build that is running. If no section of code or variables has changed
        size they all stay where it has them, so the layout may differ from a fresh build's.
        """
        sandbox = recipe.sandbox()
        self._rebuilds = fresh or bool(self._built)
        key = repr(("cart", recipe, sandbox.folders, os.getcwd()))
        if not fresh and (kept := _prebuilt(recipe, sandbox) or self._cache.recall(key, sandbox)):
            cart = _from_entry(kept)
        else:
            cart = self._make(recipe, sandbox, progress, beside)
            # Writing out debug info takes time that someone watching for a change would notice.
            if key not in self._built and not (recipe.unsaved or beside or self._leaves_room):
                self._cache.store(key, _to_entry(cart, sandbox))
        self._built.add(key)
        self._latest = recipe, sandbox
        return _with_inputs(cart, recipe, sandbox)

    def rebuild(self, unsaved: Mapping[Path, bytes], beside: Cart) -> Cart | None:
        """The latest build, which is `beside`, with other unsaved contents and the same disk.

        None if the manifest is among those that have changed.
        """
        assert self._latest
        recipe, earlier = self._latest
        sandbox, path = earlier.with_unsaved(unsaved), recipe.manifest.path
        if sandbox.unsaved_at(path) != earlier.unsaved_at(path):
            return None
        recipe = replace(recipe, unsaved=unsaved)
        cart = self._make(recipe, sandbox, None, beside)
        self._latest = recipe, sandbox
        if sandbox.seen.keys() != earlier.seen.keys():
            return _with_inputs(cart, recipe, sandbox)
        return replace(cart, origin=beside.origin, inputs=beside.inputs, absent=beside.absent)

    def prebuild(self, project: Path, installed_roms: Path) -> None:
        """Build a bundled game for a wheel."""
        recipe = Recipe(read_manifest(project), project)
        cart, sandbox = self.build(recipe), recipe.sandbox()
        for path in cart.inputs:
            sandbox.read(path)
        sandbox.seen |= cart.absent
        write_prebuilt(project, _to_entry(cart, sandbox), installed_roms)

    @cached_property
    def _assembler(self) -> "Assembler":
        from asm.assembler import Assembler

        return Assembler()

    @cached_property
    def _koma_inc(self) -> bytes:
        from cart.hardware.emit import koma_inc

        return koma_inc().encode()

    def _make(
        self, recipe: Recipe, sandbox: Sandbox, progress: Progress | None, beside: Cart | None
    ) -> Cart:
        from cart.build.hints import unused_attributes

        manifest, top = recipe.manifest, recipe.manifest.top(sandbox)
        title, cart_id, author = manifest.credits(sandbox, recipe.origin)
        legend = manifest.legend(sandbox)
        main = recipe.main or manifest.main(sandbox)
        source = recipe.generated_files.get(main) or top.read(main)
        if not source.strip():
            raise failure("this file is empty, so it makes an empty ROM", Location(str(main)))
        if manifest.is_project or manifest.tables:
            bundle = self._bundler.bundle(manifest, sandbox, progress)
        else:
            bundle = self._bundler.defaults(manifest, sandbox, source)
        if progress:
            progress(0.9)
        self._last = assembly = self._link(recipe, sandbox.fresh(), main, bundle, beside)
        sandbox.seen |= assembly.seen
        cart = replace(assembly.cart, title=title, id=cart_id, author=author, legend=legend)
        notes = (*bundle.notes, *cart.notes, *unused_attributes(cart, manifest, sandbox))
        return replace(cart, label=bundle.files.get(LABEL), notes=notes)

    def _link(
        self, recipe: Recipe, sandbox: Sandbox, main: Path, bundle: Bundle, beside: Cart | None
    ) -> "Assembly":
        """By the quickest way that works.

        Spare room is left only round a layout that is pinned. Otherwise it could push the game's
        code into other banks than a plain build gives it.
        """
        from cart.build.refilling import refilled

        assemble, last = partial(self._assemble, recipe, sandbox, main, bundle), self._last
        if not beside:
            assembly = assemble(None)
            with suppress(Failure):  # the ROM may be too full
                if self._leaves_room:
                    return assemble(assembly.cart, False, has_room=True, assets_yield=True)
            return assembly
        has_same_source = bool(
            last
            and last.cart.debug_source is beside.debug_source
            and last.settings == (main, recipe.settings)
            and sandbox.still_sees(last.seen)
        )
        if last and has_same_source and (quick := refilled(last, bundle, bool(recipe.unsaved))):
            return quick
        # An editor's stroke moves no code, and the check takes longer than the assembly.
        checks_banks = not (has_same_source and recipe.unsaved)
        has_room = self._leaves_room and has_same_source
        for assets_yield in (False, True) if has_room else (False,):
            with suppress(Failure):  # there may be no room beside the old layout
                return assemble(beside, checks_banks, has_room, assets_yield)
        return assemble(None)

    def _assemble(
        self,
        recipe: Recipe,
        sandbox: Sandbox,
        main: Path,
        bundle: Bundle,
        beside: Cart | None,
        checks_banks: bool = True,
        has_room: bool = False,
        assets_yield: bool = False,
    ) -> "Assembly":
        from cart.build.hints import advised
        from cart.build.patching import leave_old_bytes, pinned_map
        from cart.build.refilling import Assembly
        from cart.build.save_layout import add_save_directory
        from cart.memory_map import MEMORY_MAP

        manifest, generated = recipe.manifest, recipe.generated_files
        files = bundle.for_editor(has_room) if self._leaves_room else bundle.files
        try:
            program = self._assembler.assemble(
                main,
                include_dirs=[*recipe.include_dirs, LIBRARY],
                defines=recipe.defines,
                memory_map=pinned_map(beside, assets_yield) if beside else MEMORY_MAP,
                read=lambda path: generated[path] if path in generated else sandbox.read(path),
                builtins={**files, "koma.inc": self._koma_inc},
                prelude=[SOURCE],
                trusted=LIBRARY,
                checks_banks=checks_banks,
                rebuilds=self._rebuilds,
            )
        except Failure as error:
            raise advised(error, manifest, Location(str(main)), LIBRARY) from None
        rom, debug = bytearray(program.image), program.debug
        if not rom:
            raise failure("this makes an empty ROM", Location(str(main)))
        bundle.fill_image_table(rom, debug.bus_addresses)
        left_behind = leave_old_bytes(rom, debug, beside) if beside and not assets_yield else ()
        notes = (*program.diagnostics, *add_save_directory(rom, debug, Location(str(main))))
        assets = tuple(
            Asset(s.name, *bundle.origins[s.name], s.bus_address, s.bus_address + s.size)
            for s in sorted(debug.sections, key=lambda section: section.bus_address)
            if s.name in bundle.origins and debug.bus_addresses.get(s.name) == s.bus_address
        )
        virtual = {Path(os.path.abspath(path)) for path in generated}
        paths = {name: path for name, path in debug.paths.items() if path not in virtual}
        roots = _roots(manifest.folder, recipe.include_dirs)
        sources = {name: SourceFile(Root.GENERATED, name) for name in debug.sources} | {
            name: _place_source(sandbox.real_path(path), path, roots)
            for name, path in paths.items()
        }
        cart = Cart(bytes(rom), debug_source=debug, assets=assets, notes=notes)
        cart = replace(cart, asset_symbols=bundle.symbols_by_entry())
        cart = replace(cart, stated_sources=sources, source_paths=paths, left_behind=left_behind)
        return Assembly(bundle, cart, (main, recipe.settings), sandbox.seen, program, has_room)


def _with_inputs(cart: Cart, recipe: Recipe, sandbox: Sandbox) -> Cart:
    files = [str(recipe.manifest.path)] * recipe.manifest.is_project + sandbox.files()
    inputs = tuple(dict.fromkeys(Path(name).absolute() for name in files))
    return replace(cart, origin=recipe.origin.resolve(), inputs=inputs, absent=sandbox.absent())


def _prebuilt(recipe: Recipe, sandbox: Sandbox) -> CacheEntry | None:
    project = recipe.origin.resolve()
    is_plain = not (recipe.include_dirs or recipe.defines or recipe.main)
    return read_prebuilt(project, sandbox) if is_plain and project.parent == ROMS else None


def _roots(project: Path, include_dirs: Sequence[Path]) -> list[tuple[Root, str]]:
    """A file is the library's or the project's, whichever folder is nearer, or else an -I's."""
    own = [(Root.LIBRARY, LIBRARY), (Root.PROJECT, project)]
    if project.resolve().is_relative_to(LIBRARY):
        own.reverse()
    roots = [*own, *((Root.INCLUDE, each) for each in include_dirs)]
    return [(root, os.path.join(os.path.realpath(folder), "")) for root, folder in roots]


def _place_source(real: str, path: Path, roots: list[tuple[Root, str]]) -> SourceFile:
    for root, start in roots:
        if real.startswith(start):
            return SourceFile(root, real.removeprefix(start).replace(os.sep, "/"))
    return SourceFile(Root.INCLUDE, path.name)


def _to_entry(cart: Cart, sandbox: Sandbox) -> CacheEntry:
    notes = [asdict(note) for note in cart.notes]
    paths = {name: str(path) for name, path in cart.source_paths.items()}
    facts = [cart.title, cart.id, cart.author, cart.assets, notes, cart.stated_sources, paths]
    legend = cart.legend and cart.legend.to_json()
    blobs = {"rom": cart.rom, "label": cart.label or b"", "debug": cart.debug_bytes or b""}
    return CacheEntry([*facts, legend, cart.asset_symbols], blobs, sandbox.seen)


def _from_entry(entry: CacheEntry) -> Cart:
    title, cart_id, author, assets, notes, sources, paths, legend, symbols = entry.facts
    rom, label, debug = entry.blobs.values()
    return replace(
        Cart(rom, title, cart_id, author, label or None, debug),
        assets=tuple(Asset(*asset) for asset in assets),
        legend=legend_from(legend),
        asset_symbols=symbols,
        notes=tuple(map(diagnostic_from, notes)),
        stated_sources=sources_from(sources),
        source_paths={name: Path(path) for name, path in paths.items()},
    )
