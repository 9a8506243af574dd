/* The CPU while it runs: its registers as the host holds them, its clock, and its memory.

   Every function here is inlined into the interpreter, so that a struct core dissolves into host
   registers. The includer defines HOOKED and the hook_* functions. */
#ifndef KOMA_CPU_CORE_H
#define KOMA_CPU_CORE_H

#include "cpu/cpu.h"
#include "cpu/flags.h"

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define HIGH(pair) ((pair) >> 8)
#define LOW(pair) ((pair) & 0xFF)
#define SET_HIGH(pair, value) ((pair) = ((pair) & ~0xFF00u) | LOW(value) << 8)
#define SET_LOW(pair, value) ((pair) = ((pair) & ~0xFFu) | LOW(value))
#define WORD(value) ((value) & 0xFFFF)

enum {
    LONGEST_INSTRUCTION = 4,
    MAX_FUEL = 4096,
    PAGE_MASK = Z80_PAGE_SIZE - 1,
};

/* What a run needs too seldom to keep in host registers. */
struct run {
    uintptr_t read[Z80_PAGES], write[Z80_PAGES]; /* host address less CPU address, or 0 for ROM */
    struct z80 *cpu;
    struct z80_bus *bus;
    int32_t budget;
    int32_t fuel_ends; /* the time at which `fuel` is 0 */
    int32_t loaded_at; /* the time for which cpu->q holds */
    uint8_t straddler[LONGEST_INSTRUCTION]; /* a copy of an instruction that may cross pages */
};

struct core {
    uint32_t a, bc, de, hl, ix, iy, sp; /* never wider than the Z80's */
    uint32_t wz;                        /* may have rubbish above bit 15 */
    struct flags f;

    /* Instructions are fetched through a host address, with no page look-up. `fuel` is the
       T-states until that needs another look. No instruction covers more than a byte in 2
       T-states, so from `safe_start` up to `safe_size` on, the fuel runs out before the page. */
    uintptr_t code, code_less_pc, safe_start, safe_size;
    int32_t fuel;
    int32_t fuel_at_flags; /* equals `fuel` just after flags were worked out: that is Q */

    /* R counts opcode fetches, which take 4 T-states. This counts all other T-states. */
    uint32_t not_fetching;
    struct run *run;
    const uintptr_t *write; /* run->write */
    void *observer;         /* for the hooks */
};

/* Field by field, straight from registers: GCC takes an assignment through memory twice. */
INLINE void copy_core(struct core *to, const struct core *from) {
#define COPY(field) to->field = from->field
    COPY(a), COPY(bc), COPY(de), COPY(hl), COPY(ix), COPY(iy), COPY(sp), COPY(wz);
    COPY(f.result), COPY(f.operands), COPY(f.carry);
    COPY(code), COPY(code_less_pc), COPY(safe_start), COPY(safe_size);
    COPY(fuel), COPY(fuel_at_flags), COPY(not_fetching), COPY(run), COPY(write), COPY(observer);
#undef COPY
}

INLINE void hook_read(struct core *c, uint32_t address);
INLINE void hook_write(struct core *c, uint32_t address, uint32_t value);

/* ---- Time ---- */

INLINE int32_t now(const struct core *c) { return c->run->fuel_ends - c->fuel; }

INLINE void spend(struct core *c, int32_t t_states, int32_t fetches) {
    c->fuel -= t_states;
    c->not_fetching += (uint32_t)(t_states - 4 * fetches);
}

INLINE void flags_were_set(struct core *c) { c->fuel_at_flags = c->fuel; }

INLINE uint32_t get_q(const struct core *c) {
    if (now(c) == c->run->loaded_at) return c->run->cpu->q;
    return c->fuel_at_flags == c->fuel ? pack_flags(c->f) : 0;
}

INLINE uint32_t get_r(const struct core *c) {
    return (c->run->cpu->r & 0x80) | (((uint32_t)now(c) - c->not_fetching) >> 2 & 0x7F);
}

INLINE void set_r(struct core *c, uint32_t value) {
    c->run->cpu->r = (uint8_t)value;
    c->not_fetching = (uint32_t)now(c) - 4 * value;
}

/* ---- Memory ---- */

INLINE uint8_t *readable(const struct core *c, uint32_t address) {
    return (uint8_t *)(c->run->read[address >> Z80_PAGE_BITS] + address);
}

INLINE int is_ram(const struct core *c, uint32_t address) {
    return c->write[address >> Z80_PAGE_BITS] != 0;
}

INLINE uint8_t *writable(const struct core *c, uint32_t address) {
    return (uint8_t *)(c->write[address >> Z80_PAGE_BITS] + address);
}

INLINE uint32_t word_at(const uint8_t *bytes) {
    uint16_t word;
    __builtin_memcpy(&word, bytes, 2);
    return word;
}

INLINE uint32_t read8(struct core *c, uint32_t address) {
    hook_read(c, address);
    return *readable(c, address);
}

INLINE void write8(struct core *c, uint32_t address, uint32_t value) {
    hook_write(c, address, value);
    if (LIKELY(is_ram(c, address))) *writable(c, address) = (uint8_t)value;
    else c->run->bus->wrote_to_rom = 1;
}

INLINE uint32_t read16(struct core *c, uint32_t address) {
    if (!HOOKED && LIKELY((address + 1) & PAGE_MASK)) return word_at(readable(c, address));
    uint32_t low = read8(c, address);
    return low | read8(c, WORD(address + 1)) << 8;
}

INLINE void write16(struct core *c, uint32_t address, uint32_t value) {
    if (!HOOKED && LIKELY((address + 1) & PAGE_MASK) && LIKELY(is_ram(c, address))) {
        uint16_t word = (uint16_t)value;
        __builtin_memcpy(writable(c, address), &word, 2);
    } else {
        write8(c, address, value);
        write8(c, WORD(address + 1), value >> 8);
    }
}

INLINE void push(struct core *c, uint32_t value) {
    c->sp = WORD(c->sp - 2);
    write16(c, c->sp, value);
}

INLINE uint32_t pop(struct core *c) {
    uint32_t value = read16(c, c->sp);
    c->sp = WORD(c->sp + 2);
    return value;
}

/* ---- The program counter ---- */

INLINE uint32_t get_pc(const struct core *c) { return WORD((uint32_t)(c->code - c->code_less_pc)); }
INLINE void set_pc(struct core *c, uint32_t pc) { c->code = c->code_less_pc + pc; }
INLINE int code_is_safe(const struct core *c) { return c->code - c->safe_start < c->safe_size; }

/* The next instruction runs while `fuel` is 0 or more. */
INLINE void set_fuel(struct core *c, int32_t fuel) {
    c->run->fuel_ends += fuel - c->fuel;
    c->fuel_at_flags = fuel + (c->fuel_at_flags != c->fuel);
    c->fuel = fuel;
}

/* Get ready to run just the instruction at `pc`, wherever its bytes lie. */
INLINE void fuel_one(struct core *c, uint32_t pc) {
    for (uint32_t n = 0; n < LONGEST_INSTRUCTION; n++)
        c->run->straddler[n] = *readable(c, WORD(pc + n));
    c->code = (uintptr_t)c->run->straddler;
    c->code_less_pc = c->code - pc;
    c->safe_size = 0;
    set_fuel(c, 0);
}

/* Get ready to run instructions that start within `most` T-states. */
INLINE void refuel(struct core *c, int32_t most) {
    uint32_t pc = get_pc(c), page = pc >> Z80_PAGE_BITS;
    uintptr_t code_less_pc = c->run->read[page];
    const uintptr_t *pages = c->run->read;
    uint32_t size = Z80_PAGE_SIZE; /* or more, where the host has the pages side by side */
    if (pages[page ^ 1] == code_less_pc)
        size *= pages[page ^ 2] == code_less_pc && pages[page ^ 3] == code_less_pc ? 4 : 2;
    uint32_t start = pc & -size;
    int32_t room = (int32_t)(start + size - LONGEST_INSTRUCTION - pc);
    if (UNLIKELY(room < 0)) {
        fuel_one(c, pc);
        return;
    }
    most = most < MAX_FUEL ? most : MAX_FUEL;
    set_fuel(c, most < room ? most : room);
    c->code = code_less_pc + pc;
    c->code_less_pc = code_less_pc;
    c->safe_start = code_less_pc + start;
    c->safe_size = size - LONGEST_INSTRUCTION - (uint32_t)c->fuel / 2;
}

/* ---- To and from struct z80 ---- */

INLINE uint32_t get_af(const struct core *c) { return c->a << 8 | pack_flags(c->f); }

INLINE void set_af(struct core *c, uint32_t af) {
    c->a = HIGH(af);
    c->f = unpack_flags(af);
}

static void load_pages(struct run *run) {
    const struct z80_bus *bus = run->bus;
#pragma GCC unroll 8
    for (uint32_t page = 0; page < Z80_PAGES; page++) {
        uint32_t start = page * Z80_PAGE_SIZE;
        run->read[page] = (uintptr_t)bus->read[page] - start;
        run->write[page] = bus->write[page] ? (uintptr_t)bus->write[page] - start : 0;
    }
}

INLINE void load(struct core *c) {
    const struct z80 *cpu = c->run->cpu;
    set_af(c, cpu->af);
    c->bc = cpu->bc, c->de = cpu->de, c->hl = cpu->hl;
    c->ix = cpu->ix, c->iy = cpu->iy, c->sp = cpu->sp, c->wz = cpu->wz;
    c->code = cpu->pc, c->code_less_pc = c->safe_start = c->safe_size = 0;
    set_r(c, cpu->r);
    c->fuel_at_flags = c->fuel + 1;
    c->run->loaded_at = now(c);
}

INLINE void save(const struct core *c) {
    struct z80 *cpu = c->run->cpu;
    uint32_t af = get_af(c), q = get_q(c), r = get_r(c);
    cpu->af = (uint16_t)af, cpu->q = (uint8_t)q, cpu->r = (uint8_t)r;
    cpu->bc = (uint16_t)c->bc, cpu->de = (uint16_t)c->de, cpu->hl = (uint16_t)c->hl;
    cpu->ix = (uint16_t)c->ix, cpu->iy = (uint16_t)c->iy, cpu->sp = (uint16_t)c->sp;
    cpu->wz = (uint16_t)c->wz, cpu->pc = (uint16_t)get_pc(c);
}

#endif
