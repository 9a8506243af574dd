"""Whose each of a cart's source files is, in terms that hold on any machine."""

from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

ROMS = Path(__file__).resolve().parents[1] / "roms"
LIBRARY = ROMS / "lib"

# The first carts name no roots. These are the CRCs of the library's files that they may hold.
_FIRST_LIBRARY = frozenset({
    0x277EB711, 0x296EA27A, 0x29E324CC, 0x373EFB37, 0x473C0EE9, 0x47882030, 0x51982138, 0x530AE9D6,
    0x534F0E82, 0x56BBD0C8, 0x57A2BBC3, 0x6F7BABD1, 0x7372E136, 0x82AE582C, 0x86F1FDF5, 0x879C25D0,
    0x8B7AFC48, 0x8DF72F24, 0x93B90C5B, 0x95304F18, 0x972634B0, 0x97DC2B20, 0x99DF2AF8, 0xA8656D97,
    0xA93E4BB2, 0xABA5FF06, 0xB6D1335D, 0xC90BF302, 0xC9BA2062, 0xD107612F, 0xE809D9B8, 0xEBD5CD8F,
    0xF6DDDE3F,
})  # fmt: skip


class Root(StrEnum):
    PROJECT = "project"  # the folder of cart.toml, or of a lone file
    LIBRARY = "library"
    INCLUDE = "include"  # a folder given with -I
    GENERATED = "generated"  # made by the build, so in no folder


class SourceFile(NamedTuple):
    root: Root
    path: str  # from the root, with / between folders


def infer_source(name: str, text: str) -> SourceFile:
    """For a cart that names no roots. Its files from -I cannot be told from the project's."""
    if name == "koma.inc" or name.startswith("<"):
        return SourceFile(Root.GENERATED, name)
    import zlib  # few carts are so old

    _, in_lib, rest = name.partition("lib/")
    if in_lib and zlib.crc32(text.encode(errors="replace")) in _FIRST_LIBRARY:
        return SourceFile(Root.LIBRARY, rest)
    return SourceFile(Root.PROJECT, name.removeprefix("other/"))


def sources_from(document: Any) -> dict[str, SourceFile]:
    """The reverse of writing them as JSON. Raises ValueError for a path that leaves its root."""
    sources = {name: SourceFile(Root(root), str(path)) for name, (root, path) in document.items()}
    for root, path in sources.values():
        if root is not Root.GENERATED and {"", ".."} & set(path.split("/")):
            raise ValueError
    return sources
