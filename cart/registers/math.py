"""The math unit."""

from cart.registers.schema import Device

DEVICE = Device("math")
