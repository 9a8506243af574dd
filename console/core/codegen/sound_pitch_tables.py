"""Generates sound_pitch_tables.h: from semitones to speeds."""

import math
from collections.abc import Iterable

from cart.hardware import NAMES

MIDDLE_C = 60
MIDDLE_C_HERTZ = 440 * 2 ** ((MIDDLE_C - 69) / 12)


def braces(values: Iterable[float]) -> str:
    return "{" + ", ".join(str(round(value)) for value in values) + "}"


def generate() -> str:
    semitones = braces(2**24 * 2 ** ((note - MIDDLE_C) / 12) for note in range(128))
    fine = braces(2**24 * 2 ** (step / 256 / 12) for step in range(256))
    sine = braces(127 * math.sin(math.tau * angle / 256) for angle in range(256))
    return f"""\
/* Cycles a sample, 0.32. */
#define MIDDLE_C_SPEED {round(2**32 * MIDDLE_C_HERTZ / NAMES["SAMPLE_RATE"])}
/* 8.24: each note to middle C, and each 256th of a semitone to none. */
static const uint32_t SEMITONE_RATIOS[128] = {semitones};
static const uint32_t FINE_RATIOS[256] = {fine};
static const int8_t VIBRATO_SINE[256] = {sine};
"""
