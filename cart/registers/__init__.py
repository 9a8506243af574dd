"""The one table of registers and ports. It needs only the standard library: the C build reads it.

The C header, koma.inc, the debugger's register panel and the manual's tables come from it.
"""

from cart.registers import blitter, geometry, math, sound, system, video

DEVICES = tuple(unit.DEVICE for unit in (system, video, sound, math, blitter, geometry))

NAMES = {name: value for device in DEVICES for name, value in device.names()}
"""Every register, port and constant by name: NAMES["LAYER0_SCROLL_X"]."""
