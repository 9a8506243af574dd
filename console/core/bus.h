/* The machine's one struct, and safe ways to reach the 24-bit bus. */
#ifndef KOMA_BUS_H
#define KOMA_BUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "cpu/cpu.h"
#include "geometry/geometry.h"
#include "machine.h"
#include "registers.h"
#include "sound/sound.h"

#define BUS_MASK (BUS_SIZE - 1)
/* The start of ROM stands again after the end of the bus, so this many bytes can be read
 * from any address without wrapping each one. */
#define BUS_GUARD 0x20000
/* Save RAM follows RAM, and nothing else can be written. */
#define WRITABLE_SIZE (RAM_SIZE + SAVE_SIZE)
#define PRINT_CAPACITY 4096

/* With the writable part of the bus, this is a saved state. It may be untrusted, so
 * any contents must be safe. */
struct chips {
    struct board board;
    struct z80 cpu;
    struct sound sound;
    struct geometry_stack geometry;
};

struct koma {
    uint8_t bus[BUS_SIZE + BUS_GUARD];
    struct chips chips;
    uint8_t printed[PRINT_CAPACITY];
    uint32_t printed_length;
};

/* The registers at a CPU address: REGISTERS(koma, layer, LAYER0)->depth. */
#define REGISTERS(koma, record, address) ((struct record *)((koma)->bus + RAM_START + (address)))

static inline uint32_t get_address(const uint8_t bytes[3]) {
    return bytes[0] | bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

static inline void set_address(uint8_t bytes[3], uint32_t address) {
    bytes[0] = (uint8_t)address;
    bytes[1] = (uint8_t)(address >> 8);
    bytes[2] = (uint8_t)(address >> 16);
}

/* Good for reading BUS_GUARD bytes. */
static inline const uint8_t *bus_at(const struct koma *koma, uint32_t address) {
    return koma->bus + (address & BUS_MASK);
}

static inline bool bus_writable(uint32_t address) {
    return (address & BUS_MASK) - RAM_START < WRITABLE_SIZE;
}

static inline void bus_write(struct koma *koma, uint32_t address, uint8_t value) {
    if (bus_writable(address)) koma->bus[address & BUS_MASK] = value;
}

#endif
