/* Checks on a running program. The C only notes faults, and runs on; console/debug/checks says
   what to look for, and words what is found. */
#ifndef KOMA_CHECKS_H
#define KOMA_CHECKS_H

#include <stdint.h>

#include "cpu/cpu.h"
#include "machine.h"

/* python: begin */
#define MAX_FAULTS 8
#define MAX_CHECKED_CALLS 128
#define MAX_FAULT_CALLERS 8

/* What each byte of the bus is. */
enum {
    BYTE_CODE = 1,        /* part of an instruction */
    BYTE_RETURN_HERE = 2, /* the first of one */
    BYTE_NEEDS_BANK = 4,  /* the first of one that names a label in a bank */
    BYTE_GOES_THERE = 8,  /* ... as a jump or a call does */
    BYTE_SILENCED = 16,   /* the first of one whose faults are left out */
    BYTE_LAST_VARIABLE = 32,
    BYTE_PAST_VARIABLES = 64,
    BYTE_IN_POOL = 128
};

enum {
    FAULT_ROM_WRITE,
    FAULT_RUNS_DATA,
    FAULT_UNBALANCED_RETURN,
    FAULT_WRONG_BANK,      /* value: the bank that is switched in */
    FAULT_STACK_OVERFLOW,
    FAULT_FREED_RECORD,
    FAULT_BROKEN_CONTRACT, /* address: the routine; value: a bit for each register, as in `keeps` */
    FAULT_MISSING_IMAGE    /* address: the sprite's number; value: its image */
};

/* Addresses are on the bus. */
struct fault {
    int32_t t_state; /* in the frame, at the start of the instruction */
    uint32_t frame, kind, pc, address, value;
    uint32_t caller_count, callers[MAX_FAULT_CALLERS]; /* innermost first */
};

struct checked_call {
    uint32_t site, routine, return_address; /* on the bus */
    uint32_t slot;
    uint16_t bc, de, hl, ix, iy;
};

/* A table of records in work RAM, with a list of the free ones. Addresses are the CPU's. */
struct checked_pool {
    uint32_t start, size, count;
    uint32_t alive, alive_mask; /* a record with any of these bits at this offset is not free */
    uint32_t free, next;        /* the address of the list's head, and the offset of its link */
};

struct checks {
    const uint8_t *bytes; /* BYTE_ bits, by bus address */
    const uint8_t *banks; /* by the bus address of a BYTE_NEEDS_BANK */
    const uint8_t *keeps; /* by a routine's: bits 0 to 7 are c, b, e, d, l, h, ix and iy */
    struct checked_pool pool;
    uint32_t images, image_count; /* with a count of 0, sprites are not checked */

    /* What has been seen. Zeros are right for any state. */
    uint32_t stack_came_near;
    uint32_t depth;
    struct checked_call calls[MAX_CHECKED_CALLS];
    uint32_t fault_count;
    struct fault faults[MAX_FAULTS];
};

struct coverage;
/* koma_run, but it also stops at the end of a frame with a fault. `coverage` may be NULL. */
int32_t checks_run(struct checks *checks, struct coverage *coverage, struct koma *koma,
                   uint32_t until_frame, uint16_t pad_1, uint16_t pad_2, uint32_t pointer);
/* python: end */

/* z80_run with the checks. */
int32_t run_checked(struct koma *koma, struct z80_bus *wires, int32_t budget, struct checks *checks,
                    struct coverage *coverage);

#endif
