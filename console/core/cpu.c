/* The plain interpreter: every hook is empty. */

/* These passes merge the cases' tails or hoist work between them, and both cost dearly here. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-gcse", "no-crossjumping", "no-tree-reassoc", "no-tree-pre", "no-ivopts")
#pragma GCC optimize("no-tree-tail-merge", "no-tree-vectorize", "no-code-hoisting")
#endif

#define HOOKED 0
#include "cpu_interpreter.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
INLINE int hook_instruction(struct core *c) { return 0; }
INLINE void hook_interrupt(struct core *c) {}
INLINE void hook_call(struct core *c) {}
INLINE void hook_return(struct core *c) {}
INLINE void hook_read(struct core *c, uint32_t address, uint32_t size) {}
INLINE void hook_write(struct core *c, uint32_t address, uint32_t size) {}
INLINE void hook_port(struct core *c, uint32_t port, int is_write) {}

void z80_reset(struct z80 *cpu) { *cpu = (struct z80){.af = 0xFFFF, .sp = 0xFFFF, .irq_data = 0xFF}; }

int32_t z80_run(struct z80 *cpu, struct z80_bus *bus, int32_t budget) {
    return interpret(cpu, bus, budget);
}
