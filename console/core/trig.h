/* Sine and cosine as 16.16, exact at right angles. A turn is 256 steps, and angles wrap. */
#ifndef KOMA_TRIG_H
#define KOMA_TRIG_H

#include <stdint.h>

#include "trig_tables.h"

#define TRIG_BITS 16
#define TRIG_ONE (1 << TRIG_BITS)

static inline int32_t sine(uint32_t angle) { return SINE_TABLE[angle & 255]; }
static inline int32_t cosine(uint32_t angle) { return sine(angle + 64); }

#endif
