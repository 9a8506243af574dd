"""Building a cart: a manifest's assets and its source, through the assembler, in a sandbox."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from asm.diagnostics import Failure, Location, failure
from cart.build.bundle import LABEL, SOURCE, Bundler
from cart.build.cache import CacheEntry, DiskCache, diagnostic_from
from cart.build.manifest import Manifest, read_manifest
from cart.build.prebuilt import read_prebuilt, write_prebuilt
from cart.build.sandbox import Sandbox
from cart.build.save_layout import add_save_directory
from cart.cart import Asset, Cart
from cart.legend import legend_from
from cart.progress import Progress
from cart.sources import Root, SourceFile, sources_from

if TYPE_CHECKING:
    from asm.assembler import Assembler

ROMS = Path(__file__).resolve().parents[2] / "roms"
LIBRARY = ROMS / "lib"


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

    def sandbox(self) -> Sandbox:
        return Sandbox([self.manifest.folder, LIBRARY, *self.include_dirs], self.unsaved)


class Builder:
    """Owns all that one build keeps for the next, so keep it to make a rebuild quick."""

    def __init__(
        self, assembler: "Assembler | None" = None, bundler: Bundler | None = None
    ) -> None:
        self._cache = DiskCache()
        self._bundler = bundler or Bundler(self._cache)
        if assembler:
            self._assembler = assembler
        self._built: set[str] = set()  # keys

    def build(self, recipe: Recipe, progress: Progress | None = None, fresh: bool = False) -> Cart:
        """From the cache, unless `fresh` or something that went into the cart has changed."""
        sandbox = recipe.sandbox()
        key = repr(("cart", recipe, sandbox.folders, os.getcwd()))
        if not fresh and (kept := _prebuilt(recipe, sandbox) or self._cache.recall(key, sandbox)):
            cart = _from_entry(kept)
        else:
            cart = self._assemble(recipe, sandbox, progress)
            # Writing out debug info takes time that someone watching for a change would notice.
            if key not in self._built and not recipe.unsaved:
                self._cache.store(key, _to_entry(cart, sandbox))
        self._built.add(key)
        files = [str(recipe.manifest.path)] * recipe.manifest.is_project + sandbox.files()
        inputs = tuple(dict.fromkeys(Path(name).absolute() for name in files))
        return replace(cart, origin=recipe.origin.resolve(), inputs=inputs, absent=sandbox.absent())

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

    def _assemble(self, recipe: Recipe, sandbox: Sandbox, progress: Progress | None) -> Cart:
        from cart.build.hints import advised, unused_attributes
        from cart.memory_map import MEMORY_MAP

        manifest, top = recipe.manifest, recipe.manifest.top(sandbox)
        title, cart_id, author = manifest.credits(sandbox, recipe.origin)
        legend = manifest.legend(sandbox)
        main = recipe.main or manifest.main(sandbox)
        generated = {manifest.folder / name: text for name, text in recipe.generated.items()}
        source = generated.get(main) or top.read(main)
        if not source.strip():
            raise failure("this file is empty, so it makes an empty ROM", Location(str(main)))
        if manifest.is_project or manifest.tables:
            bundle = self._bundler.bundle(manifest, sandbox, progress)
        else:
            bundle = self._bundler.defaults(manifest, sandbox, source)
        if progress:
            progress(0.9)
        try:
            program = self._assembler.assemble(
                main,
                include_dirs=[*recipe.include_dirs, LIBRARY],
                defines=recipe.defines,
                memory_map=MEMORY_MAP,
                read=lambda path: generated[path] if path in generated else sandbox.read(path),
                builtins={**bundle.files, "koma.inc": self._koma_inc},
                prelude=[SOURCE],
            )
        except Failure as error:
            raise advised(error, manifest, Location(str(main)), LIBRARY) from None
        rom, debug = bytearray(program.image), program.debug
        if not rom:
            raise failure("this makes an empty ROM", Location(str(main)))
        if bundle.image_blocks:
            table, start = bundle.image_table(debug.bus_addresses), debug.bus_addresses["images"]
            rom[start : start + len(table)] = table
        save_notes = add_save_directory(rom, debug, Location(str(main)))
        assets = tuple(
            Asset(s.name, *bundle.origins[s.name], s.bus_address, s.bus_address + s.size)
            for s in sorted(debug.sections, key=lambda section: section.bus_address)
            if s.name in bundle.origins and debug.bus_addresses.get(s.name) == s.bus_address
        )
        label = bundle.files.get(LABEL)
        virtual = {Path(os.path.abspath(path)) for path in generated}
        paths = {name: path for name, path in debug.paths.items() if path not in virtual}
        sources = {
            name: _place_source(name, paths.get(name), manifest.folder, recipe.include_dirs)
            for name in debug.sources
        }
        cart = Cart(bytes(rom), title, cart_id, author, label, debug, assets, legend)
        cart = replace(cart, stated_sources=sources, source_paths=paths)
        notes = (*bundle.notes, *program.diagnostics, *unused_attributes(cart, manifest, sandbox))
        return replace(cart, notes=(*notes, *save_notes))


def _prebuilt(recipe: Recipe, sandbox: Sandbox) -> CacheEntry | None:
    project = recipe.origin.resolve()
    is_plain = not (recipe.include_dirs or recipe.defines or recipe.main)
    return read_prebuilt(project, sandbox) if is_plain and project.parent == ROMS else None


def _place_source(
    name: str, path: Path | None, project: Path, include_dirs: Sequence[Path]
) -> SourceFile:
    """A file is the library's or the project's, whichever folder is nearer, or else an -I's."""
    if path is None:
        return SourceFile(Root.GENERATED, name)
    own = [(Root.LIBRARY, LIBRARY), (Root.PROJECT, project)]
    if project.resolve().is_relative_to(LIBRARY):
        own.reverse()
    real = os.path.realpath(path)
    for root, folder in [*own, *((Root.INCLUDE, each) for each in include_dirs)]:
        if real.startswith(start := os.path.join(os.path.realpath(folder), "")):
            return SourceFile(root, real.removeprefix(start).replace(os.sep, "/"))
    return SourceFile(Root.INCLUDE, path.name)


def _to_entry(cart: Cart, sandbox: Sandbox) -> CacheEntry:
    notes = [asdict(note) for note in cart.notes]
    paths = {name: str(path) for name, path in cart.source_paths.items()}
    facts = [cart.title, cart.id, cart.author, cart.assets, notes, cart.stated_sources, paths]
    legend = cart.legend and cart.legend.to_json()
    blobs = {"rom": cart.rom, "label": cart.label or b"", "debug": cart.debug_bytes or b""}
    return CacheEntry([*facts, legend], blobs, sandbox.seen)


def _from_entry(entry: CacheEntry) -> Cart:
    title, cart_id, author, assets, notes, sources, paths, legend = entry.facts
    rom, label, debug = entry.blobs.values()
    return replace(
        Cart(rom, title, cart_id, author, label or None, debug),
        assets=tuple(Asset(*asset) for asset in assets),
        legend=legend_from(legend),
        notes=tuple(map(diagnostic_from, notes)),
        stated_sources=sources_from(sources),
        source_paths={name: Path(path) for name, path in paths.items()},
    )
