"""A layer's cells as its file spells them: numbers, <tile> elements, or base64."""

import base64
import gzip
import json
import re
import zlib
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

import numpy as np
import zstandard

from cart.assets.images.pictures import Array
from cart.assets.maps.tiled.documents import cells_in
from cart.assets.maps.tiled.gids import read_gids

_NUMBER = re.compile(r"\d[\d.eE+-]*+")  # a script may have written 7.0
_TILE = re.compile(r"<tile\b[^>]*+>(?:\s*</tile>)?+")
_COMMENT = re.compile("<!--.*?-->", re.DOTALL)


class Coding(NamedTuple):
    encoding: str | None
    compression: str | None


class CellText:
    """Never changed in place. It keeps what it has decoded, so a stroke costs only its rows."""

    def __init__(self, text: str, gids: Array | None = None, rows: list[str] | None = None) -> None:
        self._text, self._gids, self._rows = text, gids, rows

    def __str__(self) -> str:
        return self._text

    @property
    def blank(self) -> "CellText":
        """With no cells at all."""
        return CellText("[]" if self._text.startswith(("[", '"')) else "")

    def read(self, coding: Coding, width: int, height: int) -> Array:
        if self._gids is None or self._gids.shape != (height, width):
            if self._text.startswith(("[", '"')):
                data = json.loads(self._text)
            else:
                data = cells_in(fromstring(f"<data>{self._text}</data>"), coding.encoding)
            self._gids = read_gids({"data": data, "compression": coding.compression}, width, height)
        return self._gids

    def written(self, coding: Coding, gids: Array) -> "CellText":
        """With the same spacing. If the shape is the same, only rows that differ are rewritten."""
        if "<!--" in self._text:  # comments are kept, before the cells
            bare = CellText(_COMMENT.sub("", self._text), self._gids).written(coding, gids)
            return CellText("".join([*_COMMENT.findall(self._text), str(bare)]), gids)
        if coding.encoding == "base64":
            return CellText(self._in_base64(coding, gids), gids)
        token = _NUMBER if coding.encoding or self._text.startswith("[") else _TILE
        old = self._gids
        if old is None or old.shape != gids.shape or not (rows := self._split(token, old)):
            return CellText(self._laid_out(token, gids), gids)
        for y in np.flatnonzero((old != gids).any(1)).tolist():
            parts = re.split(f"({token.pattern})", rows[y])
            xs = np.flatnonzero(old[y] != gids[y])
            for x, word in zip(xs.tolist(), _spelt(token, gids[y, xs]), strict=True):
                parts[2 * x + 1] = word
            rows[y] = "".join(parts)
        return CellText("".join(rows), gids, rows)

    def _split(self, token: re.Pattern[str], gids: Array) -> list[str]:
        """A row's text each, and then what follows. Empty if more than cells lie among them."""
        if self._rows is None:
            if any(mark in self._text for mark in ("<!", "<?", "&")):
                return []
            gap = r"\D*+" if token is _NUMBER else r"[^<]*+"
            row, rows, at = re.compile(f"(?:{gap}{token.pattern}){{{gids.shape[1]}}}"), [], 0
            for _ in gids:
                if not (found := row.match(self._text, at)):
                    return []
                rows.append(found[0])
                at = found.end()
            self._rows = [*rows, self._text[at:]]
        return list(self._rows)

    def _laid_out(self, token: re.Pattern[str], gids: Array) -> str:
        text = self._text
        opening, closing = _edges(text, "[" if text.startswith("[") else "")
        if token is _TILE:
            across = down = opening
        elif text.startswith("["):
            across = ", " if ", " in text[:80] or text == "[]" else ","
            wrap = re.search(r",\s*\n[ \t]*", text)
            down = wrap[0] if wrap else across
        else:
            across, down = ",", "," + opening
        return opening + down.join(across.join(_spelt(token, row)) for row in gids) + closing

    def _in_base64(self, coding: Coding, gids: Array) -> str:
        """At the quickest level of compression, since it is done at each movement of a brush."""
        data = gids.astype("<u4").tobytes()
        match coding.compression:
            case "zlib":
                data = zlib.compress(data, 1)
            case "gzip":
                data = gzip.compress(data, 1, mtime=0)
            case "zstd":
                data = zstandard.compress(data)
        opening, closing = _edges(self._text, '"' if self._text.startswith('"') else "")
        return opening + base64.b64encode(data).decode() + closing


def _edges(text: str, mark: str) -> tuple[str, str]:
    """The bracket or quote, and the space, on each side of the cells."""
    inside = text[len(mark) : len(text) - len(mark)]
    if not inside.strip():
        return (text[0], text[-1]) if mark else ("\n", "\n")
    start, end = len(inside) - len(inside.lstrip()), len(inside.rstrip())
    return text[: len(mark) + start], text[len(mark) + end :]


def _spelt(token: re.Pattern[str], gids: Array) -> list[str]:
    if token is _NUMBER:
        return [*map(str, gids.tolist())]
    return [f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids.tolist()]
