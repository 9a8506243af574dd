/* Sines and angles. Sines are 16.16, exact at right angles. A turn is 256 steps, and wraps. */
#ifndef KOMA_TRIG_H
#define KOMA_TRIG_H

#include "integers.h"
#include "trig_tables.h"

#define TRIG_BITS 16
#define TRIG_ONE (1 << TRIG_BITS)

static inline int32_t sine(uint32_t angle) { return SINE_TABLE[angle & 255]; }
static inline int32_t cosine(uint32_t angle) { return sine(angle + 64); }

/* A fine angle has 65,536 parts to a turn: a byte of steps over a byte of fraction. */
#define FINE_QUARTER 0x4000
#define FINE_TO_RADIANS 411775 /* 2 pi as 16.16 */

/* 16.16, and the table's own value at whole steps: sin(a + b) for a step a and a small b. */
static inline int32_t fine_sine(uint32_t angle) {
    uint32_t step = (angle + 128) >> 8;
    int64_t rest = (int64_t)(int8_t)angle * FINE_TO_RADIANS; /* radians, 32 fraction bits */
    int64_t turned = cosine(step) * rest - sine(step) * (rest * rest >> 33);
    return sine(step) + (int32_t)round_off(turned, 32);
}

static inline int32_t fine_cosine(uint32_t angle) { return fine_sine(angle + FINE_QUARTER); }

/* The fine angle of a vector whose parts are within 2^30; 0 for no vector. */
static inline uint16_t fine_angle_of(int64_t x, int64_t y) {
    if (!x && !y) return 0;
    uint32_t step = y < 0 || (!y && x < 0) ? 128 : 0;
    for (uint32_t bit = 64; bit; bit >>= 1)
        if (y * cosine(step + bit) >= x * sine(step + bit)) step += bit;
    /* What is left is so small that it equals its tangent. */
    int64_t across = y * cosine(step) - x * sine(step), along = x * cosine(step) + y * sine(step);
    int64_t radians = across * (1 << 20) / along;
    return (uint16_t)(step * 256 + nearest_quotient(radians * (1 << 12), FINE_TO_RADIANS));
}

#endif
