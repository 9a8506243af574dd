"""Draws the shelf: one label large, over a blur of itself, and a row of cartridges below."""

import colorsys
import io
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from console.ui.host.lettering import Box, TextSheet, point_size
from console.ui.host.theme import DIM, GOLD, HEIGHT, NIGHT, RAISED, TEXT, WIDTH, Placed, Size

PLACES = 5  # cartridges in the row
LARGEST_LABEL_PIXELS = 4096 * 4096

_BIG: Box = (32, 32, 640, 480)
_COLUMN_X, _COLUMN_WIDTH = 704, 228
_ROW_Y, _CARD_WIDTH, _CARD_HEIGHT, _CARD_STEP = 548, 164, 150, 183


@dataclass(frozen=True)
class CoverArt:
    title: str
    author: str
    place: str
    label: Image.Image  # RGB, the size of the screen


def read_label(png: bytes | None) -> Image.Image | None:
    if png is None:
        return None
    try:
        image = Image.open(io.BytesIO(png), formats=["PNG"])
        if image.width * image.height > LARGEST_LABEL_PIXELS:
            return None
        ground = Image.new("RGBA", image.size, NIGHT)
        label = Image.alpha_composite(ground, image.convert("RGBA")).convert("RGB")
        return ImageOps.pad(label, (WIDTH, HEIGHT), _filter(label, WIDTH), NIGHT)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def blank_label(title: str) -> Image.Image:
    """For a cart with no picture: its title, on the rays of a spinning top."""
    hue = zlib.crc32(ascii(title).encode()) % 360 / 360
    y, x = np.ogrid[-HEIGHT // 2 : HEIGHT // 2, -WIDTH // 2 : WIDTH // 2]
    reach = np.hypot(x, y) / 200
    rays = np.sin(np.arctan2(y, x) * 9 + reach * 7) > 0
    light = (1 - 0.7 * reach) * np.where(rays, 170, 135)
    tint = np.array(colorsys.hsv_to_rgb(hue, 0.62, 1))
    sheet = TextSheet(WIDTH, HEIGHT, 1)
    sheet.image.paste(Image.fromarray((light[..., None] * tint).astype(np.uint8)))
    lines = sheet.wrap(title, 40, 290, "bold")[:3]
    for row, line in enumerate(lines):
        top = 120 + (row - (len(lines) - 1) / 2) * 46
        sheet.text((162, top + 2), line, 40, NIGHT, "bold", "m", 290)
        sheet.text((160, top), line, 40, TEXT, "bold", "m", 290)
    return sheet.image.convert("RGB")


def place_at(x: float, y: float, window: Size, count: int) -> int | None:
    """Which cartridge of the row lies under a pixel."""
    return next((n for n in range(count) if _inside(_card(n), x, y, window)), None)


def on_big_label(x: float, y: float, window: Size) -> bool:
    return _inside(_BIG, x, y, window)


def draw_shelf(
    covers: Sequence[CoverArt],
    position: tuple[int, int, int],
    hints: Sequence[tuple[str, str]],
    footnote: str,
    window: Size,
) -> Placed:
    """`position` is the number of the first cover, of the chosen one, and of all."""
    first, chosen, count = position
    cover = covers[chosen - first]
    sheet = TextSheet(960, 720, point_size(window))
    sheet.box((_BIG[0] - 4, _BIG[1] - 4, _BIG[2] + 7, _BIG[3] + 7), NIGHT, radius=6)
    _paste(sheet, cover.label, _BIG)
    _draw_column(sheet, cover, hints)
    sheet.text((_COLUMN_X, 502), footnote, 16, DIM)
    for place, other in enumerate(covers):
        _draw_cartridge(sheet, _card(place), other, other is cover)
    for x, arrow, more in ((15, "<", first > 0), (945, ">", first + len(covers) < count)):
        if more:
            sheet.text((x, _ROW_Y + _CARD_HEIGHT / 2), arrow, 28, GOLD, "bold", "m")

    blur = cover.label.resize((40, 30), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(3))
    blur = Image.blend(blur, Image.new("RGB", blur.size, NIGHT), 0.72)
    picture = blur.resize(window, Image.Resampling.BILINEAR).convert("RGBA")
    picture.alpha_composite(sheet.image, _margin(window))
    return Placed(np.asarray(picture), 0, 0)


def _draw_column(sheet: TextSheet, cover: CoverArt, hints: Sequence[tuple[str, str]]) -> None:
    x, room = _COLUMN_X, _COLUMN_WIDTH
    sheet.text((x, 44), "K O M A - 8 0", 18, GOLD, "bold")
    y = 100
    for line in sheet.wrap(cover.title, 34, room, "bold")[:3]:
        sheet.text((x, y), line, 34, face="bold", room=room)
        y += 40
    for line in sheet.wrap(cover.author, 18, room)[:2]:
        sheet.text((x, y), line, 18, room=room)
        y += 26
    sheet.text((x, y), cover.place, 16, DIM, room=room)
    for row, (action, keys) in enumerate(hints):
        sheet.text((x, 390 + 34 * row), action, 17)
        sheet.key_cap(x + room, 390 + 34 * row, keys, RAISED, 120)


def _draw_cartridge(sheet: TextSheet, box: Box, cover: CoverArt, chosen: bool) -> None:
    x, y, width, height = box
    y -= 10 * chosen  # half out of the rack
    sheet.box((x + 22, y + height - 4, width - 44, 12), NIGHT, radius=2)
    for pin in range(14):
        sheet.box((x + 28 + pin * 8, y + height, 3, 6), GOLD if chosen else DIM)
    sheet.box((x, y, width, height), GOLD if chosen else RAISED, radius=9)
    _paste(sheet, cover.label, (x + 6, y + 6, 152, 114))
    ink = NIGHT if chosen else TEXT
    sheet.text((x + width / 2, y + 135), cover.title, 16, ink, "bold", "m", width - 14)


def _paste(sheet: TextSheet, label: Image.Image, box: Box) -> None:
    x, y, width, height = map(sheet.px, box)
    if width > WIDTH and width % WIDTH:  # square pixels first, so that only their edges soften
        zoom = width // WIDTH + 1
        label = label.resize((WIDTH * zoom, HEIGHT * zoom), Image.Resampling.NEAREST)
    sheet.image.paste(label.resize((max(width, 1), max(height, 1)), _filter(label, width)), (x, y))


def _filter(image: Image.Image, width: int) -> Image.Resampling:
    return Image.Resampling.NEAREST if width >= image.width else Image.Resampling.BILINEAR


def _card(place: int) -> Box:
    return 32 + place * _CARD_STEP, _ROW_Y, _CARD_WIDTH, _CARD_HEIGHT


def _margin(window: Size) -> Size:
    scale = point_size(window)
    return (window[0] - round(960 * scale)) // 2, (window[1] - round(720 * scale)) // 2


def _inside(box: Box, x: float, y: float, window: Size) -> bool:
    scale, (left, top) = point_size(window), _margin(window)
    return 0 <= (x - left) / scale - box[0] < box[2] and 0 <= (y - top) / scale - box[1] < box[3]
