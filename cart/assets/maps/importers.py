"""[maps]: a Tiled map as cells, a tile set with attributes, and spawn tables."""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from asm.diagnostics import Diagnostic, did_you_mean, printable
from cart.assets.entry import SYMBOL, Entry, as_word
from cart.assets.images.layers import layer_record
from cart.assets.images.pictures import PICTURE_KEYS, as_part
from cart.assets.imported import SECTIONS, Imported, Rgb, RomBlock
from cart.assets.maps.cells import Cutter
from cart.assets.maps.tiled import MapObject, ObjectLayer, TiledMap, property_name

# A layer may not take these for its label: map_NAME_tiles is the tile set.
RESERVED = (
    *("", "width", "height", "background_colour", "layer"),
    *("tiles", "attributes", "tile_size", "tile_count", "object_size"),
)
SHAPE_FIELDS = ("width", "height", "angle", "flip_x", "flip_y")
MAX_FIELDS = 32
LETTER = re.compile(r"[^\W_]")  # or digit, in any script


def import_map(entry: Entry) -> Imported:
    entry.allow(*PICTURE_KEYS, "tile_size", "spawn", "fields", "order", "section")
    with entry.reading("a Tiled map"):
        tiled = TiledMap(entry)
        cutter = Cutter(entry, tiled)
        cells = [cutter.cells(layer) for layer in tiled.tile_layers]
    name = f"map_{entry.name}"
    labels = _layer_labels(entry, tiled)
    constants: dict[str, int | str] = {
        f"{name}_width": cutter.width,
        f"{name}_height": cutter.height,
        f"{name}_background_colour": int.from_bytes(tiled.background),
        f"{name}_tile_size": cutter.size,
        f"{name}_tile_count": len(cutter.tiles),
        **{f"{name}_tile_{word}": number for word, number in cutter.names.items()},
    }
    blocks = [
        RomBlock(f"{name}_tiles", [as_part(np.stack(cutter.tiles))]),
        RomBlock(f"{name}_attributes", [bytes(cutter.attributes)]),
    ]
    shape = (cutter.width, cutter.height, 0)
    for label, layer_cells in zip(labels, cells, strict=False):
        sources = (label, f"{name}_tiles", f"{name}_attributes")
        blocks.append(RomBlock(label, [layer_cells.astype("<u2").tobytes()]))
        blocks.append(layer_record(entry, f"tiles_{cutter.size}", sources, shape))
    if cells:
        lowest = labels[int(np.argmax([layer.visible for layer in tiled.tile_layers]))]
        constants |= {name: lowest, f"{name}_layer": f"{lowest}_layer"}

    spawns = _Spawns(entry, tiled.object_layers)
    for label, layer in zip(labels[len(cells) :], tiled.object_layers, strict=True):
        blocks.append(spawns.table(label, layer))
        constants[f"{label}_count"] = len(layer.objects)
    pictures = [p for tile_set in tiled.tile_sets.values() for p in tile_set.pictures.values()]
    fixed: dict[int, Rgb] = {}
    for picture in pictures:
        if any(
            fixed.setdefault(n, colour) != colour for n, colour in picture.fixed_colours.items()
        ):
            message = f"the tile sets of {entry.shown()} have different palettes"
            raise entry.error(message, "keep_order")
    notes = [*tiled.notes, *spawns.notes, *(note for picture in pictures for note in picture.notes)]
    return Imported(blocks, constants | spawns.constants, {}, fixed, notes)


def _layer_labels(entry: Entry, tiled: TiledMap) -> list[str]:
    """Tile layers first. A name that is taken gets a number, from 2."""
    taken = dict.fromkeys(RESERVED, 1)
    labels = []
    for name in [x.name for x in tiled.tile_layers] + [x.name for x in tiled.object_layers]:
        word = unique = as_word(name) or "layer"
        while unique in taken:
            taken[word] += 1
            unique = f"{word}_{taken[word]}"
        taken[unique] = 1
        labels.append(f"map_{entry.name}_{unique}")
    return labels


class _Spawns:
    def __init__(self, entry: Entry, layers: Sequence[ObjectLayer]) -> None:
        self.entry = entry
        self.fields = [property_name(name) for name in entry.texts("fields", [])]
        if len(self.fields) > MAX_FIELDS:
            raise entry.error(f"an object has up to {MAX_FIELDS} fields", "fields")
        objects = [item for layer in layers for item in layer.objects]
        known = {*SHAPE_FIELDS, *(name for item in objects for name in item.properties)}
        self.notes: list[Diagnostic] = []
        for name in self.fields:
            if objects and name not in known:
                message = f"no object in {entry.shown()} has a property {name}"
                if help := did_you_mean(name, known):
                    raise entry.error(message, "fields", help=help)
                help = "it is 0 for all of them; a map does not hold the defaults of a class"
                self.notes.append(entry.note(message, help=help))
        self._check_kinds(objects)
        self.pattern = entry.text("spawn", f"map_{entry.name}_kind_*")
        if "*" not in self.pattern:
            raise entry.error('spawn needs a * for the class, as in "actor_*"', "spawn")
        self.constants = {f"map_{entry.name}_object_size": 2 * (3 + len(self.fields))}
        if "spawn" not in entry:
            kinds = sorted({self._kind(item) for item in objects})
            self.constants |= {kind: number for number, kind in enumerate(kinds, 1)}

    def table(self, label: str, layer: ObjectLayer) -> RomBlock:
        order = self.entry.choice("order", ("x", "y", "file"), "x")
        objects = layer.objects
        if order != "file":
            objects = sorted(objects, key=lambda item: item.x if order == "x" else item.y)
        rows = [f"dw {', '.join(self._words(item))} ; {self._about(item)}" for item in objects]
        rows += ["dw 0", *(self._banks(objects) if "spawn" in self.entry else ())]
        return RomBlock(label, rows, self.entry.choice("section", SECTIONS, "home"))

    def _banks(self, objects: Sequence[MapObject]) -> Iterator[str]:
        """What follows a table: `ObjectBanks` in the library's world/objects.asm."""
        yield "dw $"
        checked = set()
        for item in reversed(objects):
            names = tuple(filter(SYMBOL.fullmatch, self._words(item)))
            about, banks = self._about(item), [f"cpu_bank({name})" for name in names]
            yield f"db {banks[0]}, {' >? '.join(['0', *banks[1:]])} ; {about}"
            highest = f"({' >? '.join(banks)})"
            for name, bank in zip(names, banks, strict=True) if names not in checked else ():
                says = f'"object {item.id} names {name}'
                yield (
                    f'assert {bank} >= 0, {says}, which is in a data section, in bank ", '
                    f'bank({name}), ": move it to `section home` or `section banked`" ; {about}'
                )
                yield (
                    f'assert {bank} <= 0 || {bank} == {highest}, {says} in bank ", {bank}, '
                    f'" beside a label in bank ", {highest}, ": put them in one bank" ; {about}'
                )
            checked.add(names)

    def _check_kinds(self, objects: Sequence[MapObject]) -> None:
        """Symbols have only ASCII letters, so two classes may come to share one."""
        seen: dict[str, str] = {}
        for item in objects:
            other = seen.setdefault(as_word(item.kind), item.kind)
            if LETTER.findall(other.lower()) != LETTER.findall(item.kind.lower()):
                message = f'"{other}" and "{item.kind}" in {self.entry.shown()} would be one kind'
                raise self.entry.error(message, help="name classes with a to z and digits")

    def _kind(self, item: MapObject) -> str:
        if "spawn" in self.entry and not as_word(item.kind):
            help = "in Tiled, set its Class (or Type) to the kind that it stands for"
            raise self.entry.error(f"{self._about(item)} has no class", help=help)
        return self.entry.symbol(self.pattern.replace("*", as_word(item.kind) or "object"), "spawn")

    def _about(self, item: MapObject) -> str:
        """Ends each row, so that an error from the assembler quotes it."""
        return f"object {item.id} of {printable(' '.join(self.entry.shown().split()))}"

    def _words(self, item: MapObject) -> list[str]:
        words = [self._kind(item)]
        values = [(name, item.properties.get(name, 0)) for name in self.fields]
        for name, value in (("x", item.x), ("y", item.y), *values):
            if isinstance(value, str) and SYMBOL.fullmatch(value):
                words.append(value)
            elif (number := _whole(value)) is not None and -0x8000 <= number <= 0xFFFF:
                words.append(str(number))
            else:
                raise self.entry.error(
                    f"{name} of {self._about(item)} is {value!r}",
                    help="a field is a whole number that fits a word, or a symbol's name",
                )
        return words


def _whole(value: int | float | str) -> int | None:
    try:
        number = float(value or 0)
    except (ValueError, OverflowError):
        return None
    return int(number) if math.isfinite(number) and number.is_integer() else None
