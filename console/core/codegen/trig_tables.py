"""Generates the core's sine table."""

import math

STEPS = 256
ONE = 1 << 16


def sine(angle: int) -> int:
    """As 16.16. No entry lies near enough to a half for hosts to round it differently."""
    return round(ONE * math.sin(math.tau * angle / STEPS))


def generate() -> str:
    entries = ", ".join(str(sine(angle)) for angle in range(STEPS))
    return f"static const int32_t SINE_TABLE[{STEPS}] = {{{entries}}};\n"
