"""Files in the containers of TR-DOS, the ZX Spectrum's disk system, for INCHOB and INCTRD."""

import struct

from asm.syntax.errors import SourceError

_HOBETA_HEADER_BYTES = 17
_SECTOR_BYTES = 256
_TRACK_SECTORS = 16
_CATALOGUE_ENTRIES = 128
_ENTRY = struct.Struct("<11sHxBB")  # name and extension, length, first sector, first track


def hobeta_contents(data: bytes) -> bytes:
    return data[_HOBETA_HEADER_BYTES:][: int.from_bytes(data[11:13], "little")]


def file_on_disk(disk: bytes, name: str) -> bytes:
    """An entry starts with eight characters of name, then one of extension, or three."""
    stem, _, extension = name.rpartition(".") if "." in name else (name, "", "")
    wanted = _padded(stem, 8) + _padded(extension, 3 if len(extension) > 1 else 1)
    for index in range(min(_CATALOGUE_ENTRIES, len(disk) // _ENTRY.size)):
        title, length, sector, track = _ENTRY.unpack_from(disk, index * _ENTRY.size)
        if not title[0]:
            break
        if title.startswith(wanted):
            start = (track * _TRACK_SECTORS + sector) * _SECTOR_BYTES
            if start + length > len(disk):
                raise SourceError(f"the disk image ends before {name} does", name, code="file")
            return disk[start : start + length]
    raise SourceError(f"{name} is not on this disk", name, code="file")


def _padded(text: str, size: int) -> bytes:
    return text.encode("utf-8", "surrogateescape")[:size].ljust(size)
