/* The interpreter again, with hooks that record steps and events and keep a call stack. */
#define HOOKED 1
#include "cpu/interpreter.h"

#include "bus.h"
#include "debug/debug.h"

#define OUT_OF_LINE static __attribute__((noinline))
#define NO_CALL 0x10000

/* One call of run_traced. The CPU is wired to this, and this to the machine. */
struct tracer {
    struct z80_bus wires;
    struct z80_bus *machine_wires;
    struct koma *koma;
    struct trace *trace;
    const uint8_t *marks;
    struct step *next, *last; /* where the next step goes, and the last place for one */
    struct step nesting;      /* the level and depth that it will have */
    int32_t first_t_state;
};

OUT_OF_LINE __attribute__((cold)) void note(struct tracer *t, uint32_t kind, uint32_t address,
                                            uint32_t before, uint32_t after) {
    struct trace *trace = t->trace;
    if (trace->event_count == MAX_EVENTS) return;
    trace->events[trace->event_count++] = (struct event){
        (uint32_t)(t->next - 1 - trace->steps), address, (uint8_t)kind, (uint8_t)before,
        (uint8_t)after, 0,
    };
}

INLINE uint32_t on_bus(const struct core *c, uint32_t address) {
    const struct tracer *t = c->observer;
    return (uint32_t)(readable(c, address) - t->koma->bus);
}

/* ---- Steps ---- */

INLINE uint32_t add_step(struct core *c, uint8_t kind) {
    struct tracer *t = c->observer;
    uint32_t pc = on_bus(c, get_pc(c));
    struct step *step = t->next;
    *step = t->nesting;
    step->t_state = t->first_t_state + now(c), step->pc = pc, step->kind = kind;
    t->next = step + (step < t->last);
    if (UNLIKELY(t->trace->registers)) {
        save(c);
        t->trace->registers[step - t->trace->steps] = *c->run->cpu;
    }
    return pc;
}

INLINE void hook_instruction(struct core *c) {
    struct tracer *t = c->observer;
    uint32_t pc = add_step(c, STEP_INSTRUCTION);
    if (UNLIKELY(t->marks[pc] & EVENT_EXECUTE)) note(t, EVENT_EXECUTE, pc, 0, 0);
}

INLINE void hook_next_instruction(struct core *c) { (void)c; }
INLINE void hook_branch(struct core *c, int taken) { (void)c, (void)taken; }
INLINE void hook_interrupt(struct core *c) { add_step(c, STEP_INTERRUPT); }
INLINE void hook_halted(struct core *c) { add_step(c, STEP_HALTED); }

/* ---- Memory ---- */

INLINE void hook_read(struct core *c, uint32_t address) {
    struct tracer *t = c->observer;
    uint32_t at = on_bus(c, address);
    if (UNLIKELY(t->marks[at] & EVENT_READ)) note(t, EVENT_READ, at, 0, t->koma->bus[at]);
}

INLINE void hook_write(struct core *c, uint32_t address, uint32_t value) {
    struct tracer *t = c->observer;
    uint32_t at = on_bus(c, address);
    if (UNLIKELY(t->marks[at] & EVENT_WRITE || !is_ram(c, address)))
        note(t, is_ram(c, address) ? EVENT_WRITE : EVENT_ROM_WRITE, at, t->koma->bus[at], value);
}

/* ---- The call stack. A call lasts until the stack shrinks past its return address. ---- */

static void drop_calls_below(struct tracer *t, uint32_t address) {
    struct call_stack *stack = &t->trace->stack;
    while (stack->depth && stack->calls[stack->depth - 1].slot < address) stack->depth--;
    t->nesting.depth = (uint8_t)stack->depth;
    t->nesting.level = stack->depth ? stack->calls[stack->depth - 1].slot : NO_CALL;
}

OUT_OF_LINE void push_call(struct tracer *t, uint32_t slot, uint32_t return_address) {
    struct call_stack *stack = &t->trace->stack;
    struct step *step = t->next - 1;
    drop_calls_below(t, slot + 1);
    if (stack->depth == MAX_CALLS)
        __builtin_memmove(stack->calls, stack->calls + 1, --stack->depth * sizeof(struct call));
    stack->calls[stack->depth++] = (struct call){
        .site = step->pc,
        .slot = (uint16_t)slot,
        .return_address = (uint16_t)return_address,
        .is_interrupt = step->kind == STEP_INTERRUPT,
    };
    step->calls = 1;
    drop_calls_below(t, 0);
}

OUT_OF_LINE void pop_call(struct tracer *t, uint32_t slot, uint32_t target) {
    drop_calls_below(t, slot); /* coroutines POP their own return address, and use the next */
    if (slot != t->nesting.level) note(t, EVENT_STRAY_RETURN, target, 0, 0);
    drop_calls_below(t, slot + 1);
}

INLINE void hook_call(struct core *c) {
    uint32_t pushed = *readable(c, c->sp) | (uint32_t)*readable(c, WORD(c->sp + 1)) << 8;
    push_call(c->observer, c->sp, pushed);
}

INLINE void hook_return(struct core *c) {
    pop_call(c->observer, WORD(c->sp - 2), on_bus(c, get_pc(c)));
}

/* It may be a return by way of POP. */
INLINE void hook_computed_jump(struct core *c) { drop_calls_below(c->observer, WORD(c->sp - 1)); }

/* ---- Ports ---- */

static uint8_t traced_in(struct z80_bus *wires, uint16_t port) {
    struct tracer *t = wires->context;
    uint8_t value = t->machine_wires->in(t->machine_wires, port);
    if (t->marks[LOW(port)] & EVENT_IN) note(t, EVENT_IN, LOW(port), 0, value);
    return value;
}

static void copy_pages(struct tracer *t) {
    __builtin_memcpy(t->wires.read, t->machine_wires->read, sizeof t->wires.read);
    __builtin_memcpy(t->wires.write, t->machine_wires->write, sizeof t->wires.write);
}

/* Coprocessors have no hooks, so what they write is found by looking before and after. */
static void traced_out(struct z80_bus *wires, uint16_t port, uint8_t value) {
    struct tracer *t = wires->context;
    struct z80_bus *machine = t->machine_wires;
    struct watchpoint *first = t->trace->watchpoints, *end = first + t->trace->watchpoint_count;
    const uint8_t *bus = t->koma->bus;
    uint8_t *before = t->trace->scratch;
    if (t->marks[LOW(port)] & EVENT_OUT) note(t, EVENT_OUT, LOW(port), 0, value);
    for (struct watchpoint *w = first; w != end; w++)
        w->rewritten = first_rewritten(t->koma, (uint8_t)port, value, w, before);
    for (const struct watchpoint *w = first; w != end; w++)
        __builtin_memcpy(before + (w->start - RAM_START), bus + w->start, w->size);

    machine->stall = machine->stop = machine->remapped = 0;
    machine->t_states = wires->t_states;
    machine->out(machine, port, value);
    wires->stall = machine->stall, wires->stop = machine->stop, wires->remapped = machine->remapped;
    if (wires->remapped) copy_pages(t);

    for (const struct watchpoint *w = first; w != end; w++) {
        uint32_t at = w->start, stop = w->start + w->size;
        while (at < stop && before[at - RAM_START] == bus[at]) at++;
        if (at == stop) at = w->rewritten;
        if (at < stop) note(t, EVENT_COPROCESSOR_WRITE, at, before[at - RAM_START], bus[at]);
    }
}

int32_t run_traced(struct koma *koma, struct z80_bus *wires, int32_t budget, struct trace *trace) {
    struct tracer t = {
        .wires = {.context = &t, .in = traced_in, .out = traced_out},
        .machine_wires = wires,
        .koma = koma,
        .trace = trace,
        .marks = trace->marks,
        .next = trace->steps + trace->step_count,
        .last = trace->steps + MAX_STEPS - 1,
        .first_t_state = debug_t_state(koma),
    };
    copy_pages(&t);
    drop_calls_below(&t, 0);
    int32_t ran = interpret(&koma->chips.cpu, &t.wires, budget, &t);
    trace->step_count = (uint32_t)(t.next - trace->steps);
    wires->halted_t_states = t.wires.halted_t_states;
    wires->wrote_to_rom = t.wires.wrote_to_rom;
    return ran;
}
