"""Runs one routine of a cart between two of its instructions, taking none of its time."""

from asm.diagnostics import failure
from console.core._koma import ffi, lib
from console.debug.history.history import FRAME_T_STATES
from console.machine import Machine

HALT = 0x76
MAX_FRAMES = 60


def call_routine(machine: Machine, address: int, **registers: int) -> None:
    """What it does to memory and the voices stays. The CPU and the board are put back."""
    parts = lib.koma_board(machine.core), lib.koma_cpu(machine.core)
    buffers = [ffi.buffer(part, ffi.sizeof(part[0])) for part in parts]
    before, cpu = [bytes(buffer) for buffer in buffers], machine.cpu
    stack = (cpu.sp or 0x10000) - 3  # the return address, and the HALT that it leads to
    try:
        machine.memory[stack : stack + 3] = [*(stack + 2).to_bytes(2, "little"), HALT]
        cpu.pc, cpu.sp, cpu.halted, cpu.iff1 = address, stack, False, False
        for name, value in registers.items():
            setattr(cpu, name, value)
        parts[0].in_frame = True
        for _ in range(MAX_FRAMES):
            parts[0].t_states_left = FRAME_T_STATES
            tally = ffi.new("struct frame_tally *")
            lib.debug_run(machine.core, FRAME_T_STATES // 2, 0, 0, 0, tally, ffi.NULL)
            if cpu.halted:
                return
    except ValueError:
        raise failure("the stack is not in RAM") from None
    finally:
        for buffer, contents in zip(buffers, before, strict=True):
            buffer[:] = contents
    raise failure(f"the routine at ${address:04X} did not return")
