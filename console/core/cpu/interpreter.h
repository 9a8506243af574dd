/* The interpreter, written once and compiled several times: plain in cpu/cpu.c, and with hooks in
   debug/. The includer defines the hook_* functions, and HOOKED as 1 if they must see every
   instruction and every byte in hook_instruction, hook_read and hook_write.

   Each case that cpu_cases.py generates ends in one of these:
     NEXT     straight on to the next case, while the fuel lasts
     JUMPED   the same, if the new pc is still where the fuel was reckoned for
     REVIEW   look at interrupts, HALT and the bus's stop first */
#ifndef KOMA_CPU_INTERPRETER_H
#define KOMA_CPU_INTERPRETER_H

/* These passes merge the cases' tails or hoist work between them, and both cost dearly here. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-gcse", "no-crossjumping", "no-tree-reassoc", "no-tree-pre", "no-ivopts")
#pragma GCC optimize("no-tree-tail-merge", "no-tree-vectorize", "no-code-hoisting", "no-tree-sink")
#pragma GCC optimize("align-jumps=32")
#endif

#include "cpu/operations.h"

/* Each is called before the thing happens. */
INLINE void hook_instruction(struct core *c);
INLINE void hook_next_instruction(struct core *c); /* its stand-in where `code` is on the bus */
INLINE void hook_branch(struct core *c, int taken);
INLINE void hook_interrupt(struct core *c);
INLINE void hook_halted(struct core *c);

#define BYTE_AT(offset) (((const uint8_t *)c->code)[offset])
#define WORD_AT(offset) word_at(&BYTE_AT(offset))
#define CASE_FOR(table, offset) cases[(table) * 256 + BYTE_AT(offset)]

/* clang would merge every case's jump into one, which the host predicts badly. An empty asm that
   differs each time keeps them apart. */
#if defined(__clang__) && !defined(__wasm__)
#define DISPATCH(table, offset)                                                                    \
    do {                                                                                           \
        const void *next = CASE_FOR(table, offset);                                                \
        __asm__ volatile("" : "+r"(next) : "i"(__COUNTER__));                                      \
        goto *next;                                                                                \
    } while (0)
#else
#define DISPATCH(table, offset) goto *CASE_FOR(table, offset)
#endif

/* Keeps a pointer in a register by hiding its value: GCC would work it out again in each case. */
#define PIN(pointer) __asm__("" : "+r"(pointer))

#define START(labels)                                                                              \
    const void *const *cases = labels;                                                             \
    PIN(cases);                                                                                    \
    REVIEW
#define REVIEW goto review
#define GO_ON                                                                                      \
    if (UNLIKELY(c->fuel < 0)) goto out_of_fuel;                                                   \
    if (HOOKED) goto instruction;                                                                  \
    hook_next_instruction(c);                                                                      \
    DISPATCH(0, 0)
/* In WebAssembly the cases meet at one jump table anyway, and one copy halves the compile time. */
#ifdef __wasm__
#define NEXT goto go_on
#else
#define NEXT GO_ON
#endif
#define JUMPED                                                                                     \
    if (UNLIKELY(!code_is_safe(c))) goto out_of_fuel;                                              \
    NEXT

enum { NMI_ADDRESS = 0x66, IM_1_ADDRESS = 0x38 };

INLINE void take_nmi(struct core *c) {
    struct z80 *cpu = c->run->cpu;
    hook_interrupt(c);
    cpu->nmi = cpu->iff1 = cpu->halted = 0;
    call(c, NMI_ADDRESS);
    spend(c, 11, 1);
}

/* True in mode 0, where the byte on the bus is left ready to run as an opcode. */
INLINE int take_interrupt(struct core *c, int after_ld_ir) {
    struct z80 *cpu = c->run->cpu;
    hook_interrupt(c);
    cpu->irq = cpu->iff1 = cpu->iff2 = cpu->halted = 0;
    if (after_ld_ir) c->f = unpack_flags(pack_flags(c->f) & ~(uint32_t)FLAG_PV);
    if (cpu->im == 0) {
        spend(c, 2, 0);
        fuel_one(c, WORD(get_pc(c) - 1));
        c->run->straddler[0] = cpu->irq_data;
        return 1;
    }
    if (cpu->im == 1) {
        call(c, IM_1_ADDRESS);
        spend(c, 13, 1);
    } else {
        push(c, get_pc(c));
        jump(c, read16(c, (uint32_t)cpu->i << 8 | cpu->irq_data));
        hook_call(c);
        spend(c, 19, 1);
    }
    return 0;
}

static int32_t interpret(struct z80 *state, struct z80_bus *bus, int32_t budget, void *observer) {
    struct run run;
    struct core core = {.run = &run, .write = run.write, .observer = observer}, *const c = &core;
    PIN(core.run);
    PIN(core.write);
    run.cpu = state, run.bus = bus, run.budget = budget, run.fuel_ends = 0;
    bus->stall = bus->halted_t_states = bus->remapped = bus->stop = bus->wrote_to_rom = 0;
    load_pages(&run);
    load(c);

#include "cpu_cases.h"

lone_prefix:
    c->code += 1;
    spend(c, 4, 1);
    run.cpu->after_prefix = 1;
    REVIEW;

idle_prefix:
    c->code += 1;
    spend(c, 4, 1);
    DISPATCH(0, 0);

go_on: __attribute__((unused));
    GO_ON;

out_of_fuel:
    if (LIKELY(now(c) < run.budget && !(run.cpu->nmi | run.cpu->irq | run.cpu->halted) &&
               !run.bus->stop)) {
        refuel(c, run.budget - now(c) - 1);
        goto instruction;
    }

review:
    if (now(c) >= run.budget || run.bus->stop) {
        save(c);
        return now(c);
    }
    struct z80 *cpu = run.cpu;
    int after_prefix = cpu->after_prefix, after_ei = cpu->after_ei, after_ld_ir = cpu->after_ld_ir;
    int interrupt = cpu->irq && cpu->iff1;
    cpu->after_prefix = cpu->after_ei = cpu->after_ld_ir = 0;
    if (cpu->nmi && !after_prefix) {
        take_nmi(c);
        REVIEW;
    }
    if (interrupt && !after_prefix && !after_ei) {
        if (take_interrupt(c, after_ld_ir)) goto dispatch;
        REVIEW;
    }
    int one_only = interrupt || cpu->nmi;
    if (cpu->halted) {
        int32_t fetches = one_only ? 1 : (run.budget - now(c) + 3) / 4;
        hook_halted(c);
        spend(c, 4 * fetches, fetches);
        run.bus->halted_t_states += 4 * fetches;
        REVIEW;
    }
    refuel(c, one_only ? 0 : run.budget - now(c) - 1);

instruction:
    hook_instruction(c);
dispatch:
    DISPATCH(0, 0);
}

#endif
