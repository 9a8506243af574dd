"""Nothing that a cart or a state holds can crash or hang the host. CI repeats this sanitized."""

import contextlib
import random

import pytest

from cart.cart import Cart
from cart.hardware import DEVICES, NAMES
from console import CartAssertion, Machine
from console.board import state
from console.core._koma import lib

COMMAND_PORTS = [port for device in DEVICES[1:] for port in device.ports]
EDGES = bytes([0, 0, 0, 0, 1, 1, 2, 0x40, 0x41, 0x47, 0x48, 0x7F, 0x80, 0xFF, 0xFF])


def noise(chance, size):
    """Plain random numbers are nearly all huge, so half of the time use values near the edges."""
    return chance.randbytes(size) if chance.random() < 0.5 else bytes(chance.choices(EDGES, k=size))


def command_rom(chance):
    """Copies noise over the registers and starts a command, again and again."""
    code = bytearray()
    while len(code) < 0x3F00:
        port = chance.choice(COMMAND_PORTS)
        value = chance.choice(port.commands).value if port.commands else chance.randrange(256)
        source = chance.randrange(0x4000, 0x7C00).to_bytes(2, "little")
        code += b"\x21" + source + b"\x11\x00\xa0\x01\x00\x04\xed\xb0"
        code += bytes([0x3E, value, 0xD3, port.number])
    return bytes(code).ljust(0x4000, b"\xc7") + noise(chance, 0x4000) + noise(chance, 0x8000)


def survives(machine, frames):
    """Whether time passed, or the cart stopped itself."""
    start, stopped = machine.frame, True
    with contextlib.suppress(CartAssertion):
        for _ in range(frames):
            machine.run_frames(1, 0x3FF)
            assert machine.render()[..., 3].min() == 255
            assert machine.audio.shape == (800, 2)
        stopped = machine.exit_code is not None
    return stopped or machine.frame == (start + frames) % 2**32


@pytest.mark.parametrize("seed", range(30))
def test_random_bytes_run_as_a_rom(seed):
    chance = random.Random(seed)
    assert survives(Machine(Cart(chance.randbytes(chance.choice([1, 0x8000, 0x40000])))), 10)


@pytest.mark.parametrize("seed", range(30))
def test_commands_on_random_registers_leave_the_rom_alone(seed):
    rom = command_rom(random.Random(seed))
    machine = Machine(Cart(rom))
    assert survives(machine, 25)
    assert machine.bus[: len(rom)] == rom
    assert not any(machine.bus[NAMES["SAVE_START"] + NAMES["SAVE_SIZE"] :: 0x1001])


@pytest.mark.parametrize("seed", range(30))
def test_a_tampered_state_with_a_true_checksum_runs(seed):
    chance = random.Random(seed)
    machine = Machine(Cart(command_rom(chance)))
    digest = state.HEADER.unpack_from(machine.save_state())[2]
    chips = memoryview(noise(chance, lib.koma_chips_size()))
    ram = memoryview(noise(chance, NAMES["SAVE_SIZE"]) * 65)
    machine.load_state(state.pack(digest, chips, ram))
    assert machine.audio.shape == (800, 2)
    board = lib.koma_board(machine.core)
    board.exited = machine.cpu.halted = machine.cpu.pc = 0
    board.t_states_left = max(board.t_states_left, -1)
    assert survives(machine, 5)
