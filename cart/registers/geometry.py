"""The geometry unit."""

from cart.registers.schema import Device

DEVICE = Device("geometry")
