import pickle

import numpy
import pytest

from cart.cart import Cart
from cart.hardware import NAMES
from console import CartAssertion, Failure, Machine, Pad
from console.machine import OUTPUT_LIMIT
from tests.carts import COUNTER, cart_of


def after_a_frame(source, **options):
    machine = Machine(cart_of(source), **options)
    machine.run_frames(1)
    return machine


def test_counts_and_buttons_may_be_numpy_integers():
    machine = Machine(cart_of(COUNTER))
    for _ in range(2):
        machine.run_frames(numpy.uint8(200), numpy.int32(Pad.A))
    assert machine.frame == 400


def test_a_frame_is_262144_t_states():
    machine = Machine(cart_of("loop: inc hl\n jp loop"))  # 16 T-states a turn
    machine.run_frames(3)
    assert (machine.frame, machine.cpu.hl) == (3, 3 * 262_144 // 16)


def test_each_frame_interrupts_once():
    machine = Machine(cart_of(COUNTER))
    machine.run_frames(700)
    assert machine.memory[machine.symbols["ticks"] :][:2] == (700).to_bytes(2, "little")
    assert machine.overruns == 0


@pytest.mark.parametrize(
    ("source", "overruns"),
    [(" im 1\n ei\n jr $\n org $38\n ei\n ret", 5), (" di\n jr $", 0), (" di\n halt", 0)],
)
def test_only_busy_frames_with_interrupts_on_overrun(source, overruns):
    machine = Machine(cart_of(source))
    machine.run_frames(5)
    assert machine.overruns == overruns


def test_pads_and_frame_number_are_latched():
    machine = Machine(cart_of(" halt"))
    machine.run_frames(3, Pad.RIGHT | Pad.SELECT, Pad.A)
    assert machine.memory[NAMES["PAD1"] : NAMES["SYSTEM"] + 4].hex(" ") == "08 02 10 00 02 00 00 00"


def test_banks_switch_and_read_back():
    code = bytes.fromhex("3a0040 47 3e05 d300 3a0040 4f db00 76")
    rom = code.ljust(0x4000, b"\0") + b"".join(bytes([0x10 + n]) * 0x4000 for n in range(1, 6))
    machine = Machine(Cart(rom))
    machine.run_frames(1)
    assert (machine.cpu.b, machine.cpu.c, machine.cpu.a) == (0x11, 0x15, 5)
    assert machine.memory[0x3FFF:0x4001] == b"\0\x15"


def window_write(high, low):
    return f"""
    ld a,{high} : out (PORT_WINDOW_HIGH),a
    ld a,{low} : out (PORT_WINDOW_LOW),a
    ld a,$aa : ld ($8001),a
    ld a,($8001) : ld b,a
    in a,(PORT_WINDOW_LOW)
    halt"""


def test_the_window_reaches_any_page_of_ram():
    machine = after_a_frame(window_write(0x47, 0xFF))
    assert (machine.bus[0x47E001], machine.cpu.b, machine.cpu.a) == (0xAA, 0xAA, 0xE0)


@pytest.mark.parametrize(("high", "low"), [(0, 0x20), (0x48, 0x20), (0xFF, 0xE0)])
def test_writes_outside_ram_are_lost(high, low):
    assert after_a_frame(window_write(high, low)).cpu.b == 0


def test_save_ram_outlives_a_reset_and_other_ram_does_not():
    machine = after_a_frame(window_write(0x48, 0), save_ram=b"\x07")
    machine.memory[0xC000] = 1
    machine.reset()
    assert (machine.save_ram[:3], machine.memory[0xC000], machine.frame) == (b"\x07\xaa\0", 0, 0)


def test_work_ram_is_on_the_bus():
    machine = Machine(cart_of(COUNTER))
    machine.memory[0xBFFF:0xC001] = b"ab"
    machine.memory[machine.symbols["lives"]] = 9
    assert machine.bus[0x40BFFF:0x40C001] == b"ab"
    assert machine.bus[machine.bus_address("lives")] == 9
    assert machine.memory[0xC000:0xBFFE:-1] == b"ba"


def test_python_cannot_write_rom_and_a_refused_write_changes_nothing():
    machine = Machine(Cart(b"\x76"))
    with pytest.raises(ValueError, match="not RAM"):
        machine.bus[0x481FFF:0x482001] = b"ab"
    with pytest.raises(ValueError, match="do not fit"):
        machine.memory[0xC000:0xC002] = b"abc"
    with pytest.raises(IndexError, match="10000"):
        machine.memory[0x10000]
    assert not any(machine.save_ram)


def printing(text):
    return "".join(f" ld a,{byte}\n out (PORT_PRINT),a\n" for byte in text.encode())


def test_prints_and_exit_code():
    machine = Machine(cart_of(printing("größe\n") + " ld a,3\n out (PORT_EXIT),a\n inc a\n halt"))
    assert machine.exit_code is None
    machine.run_frames(5)
    machine.run_frames(5)
    assert (machine.output, machine.exit_code, machine.cpu.a) == ("größe\n", 3, 3)


def test_endless_printing_loses_nothing_and_is_capped():
    machine = Machine(cart_of("loop: inc a\n and 63\n out (PORT_PRINT),a\n jp loop"))
    machine.run_frames(2)
    assert machine.output.encode() == bytes(n % 64 for n in range(2 * 262_144 // 32))
    machine.run_frames(200)
    assert len(machine.output) == OUTPUT_LIMIT


def test_output_past_the_cap_is_not_kept():
    machine = Machine(Cart(rom=b""))
    for _ in range(5):
        machine.add_output(b"a" * OUTPUT_LIMIT)
    assert len(machine._printed) == 1


def test_output_is_taken_once_and_goes_with_a_pickle():
    machine = after_a_frame(printing("hi") + " halt")
    assert pickle.loads(pickle.dumps(machine)).output == "hi"
    assert (machine.take_output(), machine.take_output()) == ("hi", "")


def test_a_rom_may_be_4_mib_and_no_more():
    rom = bytes(NAMES["ROM_SIZE"] - 1) + b"\7"
    assert Machine(Cart(rom)).bus[len(rom) - 1] == 7
    with pytest.raises(Failure, match="the limit is 4,194,304"):
        Machine(Cart(rom + b"\0"))


def test_a_negative_count_or_a_misspelt_label_is_refused():
    machine = Machine(cart_of(COUNTER))
    with pytest.raises(KeyError, match="did you mean lives"):
        machine.bus_address("lifes")
    machine.runner = lambda *_: pytest.fail("it would run for ever")
    with pytest.raises(ValueError, match="cannot run -1 frames"):
        machine.run_frames(-1)


def test_a_failed_assertion_names_the_line_that_called_the_macro():
    source = f" macro fail\n out (PORT_FAIL),a\n endm\n{printing('no')}  fail\n ld b,7\n halt"
    machine = Machine(cart_of(source))
    with pytest.raises(
        CartAssertion, match=r"main.asm:9:3: error: assertion failed in frame 0: no"
    ):
        machine.run_frames(1)
    machine.run_frames(1)
    assert (machine.cpu.b, machine.frame) == (7, 1)


def test_render_fills_the_given_array_or_refuses_it():
    machine = Machine(cart_of(COUNTER))
    machine.run_frames(5)
    out = numpy.zeros((240, 320, 4), numpy.uint8)
    assert machine.render(out=out) is out
    assert (out == (5, 0, 0, 255)).all()
    for wrong in (out[:, :, :3], out.astype(numpy.int8), out[::-1]):
        with pytest.raises(ValueError):
            machine.render(out=wrong)


def test_an_assertion_in_the_library_names_the_line_that_called_it():
    source = ' include "lib.asm"\n section home\nmain:\n nop\n call terrain_point\n jr main'
    with pytest.raises(CartAssertion, match=r"main.asm:6:2: error(.|\n)*at lib/[\w/]+.asm"):
        Machine(cart_of(source)).run_frames(5)
