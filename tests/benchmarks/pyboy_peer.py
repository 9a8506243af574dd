"""PyBoy on a minimal ROM: screen on, halting until each vertical blank."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# ld a,$91; ldh (LCDC),a; ld a,1; ldh (IE),a; ei; halt; nop; jr back to the halt
PROGRAM = bytes.fromhex("3e91 e040 3e01 e0ff fb 76 00 18fc")


def minimal_rom():
    rom = bytearray(0x8000)
    rom[0x40] = 0xD9  # reti
    rom[0x100:0x104] = bytes.fromhex("00 c35001")
    rom[0x150 : 0x150 + len(PROGRAM)] = PROGRAM
    rom[0x14D] = -sum(byte + 1 for byte in rom[0x134:0x14D]) & 0xFF
    return bytes(rom)


@contextmanager
def minimal_pyboy(**options):
    from pyboy import PyBoy

    with TemporaryDirectory() as folder:
        path = Path(folder, "minimal.gb")
        path.write_bytes(minimal_rom())
        peer = PyBoy(str(path), window="null", log_level="ERROR", **options)
        peer.set_emulation_speed(0)
        peer.tick(200, False)  # past the boot ROM
        yield peer
        peer.stop(save=False)
