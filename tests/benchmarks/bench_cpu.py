"""The Z80 beside SkoolKit's C simulator, on the same code from start to stop."""

from pathlib import Path

from skoolkit import CSimulator

from asm.assembler import assemble
from cart.cart import Cart
from console import Z80, Machine
from console.debug.history.history import FRAME_T_STATES
from tests.benchmarks.harness import Row, seconds

PEER = "SkoolKit CSimulator"


def rows():
    program = assemble(Path(__file__).with_name("game_code.asm"))
    image, stop = program.image.ljust(0x10000, b"\0"), program.debug.symbols["stop"]
    cpu, machine = Z80(), Machine(Cart(rom=program.image))
    peer_time = flat_time = banked_time = float("inf")
    for _ in range(9):
        peer = CSimulator(list(image), None, None, {"frame_duration": 69888, "int_active": 32})
        peer_time = min(peer_time, seconds(lambda peer=peer: peer.run(0, stop), rounds=1))
        t_states = peer.registers[25]
        frames = t_states // FRAME_T_STATES

        cpu.reset()
        cpu.memory[:] = image
        flat_time = min(flat_time, seconds(lambda n=t_states: cpu.run(n), rounds=1))
        assert (cpu.pc, cpu.memory) == (stop, bytes(peer.memory))
        machine.reset()
        banked_time = min(banked_time, seconds(lambda n=frames: machine.run_frames(n), rounds=1))

    for work, ours in (
        ("Z80, varied game code", t_states / flat_time),
        ("the same, in the `Machine`", frames * FRAME_T_STATES / banked_time),
    ):
        yield Row(work, "MHz", ours / 1e6, PEER, t_states / peer_time / 1e6, 3, True)
