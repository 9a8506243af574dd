"""An asset's picture with its frames, their holds, pivots and tags, as the build would cut it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from cart.assets.entry import Entry
from cart.assets.images.animations import ImageRun, holds_of, read_frames, tags_of
from cart.assets.images.aseprite_frames import aseprite_frames
from cart.assets.images.frames import Frames
from cart.assets.images.pictures import Array, Artwork, colour_key, pack
from cart.assets.images.sheets import SheetLayout, lay_out
from cart.assets.images.sprites import pivots_of, sheet_frames
from cart.assets.maps.text_maps import TILE_SET_SUFFIXES, tile_set_of
from cart.assets.maps.tiled.documents import Document, beside
from cart.assets.maps.tiled.tile_sets import Sources, tile_size
from console.documents.pictures.document import PictureDocument
from console.documents.pictures.raster import Raster
from console.documents.pictures.shapes import Box, Point
from console.documents.project import AssetName, Project

SPRITE_KINDS = ("sprites", "animations")
PICTURE_KINDS = (*SPRITE_KINDS, "tiles", "fonts", "bitmaps", "maps")
MAX_STRIP_WIDTH = 4096


@dataclass(frozen=True, eq=False)
class PictureSheet:
    """It holds good until cart.toml or the size of its picture changes."""

    asset: AssetName
    document: PictureDocument
    layout: SheetLayout
    key: int = 0  # a colour that stands for transparency
    pivots: tuple[Point, ...] = ()  # of a sprite's frames
    holds: tuple[int, ...] = ()  # an animation's
    tags: Mapping[str, ImageRun] = field(default_factory=dict)
    composed: Raster | None = None  # the frames of a sprite whose file is not a plain PNG
    named_in: tuple[Path, str] | None = None  # a tile set's file, and how it spells the picture

    @property
    def raster(self) -> Raster:
        return self.composed or self.document.value

    def box(self, number: int) -> Box:
        return Box.at(self.layout.corner(number), self.layout.width, self.layout.height)

    def shown(self, number: int) -> Array:
        return self.raster.part(self.box(number)).shown(self.key)


def read_sheets(project: Project, entry: Entry) -> list[PictureSheet]:
    """One, but for a map, which has one for each picture of its tile sets."""
    asset = AssetName.of(entry)
    if entry.kind == "maps":
        with entry.reading("a map"):
            return list(_tile_sheets(project, entry))
    document = project.open(entry.path(), PictureDocument)
    if entry.kind in SPRITE_KINDS and document.lossy():
        return [_composed(entry, document)]
    key, raster = _key(entry), document.value
    if entry.kind == "bitmaps":
        return [PictureSheet(asset, document, SheetLayout(0, 0, *raster.box[2:], 0, 1, 1, 1), key)]
    layout = lay_out(entry, raster.shown(key), None if entry.kind in SPRITE_KINDS else (8, 8))
    if entry.kind not in SPRITE_KINDS:
        return [PictureSheet(asset, document, layout, key)]
    blank = np.broadcast_to(0, (layout.used, layout.height, layout.width))
    return [_with_frames(PictureSheet(asset, document, layout, key), entry, Frames(Artwork(blank)))]


def laid_out(frames: Array, blank: int = 0, columns: int = 0) -> tuple[Array, SheetLayout]:
    """Frames (count, height, width) as one picture, in a row unless it would be very long."""
    count, height, width = frames.shape
    columns = min(columns or MAX_STRIP_WIDTH // width, count)
    rows = -(-count // columns)
    places = np.full((rows * columns, height, width), blank, frames.dtype)
    places[:count] = frames
    pixels = places.reshape(rows, columns, height, width).swapaxes(1, 2).reshape(rows * height, -1)
    return pixels, SheetLayout(0, 0, width, height, 0, columns, rows, count)


def tile_layout(holder: Document, tile: Point, picture: Point) -> SheetLayout:
    """Of a Tiled tile set's picture, from their sizes."""
    margin, spacing = (max(int(holder.get(key, 0)), 0) for key in ("margin", "spacing"))
    columns, rows = (max((picture[n] - margin + spacing) // (tile[n] + spacing), 0) for n in (0, 1))
    return SheetLayout(margin, margin, *tile, spacing, columns, rows, columns * rows)


def tile_key(entry: Entry, holder: Document) -> int:
    """The colour that stands for transparency in a tile set's picture, or 0."""
    text = holder.get("transparentcolor")
    return _key(entry) or (pack(entry.rgb(text[-6:])) if text else 0)


def _key(entry: Entry) -> int:
    return pack(key) if (key := colour_key(entry)) else 0


def _with_frames(sheet: PictureSheet, entry: Entry, frames: Frames) -> PictureSheet:
    sheet = replace(sheet, pivots=tuple(pivots_of(entry, frames)))
    if entry.kind != "animations":
        return sheet
    return replace(sheet, holds=tuple(holds_of(entry, frames)), tags=tags_of(entry, frames))


def _composed(entry: Entry, document: PictureDocument) -> PictureSheet:
    read = read_frames if entry.kind == "animations" else sheet_frames
    frames = aseprite_frames(entry) or read(entry)
    pixels, layout = laid_out(frames.picture.pixels)
    palette = None
    if colours := frames.picture.fixed_colours:
        palette = (0, *(pack(colours.get(n, (0, 0, 0))) for n in range(1, max(colours) + 1)))
    asset, raster = AssetName.of(entry), Raster(pixels, palette)
    return _with_frames(PictureSheet(asset, document, layout, composed=raster), entry, frames)


def _tile_sheets(project: Project, entry: Entry) -> Iterator[PictureSheet]:
    for path, tile_set in _tile_sets(entry):
        for holder in (tile_set, *tile_set.get("tiles", ())):
            if "image" not in holder:
                continue
            document = project.open(beside(path or entry.path(), holder["image"]), PictureDocument)
            whole = document.value.box[2:]
            layout = tile_layout(
                holder, tile_size(tile_set) if holder is tile_set else whole, whole
            )
            if layout.used:
                named_in = (path, holder["image"]) if path else None
                key = tile_key(entry, holder)
                yield PictureSheet(AssetName.of(entry), document, layout, key, named_in=named_in)


def _tile_sets(entry: Entry) -> Iterator[tuple[Path | None, Document]]:
    """Each with the file that it is written in, unless cart.toml gives just its picture."""
    sources, path = Sources(entry), entry.path()
    if "legend" in entry:
        if "tiles" in entry and entry.path("tiles").suffix.lower() in TILE_SET_SUFFIXES:
            yield entry.path("tiles"), sources.document(entry.path("tiles"))
        else:
            yield None, tile_set_of(sources, is_needed=False)
        return
    for each in sources.document(path).get("tilesets", ()):
        own = beside(path, each["source"]) if "source" in each else None
        yield (own, sources.document(own)) if own else (path, each)
