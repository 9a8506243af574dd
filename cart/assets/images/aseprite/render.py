"""Composing the frames of an .aseprite file, as its editor shows them."""

import zlib
from collections import defaultdict

import numpy as np
from PIL import Image

from cart.assets.images.aseprite.blend import MODES, NORMAL, Array, blend, times
from cart.assets.images.aseprite.document import (
    GREY,
    INDEXED,
    RGBA,
    AsepriteFile,
    AsepriteFrame,
    AsepriteLayer,
    Cel,
    PackedRaster,
    TileFormat,
    Unsupported,
)

MAX_RASTER_PIXELS = 4096 * 4096  # of the canvas, a cel or a tile set
MAX_WORK = 250_000_000  # pixels unpacked or drawn, in all frames
BLEND_WORK = 20  # what a pixel counts as, if it is mixed with the one under it
BLEND_BATCH = 1 << 16
_TOO_MUCH_WORK = f"has more than {MAX_WORK:,} pixels to compose in all its frames"


class Renderer:
    """A canvas is an array of RGBA words."""

    def __init__(self, document: AsepriteFile) -> None:
        self.document = document
        self._work = 0
        self._tilesets: dict[int, Array] = {}

    def check_length(self) -> None:
        """Refuse at once a file whose empty frames alone would be too much work."""
        width, height = self.document.size
        if len(self.document.frames) * min(width * height, MAX_RASTER_PIXELS) > MAX_WORK:
            raise Unsupported(_TOO_MUCH_WORK)

    def render(self, frame: AsepriteFrame) -> Image.Image:
        """Indexed if the file is, unless its layers mix colours that its palette lacks."""
        canvas = self._canvas()
        indices = None
        if self.document.depth == INDEXED:
            indices = np.full(canvas.shape, self.document.transparent_index, np.uint8)
        self._draw_group(frame, self._members(frame), None, canvas, indices)
        if indices is not None:
            layers = (self.document.layers[number] for number in frame.cels)
            palette = self._palette(frame, any(x.is_background and x.is_shown for x in layers))
            if np.array_equal(palette[indices], canvas):
                image = Image.fromarray(indices)
                count = max(self.document.colour_count, int(indices.max()) + 1)
                image.putpalette(palette[:count].tobytes(), "RGBA")
                return image
        return Image.frombytes("RGBA", self.document.size, canvas.tobytes())

    def _members(self, frame: AsepriteFrame) -> dict[int | None, set[int]]:
        """The layers that have anything to show, by their parent."""
        layers, members = self.document.layers, defaultdict(set)
        for first in frame.cels:
            number = first if layers[first].is_shown and not layers[first].is_group else None
            while number is not None:
                members[layers[number].parent].add(number)
                number = layers[number].parent
        return members

    def _draw_group(
        self,
        frame: AsepriteFrame,
        members: dict[int | None, set[int]],
        group: int | None,
        canvas: Array,
        indices: Array | None,
    ) -> None:
        def depth(number: int) -> tuple[int, int]:
            z_index = frame.cels[number].z_index if number in frame.cels else 0
            return number + z_index, z_index

        for number in sorted(members[group], key=depth):
            layer = self.document.layers[number]
            if layer.is_group:
                own = self._canvas()
                self._draw_group(frame, members, number, own, indices)
                self._draw(canvas, own, layer.blend_mode, layer.opacity)
            else:
                self._draw_cel(frame, layer, frame.cels[number], canvas, indices)

    def _draw_cel(
        self,
        frame: AsepriteFrame,
        layer: AsepriteLayer,
        cel: Cel,
        canvas: Array,
        indices: Array | None,
    ) -> None:
        if cel.tile_format:
            pixels = self._tiled(layer, cel.raster, cel.tile_format)
        else:
            pixels = self._unpacked(cel.raster, self.document.depth)
        x, y = max(cel.x, 0), max(cel.y, 0)
        height, width = canvas[y:, x:].shape
        pixels = pixels[y - cel.y :, x - cel.x :][:height, :width]
        place = np.s_[y : y + pixels.shape[0], x : x + pixels.shape[1]]
        if self.document.depth == RGBA:
            colours = pixels
        elif self.document.depth == GREY:
            wide = pixels.astype("<u4")
            colours = (wide & 255) * 0x010101 | wide >> 8 << 24
        else:
            colours = self._palette(frame, layer.is_background)[pixels]
        self._draw(canvas[place], colours, layer.blend_mode, times(layer.opacity, cel.opacity))
        if indices is not None:
            np.copyto(indices[place], pixels, where=colours != 0)

    def _draw(self, canvas: Array, colours: Array, mode: int, opacity: int) -> None:
        if mode != NORMAL and mode not in MODES:
            raise Unsupported(f"has blend mode {mode}, which is newer than this reader")
        mixes = (colours >> 24 != 0) & (opacity != 0)
        if opacity == 255:
            covers = mixes & (canvas == 0)
            if mode == NORMAL:
                covers |= colours >> 24 == 255
            np.copyto(canvas, colours, where=covers)
            mixes &= ~covers
        if not (count := int(np.count_nonzero(mixes))):
            return
        self._spend(BLEND_WORK * count)
        under, over = (each[mixes].view(np.uint8).reshape(-1, 4) for each in (canvas, colours))
        for start in range(0, count, BLEND_BATCH):
            batch = np.s_[start : start + BLEND_BATCH]
            under[batch] = blend(under[batch], over[batch], mode, opacity)
        canvas[mixes] = under.view("<u4").ravel()

    def _palette(self, frame: AsepriteFrame, has_background: bool) -> Array:
        palette = np.frombuffer(frame.palette, "<u4")
        shown: Array = palette * (palette >> 24 != 0)
        if not has_background:
            shown[self.document.transparent_index] = 0
        return shown

    def _tiled(self, layer: AsepriteLayer, raster: PackedRaster, form: TileFormat) -> Array:
        tiles = self._tiles(layer.tileset)
        _, height, width = tiles.shape
        self._allow(raster.width * width * raster.height * height)
        cells = self._unpacked(raster, form.bits).astype(np.uint32)
        numbers = cells & form.number_mask
        squares = tiles[np.where(numbers < len(tiles), numbers, 0)]  # tile 0 is empty
        across, down, diagonal = (cells & mask != 0 for mask in form.flip_masks)
        if width == height:
            squares[diagonal] = squares[diagonal].swapaxes(1, 2)
        squares[across] = squares[across][:, :, ::-1]
        squares[down] = squares[down][:, ::-1]
        pixels: Array = squares.swapaxes(1, 2).reshape(raster.height * height, -1)
        return pixels

    def _tiles(self, number: int) -> Array:
        if number not in self._tilesets:
            tileset = self.document.tilesets[number]
            if not tileset.tiles:
                raise Unsupported("keeps a tile set in another file")
            pixels = self._unpacked(tileset.tiles, self.document.depth)
            self._tilesets[number] = pixels.reshape(tileset.count, -1, tileset.tiles.width)
        return self._tilesets[number]

    def _unpacked(self, raster: PackedRaster, bits: int) -> Array:
        self._allow(raster.width * raster.height)
        kind = np.dtype({8: "u1", 16: "<u2", 32: "<u4"}[bits])
        size, data = raster.width * raster.height * kind.itemsize, raster.data
        if raster.is_compressed:
            self._spend(len(data))
            data = zlib.decompressobj().decompress(data, size + 1)
        if len(data) < size:
            raise ValueError("a cel is cut short")
        return np.frombuffer(data[:size], kind).reshape(raster.height, raster.width)

    def _canvas(self) -> Array:
        width, height = self.document.size
        self._allow(width * height)
        return np.zeros((height, width), "<u4")

    def _allow(self, pixels: int) -> None:
        if pixels > MAX_RASTER_PIXELS:
            raise Unsupported(f"has more than {MAX_RASTER_PIXELS:,} pixels")
        self._spend(pixels)

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise Unsupported(_TOO_MUCH_WORK)
