"""Puts changed assets in a ROM that is already linked.

Only their own sections are assembled. Whatever else names their symbols is patched.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

from asm.assembler import Program
from asm.debuginfo import DebugInfo, Section
from asm.link.revision import Reviser, Revision
from cart.build.bundle import LABEL, SOURCE, SPARE, Bundle
from cart.build.patching import leave_old_bytes
from cart.build.pieces import Outline, Piece, assemble_pieces, labels_in, names_in, only_file
from cart.build.revised_debug import with_pieces, with_symbols
from cart.cart import MAX_ROM_BYTES, Cart


@dataclass(frozen=True)
class Changes:
    """All that has been done to a program since it was linked, but for bytes changed in place."""

    reviser: Reviser
    numbers: Mapping[str, int] = field(default_factory=dict)
    labels: Mapping[str, int | None] = field(default_factory=dict)  # None for one that is gone
    pieces: Mapping[str, Piece] = field(default_factory=dict)
    rooms: Mapping[str, int] = field(default_factory=dict)  # the size that a section may grow to


@dataclass(frozen=True)
class Assembly:
    """What the assembler and the steps after it made of a bundle."""

    bundle: Bundle
    cart: Cart  # without its credits, which are the manifest's
    settings: object  # the assembler's, beyond the files
    seen: Mapping[str, str]  # a Sandbox's digests of the source files
    program: Program
    has_spare_room: bool
    outline: Outline | None = None  # of the bundle, once a stroke has needed it
    changes: Changes | None = None  # with any, the program's warnings may be out of date


class _NeedsAssembling(Exception):
    pass


def refilled(assembly: Assembly, bundle: Bundle, is_unsaved: bool) -> Assembly | None:
    """With another bundle in its ROM, or None if the whole program has to be assembled.

    A build of saved files shows warnings, so for that only bytes may change.
    """
    was, debug = assembly.bundle, assembly.cart.debug
    old = was.files
    files = {name for name, data in bundle.files.items() if old.get(name) != data} - {LABEL}
    is_in_place = SOURCE not in files and all(len(old[n]) == len(bundle.files[n]) for n in files)
    if not debug or bundle.owners != was.owners or assembly.program.reads_bytes:
        return None
    if not (is_unsaved or (is_in_place and not assembly.changes)):
        return None
    try:
        return _Refill(assembly, debug, bundle).run(files, is_in_place)
    except _NeedsAssembling:
        return None


class _Refill:
    def __init__(self, assembly: Assembly, debug: DebugInfo, bundle: Bundle) -> None:
        self.assembly, self.debug, self.bundle = assembly, debug, bundle
        self.rom = bytearray(assembly.cart.rom)
        old, new = assembly.bundle.files[SOURCE], bundle.files[SOURCE]
        self.old_outline = assembly.outline or Outline.of(old)
        self.outline = self.old_outline if new == old else Outline.of(new)
        addresses = debug.bus_addresses
        self.sections = {
            s.name: s for s in debug.sections if addresses.get(s.name) == s.bus_address
        }

    def run(self, files: Set[str], is_in_place: bool) -> Assembly:
        assembly, changes = self.assembly, self.assembly.changes
        owners = {name.strip("<>").partition(".")[0] for name in files - {SOURCE}}
        if is_in_place:
            rooms = {name: self.sections[name] for name in owners if name in self.sections}
            for name, piece in self._pieces(rooms, self.debug).items():
                self._write(rooms[name].bus_address, piece.data)
            cart = assembly.cart
        else:
            changes, cart = self._revise(
                changes or Changes(Reviser(assembly.program.remains)), owners
            )
        assert cart.debug
        self.bundle.fill_image_table(self.rom, cart.debug.bus_addresses)
        cart, origins = replace(cart, rom=bytes(self.rom)), self.bundle.origins
        if origins != assembly.bundle.origins:  # an entry has another file
            assets = (each._replace(file=origins[each.name][1]) for each in cart.assets)
            cart = replace(cart, assets=tuple(assets))
        return replace(
            assembly, bundle=self.bundle, cart=cart, outline=self.outline, changes=changes
        )

    def _revise(self, changes: Changes, owners: Set[str]) -> tuple[Changes, Cart]:
        """`owners` are the sections whose files have changed."""
        old, new, debug = self.old_outline, self.outline, self.debug
        numbers = dict(new.constants.items() - old.constants.items())
        reworded = {name for name, _ in new.texts.items() - old.texts.items()}
        if (
            [*old.constants, *old.texts] != [*new.constants, *new.texts]
            or not all(map(str.isdigit, numbers.values()))
            or any(_options(old.texts[name]) != _options(new.texts[name]) for name in reworded)
        ):
            raise _NeedsAssembling
        rooms = {
            name: self._room_for(self.sections[name], changes.rooms.get(name, 0))
            for name in sorted({*owners, *reworded} & self.sections.keys())
        }
        moved = {n: s.bus_address for n, s in rooms.items() if s[:3] != self.sections[n][:3]}
        changes = replace(
            changes,
            numbers={**changes.numbers, **{name: int(text) for name, text in numbers.items()}},
            labels={**changes.labels, **moved},
            rooms={**changes.rooms, **{name: room.size for name, room in rooms.items()}},
        )

        # The pieces need the new symbols, and then their own labels are known.
        revision = self._revision(changes, {*changes.pieces, *rooms})
        symbols = _news({**changes.numbers, **revision.symbols, **moved}, debug)
        for name, piece in changes.pieces.items():
            if piece.debug and name not in rooms and names_in(new.texts[name]) & symbols.keys():
                rooms[name] = self._room_for(self.sections[name], changes.rooms.get(name, 0))
        debug = with_symbols(debug, symbols, moved, rooms)
        pieces = self._pieces(rooms, debug)
        gone = dict.fromkeys(label for name in pieces for label in labels_in(old.texts[name]))
        labels = gone | {label: at for x in pieces.values() for label, at in x.labels.items()}
        changes = replace(
            changes, labels={**changes.labels, **labels}, pieces={**changes.pieces, **pieces}
        )
        final = self._revision(changes, changes.pieces.keys())
        if _news(final.symbols, debug):  # a constant follows a label that has moved in a piece
            raise _NeedsAssembling

        for address, data in final.patches.items():
            self._write(address, data)
        sections = {name: self._fill(rooms[name], piece.data) for name, piece in pieces.items()}
        debug = with_pieces(
            with_symbols(debug, {}, {}, sections),
            self.assembly.program.debug,
            self.bundle.files[SOURCE].decode(),
            changes.pieces,
            labels,
            final.references,
        )
        return changes, self._cart(debug, sections, bool(moved))

    def _revision(self, changes: Changes, replaced: Set[str]) -> Revision:
        if not (revision := changes.reviser.revise(changes.numbers, changes.labels, replaced)):
            raise _NeedsAssembling
        return revision

    def _room_for(self, section: Section, known_size: int) -> Section:
        """As large as it may be. Data that has outgrown that goes to the end of the ROM."""
        room = section._replace(size=max(section.size, known_size))
        file = only_file(self.outline.texts[section.name])
        if not file or (size := len(self.bundle.files[file])) <= room.size:
            return room
        start = len(self.rom)
        may_move = section.kind == "data" and self.assembly.has_spare_room
        if not may_move or start + 2 * size > MAX_ROM_BYTES:
            raise _NeedsAssembling
        self.rom += bytes(start + 2 * size - len(self.rom))
        return room._replace(bus_address=start, address=start, size=2 * size)

    def _pieces(self, rooms: Mapping[str, Section], debug: DebugInfo) -> dict[str, Piece]:
        files, texts, pieces = self.bundle.files, {}, {}
        for name, room in rooms.items():
            if file := only_file(text := self.outline.texts[name]):
                pieces[name] = Piece(files[file], {name: room.bus_address})
            else:
                texts[room] = text
        assembled = assemble_pieces(texts, files, debug, self.assembly.program.aliases)
        if assembled is None:
            raise _NeedsAssembling
        return pieces | assembled

    def _fill(self, room: Section, data: bytes) -> Section:
        """Returns the section as it now is. Spare room counts as part of it."""
        if not data or (len(data) != room.size and not self.assembly.has_spare_room):
            raise _NeedsAssembling
        self._write(room.bus_address, data.ljust(room.size, b"\0"))
        return room if SPARE in self.outline.texts[room.name] else room._replace(size=len(data))

    def _write(self, address: int, data: bytes) -> None:
        self.rom[address : address + len(data)] = data

    def _cart(self, debug: DebugInfo, sections: Mapping[str, Section], has_moves: bool) -> Cart:
        old = self.assembly.cart
        assets = [
            each._replace(start=now.bus_address, end=now.bus_address + now.size)
            if (now := sections.get(each.name))
            else each
            for each in old.assets
        ]
        return replace(
            old,
            debug_source=debug,
            assets=tuple(sorted(assets, key=lambda asset: asset.start)),
            left_behind=leave_old_bytes(self.rom, debug, old) if has_moves else old.left_behind,
        )


def _news(symbols: Mapping[str, int], debug: DebugInfo) -> dict[str, int]:
    return {name: now for name, now in symbols.items() if debug.symbols.get(name, now) != now}


def _options(text: str) -> str:
    return text.partition("\n")[0]
