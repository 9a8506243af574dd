"""Lists of colours: GIMP's .gpl, Lospec's .hex, and .pal as JASC's text, RIFF or bare bytes.

Pillow's reader of .gpl takes neither a BOM nor Aseprite's alpha, and says no line in its errors.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator

from asm.diagnostics import Location, failure
from cart.assets.entry import Entry
from cart.assets.imported import Rgb

PALETTE_SIZE = 256
MAX_BYTES = 1 << 20

_DECIMAL = re.compile(r"([0-9]{1,3})[\s,]+([0-9]{1,3})[\s,]+([0-9]{1,3})(?:[\s,].*)?")
_HEX = re.compile(r"(?:#|0x|\$)?([0-9a-f]{6})(?:[0-9a-f]{2})?", re.IGNORECASE)
_GIMP_HEADING = re.compile(r"gimp\s+palette|#|(name|columns|channels)\s*:", re.IGNORECASE)


def read_palette_file(entry: Entry) -> dict[int, Rgb]:
    """From index 1; or from 0, which is transparent, if there is a colour for every index."""
    if len(entry.read()) > MAX_BYTES:
        raise entry.error(f"{entry.shown()} is longer than {MAX_BYTES:,} bytes", "file")
    colours = list(READERS[entry.path().suffix.lower()](entry))
    if not 0 < len(colours) <= PALETTE_SIZE:
        message = f"{entry.shown()} has {len(colours):,} colours; it needs 1 to {PALETTE_SIZE}"
        raise entry.error(message, "file")
    if len(colours) == PALETTE_SIZE:  # editors pad a shorter one with its last colour, or black
        while len(colours) > 1 and colours[-1] == colours[-2]:
            colours.pop()
    return dict(enumerate(colours, len(colours) < PALETTE_SIZE))


def _lines(entry: Entry) -> Iterator[Location]:
    for number, line in enumerate(entry.read_text().splitlines(), 1):
        if text := line.strip(" \t\x1a"):
            yield Location(str(entry.path()), number, 1, len(text), text)


def _decimal(line: Location) -> Rgb:
    found = _DECIMAL.fullmatch(line.text)
    red, green, blue = map(int, found.groups()) if found else (256, 0, 0)
    if max(red, green, blue) > 255:
        raise failure("expected red, green and blue, each from 0 to 255", line)
    return red, green, blue


def _gimp(entry: Entry) -> Iterator[Rgb]:
    return (_decimal(line) for line in _lines(entry) if not _GIMP_HEADING.match(line.text))


def _hex(entry: Entry) -> Iterator[Rgb]:
    for line in _lines(entry):
        if found := _HEX.fullmatch(line.text):
            yield entry.rgb(found[1])
        elif not line.text.startswith((";", "//", "# ")):
            raise failure("expected one colour on the line, such as ff8000", line)


def _pal(entry: Entry) -> Iterator[Rgb]:
    data, stride = entry.read(), 3
    if b"JASC" in data[:32].upper():
        return map(_decimal, list(_lines(entry))[3:])  # after its name, version and count
    if data[:4] == b"RIFF" and data[8:16] == b"PAL data":
        data, stride = data[24:][: 4 * int.from_bytes(data[22:24], "little")], 4
    elif len(data) % 3 or re.fullmatch(rb"[ -~\s]{12,}", data.removeprefix(BOM_UTF8)):
        message = f"{entry.shown()} is not JASC's palette, a RIFF palette, or three bytes a colour"
        raise entry.error(message, "file", help="save it as .gpl or .hex")
    return zip(data[::stride], data[1::stride], data[2::stride], strict=False)


READERS: dict[str, Callable[[Entry], Iterator[Rgb]]] = {".gpl": _gimp, ".hex": _hex, ".pal": _pal}
