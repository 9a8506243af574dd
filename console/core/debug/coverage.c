/* The interpreter again, at nearly its plain speed, marking what it runs. */
#define HOOKED 0
#include "cpu/interpreter.h"

#include "bus.h"
#include "debug/coverage.h"

struct recorder {
    uintptr_t marks_less_bus; /* from a byte of the bus to its mark, in host addresses */
    uintptr_t instruction;    /* the host address of the one that is running */
    struct coverage *coverage;
    struct koma *koma;
};

__attribute__((noinline)) void coverage_add(struct coverage *coverage, uint32_t address,
                                            uint8_t bit) {
    coverage->marks[address] |= bit;
    if (coverage->new_count < MAX_NEW_MARKS)
        coverage->new_marks[coverage->new_count++] = (uint32_t)bit << 24 | address;
}

INLINE void mark(const struct recorder *r, uintptr_t code, uint8_t bit) {
    if (UNLIKELY(!(*(const uint8_t *)(code + r->marks_less_bus) & bit)))
        coverage_add(r->coverage, (uint32_t)(code - (uintptr_t)r->koma->bus), bit);
}

INLINE void begin(struct recorder *r, uintptr_t code) {
    mark(r, code, COVERED_RAN);
    r->instruction = code;
}

INLINE void hook_instruction(struct core *c) {
    begin(c->observer, (uintptr_t)readable(c, get_pc(c)));
}

INLINE void hook_next_instruction(struct core *c) { begin(c->observer, c->code); }

INLINE void hook_branch(struct core *c, int taken) {
    const struct recorder *r = c->observer;
    mark(r, r->instruction, taken ? COVERED_TAKEN : COVERED_NOT_TAKEN);
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
INLINE void hook_interrupt(struct core *c) {}
INLINE void hook_halted(struct core *c) {}
INLINE void hook_call(struct core *c) {}
INLINE void hook_return(struct core *c) {}
INLINE void hook_computed_jump(struct core *c) {}
INLINE void hook_read(struct core *c, uint32_t address) {}
INLINE void hook_write(struct core *c, uint32_t address, uint32_t value) {}

static int32_t run_recorded(void *context, struct z80_bus *wires, int32_t budget) {
    struct recorder *recorder = context;
    return interpret(&recorder->koma->chips.cpu, wires, budget, recorder);
}

int32_t coverage_run(struct coverage *coverage, struct koma *koma, uint32_t until_frame,
                     uint16_t pad_1, uint16_t pad_2, uint32_t pointer) {
    struct recorder recorder = {
        (uintptr_t)coverage->marks - (uintptr_t)koma->bus, (uintptr_t)koma->bus, coverage, koma,
    };
    return koma_run_with(koma, until_frame, pad_1, pad_2, pointer, run_recorded, &recorder);
}
