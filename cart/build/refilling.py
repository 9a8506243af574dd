"""Puts changed assets in a ROM that is already linked.

Only their own sections are assembled. Whatever else names their symbols is patched.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field, replace

from asm.assembler import Assembler, Program
from asm.debuginfo import DebugInfo, Section
from asm.link.revision import Reviser, Revision
from cart.build.bundle import LABEL, SOURCE, SPARE, Bundle
from cart.build.patching import leave_old_bytes
from cart.build.pieces import Outline, Piece, assemble_pieces, labels_in, names_in, only_file
from cart.cart import MAX_ROM_BYTES, Cart
from cart.debug_changes import DebugChanges, NewSection


@dataclass(frozen=True)
class Changes:
    """All that has been done to a program since it was linked, but for bytes changed in place."""

    reviser: Reviser
    numbers: Mapping[str, int] = field(default_factory=dict)
    labels: Mapping[str, int | None] = field(default_factory=dict)  # None for one that is gone
    sections: Mapping[str, NewSection] = field(default_factory=dict)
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
    assembler: Assembler = field(default_factory=Assembler)  # of pieces, which repeat themselves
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
        numbers, reworded = _differences(self.old_outline, self.outline)
        rooms = {
            name: self._room_for(name, changes)
            for name in sorted({*owners, *reworded} & self.sections.keys())
        }
        moved = {n: s.bus_address for n, s in rooms.items() if s[:3] != self.sections[n][:3]}
        changes = replace(
            changes, numbers={**changes.numbers, **numbers}, labels={**changes.labels, **moved}
        )

        # The pieces need the new constants, and only then are their own labels known.
        derived = self._revision(changes, {*changes.sections, *rooms}).symbols
        constants = {**derived, **changes.numbers}
        news = self._news(constants | moved)
        for name in changes.sections.keys() - rooms.keys() if news else ():
            if names_in(self.outline.texts[name]) & news:
                rooms[name] = self._room_for(name, changes)
        pieces = self._pieces(rooms, _with(self.debug, constants, rooms))
        changes = self._with_pieces(changes, pieces)
        revision = self._revision(changes, changes.sections.keys())
        if any(
            constants.get(name) != revision.symbols[name] for name in self._news(revision.symbols)
        ):
            raise _NeedsAssembling  # a constant follows a label that has moved inside a piece
        for address, data in revision.patches.items():
            self._write(address, data)
        return changes, self._cart(changes, revision, bool(moved))

    def _news(self, symbols: Mapping[str, int]) -> set[str]:
        return {name for name, now in symbols.items() if self.debug.symbols.get(name, now) != now}

    def _with_pieces(self, changes: Changes, pieces: Mapping[str, Piece]) -> Changes:
        """Writes them in. Spare room counts as part of a section."""
        labels, sections, rooms = dict(changes.labels), dict(changes.sections), dict(changes.rooms)
        for name, (data, new) in pieces.items():
            room = new.section
            if not data or (len(data) != room.size and not self.assembly.has_spare_room):
                raise _NeedsAssembling
            self._write(room.bus_address, data.ljust(room.size, b"\0"))
            size = room.size if SPARE in self.outline.texts[name] else len(data)
            sections[name], rooms[name] = new._replace(section=room._replace(size=size)), room.size
            labels |= dict.fromkeys([*labels_in(self.old_outline.texts[name]), f"{name}.spare"])
            labels |= {label: room.bus_address + at for label, at in new.labels.items()}
        return replace(changes, labels=labels, sections=sections, rooms=rooms)

    def _revision(self, changes: Changes, replaced: Set[str]) -> Revision:
        if not (revision := changes.reviser.revise(changes.numbers, changes.labels, replaced)):
            raise _NeedsAssembling
        return revision

    def _room_for(self, name: str, changes: Changes) -> Section:
        """As large as it may be. Data that has outgrown that goes to the end of the ROM."""
        section, file = self.sections[name], only_file(self.outline.texts[name])
        room = section._replace(size=changes.rooms.get(name, section.size))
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
                pieces[name] = Piece.of_file(room, files[file])
            else:
                texts[room] = text
        assembled = assemble_pieces(
            self.assembly.assembler, texts, files, debug, self.assembly.program.aliases
        )
        if assembled is None:
            raise _NeedsAssembling
        return pieces | assembled

    def _write(self, address: int, data: bytes) -> None:
        self.rom[address : address + len(data)] = data

    def _cart(self, changes: Changes, revision: Revision, has_moves: bool) -> Cart:
        old, assets = self.assembly.cart, []
        for asset in old.assets:
            if new := changes.sections.get(asset.name):
                start = new.section.bus_address
                assets.append(asset._replace(start=start, end=start + new.section.size))
            else:
                assets.append(asset)
        constants = {**revision.symbols, **changes.numbers}
        debug_changes = DebugChanges(
            SOURCE,
            self.bundle.files[SOURCE].decode(),
            {name: value for name, value in constants.items() if name in self.debug.symbols},
            changes.sections,
            frozenset(changes.labels),
            revision.references,
        )
        assets.sort(key=lambda asset: asset.start)
        cart = replace(old, assets=tuple(assets), debug_changes=debug_changes)
        if has_moves and cart.debug:
            return replace(cart, left_behind=leave_old_bytes(self.rom, cart.debug, old))
        return cart


def _differences(old: Outline, new: Outline) -> tuple[dict[str, int], set[str]]:
    """The constants that have other values, and the sections that have other statements."""
    numbers = dict(new.constants.items() - old.constants.items())
    reworded = {name for name, _ in new.texts.items() - old.texts.items()}
    if (
        [*old.constants, *old.texts] != [*new.constants, *new.texts]
        or not all(map(str.isdigit, numbers.values()))
        or any(_options(old.texts[name]) != _options(new.texts[name]) for name in reworded)
    ):
        raise _NeedsAssembling
    return {name: int(text) for name, text in numbers.items()}, reworded


def _options(text: str) -> str:
    return text.partition("\n")[0]


def _with(
    debug: DebugInfo, constants: Mapping[str, int], rooms: Mapping[str, Section]
) -> DebugInfo:
    """Enough to assemble pieces beside."""
    return replace(
        debug,
        symbols={**debug.symbols, **{n: v for n, v in constants.items() if n in debug.symbols}},
        bus_addresses={**debug.bus_addresses, **{n: s.bus_address for n, s in rooms.items()}},
        sections=tuple(sorted({*debug.sections, *rooms.values()}, key=lambda s: s.bus_address)),
    )
