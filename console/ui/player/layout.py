"""Where a game's picture goes in the window, and the legend of its controls in the margin."""

from collections.abc import Sequence
from dataclasses import dataclass

from cart.legend import Legend
from console.session.hints import Cap, Hint, hints
from console.ui.host.bindings import Bindings
from console.ui.host.lettering import TextSheet, point_size
from console.ui.host.theme import DIM, GOLD, HEIGHT, NIGHT, RAISED, WIDTH, Picture, Placed, Size

LEGEND_WIDTH = 80  # of the game's pixels, which a new window leaves for it

# In points.
_COLUMN, _ROW, _INSET = 240, 62, 14  # the room for one hint, and its left margin
_SMALLEST_POINT = 0.6  # of a pixel, or of the window's own point if that is more


@dataclass(frozen=True)
class Layout:
    x: int  # of the picture, in real pixels
    y: int
    zoom: int
    legend: Placed | None = None

    def pictures(self, picture: Picture) -> list[Placed]:
        screen = Placed(picture, self.x, self.y, self.zoom)
        return [screen, self.legend] if self.legend else [screen]


def lay_out(legend: Legend | None, bindings: Bindings, window: Size) -> Layout:
    """At a whole-number scale. The legend may cost a step of it, but not down to life size, nor in
    a window that has been made to fit the picture.
    """
    entries = hints(legend, bindings.pads())
    if key := bindings.keys_for("player", "help"):
        entries.append(Hint("", "All keys", (Cap("", key),)))
    most = max(min(window[0] // WIDTH, window[1] // HEIGHT), 1)
    may_shrink = most > 2 and window != (WIDTH * most, HEIGHT * most)
    for zoom in range(most, most - 1 - may_shrink, -1):
        if layout := _beside(entries, window, zoom) or _below(entries, window, zoom):
            return layout
    return Layout((window[0] - WIDTH * most) // 2, (window[1] - HEIGHT * most) // 2, most)


def _beside(entries: Sequence[Hint], window: Size, zoom: int) -> Layout | None:
    spare = window[0] - WIDTH * zoom
    scale = min(point_size(window), spare / _COLUMN, window[1] / (_ROW * len(entries)))
    if not _is_legible(scale, window):
        return None
    picture = _draw(entries, 1, scale)
    height, width = picture.shape[:2]
    x, y = min(spare // 2, spare - width), (window[1] - HEIGHT * zoom) // 2
    return Layout(x, y, zoom, Placed(picture, x + WIDTH * zoom, (window[1] - height) // 2))


def _below(entries: Sequence[Hint], window: Size, zoom: int) -> Layout | None:
    spare = window[1] - HEIGHT * zoom

    def scale(columns: int) -> float:
        rows = -(-len(entries) // columns)
        return min(point_size(window), window[0] / (_COLUMN * columns), spare / (_ROW * rows))

    columns = max(range(1, len(entries) + 1), key=scale)
    if not _is_legible(scale(columns), window):
        return None
    picture = _draw(entries, columns, scale(columns))
    height, width = picture.shape[:2]
    x, y = (window[0] - WIDTH * zoom) // 2, min(spare // 2, spare - height)
    return Layout(x, y, zoom, Placed(picture, (window[0] - width) // 2, y + HEIGHT * zoom))


def _is_legible(scale: float, window: Size) -> bool:
    return scale >= _SMALLEST_POINT * max(point_size(window), 1)


def _draw(entries: Sequence[Hint], columns: int, scale: float) -> Picture:
    sheet = TextSheet(_COLUMN * columns, _ROW * -(-len(entries) // columns), scale)
    for number, hint in enumerate(entries):
        row, column = divmod(number, columns)
        _draw_hint(sheet, hint, column * _COLUMN + _INSET, row * _ROW)
    return sheet.picture()


def _draw_hint(sheet: TextSheet, hint: Hint, left: float, top: float) -> None:
    """The button and what it does, over its keys."""
    x, y, right = left, top + 16, left + _COLUMN - _INSET - 4
    if hint.button:
        width = max(sheet.width(hint.button, 13, "bold") + 12, 22)
        sheet.box((x, y - 11, width, 22), GOLD, radius=11)
        sheet.text((x + width / 2, y), hint.button, 13, NIGHT, "bold", "m")
        x += width + 7
    size = next((n for n in (18, 16, 14) if sheet.width(hint.use, n) <= right - x), 12)
    sheet.text((x, y), hint.use, size, room=right - x)
    x, y = left, top + 42
    for word, key in hint.caps:
        if word:
            sheet.text((x, y), word, 14, DIM)
            x += sheet.width(word, 14) + 6
        room = max(right - x - 16, 0)
        x += min(sheet.width(key, 15, "bold"), room) + 16
        sheet.key_cap(x, y, key, RAISED, room)
        x += 8
