"""The player's state files: compressed, and carrying their cart, so they outlive its changes."""

import dataclasses
import struct
import zlib
from pathlib import Path

from asm.diagnostics import Failure, Location, check_version, failure
from cart.files import read_limited, write_atomically
from cart.koma_file import cart_from_bytes, cart_to_bytes
from console.machine import Machine

MAGIC = b"KOMA80SF"
VERSION = 1
HEADER = struct.Struct("<8sII")  # magic, version, length of the deflated state; a .koma follows
MAX_FILE_BYTES = 64 << 20
MAX_STATE_BYTES = 1 << 20


def write_state(path: Path | str, machine: Machine) -> None:
    state = zlib.compress(machine.save_state())
    header = HEADER.pack(MAGIC, VERSION, len(state))
    write_atomically(Path(path), header + state + cart_to_bytes(machine.cart))


def read_state(path: Path | str) -> Machine:
    """The machine as it was, with the cart as that was."""
    data, where = read_limited(Path(path), MAX_FILE_BYTES, "state file"), Location(str(path))
    if len(data) < HEADER.size or not data.startswith(MAGIC):
        raise failure("this is not a Koma-80 state file", where)
    _, version, length = HEADER.unpack_from(data)
    check_version("state file", version, VERSION, where)
    end = HEADER.size + length
    try:
        state = zlib.decompressobj().decompress(data[HEADER.size : end], MAX_STATE_BYTES)
    except zlib.error:
        raise failure("state file is damaged", where) from None
    machine = Machine(cart_from_bytes(data[end:], str(path)))
    try:
        machine.load_state(state)
    except Failure as error:
        raise Failure(dataclasses.replace(error.diagnostics[0], where=where)) from None
    return machine
