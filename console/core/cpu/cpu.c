/* The plain interpreter: every hook is empty. */
#define HOOKED 0
#include "cpu/interpreter.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
INLINE void hook_instruction(struct core *c) {}
INLINE void hook_next_instruction(struct core *c) {}
INLINE void hook_branch(struct core *c, int taken) {}
INLINE void hook_interrupt(struct core *c) {}
INLINE void hook_halted(struct core *c) {}
INLINE void hook_call(struct core *c) {}
INLINE void hook_return(struct core *c) {}
INLINE void hook_computed_jump(struct core *c) {}
INLINE void hook_read(struct core *c, uint32_t address) {}
INLINE void hook_write(struct core *c, uint32_t address, uint32_t value) {}

void z80_reset(struct z80 *cpu) {
    *cpu = (struct z80){.af = 0xFFFF, .sp = 0xFFFF, .irq_data = 0xFF};
}

int32_t z80_run(struct z80 *cpu, struct z80_bus *bus, int32_t budget) {
    return interpret(cpu, bus, budget, 0);
}
