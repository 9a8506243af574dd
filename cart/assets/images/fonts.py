"""[fonts]: a sheet of glyphs, stored by character code as tiles and as images."""

import struct
import unicodedata
from collections.abc import Mapping

import numpy as np
from anyascii import anyascii

from cart.assets.entry import Entry
from cart.assets.images.colouring import palette_name
from cart.assets.images.pictures import PICTURE_KEYS, Array, as_part, read_picture
from cart.assets.images.sheets import SHEET_KEYS, cut_sheet
from cart.assets.imported import MAX_IMAGE_SIZE, ImageEntry, Imported, Part, RomBlock
from cart.hardware import NAMES

ASCII = "".join(map(chr, range(32, 128)))
PAGE = 256  # code points; the first page's glyphs are numbered by code, and the rest follow them
LAST_CODE = 0xFFFC
# Latin letters and punctuation, for which a font that lacks them has stand-ins.
LATIN_PAGES = (0x00, 0x01, 0x02, 0x1E, 0x20)
ELLIPSIS = 0x2026
PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb\u2013\u2014\t", '\'\'"""""-- ')


def import_font(entry: Entry) -> Imported:
    entry.allow(*PICTURE_KEYS, *SHEET_KEYS, "characters")
    picture = read_picture(entry)
    drawn = cut_sheet(entry, picture.pixels, (8, 8))
    _, height, width = drawn.shape
    places = _places(entry, len(drawn))
    numbers = {code: code for code in places if code < PAGE}
    numbers |= {code: n for n, code in enumerate(sorted(places.keys() - numbers), PAGE)}
    entry.check_size((max(numbers.values()) + 1) * width * height)
    glyphs = np.zeros((max(127, *numbers.values()) + 1, height, width), drawn.dtype)
    glyphs[[numbers[code] for code in places]] = drawn[list(places.values())]
    name = f"font_{entry.name}"
    images = [
        ImageEntry(name, n * width * height, width, height, (0, 0)) for n in range(len(glyphs))
    ]
    advances, pixels = _advances(glyphs), [as_part(glyphs)]
    if ELLIPSIS not in numbers and ord(".") in numbers:
        dots = _ellipsis(glyphs[ord(".")], advances[ord(".")])
        numbers[ELLIPSIS] = len(images)
        images.append(ImageEntry(name, glyphs.size, dots.shape[1], height, (0, 0)))
        advances += _advances(dots[np.newaxis])
        pixels.append(as_part(dots))
    return Imported(
        [
            RomBlock(name, pixels),
            RomBlock(f"{name}_pages", _pages(numbers, advances)),
            RomBlock(f"{name}_face", _face(entry, height), "home"),
            RomBlock(f"{name}_advances", [advances[: min(len(glyphs), PAGE)]], "home"),
        ],
        {f"{name}_width": width, f"{name}_height": height},
        {f"img_{name}": images},
        picture.fixed_colours,
        picture.notes,
    )


def _places(entry: Entry, count: int) -> dict[int, int]:
    """Each character code's place in the sheet."""
    listed = entry.text("characters", ASCII[:count]).replace("\n", "")
    characters = unicodedata.normalize("NFC", listed)
    if not 0 < len(characters) <= count:
        message = f"characters lists {len(characters)}, but {entry.shown()} has {count} glyphs"
        raise entry.error(message, "characters")
    places: dict[int, int] = {}
    for place, character in enumerate(characters):
        if not 0 < ord(character) <= LAST_CODE:
            message = f"{character} is U+{ord(character):04X}; a font holds U+0001 to U+FFFC"
            raise entry.error(message, "characters")
        if character != " " and ord(character) in places:
            raise entry.error(f"characters lists {character} twice", "characters")
        places.setdefault(ord(character), place)
    for place, character in enumerate(characters):
        if len(other := character.swapcase()) == 1 and other.swapcase() == character:
            places.setdefault(ord(other), place)
    return places


def _advances(glyphs: Array) -> bytes:
    """A blank glyph, such as the space, is half as wide as the cell."""
    width = glyphs.shape[2]
    inked = (glyphs.any(axis=1) * np.arange(1, width + 1)).max(axis=1)
    return bytes(min(ink + 1, 255) if ink else (width + 1) // 2 for ink in inked.tolist())


def _ellipsis(full_stop: Array, advance: int) -> Array:
    """Three full stops as one image."""
    spaced = np.pad(full_stop, ((0, 0), (0, 1)))[:, :advance]
    return np.tile(spaced, 3)[:, :MAX_IMAGE_SIZE]


def _face(entry: Entry, height: int) -> list[Part]:
    """The library's `Face` record."""
    flags = NAMES["SPRITE_ON_SCREEN"] | NAMES.get(f"SPRITE_PALETTE_{palette_name(entry)}", 0)
    name = f"font_{entry.name}"
    return [f"dw img_{name}", bytes([min(height, 255), flags]), f"d24 {name}_pages", bytes(2)]


def _pages(numbers: Mapping[int, int], advances: bytes) -> list[Part]:
    """By a code point's high byte, a table; there, by its low byte, its glyph and advance."""

    def entry(code: int) -> bytes:
        if code not in numbers and unicodedata.category(chr(code)) in ("Cc", "Cf") and code != 9:
            return bytes(3)
        number = _glyph_for(chr(code), numbers)
        return struct.pack("<HB", number, advances[number])

    used = sorted({*LATIN_PAGES, *(code // PAGE for code in numbers)})
    tables = (f".page_{page}" if page in used else ".unknown" for page in range(PAGE))
    parts: list[Part] = [f"d24 {','.join(tables)}", ".unknown:", entry(0xFFFD) * PAGE]
    for page in used:
        parts += [f".page_{page}:", b"".join(map(entry, range(page * PAGE, (page + 1) * PAGE)))]
    return parts


def _glyph_for(character: str, numbers: Mapping[int, int]) -> int:
    """Its own glyph, or else its plain form's, a question mark or a space."""
    plain = _plain(character)
    for form in (character, character.upper(), plain, " " if plain == " " else "?"):
        if len(form) == 1 and ord(form) in numbers:
            return numbers[ord(form)]
    return ord(" ")


def _plain(character: str) -> str:
    """Without its accent or stroke. It may be several characters, as for ½ or ß."""
    parts = unicodedata.normalize("NFKD", character.translate(PLAIN))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    is_latin = unicodedata.name(character, "").startswith("LATIN")
    return anyascii(plain) if is_latin else plain
