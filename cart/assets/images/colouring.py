"""Filling each palette from the assets that share it, and turning their colours into indices."""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

import numpy as np

from asm.diagnostics import Diagnostic, did_you_mean
from cart.assets.entry import Entry
from cart.assets.images.pictures import Array, distinct, pack, unpack
from cart.assets.images.quantise import channels, choose_colours, dither, nearest
from cart.assets.imported import HARDWARE_PALETTES, Imported, Pixels, Ramp, Rgb
from cart.assets.project import Memo

_PIECE = 1 << 15  # pixels


class Palette:
    """Fixed colours go in first, then ramps, and then the colours of pictures."""

    def __init__(self, name: str, memo: Memo) -> None:
        self.name = name
        self._memo = memo
        self.filled_from: list[object] = []
        self.colours: dict[int, Rgb] = {}
        self.ramps: dict[Ramp, int] = {}
        self.pixels: dict[Pixels, bytes] = {}
        self.notes: list[Diagnostic] = []
        self._colours_in: dict[Pixels, Array] = {}

    def to_bytes(self) -> bytes:
        return bytes(chain.from_iterable(map(self.colours.get, range(256), repeat((0, 0, 0)))))

    def fill(self, users: Sequence[tuple[Entry, Imported]], earlier: "Palette | None") -> None:
        """What an earlier one found out about the same pictures is used again."""
        self.filled_from = _colour_sources(users)
        self._fix(users)
        pictures: dict[Pixels, Entry] = {}
        for entry, imported in users:
            for item in imported.coloured_items:
                if isinstance(item, Pixels):
                    pictures.setdefault(item, entry)
                elif item not in self.ramps:
                    self.ramps[item] = self._place(entry, item)
        if pictures:
            self._take(pictures, earlier or self)

    def _fix(self, users: Sequence[tuple[Entry, Imported]]) -> None:
        owners: dict[int, Entry] = {}
        for entry, imported in users:
            for index, colour in imported.fixed_colours.items():
                owner, held = (
                    owners.setdefault(index, entry),
                    self.colours.setdefault(index, colour),
                )
                if index and held != colour:
                    raise entry.error(
                        f"it needs #{bytes(colour).hex()} at index {index} of palette {self.name}, "
                        f"where {owner.kind}.{owner.name} has #{bytes(held).hex()}",
                        help="give them the same palette in your editor, or different ones here",
                    )

    def _place(self, entry: Entry, ramp: Ramp) -> int:
        """Where the ramp already is, or else the first place that has room."""
        starts = range(1, 257 - len(ramp.colours))
        for may_add in (False, True):
            for start in starts:
                if all(
                    self.colours.get(index, colour if may_add else None) == colour
                    for index, colour in enumerate(ramp.colours, start)
                ):
                    self.colours.update(enumerate(ramp.colours, start))
                    return start
        raise entry.error(
            f"palette {self.name} has no room for {len(ramp.colours)} more colours side by side",
            help="use fewer colours, or another palette",
        )

    def _take(self, pictures: dict[Pixels, Entry], earlier: "Palette") -> None:
        arrays = {item: np.frombuffer(item.rgba, "<u4") for item in pictures}
        free = [index for index in range(1, 256) if index not in self.colours]
        held = self._packed()[1]
        known = earlier._colours_in
        self._colours_in = {
            x: known[x] if x in known else _opaque_colours(arrays[x]) for x in arrays
        }
        wanted = _opaque_colours(np.concatenate([*self._colours_in.values()]))
        new = wanted[~np.isin(wanted, held)]
        inexact: list[Pixels] = []
        if len(new) > len(free):
            new, inexact = _quantised(arrays, held, len(free), self._memo)
            self.notes.append(self._quantised_note([pictures[i] for i in inexact], len(wanted)))
        self.colours.update(zip(free, map(unpack, new.tolist()), strict=False))

        indices, colours = self._packed()
        centres = channels(colours)
        lookup = np.zeros(1 << 25, np.uint8)  # by colour and one bit of alpha; mostly untouched
        if len(wanted):
            lookup[wanted & 0x1FFFFFF] = indices[nearest(channels(wanted), centres)]
        is_same = earlier.colours == self.colours and not (earlier.notes or self.notes)
        for item, array in arrays.items():
            if is_same and item in earlier.pixels:
                self.pixels[item] = earlier.pixels[item]
            elif item.dither_width and item in inexact:
                found = indices[dither(array.reshape(-1, item.dither_width), centres)]
                self.pixels[item] = (found * (array != 0)).tobytes()
            else:
                self.pixels[item] = _looked_up(lookup, array)

    def _packed(self) -> tuple[Array, Array]:
        """The indices that can be drawn, and their colours."""
        indices = sorted(self.colours.keys() - {0})
        colours = [pack(self.colours[index]) for index in indices]
        return np.array(indices, np.uint8), np.array(colours, np.uint32)

    def _quantised_note(self, entries: list[Entry], count: int) -> Diagnostic:
        others = list(dict.fromkeys(f"{entry.kind}.{entry.name}" for entry in entries))[1:]
        also = ", ".join(others[:4]) + (f" and {len(others) - 4} more" if others[4:] else "")
        return entries[0].note(
            f"quantised{f', with {also}' if others else ''}: the pictures of palette {self.name} "
            f"have {count:,} colours, more than it has room for"
        )


def make_palettes(
    assets: Sequence[tuple[Entry, Imported]], memo: Memo, earlier: Mapping[str, Palette] = {}
) -> dict[str, Palette]:
    """Of the `earlier` ones, any whose pictures are the same is used again."""
    users: dict[str, list[tuple[Entry, Imported]]] = {name: [] for name in HARDWARE_PALETTES}
    users |= {palette_name(entry): [] for entry, _ in assets if _declares(entry)}
    copies = {e.name: e for e, _ in assets if e.kind == "palettes" and "copy" in e}
    for entry, imported in assets:
        name = palette_name(entry)
        if name not in users:
            help = did_you_mean(name, users) or f"use 0 to 3, or add {name} = {{}} to [palettes]"
            raise entry.error(f"there is no palette {name}", "palette", help=help)
        if name in copies and (imported.fixed_colours or imported.coloured_items):
            raise entry.error(f"palette {name} is a copy, so it takes no colours", "palette")
        users[name].append((entry, imported))
    palettes = {name: Palette(name, memo) for name in users}
    for name, palette in palettes.items():
        if name in earlier and earlier[name].filled_from == _colour_sources(users[name]):
            palettes[name] = earlier[name]
        else:
            palette.fill(users[name], earlier.get(name))
    for name, entry in copies.items():
        original = str(entry.value("copy", None, (int, str), "a palette's number or name"))
        if original not in palettes or original in copies:
            message = f"there is no palette {original} with colours of its own to copy"
            raise entry.error(message, "copy", help=did_you_mean(original, users.keys() - copies))
        palettes[name].colours = _tinted(entry, palettes[original].colours)
    return palettes


def palette_name(entry: Entry) -> str:
    if _declares(entry):
        return entry.name
    return str(entry.value("palette", 0, (int, str), "0 to 3, or a palette's name"))


def _colour_sources(users: Sequence[tuple[Entry, Imported]]) -> list[object]:
    return [(imported.fixed_colours, imported.coloured_items) for _, imported in users]


def _declares(entry: Entry) -> bool:
    return entry.kind == "palettes" or entry.table.get("palette") == "own"


def _looked_up(lookup: Array, pixels: Array) -> bytes:
    """In pieces, since NumPy widens all the indices first."""
    pieces = (pixels[at : at + _PIECE] for at in range(0, len(pixels), _PIECE))
    return b"".join(lookup.take(piece & 0x1FFFFFF).tobytes() for piece in pieces)


def _opaque_colours(pixels: Array) -> Array:
    """Each once, in ascending order."""
    colours = distinct(pixels)
    return colours.compress(colours != 0)


def _quantised(
    arrays: dict[Pixels, Array], held: Array, room: int, memo: Memo
) -> tuple[Array, list[Pixels]]:
    """Colours for `room` places, and the pictures that will not be exact.

    The pictures with the fewest colours stay exact, in up to half of the room, so that adding a
    photograph does not change the sprites.
    """
    exact: set[int] = set()
    rough = set()
    needs = {
        item: np.setdiff1d(_opaque_colours(array), held, True) for item, array in arrays.items()
    }
    for item in sorted(needs, key=lambda item: len(needs[item])):
        if len(needs[item]) <= room and len(both := exact | {*needs[item].tolist()}) <= room // 2:
            exact = both
        else:
            rough.add(item)
    inexact = [item for item in arrays if item in rough]
    chosen = np.array(sorted(exact), np.uint32)
    if room:
        pixels = np.concatenate([arrays[item] for item in inexact])
        pixels = pixels[~np.isin(pixels, np.concatenate([np.zeros(1, np.uint32), held, chosen]))]
        chosen = np.concatenate([chosen, choose_colours(pixels, room - len(chosen), memo)])
    return chosen, inexact


def _tinted(entry: Entry, colours: dict[int, Rgb]) -> dict[int, Rgb]:
    if "tint" not in entry:
        return colours
    tint, percent = entry.colour("tint"), entry.integer("amount", 0, 100, 100)
    tinted = {}
    for index, colour in colours.items():
        red, green, blue = (
            (own * (100 - percent) + other * percent + 50) // 100
            for own, other in zip(colour, tint, strict=True)
        )
        tinted[index] = (red, green, blue)
    return tinted
