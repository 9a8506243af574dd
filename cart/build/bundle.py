"""All of a project's assets as assembly source and binary files, ready for the assembler."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from asm.diagnostics import Diagnostic, Failure
from cart.assets.entry import Entry
from cart.assets.imported import HARDWARE_PALETTES, MAX_IMAGES, Imported, Pixels, Ramp, RomBlock
from cart.assets.kinds import check_suffix, importer
from cart.build.cache import CacheEntry, DiskCache, diagnostic_from
from cart.build.manifest import Manifest
from cart.build.sandbox import Sandbox
from cart.cart import MAX_ROM_BYTES
from cart.hardware.video import IMAGE
from cart.progress import Progress

if TYPE_CHECKING:
    from cart.assets.images.colouring import Palette

SOURCE = "<cart.toml>"
LABEL = "<label>"
IMAGE_TABLE = "<images>"
SPARE = "    ; spare: "  # starts a line that only an editor's build assembles
MAX_ERRORS = 20
_NUMBER = re.compile(rb" equ (\d+)$", re.MULTILINE)
_SHARED_KINDS = ("samples", "skeletons", "motions")  # whose entries other importers look at

_Imports: TypeAlias = dict[tuple[str, str], tuple[Imported, Mapping[str, str]]]  # by kind and name


@dataclass
class Bundle:
    files: dict[str, bytes] = field(default_factory=dict)  # SOURCE, what it includes, and LABEL
    # Each block's kind and file, by label.
    origins: dict[str, tuple[str, str]] = field(default_factory=dict)
    # For each image from 1, the block that its address in IMAGE_TABLE counts from.
    image_blocks: list[str] = field(default_factory=list)
    notes: list[Diagnostic] = field(default_factory=list)
    # Each symbol's table and key in cart.toml. Both are "" for the build's own.
    owners: dict[str, tuple[str, str]] = field(default_factory=dict)

    def symbols_by_entry(self) -> dict[str, list[str]]:
        """But for the tracks of tunes and the like, whose labels end in __ and a number."""
        symbols: dict[str, list[str]] = {}
        for symbol, (kind, name) in self.owners.items():
            if kind and not re.search(r"__[a-z]*\d+$", symbol):
                symbols.setdefault(f"{kind}.{name}", []).append(symbol)
        for symbol in self.owners:
            if symbol.startswith("palette_") and self.origins.get(symbol) == ("palettes", ""):
                symbols.setdefault(f"palettes.{symbol.removeprefix('palette_')}", []).append(symbol)
        return symbols

    def for_editor(self, has_room: bool) -> dict[str, bytes]:
        """Its files, with constants that wait for the link, so that their uses can be patched.

        With `has_room`, each block that an editor may make longer has spare room after it.
        """
        source = _NUMBER.sub(rb" equ bus(\1)", self.files[SOURCE])
        return self.files | {SOURCE: source.replace(SPARE.encode(), b"") if has_room else source}

    def fill_image_table(self, rom: bytearray, bus_addresses: Mapping[str, int]) -> None:
        """Makes its addresses whole: far quicker than assembling each entry."""
        if not self.image_blocks:
            return
        table, address = bytearray(self.files[IMAGE_TABLE]), IMAGE.fields[0].type
        for at, label in zip(count(IMAGE.size, IMAGE.size), self.image_blocks):
            pixels = slice(at, at + address.size)
            table[pixels] = address.write(bus_addresses[label] + address.read(bytes(table[pixels])))
        rom[bus_addresses["images"] : bus_addresses["images"] + len(table)] = table


class Bundler:
    """Keeps each import of the latest manifest, with what it read, for the next build."""

    def __init__(self, cache: DiskCache) -> None:
        self._cache = cache
        self._key: object = None
        self._manifest: Manifest | None = None
        self._imports: _Imports = {}
        self._palettes: dict[str, Palette] = {}
        self._latest: tuple[Bundle, Mapping[str, str]] | None = None
        self._written: dict[str, _Written] = {}
        self._label: tuple[bytes, Mapping[str, str]] | None = None

    def bundle(self, manifest: Manifest, sandbox: Sandbox, progress: Progress | None) -> Bundle:
        """From the cache, unless the manifest or a file that an importer read has changed."""
        key = ("assets", str(manifest.path), sandbox.folders, manifest.text, manifest.tables)
        if key != self._key:
            self._imports = self._imports_for(manifest)
            self._palettes = self._palettes_for(manifest)
            self._key, self._manifest, self._latest = key, manifest, None
            self._written = self._written if self._palettes else {}
        if self._latest and sandbox.still_sees(self._latest[1]):
            return self._latest[0]
        own = sandbox.fresh()
        if not self._imports and (kept := self._cache.recall(key, own)):
            origins, image_blocks, owners, notes = kept.facts
            origins, owners = ({k: tuple(v) for k, v in x.items()} for x in (origins, owners))
            notes = [diagnostic_from(note) for note in notes]
            bundle = Bundle(dict(kept.blobs), origins, image_blocks, notes, owners)
        else:
            assets = _import_all(manifest, own, self._imports, progress)
            if assets:
                from cart.assets.images.colouring import make_palettes

                self._palettes = make_palettes(assets, self._cache.memo, self._palettes)
            bundle = _Writer(manifest, own, self._written).write(assets, self._palettes)
            if "label" in manifest.settings:
                bundle.files[LABEL] = self._label_png(manifest, own)
            if not sandbox.has_unsaved:
                notes = [asdict(note) for note in bundle.notes]
                facts = [bundle.origins, bundle.image_blocks, bundle.owners, notes]
                self._cache.store(key, CacheEntry(facts, bundle.files, own.seen))
        sandbox.seen |= own.seen
        self._latest = bundle, own.seen
        return bundle

    def _imports_for(self, new: Manifest) -> _Imports:
        """Those that a change to the manifest leaves good. A note holds its line there."""
        old = self._manifest
        if not old or _shared(old) != _shared(new):
            self._label = None
            return {}
        return {
            (kind, name): kept
            for (kind, name), kept in self._imports.items()
            if repr(old.tables[kind][name]) == repr(new.tables.get(kind, {}).get(name))
            and not kept[0].notes
        }

    def _palettes_for(self, new: Manifest) -> "dict[str, Palette]":
        """Likewise. Each is used only if it is filled from the same pictures."""
        old, declared = self._manifest, new.tables.get("palettes")
        if not (old and self._imports) or repr(old.tables.get("palettes")) != repr(declared):
            return {}
        return {name: palette for name, palette in self._palettes.items() if not palette.notes}

    def _label_png(self, manifest: Manifest, sandbox: Sandbox) -> bytes:
        from cart.assets.images.image_files import label_png

        if not (self._label and sandbox.still_sees(self._label[1])):
            own = sandbox.fresh()
            self._label = label_png(manifest.top(own)), own.seen
            sandbox.seen |= own.seen
        return self._label[0]

    def defaults(self, manifest: Manifest, sandbox: Sandbox, source: bytes) -> Bundle:
        """For a lone source file: the tables that every build has, but for those it defines."""
        from asm.syntax.parser import statements_of

        omitted = {
            statement.label.strip()
            for line in source.decode("utf-8-sig", "replace").splitlines()
            if "image" in line or "palette_" in line
            for statement in statements_of(0, line, frozenset(), False)
        }
        return _Writer(manifest, sandbox, {}, omitted).write([], {})


def _shared(manifest: Manifest) -> str:
    """What an importer may read besides its own entry. As text, since 1 equals 1.0 and true."""
    return repr((manifest.path, manifest.settings, [*map(manifest.tables.get, _SHARED_KINDS)]))


def _import_all(
    manifest: Manifest, sandbox: Sandbox, earlier: _Imports, progress: Progress | None
) -> list[tuple[Entry, Imported]]:
    entries = list(manifest.entries(sandbox))
    assets: list[tuple[Entry, Imported]] = []
    errors: list[Diagnostic] = []
    total = 0
    for done, entry in enumerate(entries):
        if progress:
            progress(0.8 * done / len(entries))  # the rest is palettes and assembly
        imported, seen = earlier.get((entry.kind, entry.name), (None, {}))
        try:
            if imported is None or not entry.sandbox.still_sees(seen):
                check_suffix(entry)
                imported = importer(entry.kind)(entry)
                earlier[entry.kind, entry.name] = imported, dict(entry.sandbox.seen)
        except Failure as error:
            errors += error.diagnostics
            if len(errors) >= MAX_ERRORS:
                break
            continue
        sandbox.seen |= entry.sandbox.seen
        assets.append((entry, imported))
        total += imported.least_bytes
        if total > MAX_ROM_BYTES:
            largest = sorted(assets, key=lambda asset: -asset[1].least_bytes)[:3]
            listed = ", ".join(f"{e.kind}.{e.name} ({i.least_bytes:,})" for e, i in largest)
            message = f"with this the assets pass the ROM's {MAX_ROM_BYTES:,} bytes"
            raise entry.error(message, help=f"the largest so far are {listed}")
    if errors:
        raise Failure(*errors)
    return assets


class _Written(NamedTuple):
    """A block's contents as source, with the colours of a palette."""

    block: RomBlock
    palette: "Palette | None"  # None if it has no colours
    lines: list[str]
    files: dict[str, bytes]


def _written(block: RomBlock, palette: "Palette") -> _Written:
    has_colours = any(isinstance(part, Pixels | Ramp) for part in block.parts)
    written = _Written(block, palette if has_colours else None, [], {})
    run = bytearray()  # neighbouring binary parts make one file
    for number, part in enumerate([*block.parts, ""]):
        if isinstance(part, Pixels):
            run += palette.pixels[part]
        elif isinstance(part, Ramp):
            run.append(palette.ramps[part])
        elif isinstance(part, bytes):
            run += part
        else:
            if run:
                written.files[name := f"<{block.label}.{number}>"] = bytes(run)
                written.lines.append(_incbin(name))
                run.clear()
            if part:
                written.lines.append(part if part.endswith(":") else f"    {part}")
    if spare := block.spare_bytes:  # rounded, so that a little growth leaves the whole the same
        label = block.label
        written.lines.append(f"{SPARE}{label}.spare: ds {2 * spare} - ($ - {label}) % {spare}")
    return written


def _incbin(name: str) -> str:
    return f'    incbin "{name}"'


class _Writer:
    def __init__(
        self,
        manifest: Manifest,
        sandbox: Sandbox,
        written: dict[str, _Written],
        omitted: Set[str] = frozenset(),
    ) -> None:
        self.written = written  # by label, from earlier builds too
        self.omitted = omitted
        self.top = manifest.top(sandbox)
        self.is_project = manifest.is_project
        self.bundle = Bundle()
        self.lines: list[str] = []
        self.images = bytearray(IMAGE.size)
        self.owners: dict[str, Entry] = {}

    def write(
        self, assets: Sequence[tuple[Entry, Imported]], filled: Mapping[str, "Palette"]
    ) -> Bundle:
        palettes = dict.fromkeys(HARDWARE_PALETTES, bytes(768))
        if assets:
            from cart.assets.images.colouring import palette_name

            for entry, imported in assets:
                self._asset(entry, imported, filled[palette_name(entry)])
            for name, palette in filled.items():
                palettes[name] = palette.to_bytes()
                self.bundle.notes += palette.notes
        for name, colours in palettes.items():
            self._table(f"palette_{name}", "palettes", colours, optional=not assets)
        self._table("images", "images", bytes(self.images), optional=not assets)
        self._constant(self.top, "image_count", len(self.images) // IMAGE.size)
        for name in dict.fromkeys(name for _, imported in assets for name in imported.features):
            self._constant(self.top, name, 1)
        if self.is_project:
            for name, mask in self.top.tile_attributes().items():
                self._constant(self.top, f"tile_{name}", mask)
        self.bundle.files[SOURCE] = "\n".join([*self.lines, ""]).encode()
        return self.bundle

    def _asset(self, entry: Entry, imported: Imported, palette: "Palette") -> None:
        self.bundle.notes += imported.notes
        for name, images in imported.images.items():
            self._constant(entry, name, len(self.images) // IMAGE.size)
            for image in images:
                self.images += image.record
                self.bundle.image_blocks.append(image.label)
            if len(self.images) > (MAX_IMAGES + 1) * IMAGE.size:
                raise entry.error(f"with this there are more than {MAX_IMAGES:,} images")
        for name, value in imported.constants.items():
            self._constant(entry, name, palette.ramps[value] if isinstance(value, Ramp) else value)
        file = entry.shown() if isinstance(entry.table.get("file"), str) else ""
        for block in imported.blocks:
            self.bundle.origins[block.label] = (entry.kind, file)
            self._block(entry, block, palette)

    def _block(self, entry: Entry, block: RomBlock, palette: "Palette") -> None:
        self._open(entry, block, optional=block.optional or block.section != "data")
        earlier = self.written.get(block.label)
        if not (earlier and earlier.block is block and earlier.palette in (None, palette)):
            earlier = self.written[block.label] = _written(block, palette)
        self.lines += earlier.lines
        self.bundle.files |= earlier.files

    def _table(self, label: str, kind: str, data: bytes, optional: bool) -> None:
        if label in self.omitted:
            return
        self.bundle.origins[label] = (kind, "")
        self._open(self.top, RomBlock(label, ()), optional)
        self.bundle.files[f"<{label}>"] = data
        self.lines.append(_incbin(f"<{label}>"))

    def _open(self, entry: Entry, block: RomBlock, optional: bool) -> None:
        self._claim(entry, block.label)
        options = [block.section, f"name {block.label}"]
        options += ["optional"] * optional
        self.lines += [f"    section {', '.join(options)}", f"{block.label}:"]

    def _constant(self, entry: Entry, name: str, value: int | str) -> None:
        self._claim(entry, name)
        if name not in self.omitted:
            self.lines.append(f"{name} equ {value}")

    def _claim(self, entry: Entry, symbol: str) -> None:
        if owner := self.owners.get(symbol):
            culprit, other = (entry, owner) if entry.kind else (owner, entry)
            rival = f"{other.kind}.{other.name}" if other.kind else "the build"
            raise culprit.error(f"{symbol} is also a symbol of {rival}", help="rename one")
        self.owners[symbol] = entry
        self.bundle.owners[symbol] = entry.kind, entry.name
