"""The one table of registers and ports. It needs only the standard library: the C build reads it.

The C header, koma.inc, the debugger's register panel and the manual's tables come from it.
"""

from cart.hardware import blitter, geometry, math, sound, system, video

DEVICES = system.DEVICE, video.DEVICE, sound.DEVICE, math.DEVICE, blitter.DEVICE, geometry.DEVICE

NAMES = {name: value for device in DEVICES for name, value in device.names()}
"""Every register, port and constant by name: NAMES["LAYER0_SCROLL_X"]."""
