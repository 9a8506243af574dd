"""A map as the workspace has it open: its document, and what is chosen in it."""

from cart.assets.entry import Entry
from cart.assets.images.pictures import Array
from console.documents.maps.drawing import MapThumbnail
from console.documents.maps.layers import OBJECTS, TILES, Layer, MapDocument, TiledMap
from console.documents.maps.nodes import Node, Place
from console.documents.maps.objects import PlacedObject, placed
from console.documents.maps.tile_sets import TileSets
from console.documents.pictures.shapes import Box, Rectangle
from console.documents.project import AssetName, Project
from console.ui.editors.canvas import Canvas


class OpenMap:
    """Use it within `entry.reading`, which reports a malformed file."""

    def __init__(self, project: Project, entry: Entry) -> None:
        self.entry, self.document = entry, project.open(entry.path(), MapDocument)
        self.canvas = Canvas()
        self._project = project
        self._tile_sets: TileSets | None = None
        self._thumbnail: MapThumbnail | None = None
        self._place: Place = ()
        self._last_of_kind: dict[str, Place] = {}
        self._chosen: list[int] = []
        self._objects: dict[Place, tuple[Node, list[PlacedObject]]] = {}

    @property
    def map(self) -> TiledMap:
        return self.document.map

    @property
    def tile_sets(self) -> TileSets:
        if not (self._tile_sets and self._tile_sets.is_current):
            entry = self._project.entry(AssetName.of(self.entry))
            self._tile_sets = TileSets(self._project, entry, self.document)
            self._objects = {}
        return self._tile_sets

    @property
    def layer(self) -> Layer | None:
        """The current one. Undo may have taken it away, and then another stands in."""
        state = self.map
        return state.layer(self._place) or next(iter(state.of_kind(TILES) or state.layers), None)

    def choose_layer(self, place: Place) -> None:
        if (old := self.layer) and old.place != place:
            self._last_of_kind[old.kind], self._chosen = old.place, []
        self._place = place

    def layer_of_kind(self, kind: str) -> Layer | None:
        """Makes the last such layer current, if the current one is not of this kind."""
        if self.layer and self.layer.kind == kind:
            return self.layer
        layers = self.map.of_kind(kind)
        last = [each for each in layers if each.place == self._last_of_kind.get(kind)]
        if found := next(iter(last or layers), None):
            self.choose_layer(found.place)
        return found

    @property
    def chosen(self) -> list[int]:
        """Objects of the current layer."""
        layer = self.layer
        count = len(self.objects(layer)) if layer and layer.kind == OBJECTS else 0
        return [index for index in self._chosen if index < count]

    @chosen.setter
    def chosen(self, indices: list[int]) -> None:
        self._chosen = indices

    def objects(self, layer: Layer) -> list[PlacedObject]:
        tile_sets, kept = self.tile_sets, self._objects.get(layer.place)
        if not kept or kept[0] is not layer.node:
            known = {each.node: each for each in kept[1]} if kept else {}
            nodes, path = layer.node.items("objects"), self.entry.path()
            found = [known.get(node) or placed(node, tile_sets, path) for node in nodes]
            kept = self._objects[layer.place] = layer.node, found
        return kept[1]

    def thumbnail(self) -> Array:
        if not self._thumbnail or self._thumbnail.tile_sets is not self.tile_sets:
            self._thumbnail = MapThumbnail(self.tile_sets)
        return self._thumbnail.draw(self.map)

    def mouse_in_cells(self, layer: Layer) -> tuple[float, float]:
        x, y = ((self.canvas.mouse[n] - layer.offset[n]) / self.map.grid[n] for n in (0, 1))
        return x, y

    def in_pixels(self, layer: Layer, box: Box) -> Rectangle:
        """Of some of a layer's cells, on the canvas."""
        left, top, right, bottom = (
            box[n] * self.map.grid[n % 2] + layer.offset[n % 2] for n in range(4)
        )
        return left, top, right, bottom
