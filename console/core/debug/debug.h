/* What the debugger needs of the core: running part of a frame, and a record of what ran.

   The C only records. console/debug decides what a record means, and then runs the plain
   interpreter to the T-state that it wants. */
#ifndef KOMA_DEBUG_H
#define KOMA_DEBUG_H

#include <stdint.h>

#include "cpu/cpu.h"
#include "debug/checks.h"
#include "machine.h"

/* python: begin */
#define MAX_STEPS 65600 /* more than fit in a frame, at 4 T-states each */
#define MAX_EVENTS 262400
#define MAX_CALLS 255

enum { STEP_INSTRUCTION, STEP_INTERRUPT, STEP_HALTED };

struct step {
    int32_t t_state; /* in the frame, at its start */
    uint32_t pc;     /* on the bus */
    uint32_t level;  /* where the innermost call's return address lies, or 0x10000 */
    uint8_t depth;   /* of the call stack */
    uint8_t kind;
    uint8_t calls; /* whether it made a call */
    uint8_t unused;
};

/* The first five are also the bits of `marks`. */
enum {
    EVENT_EXECUTE = 1,
    EVENT_READ = 2,
    EVENT_WRITE = 4,
    EVENT_IN = 8,
    EVENT_OUT = 16,
    EVENT_ROM_WRITE = 32,
    EVENT_STRAY_RETURN = 64, /* took a word that no call in progress pushed */
    EVENT_COPROCESSOR_WRITE = 128
};

struct event {
    uint32_t step;
    uint32_t address; /* on the bus; a port's low byte; where a stray return went */
    uint8_t kind, before, after, unused;
};

struct call {
    uint32_t site; /* on the bus: the CALL, or the instruction that was interrupted */
    uint16_t slot, return_address;
    uint8_t is_interrupt;
    uint8_t is_guess; /* found by searching the stack, not seen to happen */
    uint8_t unused[2];
};

struct call_stack {
    uint32_t depth;
    struct call calls[MAX_CALLS];
};

/* Writable bytes on the bus. */
struct watchpoint {
    uint32_t start, size;
    uint32_t rewritten; /* by the command under way */
};

/* Runs append to a trace until its counts are cleared. */
struct trace {
    struct checks *checks; /* if this is set, a run does those, and records nothing here */
    const uint8_t *marks; /* by bus address or port: the events to record */
    struct watchpoint *watchpoints; /* coprocessors' writes to these are recorded */
    uint32_t watchpoint_count;
    uint8_t *scratch; /* as large as the writable part of the bus */
    struct step *steps;
    struct z80 *registers; /* NULL, or filled in for each step */
    struct event *events;
    uint32_t step_count, event_count;
    struct call_stack stack;
};

struct frame_tally {
    int32_t halted_t_states;
    uint8_t wrote_to_rom;
};

/* T-states by routine, added up over any number of traces. */
struct profile {
    const uint32_t *starts; /* bus addresses, rising from 0 */
    uint32_t count;
    uint64_t *self, *total, *calls;
};

/* T-states since the frame began. Between frames, what the last one ran over by. */
int32_t debug_t_state(const struct koma *koma);
/* Run until the frame's T-state reaches `until` or the frame ends. `trace` may be NULL.
   Returns an enum koma_stop. */
int32_t debug_run(struct koma *koma, int32_t until, uint16_t pad_1, uint16_t pad_2,
                  uint32_t pointer, struct frame_tally *tally, struct trace *trace);
/* The bus address of the byte that a copy, fill, rectangle or plain or keyed image would put at
   `address`. Otherwise -1. */
int32_t debug_blit_source(struct koma *koma, uint8_t command, uint32_t address);
/* `stack` is as it was before the first step, and `end` is the T-state after the last. */
void debug_profile(struct profile *profile, const struct trace *trace,
                   const struct call_stack *stack, int32_t end);
/* python: end */

/* The first watched byte that a command will write, even with the value that it holds; or else
   their end. `scratch` is as in struct trace. */
uint32_t first_rewritten(struct koma *koma, uint8_t port, uint8_t command,
                         const struct watchpoint *watched, uint8_t *scratch);
/* z80_run with hooks. */
int32_t run_traced(struct koma *koma, struct z80_bus *wires, int32_t budget, struct trace *trace);

#endif
