"""Building a cart: a manifest's assets and its source, through the assembler, in a sandbox."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from asm.diagnostics import Failure, Location, failure
from cart.build import cache
from cart.build.bundle import LABEL, SOURCE, bundle_assets, bundle_defaults
from cart.build.manifest import Manifest
from cart.build.save_layout import add_save_directory
from cart.cart import Asset, Cart
from cart.progress import Progress
from cart.build.sandbox import Sandbox

ROMS = Path(__file__).resolve().parents[2] / "roms"
LIBRARY = ROMS / "lib"

_built: set[str] = set()  # the keys of what this process has built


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

    def sandbox(self) -> Sandbox:
        return Sandbox([self.manifest.folder, LIBRARY, *self.include_dirs])


def build(recipe: Recipe, progress: Progress | None = None, fresh: bool = False) -> Cart:
    """From the cache, unless `fresh` or something that went into the cart has changed."""
    sandbox = recipe.sandbox()
    key = repr(("cart", recipe, sandbox.folders))
    if not fresh and (record := cache.recall(key, sandbox)):
        cart = _from_record(record)
    else:
        cart = _assemble(recipe, sandbox, progress)
        # Writing out debug info takes time that someone watching for a change would notice.
        if key not in _built:
            cache.store(key, _to_record(cart, sandbox))
    _built.add(key)
    files = [str(recipe.manifest.path)] * recipe.manifest.is_project + sandbox.files()
    inputs = tuple(dict.fromkeys(Path(name).absolute() for name in files))
    return replace(cart, origin=recipe.origin.resolve(), inputs=inputs)


def _assemble(recipe: Recipe, sandbox: Sandbox, progress: Progress | None) -> Cart:
    from asm.assembler import assemble
    from cart.build.hints import advised, unused_attributes
    from cart.memory_map import MEMORY_MAP
    from cart.hardware.emit import koma_inc

    manifest, top = recipe.manifest, recipe.manifest.top(sandbox)
    title, cart_id, author = manifest.credits(sandbox, recipe.origin)
    main = recipe.main or manifest.main(sandbox)
    generated = {manifest.folder / name: text for name, text in recipe.generated.items()}
    source = generated.get(main) or top.read(main)
    if not source.strip():
        raise failure("this file is empty, so it makes an empty ROM", Location(str(main)))
    if manifest.is_project or manifest.tables:
        bundle = bundle_assets(manifest, sandbox, progress)
    else:
        bundle = bundle_defaults(manifest, sandbox, source)
    if progress:
        progress(0.9)
    try:
        program = assemble(
            main,
            include_dirs=[*recipe.include_dirs, LIBRARY],
            defines=recipe.defines,
            memory_map=MEMORY_MAP,
            read=lambda path: generated[path] if path in generated else sandbox.read(path),
            builtins={**bundle.files, "koma.inc": koma_inc().encode()},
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
    cart = Cart(bytes(rom), title, cart_id, author, label, debug, assets)
    notes = (*bundle.notes, *program.diagnostics, *unused_attributes(cart, manifest, sandbox))
    return replace(cart, notes=(*notes, *save_notes))


def _to_record(cart: Cart, sandbox: Sandbox) -> cache.Record:
    facts = [cart.title, cart.id, cart.author, cart.assets, [asdict(note) for note in cart.notes]]
    blobs = {"rom": cart.rom, "label": cart.label or b"", "debug": cart.debug_bytes or b""}
    return cache.Record(facts, blobs, sandbox.seen)


def _from_record(record: cache.Record) -> Cart:
    title, cart_id, author, assets, notes = record.facts
    rom, label, debug = record.blobs.values()
    assets = tuple(Asset(*asset) for asset in assets)
    notes = tuple(map(cache.diagnostic_from, notes))
    return Cart(rom, title, cart_id, author, label or None, debug, assets, notes=notes)
