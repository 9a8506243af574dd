"""Renaming or duplicating an asset, and importing a file as one."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product
from pathlib import Path

from asm.diagnostics import Location, failure
from asm.syntax.tokens import TokenKind, tokens
from cart.assets.audio.editing.sheet import Part, Sheet
from cart.assets.entry import Entry
from cart.assets.images.image_files import MAX_PHOTOGRAPH_PIXELS, frame_count, opened
from cart.assets.imported import MAX_IMAGE_SIZE
from cart.assets.kinds import REMEDY_OF_SUFFIX, TABLES_OF_SUFFIX, importer
from cart.assets.names import latin_word
from cart.build.sandbox import Sandbox
from cart.hardware.video import HEIGHT, WIDTH
from console.documents.buffer import is_inside
from console.documents.document import TextDocument
from console.documents.project import AssetName, Project
from console.documents.sound.files import SoundFiles, effect_symbols, renamed_effect

_REFERENCES = {"palettes": ("palette", "copy"), "skeletons": ("skeleton",)}  # keys that name one
_FOLDERS = {"maps": "maps", "data": "data", "meshes": "models"} | dict.fromkeys(
    ("music", "effects", "samples"), "audio"
)


def rename_asset(asset: AssetName, project: Project, name: str) -> AssetName:
    """Its symbols are renamed in the project's source too, and its name in other entries."""
    if name == asset.name:
        return asset
    project.manifest.check_new_name(asset.kind, name)
    entry, label = project.entry(asset), f"Rename {asset.name}"
    pairs = zip(_symbols(entry), _symbols(replace(entry, name=name)), strict=True)
    symbols = {old: new for old, new in pairs if old != new}
    namesake = _renamed_namesake(project, entry, name)
    project.manifest.rename(*asset, name)
    if namesake:
        SoundFiles(project).commit(entry, namesake, label)
        symbols |= effect_symbols(asset.name, name)
    for other, key in product(project.assets(), _REFERENCES.get(asset.kind, ())):
        if str(project.entry(other).table.get(key)) == asset.name:
            project.manifest.set(*other, label, **{key: name})
    rename_symbols(project, symbols, label)
    return AssetName(asset.kind, name)


def duplicate_asset(asset: AssetName, project: Project, name: str) -> AssetName:
    """It has a file of its own beside the original's, and shares the files that that one names."""
    project.manifest.check_new_name(asset.kind, name)
    entry, keys = project.entry(asset), dict(project.entry(asset).table)
    namesake = _renamed_namesake(project, entry, name)
    if not namesake and (shared := {*_symbols(entry)} & {*_symbols(replace(entry, name=name))}):
        help = "duplicate its effects in the Sound workspace"
        raise failure(f"a copy of {asset.name} would define {min(shared)} again", help=help)
    if isinstance(keys.get("file"), str):
        data = namesake.source.data if namesake else entry.read()
        keys["file"] = project.create(str(Path(entry.shown()).with_stem(name)), data)
    project.manifest.add(asset.kind, name, **keys)
    return AssetName(asset.kind, name)


def _renamed_namesake(project: Project, entry: Entry, name: str) -> Sheet | None:
    """A file's only effect follows its entry's name, if it has that name now."""
    if entry.kind != "effects" or name.lower() == (old := entry.name.lower()):
        return None
    source = (files := SoundFiles(project)).source(entry)
    if [*source.score.effects] != [old] or not source.holds(source.defined("effect")[old].place):
        return None
    return renamed_effect(files, Sheet(source, Part("effect", old)), name)


def rename_symbols(project: Project, symbols: dict[str, str], label: str) -> None:
    """In the project's source and tests. `symbols` gives the new name for each old one."""
    for path in project.source_files():
        document = project.open(path, TextDocument)
        if not document.read_only and any(symbol in document.value for symbol in symbols):
            lines = (_renamed(line, symbols) for line in document.value.split("\n"))
            document.edit("\n".join(lines), label)


def import_file(project: Project, path: Path) -> AssetName:
    """A file from outside the project is copied in, with the files that it names."""
    path, suffix = Path(os.path.realpath(path)), path.suffix.lower()
    if suffix in REMEDY_OF_SUFFIX:
        raise failure(f"{suffix} files cannot be imported", help=REMEDY_OF_SUFFIX[suffix])
    if not path.is_file():
        raise failure(f"{path.name} is not a file", Location(str(path)))
    # The user chose this file, and a map's tile sets are usually in a folder beside its own.
    sandbox = Sandbox([project.folder, path.parent.parent])
    word = latin_word(path.stem) or "asset"
    entry = Entry("", word, {"file": str(path)}, project.manifest.parsed, sandbox)
    kind, keys = _table_for(entry, TABLES_OF_SUFFIX.get(suffix, ("data",))[0])
    importer(kind)(replace(entry, kind=kind, table={**entry.table, **keys}))
    taken = project.manifest.parsed.tables.get(kind, {})
    name = next(each for each in _numbered(word) if each not in taken)
    if is_inside(path, project.folder):
        file = path.relative_to(project.folder).as_posix()
    else:
        file = _copy_in(project, path, sandbox, _FOLDERS.get(kind, "art"), name)
    project.manifest.add(kind, name, file=file, **keys)
    return AssetName(kind, name)


def _numbered(word: str) -> Iterator[str]:
    yield word
    yield from (f"{word}_{number}" for number in count(2))


def _table_for(entry: Entry, likeliest: str) -> tuple[str, dict[str, object]]:
    """A picture's is guessed from its frames and its size."""
    if likeliest != "sprites":
        return likeliest, {}
    with opened(entry, None, MAX_PHOTOGRAPH_PIXELS) as image:
        (width, height), frames = image.size, frame_count(image)
    if height <= 64 and width > 2 * height and width % height == 0 and frames == 1:
        return "sprites", {"size": height}
    if max(width, height) <= MAX_IMAGE_SIZE:
        return "animations" if frames > 1 else "sprites", {}
    return "bitmaps", {"fit": [WIDTH, HEIGHT]} if max(width, height) > 1024 else {}


def _copy_in(project: Project, path: Path, sandbox: Sandbox, folder: str, name: str) -> str:
    """Several files go to a new folder, where they keep their places and so find each other."""
    read = {Path(os.path.normpath(each)) for each in sandbox.files()}
    if len(read) > 1:
        top = Path(os.path.commonpath(read))
        names = (f"{folder}/{each}" for each in _numbered(name))
        folder = next(each for each in names if not os.path.lexists(project.folder / each))
    else:
        top = path.parent
    made = {
        each: project.create(f"{folder}/{each.relative_to(top).as_posix()}", sandbox.read(each))
        for each in read
    }
    return made[path]


def _symbols(entry: Entry) -> list[str]:
    imported = importer(entry.kind)(entry)
    has_palette = entry.kind == "palettes" or entry.table.get("palette") == "own"
    labels = (block.label for block in imported.blocks)
    return [
        *imported.constants,
        *imported.images,
        *labels,
        *[f"palette_{entry.name}"] * has_palette,
    ]


def _renamed(line: str, symbols: dict[str, str]) -> str:
    for token in reversed(list(tokens(line))):
        if token.kind is TokenKind.WORD and token.text in symbols:
            line = line[: token.start] + symbols[token.text] + line[token.start + len(token.text) :]
    return line
