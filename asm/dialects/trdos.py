"""Files in the containers of TR-DOS, the ZX Spectrum's disk system, for INCHOB and INCTRD."""

import struct

from asm.directives.includes import emit_part, read_binary
from asm.passes.engine import Handlers, Pass
from asm.syntax.errors import SourceError
from asm.syntax.files import file_name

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


def _inchob(state: Pass, operands: str) -> None:
    name, angled, rest = file_name(operands)
    emit_part(state, name, hobeta_contents(read_binary(state, name, angled)), rest)


def _inctrd(state: Pass, operands: str) -> None:
    """inctrd := "INCTRD" disk "," file part"""
    disk, angled, rest = file_name(operands)
    name, _, rest = file_name(rest.removeprefix(",").lstrip())
    emit_part(state, name, file_on_disk(read_binary(state, disk, angled), name), rest)


HANDLERS: Handlers = {"inchob": _inchob, "inctrd": _inctrd}
