"""The kinds of object that can be placed, with the sprite that stands for each."""

from contextlib import suppress
from dataclasses import dataclass

from asm.diagnostics import Failure
from cart.assets.images.pictures import Array
from cart.assets.maps.tiled.reader import ROUTE_CLASS
from cart.assets.names import word_for
from cart.sources import Root
from console.documents.maps.kinds import kinds_in
from console.documents.maps.layers import OBJECTS
from console.documents.pictures.shapes import Point
from console.documents.project import AssetName
from console.ui.editors.art.sheets import Sheets
from console.ui.editors.context import EditorContext
from console.ui.editors.map.open_map import OpenMap


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Array
    pivot: Point


def shape_classes(opened: OpenMap) -> list[str]:
    """Those that make no actor."""
    return [*opened.tile_sets.attributes, ROUTE_CLASS]


class Kinds:
    def __init__(self) -> None:
        self._pictures: dict[str, tuple[AssetName, int] | None] = {}  # of each of the game's kinds
        self._sprites: dict[str, tuple[object, Sprite]] = {}
        self._sheets = Sheets()
        self._found_in: object = None
        self._changes = -1

    def follow(self, context: EditorContext, opened: OpenMap) -> None:
        """A build that changes only assets has the same kinds, so they are not sought again."""
        cart, pattern = (
            context.session and context.session.machine.cart,
            opened.entry.text("spawn", ""),
        )
        if not (cart and cart.debug):
            return
        texts = cart.debug.sources.items()
        source = (
            pattern,
            [text for name, text in texts if cart.sources[name].root != Root.GENERATED],
        )
        if source != self._found_in:
            self._found_in, self._changes = source, -1
            self._pictures = dict(kinds_in(cart, pattern)) if pattern else {}
        if self._changes != context.project.changes:
            self._changes = context.project.changes
            self._read_sprites(context)

    def names(self, opened: OpenMap) -> list[str]:
        """The game's, and any others that the map has."""
        layers = opened.map.of_kind(OBJECTS)
        used = {each.kind for layer in layers for each in opened.objects(layer)}
        used -= {"", *shape_classes(opened)}
        return sorted({*self._pictures, *(x for x in used if word_for(x) not in self._pictures)})

    def sprite(self, kind: str) -> Sprite | None:
        found = self._sprites.get(kind) or self._sprites.get(word_for(kind))
        return found[1] if found else None

    def _read_sprites(self, context: EditorContext) -> None:
        old, self._sprites = self._sprites, {}
        for kind, picture in self._pictures.items():
            with suppress(Failure):  # it is then drawn as an outline
                if picture:
                    sheet = self._sheets.of(context.project, context.project.entry(picture[0]))[0]
                    frame = picture[1] % sheet.layout.used
                    if kind not in old or old[kind][0] != (sheet, sheet.raster, frame):
                        sprite = Sprite(sheet.shown(frame), sheet.pivots[frame])
                        old[kind] = (sheet, sheet.raster, frame), sprite
                    self._sprites[kind] = old[kind]
