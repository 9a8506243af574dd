/* Which instructions have run, and which way each conditional one has gone. */
#ifndef KOMA_COVERAGE_H
#define KOMA_COVERAGE_H

#include <stdint.h>

#include "machine.h"

/* python: begin */
#define MAX_NEW_MARKS 65536

enum { COVERED_RAN = 1, COVERED_TAKEN = 2, COVERED_NOT_TAKEN = 4 };

struct coverage {
    uint8_t *marks; /* COVERED_ bits, by bus address */
    /* The first marks set since the count was cleared: each is its bit over its 24-bit address. */
    uint32_t new_count;
    uint32_t new_marks[MAX_NEW_MARKS];
};

/* koma_run, with a record. Returns an enum koma_stop. */
int32_t coverage_run(struct coverage *coverage, struct koma *koma, uint32_t until_frame,
                     uint16_t pad_1, uint16_t pad_2, uint32_t pointer);
/* python: end */

__attribute__((cold)) void coverage_add(struct coverage *coverage, uint32_t address, uint8_t bit);

static inline void coverage_mark(struct coverage *coverage, uint32_t address, uint8_t bit) {
    if (__builtin_expect(!(coverage->marks[address] & bit), 0)) coverage_add(coverage, address, bit);
}

#endif
