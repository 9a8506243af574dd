"""A project being edited: its open files, their one history, and saving them."""

import os
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from asm.diagnostics import Diagnostic, Failure, Location, failure
from asm.syntax.finder import Finder
from cart.assets.entry import Entry
from cart.build.manifest import MANIFEST
from cart.build.sandbox import Sandbox
from cart.load import SOURCE_SUFFIXES
from cart.sources import LIBRARY
from console.documents.buffer import Buffer, digest, is_inside
from console.documents.document import Document
from console.documents.history import UndoHistory, UndoStep
from console.documents.manifest import ManifestDocument
from console.documents.recovery import Recovery

D = TypeVar("D", bound=Document[Any])


class AssetName(NamedTuple):
    kind: str  # its table in cart.toml
    name: str

    @staticmethod
    def of(entry: Entry) -> "AssetName":
        return AssetName(entry.kind, entry.name)


class Project:
    """Making one takes up any work that an earlier run left unsaved."""

    def __init__(self, folder: Path, include_dirs: tuple[Path, ...] = ()) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.history = UndoHistory()
        self.changes = 0  # counts the times that a file has been changed or saved
        self._readable = (self.folder, LIBRARY, *include_dirs)
        self._buffers: dict[Path, Buffer] = {}  # by real path
        self._documents: dict[tuple[Path, type], Any] = {}  # by the path that was asked for
        self._sandbox: tuple[int, Sandbox] | None = None
        self._recovery = Recovery(self.folder)
        self.manifest = self.open(self.folder / MANIFEST, ManifestDocument)
        self._recover()

    # ---- Reading ----

    def open(self, path: Path, kind: type[D]) -> D:
        """The one document of a file, found as the build finds it. Quick enough for each redraw."""
        if (path, kind) not in self._documents:
            buffer = self._buffer(next(iter(Finder().matches(path)), path))
            if buffer.on_disk is None and not buffer.data:
                del self._buffers[buffer.path]
                raise failure(f"there is no file {buffer.name}", Location(str(path)))
            document = self._documents.setdefault((buffer.path, kind), kind(buffer, self.change))
            self._documents[path, kind] = document
        found: D = self._documents[path, kind]
        return found

    def assets(self) -> list[AssetName]:
        tables = self.manifest.parsed.tables
        return [AssetName(kind, name) for kind in tables for name in tables[kind]]

    def files(self, suffixes: Collection[str]) -> list[Path]:
        """The project's own, outside hidden folders."""
        found: list[Path] = []
        for parent, folders, names in os.walk(self.folder):
            folders[:] = [name for name in folders if not name.startswith(".")]
            found += [x for name in names if (x := Path(parent, name)).suffix.lower() in suffixes]
        return sorted(path for path in found if is_inside(path, self.folder) and path.is_file())

    def source_files(self) -> list[Path]:
        return self.files((*SOURCE_SUFFIXES, ".inc"))

    def entry(self, asset: AssetName) -> Entry:
        """As an importer is given it, reading unsaved contents in place of files."""
        manifest = self.manifest.parsed
        if (table := manifest.tables.get(asset.kind, {}).get(asset.name)) is None:
            raise failure(f"[{asset.kind}] has no {asset.name}")
        if not self._sandbox or self._sandbox[0] != self.changes:
            self._sandbox = self.changes, Sandbox(self._readable, self.unsaved_contents())
        return Entry(*asset, table, manifest, self._sandbox[1].fresh())

    @property
    def unsaved(self) -> list[Buffer]:
        return [buffer for buffer in self._buffers.values() if buffer.is_unsaved]

    @property
    def conflicts(self) -> list[Buffer]:
        return [buffer for buffer in self._buffers.values() if buffer.in_conflict]

    def unsaved_contents(self) -> dict[Path, bytes]:
        """For `Builds.request`."""
        return {buffer.path: buffer.data for buffer in self.unsaved}

    # ---- Changing ----

    def change(self, buffer: Buffer, data: bytes, label: str) -> None:
        if data != buffer.data:
            self.history.note(buffer, label)
            buffer.data = data
            self.changes += 1

    def end_step(self) -> None:
        """What has changed since the last call is undone together. The window calls this whenever
        no button is down and no field is being typed in.
        """
        self.history.end_step()

    def undo(self) -> UndoStep | None:
        self.changes += 1
        return self.history.undo()

    def redo(self) -> UndoStep | None:
        self.changes += 1
        return self.history.redo()

    def create(self, name: str, data: bytes) -> str:
        """Writes a new file at once, and returns its name, with a number if that one is taken."""
        path = wanted = self.folder / name
        for number in count(2):
            if not (os.path.lexists(path) or Finder().matches(path) or path in self._buffers):
                break
            path = wanted.with_stem(f"{wanted.stem}_{number}")
        buffer = Buffer(path, self.folder)
        buffer.data = data
        buffer.save()
        self.changes += 1
        return buffer.name

    def copy_of(self, document: Document[Any]) -> str:
        """Makes a file that can be edited, beside the original if that is in the project."""
        own = Path(document.buffer.name)
        own = Path(own.name) if ".." in own.parts else own
        suffix, data = document.editable_copy(self.folder / own.parent)
        return self.create(str(own.with_suffix(suffix)), data)

    def edit_a_copy(self, document: Document[Any], asset: AssetName) -> str:
        """Of an asset's file, which is read-only. The asset then uses the copy."""
        name = self.copy_of(document)
        self.manifest.set(*asset, "Edit a copy", file=name)
        return name

    # ---- The disk ----

    def save(self) -> None:
        """Saves all that it can, and then raises Failure for the rest."""
        self._follow_disk(thoroughly=True)
        faults: list[Diagnostic] = []
        for buffer in sorted(self.unsaved, key=lambda each: each is self.manifest.buffer):
            try:
                buffer.save()
                self.changes += 1
            except Failure as error:
                faults += error.diagnostics
        if faults:
            raise Failure(*faults)
        self.history.together.clear()
        self.keep_unsaved()

    def discard(self) -> None:
        """Goes back to what is on disk."""
        for buffer in self.unsaved:
            self.take_theirs(buffer)
        self._recovery.keep([])

    def poll(self) -> list[Buffer]:
        """Call it between steps. Returns the files that it has reloaded."""
        reloaded = self._follow_disk(thoroughly=False)
        self.keep_unsaved()
        return reloaded

    def keep_unsaved(self) -> None:
        self._recovery.keep(self.unsaved)

    def partners(self, buffer: Buffer) -> list[Buffer]:
        """The files whose unsaved changes were made in the same steps as its own, and need them."""
        self.end_step()
        group = {buffer}
        while more := {b for each in self.history.together if each & group for b in each} - group:
            group |= more
        return [each for each in self.unsaved if each in group and each is not buffer]

    def take_theirs(self, buffer: Buffer) -> None:
        """Its partners go back to what is on disk too. Undo brings back what the editor had."""
        for each in (buffer, *self.partners(buffer)):
            self.change(each, each.last_seen, f"Reload {buffer.name}")
            each.accept_disk()
        self.end_step()

    def keep_mine(self, buffer: Buffer) -> str:
        """The other program's version goes to a file beside it, whose name is returned."""
        own = Path(buffer.name)
        name = self.create(str(own.with_stem(f"{own.stem}_theirs")), buffer.last_seen)
        buffer.accept_disk()
        return name

    def _follow_disk(self, thoroughly: bool) -> list[Buffer]:
        reloaded = []
        for buffer in list(self._buffers.values()):
            with suppress(Failure, OSError):  # what cannot be read now is looked at again later
                if not buffer.look_at_disk(thoroughly=thoroughly):
                    continue
                if self._compare(buffer):
                    reloaded.append(buffer)
                elif buffer.on_disk is None and buffer.is_unsaved:
                    reloaded += self._follow_rename(buffer)
        return reloaded

    def _follow_rename(self, gone: Buffer) -> list[Buffer]:
        """Moves unsaved work to the same file under another name, if there is one."""
        for path in self.files({gone.path.suffix.lower()}):
            if path.stat().st_ino != gone.inode:
                continue
            moved = self._buffer(path)
            if not moved.is_unsaved and digest(moved.data) == gone.base:
                self.history.forget(gone)
                self.change(moved, gone.data, f"Changes to {gone.name}")
                self.end_step()
                gone.data = gone.last_seen
                return [moved]
        return []

    def _compare(self, buffer: Buffer) -> bool:
        """With a file that has changed. True if it is reloaded. One that has gone stays open."""
        if buffer.on_disk is None:
            buffer.in_conflict = False
        elif not buffer.is_unsaved or digest(buffer.on_disk) == buffer.base:
            buffer.accept_disk()
        elif digest(buffer.data) == buffer.base:
            self.history.forget(buffer)  # or Undo would take back another program's work
            buffer.data = buffer.on_disk
            buffer.accept_disk()
            self.changes += 1
            return True
        else:
            buffer.in_conflict = True
        return False

    def _buffer(self, path: Path) -> Buffer:
        Sandbox(self._readable).check(path)
        real = Path(os.path.realpath(path))
        if real not in self._buffers:
            self._buffers[real] = Buffer(real, self.folder)
        return self._buffers[real]

    def _recover(self) -> None:
        for copy in self._recovery.read():
            with suppress(Failure):
                buffer = self._buffer(self.folder / copy.name)
                self.change(buffer, copy.data, "Recover unsaved work")
                buffer.base = copy.base
                self._compare(buffer)
        self.end_step()
        self.history.together.clear()
