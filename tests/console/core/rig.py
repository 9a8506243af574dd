"""Drives the coprocessors directly, by the register table's names."""

import numpy as np

from cart.cart import Cart
from cart.hardware import DEVICES, NAMES
from console import Machine
from console.core._koma import ffi, lib
from tests.records import View

RAM = NAMES["RAM_START"]
FAR_RAM = RAM + 0x10000
RAM_END = NAMES["SAVE_START"] + NAMES["SAVE_SIZE"]
RECORDS = {record.name: record for device in DEVICES for record in device.all_records}
PLACES = {
    name.lower(): (block.record.name, RAM + address)
    for device in DEVICES
    for block in device.blocks
    for name, address in block.instances()
}


def port_and_value(command):
    """`command` may be several names, such as "BLIT_IMAGE BLIT_KEYED"."""
    return NAMES[f"PORT_{command.partition('_')[0]}"], sum(NAMES[name] for name in command.split())


class Rig:
    """`rig.math.x` is a register; `rig.run("MATH_AIM", length=9)` sets some and runs a command."""

    def __init__(self, cart=None):
        self.machine = Machine(cart if isinstance(cart, Cart) else Cart(rom=cart or b"\x76"))
        whole = ffi.buffer(lib.koma_bus(self.machine.core), NAMES["BUS_SIZE"])
        self.bus = np.frombuffer(whole, np.uint8)
        for name, (record, address) in PLACES.items():
            setattr(self, name, self.record(record, address))

    def record(self, name, address):
        return View(self.bus, RECORDS[name], address)

    def run(self, command, **registers):
        """Returns the stall."""
        getattr(self, command.partition("_")[0].lower()).set(**registers)
        return lib.coprocessor_out(self.machine.core, *port_and_value(command))

    def bitmap(self, address, width, height, stride=None):
        stride = stride or width
        return self.bus[address : address + stride * height].reshape(height, stride)[:, :width]
