"""The save file: a header with its version, the save RAM, and a CRC."""

import re
import zlib
from pathlib import Path

from asm.diagnostics import Location, check_version, failure
from cart.files import read_limited
from cart.hardware import NAMES

VERSION = 1
MAX_FILE_BYTES = 1 << 20
SAVE_RAM_BYTES = NAMES["SAVE_SIZE"]

_HEADER = re.compile(rb"koma-80 save (\d{1,9})\n")


def encode_save(save_ram: bytes) -> bytes:
    return b"koma-80 save %d\n" % VERSION + save_ram + zlib.crc32(save_ram).to_bytes(4, "little")


def read_bytes(path: Path) -> bytes | None:
    """A file of a game's folder, whatever it holds. None if it is not there."""
    return read_limited(path, MAX_FILE_BYTES, "save file") if path.exists() else None


def read_save(path: Path) -> bytes:
    data = read_limited(path, MAX_FILE_BYTES, "save file")
    header = _HEADER.match(data)
    if header:
        check_version("save file", int(header[1]), VERSION, Location(str(path)))
    save_ram = data[-4 - SAVE_RAM_BYTES : -4]
    if len(save_ram) != SAVE_RAM_BYTES or encode_save(save_ram) != data:
        raise failure(
            "save file is damaged" if header else "save file is damaged, or is no save",
            Location(str(path)),
            help="`koma saves CART` lists and restores its backups; move it away to start afresh",
        )
    return save_ram
