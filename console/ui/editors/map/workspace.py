"""Map: a Tiled map's layers, cells and objects."""

from functools import partial

import numpy as np
from imgui_bundle import imgui

from cart.assets.entry import Entry
from cart.assets.maps.model import TILE_MASK
from cart.assets.names import as_word
from console.documents.maps.brushes import BrushMode
from console.documents.maps.layers import OBJECTS, TILES, Layer
from console.documents.maps.new_map import is_tiled, new_map
from console.documents.maps.tile_sets import add_attribute
from console.documents.pictures.shapes import Box, Point
from console.documents.project import AssetName, Project
from console.picture import Hit
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.context import EditorContext
from console.ui.editors.map.finding import Spot, find_cell
from console.ui.editors.map.kinds import Kinds
from console.ui.editors.map.layer_panel import draw_layers
from console.ui.editors.map.object_panel import ObjectPanel
from console.ui.editors.map.object_tools import ObjectTools
from console.ui.editors.map.open_map import OpenMap
from console.ui.editors.map.palette import TilePalette
from console.ui.editors.map.pixels import PixelEditor
from console.ui.editors.map.resizing import Resizer
from console.ui.editors.map.shape_tools import SHAPE_MODES, ShapeTools
from console.ui.editors.map.terrain_panel import TerrainPanel
from console.ui.editors.map.textures import Textures
from console.ui.editors.map.tile_tools import TileTools, cell_under, layers_at
from console.ui.editors.map.view import MapView
from console.ui.editors.thumbnails import as_picture
from console.ui.editors.tools import Tool
from console.ui.editors.workspace import NewAsset, Workspace
from console.ui.host.theme import Picture

_SIDE_WIDTH = 274
_FIRST_VIEW = 440, 600  # pixels that fit the canvas in the smallest window
_PICKS = "The right button picks a stamp from the map."
_COLLIDES = "A shape that is solid, or has another attribute."
TOOLS = {
    Tool(
        icons.STAMP,
        "Stamp brush",
        "B",
        f"{_PICKS} Shift draws a line. A double click edits a tile's pixels.",
    ): BrushMode.STAMP,
    Tool(
        icons.TERRAIN,
        "Terrain brush",
        "T",
        "Chooses edge and corner tiles. Ctrl paints whole cells, and the right button erases.",
    ): BrushMode.TERRAIN,
    Tool(icons.FILL, "Bucket fill", "F", _PICKS): BrushMode.FILL,
    Tool(icons.RECTANGLE, "Rectangle", "P", _PICKS): BrushMode.RECTANGLE,
    Tool(icons.ERASER, "Eraser", "E", "The right button erases a rectangle."): BrushMode.ERASER,
    Tool(
        icons.PICK, "Pick a stamp", "K", "Click or drag. The right button does it with most tools."
    ): BrushMode.PICK,
    Tool(
        icons.SELECT,
        "Select cells",
        "R",
        "Painting keeps inside it. Ctrl+C, Ctrl+X and Delete act on it, "
        "Ctrl+V makes the copy a stamp, and Esc drops it.",
    ): BrushMode.SELECT,
    Tool(
        icons.SHIELD,
        "Paint attributes",
        "A",
        "Makes tiles solid, or the like, wherever they are used. The right button clears.",
    ): BrushMode.ATTRIBUTE,
    Tool(
        icons.POINTER,
        "Select objects",
        "S",
        "Drag to move, and with Ctrl by pixels. Shift adds, and Alt takes one that lies under. "
        "Ctrl+J duplicates. A polygon's corners are dragged too, and a right click removes one.",
    ): BrushMode.OBJECTS,
    Tool(
        icons.SHAPES, "Place objects", "I", "Of the game's own kinds. With Ctrl, at any pixel."
    ): BrushMode.PLACE,
    Tool(icons.TREE, "Place tiles", "Shift+T", "As scenery, off the grid."): BrushMode.PLACE_TILE,
    Tool(icons.RECTANGLE, "Draw a rectangle", "Shift+R", _COLLIDES): BrushMode.PLACE_RECTANGLE,
    Tool(icons.ELLIPSE, "Draw an ellipse", "C", _COLLIDES): BrushMode.PLACE_ELLIPSE,
    Tool(
        icons.POLYGON, "Draw a polygon", "Shift+P", f"{_COLLIDES} Or a route. Click each corner."
    ): BrushMode.PLACE_POLYGON,
}
_OBJECT_MODES = (BrushMode.OBJECTS, BrushMode.PLACE, *SHAPE_MODES)
_GRID = Tool(icons.GRID, "Grid", "Ctrl+G", "The cells, and in blue the screens.")
_HIGHLIGHT = Tool(icons.LAYERS, "Highlight the current layer", "H")


class MapWorkspace(Workspace):
    title, icon, kinds = "Map", icons.MAP, ("maps",)

    def __init__(self) -> None:
        self.new_assets = (NewAsset("Map", self._new_map),)
        self.opened: OpenMap | None = None
        self.tiles, self.objects = TileTools(), ObjectTools()
        self._shapes = ShapeTools(self.tiles.brush)
        self._textures, self._kinds, self._resizer = Textures(), Kinds(), Resizer()
        self.view, self.palette = MapView(self._textures, self._kinds), TilePalette(self._textures)
        self.pixels = PixelEditor(self._textures)
        self._terrains = TerrainPanel(self._textures)
        self._object_panel = ObjectPanel(self._textures, self._kinds)
        self._maps: dict[str, OpenMap] = {}
        self._found: tuple[Layer, Point] | None = None  # the cell that was clicked in the game
        self._clicked: tuple[Point, int] | None = None  # the last cell, and the steps before that
        self._new_attribute = ""
        self._numbering: object = None  # of the tiles that the stamp holds

    def reveal(self, context: EditorContext, entry: Entry, detail: object) -> None:
        self.hide(context)
        if isinstance(detail, Spot) and is_tiled(entry):
            with entry.reading("a Tiled map"):
                self._show_spot(self._open(context, entry), detail)

    def hide(self, context: EditorContext) -> None:
        self._object_panel.finish_typing(context)
        if self.opened:
            self.pixels.close(self.opened)
        self._found = None

    def find(self, context: EditorContext, hit: Hit) -> tuple[AssetName, object] | None:
        return find_cell(context.session.machine, hit) if context.session else None

    def thumbnail(self, context: EditorContext, entry: Entry) -> Picture | None:
        if not is_tiled(entry):
            return None
        with entry.reading("a Tiled map"):
            return as_picture(self._map_of(context.project, entry).thumbnail())

    def draw(self, context: EditorContext, entry: Entry) -> None:
        if not is_tiled(entry):
            widgets.hint(f"{entry.shown()} is typed as text: change it in a text editor.")
            return
        self._textures.next_redraw()
        self._object_panel.finish_typing(context)
        with entry.reading("a Tiled map"):
            opened = self._open(context, entry)
            if self.pixels.is_open:
                self.pixels.draw(context, opened, self.view, _SIDE_WIDTH)
                return
            self._kinds.follow(context, opened)
            copy = partial(context.project.edit_a_copy, opened.document, AssetName.of(entry))
            context.offer_copy(opened.document, copy)
            self._draw_options(context, opened)
            with tools.pane("tools", tools.BUTTON_SIDE, scrolls=False):
                self._draw_tools(opened)
            imgui.same_line()
            with tools.pane("canvas", -_SIDE_WIDTH, scrolls=False):
                self._draw_canvas(context, opened)
            imgui.same_line()
            with tools.pane("side", scrolls=False):
                self._draw_side(context, opened)

    # ---- Which map ----

    def _new_map(self, project: Project, name: str) -> AssetName:
        like = AssetName("maps", self.opened.entry.name) if self.opened else None
        return new_map(project, name, like)

    def _map_of(self, project: Project, entry: Entry) -> OpenMap:
        opened = self._maps.get(entry.name)
        if not opened or opened.entry.table.get("file") != entry.table.get("file"):
            opened = OpenMap(project, entry)
            width, height = opened.map.size_pixels
            across, down = min(width, _FIRST_VIEW[0]), min(height, _FIRST_VIEW[1])
            if (across, down) != (width, height):  # all of it in view is too small to work on
                opened.canvas.look_at(across / 2, down / 2, 1)
            self._maps[entry.name] = opened
        opened.entry = entry
        return opened

    def _open(self, context: EditorContext, entry: Entry) -> OpenMap:
        opened, before, brush = self._map_of(context.project, entry), self.opened, self.tiles.brush
        if opened is not before:
            self.hide(context)
            sets = opened.tile_sets.sets
            if opened.tile_sets.numbering != self._numbering:
                brush.forget(sets[0].first_gid if sets else 0)
                self.objects.forget_tiles()
            self.opened, self._numbering, brush.selection = opened, opened.tile_sets.numbering, None
            opened.layer_of_kind(self._kind_of_layer)
        return opened

    def _show_spot(self, opened: OpenMap, spot: Spot) -> None:
        state, found = opened.map, next(iter(layers_at(opened, spot.x, spot.y)), None)
        for layer in state.of_kind(TILES):
            cell = spot.x // state.grid[0], spot.y // state.grid[1]
            if spot.label == f"map_{opened.entry.name}_{as_word(layer.name)}" and state.box.holds(
                cell
            ):
                found = layer, cell
        opened.canvas.look_at(spot.x, spot.y, max(opened.canvas.zoom, 2))
        if found:
            opened.choose_layer(found[0].place)
            self._found = found
            self._match_tool(opened)

    # ---- Tools ----

    def _draw_options(self, context: EditorContext, opened: OpenMap) -> None:
        self.tiles.draw_options()
        imgui.same_line(0, 14)
        self.view.has_grid = tools.toggle(_GRID, self.view.has_grid)
        imgui.same_line(0, 2)
        self.view.highlights = tools.toggle(_HIGHLIGHT, self.view.highlights)
        imgui.same_line(0, 2)
        if tools.button(tools.FIT):
            opened.canvas.fit()
        imgui.same_line(0, 2)
        self._resizer.draw(context, opened)
        imgui.same_line(0, 14)
        imgui.align_text_to_frame_padding()
        size = "infinite" if opened.map.is_infinite else "{} x {}".format(*opened.map.size)
        widgets.line(
            (opened.entry.name, style.GOLD), opened.document.buffer.name, (size, style.FAINT)
        )

    def _draw_tools(self, opened: OpenMap) -> None:
        brush = self.tiles.brush
        for tool, mode in TOOLS.items():
            if mode is BrushMode.OBJECTS:
                imgui.dummy((0, 6))
            if (
                tools.button(tool, mode is brush.mode, side=tools.BUTTON_SIDE)
                and opened.canvas.held is None
            ):
                brush.mode = mode
                opened.layer_of_kind(self._kind_of_layer)

    @property
    def _kind_of_layer(self) -> str:
        """That the tool in hand works on."""
        return OBJECTS if self.tiles.brush.mode in _OBJECT_MODES else TILES

    def _match_tool(self, opened: OpenMap) -> None:
        """To a layer that has been chosen."""
        brush, layer = self.tiles.brush, opened.layer
        if layer and layer.kind in {TILES, OBJECTS} - {self._kind_of_layer}:
            brush.mode = BrushMode.STAMP if layer.kind == TILES else BrushMode.OBJECTS

    def _usable_layer(self, opened: OpenMap) -> Layer | None:
        """The current one, if the tool in hand works on it."""
        layer = opened.layer
        return layer if layer and layer.kind == self._kind_of_layer else None

    # ---- The canvas ----

    def _draw_canvas(self, context: EditorContext, opened: OpenMap) -> None:
        canvas, mode = opened.canvas, self.tiles.brush.mode
        with canvas.show("map", *opened.map.size_pixels):
            if canvas.pressed is not None:
                self._found = None
            if not (layer := self._usable_layer(opened)):
                if canvas.pressed is not None:
                    context.say(
                        f"Choose or add {'an object' if mode in _OBJECT_MODES else 'a tile'} layer",
                        style.GOLD,
                    )
            elif mode in SHAPE_MODES:
                self._shapes.work(context, opened, layer)
            elif layer.kind == OBJECTS:
                self.objects.work(context, opened, layer, mode is BrushMode.PLACE)
            elif self._takes_double_click(context, opened, layer):
                return
            else:
                self.tiles.work(context, opened, layer)
            self.view.draw(opened, self._shown_attribute(opened))
            if self._found:
                canvas.outline(opened.in_pixels(self._found[0], Box.at(self._found[1], 1, 1)))
            if (layer := self._usable_layer(opened)) and mode in SHAPE_MODES:
                self._shapes.draw_marks(context, opened, layer, self.view)
            elif layer and layer.kind == OBJECTS:
                self.objects.draw_marks(context, opened, layer, self.view, mode is BrushMode.PLACE)
            elif layer:
                self.tiles.draw_marks(context, opened, layer, self.view)

    def _takes_double_click(self, context: EditorContext, opened: OpenMap, layer: Layer) -> bool:
        """What its first click painted is taken back."""
        if opened.canvas.pressed != 0:
            return False
        project, cell, before = context.project, cell_under(opened, layer), self._clicked
        project.end_step()
        self._clicked = cell, len(project.history.done)
        if not (imgui.is_mouse_double_clicked(0) and before and before[0] == cell):
            return False
        if len(project.history.done) == before[1] + 1:
            project.undo()
            project.history.undone.pop()
        found = layers_at(opened, *opened.canvas.mouse)
        for each, (x, y) in sorted(found, key=lambda pair: pair[0].place != layer.place)[:1]:
            self._edit_pixels(context, opened, int(opened.map.cells(each)[y, x]), each, (x, y))
        return True

    def _edit_pixels(
        self, context: EditorContext, opened: OpenMap, gid: int, layer: Layer | None, cell: Point
    ) -> None:
        x, y = opened.in_pixels(layer, Box.at(cell, 1, 1))[:2] if layer else (0, 0)
        context.attempt(lambda: self.pixels.open(context, opened, gid, (round(x), round(y))))
        self._clicked = None

    def _shown_attribute(self, opened: OpenMap) -> str:
        names = opened.tile_sets.attributes
        if self.tiles.attribute not in names:
            self.tiles.attribute = next(iter(names), "")
        return self.tiles.attribute if self.tiles.brush.mode is BrushMode.ATTRIBUTE else ""

    # ---- The side ----

    def _draw_side(self, context: EditorContext, opened: OpenMap) -> None:
        if draw_layers(context, opened):
            self._match_tool(opened)
        brush = self.tiles.brush
        if brush.mode not in _OBJECT_MODES or brush.mode is BrushMode.PLACE_TILE:
            self._draw_tile_set(context, opened)
            return
        with tools.pane("objects"):
            if brush.mode in SHAPE_MODES:
                self._shapes.draw_classes(opened)
            elif kind := self._object_panel.draw_kinds(
                opened, self.objects.kind * (brush.mode is BrushMode.PLACE)
            ):
                self.objects.kind, brush.mode = kind, BrushMode.PLACE
            if layer := self._usable_layer(opened):
                self._object_panel.draw_fields(context, opened, layer)

    def _draw_tile_set(self, context: EditorContext, opened: OpenMap) -> None:
        brush, palette = self.tiles.brush, self.palette
        tools.heading(
            {BrushMode.TERRAIN: "Terrains", BrushMode.ATTRIBUTE: "Attributes"}.get(
                brush.mode, "Tiles"
            )
        )
        if not (tile_set := palette.draw_header(context, opened)):
            return
        if tile_set.document is not opened.document:
            copy = partial(opened.tile_sets.edit_a_copy, tile_set)
            context.offer_copy(tile_set.document, copy)
        brush.terrain = (
            self._terrains.current(tile_set) if brush.mode is BrushMode.TERRAIN else None
        )
        if brush.mode is BrushMode.TERRAIN:
            self._terrains.draw(context, opened, tile_set)
        elif brush.mode is BrushMode.ATTRIBUTE:
            self._draw_attributes(context, opened)
        with palette.show(context, opened, tile_set, attribute := self._shown_attribute(opened)):
            if brush.mode is BrushMode.TERRAIN:
                self._terrains.draw_marks(context, palette, tile_set)
            elif brush.mode is BrushMode.ATTRIBUTE:
                if attribute and palette.gid and palette.held is not None:
                    context.attempt(
                        partial(
                            opened.tile_sets.set_attribute,
                            palette.gid,
                            attribute,
                            palette.held == 0,
                        )
                    )
            elif palette.is_double_clicked:
                self._edit_pixels(context, opened, palette.gid, *_first_use(opened, palette.gid))
            else:
                if (stamp := palette.dragged_stamp(tile_set)) is not None:
                    brush.take(stamp)
                palette.draw_stamp(tile_set, brush.stamp)

    def _draw_attributes(self, context: EditorContext, opened: OpenMap) -> None:
        for name in opened.tile_sets.attributes:
            if imgui.radio_button(name, name == self.tiles.attribute):
                self.tiles.attribute = name
        entered, name = widgets.entry("attribute", "Another attribute", self._new_attribute)
        self._new_attribute = name
        if entered and context.attempt(
            partial(add_attribute, context.project, opened.entry, as_word(name))
        ):
            self.tiles.attribute, self._new_attribute = as_word(name), ""


def _first_use(opened: OpenMap, gid: int) -> tuple[Layer | None, Point]:
    for layer in opened.map.of_kind(TILES):
        for row, column in np.argwhere(opened.map.cells(layer) & TILE_MASK == gid)[:1].tolist():
            return layer, (column, row)
    return None, (0, 0)
