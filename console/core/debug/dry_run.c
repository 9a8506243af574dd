/* Finds a coprocessor's write that changes nothing, which looking before and after cannot see.

   The command is first run with the watched bytes disturbed, and then undone. */
#include "blitter/blitter.h"
#include "coprocessors.h"
#include "debug/debug.h"

static bool overlaps(const struct watchpoint *watched, int64_t start, int64_t size) {
    return size > 0 && start < watched->start + watched->size && watched->start < start + size;
}

static bool in_blitted_rows(struct koma *koma, uint8_t command, const struct watchpoint *watched) {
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

static bool is_depth(struct koma *koma, uint32_t address) {
    const struct geometry *geometry = REGISTERS(koma, geometry, GEOMETRY);
    uint32_t depths = get_address(geometry->depths);
    return depths && address - depths < 2 * (uint64_t)geometry->stride * geometry->height;
}

/* A dry run copies all of RAM, so it is kept for commands that come near. */
static bool may_write(struct koma *koma, uint8_t port, uint8_t command,
                      const struct watchpoint *watched) {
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
                (is_depth(koma, watched->start) ||
                 overlaps(watched, get_address(geometry->target),
                          (int64_t)geometry->stride * geometry->height)));
    default: return false;
    }
}

/* A bitmap may be its own mask, so what is set stays set, and there what is clear stays clear. */
static uint8_t disturbed(uint8_t byte, bool is_mask) {
    return !byte && is_mask ? 0 : byte % 255 + 1;
}

/* A depth is written only by one at least as near, so it is moved a step further off. */
static uint8_t farther(struct koma *koma, const uint8_t *ram, uint32_t address) {
    uint32_t is_high = (address - get_address(REGISTERS(koma, geometry, GEOMETRY)->depths)) & 1;
    uint32_t low = address - is_high - RAM_START;
    uint16_t depth = low < WRITABLE_SIZE - 1 ? (uint16_t)(ram[low] | ram[low + 1] << 8) : 0;
    return (uint8_t)((depth - (depth > 0)) >> 8 * is_high);
}

/* The first byte that a copy, a fill or a plain image writes with the value that it holds. */
static uint32_t first_copied_again(struct koma *koma, uint8_t command, uint32_t at, uint32_t end) {
    const struct blit *blit = REGISTERS(koma, blit, BLIT);
    uint32_t first = get_address(blit->to), past = first + get_address(blit->count);
    if (command > BLIT_FILL_WORDS) {
        struct area area = blitter_area(koma, blit);
        if (!area.width) return end;
        first = (uint32_t)(area.pixels - koma->bus), past = first + area.height * area.stride;
    }
    if (past > BUS_SIZE) first = 0; /* it wraps */
    for (at = larger(at, first); at < end && at < past; at++) {
        int32_t source = debug_blit_source(koma, command, at);
        if (source >= 0 && koma->bus[source] == koma->bus[at]) return at;
    }
    return end;
}

uint32_t first_rewritten(struct koma *koma, uint8_t port, uint8_t command,
                         const struct watchpoint *watched, uint8_t *scratch) {
    uint32_t start = watched->start, end = start + watched->size, at;
    if (port == PORT_BLIT && (at = first_copied_again(koma, command, start, end)) < end) return at;
    if (!may_write(koma, port, command, watched)) return end;

    const struct blit *blit = REGISTERS(koma, blit, BLIT);
    bool is_mask = port == PORT_BLIT && command & BLIT_MASKED &&
                   get_address(blit->mask) == get_address(blit->target);
    bool has_depths = port == PORT_GEOMETRY && command == GEOMETRY_DRAW && is_depth(koma, start) &&
                      is_depth(koma, end - 1);
    if (has_depths) { /* whole words */
        uint32_t depths = get_address(REGISTERS(koma, geometry, GEOMETRY)->depths);
        start = larger(start - ((start - depths) & 1), RAM_START);
        end = smaller(end + ((end - depths) & 1), RAM_START + WRITABLE_SIZE);
    }
    struct geometry_stack matrices = koma->chips.geometry;
    __builtin_memcpy(scratch, koma->bus + RAM_START, WRITABLE_SIZE);
#define DISTURBED(at) \
    (has_depths ? farther(koma, scratch, at) : disturbed(scratch[(at) - RAM_START], is_mask))
    for (at = start; at < end; at++) koma->bus[at] = DISTURBED(at);
    coprocessor_out(koma, port, command);
    for (at = start; at < end; at++)
        if (koma->bus[at] != DISTURBED(at)) break;
#undef DISTURBED
    __builtin_memcpy(koma->bus + RAM_START, scratch, WRITABLE_SIZE);
    koma->chips.geometry = matrices;
    return at < end ? larger(at, watched->start) : watched->start + watched->size;
}
