"""A map's object layers as spawn tables, which the library's world/objects.asm reads."""

import math
import re
import struct
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from asm.diagnostics import Diagnostic, did_you_mean, printable
from cart.assets.entry import SYMBOL, Entry
from cart.assets.imported import SECTIONS, Part, RomBlock
from cart.assets.maps.model import MapObject, ObjectLayer, Point, Route
from cart.assets.maps.tiled.properties import property_name
from cart.assets.names import composed, word_for

SPAWN_KEYS = ("spawn", "fields", "text", "order", "section")
SHAPE_FIELDS = ("width", "height", "angle", "flip_x", "flip_y")
MAX_FIELDS = 32
ROUTE_POINT_SIZE = 6
SPARE_OBJECTS = 16  # or corners of a route, that an editor may add without moving a table
LETTER = re.compile(r"[^\W_]")  # or digit, in any script
SPARE_IDS = 0x10000  # the first for objects that have none of their own


class Spawns:
    def __init__(self, entry: Entry, layers: Sequence[ObjectLayer], grid: Point) -> None:
        self.entry, self._file = entry, printable(" ".join(entry.shown().split()))
        self._texts = [property_name(name) for name in entry.texts("text", [])]
        self.fields = [property_name(name) for name in entry.texts("fields", [])]
        self.fields += [name for name in dict.fromkeys(self._texts) if name not in self.fields]
        if len(self.fields) > MAX_FIELDS:
            raise entry.error(f"an object has up to {MAX_FIELDS} fields", "fields")
        self._ids = _lasting_ids(entry, [item for layer in layers for item in layer.objects], grid)
        objects = [item for layer in layers for item in self.objects(layer)]
        known = {*SHAPE_FIELDS, *(name for item in objects for name in item.properties)}
        known.update(name for item in objects for name in item.captions if name in self._texts)
        self.notes: list[Diagnostic] = []
        for name in self.fields:
            if objects and name not in known:
                message = f"no object in {entry.shown()} has a property {name}"
                if help := did_you_mean(name, known):
                    raise entry.error(message, "fields", help=help)
                help = "it is 0 for all of them; the defaults of a class are in a .tiled-project"
                self.notes.append(entry.note(message, help=help))
        self._check_kinds(objects)
        self.pattern = entry.text("spawn", f"map_{entry.name}_kind_*")
        if "*" not in self.pattern:
            raise entry.error('spawn needs a * for the class, as in "actor_*"', "spawn")
        self.constants = {f"map_{entry.name}_object_size": 2 * (3 + len(self.fields))}
        if "spawn" not in entry:
            kinds = sorted({self._kind(item) for item in objects})
            self.constants |= {kind: number for number, kind in enumerate(kinds, 1)}

    def objects(self, layer: ObjectLayer) -> list[MapObject]:
        """In the table's order."""
        order = self.entry.choice("order", ("x", "y", "file"), "x")
        objects = [x for x in layer.objects if not (x.is_scenery and "spawn" in self.entry)]
        if order != "file":
            objects.sort(key=lambda item: item.x if order == "x" else item.y)
        return objects

    def blocks(self, label: str, layer: ObjectLayer) -> list[RomBlock]:
        """The table, followed by its texts; and with `spawn`, its objects' lasting names."""
        objects, section = self.objects(layer), self.entry.choice("section", SECTIONS, "home")
        if self._texts and section == "data":
            message = "a field is too small for the address of text in the data section"
            raise self.entry.error(message, "section", help='use "home" or "banked"')
        texts = dict.fromkeys(self._text(item, name) for item in objects for name in self._texts)
        labels = {text: f"{label}__text_{n}" for n, text in enumerate(texts) if text}
        rows = [(item, self._words(item, labels)) for item in objects]
        parts: list[Part] = [f"dw {', '.join(words)} ; {self._origin(x)}" for x, words in rows]
        parts.append("dw 0")
        blocks = []
        if "spawn" in self.entry:
            ids = struct.pack(f"<{len(objects)}I", *(self._ids[id(item)] for item in objects))
            blocks.append(
                RomBlock(
                    f"{label}__ids", [ids or bytes(4)], optional=True, spare_bytes=4 * SPARE_OBJECTS
                )
            )
            parts += [*self._banks(rows), f"d24 {label}__ids"]
        for text, text_label in labels.items():
            parts += [f"{text_label}:", f"db {', '.join(map(str, text))}, 0"]
        spare_bytes = SPARE_OBJECTS * 2 * (4 + len(self.fields))
        return [RomBlock(label, parts, section, spare_bytes=spare_bytes), *blocks]

    def route_block(self, label: str, route: Route) -> RomBlock:
        """The library's `RoutePoint` for each corner. Its links are addresses for the CPU."""
        if any(not -0x8000 <= number <= 0xFFFF for corner in route.corners for number in corner):
            message = f'the route "{printable(route.name)}" runs far outside {self.entry.shown()}'
            raise self.entry.error(message)
        links = [f"{label} + {ROUTE_POINT_SIZE * n}" for n in range(1, len(route.corners))]
        links.append(label if route.is_closed else "0")
        parts: list[Part] = [
            f"dw {x}, {y}, {link}" for (x, y), link in zip(route.corners, links, strict=True)
        ]
        section = self.entry.choice("section", SECTIONS, "home")
        section = "banked" if section == "data" else section
        return RomBlock(label, parts, section, spare_bytes=SPARE_OBJECTS * ROUTE_POINT_SIZE)

    def _banks(self, rows: Sequence[tuple[MapObject, list[str]]]) -> Iterator[str]:
        """What follows a table: the library's `ObjectBanks`."""
        yield "dw $"
        checked = set()
        for item, words in reversed(rows):
            names = tuple(filter(SYMBOL.fullmatch, words))
            about, banks = self._origin(item), [f"cpu_bank({name})" for name in names]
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
            other = seen.setdefault(word_for(item.kind), item.kind)
            if LETTER.findall(other.lower()) != LETTER.findall(item.kind.lower()):
                message = f'"{other}" and "{item.kind}" in {self.entry.shown()} would be one kind'
                raise self.entry.error(message, help="name classes with a to z and digits")

    def _kind(self, item: MapObject) -> str:
        if "spawn" in self.entry and not word_for(item.kind):
            help = "in Tiled, set its Class (or Type) to the kind that it stands for"
            raise self.entry.error(f"{self._about(item)} has no class", help=help)
        return self.entry.symbol(
            self.pattern.replace("*", word_for(item.kind) or "object"), "spawn"
        )

    def _origin(self, item: MapObject) -> str:
        """Ends each row, so that an error from the assembler can be traced to it."""
        return f"{self._about(item)} in maps.{self.entry.name}"

    def _about(self, item: MapObject) -> str:
        return f"object {item.id} of {self._file}"

    def _text(self, item: MapObject, name: str) -> bytes:
        text = str(item.properties.get(name, item.captions.get(name, "")))
        text = composed(text.replace("\r\n", "\n").replace("\0", ""))
        return text.encode(errors="replace")

    def _words(self, item: MapObject, text_labels: Mapping[bytes, str]) -> list[str]:
        words = [self._kind(item)]
        texts = {name: text_labels.get(self._text(item, name), 0) for name in self._texts}
        values = [(name, texts.get(name, item.properties.get(name, 0))) for name in self.fields]
        for name, value in (("x", item.x), ("y", item.y), *values):
            if isinstance(value, str) and SYMBOL.fullmatch(value):
                words.append(value)
            elif (number := _whole(value)) is not None and -0x8000 <= number <= 0xFFFF:
                words.append(str(number))
            else:
                raise self.entry.error(
                    f"{name} of {self._about(item)} is {value!r}",
                    help="a field is a whole number that fits a word, or a symbol's name"
                    + f'; for the text itself, add text = ["{name}"]' * isinstance(value, str),
                )
        return words


def _lasting_ids(entry: Entry, objects: Sequence[MapObject], grid: Point) -> dict[int, int]:
    """By the `id` of each: a number that outlasts edits to the map, for a game to save."""
    uses, base = Counter(item.id for item in objects), crc32(entry.name.encode())

    def number(index: int, item: MapObject) -> int:
        if "legend" in entry:  # a text map's ids only count its objects
            return item.x // grid[0] | item.y // grid[1] << 16
        return item.id if item.id and uses[item.id] == 1 else SPARE_IDS + index

    return {id(item): base + number(n, item) & 0xFFFFFFFF for n, item in enumerate(objects)}


def _whole(value: int | float | str) -> int | None:
    try:
        number = float(value or 0)
    except (ValueError, OverflowError):
        return None
    return int(number) if math.isfinite(number) and number.is_integer() else None
