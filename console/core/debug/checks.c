/* The interpreter again, with hooks that look for faults. */
#define HOOKED 1
#include "cpu/interpreter.h"

#include "bus.h"
#include "debug/checks.h"
#include "debug/coverage.h"
#include "debug/debug.h"

#define OUT_OF_LINE static __attribute__((noinline))
#define UNUSED __attribute__((unused))

/* One call of run_checked. */
struct checker {
    uintptr_t bytes_less_bus; /* from a byte of the bus to its BYTE_ bits, in host addresses */
    const uint8_t *instruction; /* the one under way */
    int32_t began;              /* its T-state in this run */
    uint8_t ordinary;           /* the bits of an instruction that needs no closer look */
    uint8_t in_data;            /* so that running on through it is not noted again */
    uint32_t absent_target;     /* where the last instruction may have jumped to, in a wrong bank */
    int32_t first_t_state;
    struct koma *koma;
    struct checks *checks;
    struct coverage *coverage;
};

enum { LOOKED_AT = BYTE_CODE | BYTE_NEEDS_BANK, NONE_ORDINARY = 0xFF };

INLINE uint32_t on_bus(const struct checker *k, const uint8_t *byte) {
    return (uint32_t)(byte - k->koma->bus);
}

INLINE uint8_t bits_of(const struct checker *k, const uint8_t *byte) {
    return *(const uint8_t *)((uintptr_t)byte + k->bytes_less_bus);
}

OUT_OF_LINE __attribute__((cold)) void note(struct checker *k, uint32_t kind, uint32_t address,
                                            uint32_t value) {
    struct checks *checks = k->checks;
    uint32_t room = MAX_FAULTS - (kind == FAULT_BROKEN_CONTRACT); /* these must not hide a worse */
    if (checks->fault_count >= room || bits_of(k, k->instruction) & BYTE_SILENCED) return;
    struct fault *fault = &checks->faults[checks->fault_count++];
    *fault = (struct fault){
        .t_state = k->first_t_state + k->began,
        .frame = k->koma->chips.board.frame,
        .kind = kind,
        .pc = on_bus(k, k->instruction),
        .address = address,
        .value = value,
    };
    for (uint32_t n = checks->depth; n-- && fault->caller_count < MAX_FAULT_CALLERS;)
        fault->callers[fault->caller_count++] = checks->calls[n].site;
}

/* ---- Instructions ---- */

/* Code may have been put in RAM, but hardly two NOPs. */
static int is_data(const struct checker *k, const uint8_t *byte) {
    if (bits_of(k, byte) & BYTE_CODE) return 0;
    return !bus_writable(on_bus(k, byte)) || !(byte[0] | byte[1]);
}

OUT_OF_LINE void look_closer(struct checker *k, const uint8_t *next, uint32_t pc, int32_t time) {
    uint8_t bits = bits_of(k, next), bank = k->koma->chips.board.bank;
    int was_in_data = k->in_data;
    k->in_data = (uint8_t)is_data(k, next);
    if (k->absent_target == pc && pc) note(k, FAULT_WRONG_BANK, on_bus(k, next), bank);
    else if (k->in_data && !was_in_data) note(k, FAULT_RUNS_DATA, on_bus(k, next), 0);
    k->absent_target = 0;
    if (bits & BYTE_NEEDS_BANK && k->checks->banks[on_bus(k, next)] != bank) {
        k->instruction = next, k->began = time;
        if (bits & BYTE_GOES_THERE) k->absent_target = word_at(next + 1);
        else note(k, FAULT_WRONG_BANK, 0, bank);
    }
    k->ordinary = k->in_data || k->absent_target ? NONE_ORDINARY : BYTE_CODE;
}

INLINE void hook_instruction(struct core *c) {
    struct checker *k = c->observer;
    const uint8_t *next = readable(c, get_pc(c));
    if (UNLIKELY((bits_of(k, next) & LOOKED_AT) != k->ordinary))
        look_closer(k, next, get_pc(c), now(c));
    k->instruction = next, k->began = now(c);
    if (k->coverage) coverage_mark(k->coverage, on_bus(k, next), COVERED_RAN);
}

INLINE void hook_branch(struct core *c, int taken) {
    struct checker *k = c->observer;
    uint8_t way = taken ? COVERED_TAKEN : COVERED_NOT_TAKEN;
    if (k->coverage) coverage_mark(k->coverage, on_bus(k, k->instruction), way);
}

INLINE void hook_next_instruction(UNUSED struct core *c) {}
INLINE void hook_interrupt(UNUSED struct core *c) {}
INLINE void hook_halted(UNUSED struct core *c) {}

/* ---- Memory ---- */

static int is_free(const struct checked_pool *pool, const uint8_t *ram, uint32_t address) {
    uint32_t record = address - (address - pool->start) % pool->size;
    if (ram[WORD(record + pool->alive)] & pool->alive_mask) return 0;
    uint32_t link = word_at(ram + pool->free);
    for (uint32_t left = pool->count; link && link != record && left; left--)
        link = word_at(ram + WORD(link + pool->next));
    return link == record;
}

/* The stack must come from above: a program may keep one inside its last variable. */
OUT_OF_LINE void check_write(struct checker *k, const uint8_t *byte, uint32_t address,
                             uint32_t sp) {
    struct checks *checks = k->checks;
    uint8_t bits = bits_of(k, byte);
    int is_push = WORD(address - sp + 2) <= 4;
    if (bits & BYTE_PAST_VARIABLES) checks->stack_came_near |= (uint32_t)is_push;
    if (bits & BYTE_LAST_VARIABLE && is_push && checks->stack_came_near)
        note(k, FAULT_STACK_OVERFLOW, on_bus(k, byte), 0);
    else if (bits & BYTE_IN_POOL &&
             is_free(&checks->pool, k->koma->bus + RAM_START, on_bus(k, byte) - RAM_START))
        note(k, FAULT_FREED_RECORD, on_bus(k, byte), 0);
}

INLINE void hook_read(UNUSED struct core *c, UNUSED uint32_t address) {}

INLINE void hook_write(struct core *c, uint32_t address, uint32_t value) {
    struct checker *k = c->observer;
    const uint8_t *byte = readable(c, address);
    if (UNLIKELY(!is_ram(c, address))) note(k, FAULT_ROM_WRITE, on_bus(k, byte), value);
    else if (bits_of(k, byte)) check_write(k, byte, address, c->sp);
}

/* ---- Calls. One lasts until the stack shrinks past its return address. ---- */

INLINE void drop_calls_below(struct checks *checks, uint32_t address) {
    while (checks->depth && checks->calls[checks->depth - 1].slot < address) checks->depth--;
}

INLINE void hook_call(struct core *c) {
    struct checker *k = c->observer;
    struct checks *checks = k->checks;
    drop_calls_below(checks, c->sp + 1);
    if (UNLIKELY(checks->depth == MAX_CHECKED_CALLS)) return;
    uint32_t pushed = *readable(c, c->sp) | (uint32_t)*readable(c, WORD(c->sp + 1)) << 8;
    checks->calls[checks->depth++] = (struct checked_call){
        on_bus(k, k->instruction), on_bus(k, readable(c, get_pc(c))),
        on_bus(k, readable(c, pushed)), c->sp,
        (uint16_t)c->bc, (uint16_t)c->de, (uint16_t)c->hl, (uint16_t)c->ix, (uint16_t)c->iy,
    };
}

INLINE uint32_t halves_that_differ(uint32_t one, uint32_t other) {
    return (LOW(one ^ other) != 0) | (uint32_t)((one ^ other) > 0xFF) << 1;
}

/* It has gone somewhere other than after its call. PUSH and RET is a way to jump, to code. */
OUT_OF_LINE void check_stray_return(struct checker *k, const uint8_t *target,
                                    const struct checked_call *call) {
    uint32_t address = on_bus(k, target), due = call ? call->return_address : 0;
    int is_other_bank = due >= BANK_START && due < ROM_SIZE && address < ROM_SIZE &&
                        address >= BANK_START && address % BANK_SIZE == due % BANK_SIZE;
    if (bits_of(k, target) & BYTE_RETURN_HERE && (address || !k->checks->depth)) return;
    if (bus_writable(address) && bits_of(k, k->koma->bus + RAM_START) & BYTE_RETURN_HERE) return;
    if (is_other_bank) note(k, FAULT_WRONG_BANK, due, k->koma->chips.board.bank);
    else note(k, FAULT_UNBALANCED_RETURN, address, 0);
    k->in_data = 1, k->ordinary = NONE_ORDINARY;
}

INLINE void hook_return(struct core *c) {
    struct checker *k = c->observer;
    struct checks *checks = k->checks;
    const uint8_t *target = readable(c, get_pc(c));
    uint32_t slot = WORD(c->sp - 2);
    drop_calls_below(checks, slot);
    const struct checked_call *call = checks->depth ? &checks->calls[checks->depth - 1] : NULL;
    if (call && call->slot != slot) call = NULL;
    if (LIKELY(call && call->return_address == on_bus(k, target))) {
        uint32_t kept = checks->keeps[call->routine];
        uint32_t changed = halves_that_differ(call->bc, c->bc) |
                           halves_that_differ(call->de, c->de) << 2 |
                           halves_that_differ(call->hl, c->hl) << 4 |
                           (uint32_t)(call->ix != c->ix) << 6 | (uint32_t)(call->iy != c->iy) << 7;
        if (UNLIKELY(changed & kept)) note(k, FAULT_BROKEN_CONTRACT, call->routine, changed & kept);
    } else {
        check_stray_return(k, target, call);
    }
    if (call) checks->depth--;
}

/* It may be a return by way of POP. */
INLINE void hook_computed_jump(struct core *c) {
    drop_calls_below(((struct checker *)c->observer)->checks, WORD(c->sp - 1));
}

/* ---- Frames ---- */

/* Only of a finished picture: one that is still being made may hold anything. */
static void check_sprites(struct checker *k) {
    const struct koma *koma = k->koma;
    const struct video *video = REGISTERS(koma, video, VIDEO);
    const struct checks *checks = k->checks;
    if (!checks->image_count || get_address(video->images) != checks->images) return;
    const struct sprite *sprites = (const void *)bus_at(koma, get_address(video->sprites));
    for (uint32_t n = 0; n < video->sprite_count && n < MAX_SPRITES; n++)
        if (sprites[n].image >= checks->image_count && sprites[n].scale_x && sprites[n].scale_y) {
            note(k, FAULT_MISSING_IMAGE, n, sprites[n].image);
            return;
        }
}

int32_t run_checked(struct koma *koma, struct z80_bus *wires, int32_t budget, struct checks *checks,
                    struct coverage *coverage) {
    struct z80 *cpu = &koma->chips.cpu;
    struct checker k = {
        .bytes_less_bus = (uintptr_t)checks->bytes - (uintptr_t)koma->bus,
        .instruction = koma->bus + koma_bus_address(koma, cpu->pc),
        .ordinary = NONE_ORDINARY,
        .first_t_state = debug_t_state(koma),
        .koma = koma,
        .checks = checks,
        .coverage = coverage,
    };
    int was_halted = cpu->halted, is_whole_frame = budget >= koma->chips.board.t_states_left;
    int32_t ran = interpret(cpu, wires, budget, &k);
    if (is_whole_frame && cpu->halted && !(was_halted && !k.began)) check_sprites(&k);
    return ran;
}

struct checked_run {
    struct checks *checks;
    struct coverage *coverage;
    struct koma *koma;
};

static int32_t run_with_checks(void *context, struct z80_bus *wires, int32_t budget) {
    struct checked_run *run = context;
    return run_checked(run->koma, wires, budget, run->checks, run->coverage);
}

int32_t checks_run(struct checks *checks, struct coverage *coverage, struct koma *koma,
                   uint32_t until_frame, uint16_t pad_1, uint16_t pad_2, uint32_t pointer) {
    struct checked_run run = {checks, coverage, koma};
    const struct board *board = &koma->chips.board;
    enum koma_stop stop = STOP_DONE;
    while (board->frame != until_frame && stop == STOP_DONE && !checks->fault_count)
        stop = koma_run_with(koma, board->frame + 1, pad_1, pad_2, pointer, run_with_checks, &run);
    return (int32_t)stop;
}
