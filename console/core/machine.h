/* The board: frames, banking, pads, the pointer and the debug ports. */
#ifndef KOMA_MACHINE_H
#define KOMA_MACHINE_H

#include <stdint.h>

struct koma;
struct z80;
struct z80_bus;

/* python: begin */
struct board {
    uint32_t frame;        /* frames finished */
    uint32_t overruns;     /* how many of them overran */
    int32_t t_states_left; /* in this frame; below 0 while a stall carries over */
    uint8_t in_frame;      /* a frame has begun and not ended */
    uint8_t bank, window_high, window_low;
    uint8_t exited, exit_code;
    uint8_t pointer_mode;  /* the last mode written to PORT_POINTER */
    uint8_t padding;
};

enum koma_stop { STOP_DONE, STOP_PRINT_FULL, STOP_FAILED, STOP_EXITED };

uint32_t koma_size(void);
uint32_t koma_chips_size(void);
uint8_t *koma_bus(struct koma *koma);
uint8_t *koma_chips(struct koma *koma);
struct board *koma_board(struct koma *koma);
struct z80 *koma_cpu(struct koma *koma);
uint8_t koma_pointer_mode(const struct koma *koma);

/* Power on. The struct starts as zeros, then takes its ROM and save RAM, which are kept. */
void koma_reset(struct koma *koma);
/* After a change to ROM: copy its start to after the end of the bus. */
void koma_repeat_rom(struct koma *koma);
/* Run until `board.frame` is `until_frame`, or something needs the host.
 * `pointer` has x in bits 0-11, y in bits 12-23, and POINTER_BUTTONS above them. */
enum koma_stop koma_run(struct koma *koma, uint32_t until_frame, uint16_t pad_1, uint16_t pad_2,
                        uint32_t pointer);
/* The bus address that the CPU reaches at `address`. */
uint32_t koma_bus_address(const struct koma *koma, uint16_t address);
/* Hand over what the cart has printed: returns its length. The bytes stay until the next run. */
uint32_t koma_take_printed(struct koma *koma);
const uint8_t *koma_printed(const struct koma *koma);
/* python: end */

/* Stands in for z80_run, to watch it or to cut it short. */
typedef int32_t cpu_runner(void *context, struct z80_bus *wires, int32_t budget);
/* koma_run with such a stand-in. If it runs less than its budget, the frame stays unfinished. */
enum koma_stop koma_run_with(struct koma *koma, uint32_t until_frame, uint16_t pad_1,
                             uint16_t pad_2, uint32_t pointer, cpu_runner *run_cpu, void *context);

#endif
