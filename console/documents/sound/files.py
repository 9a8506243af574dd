"""The files of a project's tunes and effects. `cart.assets.audio.editing` changes their text."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from asm.diagnostics import Failure, Location, failure
from cart.assets.audio import MIDI_SUFFIXES
from cart.assets.audio.editing import effects, presets
from cart.assets.audio.editing.sheet import TUNE, Part, Sheet
from cart.assets.audio.editing.source import MmlSource, Splice, without_comments
from cart.assets.audio.editing.tracks import NEW_TUNE
from cart.assets.entry import Entry
from cart.assets.project import Decoded
from console.documents.document import Document
from console.documents.project import AssetName, Project

_INCLUDE = re.compile(r'\binclude\s*"[^"]*"', re.IGNORECASE)


class MmlDocument(Document[bytes]):
    def decode(self, data: bytes) -> bytes:
        return data

    def encode(self, value: bytes) -> bytes:
        return value


class MidiDocument(MmlDocument):
    """Its value is the MML that the build makes of it."""

    _loop: bool | None = None

    def follow(self, entry: Entry) -> None:
        loop = entry.flag("loop") if "loop" in entry else None
        if loop != self._loop:
            self._loop, self._decoded = loop, None

    def decode(self, data: bytes) -> bytes:
        from cart.assets.audio.midi.notation import transcribe
        from cart.assets.audio.midi.song import Unplayable

        try:
            return transcribe(data, self._loop).mml.encode()
        except Unplayable as error:
            raise failure(str(error), Location(self.buffer.name)) from None

    def lossy(self) -> str:
        return "MIDI is played as MML, and cannot be written back"

    def editable_copy(self, folder: Path) -> tuple[str, bytes]:
        return ".mml", self.value


class SoundFiles:
    """Keeps each parsed file and played sheet until the project changes."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._changes = -1
        self._sources: dict[Path, MmlSource] = {}
        self._sheets: dict[tuple[Path, Part], Sheet] = {}

    def document(self, entry: Entry, path: Path | None = None) -> MmlDocument:
        """Of the entry's file, or of one that it includes."""
        path = path or entry.path()
        if path.suffix.lower() not in MIDI_SUFFIXES:
            return self.project.open(path, MmlDocument)
        document = self.project.open(path, MidiDocument)
        document.follow(entry)
        return document

    def source(self, entry: Entry, path: Path | None = None) -> MmlSource:
        self._forget_old()
        document = self.document(entry, path)
        path = document.buffer.path
        if path not in self._sources:

            def find(included: Path) -> tuple[Path, bytes]:
                found = self.project.open(included, MmlDocument)  # so that the disk is watched
                return found.buffer.path, found.value

            samples = entry.manifest.tables.get("samples", {})
            self._sources[path] = MmlSource(path, document.value, find, samples)
        return self._sources[path]

    def sheet(self, entry: Entry, part: Part, path: Path | None = None) -> Sheet:
        source = self.source(entry, path)
        if (source.path, part) not in self._sheets:
            self._sheets[source.path, part] = Sheet(source, part)
        return self._sheets[source.path, part]

    def commit(self, entry: Entry, edited: Sheet | MmlSource, label: str) -> None:
        source = edited.source if isinstance(edited, Sheet) else edited
        _ = source.score  # text that cannot be read is never kept
        data = source.data
        if isinstance(edited, Sheet) and edited.part == TUNE and (tune := edited.performance):
            data = Decoded(data, lambda: (source.score, tune, source.included))
        self.document(entry, source.path).edit(data, label)
        self._forget_old()
        self._sources[source.path] = source
        if isinstance(edited, Sheet):
            self._sheets[source.path, edited.part] = edited

    def splice(self, entry: Entry, path: Path, splice: Splice, label: str) -> None:
        """In the entry's file or one that it includes, which may make no sense by itself."""
        whole, edited = self.source(entry), self.source(entry, path).edited([splice])
        if edited.path == whole.path:
            self.commit(entry, edited, label)
            return

        def find(included: Path) -> tuple[Path, bytes]:
            real, data = whole.find(included)
            return real, edited.data if real == edited.path else data

        _ = replace(whole, find=find).score
        self.document(entry, path).edit(edited.data, label)

    def edit_a_copy(self, entry: Entry) -> str:
        asset = AssetName.of(entry)
        name = self.project.edit_a_copy(self.document(entry), asset)
        self.project.manifest.set(*asset, "Edit a copy", loop=None)  # the MML has its own mark
        return name

    def _forget_old(self) -> None:
        if self._changes != self.project.changes:
            self._changes, self._sources, self._sheets = self.project.changes, {}, {}


def new_tune(project: Project, name: str) -> AssetName:
    """It includes any files of instruments and patterns that the first tune beside it does."""
    folder, data = project.folder / _folder(project), NEW_TUNE.encode()
    tunes = (project.entry(asset) for asset in project.assets() if asset.kind == "music")
    if beside := next((entry for entry in tunes if entry.path().parent == folder), None):
        with suppress(Failure):
            source = SoundFiles(project).source(beside)
            if all(source.holds(block.place) for block in source.score.tune.blocks):
                found = _INCLUDE.findall(without_comments(source.text))
                wanted = replace(source, data="\n".join([*found, NEW_TUNE]).encode())
                data = Sheet(wanted).source.data  # which fails if they do not suit it
    return _added(project, AssetName("music", name), data)


def new_effects(project: Project, name: str) -> AssetName:
    """A file with one effect of the same name."""
    empty = MmlSource(project.folder, b"", lambda path: (path, b""))
    made = effects.add_effect(empty, name, presets.PRESETS.get(name, presets.coin)(Random()))
    _check_effect_name(SoundFiles(project), name)
    return _added(project, AssetName("effects", name), made.source.data)


def renamed_effect(files: SoundFiles, sheet: Sheet, name: str) -> Sheet:
    _check_effect_name(files, name)
    return effects.rename_effect(sheet, name)


def effect_symbols(old: str, new: str) -> dict[str, str]:
    """What each symbol becomes when an effect is renamed."""
    return {f"sfx_{old.lower()}{end}": f"sfx_{new.lower()}{end}" for end in ("", "_frames")}


def _check_effect_name(files: SoundFiles, name: str) -> None:
    if name.lower() in effect_names(files):
        raise failure(f"there is already an effect called {name}")


def effect_names(files: SoundFiles) -> set[str]:
    """Those of every file, since each makes a symbol sfx_NAME."""
    names = set()
    for asset in files.project.assets():
        if asset.kind == "samples":
            names.add(asset.name.lower())
        elif asset.kind == "effects":
            with suppress(Failure):
                names |= set(files.source(files.project.entry(asset)).score.effects or [asset.name])
    return names


def _added(project: Project, asset: AssetName, data: bytes) -> AssetName:
    project.manifest.check_new_name(*asset)
    name = project.create(str(_folder(project) / f"{asset.name}.mml"), data)
    project.manifest.add(*asset, file=name)
    return asset


def _folder(project: Project) -> Path:
    """Where the project's sound is."""
    others = (project.entry(each) for each in project.assets() if each.kind in ("music", "effects"))
    folders = (Path(entry.shown()).parent for entry in others)
    return next((each for each in folders if ".." not in each.parts), Path("audio"))
