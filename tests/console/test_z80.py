"""What the one-instruction vectors leave out: interrupts, long runs, and the Python interface."""

import random

import pytest

from console.z80 import REGISTER_NAMES, Z80

START, STACK = 0x1000, 0x9000
NOP, HALT, DI, EI, RETN, LD_A_I = "00", "76", "f3", "fb", "ed45", "ed57"
FLAG_PV = 4


def cpu_with(*code, **registers):
    cpu = Z80()
    program = bytes.fromhex("".join(code))
    cpu.memory[START : START + len(program)] = program
    for name, value in {"pc": START, "sp": STACK, **registers}.items():
        setattr(cpu, name, value)
    return cpu


def return_address(cpu):
    return int.from_bytes(cpu.memory[cpu.sp : cpu.sp + 2], "little")


def state(cpu):
    return {name: getattr(cpu, name) for name in REGISTER_NAMES}, bytes(cpu.memory)


@pytest.mark.parametrize(
    ("mode", "data", "target", "t_states"),
    [(0, 0xD7, 0x10, 13), (0, 0xFF, 0x38, 13), (1, 0xD7, 0x38, 13), (2, 0x21, 0x1234, 19)],
)
def test_an_interrupt_calls_the_handler_of_its_mode(mode, data, target, t_states):
    cpu = cpu_with(NOP, im=mode, iff1=1, iff2=1, i=0x80)
    cpu.memory[0x8021:0x8023] = b"\x34\x12"
    cpu.interrupt(data)
    assert cpu.step() == t_states
    assert (cpu.pc, cpu.wz, return_address(cpu)) == (target, target, START)
    assert (cpu.iff1, cpu.iff2, cpu.r) == (0, 0, 1)


def test_mode_0_runs_any_one_byte_instruction():
    cpu = cpu_with(NOP, iff1=1, a=5)
    cpu.interrupt(0x3C)  # inc a
    assert (cpu.step(), cpu.a, cpu.pc) == (6, 6, START)


def test_an_interrupt_is_held_until_the_instruction_after_ei_has_run():
    cpu = cpu_with(NOP, EI, EI, NOP, NOP, im=1)
    cpu.interrupt()
    assert cpu.run(17) == 4 * 4 + 13
    assert (cpu.pc, return_address(cpu)) == (0x38, START + 4)


def test_an_interrupt_is_taken_once():
    cpu = cpu_with(NOP, im=1, iff1=1)
    cpu.memory[0x38:0x3A] = bytes.fromhex(EI + HALT)
    cpu.interrupt()
    cpu.run(1000)
    assert (cpu.halted, cpu.sp) == (True, STACK - 2)


def test_di_straight_after_ei_lets_nothing_in():
    cpu = cpu_with(EI, DI, HALT, im=1)
    cpu.interrupt()
    cpu.run(100)
    assert cpu.pc == START + 3


def test_nmi_ignores_di_and_retn_restores_iff1():
    for enabled in (0, 1):
        cpu = cpu_with(NOP, iff1=enabled, iff2=enabled)
        cpu.memory[0x66:0x68] = bytes.fromhex(RETN)
        cpu.nmi()
        assert (cpu.step(), cpu.pc, cpu.iff1, cpu.iff2) == (11, 0x66, 0, enabled)
        assert (cpu.step(), cpu.pc, cpu.iff1) == (14, START, enabled)


def test_nmi_goes_first_and_the_interrupt_follows_retn():
    cpu = cpu_with(NOP, im=1, iff1=1, iff2=1)
    cpu.memory[0x66:0x68] = bytes.fromhex(RETN)
    cpu.interrupt()
    cpu.nmi()
    assert (cpu.run(26), cpu.pc, return_address(cpu)) == (11 + 14 + 13, 0x38, START)


@pytest.mark.parametrize("request_one", [Z80.interrupt, Z80.nmi])
def test_nothing_interrupts_a_chain_of_prefixes(request_one):
    cpu = cpu_with("dd dd fd 21 3412", im=1, iff1=1)
    assert cpu.step() == 4
    request_one(cpu)
    assert [cpu.step(), cpu.step(), cpu.iy, cpu.r] == [4, 14, 0x1234, 4]
    cpu.step()
    assert return_address(cpu) == START + 6


def test_an_interrupt_after_ld_a_i_clears_parity():
    cpu = cpu_with(LD_A_I, im=1, iff1=1, iff2=1)
    cpu.step()
    assert cpu.f & FLAG_PV
    cpu.interrupt()
    cpu.step()
    assert not cpu.f & FLAG_PV


def test_halt_lasts_across_runs_and_resumes_after_itself():
    cpu = cpu_with(HALT, im=1, iff1=1)
    assert [cpu.run(101), cpu.run(100), cpu.step()] == [104, 100, 4]
    assert (cpu.halted, cpu.r) == (True, 52)
    cpu.interrupt()
    cpu.step()
    assert (cpu.halted, return_address(cpu)) == (False, START + 1)


def test_an_interrupt_comes_between_rounds_of_ldir():
    cpu = cpu_with("edb0", im=1, iff1=1, hl=0x2000, de=0x3000, bc=100)
    cpu.run(21 * 10)
    cpu.interrupt()
    cpu.step()
    assert (cpu.bc, return_address(cpu)) == (90, START)


@pytest.mark.parametrize("top", [0, 0x80])
def test_r_counts_in_seven_bits_and_keeps_the_eighth(top):
    cpu = cpu_with("ed4f", a=top | 0x7E)  # ld r,a
    cpu.run(9 + 4 * 3)
    assert cpu.r == top | 1


def test_a_run_may_be_longer_than_32_bits():
    assert cpu_with(HALT).run(1 << 33) == 1 << 33


def random_cpu(seed):
    """Random code that keeps going: no HALT, and plenty of short block instructions."""
    rng = random.Random(seed)
    cpu = Z80(on_in=lambda port: port * 7 >> 3)
    cpu.on_out = lambda port, value: cpu.interrupt(value) if port & 1 else None
    cpu.memory[:] = rng.randbytes(0x10000).replace(b"\x76", b"\x37")
    for _ in range(1500):
        at = rng.randrange(0xFFF0)
        block = [0x01, rng.randrange(1, 256), 0, 0xED, rng.choice([0xB0, 0xB1, 0xB8, 0xB9])]
        cpu.memory[at : at + 5] = block
    cpu.pc = rng.choice([0x1FF0, 0x3FF0, 0xFFF0, rng.randrange(0x10000)])
    return cpu


def assert_same_in_slices(whole, sliced, t_states, size):
    left = whole.run(t_states)
    while left > 0:
        left -= sliced.run(min(size, left))
    assert left == 0
    assert state(sliced) == state(whole)


@pytest.mark.parametrize("size", [1, 7, 100, 5000])
def test_running_in_slices_equals_running_in_one(size):
    for seed in range(20):
        assert_same_in_slices(random_cpu(seed), random_cpu(seed), 30_000, size)


@pytest.mark.parametrize("instruction", ["edb0", "edb8"])
@pytest.mark.parametrize(
    ("source", "target"),
    [
        *[(0x3F00, 0x3F00 + gap) for gap in (-9, -1, 0, 1, 7, 8, 0x2080)],
        (0xFFF0, 0x0010),
        (0x5000, START - 50),
        (0x5000, START + 50),
    ],
)
def test_a_block_copy_equals_its_rounds_even_over_itself(instruction, source, target):
    pair = [cpu_with(instruction, hl=source, de=target, bc=600) for _ in range(2)]
    for cpu in pair:
        cpu.memory[0x2000:] = random.Random(1).randbytes(0xE000)
    assert_same_in_slices(*pair, 21 * 600, 1)


def test_a_handler_sees_and_changes_registers_and_can_stop_the_run():
    cpu = cpu_with("0e09 d305", NOP, a=7)  # ld c,9 : out (5),a

    def on_out(port, value):
        cpu.de = cpu.c + port + value
        cpu.stop()

    cpu.on_out = on_out
    assert (cpu.run(1000), cpu.de, cpu.pc) == (18, 9 + 0x705 + 7, START + 4)


def test_an_exception_in_a_handler_comes_out_of_run():
    cpu = cpu_with("db00")
    cpu.on_in = lambda port: 1 // 0
    with pytest.raises(ZeroDivisionError):
        cpu.run(1000)
    assert (cpu.pc, cpu.step()) == (START + 2, 4)


def test_a_register_refuses_what_it_cannot_hold():
    with pytest.raises(ValueError, match="a holds 0 to 255, not 256"):
        Z80().a = 256


def test_memory_cannot_be_resized():
    with pytest.raises(BufferError):
        Z80().memory[0:2] = b"\0"
