/* The blitter's image copies: straight, or rotated and scaled. */
#include "blitter.h"

enum { LANES = 16, CHUNK = 512, ROTATED_ROW_T_STATES = 8 };
#define CHOOSY (BLIT_KEYED | BLIT_MASKED | BLIT_INK)

typedef uint8_t bytes __attribute__((vector_size(LANES), aligned(1), may_alias));
typedef uint32_t words __attribute__((vector_size(16), aligned(4), may_alias));

/* Writes those of `count` source pixels that the options let through. */
static void merge(uint8_t *to, const uint8_t *from, const uint8_t *mask, int32_t count,
                  uint8_t options, uint8_t colour) {
    uint8_t keyed = options & BLIT_KEYED ? 0xFF : 0, masked = options & BLIT_MASKED ? 0xFF : 0;
    uint8_t inked = options & BLIT_INK ? 0xFF : 0;
    int32_t n = 0;
    for (; n + LANES <= count; n += LANES) {
        bytes pixels = *(const bytes *)(from + n), clear = (bytes)(pixels == 0);
        bytes skip = (clear & keyed) | ((bytes)(*(const bytes *)(mask + n) == 0) & masked);
        pixels ^= (pixels ^ colour) & ~clear & inked;
        *(bytes *)(to + n) = (*(bytes *)(to + n) & skip) | (pixels & ~skip);
    }
    for (; n < count; n++) {
        uint8_t pixel = from[n], clear = -(pixel == 0);
        uint8_t skip = (clear & keyed) | (-(mask[n] == 0) & masked);
        pixel ^= (pixel ^ colour) & ~clear & inked;
        to[n] = (to[n] & skip) | (pixel & ~skip);
    }
}

/* Like memmove, it works backward when the target follows the source, so a bitmap can scroll. */
uint32_t blitter_image(struct koma *koma, const struct blit *blit, uint8_t options) {
    struct area area = blitter_area(koma, blit);
    uint32_t x = area.cut_x + (options & BLIT_IN_PLACE ? blit->x : blit->source_x);
    uint32_t y = area.cut_y + (options & BLIT_IN_PLACE ? blit->y : blit->source_y);
    uint32_t source = get_address(blit->source) + y * blit->source_stride + x;
    uint32_t mask = get_address(blit->mask) + y * blit->mask_stride + x;
    bool backward = area.pixels > bus_at(koma, source);
    for (int32_t n = 0; n < area.height; n++) {
        uint32_t row = backward ? area.height - 1 - n : n;
        uint8_t *to = area.pixels + row * area.stride;
        const uint8_t *from = bus_at(koma, source + row * blit->source_stride);
        if (!(options & CHOOSY)) {
            __builtin_memmove(to, from, area.width);
            continue;
        }
        const uint8_t *over = bus_at(koma, mask + row * blit->mask_stride);
        if (from >= to || from + area.width <= to) {
            merge(to, from, over, area.width, options, blit->colour);
            continue;
        }
        uint8_t held[CHUNK];
        for (int32_t end = area.width; end > 0; end -= CHUNK) {
            int32_t start = larger(end - CHUNK, 0);
            __builtin_memcpy(held, from + start, end - start);
            merge(to + start, held, over + start, end - start, options, blit->colour);
        }
    }
    return area_t_states(area, 2);
}

/* Narrows the pixels [*first, *end) to those whose 16.16 `start + n * step` is in [0, size). */
static void keep_inside(int64_t start, int64_t step, int64_t size, int32_t *first, int32_t *end) {
    int64_t most = size * TRIG_ONE - 1;
    int64_t at_first = start + *first * step, at_last = start + (*end - 1) * step;
    if (smaller(at_first, at_last) >= 0 && larger(at_first, at_last) <= most) return;
    if (step < 0) start = most - start, step = -step;
    if (!step) {
        *end = *first;
        return;
    }
    *first = clamp(-floor_divide(start, step), *first, *end);
    *end = clamp(floor_divide(most - start, step) + 1, *first, *end);
}

/* A straight path over a bitmap, in 16.16. */
struct path {
    uint32_t u, v, u_step, v_step;
};

/* Reads `count` pixels, at most CHUNK. Addresses are worked out four at a time, and first, so that
 * the loads do not wait for one another. */
static void gather(uint8_t *to, const uint8_t *bus, uint32_t bitmap, uint32_t stride,
                   struct path path, int32_t count) {
    uint32_t addresses[CHUNK];
    words lane = {0, 1, 2, 3}, u = path.u + lane * path.u_step, v = path.v + lane * path.v_step;
    for (int32_t n = 0; n < count; n += 8) {
#pragma GCC unroll 2
        for (int half = 0; half < 8; half += 4) {
            *(words *)(addresses + n + half) = (bitmap + (v >> 16) * stride + (u >> 16)) & BUS_MASK;
            u += 4 * path.u_step;
            v += 4 * path.v_step;
        }
    }
    int32_t n = 0;
    for (; n + 8 <= count; n += 8) {
        uint64_t eight = 0;
#pragma GCC unroll 8
        for (int k = 0; k < 8; k++) eight |= (uint64_t)bus[addresses[n + k]] << 8 * k;
        __builtin_memcpy(to + n, &eight, sizeof eight);
    }
    for (; n < count; n++) to[n] = bus[addresses[n]];
}

uint32_t blitter_rotated(struct koma *koma, const struct blit *blit, uint8_t options) {
    struct area area = blitter_area(koma, blit);
    uint32_t source = get_address(blit->source), mask = get_address(blit->mask);
    int64_t u_step = blit->pixel_step_x, v_step = blit->pixel_step_y;
    for (int32_t row = 0; row < area.height; row++) {
        int64_t y = area.cut_y + row;
        int64_t u = blit->origin_x + area.cut_x * u_step + y * blit->line_step_x;
        int64_t v = blit->origin_y + area.cut_x * v_step + y * blit->line_step_y;
        int32_t first = 0, end = area.width;
        keep_inside(u, u_step, blit->source_width, &first, &end);
        keep_inside(v, v_step, blit->source_height, &first, &end);
        for (; first < end; first += CHUNK) {
            struct path path = {u + first * u_step, v + first * v_step, u_step, v_step};
            uint8_t *to = area.pixels + row * area.stride + first, pixels[CHUNK], over[CHUNK];
            int32_t count = smaller(end - first, CHUNK);
            gather(options & CHOOSY ? pixels : to, koma->bus, source, blit->source_stride, path,
                   count);
            if (options & BLIT_MASKED)
                gather(over, koma->bus, mask, blit->mask_stride, path, count);
            if (options & CHOOSY)
                merge(to, pixels, options & BLIT_MASKED ? over : pixels, count, options,
                      blit->colour);
        }
    }
    return area_t_states(area, ROTATED_ROW_T_STATES) * (options & BLIT_MASKED ? 2 : 1);
}
