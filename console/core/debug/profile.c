/* Shares a trace's T-states out among routines.

   A routine is a stretch of addresses, so one that is jumped or fallen into is counted too. Its
   total takes in what it calls, but not the interrupts that arrive meanwhile. */
#include "debug/debug.h"

struct caller {
    uint32_t routine;
    uint8_t is_interrupt;
};

static uint32_t routine_at(const struct profile *profile, uint32_t pc) {
    uint32_t low = 0;
    for (uint32_t size = profile->count; size > 1; size -= size / 2)
        if (profile->starts[low + size / 2] <= pc) low += size / 2;
    return low;
}

static void charge(struct profile *profile, uint32_t routine, const struct caller *callers,
                   uint32_t depth, uint64_t t_states) {
    profile->self[routine] += t_states;
    profile->total[routine] += t_states;
    for (uint32_t n = depth; n-- && !callers[n].is_interrupt;) {
        uint32_t caller = callers[n].routine, inner = n + 1;
        while (inner < depth && callers[inner].routine != caller) inner++;
        if (caller != routine && inner == depth) profile->total[caller] += t_states; /* once each */
    }
}

void debug_profile(struct profile *profile, const struct trace *trace,
                   const struct call_stack *stack, int32_t end) {
    struct caller callers[MAX_CALLS] = {{0}};
    for (uint32_t n = 0; n < stack->depth; n++)
        callers[n] = (struct caller){routine_at(profile, stack->calls[n].site),
                                     stack->calls[n].is_interrupt};

    const struct step *first = trace->steps, *last = first + trace->step_count;
    for (const struct step *step = first, *next; step != last; step = next) {
        /* Taking an interrupt is charged to its handler, which is the step after. */
        const struct step *head = step + (step->kind == STEP_INTERRUPT && step + 1 != last);
        if (head != step && head->depth) callers[head->depth - 1] = (struct caller){0, 1};
        uint32_t routine = routine_at(profile, head->pc), start = profile->starts[routine];
        uint32_t size = (routine + 1 < profile->count ? profile->starts[routine + 1] : ~0u) - start;
        next = head + 1;
        if (head->kind == STEP_HALTED) continue;
        while (next != last && next->kind == STEP_INSTRUCTION && next->pc - start < size &&
               next->depth == head->depth && !next[-1].calls)
            next++;

        int32_t t_states = (next == last ? end : next->t_state) - step->t_state;
        charge(profile, routine, callers, head->depth, (uint64_t)t_states);
        const struct step *from = step == first ? step : step - 1;
        int ran_into = head->pc == start && from->depth == head->depth && !from->calls &&
                       from->pc - start >= size && from->kind == STEP_INSTRUCTION;
        profile->calls[routine] += head != step || ran_into;
        if (next != last && next[-1].calls && next->depth) {
            callers[next->depth - 1] = (struct caller){routine, 0};
            profile->calls[routine_at(profile, next->pc)]++;
        }
    }
}
