"""The raw saved state: a header, then the chips and the writable part of the bus."""

import struct

from asm.diagnostics import check_version, failure

MAGIC = b"KOMA80ST"
# It changes with `struct chips`. Version 1 has zero padding where the pointer's mode and
# the paused voices now are.
VERSION = 2
HEADER = struct.Struct("<8sQ32sQ")  # magic, version, the ROM's SHA-256, checksum


def pack(rom_digest: bytes, chips: memoryview, ram: memoryview) -> bytes:
    return b"".join([HEADER.pack(MAGIC, VERSION, rom_digest, _checksum(chips, ram)), chips, ram])


def unpack(state: bytes, rom_digest: bytes, chips: memoryview, ram: memoryview) -> None:
    """Fill `chips` and `ram`, or leave them alone and say why not."""
    view = memoryview(state)
    if len(view) < HEADER.size or view[: len(MAGIC)] != MAGIC:
        raise failure("this is not a Koma-80 state")
    _, version, digest, checksum = HEADER.unpack_from(view)
    check_version("state", version, VERSION)
    ram_start = HEADER.size + len(chips)
    size = ram_start + len(ram)
    if len(view) != size:
        fault = "too large" if len(view) > size else "damaged"
        raise failure(f"state is {fault}: {len(view):,} bytes, where a state has {size:,}")
    new_chips, new_ram = view[HEADER.size : ram_start], view[ram_start:]
    if not version or checksum != _checksum(new_chips, new_ram):
        raise failure("state is damaged: its checksum is wrong")
    if digest != rom_digest:
        raise failure("state is for another cart, or another build of this one")
    chips[:] = new_chips
    ram[:] = new_ram


def for_rom(state: bytes, rom_digest: bytes) -> bytes:
    """The same state, as if it had been saved under another ROM."""
    magic, version, digest, checksum = HEADER.unpack_from(state)
    if digest == rom_digest:
        return state
    return HEADER.pack(magic, version, rom_digest, checksum) + state[HEADER.size :]


def _checksum(chips: memoryview, ram: memoryview) -> int:
    """A sum, for RAM, because a CRC of it would take ten times as long as the copy."""
    from zlib import crc32

    import numpy

    return int(numpy.frombuffer(ram, numpy.uint64).sum()) ^ crc32(chips)
