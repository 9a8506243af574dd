/* Runs part of a frame. */
#include "bus.h"
#include "debug/debug.h"

struct part {
    struct koma *koma;
    int32_t until;
    struct frame_tally *tally;
    struct trace *trace;
};

int32_t debug_t_state(const struct koma *koma) {
    const struct board *board = &koma->chips.board;
    int64_t t_state = (board->in_frame ? FRAME_T_STATES : 0) - (int64_t)board->t_states_left;
    return t_state < 0 ? 0 : t_state > INT32_MAX ? INT32_MAX : (int32_t)t_state;
}

static int32_t run_part(void *context, struct z80_bus *wires, int32_t budget) {
    struct part *part = context;
    struct koma *koma = part->koma;
    int32_t wanted = part->until - debug_t_state(koma);
    if (wanted < budget) budget = wanted;
    struct trace *trace = part->trace;
    int32_t ran = !trace          ? z80_run(&koma->chips.cpu, wires, budget)
                  : trace->checks ? run_checked(koma, wires, budget, trace->checks, NULL)
                                  : run_traced(koma, wires, budget, trace);
    part->tally->halted_t_states += wires->halted_t_states;
    part->tally->wrote_to_rom |= wires->wrote_to_rom;
    return ran;
}

int32_t debug_run(struct koma *koma, int32_t until, uint16_t pad_1, uint16_t pad_2,
                  uint32_t pointer, struct frame_tally *tally, struct trace *trace) {
    struct part part = {koma, until, tally, trace};
    uint32_t frame = koma->chips.board.frame;
    return (int32_t)koma_run_with(koma, frame + 1, pad_1, pad_2, pointer, run_part, &part);
}
