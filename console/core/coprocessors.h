/* The commands that stall the CPU: math, blitter and geometry. */
#ifndef KOMA_COPROCESSORS_H
#define KOMA_COPROCESSORS_H

#include <stdint.h>

struct koma;

/* python: begin */
/* A write to one of their ports. Returns the stall in T-states. */
uint32_t coprocessor_out(struct koma *koma, uint8_t port, uint8_t value);
/* python: end */

#endif
