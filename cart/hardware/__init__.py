"""The one table of registers and ports. It needs only the standard library: the C build reads it.

The C header, koma.inc, the debugger's register panel and the manual's tables come from it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from cart.hardware.schema import Device

DEVICES: tuple[Device, ...]
NAMES: dict[str, int]
"""Every register, port and constant by name: NAMES["LAYER0_SCROLL_X"]."""

_MODULES = "system", "video", "sound", "math", "blitter", "geometry"

if not TYPE_CHECKING:

    def __getattr__(name):
        """Gathers the devices at first use, since the memory map needs only one of them."""
        if name not in ("DEVICES", "NAMES"):
            raise AttributeError(f"module 'cart.hardware' has no attribute '{name}'")
        global DEVICES, NAMES
        DEVICES = tuple(import_module(f"cart.hardware.{each}").DEVICE for each in _MODULES)
        NAMES = {key: value for device in DEVICES for key, value in device.names()}
        return globals()[name]
