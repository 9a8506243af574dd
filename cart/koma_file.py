"""The .koma file: a ZIP of manifest.json, rom.bin, and perhaps label.png and debug.json."""

import io
import json
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from asm.diagnostics import Diagnostic, Location, check_version, failure
from cart.cart import LABEL_SIZE, MAX_ROM_BYTES, MAX_TEXT_LENGTH, Asset, Cart, Cover
from cart.legend import legend_from
from cart.sources import sources_from
from cart.zip_file import zipped

VERSION = 1
MEMBER_LIMITS = {
    "manifest.json": 8 << 20,
    "rom.bin": MAX_ROM_BYTES,
    "label.png": 1 << 20,
    "debug.json": 128 << 20,
}
MAX_CART_BYTES = 64 << 20
JSON_MEMORY = 192 << 20  # allowed to any cart
JSON_MEMORY_PER_BYTE = 256  # and this much more for each byte of its file
_PNG_HEADER = struct.Struct(">16sII")
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def cart_to_bytes(cart: Cart) -> bytes:
    """The same cart always gives the same bytes."""
    manifest = {
        "version": VERSION,
        "title": cart.title,
        "id": cart.id,
        "author": cart.author,
        "assets": cart.assets,
        # The rest are optional.
        "sources": cart.stated_sources,
        "controls": cart.legend and cart.legend.to_json(),
        "symbols": cart.asset_symbols,
    }
    contents = (json.dumps(manifest).encode(), cart.rom, cart.label, cart.debug_bytes)
    pairs = zip(MEMBER_LIMITS, contents, strict=True)
    members = {name: data for name, data in pairs if data is not None}
    for name, data in members.items():
        if len(data) > (limit := MEMBER_LIMITS[name]):
            raise failure(f"the cart's {name} is {len(data):,} bytes; the limit is {limit:,}")
    return zipped(members, level=4)


def cart_from_bytes(data: bytes, name: str) -> Cart:
    """`name` stands for the file in errors."""
    with _opened(data, name) as (archive, manifest):
        rom = _member(archive, "rom.bin", name)
        if rom is None:
            raise ValueError
        assets = tuple(
            Asset(str(label), str(kind), str(file), int(start), int(end))
            for label, kind, file, start, end in manifest["assets"]
        )
        title, author, label = _cover(archive, manifest, name)
        debug = _member(archive, "debug.json", name)
        legend = legend_from(manifest.get("controls"))
        cart = Cart(rom, title, _text(manifest, "id"), author, label, debug, assets, legend)
        symbols = dict(manifest.get("symbols", {})).items()
        cart = replace(cart, asset_symbols={str(k): [*map(str, names)] for k, names in symbols})
        if debug and not _is_in_proportion(debug, archive):
            message = "the debug info is left out: it would take far more memory than the cart"
            note = Diagnostic(message, Location(name), severity="warning")
            return replace(cart, debug_source=None, notes=(note,))
        return replace(cart, stated_sources=sources_from(manifest.get("sources", {})))


def cover_from_bytes(data: bytes, name: str) -> Cover:
    with _opened(data, name) as (archive, manifest):
        return _cover(archive, manifest, name)


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[tuple[zipfile.ZipFile, Any]]:
    """Whatever goes wrong with an untrusted file inside this block becomes one Failure."""
    where = Location(name)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            text = _member(archive, "manifest.json", name) or b""
            if not _is_in_proportion(text, archive):
                raise ValueError
            manifest = json.loads(text)
            check_version("cart", manifest["version"], VERSION, where)
            yield archive, manifest
    except (
        zipfile.BadZipFile,
        zlib.error,
        struct.error,
        ArithmeticError,
        AttributeError,
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ):
        raise failure("this is not a Koma-80 cart, or it is damaged", where) from None


def _member(archive: zipfile.ZipFile, member: str, name: str) -> bytes | None:
    if member not in archive.namelist():
        return None
    info, limit = archive.getinfo(member), MEMBER_LIMITS[member]
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError  # the others cannot be unpacked within a bound
    if info.file_size > limit:
        message = f"cart is too large: {member} is {info.file_size:,} bytes; the limit is {limit:,}"
        raise failure(message, Location(name))
    with archive.open(info) as file:
        return file.read(limit + 1)


def _is_in_proportion(document: bytes, archive: zipfile.ZipFile) -> bool:
    """Whether parsing this JSON fits the memory allowed. It is an upper estimate."""
    objects = document.count(b"[") + 2 * document.count(b"{") + document.count(b'"') // 2
    file_bytes = archive.start_dir  # a member's own header could claim any size
    return 10 * len(document) + 100 * objects <= JSON_MEMORY + JSON_MEMORY_PER_BYTE * file_bytes


def _cover(archive: zipfile.ZipFile, manifest: Any, name: str) -> Cover:
    label = _member(archive, "label.png", name)
    if label is not None:
        start, width, height = _PNG_HEADER.unpack_from(label)
        if start != _PNG_START or width > LABEL_SIZE[0] or height > LABEL_SIZE[1]:
            raise ValueError
    return Cover(_text(manifest, "title"), _text(manifest, "author"), label)


def _text(manifest: Any, key: str) -> str:
    text = manifest[key]
    if not isinstance(text, str) or len(text) > MAX_TEXT_LENGTH:
        raise ValueError
    text.encode()  # refuses a lone surrogate
    return text
