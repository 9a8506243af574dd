"""A coprocessor's write counts even where it leaves a byte as it was."""

import pytest

from cart.cart import Cart
from console import Machine
from console.debug import Debugger
from tests.console.core import costly
from tests.console.core.geometry.park import DEPTHS, SCREEN
from tests.console.core.rig import Rig, port_and_value

SQUARE = {"target": SCREEN, "x": 2, "y": 2, "width": 4, "height": 4, "colour": 7}


def twice(rig, command):
    """A debugger on a run of the same command two times; the second OUT is at address 4."""
    port, value = port_and_value(command)
    code = bytes([0x3E, value, *[0xD3, port] * 2, 0x76])
    machine = Machine(Cart(code + rig.bus[len(code) : 0x60000].tobytes()))
    machine.memory[0xA000:] = rig.machine.memory[0xA000:]
    machine.bus[SCREEN : SCREEN + 320 * 240] = rig.machine.bus[SCREEN : SCREEN + 320 * 240]
    debugger = Debugger(machine)
    debugger.run(2)
    return debugger


def pixel(x, y):
    return SCREEN + 320 * y + x


@pytest.mark.parametrize(
    "command", ["BLIT_LINE", "BLIT_TRIANGLE", "BLIT_ROTATED", "BLIT_IMAGE BLIT_INK BLIT_MASKED"]
)
def test_a_pixel_drawn_again_belongs_to_the_later_command(command):
    rig = costly.blit(command, **SQUARE, x2=9, y2=9, x3=20, y3=2, source_width=9, source_height=9)
    debugger = twice(rig, command)
    write = debugger.last_write(pixel(3, 3))
    assert (write.pc, write.before) == (4, write.after)
    assert debugger.last_write(pixel(3, 3), changes_only=True).pc == 2
    assert debugger.last_write(pixel(30, 3)) is None


def test_a_bitmap_that_is_its_own_mask_is_not_written_where_it_is_clear():
    command = "BLIT_IMAGE BLIT_MASKED BLIT_IN_PLACE"
    rig = costly.blit(command, **SQUARE, mask=SCREEN, mask_stride=320)
    rig.bus[pixel(3, 3)] = 255
    debugger = twice(rig, command)
    assert (debugger.last_write(pixel(3, 3)).pc, debugger.last_write(pixel(4, 3))) == (4, None)


def test_a_result_that_comes_out_the_same_is_written_and_an_argument_is_not():
    debugger = twice(Rig(), "MATH_MULTIPLY")
    assert (debugger.last_write("MATH_PRODUCT").pc, debugger.last_write("MATH_A")) == (4, None)


def test_a_face_drawn_again_without_depths_belongs_to_the_later_command():
    rig = costly.drawing([(-90, -90, 300), (90, -90, 300), (0, 90, 300)], 1)
    rig.geometry.depths = 0
    debugger = twice(rig, "GEOMETRY_DRAW")
    assert (debugger.last_write(pixel(160, 120)).pc, debugger.last_write(pixel(0, 0))) == (4, None)


def test_watching_a_pixel_does_not_change_the_run():
    debugger = Debugger(Machine("ballpark"))
    debugger.run(40)
    debugger.last_write(debugger.explain_pixel(20, 230)[-1].subject.start)
    debugger._tracer.trace(38), debugger._tracer.trace(39)
    assert debugger._tracer.machine.save_state() == debugger.machine.save_state()


@pytest.mark.parametrize(("offset", "size"), [(0, 2), (0, 1), (1, 1)])
def test_a_depth_written_again_belongs_to_the_later_command(offset, size):
    rig = costly.drawing([(-90, -90, 300), (90, -90, 300), (0, 90, 300)], 1)
    debugger = twice(rig, "GEOMETRY_DRAW")
    middle = DEPTHS + 2 * (320 * 120 + 160) + offset
    assert debugger.last_write(middle, size).pc == 4
    assert debugger.last_write(DEPTHS + offset, size) is None


def test_an_empty_depth_buffer_is_written_by_a_clear():
    debugger = twice(costly.drawing(command="GEOMETRY_CLEAR"), "GEOMETRY_CLEAR")
    assert debugger.last_write(DEPTHS + 10, 2).pc == 4


@pytest.mark.parametrize("command", ["BLIT_RECTANGLE", "BLIT_LINE"])
def test_a_write_that_changes_nothing_is_found_far_into_a_range(command):
    debugger = twice(costly.blit(command, **SQUARE, x2=9, y2=9), command)
    assert debugger.last_write(SCREEN, 320 * 20).pc == 4
