"""The blitter unit."""

from cart.registers.schema import Device

DEVICE = Device("blitter")
