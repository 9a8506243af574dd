/* The board: frames, banking, pads, the pointer and the debug ports. */
#include "bus.h"
#include "coprocessors.h"

#define WINDOW_LOW_MASK ((0x10000 - WINDOW_SIZE) >> 8)
/* The high nibble of a port's number picks the device. */
#define SOUND_PORTS 0x10
#define COPROCESSOR_PORTS 0x20

/* One call of koma_run. */
struct run {
    struct z80_bus wires;
    struct koma *koma;
    enum koma_stop stop;
};

uint32_t koma_size(void) { return sizeof(struct koma); }
uint32_t koma_chips_size(void) { return sizeof(struct chips); }
uint8_t *koma_bus(struct koma *koma) { return koma->bus; }
uint8_t *koma_chips(struct koma *koma) { return (uint8_t *)&koma->chips; }
struct board *koma_board(struct koma *koma) { return &koma->chips.board; }
struct z80 *koma_cpu(struct koma *koma) { return &koma->chips.cpu; }
uint8_t koma_pointer_mode(const struct koma *koma) { return koma->chips.board.pointer_mode; }
const uint8_t *koma_printed(const struct koma *koma) { return koma->printed; }

uint32_t koma_take_printed(struct koma *koma) {
    uint32_t length = koma->printed_length;
    koma->printed_length = 0;
    return length;
}

void koma_repeat_rom(struct koma *koma) {
    __builtin_memcpy(koma->bus + BUS_SIZE, koma->bus, BUS_GUARD);
}

void koma_reset(struct koma *koma) {
    static const uint8_t registers[REGISTERS_SIZE] = REGISTERS_AT_RESET;
    koma_repeat_rom(koma);
    __builtin_memset(koma->bus + RAM_START, 0, RAM_SIZE);
    __builtin_memcpy(koma->bus + RAM_START + REGISTERS_START, registers, sizeof registers);
    __builtin_memset(&koma->chips, 0, sizeof koma->chips);
    koma->chips.board.bank = 1;
    koma->chips.board.window_high = RAM_START >> 16;
    koma->chips.board.window_low = WINDOW_START >> 8;
    koma->printed_length = 0;
    z80_reset(&koma->chips.cpu);
}

uint32_t koma_bus_address(const struct koma *koma, uint16_t address) {
    const struct board *board = &koma->chips.board;
    if (address < BANK_START) return address;
    if (address < WINDOW_START) return board->bank * BANK_SIZE + (address - BANK_START);
    if (address >= REGISTERS_START) return RAM_START + address;
    return (board->window_high << 16 | (board->window_low & WINDOW_LOW_MASK) << 8) +
           (address - WINDOW_START);
}

static void map_pages(struct run *run, int start, int end) {
    struct koma *koma = run->koma;
    for (int page = start / Z80_PAGE_SIZE; page < end / Z80_PAGE_SIZE; page++) {
        uint32_t address = koma_bus_address(koma, (uint16_t)(page * Z80_PAGE_SIZE));
        run->wires.read[page] = koma->bus + address;
        run->wires.write[page] = bus_writable(address) ? koma->bus + address : NULL;
    }
    run->wires.remapped = 1;
}

static void stop(struct run *run, enum koma_stop reason) {
    run->stop = reason;
    run->wires.stop = 1;
}

static uint8_t port_in(struct z80_bus *wires, uint16_t port) {
    const struct board *board = &((struct run *)wires->context)->koma->chips.board;
    switch ((uint8_t)port) {
    case PORT_BANK: return board->bank;
    case PORT_WINDOW_HIGH: return board->window_high;
    case PORT_WINDOW_LOW: return board->window_low;
    default: return 0xFF;
    }
}

static void port_out(struct z80_bus *wires, uint16_t full_port, uint8_t value) {
    struct run *run = wires->context;
    struct koma *koma = run->koma;
    struct board *board = &koma->chips.board;
    uint8_t port = (uint8_t)full_port;
    switch (port) {
    case PORT_BANK:
        board->bank = value;
        map_pages(run, BANK_START, WINDOW_START);
        break;
    case PORT_WINDOW_HIGH:
        board->window_high = value;
        map_pages(run, WINDOW_START, REGISTERS_START);
        break;
    case PORT_WINDOW_LOW:
        board->window_low = value & WINDOW_LOW_MASK;
        map_pages(run, WINDOW_START, REGISTERS_START);
        break;
    case PORT_POINTER:
        if (value <= POINTER_OWN_CURSOR) board->pointer_mode = value;
        break;
    case PORT_PRINT:
        if (koma->printed_length < PRINT_CAPACITY) koma->printed[koma->printed_length++] = value;
        if (koma->printed_length == PRINT_CAPACITY) stop(run, STOP_PRINT_FULL);
        break;
    case PORT_FAIL:
        stop(run, STOP_FAILED);
        break;
    case PORT_EXIT:
        board->exited = 1;
        board->exit_code = value;
        stop(run, STOP_EXITED);
        break;
    default:
        if ((port & 0xF0) == SOUND_PORTS) sound_out(koma, port, value);
        if ((port & 0xF0) == COPROCESSOR_PORTS) wires->stall += coprocessor_out(koma, port, value);
    }
}

static void latch_pointer(struct pointer *registers, uint32_t pointer) {
    registers->buttons = (uint8_t)(pointer >> 24);
    if (!(registers->buttons & POINTER_PRESENT)) return;
    registers->x = pointer & 0xFFF;
    registers->y = pointer >> 12 & 0xFFF;
}

static void begin_frame(struct koma *koma, uint16_t pad_1, uint16_t pad_2, uint32_t pointer) {
    struct board *board = &koma->chips.board;
    REGISTERS(koma, pad, PAD1)->buttons = pad_1;
    REGISTERS(koma, pad, PAD2)->buttons = pad_2;
    if (board->pointer_mode) latch_pointer(REGISTERS(koma, pointer, POINTER), pointer);
    REGISTERS(koma, system, SYSTEM)->frame = board->frame;
    board->t_states_left += FRAME_T_STATES;
    board->in_frame = 1;
    koma->chips.cpu.irq = 1;
}

static void end_frame(struct koma *koma) {
    struct board *board = &koma->chips.board;
    const struct z80 *cpu = &koma->chips.cpu;
    board->overruns += cpu->iff1 && !cpu->after_ei && !cpu->halted; /* EI acts one instruction late */
    board->in_frame = 0;
    board->frame++;
    sound_end_frame(koma);
}

static int32_t run_plainly(void *cpu, struct z80_bus *wires, int32_t budget) {
    return z80_run(cpu, wires, budget);
}

enum koma_stop koma_run(struct koma *koma, uint32_t until_frame, uint16_t pad_1, uint16_t pad_2,
                        uint32_t pointer) {
    return koma_run_with(koma, until_frame, pad_1, pad_2, pointer, run_plainly, &koma->chips.cpu);
}

enum koma_stop koma_run_with(struct koma *koma, uint32_t until_frame, uint16_t pad_1,
                             uint16_t pad_2, uint32_t pointer, cpu_runner *run_cpu, void *context) {
    struct board *board = &koma->chips.board;
    if (board->exited) return STOP_EXITED;
    /* Only a tampered state has more than this. */
    int32_t most = board->in_frame ? FRAME_T_STATES : 0;
    if (board->t_states_left > most) board->t_states_left = most;

    struct run run = {.wires = {.context = &run, .in = port_in, .out = port_out}, .koma = koma};
    map_pages(&run, 0, Z80_PAGES * Z80_PAGE_SIZE);
    while (board->frame != until_frame) {
        if (!board->in_frame) begin_frame(koma, pad_1, pad_2, pointer);
        if (board->t_states_left > 0)
            board->t_states_left -= run_cpu(context, &run.wires, board->t_states_left);
        if (run.stop != STOP_DONE || board->t_states_left > 0) break;
        end_frame(koma);
    }
    return run.stop;
}
