/* Limits, quotients and roots, rounded the same way on every host. */
#ifndef KOMA_INTEGERS_H
#define KOMA_INTEGERS_H

#include <stdbool.h>
#include <stdint.h>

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

#endif
