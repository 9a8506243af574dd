/* Finds a coprocessor's write that changes nothing, which looking before and after cannot see.

   The command is first run with the watched bytes disturbed, and then undone. */
#include "blitter/blitter.h"
#include "coprocessors.h"
#include "debug/debug.h"

#define MAX_DISTURBED_BYTES 256

static bool overlaps(const struct watched *watched, int64_t start, int64_t size) {
    return size > 0 && start < watched->start + watched->size && watched->start < start + size;
}

static bool in_blitted_rows(struct koma *koma, uint8_t command, const struct watched *watched) {
    const struct blit *blit = REGISTERS(koma, blit, BLIT);
    int64_t top = blit->y, bottom = blit->y + blit->height;
    switch (command & BLIT_COMMAND_BITS) {
    case BLIT_IMAGE:
    case BLIT_ROTATED: break;
    case BLIT_LINE:
    case BLIT_TRIANGLE:
        top = smaller(blit->y, smaller(blit->y2, blit->y3));
        bottom = larger(blit->y, larger(blit->y2, blit->y3)) + 1;
        break;
    default: return false;
    }
    top = larger(top, 0), bottom = smaller(bottom, blit->target_height);
    return overlaps(watched, get_address(blit->target) + top * blit->target_stride,
                    (bottom - top) * blit->target_stride);
}

/* A dry run copies all of RAM, so it is kept for commands that come near. */
static bool may_write(struct koma *koma, uint8_t port, uint8_t command,
                      const struct watched *watched) {
    const struct geometry *geometry = REGISTERS(koma, geometry, GEOMETRY);
    bool in_blit = overlaps(watched, RAM_START + BLIT, sizeof(struct blit));
    switch (port) {
    case PORT_BLIT: return in_blit || in_blitted_rows(koma, command, watched);
    case PORT_MATH:
        command &= ~(MATH_FINE | MATH_OF_SUBJECT);
        return overlaps(watched, RAM_START + MATH, sizeof(struct math)) ||
               (command == MATH_SET_BLITTER && in_blit) ||
               (command == MATH_SET_LAYER &&
                overlaps(watched, koma_bus_address(koma, REGISTERS(koma, math, MATH)->layer),
                         sizeof(struct layer)));
    case PORT_GEOMETRY:
        return overlaps(watched, RAM_START + GEOMETRY, sizeof *geometry) ||
               ((command == GEOMETRY_DRAW || command == GEOMETRY_CLEAR) &&
                overlaps(watched, get_address(geometry->target),
                         (int64_t)geometry->stride * geometry->height));
    default: return false;
    }
}

/* A bitmap may be its own mask, so what is set stays set, and there what is clear stays clear. */
static uint8_t disturbed(uint8_t byte, bool is_mask) {
    return !byte && is_mask ? 0 : byte % 255 + 1;
}

uint32_t first_rewritten(struct koma *koma, uint8_t port, uint8_t command,
                         const struct watched *watched, uint8_t *scratch) {
    uint32_t end = watched->start + watched->size, at;
    uint32_t stop = watched->start + smaller(watched->size, MAX_DISTURBED_BYTES);
    for (at = watched->start; at < stop && port == PORT_BLIT; at++) {
        int32_t source = debug_blit_source(koma, command, at);
        if (source >= 0 && koma->bus[source] == koma->bus[at]) return at;
    }
    if (!may_write(koma, port, command, watched)) return end;

    const struct blit *blit = REGISTERS(koma, blit, BLIT);
    bool is_mask = port == PORT_BLIT && command & BLIT_MASKED &&
                   get_address(blit->mask) == get_address(blit->target);
    struct geometry_stack matrices = koma->chips.geometry;
    __builtin_memcpy(scratch, koma->bus + RAM_START, WRITABLE_SIZE);
    for (at = watched->start; at < stop; at++) koma->bus[at] = disturbed(koma->bus[at], is_mask);
    coprocessor_out(koma, port, command);
    for (at = watched->start; at < stop; at++)
        if (koma->bus[at] != disturbed(scratch[at - RAM_START], is_mask)) break;
    __builtin_memcpy(koma->bus + RAM_START, scratch, WRITABLE_SIZE);
    koma->chips.geometry = matrices;
    return at < stop ? at : end;
}
