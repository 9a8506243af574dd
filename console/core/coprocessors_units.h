/* What the units' files call in one another. Every command returns its stall in T-states. */
#ifndef KOMA_COPROCESSORS_UNITS_H
#define KOMA_COPROCESSORS_UNITS_H

#include "bus.h"
#include "trig.h"

#define PIXELS_A_T_STATE 4

uint32_t math_command(struct koma *koma, uint8_t command);
uint32_t blitter_command(struct koma *koma, uint8_t command);
uint32_t geometry_command(struct koma *koma, uint8_t command);

/* Memory as the CPU sees it now, banks and window included. */
static inline uint8_t cpu_byte(const struct koma *koma, uint16_t address) {
    return *bus_at(koma, koma_bus_address(koma, address));
}

static inline uint16_t cpu_word(const struct koma *koma, uint16_t address) {
    return cpu_byte(koma, address) | cpu_byte(koma, address + 1) << 8;
}

static inline void cpu_read(const struct koma *koma, uint16_t address, void *into, size_t size) {
    if (address % WINDOW_SIZE + size <= WINDOW_SIZE)
        __builtin_memcpy(into, bus_at(koma, koma_bus_address(koma, address)), size);
    else
        for (size_t n = 0; n < size; n++) ((uint8_t *)into)[n] = cpu_byte(koma, address + n);
}

/* A bitmap to draw on. All of it is in RAM or save RAM, and its rows do not overlap. */
struct target {
    uint8_t *pixels;
    int32_t stride, width, height;
};

/* Takes a bitmap as far as it can be written. Sizes are in bytes. */
static inline struct target target_at(struct koma *koma, uint32_t address, int32_t stride,
                                      int32_t width, int32_t height) {
    width = smaller(smaller(width, stride), INT16_MAX);
    int32_t spare = RAM_START + WRITABLE_SIZE - (int32_t)address - width;
    if (!width || !bus_writable(address) || spare < 0) return (struct target){koma->bus, 0, 0, 0};
    height = smaller(smaller(height, spare / stride + 1), INT16_MAX);
    return (struct target){koma->bus + address, stride, width, height};
}

static inline struct target blitter_target(struct koma *koma, const struct blit *blit) {
    return target_at(koma, get_address(blit->target), blit->target_stride, blit->target_width,
                     blit->target_height);
}

static inline const struct image *image_numbered(struct koma *koma, uint16_t number) {
    uint32_t table = get_address(REGISTERS(koma, video, VIDEO)->images);
    return (const struct image *)bus_at(koma, table + number * sizeof(struct image));
}

static inline uint32_t pixel_t_states(uint32_t pixels) {
    return (pixels + PIXELS_A_T_STATE - 1) / PIXELS_A_T_STATE;
}

#endif
