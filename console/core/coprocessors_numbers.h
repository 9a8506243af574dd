/* The integer arithmetic that the three units share. */
#ifndef KOMA_COPROCESSORS_NUMBERS_H
#define KOMA_COPROCESSORS_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

#include "trig.h"

/* A fine angle has 65,536 parts to a turn: a byte of steps over a byte of fraction. */
#define FINE_QUARTER 0x4000
#define FINE_TO_RADIANS 411775 /* 2 pi as 16.16 */

static inline int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t magnitude(int64_t a) { return a < 0 ? -a : a; }
static inline int sign(int64_t a) { return (a > 0) - (a < 0); }

static inline int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return smaller(larger(value, low), high);
}

static inline int16_t clamp_to_word(int64_t value) { return clamp(value, INT16_MIN, INT16_MAX); }

/* `divisor` is above 0 in both. */
static inline int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline int64_t nearest_quotient(int64_t value, int64_t divisor) {
    return (value + sign(value) * (divisor / 2)) / divisor;
}

/* To the nearest, halves away from zero, so that opposite vectors stay opposite. */
static inline int64_t round_off(int64_t value, int bits) {
    return (value + ((int64_t)1 << (bits - 1)) - (value < 0)) >> bits;
}

/* Rounded down. Newton's steps fall toward the root from a power of two above it. */
static inline uint32_t square_root(uint64_t value) {
    if (!value) return 0;
    uint64_t root = (uint64_t)1 << (65 - __builtin_clzll(value)) / 2;
    for (uint64_t next; (next = (root + value / root) / 2) < root;) root = next;
    return (uint32_t)root;
}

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
