"""Art: sprites, animations, tiles, fonts and bitmaps, pixel by pixel."""

from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from cart.assets.entry import Entry
from cart.assets.imported import MAX_IMAGE_SIZE
from console.documents.pictures import frames
from console.documents.pictures.painting import Surface
from console.documents.pictures.sheet import PICTURE_KINDS, SPRITE_KINDS, PictureSheet
from console.documents.project import AssetName
from console.picture import Hit
from console.ui.debugger import style, widgets
from console.ui.editors import icons, tools
from console.ui.editors.art import finding, strip, view
from console.ui.editors.art.colours import colour_words, draw_colours
from console.ui.editors.art.painter import Painter
from console.ui.editors.art.preview import Preview
from console.ui.editors.art.sheets import Sheets
from console.ui.editors.context import EditorContext
from console.ui.editors.thumbnails import as_picture
from console.ui.editors.tools import Tool
from console.ui.editors.workspace import NewAsset, Workspace
from console.ui.host.theme import Picture

_SIDE_WIDTH, _THUMBNAIL_PIXELS = 204, 96
_PIVOT = Tool(
    icons.PIVOT, "Pivot", "P", "Drag the point that the sprite is placed by, and turns about."
)
_SHEET = Tool(icons.LAYERS, "Whole sheet", "S", "Or else one frame or tile.")
_WRAP = Tool(
    icons.WRAP, "Wrapped view", "T", "Repeats a tile, so that you can paint across its edges."
)
_GRID = Tool(icons.GRID, "Grid", "Ctrl+'")


class ArtWorkspace(Workspace):
    title, icon, kinds = "Art", icons.BRUSH, PICTURE_KINDS
    new_assets = tuple(
        NewAsset(title, partial(frames.new_picture, kind))
        for title, kind in {
            "Sprite": "sprites",
            "Animation": "animations",
            "Tiles": "tiles",
            "Bitmap": "bitmaps",
        }.items()
    )

    def __init__(self) -> None:
        self.painter, self.view = Painter(), view.ArtView()
        self.frame = 0
        self._sheet = 0  # which of a map's
        self._is_whole = self._wraps = self._places_pivot = False
        self._has_grid = True
        self._sheets, self._strip, self._preview = Sheets(), strip.Strip(), Preview()
        self._shown: tuple[object, object] = None, None  # the picture and the region, last time
        self._thumbnails: dict[AssetName, tuple[object, Picture]] = {}

    def reveal(self, context: EditorContext, entry: Entry, detail: object) -> None:
        is_found = isinstance(detail, finding.SheetPlace)
        self._sheet, self.frame = detail if isinstance(detail, finding.SheetPlace) else (0, 0)
        self._is_whole = entry.kind not in SPRITE_KINDS and not is_found
        self._wraps = is_found and entry.kind in ("maps", "tiles")
        self._preview.plays, self._places_pivot = entry.kind == "animations", False
        self._sheets.forget(AssetName.of(entry))
        self.view.canvas.fit()

    def tick(self, context: EditorContext, frames: int) -> None:
        self._preview.ticks += frames

    def find(self, context: EditorContext, hit: Hit) -> tuple[AssetName, object] | None:
        if not (context.session and (found := finding.owner(context.session.machine, hit))):
            return None
        asset, block = found
        if not (sheets := self._sheets.of(context.project, context.project.entry(asset))):
            return None
        is_wanted = imgui.is_mouse_clicked(0)  # the search is too slow for every redraw
        return asset, is_wanted and finding.place_of(context.session.machine, hit, block, sheets)

    def thumbnail(self, context: EditorContext, entry: Entry) -> Picture | None:
        if entry.kind == "maps":
            return None
        sheet = self._sheets.of(context.project, entry)[0]
        raster, kept = sheet.raster, self._thumbnails.get(sheet.asset)
        if not kept or kept[0] != (sheet, raster):
            part = raster.part(sheet.box(0)) if entry.kind in SPRITE_KINDS else raster
            stride = max(max(part.pixels.shape) // _THUMBNAIL_PIXELS, 1)
            part = replace(part, pixels=part.pixels[::stride, ::stride])
            kept = (sheet, raster), as_picture(part.shown(sheet.key))
            self._thumbnails[sheet.asset] = kept
        return kept[1]

    def draw(self, context: EditorContext, entry: Entry) -> None:
        if not self._sheets.of(context.project, entry):
            widgets.hint("This map has no pictures of tiles yet.")
            return
        sheet = self._current(context, entry)
        if self.view.canvas.held is None:
            self._follow_keys(sheet)
        context.offer_copy(sheet.document, partial(frames.copy_sheet, context.project, sheet))
        self._draw_options(context, sheet)
        with tools.pane("tools", tools.BUTTON_SIDE, scrolls=False):
            self._draw_tools(sheet)
        imgui.same_line()
        with tools.pane("middle", -_SIDE_WIDTH - 6, scrolls=False):
            with tools.pane(
                "canvas", 0, -strip.height(sheet) if sheet.pivots else 0, scrolls=False
            ):
                self._draw_canvas(context, sheet)
            if sheet.pivots:
                self.frame = self._strip.draw(context, sheet, self.frame)
        imgui.same_line()
        entry = context.project.entry(sheet.asset)  # which the strip may have changed
        sheet = self._current(context, entry)
        with tools.pane("side", scrolls=False):
            if sheet.pivots:
                self._preview.draw(context, sheet, self.frame, self._places_pivot)
            painting, raster = self.painter.painting, sheet.raster
            self._draw_properties(context, entry, sheet)
            painting.ink = draw_colours(context, entry, raster, painting.ink)

    def _current(self, context: EditorContext, entry: Entry) -> PictureSheet:
        sheets = self._sheets.of(context.project, entry)
        sheet = sheets[min(self._sheet, len(sheets) - 1)]
        self.frame = min(self.frame, sheet.layout.used - 1)
        return sheet

    def _surface(self, sheet: PictureSheet) -> Surface:
        is_whole = self._is_whole and not self._wraps
        region = sheet.raster.box if is_whole else sheet.box(self.frame)
        if self._shown != (sheet.document, region):
            self._shown = sheet.document, region
            self.painter.painting.select(None)
        return Surface(sheet.document, region, sheet.layout, sheet.key, self._wraps)

    def _follow_keys(self, sheet: PictureSheet) -> None:
        has_arrows = not self.painter.painting.selection
        for step, key, arrow in ((-1, ",", "Left"), (1, ".", "Right")):
            if tools.pressed(key, True) or (has_arrows and tools.pressed(arrow, True)):
                self.frame = (self.frame + step) % sheet.layout.used

    def _draw_options(self, context: EditorContext, sheet: PictureSheet) -> None:
        self.painter.draw_options(context, self._surface(sheet))
        before = self._is_whole, self._wraps
        imgui.same_line(0, 14)
        if tools.button(_SHEET, self._is_whole and not self._wraps):
            self._is_whole, self._wraps = self._wraps or not self._is_whole, False
        imgui.same_line(0, 2)
        self._wraps = tools.toggle(_WRAP, self._wraps)
        imgui.same_line(0, 2)
        self._has_grid = tools.toggle(_GRID, self._has_grid)
        imgui.same_line(0, 2)
        if tools.button(tools.FIT) or before != (self._is_whole, self._wraps):
            self.view.canvas.fit()
        imgui.same_line(0, 14)
        imgui.align_text_to_frame_padding()
        widgets.line((sheet.asset.name, style.GOLD), sheet.document.buffer.name)

    def _draw_tools(self, sheet: PictureSheet) -> None:
        self._places_pivot &= not self.painter.draw_tools(not self._places_pivot)
        if sheet.pivots and tools.button(_PIVOT, self._places_pivot, side=tools.BUTTON_SIDE):
            self._places_pivot = not self._places_pivot

    def _draw_canvas(self, context: EditorContext, sheet: PictureSheet) -> None:
        canvas, surface = self.view.canvas, self._surface(sheet)
        content, origin = view.content(surface), view.origin(surface)
        is_editable = not sheet.document.read_only
        with canvas.show("picture", content.width, content.height):
            x, y = canvas.pixel[0] - origin[0], canvas.pixel[1] - origin[1]
            is_whole = surface.region != sheet.box(self.frame)
            if is_whole and canvas.pressed is not None and not self._places_pivot:
                pointed = sheet.layout.frame_at(x, y)
                self.frame = self.frame if pointed is None else pointed
            frame = sheet.box(self.frame).moved(*origin)
            if self._places_pivot and sheet.pivots and canvas.is_dragged:
                pivot = round(canvas.mouse[0]) - frame.left, round(canvas.mouse[1]) - frame.top
                context.attempt(lambda: frames.set_pivot(context.project, sheet, self.frame, pivot))
            elif is_editable and not self._places_pivot:
                self.painter.work(context, canvas, surface, origin)
            canvas.checks(content)
            if self._strip.has_onion_skin and sheet.layout.used > 1 and frame == content:
                self.view.draw_onion_skin(sheet, self.frame)
            self.view.draw_picture(sheet, surface)
            if self._has_grid:
                self.view.draw_grids(sheet, surface, self.frame)
            if is_whole:
                canvas.outline(frame)
            if sheet.pivots:
                self.view.draw_pivot(frame[:2], sheet.pivots[self.frame], self._places_pivot)
            if is_editable and not self._places_pivot:
                self.painter.draw_marks(canvas, surface, origin)
        if canvas.is_hovered and (place := surface.inside((x, y))):
            context.status = self._describe(sheet, surface, place)

    def _describe(self, sheet: PictureSheet, surface: Surface, place: tuple[int, int]) -> str:
        colour = sheet.raster.ink_at(*place).colour
        words = [
            f"{place[0] - surface.region.left}, {place[1] - surface.region.top}",
            colour_words(colour),
            f"{self.view.canvas.zoom:.0%}",
        ]
        if box := self.painter.painting.selection:
            words.append(f"{box.width} x {box.height} selected")
        return "   ".join(words)

    def _draw_properties(self, context: EditorContext, entry: Entry, sheet: PictureSheet) -> None:
        project, layout = context.project, sheet.layout
        sheets = self._sheets.of(project, entry)
        if len(sheets) > 1:
            imgui.set_next_item_width(-1)
            names = [widgets.clean(each.document.buffer.name) for each in sheets]
            _, self._sheet = imgui.combo("##sheet", sheets.index(sheet), names)
        if sheet.pivots:
            if pivot := _pair("Pivot", sheet.pivots[self.frame], -4096, 4096):
                context.attempt(lambda: frames.set_pivot(project, sheet, self.frame, pivot))
            if size := _pair("Size", (layout.width, layout.height), 1, MAX_IMAGE_SIZE):
                order = range(layout.used)
                context.attempt(lambda: frames.arrange(project, sheet, order, "Size", size))
        elif entry.kind != "bitmaps":
            number = self.frame + (entry.kind == "tiles")  # whose tile 0 is the empty one
            widgets.line((f"Tile {number}", style.TEXT), f"{layout.width} x {layout.height}")
            if "area" not in entry and imgui.button("Add a row of tiles", (-1, 0)):
                context.attempt(lambda: frames.add_row(sheet))


def _pair(name: str, now: tuple[int, int], low: int, high: int) -> tuple[int, int] | None:
    """Two numbers to type. Returns them once they have been changed and left."""
    imgui.align_text_to_frame_padding()
    widgets.text(f"{name:5}", style.DIM)
    imgui.same_line()
    imgui.set_next_item_width(-1)
    _, typed = imgui.input_int2(f"##{name}", list(now))
    x, y = (min(max(number, low), high) for number in typed)
    return (x, y) if imgui.is_item_deactivated_after_edit() and (x, y) != now else None
