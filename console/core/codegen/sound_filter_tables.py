"""Generates sound_filter_tables.h: what a low-pass filter changes near a jump and near a corner."""

import math
from itertools import accumulate, pairwise

from console.core.codegen.sound_pitch_tables import braces

TAPS = 16
PHASES = 256  # places between two samples
BITS = 14
CUTOFF = 0.41  # of the sample rate; whatever could fold back below 20 kHz is 70 dB down


def _impulse(time: float) -> float:
    """A sinc under a Blackman window. Time is in samples."""
    turn = math.tau * time / TAPS
    window = 0.42 + 0.5 * math.cos(turn) + 0.08 * math.cos(2 * turn)
    return window * math.sin(math.tau * CUTOFF * time) / time


def _integral(values: list[float]) -> list[float]:
    return list(accumulate(((a + b) / 2 / PHASES for a, b in pairwise(values)), initial=0.0))


def _table(name: str, values: list[float]) -> str:
    rows = (braces(value * 2**BITS for value in values[phase::PHASES]) for phase in range(PHASES))
    return f"static const int32_t {name}[{PHASES}][{TAPS}] = {{\n" + ",\n".join(rows) + "};\n"


def generate() -> str:
    times = [(n + 0.5) / PHASES - TAPS / 2 for n in range(TAPS * PHASES)]
    rise = _integral([_impulse(time) for time in times])
    jump = [value / rise[-1] for value in rise]
    corner = _integral(jump)
    return (
        f"#define FILTER_TAPS {TAPS}\n#define FILTER_PHASES {PHASES}\n"
        f"#define FILTER_BITS {BITS}\n#define FILTER_ONE {2**BITS}\n"
        + _table("JUMP_CORRECTIONS", [v - (t > 0) for t, v in zip(times, jump, strict=True)])
        + _table("CORNER_CORRECTIONS", [v - max(t, 0) for t, v in zip(times, corner, strict=True)])
    )
