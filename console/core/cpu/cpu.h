/* An NMOS Z80, exact per instruction. It knows nothing of the machine around it. */
#ifndef KOMA_CPU_H
#define KOMA_CPU_H

#include <stdint.h>

#define Z80_PAGE_BITS 13
#define Z80_PAGE_SIZE (1 << Z80_PAGE_BITS)
#define Z80_PAGES 8

/* python: begin */

/* Any contents are safe to run. */
struct z80 {
    uint16_t af, bc, de, hl;
    uint16_t af_, bc_, de_, hl_;
    uint16_t ix, iy, sp, pc;
    uint16_t wz; /* also known as MEMPTR */
    uint8_t i, r;
    uint8_t q; /* F if the last instruction worked out flags, otherwise 0 */
    uint8_t im, iff1, iff2;
    uint8_t halted;       /* pc is already past the HALT */
    uint8_t after_ei;     /* the last instruction was EI: the interrupt waits */
    uint8_t after_ld_ir;  /* it was LD A,I or LD A,R: an interrupt now clears P/V */
    uint8_t after_prefix; /* it was DD or FD before another prefix: even an NMI waits */
    uint8_t irq;          /* set to request the interrupt; cleared when it is taken */
    uint8_t irq_data;     /* the byte on the data bus then: an RST in IM 0, the vector in IM 2 */
    uint8_t nmi;          /* set to request an NMI; cleared when it is taken */
    uint8_t unused;
};

/* What the CPU is wired to during one run. */
struct z80_bus {
    uint8_t *read[8];  /* the first byte of each 8 KiB page */
    uint8_t *write[8]; /* NULL for ROM */
    void *context;
    uint8_t (*in)(struct z80_bus *bus, uint16_t port);
    void (*out)(struct z80_bus *bus, uint16_t port, uint8_t value);
    /* Whether the handlers use the struct z80, whose pc is then past the instruction. */
    uint8_t shares_registers;

    /* For handlers to read, and then to set. */
    int32_t t_states; /* how many this run has taken, up to this instruction's end */
    uint8_t remapped; /* the pages have changed */
    int32_t stall;    /* T-states that the CPU loses after this instruction; under 2^30 */
    uint8_t stop;     /* end the run after this instruction */

    /* What the run did. These and the three above are cleared when it starts. */
    uint8_t wrote_to_rom;
    int32_t halted_t_states;
};

/* Power on. AF and SP are FFFF, irq_data is FF, and all else is 0. */
void z80_reset(struct z80 *cpu);

/* Run whole instructions until `budget` (at most 2^30) T-states have passed or a handler stops
   the run. Returns the T-states run, stalls included, so it may exceed the budget. Taking an
   interrupt counts as an instruction, and so do each 4 T-states spent halted. */
int32_t z80_run(struct z80 *cpu, struct z80_bus *bus, int32_t budget);

/* python: end */

#endif
