"""A sheet to draw text and boxes on, measured in points so that it is sharp at any window size."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from asm.diagnostics import printable
from console.ui.host.theme import TEXT, Colour, Face, Picture, Size, font_path

Box = tuple[float, float, float, float]  # x, y, width, height
LONGEST_TEXT = 400  # characters; no window shows more on a line


def point_size(window: Size) -> float:
    """Pixels a point. Everything is laid out for a window of 960 x 720 points."""
    return min(window[0] / 960, window[1] / 720)


def _font(face: Face, pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    path = font_path(face)
    return ImageFont.truetype(path, pixels) if path else ImageFont.load_default(pixels)


class TextSheet:
    def __init__(self, width: float, height: float, scale: float) -> None:
        self.scale = scale
        self.image = Image.new("RGBA", (max(self.px(width), 1), max(self.px(height), 1)))
        self._draw, self._font = ImageDraw.Draw(self.image), cache(_font)

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def box(self, box: Box, colour: Colour, alpha: int = 255, radius: float = 0) -> None:
        x, y, width, height = box
        corners = (self.px(x), self.px(y), self.px(x + width), self.px(y + height))
        self._draw.rounded_rectangle(corners, self.px(radius), (*colour, alpha))

    def width(self, text: str, size: float, face: Face = "plain") -> float:
        return self._font(face, max(self.px(size), 1)).getlength(text) / self.scale

    def text(
        self,
        at: tuple[float, float],
        text: str,
        size: float,
        colour: Colour = TEXT,
        face: Face = "plain",
        align: str = "l",
        room: float = 960,
    ) -> None:
        """One line, centred on `at`'s y. `align` is l, m or r. What exceeds `room` is cut."""
        text = printable(text[:LONGEST_TEXT]).replace("\n", " ").expandtabs(4)
        while len(text) > 1 and (width := self.width(text, size, face)) > room:
            text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
        font = self._font(face, max(self.px(size), 1))
        self._draw.text((self.px(at[0]), self.px(at[1])), text, colour, font, anchor=align + "m")

    def wrap(self, text: str, size: float, room: float, face: Face = "plain") -> list[str]:
        lines: list[str] = []
        for word in printable(text[:LONGEST_TEXT]).split():
            if lines and self.width(f"{lines[-1]} {word}", size, face) <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def key_cap(self, right: float, y: float, name: str, colour: Colour, room: float) -> None:
        width = min(self.width(name, 15, "bold"), room) + 16
        self.box((right - width, y - 12, width, 24), colour, radius=5)
        self.text((right - width / 2, y), name, 15, face="bold", align="m", room=room)

    def picture(self) -> Picture:
        return np.asarray(self.image)
