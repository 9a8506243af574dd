"""The sound unit."""

from cart.registers.schema import Device

DEVICE = Device("sound")
